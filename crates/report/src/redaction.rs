//! A scenario's secrets.

use morphscope_cty::Value;
use morphscope_secrets::{Keep, Redactor, Secret, TextKind};

use crate::report::Report;
use crate::scenario::{Input, Role, Scenario};

impl Scenario {
    /// The scenario with its secrets replaced, and otherwise as it is. This runs no analysis and takes half-typed text.
    ///
    /// With the scenario's report, it also finds values that reach a Secret through locals, variables or files.
    #[must_use]
    pub fn without_secrets(&self, report: Option<&Report>) -> Scenario {
        redact(&redactor(self, report.into_iter().flat_map(manifests)), self, &Keep::None).0
    }
}

/// The evaluated manifests of a report.
pub fn manifests(report: &Report) -> impl Iterator<Item = &Value> {
    report.resources.iter().flat_map(|resource| &resource.values.manifest)
}

/// Finds the secrets in a scenario's texts and in its evaluated manifests.
pub fn redactor<'a>(scenario: &Scenario, manifests: impl Iterator<Item = &'a Value>) -> Redactor {
    let kind = |input: &Input| match input.role {
        Role::Config => TextKind::Configuration,
        Role::Before => TextKind::EarlierConfiguration,
        // A schema is large and public, unless it came in a bundle with other objects.
        Role::Schema if !input.text.contains("kind: Secret") && !input.text.contains("\"Secret\"") => TextKind::Public,
        Role::ProviderSchema => TextKind::Public,
        _ => TextKind::Other,
    };
    let assumed: String = scenario.assumptions.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
    let texts = scenario.inputs.iter().map(|input| (kind(input), &*input.text));
    Redactor::new(&Vec::from_iter(texts.chain([(TextKind::Assumptions, &*assumed)])), &Vec::from_iter(manifests))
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
    }
    let mut in_choice = |text: &String| replacer.replace(text, "the options").unwrap_or_else(|| text.clone());
    redacted.resource = scenario.resource.as_ref().map(&mut in_choice);
    redacted.assumptions = scenario.assumptions.iter().map(|(key, value)| (in_choice(key), in_choice(value))).collect();
    (redacted, replacer.finish())
}
