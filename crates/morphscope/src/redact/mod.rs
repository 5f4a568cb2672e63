//! Secrets, replaced by placeholders wherever they occur.
//!
//! Three finders collect values: by their [surroundings](named), by their [shape](shaped), and by Terraform's
//! [marks](marked). Each value gets a [placeholder](placeholders), and a [search] then finds it in every input, so
//! that a password from a plan also leaves the error that quotes it.

mod literal;
mod marked;
mod named;
mod outline;
mod placeholders;
mod search;
mod shaped;

use std::collections::BTreeSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use self::outline::Outline;
use self::placeholders::Placeholders;
use crate::{Input, Report, Role, Scenario};

/// Why a value counts as a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Secrecy {
    /// It is in the `data` or `stringData` of a Secret.
    SecretData,
    /// A plan, a state or the configuration marks it sensitive.
    Sensitive,
    /// Its name or its shape is that of a credential.
    Credential,
}

impl Secrecy {
    /// A few words for a list.
    pub fn description(self) -> &'static str {
        match self {
            Secrecy::SecretData => "Secret data",
            Secrecy::Sensitive => "marked sensitive",
            Secrecy::Credential => "looks like a credential",
        }
    }
}

/// A secret in a scenario. It does not hold the value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Secret {
    /// What stands in for it. This is also its name in [`Keep::Only`].
    pub placeholder: String,
    pub reason: Secrecy,
    /// The key under which it was found, or what it looks like.
    pub name: String,
    /// The names of the inputs in which it occurs.
    pub inputs: Vec<String>,
    pub occurrences: usize,
    /// It was left as it is, by request.
    pub kept: bool,
    /// Replacing it changes the verdict.
    pub decides: bool,
}

/// The secrets to leave as they are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Keep {
    #[default]
    None,
    /// By their placeholders.
    Only(BTreeSet<String>),
    All,
}

impl Keep {
    pub(crate) fn keeps(&self, secret: &Secret) -> bool {
        match self {
            Keep::None => false,
            Keep::Only(placeholders) => placeholders.contains(&secret.placeholder),
            Keep::All => true,
        }
    }
}

impl Secret {
    fn new(placeholder: &str, found: &Found) -> Secret {
        let (placeholder, reason, name) = (placeholder.to_owned(), found.secrecy, found.name.clone());
        Secret { placeholder, reason, name, inputs: Vec::new(), occurrences: 0, kept: false, decides: false }
    }
}

struct Found {
    value: String,
    secrecy: Secrecy,
    name: String,
}

impl Found {
    fn new(value: &str, secrecy: Secrecy, name: &str) -> Found {
        Found { value: value.to_owned(), secrecy, name: name.to_owned() }
    }
}

impl Scenario {
    /// The scenario with its secrets replaced, and otherwise as it is. This runs no analysis and takes half-typed text.
    ///
    /// With the scenario's report, it also finds values that reach a Secret through locals, variables or files.
    #[must_use]
    pub fn without_secrets(&self, report: Option<&Report>) -> Scenario {
        Redactor::new(self, report).redact(self, &Keep::None).0
    }
}

/// The secrets of one scenario.
pub(crate) struct Redactor {
    placeholders: Placeholders,
}

impl Redactor {
    pub fn new(scenario: &Scenario, report: Option<&Report>) -> Redactor {
        let mut evaluated = Vec::new();
        let manifests = report.iter().flat_map(|report| &report.resources).flat_map(|run| &run.values.manifest);
        manifests.clone().for_each(|manifest| marked::find_in_value(manifest, &mut evaluated));
        let written = find_written(scenario);

        let configuration: Vec<_> = scenario.sources(Role::Config).chain(scenario.sources(Role::Before)).collect();
        let built = built_values(&evaluated, &written, &configuration);
        let plain = |found: &Found| placeholders::decoded(&found.value).unwrap_or_else(|| found.value.clone());
        let all = written.iter().map(|(_, found)| found).chain(&evaluated);
        let (built, given): (Vec<_>, Vec<_>) = all.partition(|found| built.contains(&plain(found)));

        let mut placeholders = Placeholders::after(scenario.inputs.iter().map(|input| &*input.text));
        placeholders.encoded = manifests.flat_map(marked::encoded_values).collect();
        given.into_iter().for_each(|found| placeholders.add(found));
        if !built.is_empty() {
            let public = configuration.iter().flat_map(|source| placeholders::words(&source.text)).collect();
            for found in built {
                if !placeholders.add_composed(found, &public) {
                    placeholders.add(found);
                }
            }
        }
        Redactor { placeholders }
    }

