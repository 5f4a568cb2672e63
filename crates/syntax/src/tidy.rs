//! Text as it was before a web page, a Markdown editor or Windows touched it.
//!
//! Tidying drops a byte-order mark, a code fence around the text and indentation that all lines share, and turns
//! no-break spaces back into spaces. It remembers what it dropped, so that a range in the tidy text can be turned
//! into a span in the text that the user gave. Line endings are left to the parsers.

use std::borrow::Cow;
use std::ops::Range;

use crate::{SourceId, Span};

const NO_BREAK_SPACES: [char; 3] = ['\u{a0}', '\u{202f}', '\u{2007}'];

#[derive(Clone, Debug)]
pub struct Tidy<'a> {
    text: Cow<'a, str>,
    /// In order: from this offset in the tidy text on, the original is that many bytes ahead.
    shifts: Vec<(u32, u32)>,
}

impl<'a> Tidy<'a> {
    /// Borrows the text unless something inside it has to change.
    pub fn new(original: &'a str) -> Tidy<'a> {
        let start = original.len() - original.trim_start_matches('\u{feff}').len();
        let body = fenced(&original[start..]).map_or(start..original.len(), |r| start + r.start..start + r.end);
        let text = &original[body.clone()];
        let respace = has_no_break_layout(text);
        let indentation = shared_indentation(text, respace);
        let mut tidy = Tidy { text: Cow::Borrowed(text), shifts: Vec::new() };
        tidy.skip(0, body.start);
        if respace || indentation > 0 {
            tidy.rewrite(text, indentation, respace);
        }
        tidy
    }

    pub(crate) fn untouched(text: &'a str) -> Tidy<'a> {
        Tidy { text: Cow::Borrowed(text), shifts: Vec::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The offset in the original text of an offset in the tidy one.
    pub fn original_offset(&self, offset: usize) -> usize {
        let passed = self.shifts.partition_point(|&(from, _)| from as usize <= offset);
        offset + self.shifts[..passed].last().map_or(0, |&(_, shift)| shift as usize)
    }

    /// The place in the original text of a range in the tidy one.
    pub fn span(&self, source: SourceId, range: Range<usize>) -> Span {
        Span::new(source, self.original_offset(range.start)..self.original_offset(range.end))
    }

    /// Notes that `dropped` bytes of the original have no counterpart before `offset`.
    fn skip(&mut self, offset: usize, dropped: usize) {
        if dropped > 0 {
            let shift = self.shifts.last().map_or(0, |&(_, shift)| shift);
            self.shifts.push((offset as u32, shift + dropped as u32));
        }
    }

    fn rewrite(&mut self, text: &str, indentation: usize, respace: bool) {
        let mut tidy = String::with_capacity(text.len());
        for line in text.split_inclusive('\n') {
            let margin: usize = leading_blanks(line, respace).take(indentation).map(char::len_utf8).sum();
            self.skip(tidy.len(), margin);
            for character in line[margin..].chars() {
                if respace && NO_BREAK_SPACES.contains(&character) {
                    tidy.push(' ');
                    self.skip(tidy.len(), character.len_utf8() - 1);
                } else {
                    tidy.push(character);
                }
            }
        }
        self.text = Cow::Owned(tidy);
    }
}

/// What lies between a fence on the first visible line and the last line that closes it.
fn fenced(text: &str) -> Option<Range<usize>> {
    let visible = text.trim_start();
    let fence = ["```", "~~~"].into_iter().find(|fence| visible.starts_with(fence))?;
    let start = text.len() - visible.len() + visible.find('\n')? + 1;
    let mut offset = text.len();
    for line in text[start..].split_inclusive('\n').rev() {
        offset -= line.len();
        if line.trim().starts_with(fence) && line.trim().bytes().all(|byte| byte == fence.as_bytes()[0]) {
            return Some(start..offset);
        }
    }
    Some(start..text.len())
}

/// Whether a no-break space stands where only layout can: then a web page put them all in. One that is merely
/// inside a sentence is somebody's data.
fn has_no_break_layout(text: &str) -> bool {
    !text.is_ascii()
        // One character is searched for by its bytes, and a set of them only by decoding the whole text.
        && NO_BREAK_SPACES.into_iter().flat_map(|space| text.match_indices(space)).any(|(offset, space)| {
            let before = text[..offset].trim_end_matches([' ', '\t']);
            let after = text[offset + space.len()..].trim_start_matches(' ');
            before.is_empty()
                || before.ends_with(['\n', ':', '=', '{', '['])
                || before.strip_suffix('-').is_some_and(|start| start.is_empty() || start.ends_with([' ', '\n']))
                || after.starts_with(['=', '{'])
        })
}

fn leading_blanks(line: &str, respace: bool) -> impl Iterator<Item = char> {
    line.chars().take_while(move |blank| matches!(blank, ' ' | '\t') || respace && NO_BREAK_SPACES.contains(blank))
}

/// The number of blanks that start every visible line.
fn shared_indentation(text: &str, respace: bool) -> usize {
    let mut least = None;
    for line in text.lines().filter(|line| !line.trim_start().is_empty()) {
        least = Some(leading_blanks(line, respace).take(least.unwrap_or(usize::MAX)).count());
        if least == Some(0) {
            break;
        }
    }
    least.unwrap_or(0)
}
