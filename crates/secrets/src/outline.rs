//! Keys and literal values in a text of any language, sound or not.
//!
//! A secret must be found in a draft that is half typed, and in a log that mixes HCL, YAML, JSON and Go's dumps. No
//! parser takes those, but all of them nest by brackets or by indentation, and set a key before `=` or `:`. This reads
//! just that much. A string is read once more as a text, since it may hold a document or a command line.

use std::rc::Rc;

use crate::literal::{self, Literal};

/// Strings within strings, such as a dump in a message in a JSON log line.
const DEEPEST_QUOTATION: usize = 4;
/// Brackets deeper than this are not followed, so that a text of nothing else takes no memory.
const DEEPEST_NESTING: usize = 512;
/// Calls that pass a literal on, unlike `file("path")`.
const PASSING_CALLS: [&str; 12] = [
    "base64decode",
    "base64encode",
    "chomp",
    "coalesce",
    "nonsensitive",
    "sensitive",
    "tostring",
    "trimspace",
    "try",
    "cty.StringVal",
    "tftypes.String",
    "",
];

/// A group comes after its parent.
#[derive(Default)]
pub struct Outline {
    pub groups: Vec<Group>,
    pub pairs: Vec<Pair>,
}

/// A document, a mapping, an object or a block.
pub struct Group {
    pub parent: Option<usize>,
    /// Its key, or a block's header such as `variable "token"`.
    pub key: Rc<str>,
}

pub struct Pair {
    pub group: usize,
    pub key: Rc<str>,
    pub value: String,
    /// It stands inside `sensitive(…)`.
    pub sensitive: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Text,
    Bracket(u8),
    /// A line that starts at or before this half column. A dash counts half more than a key, so that a list may stand
    /// flush with its key.
    Outdent(usize),
}

#[derive(Clone)]
struct Frame {
    end: End,
    group: usize,
    /// The key whose value is being read.
    key: Option<Rc<str>>,
    takes_literals: bool,
    sensitive: bool,
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    line_start: usize,
    /// Where the first token of this line is, after margins and dashes.
    first_token: usize,
    frame: Frame,
    outer: Vec<Frame>,
    quotation: usize,
    outline: &'a mut Outline,
}

impl Outline {
    pub fn of(text: &str) -> Outline {
        let mut outline = Outline::default();
        outline.read(text, 0);
        outline
    }

    fn read(&mut self, text: &str, quotation: usize) {
        let group = self.add_group(None, "".into());
        let frame = Frame { end: End::Text, group, key: None, takes_literals: true, sensitive: false };
        Reader { text, at: 0, line_start: 0, first_token: 0, frame, outer: Vec::new(), quotation, outline: self }.run();
    }

    fn add_group(&mut self, parent: Option<usize>, key: Rc<str>) -> usize {
        self.groups.push(Group { parent, key });
        self.groups.len() - 1
    }
}

