//! The body of one resource in a plan that is shown to people. Each line has a sign that says on which side of the
//! change it stands, so one reading gives both the value before and the value after.

use std::collections::BTreeMap;
use std::iter::Peekable;

use morphscope_cty::{Name, Number, Path, Step, Type, Value};
use morphscope_syntax::limits::DEPTH;

use super::plain::Line;
use morphscope_cty::quoted::unquote;

/// Tools that post plans as a Markdown diff write `!` for `~`.
const SIGNS: [&str; 7] = ["-/+", "+/-", "<=", "+", "-", "~", "!"];

const FORCES: &str = "# forces replacement";

pub(super) fn split_sign(line: &str) -> (&str, &str) {
    let line = line.trim();
    let signed = SIGNS.iter().find_map(|sign| Some((*sign, line.strip_prefix(sign)?.strip_prefix(' ')?.trim_start())));
    signed.unwrap_or(("", line))
}

/// Whether a line with this sign stands before the change, and after it.
fn sides_of(sign: &str) -> [bool; 2] {
    [sign != "+", sign != "-"]
}

pub(super) struct Body {
    pub before: Value,
    pub after: Value,
    pub forced_at: Vec<Path>,
    pub partial: Vec<String>,
    pub last_line: usize,
}

/// A value before and after.
type Sides = [Value; 2];

pub(super) struct Reader<'a, I: Iterator<Item = Line<'a>>> {
    lines: Peekable<I>,
    depth: usize,
    /// Levels of `jsonencode`, each of which doubles the backslashes of those inside it.
    encodings: usize,
    last_line: usize,
    /// The names on the way to what is being read.
    place: Path,
    forced_at: Vec<Path>,
    partial: Vec<String>,
}

