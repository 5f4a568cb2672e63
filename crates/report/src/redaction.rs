//! A scenario's secrets.

use morphscope_cty::{Path, Value};
use morphscope_secrets::{Keep, Redactor, Secret, TextKind};
use morphscope_syntax::{Source, SourceId, unified_diff};
use morphscope_terraform_output::{Plain, errors};

use crate::finding::Fix;
use crate::report::Report;
use crate::resource::ResourceReport;
use crate::scenario::{Input, Role, Scenario};

/// A log up to this size is also searched without its margins and quoting. Of a longer one, only the errors are.
const LONGEST_LOG_READ_TWICE: usize = 2 << 20;

impl Scenario {
    /// The scenario with its secrets replaced, and otherwise as it is. This runs no analysis and takes half-typed text.
    ///
    /// With the scenario's report, it also finds values that reach a Secret through locals, variables or files.
    #[must_use]
    pub fn without_secrets(&self, report: Option<&Report>) -> Scenario {
        redact(&redactor(self, report.map(manifests).unwrap_or_default()), self, &Keep::None).0
    }
}

/// The evaluated manifests of a report, and what the cluster made of their sensitive values.
pub fn manifests(report: &Report) -> Vec<Value> {
    let with_results = |resource: &ResourceReport| {
        let mut values = Vec::from_iter(resource.values.manifest.clone());
        if let Some((manifest, applied)) = resource.values.manifest.as_ref().zip(resource.values.applied.as_ref()) {
            manifest.walk(&Path::root(), &mut |path, value| {
                let result = applied.at(path).filter(|result| value.is_sensitive() && result.depth() == 0);
                values.extend(result.map(|result| result.clone().with_sensitive(true)));
                value.contains_sensitive()
            });
        }
        values
    };
    report.resources.iter().flat_map(with_results).collect()
}

/// Finds the secrets in a scenario's texts and in its evaluated manifests.
pub fn redactor(scenario: &Scenario, manifests: Vec<Value>) -> Redactor {
    redactor_of(scenario, manifests, |_| true, String::new())
}

/// As [`redactor`], for only some of the inputs, and a further text. The errors in any log are searched.
pub(crate) fn redactor_of(
    scenario: &Scenario,
    manifests: Vec<Value>,
    is_searched: impl Fn(&Input) -> bool,
    more: String,
) -> Redactor {
    let kind = |input: &Input| match input.role {
        _ if !is_searched(input) => TextKind::Public,
        Role::Config => TextKind::Configuration,
        Role::Before => TextKind::EarlierConfiguration,
        // A schema is large and public, unless it came in a bundle with other objects.
        Role::Schema if !input.text.contains("kind: Secret") && !input.text.contains("\"Secret\"") => TextKind::Public,
        Role::ProviderSchema => TextKind::Public,
        _ => TextKind::Other,
    };
    let inputs = (0..)
        .zip(&scenario.inputs)
        .map(|(id, input)| (kind(input), Source::new(SourceId(id), &*input.name, input.text.clone())));
    let mut texts: Vec<_> = inputs.collect();
    let mut add = |kind, text: String| texts.push((kind, Source::new(SourceId(u32::MAX), "", text)));
    // A choice that is plain text has no quotes.
    let choice = |text: &String| {
        if text.starts_with(['"', '[', '{']) || text.starts_with("unknown") {
            text.clone()
        } else {
            format!("{text:?}")
        }
    };
    add(
        TextKind::Assumptions,
        scenario.assumptions.iter().map(|(key, value)| format!("{key} = {}\n", choice(value))).collect(),
    );
    add(TextKind::Other, more);
    for source in scenario.sources(Role::Error) {
        let plain = Plain::new(&source.text);
        let unwrapped =
            errors(&plain).into_iter().map(|it| format!("{}: {}\n\n", it.path.unwrap_or_default(), it.message));
        add(TextKind::Other, unwrapped.collect());
        if source.text.len() <= LONGEST_LOG_READ_TWICE {
            add(TextKind::Other, plain.text().replace('\r', "\n"));
        }
    }
    Redactor::new(&texts, &manifests)
}

/// A fix's diff, made again from texts without their secrets. A hunk can hold a part of one that is too small to know.
pub fn diff_without_secrets(scenario: &Scenario, fix: &Fix, public: impl Fn(&str) -> String) -> String {
    if fix.files.is_empty() {
        return public(&fix.diff);
    }
    let edited = scenario.sources(Role::Config).filter_map(|source| {
        let text = fix.files.get(&*source.name)?;
        Some(unified_diff(&public(&source.name), &public(&source.text), &public(text)))
    });
    edited.collect()
}

/// Replaces the secrets in a scenario, and lists those that occur.
pub fn redact(redactor: &Redactor, scenario: &Scenario, keep: &Keep) -> (Scenario, Vec<Secret>) {
    let (mut replacer, mut redacted) = (redactor.replacer(keep), scenario.clone());
    for input in &mut redacted.inputs {
        if let Some(name) = replacer.replace(&input.name, "a file's name") {
            input.name = name;
        }
        if let Some(text) = replacer.replace(&input.text, &input.name) {
            input.text = text.into();
        }
        // A margin can stand in the middle of a secret that was wrapped. Such a log is passed on without its margins.
        let plain = (input.role == Role::Error && !redactor.is_empty())
            .then(|| Plain::new(&input.text).text().replace('\r', "\n"));
        if let Some(plain) = plain.filter(|plain| redactor.redact_text(plain, keep) != *plain) {
            input.text = replacer.replace(&plain, &input.name).unwrap_or(plain).into();
        }
    }
    let mut in_choice = |text: &String| replacer.replace(text, "the options").unwrap_or_else(|| text.clone());
    redacted.resource = scenario.resource.as_ref().map(&mut in_choice);
    redacted.assumptions = scenario.assumptions.iter().map(|(key, value)| (in_choice(key), in_choice(value))).collect();
    (redacted, replacer.finish())
}
