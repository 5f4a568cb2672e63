//! Finds that a large JSON value is past a limit without building it, which would take ten times as long.

use std::ops::Range;

use crate::limits::{self, Excess};
use crate::{Problem, SourceId, Span};

/// A shorter text is built soon enough, and the builder refuses it.
const SHORTEST_SURVEYED: usize = 4 << 20;

/// Refuses a large text that starts as JSON and is past a limit, for a caller who would otherwise copy it about first.
pub fn survey_json(text: &str) -> Result<(), Problem> {
    if crate::read::starts_json(text) { survey(text, |range| Span::new(SourceId::default(), range)) } else { Ok(()) }
}

/// Refuses the value at the start of `text` if it is large and past a limit. `place` is given a range of `text`.
pub(crate) fn survey(text: &str, place: impl FnOnce(Range<usize>) -> Span) -> Result<(), Problem> {
    let found = Some(text).filter(|text| text.len() >= SHORTEST_SURVEYED).and_then(first_excess);
    found.map_or(Ok(()), |(excess, offset)| Err(excess.problem(place(offset..offset + 1))))
}

/// The first limit that the value at the start of `text` passes, and where. Its syntax is left to the reader.
fn first_excess(text: &str) -> Option<(Excess, usize)> {
    let bytes = text.as_bytes();
    // The commas so far in the innermost open collection, and in those around it.
    let (mut commas, mut outer) = (0, Vec::new());
    let (mut nodes, mut offset, mut is_empty) = (0, 0, false);
    // Plain indexing, because the page's build does not inline iterators.
    while offset < bytes.len() {
        match bytes[offset] {
            b' ' | b'\n' | b'\r' | b'\t' => {}
            b'"' => (offset, is_empty) = (closing_quote(bytes, offset), false),
            b'{' | b'[' if outer.len() == limits::DEPTH => return Some((Excess::Depth, offset)),
            b'{' | b'[' => {
                outer.push(commas);
                (commas, is_empty) = (0, true);
            }
            byte @ (b',' | b':' | b'}' | b']') => {
                // Each of these ends one key or value, except at the end of an empty collection.
                (nodes, commas, is_empty) = (nodes + usize::from(!is_empty), commas + usize::from(byte == b','), false);
                if nodes > limits::NODES || commas == limits::MEMBERS {
                    return Some((if nodes > limits::NODES { Excess::Nodes } else { Excess::Members }, offset));
                }
                if matches!(byte, b'}' | b']') {
                    commas = outer.pop().filter(|_| !outer.is_empty())?;
                }
            }
            _ => is_empty = false,
        }
        offset += 1;
    }
    None
}

fn closing_quote(bytes: &[u8], opening: usize) -> usize {
    let mut offset = opening + 1;
    while offset < bytes.len() && bytes[offset] != b'"' {
        offset += if bytes[offset] == b'\\' { 2 } else { 1 };
    }
    offset
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excess(text: &str) -> Option<Excess> {
        first_excess(text).map(|(excess, _)| excess)
    }

    fn list(member: &str, length: usize) -> String {
        format!("[{}{member}]", format!("{member},").repeat(length - 1))
    }

    #[test]
    fn each_limit_is_found_only_once_it_is_passed() {
        let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
        assert_eq!([0, 1].map(|more| excess(&nested(limits::DEPTH + more))), [None, Some(Excess::Depth)]);
        assert_eq!([0, 1].map(|more| excess(&list("1", limits::MEMBERS + more))), [None, Some(Excess::Members)]);
        // A row is a thousand keys and values, itself included.
        let row = list(r#"{"":[]}"#, 333);
        assert_eq!([0, 1].map(|more| excess(&list(&row, limits::NODES / 1000 + more))), [None, Some(Excess::Nodes)]);
    }

    #[test]
    fn strings_and_what_follows_the_value_do_not_count() {
        let brackets = "[".repeat(limits::DEPTH * 2);
        assert_eq!(excess(&format!(r#"{{"a\\": "\"{brackets}"}} {brackets}"#)), None);
    }
}
