//! What stands in for each secret. A placeholder keeps what a verdict can turn on: equal values stay equal, digits
//! stay digits, JSON stays JSON, and the base64 of a secret becomes the base64 of its placeholder.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::search::{Searcher, Spelling, core};
use crate::secret::{Found, Secrecy, Secret};

const STEM: &str = "redacted-";
const FEWEST_DIGITS: usize = 4;

#[derive(Default)]
pub struct Placeholders {
    pub secrets: Vec<Secret>,
    /// The values in Secrets' `data`, as far as evaluation shows them.
    pub encoded: BTreeSet<String>,
    spellings: BTreeMap<String, Spelling>,
    /// The greatest number that a placeholder has, here or in the texts.
    last_number: usize,
}

pub fn from_base64(text: &str) -> Option<Vec<u8>> {
    STANDARD.decode(text.split_whitespace().collect::<String>()).ok().filter(|bytes| !bytes.is_empty())
}

/// The text that a value is the base64 of. Few short words decode to printable ASCII by chance.
pub fn decoded(value: &str) -> Option<String> {
    let text = String::from_utf8(from_base64(value)?).ok()?;
    let is_printable = text.chars().all(|letter| !letter.is_control() || letter.is_whitespace());
    (is_printable && !core(&text).is_empty() && (text.is_ascii() || text.len() >= 8)).then_some(text)
}

/// Flags, what was hidden already, and what holds no letter or digit.
fn tells_nothing(core: &str) -> bool {
    let word = core.trim_matches(|letter: char| !letter.is_alphanumeric()).to_ascii_lowercase();
    let is_ours = word.split(STEM).all(|between| !between.contains(char::is_alphabetic)) && word.starts_with(STEM);
    is_ours
        || ["", "true", "false", "null", "redacted", "sensitive", "sensitivevalue", "basic", "bearer"].contains(&&*word)
}

impl Placeholders {
    /// Numbers start after those that an earlier redaction left in the texts.
    pub fn after<'a>(texts: impl Iterator<Item = &'a str>) -> Placeholders {
        let endings = texts.flat_map(|text| text.split(STEM).skip(1));
        let number = |rest: &str| rest.split(|digit: char| !digit.is_ascii_digit()).next()?.parse::<u32>().ok();
        Placeholders { last_number: endings.filter_map(number).max().unwrap_or(0) as usize, ..Placeholders::default() }
    }

    pub fn searcher(&self) -> Searcher {
        Searcher::new(&self.spellings)
    }

    pub fn add(&mut self, found: &Found) {
        let decoded = decoded(&found.value);
        let plain = decoded.as_deref().unwrap_or(&found.value);
        let plain_core = core(plain);
        if tells_nothing(&plain_core) {
            return;
        }
        let (placeholder, secret) = match self.spellings.get(&plain_core) {
            Some(known) => (known.replacement.clone(), known.secret),
            None => self.new_secret(found, &plain_core, decoded.is_none()),
        };
        self.spell(plain, placeholder.clone(), secret, found);
        // White space around a secret stays in the text, and so belongs in its base64.
        let trimmed = plain.trim();
        let padded = plain.replacen(trimmed, &placeholder, 1);
        let (once, replacement) = (STANDARD.encode(plain), STANDARD.encode(padded));
        if decoded.is_some() {
            // It may have been plain text that only looks encoded.
            self.spell(&STANDARD.encode(&once), STANDARD.encode(&replacement), secret, found);
        }
        self.spell(&once, replacement, secret, found);
    }

    /// A value that the configuration builds from secrets becomes what the redacted configuration will build, provided
    /// that the rest of it is `public` anyway. Whether it is such a value.
    pub fn add_composed(&mut self, found: &Found, searcher: &Searcher, public: &BTreeSet<&str>) -> bool {
        let plain = decoded(&found.value).unwrap_or_else(|| found.value.clone());
        let places = searcher.find(&plain);
        let Some(secret) = places.first().map(|(_, spelling)| spelling.secret) else { return false };
        let rest = super::splice(&plain, places.iter().map(|(range, _)| (range.clone(), " ")));
        if !words(&rest).all(|word| public.contains(word)) {
            return false;
        }
        let built =
            super::splice(&plain, places.iter().map(|(range, spelling)| (range.clone(), &*spelling.replacement)));
        self.spell(&STANDARD.encode(&plain), STANDARD.encode(built), secret, found);
        true
    }

    fn new_secret(&mut self, found: &Found, core: &str, is_as_written: bool) -> (String, usize) {
        self.last_number += 1;
        let number = self.last_number;
        // Bytes that are no text, in a field that must stay base64.
        let may_be_encoded = self.encoded.contains(core) || core.contains(['+', '/', '=']);
        let is_binary = is_as_written && may_be_encoded && from_base64(core).is_some();
        let placeholder = if core.bytes().all(|byte| byte.is_ascii_digit()) {
            format!("9{number:0width$}", width = core.len().max(FEWEST_DIGITS) - 1)
        } else if is_binary {
            STANDARD.encode(format!("{STEM}{number}"))
        } else {
            format!("{STEM}{number}")
        };
        self.secrets.push(Secret::new(&placeholder, found));
        // The API server reads some Secrets, such as those for pulling images, as JSON.
        let is_json = core.starts_with("{\"") && core.ends_with('}');
        (if is_json { "{}".to_owned() } else { placeholder }, self.secrets.len() - 1)
    }

    fn spell(&mut self, value: &str, replacement: String, secret: usize, found: &Found) {
        let new = || Spelling { replacement, secret, keys: BTreeSet::new(), may_equal_a_name: true };
        let spelling = self.spellings.entry(core(value)).or_insert_with(new);
        spelling.keys.insert(found.name.clone());
        spelling.may_equal_a_name &= found.secrecy == Secrecy::SecretData && !found.is_referred_to;
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}
