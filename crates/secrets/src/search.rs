//! Every place at which a secret stands, however it is spelt there.
//!
//! One value may be a YAML block in the manifest, a JSON string in the plan, and a wrapped Go string in the error. So
//! text and secrets are both reduced to a *core*, without white space, escapes, quotes, gutters and colours, and are
//! compared there. A short or plain value, such as `admin`, is a secret only where it is a whole value.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::literal::unescape;

#[derive(Clone)]
pub struct Spelling {
    pub replacement: String,
    /// The index of the secret that it spells.
    pub secret: usize,
    /// The keys under which it was found.
    pub keys: BTreeSet<String>,
    /// An object may have a name that equals it by chance.
    pub may_equal_a_name: bool,
}

pub struct Searcher {
    /// In the order of their cores.
    spellings: Vec<(Box<[u8]>, Spelling)>,
}

/// So much of a secret before an ellipsis is taken for that secret, cut short.
const SHORTEST_CUT: usize = 4;

/// The letters of a text's core, each with the range that spells it.
fn core_letters(text: &str) -> impl Iterator<Item = (char, Range<usize>)> {
    let mut rest = text.chars();
    std::iter::from_fn(move || {
        loop {
            let start = text.len() - rest.as_str().len();
            let mut letter = rest.next()?;
            if letter == '\\' {
                rest = rest.as_str().trim_start_matches('\\').chars();
                letter = unescape(&mut rest).unwrap_or(' ');
            } else if letter == '%' && (rest.as_str().starts_with("0A") || rest.as_str().starts_with("0D")) {
                (letter, _) = (' ', rest.nth(1));
            } else if matches!(letter, '$' | '%')
                && rest.as_str().strip_prefix(letter).is_some_and(|after| after.starts_with('{'))
            {
                rest.next();
            }
            if letter == '\u{1b}' {
                rest.find(|letter| letter.is_ascii_alphabetic());
            } else if !letter.is_whitespace() && !matches!(letter, '│' | '\'' | '\\') {
                return Some((letter, start..text.len() - rest.as_str().len()));
            }
        }
    })
}

pub fn core(text: &str) -> String {
    core_letters(text).map(|(letter, _)| letter).collect()
}

impl Searcher {
    pub fn new(by_core: &BTreeMap<String, Spelling>) -> Searcher {
        Searcher {
            spellings: by_core.iter().map(|(core, spelling)| (core.as_bytes().into(), spelling.clone())).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.spellings.is_empty()
    }

    /// The places in a text, in order and apart.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, &Spelling)> {
        if self.spellings.is_empty() {
            return Vec::new();
        }
        let reduced = core(text);
        let mut matches = Vec::new();
        for start in 0..reduced.len() {
            let first = matches.len();
            self.each_prefix(&reduced.as_bytes()[start..], |index, length| matches.push((start, index, length)));
            matches[first..].reverse();
        }
        let ends = |&(start, _, length): &(usize, usize, usize)| [start, start + length - 1];
        let places = spelt_at(text, matches.iter().flat_map(ends).collect());

        let mut found: Vec<(Range<usize>, &Spelling)> = Vec::new();
        for candidate in &matches {
            let [first, last] = ends(candidate);
            let range = places[&first].start..places[&last].end;
            let (core, spelling) = &self.spellings[candidate.1];
            let is_free = found.last().is_none_or(|(taken, _)| taken.end <= range.start);
            if is_free && (candidate.2 < core.len() || counts(text, &range, core, spelling)) {
                found.push((range, spelling));
            }
        }
        found
    }

    /// Visits the spellings that a text starts with, shortest first, each with the length that the text has of it.
    fn each_prefix(&self, text: &[u8], mut visit: impl FnMut(usize, usize)) {
        let mut candidates = 0..self.spellings.len();
        for (depth, byte) in text.iter().enumerate() {
            let (sharing, shared) = (&self.spellings[candidates.clone()], candidates.clone());
            candidates.end = candidates.start + sharing.partition_point(|(core, _)| core.get(depth) <= Some(byte));
            candidates.start += sharing.partition_point(|(core, _)| core.get(depth) < Some(byte));
            if candidates.is_empty() {
                let is_cut = depth >= SHORTEST_CUT && text[depth..].starts_with("…".as_bytes());
                return shared
                    .last()
                    .filter(|&last| is_cut && self.spellings[last].0.len() > depth)
                    .into_iter()
                    .for_each(|last| visit(last, depth));
            } else if self.spellings[candidates.start].0.len() == depth + 1 {
                visit(candidates.start, depth + 1);
            }
        }
    }
}

