//! What a consistency error says happened, read from the words after its path.

use morphscope_cty::{Path, Step, Type, Value, go_quote};

use super::phrase;
use crate::dump::Dump;
use morphscope_cty::quoted::{quoted_length, unquote};
use morphscope_terraform::Action;

/// A value is `None` where its dump is cut off or garbled.
#[derive(Clone, Debug, PartialEq)]
pub enum ParsedMessage {
    Changed {
        was: Option<Value>,
        now: Option<Value>,
    },
    /// cty's complaint, such as `tuple required`, about the place `within` the error's path.
    WrongType {
        within: Path,
        complaint: String,
    },
    BecameUnknown,
    ElementVanished(Step),
    ElementAppeared(Step),
    PlannedElementUnmatched(Option<Value>),
    ActualElementUnmatched(Option<Value>),
    /// A set's.
    LengthChanged {
        from: usize,
        to: usize,
    },
    BlockCountChanged {
        from: usize,
        to: usize,
    },
    BlockKeyChanged,
    Sensitive,
    ObjectAppeared,
    ObjectVanished,
    ActionChanged {
        from: Action,
        to: Action,
    },
    NotAsConfigured {
        planned: Option<Value>,
        config: Option<Value>,
    },
    NotComputed,
    StillUnknown,
    /// Words that are none of the above, or no consistency error at all.
    Other,
}

impl ParsedMessage {
    /// Whether it is one of the three messages that a set gives.
    pub fn is_of_set(&self) -> bool {
        matches!(self, Self::PlannedElementUnmatched(_) | Self::ActualElementUnmatched(_) | Self::LengthChanged { .. })
    }
}

/// What stood in the holes of a pattern.
#[derive(Default)]
struct Holes {
    values: Vec<Option<Value>>,
    words: Vec<String>,
}

type Build = fn(Holes) -> Option<ParsedMessage>;

/// A hole is `{value}`, `{word}` (a number, a name or a quoted key) or `{rest}`. Longer patterns precede their starts.
const PATTERNS: &[(&str, Build)] = &[
    ("was known, but now unknown", |_| Some(ParsedMessage::BecameUnknown)),
    ("was present, but now absent", |_| Some(ParsedMessage::ObjectVanished)),
    ("Root resource was present, but now absent", |_| Some(ParsedMessage::ObjectVanished)),
    ("Root object was present, but now absent", |_| Some(ParsedMessage::ObjectVanished)),
    ("was absent, but now present", |_| Some(ParsedMessage::ObjectAppeared)),
    ("Root resource was absent, but now present", |_| Some(ParsedMessage::ObjectAppeared)),
    ("Root object was absent, but now present", |_| Some(ParsedMessage::ObjectAppeared)),
    ("was {value}, but now {value}", Holes::changed),
    ("wrong final value type: {rest}", |holes| Some(wrong_type(holes.words.first()?))),
    ("element {word} has vanished", |holes| holes.step().map(ParsedMessage::ElementVanished)),
    ("new element {word} has appeared", |holes| holes.step().map(ParsedMessage::ElementAppeared)),
    ("planned set element {value} does not correlate with any element in actual", |holes| {
        Some(ParsedMessage::PlannedElementUnmatched(holes.value(0)))
    }),
    ("actual set element {value} does not correlate with any element in plan", |holes| {
        Some(ParsedMessage::ActualElementUnmatched(holes.value(0)))
    }),
    ("length changed from {word} to {word}", |holes| {
        holes.counts().map(|[from, to]| ParsedMessage::LengthChanged { from, to })
    }),
    ("block count changed from {word} to {word}", Holes::block_count),
    ("block set length changed from {word} to {word}", Holes::block_count),
    ("block key {word} has vanished", |_| Some(ParsedMessage::BlockKeyChanged)),
    ("new block key {word} has appeared", |_| Some(ParsedMessage::BlockKeyChanged)),
    ("inconsistent values for sensitive attribute", |_| Some(ParsedMessage::Sensitive)),
    ("changed the planned action from {word} to {word}", Holes::action),
    ("the planned action changed from {word} to {word}", Holes::action),
    ("planned value {value} does not match config value {value} nor prior value {value}", Holes::not_as_configured),
    ("planned value {value} does not match config value {value}", Holes::not_as_configured),
    ("sensitive planned value does not match config value nor prior value", Holes::not_as_configured),
    ("sensitive planned value does not match config value", Holes::not_as_configured),
    ("planned value {value} for a non-computed attribute", |_| Some(ParsedMessage::NotComputed)),
    ("sensitive planned value for a non-computed attribute", |_| Some(ParsedMessage::NotComputed)),
    ("planned for existence but config wants absence", |_| Some(ParsedMessage::NotComputed)),
    ("planned for absence but config wants existence", Holes::not_as_configured),
    ("block count in plan ({word}) disagrees with count in config ({word})", Holes::not_as_configured),
    ("count in plan ({value}) disagrees with count in config ({value})", |_| Holes::default().not_as_configured()),
    // Messages that were cut off inside their first dump.
    ("was {value}", Holes::changed),
    ("planned set element {value}", |holes| Some(ParsedMessage::PlannedElementUnmatched(holes.value(0)))),
    ("actual set element {value}", |holes| Some(ParsedMessage::ActualElementUnmatched(holes.value(0)))),
];

