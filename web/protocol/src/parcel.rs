//! A message as it travels: JSON, with its long texts in bytes beside it.
//!
//! Escaping a 60 MB plan, reading it back and recoding it as UTF-16 on each crossing would take seconds.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const LONGEST_IN_JSON: usize = 64 << 10;

thread_local! {
    /// The bytes of the parcel at hand, since serde passes no context down.
    static BYTES: RefCell<Option<Vec<u8>>> = const { RefCell::new(None) };
}

/// A user's text. In a parcel's JSON, a long one is the range that it has in the bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Text(#[serde(with = "self")] pub Rc<str>);

/// The JSON of a message. Its long texts are added to `bytes`.
pub fn pack(message: &impl Serialize, bytes: &mut Vec<u8>) -> String {
    with_bytes(bytes, || serde_json::to_string(message)).expect("messages have only string keys")
}

/// Leaves `bytes` as they were.
pub fn unpack<T: DeserializeOwned>(json: &str, bytes: &mut Vec<u8>) -> serde_json::Result<T> {
    with_bytes(bytes, || serde_json::from_str(json))
}

fn with_bytes<T>(bytes: &mut Vec<u8>, work: impl FnOnce() -> T) -> T {
    BYTES.set(Some(std::mem::take(bytes)));
    let result = work();
    *bytes = BYTES.take().unwrap_or_default();
    result
}

pub(crate) fn serialize<S: Serializer>(text: &Rc<str>, serializer: S) -> Result<S::Ok, S::Error> {
    BYTES.with_borrow_mut(|bytes| match bytes {
        Some(bytes) if text.len() > LONGEST_IN_JSON => {
            bytes.extend_from_slice(text.as_bytes());
            [bytes.len() - text.len(), bytes.len()].serialize(serializer)
        }
        _ => serializer.serialize_str(text),
    })
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Rc<str>, D::Error> {
    deserializer.deserialize_any(TextVisitor)
}

struct TextVisitor;

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Rc<str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a text, or its range")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Rc<str>, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut range: A) -> Result<Rc<str>, A::Error> {
        let (start, end): (Option<usize>, Option<usize>) = (range.next_element()?, range.next_element()?);
        let text = BYTES.with_borrow(|bytes| Some(str::from_utf8(bytes.as_ref()?.get(start?..end?)?).ok()?.into()));
        text.ok_or_else(|| A::Error::custom("the parcel lacks a text"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_texts_travel_beside_the_json_and_come_back() {
        let texts = ["é\n".repeat(LONGEST_IN_JSON), "short".to_owned(), "\"".repeat(LONGEST_IN_JSON + 1)];
        let (message, mut bytes) = (texts.map(|text| Text(text.into())), Vec::new());
        let json = pack(&message, &mut bytes);
        assert_eq!(json, r#"[[0,196608],"short",[196608,262145]]"#);
        assert_eq!(unpack::<[Text; 3]>(&json, &mut bytes).unwrap(), message);
        assert!(unpack::<[Text; 3]>(&json, &mut Vec::new()).is_err());
    }
}
