//! Terraform cannot evaluate the resource, so the provider is never asked.

use morphscope_cty::Path;

use crate::Owner;
use crate::causes::{Case, Cause};

pub fn detect(case: &Case<'_>) -> Cause {
    let error = case.run.printed.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    let title = match error {
        Some(error) => format!("Terraform cannot evaluate the configuration ({})", error.summary),
        None => "Terraform cannot evaluate the configuration".to_owned(),
    };
    let when = if case.run.reached_apply { " It shows only at apply, when the unknown values are known." } else { "" };
    let step = case.run.failure_step();
    Cause::new("configuration-error", Owner::Configuration, &Path::root(), title)
        .explained(format!(
            "This is an error in the Terraform language, and arises before the provider sees the manifest.{when}"
        ))
        .shown_by(error.map(|error| error.detail.clone()).filter(|detail| !detail.is_empty()))
        .written_at(step.and_then(|step| case.run.events[step].source))
        .at_step(step)
}
