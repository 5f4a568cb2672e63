//! Secrets, replaced by placeholders wherever they occur.
//!
//! Finders collect values: by their surroundings (`named`, `arguments`), by their shape (`shaped`), by Terraform's marks
//! (`marked`), and by the secret places that they can reach (`flow`). Each value gets a placeholder, and a search then
//! finds it in every input, so that a password from a plan also leaves the error that quotes it.

mod arguments;
mod credential;
mod flow;
mod literal;
mod marked;
mod named;
mod names;
mod outline;
mod placeholders;
mod places;
mod probe;
mod search;
mod secret;
mod shaped;
mod template;

use std::collections::BTreeSet;
use std::ops::Range;

use morphscope_cty::Value;
use morphscope_syntax::Source;

use self::outline::Outline;
use self::placeholders::Placeholders;
use self::search::Searcher;
use self::secret::Found;
pub use self::secret::{Keep, Secrecy, Secret};

/// What a text is, as far as that matters for finding secrets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextKind {
    Configuration,
    EarlierConfiguration,
    /// Lines of `reference = value`.
    Assumptions,
    /// It is not searched.
    Public,
    Other,
}

/// The secrets of some texts.
pub struct Redactor {
    secrets: Vec<Secret>,
    searcher: Searcher,
    /// The configuration declares one, so that any line of values may be secret.
    pub has_sensitive_variables: bool,
}

impl Redactor {
    /// The evaluated `manifests` show the values that reach a Secret through locals, variables or files.
    pub fn new(sources: &[(TextKind, Source)], manifests: &[Value]) -> Redactor {
        let texts = &Vec::from_iter(sources.iter().map(|(kind, source)| (*kind, &*source.text)));
        let mut evaluated = Vec::new();
        manifests.iter().for_each(|manifest| marked::find_in_value(manifest, &mut evaluated));
        let (mut written, context) = find_written(texts);
        let find_in = |text: &str| find_in_text(text, &Outline::of(text), &context);
        let origins = Vec::from_iter(manifests.iter().flat_map(marked::data_origins));
        for role in [TextKind::Configuration, TextKind::EarlierConfiguration] {
            let files =
                sources.iter().filter(|(kind, _)| *kind == role).map(|(_, source)| morphscope_config::parse(source));
            let mut reaching = Vec::new();
            flow::find(&Vec::from_iter(files), &find_in, &origins, &mut reaching);
            written.extend(reaching.into_iter().map(|found| (role, found)));
        }

        let is_code = |kind: TextKind| matches!(kind, TextKind::Configuration | TextKind::EarlierConfiguration);
        let configuration: Vec<&str> = texts.iter().filter(|(kind, _)| is_code(*kind)).map(|(_, text)| *text).collect();
        let built = built_values(&evaluated, &written, &configuration);
        let plain = |found: &Found| placeholders::decoded(&found.value).unwrap_or_else(|| found.value.clone());
        let all = written.iter().map(|(_, found)| found).chain(&evaluated);
        let (built, given): (Vec<_>, Vec<_>) = all.partition(|found| built.contains(&plain(found)));

        let mut placeholders = Placeholders::after(texts.iter().map(|(_, text)| *text));
        placeholders.encoded = manifests.iter().flat_map(marked::encoded_values).collect();
        given.into_iter().for_each(|found| placeholders.add(found));
        if !built.is_empty() {
            let public = configuration.iter().flat_map(|text| placeholders::words(text)).collect();
            let searcher = placeholders.searcher();
            for found in built {
                if !placeholders.add_composed(found, &searcher, &public) {
                    placeholders.add(found);
                }
            }
        }
        Redactor {
            searcher: placeholders.searcher(),
            secrets: placeholders.secrets,
            has_sensitive_variables: context.has_sensitive_variables(),
        }
    }

