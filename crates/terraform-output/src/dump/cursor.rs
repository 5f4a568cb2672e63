//! A place in a dump. Once something unexpected is met the cursor is cut: it stays put and matches nothing more, so
//! that every open level closes with what it has.

use morphscope_cty::Name;
use morphscope_syntax::limits::DEPTH;

use morphscope_cty::quoted::{unescape, unquote};

pub(super) struct Cursor<'a> {
    length: usize,
    rest: &'a str,
    depth: usize,
    cut: bool,
    elided: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        Cursor { length: text.len(), rest: text, depth: 0, cut: false, elided: false }
    }

    pub fn offset(&self) -> usize {
        self.length - self.rest.len()
    }

    pub fn is_complete(&self) -> bool {
        !self.cut && !self.elided
    }

    /// Gives up, with `stand_in` for what could not be read.
    pub fn cut<T>(&mut self, stand_in: T) -> T {
        self.cut = true;
        stand_in
    }

    /// What is left, from its first visible character.
    pub fn ahead(&self) -> &'a str {
        if self.cut { "" } else { self.rest.trim_start() }
    }

    /// Takes `length` bytes of what is [ahead](Cursor::ahead).
    pub fn take(&mut self, length: usize) -> &'a str {
        if length == 0 {
            return "";
        }
        let (taken, rest) = self.ahead().split_at(length);
        self.rest = rest;
        taken
    }

    pub fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let ahead = self.ahead();
        self.take(ahead.len() - ahead.trim_start_matches(test).len())
    }

    pub fn word(&mut self) -> &'a str {
        self.take_while(|c| c.is_ascii_alphanumeric())
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.ahead().starts_with(token) && !self.take(token.len()).is_empty()
    }

    pub fn expect(&mut self, token: &str) {
        self.cut |= !self.eat(token);
    }

    /// A quoted string. One that never closes runs to the end of its line.
    pub fn string(&mut self) -> Option<String> {
        let ahead = self.ahead();
        if let Some((text, rest)) = unquote(ahead) {
            self.rest = rest;
            return Some(text);
        }
        let line = ahead.strip_prefix('"').and_then(|open| open.split('\n').next());
        let text = line.map(|line| unescape(&self.take(line.len() + 1)[1..]));
        self.cut(text)
    }

    /// Reads what stands between two brackets.
    pub fn within<T>(&mut self, open: &str, close: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        self.expect(open);
        self.depth += 1;
        // A level of a value is two levels of brackets.
        self.cut |= self.depth > 2 * DEPTH;
        let inside = read(self);
        self.depth -= 1;
        self.expect(close);
        inside
    }

    /// Members up to `close`, which is left to the caller.
    pub fn list<T>(&mut self, close: &str, mut member: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        let mut members = Vec::new();
        while !self.cut && !self.ahead().starts_with(close) {
            if self.eat_ellipsis() {
                self.eat(",");
                continue;
            }
            match member(self) {
                Some(member) => members.push(member),
                None => self.cut(()),
            }
            if !self.eat(",") && !self.eat_ellipsis() {
                break;
            }
        }
        members
    }

    /// `"name":member` pairs up to `close`.
    pub fn entries<T>(&mut self, close: &str, mut member: impl FnMut(&mut Self) -> T) -> Vec<(Name, T)> {
        self.list(close, |cursor| {
            let name = cursor.string()?;
            cursor.eat(":").then(|| (name.into(), member(cursor)))
        })
    }

    pub fn eat_ellipsis(&mut self) -> bool {
        let found = self.ahead().starts_with("..") || self.ahead().starts_with('…');
        if found {
            self.take_while(|c| c == '.' || c == '…');
            self.elided = true;
        }
        found
    }
}
