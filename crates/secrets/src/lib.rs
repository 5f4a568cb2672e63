//! Secrets, replaced by placeholders wherever they occur.
//!
//! Three finders collect values: by their surroundings (`named`), by their shape (`shaped`), and by Terraform's marks
//! (`marked`). Each value gets a placeholder, and a search then finds it in every input, so that a password from a plan
//! also leaves the error that quotes it.

mod literal;
mod marked;
mod named;
mod outline;
mod placeholders;
mod search;
mod secret;
mod shaped;

use std::collections::BTreeSet;
use std::ops::Range;

use morphscope_cty::Value;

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
    placeholders: Placeholders,
}

impl Redactor {
    /// The evaluated `manifests` show the values that reach a Secret through locals, variables or files.
    pub fn new(texts: &[(TextKind, &str)], manifests: &[&Value]) -> Redactor {
        let mut evaluated = Vec::new();
        manifests.iter().for_each(|manifest| marked::find_in_value(manifest, &mut evaluated));
        let written = find_written(texts);

        let is_code = |kind: TextKind| matches!(kind, TextKind::Configuration | TextKind::EarlierConfiguration);
        let configuration: Vec<&str> = texts.iter().filter(|(kind, _)| is_code(*kind)).map(|(_, text)| *text).collect();
        let built = built_values(&evaluated, &written, &configuration);
        let plain = |found: &Found| placeholders::decoded(&found.value).unwrap_or_else(|| found.value.clone());
        let all = written.iter().map(|(_, found)| found).chain(&evaluated);
        let (built, given): (Vec<_>, Vec<_>) = all.partition(|found| built.contains(&plain(found)));

        let mut placeholders = Placeholders::after(texts.iter().map(|(_, text)| *text));
        placeholders.encoded = manifests.iter().copied().flat_map(marked::encoded_values).collect();
        given.into_iter().for_each(|found| placeholders.add(found));
        if !built.is_empty() {
            let public = configuration.iter().flat_map(|text| placeholders::words(text)).collect();
            for found in built {
                if !placeholders.add_composed(found, &public) {
                    placeholders.add(found);
                }
            }
        }
        Redactor { placeholders }
    }

    /// For a number of texts, which may be a part of those that the secrets were found in.
    pub fn replacer(&self, keep: &Keep) -> Replacer<'_> {
        let mut secrets = self.placeholders.secrets.clone();
        secrets.iter_mut().for_each(|secret| secret.kept = keep.keeps(secret));
        Replacer { searcher: self.placeholders.searcher(), secrets }
    }

    /// A message as it would read had the texts been redacted.
    pub fn redact_text(&self, text: &str, keep: &Keep) -> String {
        let mut places = self.placeholders.searcher().find(text);
        places.retain(|(_, spelling)| !keep.keeps(&self.placeholders.secrets[spelling.secret]));
        splice(text, places.into_iter().map(|(range, spelling)| (range, &*spelling.replacement)))
    }
}

/// Replaces secrets, and counts where they occur.
pub struct Replacer<'a> {
    searcher: Searcher<'a>,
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
fn find_written(texts: &[(TextKind, &str)]) -> Vec<(TextKind, Found)> {
    let searched = texts.iter().filter(|(kind, _)| *kind != TextKind::Public);
    let outlines: Vec<_> = searched.map(|&(kind, text)| (kind, text, Outline::of(text))).collect();
    let mut context = named::Context::default();
    outlines.iter().for_each(|(_, _, outline)| context.learn(outline));

    let mut all = Vec::new();
    for (kind, text, outline) in outlines {
        let mut found = Vec::new();
        named::find(&outline, &context, &mut found);
        drop(outline);
        shaped::find(text, &mut found);
        if text.contains("\"terraform_version\"") || text.contains("\"resource_changes\"") {
            marked::find_in_input(&morphscope_syntax::Source::new(Default::default(), "", text), &mut found);
        }
        all.extend(found.into_iter().map(|found| (kind, found)));
    }
    all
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
