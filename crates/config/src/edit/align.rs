//! The columns that `terraform fmt` keeps: indentation, the `=` of neighbouring assignments, and the comments that end
//! their lines.

use std::ops::Range;

use crate::hcl::lexer::{Lexer, Nesting, Token};

/// The gaps of one line that can be widened. A heredoc is part of the line that opens it.
#[derive(Default)]
struct Line {
    start: usize,
    /// The brackets that it opens, less those that it closes.
    opened: isize,
    /// Before the first `=`.
    before_equals: Option<Range<usize>>,
    /// That `=` has a value which ends on this line.
    has_whole_value: bool,
    before_comment: Option<Range<usize>>,
}

/// An edited text with its columns lined up again, if they were lined up before the edit.
pub fn realigned(old: &str, new: String) -> String {
    if aligned(old) == old { aligned(&new) } else { new }
}

fn aligned(text: &str) -> String {
    let text = with_column(&indented(text), |line| line.before_equals.clone(), |line| line.has_whole_value);
    with_column(&text, |line| line.before_comment.clone(), |line| line.before_comment.is_some())
}

/// A line that opens brackets indents what follows by one level, however many it opens.
fn indented(text: &str) -> String {
    let (mut result, mut copied, mut levels) = (String::with_capacity(text.len()), 0, Vec::<isize>::new());
    for Line { start, opened, .. } in lines(text) {
        let mut closed = -opened;
        while let Some(level) = levels.last_mut().filter(|_| closed > 0) {
            (*level, closed) = (*level - closed, closed - *level);
            levels.pop_if(|level| *level <= 0);
        }
        let visible = text[start..].trim_start_matches([' ', '\t']);
        let depth = if visible.is_empty() || visible.starts_with(['\r', '\n']) { 0 } else { levels.len() };
        result.extend([&text[copied..start], &"  ".repeat(depth)]);
        copied = text.len() - visible.len();
        levels.extend((opened > 0).then_some(opened));
    }
    result + &text[copied..]
}

/// Sets a gap in each run of lines that join up, so that what follows it starts in one column.
fn with_column(text: &str, gap_of: fn(&Line) -> Option<Range<usize>>, joins: fn(&Line) -> bool) -> String {
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for run in lines(text).chunk_by(|one, next| joins(one) && joins(next)) {
        let gaps =
            run.iter().filter_map(|line| gap_of(line).map(|gap| (text[line.start..gap.start].chars().count(), gap)));
        let widest = gaps.clone().map(|(width, _)| width).max().unwrap_or(0);
        for (width, gap) in gaps {
            result.extend([&text[copied..gap.start], &" ".repeat(widest - width + 1)]);
            copied = gap.end;
        }
    }
    result + &text[copied..]
}

fn lines(text: &str) -> Vec<Line> {
    let (mut lexer, mut lines, mut line) = (Lexer::default(), Vec::new(), Line::default());
    let (mut offset, mut depth_at_start, mut depth_at_equals) = (0, 0, None);
    while offset < text.len() {
        let in_heredoc = lexer.open.iter().any(|nesting| matches!(nesting, Nesting::Heredoc(_)));
        let (token, length) = lexer.take(&text.as_bytes()[offset..]);
        let gap =
            || Some(text[..offset].trim_end_matches([' ', '\t']).len()..offset).filter(|gap| gap.start > line.start);
        match token {
            _ if in_heredoc => {}
            Token::Separator(b'=') if depth_at_equals.is_none() => {
                (line.before_equals, depth_at_equals) = (gap(), Some(lexer.open.len()))
            }
            Token::Comment if !text[offset..].starts_with("/*") => line.before_comment = gap(),
            Token::LineBreak => {
                line.has_whole_value = depth_at_equals == Some(lexer.open.len());
                let depth = lexer.open.len().cast_signed();
                line.opened = depth - std::mem::replace(&mut depth_at_start, depth);
                lines.push(std::mem::replace(&mut line, Line { start: offset + 1, ..Line::default() }));
                depth_at_equals = None;
            }
            _ => {}
        }
        offset += length;
    }
    lines.push(Line { opened: lexer.open.len().cast_signed() - depth_at_start, ..line });
    lines
}
