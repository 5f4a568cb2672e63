//! The columns that `terraform fmt` keeps: the `=` of neighbouring assignments, and the comments that end their lines.

use std::ops::Range;

use crate::hcl::lexer::{Lexer, Nesting, Token};

/// The gaps of one line that can be widened. A heredoc is part of the line that opens it.
#[derive(Default)]
struct Line {
    start: usize,
    /// Before the first `=`, if the value ends on this line.
    before_equals: Option<Range<usize>>,
    before_comment: Option<Range<usize>>,
}

/// An edited text with its columns lined up again, if they were lined up before the edit.
pub fn realigned(old: &str, new: String) -> String {
    if aligned(old) == old { aligned(&new) } else { new }
}

fn aligned(text: &str) -> String {
    with_column(&with_column(text, |line| line.before_equals.clone()), |line| line.before_comment.clone())
}

/// Sets a gap in each run of lines that have it, so that what follows it starts in one column.
fn with_column(text: &str, gap_of: fn(&Line) -> Option<Range<usize>>) -> String {
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for run in lines(text).split(|line| gap_of(line).is_none()) {
        let gaps = run.iter().filter_map(|line| gap_of(line).map(|gap| (text[line.start..gap.start].chars().count(), gap)));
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
    let (mut offset, mut depth_at_equals) = (0, None);
    while offset < text.len() {
        let in_heredoc = lexer.open.iter().any(|nesting| matches!(nesting, Nesting::Heredoc(_)));
        let (token, length) = lexer.take(&text.as_bytes()[offset..]);
        let gap = || Some(text[..offset].trim_end_matches([' ', '\t']).len()..offset).filter(|gap| gap.start > line.start);
        match token {
            _ if in_heredoc => {}
            Token::Separator(b'=') if depth_at_equals.is_none() => (line.before_equals, depth_at_equals) = (gap(), Some(lexer.open.len())),
            Token::Comment if !text[offset..].starts_with("/*") => line.before_comment = gap(),
            Token::LineBreak => {
                line.before_equals.take_if(|_| depth_at_equals != Some(lexer.open.len()));
                lines.push(std::mem::replace(&mut line, Line { start: offset + 1, ..Line::default() }));
                depth_at_equals = None;
            }
            _ => {}
        }
        offset += length;
    }
    lines.push(line);
    lines
}