impl<'a> Reader<'a> {
    fn run(&mut self) {
        self.start_line();
        while let Some(letter) = self.rest().chars().next() {
            match letter {
                '"' => self.quoted(),
                '\'' if self.before().trim_end_matches(' ').ends_with([':', '=', '-', '[', ',']) => self.quoted(),
                '<' if self.rest().starts_with("<<") => self.heredoc(),
                _ if literal::is_word(letter) => self.word(),
                _ => {
                    self.punctuation(letter);
                    self.at += letter.len_utf8();
                    if letter == '\n' {
                        self.start_line();
                    }
                }
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn before(&self) -> &'a str {
        &self.text[..self.at]
    }

    fn start_line(&mut self) {
        self.line_start = self.at;
        self.at = self.text.len() - self.rest().trim_start_matches(literal::MARGIN).len();
        let is_blank = self.rest().starts_with(['\r', '\n', '#']);
        // Terraform wraps a message, whose path then holds to the end of the paragraph.
        let goes_on = !is_blank && self.frame.key.as_ref().is_some_and(|key| key.starts_with('.'));
        if !goes_on {
            self.end_value();
        }
        if self.rest().starts_with("---") {
            self.outdent(0);
            self.frame.group = self.outline.add_group(None, "".into());
        }
        while self.rest().starts_with("- ") && !matches!(self.frame.end, End::Bracket(_)) {
            self.outdent(self.column() + 1);
            self.open_group(End::Outdent(self.column() + 1), self.outline.groups[self.frame.group].key.clone());
            self.at = self.text.len() - self.rest()[1..].trim_start_matches(' ').len();
        }
        self.first_token = self.at;
        if !is_blank {
            self.outdent(self.column());
        }
    }

    fn column(&self) -> usize {
        2 * (self.at - self.line_start)
    }

    fn outdent(&mut self, column: usize) {
        while matches!(self.frame.end, End::Outdent(opened_at) if column <= opened_at) {
            self.close();
        }
    }

    /// The members of a list and the arguments of a call all belong to the key outside.
    fn end_value(&mut self) {
        if self.outer.last().is_none_or(|outer| outer.group != self.frame.group) {
            self.frame.key = None;
        }
    }

    fn punctuation(&mut self, letter: char) {
        let call = || self.before().rsplit(|letter| !literal::is_word(letter)).next().unwrap_or_default();
        match letter {
            '{' | '(' | '[' | '<' if self.outer.len() >= DEEPEST_NESTING => {}
            '{' => {
                let header = || self.text.get(self.first_token..self.at).filter(|header| header.len() < 200);
                let key = self.frame.key.clone().unwrap_or_else(|| header().unwrap_or_default().trim().into());
                self.open_group(End::Bracket(b'}'), key);
            }
            '<' if self.before().ends_with(']') => {
                self.open_group(End::Bracket(b'>'), self.frame.key.clone().unwrap_or_default());
            }
            '<' if self.before().ends_with("tftypes.String") => self.open_call(b'>', call()),
            '(' => self.open_call(b')', call()),
            '[' => self.open_call(b']', ""),
            '}' | ']' | ')' | '>' => self.close_bracket(letter as u8),
            ',' if matches!(self.frame.end, End::Bracket(_)) => self.end_value(),
            _ => {}
        }
    }

    fn open_group(&mut self, end: End, key: Rc<str>) {
        let group = self.outline.add_group(Some(self.frame.group), key);
        let inner = Frame { end, group, key: None, takes_literals: true, sensitive: self.frame.sensitive };
        self.outer.push(std::mem::replace(&mut self.frame, inner));
    }

    fn open_call(&mut self, closer: u8, call: &str) {
        self.outer.push(self.frame.clone());
        self.frame.end = End::Bracket(closer);
        self.frame.takes_literals = PASSING_CALLS.contains(&call) && (self.frame.takes_literals || !call.is_empty());
        self.frame.sensitive |= call == "sensitive";
    }

    fn close_bracket(&mut self, closer: u8) {
        if closer != b'>' && self.outer.iter().rev().take(8).any(|frame| frame.end == End::Bracket(closer)) {
            self.outdent(0);
        }
        if self.frame.end == End::Bracket(closer) {
            self.close();
        }
    }

    fn close(&mut self) {
        if let Some(outer) = self.outer.pop() {
            self.frame = outer;
        }
    }

    fn word(&mut self) {
        let start = self.at;
        let word = literal::word(self.rest());
        self.at += word.len();
        if !self.key(word, start, false) && self.frame.takes_literals && literal::is_bare_literal(word) {
            self.value(word.to_owned());
        }
    }

    fn quoted(&mut self) {
        let start = self.at;
        let is_compared = ["==", "!="].iter().any(|operator| self.before().trim_end_matches(' ').ends_with(operator));
        let may_wrap = self.before().ends_with("StringVal(") || self.before().ends_with("String<");
        let Literal { text, length } = literal::quoted(self.rest(), may_wrap);
        self.at += length;
        if self.key(&text, start, true) {
            return;
        }
        if self.frame.takes_literals && !is_compared { self.value(text) } else { self.read_within(&text) }
    }

    fn heredoc(&mut self) {
        match literal::heredoc(self.rest()) {
            Some(literal) => self.take(literal),
            None => self.at += 2,
        }
    }

    /// Takes the token that was just read as a key, if a separator follows it.
    fn key(&mut self, name: &str, start: usize, is_quoted: bool) -> bool {
        let spaced = self.rest().trim_start_matches([' ', '\u{a0}']);
        let is_tight = spaced.len() == self.rest().len();
        let is_key = match spaced.as_bytes() {
            [b'=', b'=' | b'>', ..] => false,
            [b'=', ..] => true,
            [b':', ..] if is_quoted => is_tight || self.frame.key.is_none(),
            [b':', ..] => is_tight && spaced[1..].chars().next().is_none_or(char::is_whitespace),
            _ => false,
        };
        if is_key {
            self.frame.key = Some(name.into());
            self.at = self.text.len() - spaced.len() + 1;
            if spaced.starts_with(':') {
                self.after_colon(name, start);
            } else if is_tight && !is_quoted {
                literal::unquoted(self.rest()).into_iter().for_each(|literal| self.take(literal));
            } else if let Some(literal) = literal::setting(self.rest()) {
                self.take(literal);
            }
        }
        is_key
    }

    fn after_colon(&mut self, name: &str, start: usize) {
        self.at = self.text.len() - literal::without_node_properties(self.rest()).len();
        let margin = start.saturating_sub(self.line_start);
        let is_block = start == self.first_token && !matches!(self.frame.end, End::Bracket(b']' | b')' | b'>'));
        let is_block = is_block && !(self.text[start..].starts_with('"') && self.frame.end == End::Bracket(b'}'));
        let literal = match self.rest().as_bytes() {
            [] | [b'\r' | b'\n' | b'#', ..] if is_block => {
                return self.open_group(End::Outdent(2 * margin), name.into());
            }
            [b'"' | b'\'' | b'{' | b'[', ..] => None,
            _ if ["was ", "cty.", "tftypes."].iter().any(|dump| self.rest().starts_with(dump)) => None,
            [b'|' | b'>', ..] if is_block => Some(literal::block_scalar(self.rest(), margin)),
            _ if is_block && !name.starts_with('.') => Some(literal::plain_scalar(self.rest())),
            _ => literal::unquoted(self.rest()),
        };
        literal.into_iter().for_each(|literal| self.take(literal));
    }

    /// A literal that is the whole of its key's value.
    fn take(&mut self, literal: Literal) {
        self.at += literal.length;
        self.value(literal.text);
        self.end_value();
    }

    fn value(&mut self, value: String) {
        self.read_within(&value);
        let Frame { group, sensitive, ref key, .. } = self.frame;
        if let Some(key) = key {
            self.outline.pairs.push(Pair { group, key: key.clone(), value, sensitive });
        }
    }

    fn read_within(&mut self, text: &str) {
        if self.quotation < DEEPEST_QUOTATION && text.contains([':', '=']) {
            self.outline.read(text, self.quotation + 1);
        }
    }
}
