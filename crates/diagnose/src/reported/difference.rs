//! Where two values differ and how, also inside strings that hold JSON, YAML or lines of text.

use morphscope_cluster::canonical_quantity;
use morphscope_cty::{Data, Path, Value};
use morphscope_syntax::{Source, SourceId, read_document};
use morphscope_trace::words::{clipped, code, count, short};

use crate::case::shape::is_empty;

/// A longer string is compared as text.
const LONGEST_DOCUMENT: usize = 1 << 20;
/// Documents inside documents are opened this deep.
const DEEPEST: usize = 3;
/// So many characters of a long text are shown on each side of its first difference.
const AROUND: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum How {
    /// The same elements.
    Order,
    /// The same JSON or YAML, with other spacing or its keys in another order.
    Layout(&'static str),
    Case,
    /// White space, or a final slash or dot.
    Ends,
    /// The same number or quantity.
    Notation,
    /// The same number, as far as a 32-bit float holds it.
    Precision,
    LineEnds,
    /// The second is the first in quotes.
    Quotes,
    NullAndEmpty,
    Other,
}

#[derive(Clone, Debug)]
pub struct Difference {
    /// Inside the two values, and on through any document in a string.
    pub leaf: Path,
    pub how: How,
    pub was: Option<Value>,
    pub now: Option<Value>,
    /// The number of further leaves.
    pub more: usize,
}

impl Difference {
    /// A leaf at which the meaning differs comes before one that is only spelt differently.
    pub fn between(was: &Value, now: &Value) -> Option<Difference> {
        let mut found = Vec::new();
        compare(&Path::root(), Some(was), Some(now), 0, &mut found);
        let more = found.len().saturating_sub(1);
        found.into_iter().min_by_key(|it| it.how != How::Other).map(|first| Difference { more, ..first })
    }

    /// The place as code, after the words for the whole.
    pub fn place(&self, whole: &str) -> String {
        if self.leaf.is_root() { whole.to_owned() } else { format!("{} in {whole}", code(self.leaf.readable())) }
    }

    /// Both sides as code. Of long texts, only the part where they start to differ.
    pub fn sides(&self) -> [String; 2] {
        let sides = [&self.was, &self.now].map(Option::as_ref);
        let [Some(was), Some(now)] = sides.map(|side| side?.as_str()) else {
            return sides.map(|side| side.map_or("absent".to_owned(), short));
        };
        let same = was.chars().zip(now.chars()).take_while(|(a, b)| a == b).count();
        let skipped = if was.len().max(now.len()) > 58 { same.saturating_sub(AROUND) } else { 0 };
        let part =
            |text: &str| String::from_iter((skipped > 0).then_some('…').into_iter().chain(text.chars().skip(skipped)));
        [was, now].map(|text| code(clipped(Value::string(part(text)), 60)))
    }

    pub fn sentence(&self, whole: &str) -> String {
        let ([was, now], place) = (self.sides(), self.place(whole));
        match self.more {
            0 if self.leaf.is_root() => format!("{place} was {was}, and is now {now}."),
            0 => format!("Only {place} differs: it was {was}, and is now {now}."),
            more => format!("{place} was {was}, and is now {now}. There {}.", differ(more)),
        }
    }
}

fn differ(more: usize) -> String {
    format!("{} {}", if more == 1 { "is" } else { "are" }, count(more, "more difference"))
}

fn compare(path: &Path, was: Option<&Value>, now: Option<&Value>, depth: usize, found: &mut Vec<Difference>) {
    let is_nothing = |side: Option<&Value>| side.is_none_or(Value::is_null);
    let how = match was.zip(now).map(|(was, now)| (was, now, was.data(), now.data())) {
        _ if is_nothing(was) && is_nothing(now) => return,
        _ if (is_nothing(was) || is_nothing(now)) && [was, now].into_iter().flatten().all(is_empty) => {
            How::NullAndEmpty
        }
        Some((.., a, b)) if a == b => return,
        Some((.., Data::Seq(a), Data::Seq(b))) if is_permutation(a.iter(), b.iter()) => How::Order,
        Some((was, now, Data::Seq(_), Data::Seq(_)) | (was, now, Data::Map(_), Data::Map(_))) => {
            let members = was.paired_with(now).into_iter();
            return members.for_each(|(step, was, now)| compare(&path.child(step), was, now, depth, found));
        }
        Some((was, now, Data::Number(_), Data::Number(_)))
            if single(was) == single(now) && single(was).is_some_and(|it| it.fract() != 0.0) =>
        {
            How::Precision
        }
        Some((.., Data::String(a), Data::String(b))) if a.replace("\r\n", "\n") == b.replace("\r\n", "\n") => {
            How::LineEnds
        }
        Some((.., Data::String(a), Data::String(b))) => {
            match document(a).zip(document(b)).filter(|_| depth < DEEPEST) {
                Some((a, b)) if a.1 == b.1 => How::Layout(a.0),
                Some((a, b)) => return compare(path, Some(&a.1), Some(&b.1), depth + 1, found),
                None => of_texts(a, b),
            }
        }
        _ => How::Other,
    };
    found.push(Difference { leaf: path.clone(), how, was: was.cloned(), now: now.cloned(), more: 0 });
}

fn single(number: &Value) -> Option<f32> {
    number.to_string().parse().ok()
}

/// Whether two lists have the same elements, in another order.
pub fn is_permutation<'a>(one: impl Iterator<Item = &'a Value>, other: impl Iterator<Item = &'a Value>) -> bool {
    let mut sides =
        [Vec::from_iter(one), Vec::from_iter(other)].map(|side| Vec::from_iter(side.iter().map(|it| it.to_string())));
    let is_same = sides[0] == sides[1];
    sides.iter_mut().for_each(|side| side.sort());
    !is_same && sides[0] == sides[1]
}

