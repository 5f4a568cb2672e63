//! Rewrites HCL, byte for byte, into the subset on which hcl-rs and Terraform agree.
//!
//! - Comments become spaces, and so do line breaks wherever Terraform ignores them.
//! - An object `{ a = 1 }` becomes the tuple `[ a , 1 ]`. hcl-rs refuses duplicate keys, and looks for them in
//!   quadratic time.
//! - Every heredoc's marker becomes `_`, which is masked in its text. So hcl-rs neither strips indentation nor ends
//!   the heredoc at a line that merely starts with the marker.
//!
//! Following the brackets also finds the commonest mistakes, at the place where they were made.

use morphscope_syntax::Problem;

use super::Text;
use super::lexer::{Lexer, Nesting, Token, is_name_byte};

#[derive(Clone, Copy)]
pub enum Start {
    Body,
    Expression,
    Template,
}

#[derive(Clone, PartialEq, Eq)]
enum Frame {
    /// A file or a block, and whether an attribute's value is being read.
    Body {
        in_value: bool,
    },
    Object(Item),
    /// Parentheses, a tuple, a `for`, an interpolation or a string.
    Other(Nesting),
}

/// How much of an object's item has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Nothing,
    Key,
    Separator,
    Value,
}

struct Scanner<'a> {
    text: &'a Text<'a>,
    input: &'a [u8],
    output: Vec<u8>,
    at: usize,
    /// Each open frame, with the offset at which it opened.
    frames: Vec<(Frame, usize)>,
}

pub fn prepare(text: &Text<'_>, start: Start) -> Result<String, Problem> {
    let mut lexer = Lexer::default();
    let outermost = match start {
        Start::Body => Frame::Body { in_value: false },
        Start::Expression => Frame::Other(Nesting::Brackets(0)),
        Start::Template => Frame::Other(lexer.open.push_mut(Nesting::Heredoc(None)).clone()),
    };
    let input = text.text.as_bytes();
    let mut scanner = Scanner { text, input, output: input.to_vec(), at: 0, frames: vec![(outermost, 0)] };
    while scanner.at < input.len() {
        let (token, length) = lexer.take(&input[scanner.at..]);
        scanner.rewrite(token, length)?;
        scanner.at += length;
    }
    match &scanner.frames[1..] {
        [] => Ok(String::from_utf8_lossy(&scanner.output).into_owned()),
        [.., (frame, opened)] => Err(scanner.unclosed(frame, *opened)),
    }
}