    /// For a number of texts, which may be a part of those that the secrets were found in.
    pub fn replacer(&self, keep: &Keep) -> Replacer<'_> {
        let mut secrets = self.secrets.clone();
        for secret in &mut secrets {
            // The key of one secret may be another.
            (secret.kept, secret.name) = (keep.keeps(secret), self.redact_text(&secret.name, keep));
        }
        Replacer { searcher: &self.searcher, secrets }
    }

    pub fn is_empty(&self) -> bool {
        self.searcher.is_empty()
    }

    /// Where a text has secrets, in order and apart.
    pub fn places(&self, text: &str) -> Vec<Range<usize>> {
        self.searcher.find(text).into_iter().map(|(range, _)| range).collect()
    }

    /// A text with the same words in the place of every secret.
    pub fn mask(&self, text: &str, words: &str) -> String {
        splice(text, self.places(text).into_iter().map(|range| (range, words)))
    }

    /// A message as it would read had the texts been redacted.
    pub fn redact_text(&self, text: &str, keep: &Keep) -> String {
        let mut places = self.searcher.find(text);
        places.retain(|(_, spelling)| !keep.keeps(&self.secrets[spelling.secret]));
        splice(text, places.into_iter().map(|(range, spelling)| (range, &*spelling.replacement)))
    }
}

/// Replaces secrets, and counts where they occur.
pub struct Replacer<'a> {
    searcher: &'a Searcher,
    secrets: Vec<Secret>,
}

impl Replacer<'_> {
    /// `None` if the text stays as it is. `place` names it in [`Secret::inputs`].
    pub fn replace(&mut self, text: &str, place: &str) -> Option<String> {
        let mut places = self.searcher.find(text);
        for (_, spelling) in &places {
            let secret = &mut self.secrets[spelling.secret];
            secret.occurrences += 1;
            if secret.inputs.last().is_none_or(|last| last != place) {
                secret.inputs.push(place.to_owned());
            }
        }
        places.retain(|(_, spelling)| !self.secrets[spelling.secret].kept);
        (!places.is_empty())
            .then(|| splice(text, places.into_iter().map(|(range, spelling)| (range, &*spelling.replacement))))
    }

    /// The secrets that occurred.
    pub fn finish(self) -> Vec<Secret> {
        self.secrets.into_iter().filter(|secret| secret.occurrences > 0).collect()
    }
}

/// What the texts show without evaluation, each with the kind of its text.
fn find_written(texts: &[(TextKind, &str)]) -> (Vec<(TextKind, Found)>, named::Context) {
    let searched = texts.iter().filter(|(kind, _)| *kind != TextKind::Public);
    let outlines: Vec<_> = searched.map(|&(kind, text)| (kind, text, Outline::of(text))).collect();
    let mut context = named::Context::default();
    outlines.iter().for_each(|(_, _, outline)| context.learn(outline));
    let mut all = Vec::new();
    for (kind, text, outline) in outlines {
        let mut found = find_in_text(text, &outline, &context);
        drop(outline);
        if text.contains("\"terraform_version\"") || text.contains("\"resource_changes\"") {
            marked::find_in_input(&Source::new(Default::default(), "", text), &mut found);
        }
        all.extend(found.into_iter().map(|found| (kind, found)));
    }
    (all, context)
}

fn find_in_text(text: &str, outline: &Outline, context: &named::Context) -> Vec<Found> {
    let mut found = Vec::new();
    named::find(outline, context, &mut found);
    shaped::find(text, &mut found);
    arguments::find(text, &mut found);
    found
}

/// The evaluated secrets that the configuration does not spell out, decoded.
fn built_values(evaluated: &[Found], written: &[(TextKind, Found)], configuration: &[&str]) -> BTreeSet<String> {
    let spelt = written
        .iter()
        .filter(|(kind, _)| matches!(kind, TextKind::Configuration | TextKind::Assumptions))
        .map(|(_, found)| search::core(&found.value));
    let spelt: BTreeSet<String> = spelt.collect();
    let is_spelt = |value: &str| {
        spelt.contains(&search::core(value)) || configuration.iter().any(|text| text.contains(value.trim()))
    };
    let unspelt = evaluated.iter().filter(|found| !is_spelt(&found.value));
    let plain = unspelt.map(|found| placeholders::decoded(&found.value).unwrap_or_else(|| found.value.clone()));
    plain.filter(|plain| !is_spelt(plain)).collect()
}

/// The edits are in order and apart.
fn splice<'a>(text: &str, edits: impl Iterator<Item = (Range<usize>, &'a str)>) -> String {
    let mut spliced = String::with_capacity(text.len());
    let mut copied = 0;
    for (range, replacement) in edits {
        spliced.push_str(&text[copied..range.start]);
        spliced.push_str(replacement);
        copied = range.end;
    }
    spliced + &text[copied..]
}