/// Reads the message that `text` starts with, and returns it as Terraform printed it. In `text`, a `\n` stands for
/// a blank line.
pub(super) fn read(text: &str) -> Option<(String, ParsedMessage)> {
    PATTERNS.iter().find_map(|(pattern, build)| {
        let (message, holes) = fit(text, pattern)?;
        Some((message, build(holes)?))
    })
}

/// The text up to the end of its paragraph, without a full stop.
pub(super) fn rest_of_sentence(text: &str) -> &str {
    let paragraph = text.trim_start().split('\n').next().unwrap_or_default();
    let sentence = paragraph.trim_end().trim_end_matches('`');
    if sentence.ends_with("..") { sentence } else { sentence.strip_suffix('.').unwrap_or(sentence) }
}

/// The text up to a phrase, whose comma may have been cut away with the end of a dump.
fn before<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    let (piece, _) = phrase::split(text, phrase.trim_start_matches([',', ' ']))?;
    Some(piece.trim_end().trim_end_matches(','))
}

fn fit(mut text: &str, mut pattern: &str) -> Option<(String, Holes)> {
    let (mut message, mut holes) = (String::new(), Holes::default());
    while let Some((literal, (hole, rest))) = pattern.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?))) {
        text = phrase::strip(text, literal)
            .or_else(|| phrase::strip(text, literal.strip_prefix(',')?))?
            .trim_start()
            .trim_start_matches('`');
        let following = rest.split('{').next().unwrap_or_default().trim();
        let (filling, length) = match hole {
            "value" => holes.read_value(text, following)?,
            "word" => holes.read_word(text)?,
            _ => holes.read_rest(text),
        };
        message.extend([literal, &filling]);
        (text, pattern) = (&text[length..], rest);
    }
    phrase::strip(text, pattern)?;
    Some((message + pattern, holes))
}

impl Holes {
    /// Each reader returns the hole's text as it was printed, and its length in `text`.
    fn read_value(&mut self, text: &str, following: &str) -> Option<(String, usize)> {
        if let Some(rest) = phrase::strip(text, "null") {
            self.values.push(Some(Value::null(Type::Dynamic)));
            return Some(("null".to_owned(), text.len() - rest.len()));
        }
        // People who shorten an error leave the string without its `cty.StringVal`.
        if let Some((string, rest)) = unquote(text).filter(|(_, rest)| phrase::strip(rest, following).is_some()) {
            self.values.push(Some(Value::string(string)));
            return Some((text[..text.len() - rest.len()].to_owned(), text.len() - rest.len()));
        }
        let is_followed = |dump: &Dump| dump.complete && phrase::strip(&text[dump.range.end..], following).is_some();
        if let Some(dump) = Dump::read(text).filter(is_followed) {
            let printed = phrase::respaced(&text[dump.range.clone()], true);
            self.values.push(Dump::read(&printed).and_then(|dump| dump.value().cloned()));
            return Some((printed, dump.range.end));
        }
        // The dump was wrapped inside a word, shortened or censored, so only what follows it shows where it ends.
        let piece = if following.is_empty() { rest_of_sentence(text) } else { before(text, following)? };
        let fixed = phrase::respaced(piece, true);
        let dump = Dump::read(&fixed).filter(|dump| dump.complete && dump.range.end == fixed.len());
        let printed = if dump.is_some() { fixed } else { piece.trim_end().replace('\n', " ") };
        self.values.push(dump.and_then(|dump| dump.value().cloned()));
        (!printed.is_empty()).then_some((printed, piece.len()))
    }

