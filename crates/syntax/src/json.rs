//! JSON into nodes. serde_json keeps no positions, so this finds the tokens and leaves it the escapes.

use std::borrow::Cow;

use crate::builder::{Builder, Shape};
use crate::survey::survey;
use crate::{Node, Problem, SourceId, Style, Tidy};

/// Reads a text that is exactly one JSON value.
pub fn parse_json(source: SourceId, text: &str) -> Result<Node, Problem> {
    let tidy = Tidy::untouched(text);
    let mut reader = JsonReader::new(source, &tidy);
    let node = reader.value()?;
    match reader.peek() {
        None => Ok(node),
        Some(_) => Err(reader.expected("the end of the text")),
    }
}

pub(crate) struct JsonReader<'a> {
    text: &'a str,
    pub offset: usize,
    builder: Builder<'a>,
}

impl<'a> JsonReader<'a> {
    pub fn new(source: SourceId, tidy: &'a Tidy<'a>) -> JsonReader<'a> {
        JsonReader { text: tidy.text(), offset: 0, builder: Builder::new(source, tidy) }
    }

    /// Reads the value at `offset` and stops after it. The reader is of no use after an error.
    pub fn value(&mut self) -> Result<Node, Problem> {
        self.survey()?;
        loop {
            let Some(mut node) = self.scalar_or_opening()? else { continue };
            loop {
                if let Some(document) = self.builder.add(node)? {
                    return Ok(document);
                }
                match self.comma_or_closing()? {
                    Some(collection) => node = collection,
                    None => break,
                }
            }
        }
    }

    /// Refuses the value at `offset` if it is large and past a limit.
    pub fn survey(&self) -> Result<(), Problem> {
        survey(&self.text[self.offset..], |range| self.builder.span(self.offset + range.start..self.offset + range.end))
    }

    /// Skips white space.
    pub fn peek(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        while let Some(b' ' | b'\n' | b'\r' | b'\t') = bytes.get(self.offset) {
            self.offset += 1;
        }
        bytes.get(self.offset).copied()
    }

    /// A finished node, or `None` after opening a collection whose first value comes next.
    fn scalar_or_opening(&mut self) -> Result<Option<Node>, Problem> {
        let shape = match self.peek() {
            Some(b'{') => Shape::Mapping,
            Some(b'[') => Shape::Sequence,
            Some(b'"') => return self.string().map(Some),
            _ => return self.literal().map(Some),
        };
        self.builder.open(shape, Style::Flow, None, self.offset)?;
        self.offset += 1;
        if let Some(empty) = self.closing() {
            return Ok(Some(empty));
        }
        self.key()?;
        Ok(None)
    }

    /// The collection that ends here, or `None` when another of its values comes next.
    fn comma_or_closing(&mut self) -> Result<Option<Node>, Problem> {
        if self.peek() == Some(b',') {
            self.offset += 1;
            self.key()?;
            return Ok(None);
        }
        match (self.closing(), self.builder.inside()) {
            (Some(collection), _) => Ok(Some(collection)),
            (None, Some(Shape::Mapping)) => Err(self.expected("`,` or `}`")),
            (None, _) => Err(self.expected("`,` or `]`")),
        }
    }

    fn closing(&mut self) -> Option<Node> {
        let closer = if self.builder.inside()? == Shape::Mapping { b'}' } else { b']' };
        if self.peek() != Some(closer) {
            return None;
        }
        self.offset += 1;
        self.builder.close(self.offset)
    }

    /// Reads a key and its colon, if an object is open.
    fn key(&mut self) -> Result<(), Problem> {
        if self.builder.inside() != Some(Shape::Mapping) {
            return Ok(());
        }
        if self.peek() != Some(b'"') {
            return Err(self.expected("a key in double quotes"));
        }
        let key = self.string()?;
        self.builder.add(key)?;
        if self.peek() != Some(b':') {
            return Err(self.expected("`:`"));
        }
        self.offset += 1;
        Ok(())
    }

    fn string(&mut self) -> Result<Node, Problem> {
        let (start, bytes) = (self.offset, self.text.as_bytes());
        let mut escaped = false;
        self.offset += 1;
        loop {
            let rest = bytes.get(self.offset..).unwrap_or_default();
            self.offset += rest.iter().position(|&byte| matches!(byte, b'"' | b'\\' | 0..0x20)).unwrap_or(rest.len());
            match bytes.get(self.offset) {
                Some(b'"') => break,
                Some(b'\\') => {
                    escaped = true;
                    self.offset += 2;
                }
                _ => return Err(self.expected("the `\"` that ends the string")),
            }
        }
        self.offset += 1;
        let quoted = &self.text[start..self.offset];
        let text = if escaped {
            Cow::Owned(serde_json::from_str(quoted).map_err(|_| {
                let span = self.builder.span(start..self.offset);
                Problem::new(span, "This is not valid JSON: the string holds a bad `\\` escape.")
            })?)
        } else {
            Cow::Borrowed(&quoted[1..quoted.len() - 1])
        };
        Ok(self.builder.scalar(&text, Style::DoubleQuoted, start..self.offset))
    }

    fn literal(&mut self) -> Result<Node, Problem> {
        let start = self.offset;
        let rest = &self.text[start..];
        let length = rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
        let word = &rest[..length];
        if !matches!(word, "null" | "true" | "false") && !is_number(word) {
            return Err(self.expected("a value"));
        }
        self.offset += length;
        Ok(self.builder.scalar(word, Style::JsonLiteral, start..self.offset))
    }

    pub fn expected(&self, what: &str) -> Problem {
        let start = self.text.floor_char_boundary(self.offset);
        let span = self.builder.span(start..self.text.ceil_char_boundary(start + 1));
        let found = match self.text[start..].chars().next() {
            Some(_) if self.text[start..].trim_start().is_empty() => None,
            Some('\n' | '\r') => Some("a line break".to_owned()),
            Some('"' | '\'') => Some("a quote".to_owned()),
            other => other.map(|found| format!("`{}`", found.escape_debug())),
        };
        match found {
            Some(found) => Problem::new(span, format!("This is not valid JSON: expected {what}, found {found}.")),
            None => Problem::new(span, format!("This JSON ends early: expected {what}."))
                .with_hint("The text may have been cut off when it was copied."),
        }
    }
}

fn is_number(word: &str) -> bool {
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    digits(whole)
        && (whole == "0" || !whole.starts_with('0'))
        && digits(fraction)
        && digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}
