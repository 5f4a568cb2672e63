//! An edit keeps the comments in the text that it replaces.

use morphscope_syntax::{Source, Span};

use super::Splice;
use super::layout::{indentation, line_ending, line_start};
use super::locate::Syntax;
use crate::hcl::lexer::{Lexer, Token};

/// The comments that a splice would drop go on lines of their own, above the line where it starts.
pub fn keeping_comments(source: &Source, syntax: Syntax, splice: Splice) -> Splice {
    let (text, range) = (&*source.text, splice.span.range());
    let comments = comments_in(&text[range.clone()], syntax);
    if comments.is_empty() {
        return splice;
    }
    let start = line_start(text, range.start);
    let visible = range.end - text[start..range.end].trim_start().len();
    let (indent, newline) = (indentation(text, visible), line_ending(text));
    let lines: String = comments.iter().map(|comment| format!("{indent}{comment}{newline}")).collect();
    Splice { span: Span::new(source.id, start..range.end), text: lines + &text[start..range.start] + &splice.text }
}

/// YAML has only `#`, and only after white space. Its quotes are close enough to HCL's for the lexer.
fn comments_in(text: &str, syntax: Syntax) -> Vec<&str> {
    let (mut lexer, mut start, mut comments) = (Lexer::default(), 0, Vec::new());
    while start < text.len() {
        let (token, length) = lexer.take(&text.as_bytes()[start..]);
        let comment = text.get(start..start + length).filter(|_| token == Token::Comment).map(str::trim_end);
        comments.extend(comment.and_then(|comment| match syntax {
            Syntax::Hcl => Some(comment),
            Syntax::Yaml { .. }
                if comment.starts_with('#') && (start == 0 || text[..start].ends_with(char::is_whitespace)) =>
            {
                Some(comment)
            }
            Syntax::Yaml { .. } if !comment.starts_with('#') => comment.find(" #").map(|space| &comment[space + 1..]),
            _ => None,
        }));
        start += length;
    }
    comments
}