    fn read_word(&mut self, text: &str) -> Option<(String, usize)> {
        let run = |is_part: fn(char) -> bool| text.len() - text.trim_start_matches(is_part).len();
        let length = match text.chars().next()? {
            '"' => quoted_length(text)?,
            '0'..='9' => run(|c| c.is_ascii_digit()),
            _ => run(|c| c.is_ascii_alphabetic()),
        };
        self.words.push(text[..length].replace('\n', " "));
        self.words.last().filter(|_| length > 0).map(|word| (word.clone(), length))
    }

    fn read_rest(&mut self, text: &str) -> (String, usize) {
        // A sentence that has not ended goes on after a blank line: some editors double every line break.
        let stop = text.match_indices('.').map(|(offset, _)| offset).find(|&offset| {
            !text[offset + 1..].starts_with(|c: char| c.is_alphanumeric() || c == '/' || c == '-' || c == '_')
        });
        let first = rest_of_sentence(text);
        let is_whole = ["required", "attributes", "type"].iter().any(|last| first.ends_with(last));
        let sentence = stop.filter(|stop| *stop <= first.len() || !is_whole).map_or(first, |stop| &text[..stop]);
        let words = respelt(&sentence.split_whitespace().collect::<Vec<_>>().join(" "));
        self.words.push(words.clone());
        (words, sentence.len())
    }

    fn value(&self, index: usize) -> Option<Value> {
        self.values.get(index).cloned().flatten()
    }

    fn step(&self) -> Option<Step> {
        let word = self.words.first()?;
        unquote(word).map(|(key, _)| Step::Key(key.into())).or_else(|| word.parse().ok().map(Step::Index))
    }

    fn counts(&self) -> Option<[usize; 2]> {
        Some([self.words.first()?.parse().ok()?, self.words.get(1)?.parse().ok()?])
    }

    fn changed(self) -> Option<ParsedMessage> {
        Some(ParsedMessage::Changed { was: self.value(0), now: self.value(1) })
    }

    fn block_count(self) -> Option<ParsedMessage> {
        self.counts().map(|[from, to]| ParsedMessage::BlockCountChanged { from, to })
    }

    fn action(self) -> Option<ParsedMessage> {
        let [from, to] = [0, 1].map(|index| Action::from_name(self.words.get(index)?));
        Some(ParsedMessage::ActionChanged { from: from?, to: to? })
    }

    fn not_as_configured(self) -> Option<ParsedMessage> {
        Some(ParsedMessage::NotAsConfigured { planned: self.value(0), config: self.value(1) })
    }
}

/// A type mismatch with its spaces where cty puts them, as far as its words are known.
fn respelt(text: &str) -> String {
    const ENDINGS: [&str; 4] = ["incorrect object attributes", "tuple required", "object required", "string required"];
    let ParsedMessage::WrongType { within, complaint } = wrong_type(text) else { return text.to_owned() };
    let noun = |step: &Step| if matches!(step, Step::Key(_)) { "element" } else { "attribute" };
    let members = within.steps().iter().filter_map(|step| Some(format!("{} {}: ", noun(step), go_quote(step.name()?))));
    let ending = ENDINGS.into_iter().find(|ending| phrase::strip(&complaint, ending) == Some(""));
    members.collect::<String>() + ending.unwrap_or(&complaint)
}

/// Reads `attribute "spec": attribute "volumes": tuple required`.
fn wrong_type(mut text: &str) -> ParsedMessage {
    let mut within = Path::root();
    loop {
        let named = |noun: &str| {
            let (name, rest) = unquote(phrase::strip(text, noun)?.trim_start())?;
            Some((name, phrase::strip(rest, ":")?))
        };
        let member = (named("attribute").map(|(name, rest)| (Step::Attr(name.into()), rest)))
            .or_else(|| named("element").map(|(name, rest)| (Step::Key(name.into()), rest)));
        let Some((step, rest)) = member else {
            return ParsedMessage::WrongType { within, complaint: text.trim().to_owned() };
        };
        within.push(step);
        text = rest;
    }
}