    /// Replaces the secrets in this scenario, which may be a part of the one that they were found in, and lists those
    /// that occur.
    pub fn redact(&self, scenario: &Scenario, keep: &Keep) -> (Scenario, Vec<Secret>) {
        let searcher = self.placeholders.searcher();
        let mut secrets = self.placeholders.secrets.clone();
        secrets.iter_mut().for_each(|secret| secret.kept = keep.keeps(secret));
        let mut replace = |text: &str, place: &str| {
            let mut places = searcher.find(text);
            for (_, spelling) in &places {
                let secret = &mut secrets[spelling.secret];
                secret.occurrences += 1;
                if secret.inputs.last().is_none_or(|last| last != place) {
                    secret.inputs.push(place.to_owned());
                }
            }
            places.retain(|(_, spelling)| !secrets[spelling.secret].kept);
            (!places.is_empty())
                .then(|| splice(text, places.into_iter().map(|(range, spelling)| (range, &*spelling.replacement))))
        };

        let mut redacted = scenario.clone();
        for input in &mut redacted.inputs {
            if let Some(name) = replace(&input.name, "a file's name") {
                input.name = name;
            }
            if let Some(text) = replace(&input.text, &input.name) {
                input.text = text.into();
            }
        }
        let mut in_choice = |text: &String| replace(text, "the options").unwrap_or_else(|| text.clone());
        redacted.resource = scenario.resource.as_ref().map(&mut in_choice);
        redacted.assumptions =
            scenario.assumptions.iter().map(|(key, value)| (in_choice(key), in_choice(value))).collect();
        secrets.retain(|secret| secret.occurrences > 0);
        (redacted, secrets)
    }

    /// A message as it would read had the scenario been redacted.
    pub fn redact_text(&self, text: &str, keep: &Keep) -> String {
        let mut places = self.placeholders.searcher().find(text);
        places.retain(|(_, spelling)| !keep.keeps(&self.placeholders.secrets[spelling.secret]));
        splice(text, places.into_iter().map(|(range, spelling)| (range, &*spelling.replacement)))
    }
}

/// What the texts show without evaluation, each with the role of its input.
fn find_written(scenario: &Scenario) -> Vec<(Role, Found)> {
    // A schema is large and public, unless it came in a bundle with other objects.
    let may_hold_one = |input: &&Input| match input.role {
        Role::Schema => input.text.contains("kind: Secret") || input.text.contains("\"Secret\""),
        role => role != Role::ProviderSchema,
    };
    let assumed: String = scenario.assumptions.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
    let inputs = scenario.inputs.iter().filter(may_hold_one).map(|input| (input.role, &*input.text));
    let texts = inputs.chain([(Role::Config, &*assumed)]);
    let outlines: Vec<_> = texts.map(|(role, text)| (role, text, Outline::of(text))).collect();
    let mut context = named::Context::default();
    outlines.iter().for_each(|(_, _, outline)| context.learn(outline));

    let mut all = Vec::new();
    for (role, text, outline) in outlines {
        let mut found = Vec::new();
        named::find(&outline, &context, &mut found);
        drop(outline);
        shaped::find(text, &mut found);
        if text.contains("\"terraform_version\"") || text.contains("\"resource_changes\"") {
            marked::find_in_input(&morphscope_syntax::Source::new(Default::default(), "", text), &mut found);
        }
        all.extend(found.into_iter().map(|found| (role, found)));
    }
    all
}

/// The evaluated secrets that the configuration does not spell out, decoded.
fn built_values(
    evaluated: &[Found],
    written: &[(Role, Found)],
    configuration: &[morphscope_syntax::Source],
) -> BTreeSet<String> {
    let spelt = written.iter().filter(|(role, _)| *role == Role::Config).map(|(_, found)| search::core(&found.value));
    let spelt: BTreeSet<String> = spelt.collect();
    let is_spelt = |value: &str| {
        spelt.contains(&search::core(value)) || configuration.iter().any(|source| source.text.contains(value.trim()))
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