impl<'a, I: Iterator<Item = Line<'a>>> Reader<'a, I> {
    pub fn new(lines: I) -> Self {
        let (place, forced_at, partial) = Default::default();
        Reader { lines: lines.peekable(), depth: 0, encodings: 0, last_line: 0, place, forced_at, partial }
    }

    pub fn next_line(&mut self) -> Option<Line<'a>> {
        self.lines.next()
    }

    /// Reads up to the brace that closes a resource.
    pub fn resource(&mut self) -> Body {
        let ([before, after], _) = self.object();
        let (forced_at, partial) = (std::mem::take(&mut self.forced_at), std::mem::take(&mut self.partial));
        Body { before, after, forced_at, partial, last_line: self.last_line }
    }

    /// The next line that holds a member or closes a bracket. There is none where the plan breaks off.
    fn member_line(&mut self) -> Option<(&'a str, &'a str)> {
        let is_next_thing = |line: &Line<'_>| {
            let (_, text) = split_sign(line.text);
            let is_header = text.starts_with("# ") && (text.contains(" will be ") || text.contains(" must be "));
            line.is_edge()
                || is_header
                || ["Plan: ", "Error: ", "resource \"", "data \""].iter().any(|start| text.starts_with(start))
        };
        while let Some(line) = self.lines.next_if(|line| !is_next_thing(line)).filter(|_| self.depth <= DEPTH) {
            self.last_line = line.number;
            let (sign, text) = split_sign(line.text);
            // A named member notes its own mark. This one is on an element, a closing bracket or a line of its own.
            if text.ends_with(FORCES)
                && self.depth > 1
                && (text.starts_with(['}', ']', ')', '#']) || !text.contains(" = "))
            {
                self.note_forcing();
            }
            if !text.is_empty() && !text.starts_with(['#', '.', '…']) {
                return Some((sign, text));
            } else if !text.is_empty() && self.depth > 1 {
                self.note_partial();
            }
        }
        self.note_partial();
        None
    }

    /// Calls `member` for each line up to a closing bracket, and returns what follows that.
    fn members(&mut self, mut member: impl FnMut(&mut Self, &str, &'a str)) -> &'a str {
        self.depth += 1;
        let rest = loop {
            let Some((sign, text)) = self.member_line() else { break "" };
            if let Some(rest) = text.strip_prefix(['}', ']', ')']) {
                break rest;
            }
            member(self, sign, text);
        };
        self.depth -= 1;
        rest
    }

    fn object(&mut self) -> (Sides, &'a str) {
        let mut attributes: [BTreeMap<Name, Value>; 2] = Default::default();
        let mut blocks: [BTreeMap<Name, Vec<Value>>; 2] = Default::default();
        let parent = self.place.clone();
        let rest = self.members(|reader, sign, text| {
            let (present, is_changed) = (sides_of(sign), sign == "~");
            let bare = || text.split_once(' ').map(|(name, rest)| (name.to_owned(), rest));
            let Some((name, rest)) = unquote(text).or_else(bare) else { return };
            reader.place = parent.child(Step::Attr(name.as_str().into()));
            if text.ends_with(FORCES) {
                reader.note_forcing();
            }
            let (name, expression) = (Name::from(name), rest.trim_start().strip_prefix('='));
            let sides = match expression {
                // A secret that changes is shown once, for both sides.
                Some(expression) if is_changed && !expression.contains("->") && expression.contains("(sensitive") => {
                    ["(sensitive value)", "(another sensitive value)"].map(|it| Value::string(it).with_sensitive(true))
                }
                Some(expression) => reader.change(expression),
                None if rest.contains("{}") => [(); 2].map(|()| Value::object(BTreeMap::new())),
                None if rest.contains('{') => reader.object().0,
                None => return reader.place = parent.clone(),
            };
            reader.place = parent.clone();
            for (side, value) in sides.into_iter().enumerate().filter(|(side, _)| present[*side]) {
                match expression {
                    Some(_) => _ = attributes[side].insert(name.clone(), value),
                    None => blocks[side].entry(name.clone()).or_default().push(value),
                }
            }
        });
        for (attributes, blocks) in attributes.iter_mut().zip(blocks) {
            attributes.extend(blocks.into_iter().map(|(name, blocks)| (name, Value::tuple(blocks))));
        }
        (attributes.map(Value::object), rest)
    }

    fn tuple(&mut self) -> (Sides, &'a str) {
        let mut elements: [Vec<Value>; 2] = Default::default();
        let rest = self.members(|reader, sign, text| {
            let present = sides_of(sign);
            let sides = reader.change(text).into_iter().enumerate();
            sides.filter(|(side, _)| present[*side]).for_each(|(side, value)| elements[side].push(value));
        });
        (elements.map(Value::tuple), rest)
    }

    /// Reads a value, or `old -> new`.
    fn change(&mut self, text: &'a str) -> Sides {
        let ([before, after], rest) = self.value(text);
        match rest.trim_start().strip_prefix("->") {
            Some(new) => {
                let ([_, after], _) = self.value(new);
                [before, after]
            }
            None => [before, after],
        }
    }

    fn value(&mut self, text: &'a str) -> (Sides, &'a str) {
        let text = text.trim_start();
        let both = |value: Value, rest| ([value.clone(), value], rest);
        if let Some((string, rest)) = unquote(text) {
            both(Value::string(string), rest)
        } else if let Some(rest) = text.strip_prefix("{}") {
            both(Value::object(BTreeMap::new()), rest)
        } else if let Some(rest) = text.strip_prefix("[]") {
            both(Value::tuple(Vec::new()), rest)
        } else if text.starts_with('{') {
            self.object()
        } else if text.starts_with('[') {
            self.tuple()
        } else if let Some(inline) = text.strip_prefix("jsonencode(") {
            self.encoded(inline)
        } else if text.starts_with("<<") {
            self.heredoc()
        } else if let Some((remark, rest)) = text.strip_prefix('(').and_then(|open| open.split_once(')')) {
            let hidden = || Value::string("(sensitive value)").with_sensitive(true);
            both(if remark.starts_with("sensitive") { hidden() } else { Value::dynamic() }, rest)
        } else {
            let (word, rest) = text.split_at(text.find([' ', ',']).unwrap_or(text.len()));
            let scalar = word.parse().ok().map(Value::bool).or_else(|| Number::parse(word).map(Value::number));
            both(scalar.unwrap_or_else(|| Value::null(Type::Dynamic)), rest)
        }
    }

    /// A string that holds JSON is shown as the value that it encodes.
    fn encoded(&mut self, inline: &'a str) -> (Sides, &'a str) {
        if let Some((json, rest)) = inline.split_once(')') {
            return ([(); 2].map(|()| Value::string(json)), rest);
        }
        self.encodings += 1;
        let (sides, rest) = self.tuple();
        self.encodings -= 1;
        let encode = |side: Value| match side.as_seq() {
            Some([only]) if only.is_wholly_known() && self.encodings < 3 => Value::string(only.to_json().to_string()),
            _ => Value::unknown(Type::String),
        };
        (sides.map(encode), rest)
    }

    /// Its lines are indented four columns further than its end, and a sign takes the last two of those.
    fn heredoc(&mut self) -> (Sides, &'a str) {
        let mut lines = Vec::new();
        let is_end = |line: &Line<'_>| line.text.trim_start().starts_with("EOT");
        while let Some(line) = self.lines.next_if(|line| !is_end(line) && !line.is_edge()) {
            lines.push(line.text);
        }
        let end = self.lines.next_if(is_end).map_or("EOT", |line| line.text);
        let (indentation, rest) = end.split_once("EOT").unwrap_or_default();
        let mut texts: [String; 2] = Default::default();
        for line in lines {
            let (margin, text) = line.split_at(line.floor_char_boundary(indentation.len() + 4));
            let sides = texts.iter_mut().zip(['+', '-']).filter(|(_, other_sign)| !margin.contains(*other_sign));
            sides.for_each(|(side, _)| side.extend([text, "\n"]));
        }
        (texts.map(Value::string), rest)
    }

    fn note_forcing(&mut self) {
        if self.forced_at.last() != Some(&self.place) {
            self.forced_at.push(self.place.clone());
        }
    }

    fn note_partial(&mut self) {
        let attribute = self.place.steps().first().and_then(Step::name).map(ToString::to_string);
        self.partial.extend(attribute.filter(|it| self.partial.last() != Some(it)));
    }
}
