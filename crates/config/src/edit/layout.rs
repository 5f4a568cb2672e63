//! Where exactly an edit starts and ends, so that the lines around it stay as they were.

use std::ops::Range;

use morphscope_syntax::Source;

use super::Splice;
use super::locate::{Container, Found, Syntax};

pub fn line_ending(text: &str) -> &'static str {
    if text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')) { "\r\n" } else { "\n" }
}

pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The end of a line, before its line ending.
pub fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(['\r', '\n']).map_or(text.len(), |length| offset + length)
}

fn next_line(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |length| offset + length + 1)
}

pub fn indentation(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..offset];
    &line[..line.len() - line.trim_start().len()]
}

pub fn starts_line(text: &str, offset: usize) -> bool {
    text[line_start(text, offset)..offset].trim().is_empty()
}

/// Whether at most a comma and a comment follow on the line.
pub fn ends_line(text: &str, offset: usize) -> bool {
    let rest = text[offset..line_end(text, offset)].trim_start().trim_start_matches(',').trim_start();
    rest.is_empty() || rest.starts_with('#') || rest.starts_with("//")
}

/// The start of a line, or of the comment lines directly above it.
pub fn above_comments(text: &str, offset: usize) -> usize {
    let mut start = line_start(text, offset);
    while start > 0
        && ["#", "//"].iter().any(|mark| text[line_start(text, start - 1)..start].trim_start().starts_with(mark))
    {
        start = line_start(text, start - 1);
    }
    start
}

fn splice(source: &Source, range: Range<usize>, text: impl Into<String>) -> Splice {
    Splice { span: source.span(range), text: text.into() }
}

pub fn replace(source: &Source, found: &Found, written: String) -> Splice {
    let (text, range) = (&*source.text, found.value.clone());
    let key = found.parent.as_ref().and_then(|(parent, index)| parent.members[*index].key.as_ref());
    match (&found.own, key) {
        (Some(own), _) if own.is_block => replace_block(source, range, &written),
        // A YAML key without a value.
        (_, Some(key)) if range.is_empty() => {
            let after_colon = text[key.end..].find(':').map_or(range.start, |length| key.end + length + 1);
            splice(source, after_colon..after_colon, format!(" {written}"))
        }
        _ => splice(source, range, written),
    }
}

/// Puts a one-line value in the place of a YAML block, on the line of its key if no comment is in between.
fn replace_block(source: &Source, block: Range<usize>, written: &str) -> Splice {
    let text = &*source.text;
    let before = text[..block.start].trim_end();
    match before.ends_with([':', '-']) && !text[line_start(text, before.len())..before.len()].contains('#') {
        true => splice(source, before.len()..block.end, format!(" {written}")),
        false => splice(source, block, format!("  {written}")),
    }
}

/// A member from its key, or its dash, to the end of its value.
pub fn extent(text: &str, container: &Container, index: usize) -> Range<usize> {
    let member = &container.members[index];
    let dash = || text[..member.value.start].rfind('-').filter(|_| container.is_block);
    let start = member.key.as_ref().map(|key| key.start).or_else(dash).unwrap_or(member.value.start);
    start..member.value.end.max(member.key.as_ref().map_or(0, |key| key.end))
}

pub fn remove(source: &Source, container: &Container, index: usize) -> Splice {
    let text = &*source.text;
    let member = extent(text, container, index);
    let neighbour = |index: usize| (index < container.members.len()).then(|| extent(text, container, index));
    let (previous, next) = (index.checked_sub(1).and_then(neighbour), neighbour(index + 1));
    let has_own_lines = starts_line(text, member.start) && (container.is_block || ends_line(text, member.end));
    let empty = if container.is_mapping { "{}" } else { "[]" };
    let range = match (previous, next) {
        (None, None) if container.is_block => return replace_block(source, container.range.clone(), empty),
        (None, None) if !text[container.range.start..member.start].contains(['#', '/']) => {
            return splice(source, container.range.clone(), empty);
        }
        (Some(previous), None) if !has_own_lines || !container.is_block && !container.allows_trailing_comma => {
            previous.end..member.end
        }
        (_, Some(next)) if !has_own_lines => member.start..next.start,
        _ if has_own_lines => line_start(text, member.start)..next_line(text, member.end),
        _ => member,
    };
    splice(source, range, "")
}

pub fn append(source: &Source, object: &Container, syntax: Syntax, key: &str, value: &str) -> Splice {
    let (text, newline) = (&*source.text, line_ending(&source.text));
    let separator = if syntax == Syntax::Hcl { " = " } else { ": " };
    let Some(last) = object.members.len().checked_sub(1).map(|index| extent(text, object, index)) else {
        let (inside, close) = (object.range.start + 1, object.range.end - 1);
        let pad = if syntax == Syntax::Hcl { " " } else { "" };
        return match starts_line(text, close) {
            true => {
                let at = line_start(text, close);
                splice(source, at..at, format!("{}  {key}{separator}{value}{newline}", indentation(text, close)))
            }
            false => splice(source, inside..close, format!("{pad}{key}{separator}{value}{pad}")),
        };
    };
    let before = &text[line_start(text, last.start)..last.start];
    let indent: String = before.chars().map(|c| if c.is_whitespace() { c } else { ' ' }).collect();
    let end = line_end(text, last.end);
    if object.is_block {
        splice(source, end..end, format!("{newline}{indent}{key}: {value}"))
    } else if !starts_line(text, last.start) || !ends_line(text, last.end) {
        splice(source, last.end..last.end, format!(", {key}{separator}{value}"))
    } else if syntax == Syntax::Hcl {
        // As `terraform fmt` does, line up with the `=` above.
        let above = Some(&text[last.clone()]).filter(|item| !item.contains('\n'));
        let width = above.and_then(|item| item.find(" = ")).unwrap_or(0);
        splice(source, end..end, format!("{newline}{indent}{key:width$} = {value}"))
    } else {
        splice(source, last.end..last.end, format!(",{newline}{indent}{key}: {value}"))
    }
}
