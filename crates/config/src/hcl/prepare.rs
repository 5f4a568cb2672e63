//! Rewrites HCL, byte for byte, into the subset on which hcl-rs and Terraform agree.
//!
//! - Comments become spaces, and so do line breaks wherever Terraform ignores them.
//! - An object `{ a = 1 }` becomes the tuple `[ a , 1 ]`. hcl-rs refuses duplicate keys, and looks for them in
//!   quadratic time.
//! - Every heredoc's marker becomes `_`, which is masked in its text. So hcl-rs neither strips indentation nor ends
//!   the heredoc at a line that merely starts with the marker.
//!
//! Following the brackets also finds the commonest mistakes, at the place where they were made.

use std::ops::Range;

use morphscope_syntax::Problem;

use super::Text;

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
    /// Parentheses, a tuple, a `for` or an interpolation, closed by this byte.
    Brackets(u8),
    Quoted,
    /// A heredoc with its marker, or a template file without one.
    Lines(Option<Range<usize>>),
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
    let outermost = match start {
        Start::Body => Frame::Body { in_value: false },
        Start::Expression => Frame::Brackets(0),
        Start::Template => Frame::Lines(None),
    };
    let input = text.text.as_bytes();
    let mut scanner = Scanner { text, input, output: input.to_vec(), at: 0, frames: vec![(outermost, 0)] };
    while scanner.at < input.len() {
        match scanner.top().clone() {
            Frame::Quoted => scanner.quoted()?,
            Frame::Lines(marker) => scanner.lines(marker),
            _ => scanner.code()?,
        }
    }
    match &scanner.frames[1..] {
        [] => Ok(String::from_utf8_lossy(&scanner.output).into_owned()),
        [.., (frame, opened)] => Err(scanner.unclosed(frame, *opened)),
    }
}

impl<'a> Scanner<'a> {
    fn top(&mut self) -> &mut Frame {
        let last = self.frames.len() - 1;
        &mut self.frames[last].0
    }