/// The language and the contents of a string that holds a mapping or a list.
fn document(text: &str) -> Option<(&'static str, Value)> {
    let is_json = text.trim_start().starts_with(['{', '[']);
    let source = Some(Source::new(SourceId::default(), "", text))
        .filter(|_| text.len() <= LONGEST_DOCUMENT && (is_json || text.contains('\n')))?;
    let json = Some(read_document(&source).ok()?.to_json()).filter(|it| it.is_object() || it.is_array())?;
    Some((if is_json { "JSON" } else { "YAML" }, Value::from_json(&json)))
}

fn of_texts(a: &str, b: &str) -> How {
    let bare = |text: &str| String::from_iter(text.trim_end().trim_end_matches(['/', '.']).split_whitespace());
    let number = |text: &str| text.parse::<f64>().ok();
    match () {
        _ if a.eq_ignore_ascii_case(b) => How::Case,
        _ if number(a).is_some() && number(a) == number(b) && a.len().max(b.len()) < 16 => How::Notation,
        _ if canonical_quantity(a).is_some_and(|it| Some(it) == canonical_quantity(b)) => How::Notation,
        _ if b.strip_prefix('"').and_then(|it| it.strip_suffix('"')) == Some(a) => How::Quotes,
        _ if bare(a) == bare(b) => How::Ends,
        _ => How::Other,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_leaf_and_the_way_are_named() {
        let cases = [
            (json!(["a", "b"]), json!(["b", "a"]), "", How::Order),
            (json!(r#"{"a": 1, "b": 2}"#), json!(r#"{"b":2,"a":1}"#), "", How::Layout("JSON")),
            (json!(r#"{"a": [1, 2]}"#), json!(r#"{"a": [2, 1]}"#), "a", How::Order),
            (json!("a:\n  b: x\n  c: One"), json!("a:\n  b: y\n  c: one"), "a.b", How::Other),
            (
                json!({"doc": r#"{"inner": "{\"k\": \"A\"}"}"#}),
                json!({"doc": r#"{"inner": "{\"k\": \"a\"}"}"#}),
                "doc.inner.k",
                How::Case,
            ),
            (json!("https://a.test"), json!("https://a.test/"), "", How::Ends),
            (json!("a: 1\r\nb: 2"), json!("a: 1\nb: 2"), "", How::LineEnds),
            (json!("a"), json!("\"a\""), "", How::Quotes),
            (json!(0.1), json!(0.10000000149011612), "", How::Precision),
            (json!("1.0"), json!("1"), "", How::Notation),
            (json!({"a": []}), json!({"a": null}), "a", How::NullAndEmpty),
            (json!({"a": [1]}), json!({"a": null}), "a", How::Other),
        ];
        for (was, now, leaf, how) in cases {
            let found = Difference::between(&Value::from_json(&was), &Value::from_json(&now)).unwrap();
            assert_eq!((found.leaf.to_string(), found.how), (leaf.to_owned(), how), "{was}");
        }
    }

    #[test]
    fn long_texts_are_shown_where_they_differ() {
        let [was, now] = ["a", "b"].map(|end| Value::string("x".repeat(200) + end));
        let expected = ["a", "b"].map(|end| format!("`\"…{}{end}\"`", "x".repeat(AROUND)));
        assert_eq!(Difference::between(&was, &now).unwrap().sides(), expected);
    }
}