/// For some bytes of a text's core, the range of the text that spells each.
fn spelt_at(text: &str, mut offsets: Vec<usize>) -> BTreeMap<usize, Range<usize>> {
    offsets.sort_unstable();
    let mut offsets = offsets.into_iter().peekable();
    let mut places = BTreeMap::new();
    let mut passed = 0;
    for (letter, range) in core_letters(text) {
        passed += letter.len_utf8();
        while let Some(offset) = offsets.next_if(|&offset| offset < passed) {
            places.insert(offset, range.clone());
        }
        if offsets.peek().is_none() {
            break;
        }
    }
    places
}

/// Whether this match is the secret, and not a word that happens to equal it.
fn counts(text: &str, range: &Range<usize>, core: &[u8], spelling: &Spelling) -> bool {
    const NEAR: usize = 200;
    let before = &text[text.floor_char_boundary(range.start.saturating_sub(NEAR))..range.start];
    let after = &text[range.end..text.floor_char_boundary(range.end + NEAR)];
    let is_word = core.iter().all(u8::is_ascii_alphabetic);
    let is_number = core.iter().all(u8::is_ascii_digit);
    let follows = |key: &String| key.starts_with('-') && before.trim_end_matches(' ').ends_with(key);
    match core.len() {
        _ if is_a_name(before, core, spelling) && is_whole_value(before, after) => false,
        _ if spelling.keys.iter().any(follows) && stands_apart(before, after) => true,
        12.. if is_word => stands_apart(before, after) && !is_key(after),
        12.. if !is_number => true,
        6.. if !is_word => stands_apart(before, after),
        // Small numbers are everywhere: only as a string is one told from a count or a port.
        ..4 if is_number && !before.ends_with(['"', '\'']) => {
            spelling.keys.contains(key_before(before)) && is_whole_value(before, after)
        }
        _ => is_whole_value(before, after) && !is_structure(before, &spelling.keys),
    }
}

fn stands_apart(before: &str, after: &str) -> bool {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric();
    let follows_escape = ["%0A", "\\n", "\\r", "\\t", "[0m", "[1m"].iter().any(|escape| before.ends_with(escape));
    (follows_escape || !before.ends_with(is_letter)) && !after.starts_with(is_letter)
}

/// Also a block's label.
fn is_key(after: &str) -> bool {
    let unquoted = after.trim_start_matches(['\\', '"', '\'']);
    let rest = unquoted.trim_start_matches(' ');
    let is_spaced = rest.len() < unquoted.len();
    (rest.starts_with(':') && !is_spaced)
        || (rest.starts_with('=') && !rest.starts_with("=="))
        || (is_spaced && rest.starts_with(['{', '"']))
}

fn is_whole_value(before: &str, after: &str) -> bool {
    let line = before.trim_end_matches([' ', '\t', '\u{a0}']);
    let opens = line.ends_with(['"', '\'', ':', '=', '\n']) || line.is_empty() || before.ends_with("- ");
    let rest = after.trim_start_matches([' ', '\u{a0}']);
    let closes = rest.is_empty() || rest.starts_with(['"', '\'', '\\', '\r', '\n', ',', ';', '&', '@', '}', ']', '#']);
    opens && (closes || (before.ends_with('=') && after.starts_with(' '))) && !is_key(after)
}

/// A database and its Secret are often named alike, and the name of an object is no secret.
fn is_a_name(before: &str, core: &[u8], spelling: &Spelling) -> bool {
    const NAMING: [&str; 7] = [
        "name",
        "namespace",
        "app",
        "secretName",
        "serviceAccountName",
        "app.kubernetes.io/name",
        "app.kubernetes.io/instance",
    ];
    let key = key_before(before);
    let is_label = core.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-.".contains(byte));
    spelling.may_equal_a_name && is_label && NAMING.contains(&key) && !spelling.keys.contains(key)
}

/// A password may be `test` or `string`, and so may the name of a resource or a type.
fn is_structure(before: &str, own_keys: &BTreeSet<String>) -> bool {
    match key_before(before) {
        key if own_keys.contains(key) && key != "name" => false,
        "apiVersion" | "kind" | "mode" | "type" | "scope" => true,
        "name" => before.rsplit(['{', '}']).next().is_some_and(|members| members.contains("\"mode\"")),
        _ => false,
    }
}

fn key_before(before: &str) -> &str {
    let key = before.trim_end_matches([' ', '\\', '"', '\'']).strip_suffix([':', '=']).unwrap_or_default();
    let key = key.trim_end_matches([' ', '\\', '"']);
    key.rsplit(|letter| !super::literal::is_word(letter)).next().unwrap_or_default()
}