    fn rest(&self) -> &'a [u8] {
        &self.input[self.at..]
    }

    fn open(&mut self, frame: Frame, length: usize) {
        self.frames.push((frame, self.at));
        self.at += length;
    }

    fn replace(&mut self, byte: u8, length: usize) {
        self.output[self.at..self.at + length].fill(byte);
        self.at += length;
    }

    fn line_length(&self) -> usize {
        self.rest().iter().position(|&byte| byte == b'\n').unwrap_or(self.rest().len())
    }

    fn problem(&self, at: usize, message: &str) -> Problem {
        Problem::new(self.text.span(at..at + 1), message)
    }

    fn unclosed(&self, frame: &Frame, opened: usize) -> Problem {
        let message = match frame {
            Frame::Quoted => "This string is not closed on its line.".to_owned(),
            Frame::Lines(_) => "This heredoc has no closing marker on a line of its own.".to_owned(),
            _ if matches!(self.input[opened], b'$' | b'%') => "This interpolation is never closed.".to_owned(),
            _ => format!("This `{}` is never closed.", char::from(self.input[opened])),
        };
        self.problem(opened, &message)
    }

    fn code(&mut self) -> Result<(), Problem> {
        match *self.rest() {
            [b' ' | b'\t' | b'\r', ..] => self.replace(b' ', 1),
            [b'#', ..] | [b'/', b'/', ..] => self.replace(b' ', self.line_length()),
            [b'/', b'*', ..] => match self.rest()[2..].windows(2).position(|pair| pair == b"*/") {
                Some(length) => self.replace(b' ', length + 4),
                None => return Err(self.problem(self.at, "This comment is never closed.")),
            },
            [b'\n', ..] => self.line_break()?,
            [byte @ (b')' | b']' | b'}'), ..] => self.close(byte)?,
            [b'=' | b'!' | b'<' | b'>', b'=', ..] | [b'=', b'>', ..] | [b':', b':', ..] => self.at += 2,
            [byte @ (b'=' | b':' | b','), ..] => self.punctuation(byte)?,
            _ => self.token(),
        }
        Ok(())
    }

    fn token(&mut self) {
        if let Frame::Object(item) = self.top() {
            *item = if matches!(item, Item::Nothing | Item::Key) { Item::Key } else { Item::Value };
        }
        match *self.rest() {
            [b'"', ..] => self.open(Frame::Quoted, 1),
            [b'(', ..] => self.open(Frame::Brackets(b')'), 1),
            [b'[', ..] => self.open(Frame::Brackets(b']'), 1),
            [b'{', ..] if *self.top() == (Frame::Body { in_value: false }) => {
                self.open(Frame::Body { in_value: false }, 1);
            }
            [b'{', ..] if starts_for(&self.rest()[1..]) => self.open(Frame::Brackets(b'}'), 1),
            [b'{', ..] => {
                self.output[self.at] = b'[';
                self.open(Frame::Object(Item::Nothing), 1);
            }
            [b'<', b'<', ..] => self.heredoc(),
            _ => self.at += 1,
        }
    }

    fn line_break(&mut self) -> Result<(), Problem> {
        let byte = match self.top() {
            Frame::Body { in_value } => {
                *in_value = false;
                b'\n'
            }
            Frame::Object(Item::Nothing) => b' ',
            Frame::Object(_) => return self.punctuation(b','),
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
                self.at += 1;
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

    fn close(&mut self, byte: u8) -> Result<(), Problem> {
        let [_, .., (frame, opened)] = &self.frames[..] else {
            return Err(self.problem(self.at, &format!("This `{}` closes nothing.", char::from(byte))));
        };
        let closer = match (frame, byte) {
            (Frame::Object(item @ (Item::Key | Item::Separator)), b'}') => return Err(self.unfinished(*item)),
            (Frame::Object(_), b'}') => b']',
            (Frame::Body { .. }, b'}') => byte,
            (Frame::Brackets(closer), _) if *closer == byte => byte,
            _ => return Err(self.unclosed(frame, *opened)),
        };
        self.frames.pop();
        self.replace(closer, 1);
        Ok(())
    }

    fn quoted(&mut self) -> Result<(), Problem> {
        match *self.rest() {
            [b'"', ..] => {
                self.frames.pop();
                self.at += 1;
            }
            [b'\n', ..] => return Err(self.unclosed(&Frame::Quoted, self.frames[self.frames.len() - 1].1)),
            [b'\\', b'"' | b'\\', ..] => self.at += 2,
            _ => self.template_text(),
        }
        Ok(())
    }

    fn template_text(&mut self) {
        match *self.rest() {
            [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => self.at += 3,
            [b'$' | b'%', b'{', ..] => self.open(Frame::Brackets(b'}'), 2),
            _ => self.at += 1,
        }
    }

    /// Opens a heredoc. What is left of its first line becomes text, which lowering skips.
    fn heredoc(&mut self) {
        let start = self.at + if self.rest().starts_with(b"<<-") { 3 } else { 2 };
        let length = self.input[start..].iter().take_while(|&&byte| is_name_byte(byte)).count();
        let end = start + length;
        let Some(line_break) =
            [&b"\n"[..], b"\r\n"].into_iter().find(|it| length > 0 && self.input[end..].starts_with(it))
        else {
            self.at += 2;
            return;
        };
        self.output[self.at + 2..self.at + 4].copy_from_slice(b"_\n");
        self.frames.push((Frame::Lines(Some(start..end)), self.at));
        self.at += 4;
        self.replace(b'x', end + line_break.len() - self.at);
        self.end_heredoc_at_marker(start..end);
    }

    fn lines(&mut self, marker: Option<Range<usize>>) {
        let (byte, start) = (self.input[self.at], self.at);
        self.template_text();
        if byte == b'_' {
            self.output[start] = b'x';
        }
        if let (b'\n', Some(marker)) = (byte, marker) {
            self.end_heredoc_at_marker(marker);
        }
    }

    fn end_heredoc_at_marker(&mut self, marker: Range<usize>) {
        let line = &self.rest()[..self.line_length()];
        if line.trim_ascii() != &self.input[marker.clone()] {
            return;
        }
        let length = line.trim_ascii_end().len();
        let opened = self.frames.pop().map_or(0, |(_, opened)| opened);
        if matches!(&self.input[marker.end..self.at], b"\n" | b"\r\n") {
            // hcl-rs reads past the end of an empty heredoc.
            let end = self.at + length;
            self.output[opened..end].fill(b' ');
            (self.output[opened], self.output[opened + 1], self.at) = (b'"', b'"', end);
        } else {
            self.replace(b' ', length - 1);
            self.replace(b'_', 1);
        }
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | 0x80..)
}

/// Whether the keyword `for` comes next, after any spaces and comments.
fn starts_for(mut rest: &[u8]) -> bool {
    loop {
        rest = rest.trim_ascii_start();
        let skipped = match rest {
            [b'#', ..] | [b'/', b'/', ..] => rest.iter().position(|&byte| byte == b'\n'),
            [b'/', b'*', ..] => rest.windows(2).position(|pair| pair == b"*/").map(|end| end + 2),
            [b'f', b'o', b'r', next, ..] => return !is_name_byte(*next),
            _ => None,
        };
        let Some(skipped) = skipped else { return false };
        rest = &rest[skipped..];
    }
}