impl Scanner<'_> {
    fn top(&mut self) -> &mut Frame {
        let last = self.frames.len() - 1;
        &mut self.frames[last].0
    }

    fn replace(&mut self, byte: u8, length: usize) {
        self.output[self.at..self.at + length].fill(byte);
    }

    fn problem(&self, at: usize, message: &str) -> Problem {
        Problem::new(self.text.span(at..at + 1), message)
    }

    fn unclosed(&self, frame: &Frame, opened: usize) -> Problem {
        let message = match frame {
            Frame::Other(Nesting::Comment) => "This comment is never closed.".to_owned(),
            Frame::Other(Nesting::Quotes) => "This string is not closed on its line.".to_owned(),
            Frame::Other(Nesting::Heredoc(_)) => "This heredoc has no closing marker on a line of its own.".to_owned(),
            _ if matches!(self.input[opened], b'$' | b'%') => "This interpolation is never closed.".to_owned(),
            _ => format!("This `{}` is never closed.", char::from(self.input[opened])),
        };
        self.problem(opened, &message)
    }

    fn rewrite(&mut self, token: Token, length: usize) -> Result<(), Problem> {
        if let (Token::Opens(_) | Token::Other, Frame::Object(item)) = (&token, self.top()) {
            *item = if matches!(item, Item::Nothing | Item::Key) { Item::Key } else { Item::Value };
        }
        match token {
            Token::Space | Token::Comment => self.replace(b' ', length),
            Token::LineBreak => self.line_break()?,
            Token::Separator(byte) => self.punctuation(byte)?,
            Token::Opens(nesting) => self.open(nesting, length),
            Token::Closes => self.close(length)?,
            Token::Text if self.input[self.at] == b'_' && matches!(self.top(), Frame::Other(Nesting::Heredoc(_))) => {
                self.replace(b'x', 1);
            }
            Token::Text | Token::Other => {}
        }
        Ok(())
    }

    fn open(&mut self, nesting: Nesting, length: usize) {
        let opens_block = *self.top() == Frame::Body { in_value: false };
        let frame = match self.input[self.at] {
            b'{' if opens_block => Frame::Body { in_value: false },
            b'{' if !starts_for(&self.input[self.at + 1..]) => {
                self.replace(b'[', 1);
                Frame::Object(Item::Nothing)
            }
            b'<' => {
                // What is left of a heredoc's first line becomes text, which lowering skips.
                self.replace(b'x', length);
                self.output[self.at..self.at + 4].copy_from_slice(b"<<_\n");
                Frame::Other(nesting)
            }
            _ => Frame::Other(nesting),
        };
        self.frames.push((frame, self.at));
    }

    fn line_break(&mut self) -> Result<(), Problem> {
        let byte = match self.top() {
            Frame::Body { in_value } => {
                *in_value = false;
                b'\n'
            }
            Frame::Object(Item::Nothing) => b' ',
            Frame::Object(_) => return self.punctuation(b','),
            Frame::Other(Nesting::Quotes) => {
                let (frame, opened) = &self.frames[self.frames.len() - 1];
                return Err(self.unclosed(frame, *opened));
            }
            _ => b' ',
        };
        self.replace(byte, 1);
        Ok(())
    }

    fn punctuation(&mut self, byte: u8) -> Result<(), Problem> {
        let next = match (self.top(), byte) {
            (Frame::Object(Item::Key), b'=' | b':') => Item::Separator,
            (Frame::Object(Item::Value), b',') => Item::Nothing,
            (Frame::Object(Item::Value), b'=') => {
                return Err(self.problem(self.at, "An object's items are set apart by commas or line breaks."));
            }
            (Frame::Object(item @ (Item::Key | Item::Separator)), b',') => {
                let item = *item;
                return Err(self.unfinished(item));
            }
            (frame, _) => {
                if let (Frame::Body { in_value }, b'=') = (frame, byte) {
                    *in_value = true;
                }
                return Ok(());
            }
        };
        *self.top() = Frame::Object(next);
        self.replace(b',', 1);
        Ok(())
    }

    fn unfinished(&self, item: Item) -> Problem {
        let last = self.output[..self.at].iter().rposition(|&byte| byte != b' ').unwrap_or_default();
        let start = self.text.text.floor_char_boundary(last);
        let message = match item {
            Item::Key => "An object's item is written `key = value`, and this one has no `=`.",
            _ => "This item has no value after its `=`.",
        };
        Problem::new(self.text.span(start..last + 1), message)
    }

    fn close(&mut self, length: usize) -> Result<(), Problem> {
        let byte = self.input[self.at];
        let [_, .., (frame, opened)] = &self.frames[..] else {
            return Err(self.problem(self.at, &format!("This `{}` closes nothing.", char::from(byte))));
        };
        match (frame, byte) {
            (Frame::Other(Nesting::Heredoc(_)), _) => self.close_heredoc(*opened, length),
            (Frame::Object(item @ (Item::Key | Item::Separator)), b'}') => return Err(self.unfinished(*item)),
            (Frame::Object(_), b'}') => self.replace(b']', 1),
            (Frame::Body { .. }, b'}') | (Frame::Other(Nesting::Quotes), _) => {}
            (Frame::Other(Nesting::Brackets(closer)), _) if *closer == byte => {}
            _ => return Err(self.unclosed(frame, *opened)),
        }
        self.frames.pop();
        Ok(())
    }

    fn close_heredoc(&mut self, opened: usize, length: usize) {
        let end = self.at + length;
        if self.input[opened..self.at - 1].contains(&b'\n') {
            self.replace(b' ', length);
            self.output[end - 1] = b'_';
        } else {
            // hcl-rs reads past the end of an empty heredoc.
            self.output[opened..end].fill(b' ');
            self.output[opened..opened + 2].fill(b'"');
        }
    }
}

/// Whether the keyword `for` comes next, after any spaces and comments.
fn starts_for(rest: &[u8]) -> bool {
    let is_blank = |token: &Token| matches!(token, Token::Space | Token::LineBreak | Token::Comment);
    let next = Lexer::default().tokens(rest).find(|(_, token)| !is_blank(token));
    next.is_some_and(|(at, _)| matches!(rest[at..], [b'f', b'o', b'r', after, ..] if !is_name_byte(after)))
}
