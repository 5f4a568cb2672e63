use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "configuration-error",
    owner: Owner::Configuration,
    summary: "Terraform cannot evaluate the resource, so the provider is never asked.",
    explanation: "This is an error in the Terraform language, and arises before the provider sees the manifest.",
    what_to_do: "Correct the expression that the error names.",
    examples: &[Run("hcl-function-fails")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InEnding(in_ending)];

fn in_ending(case: &Case<'_>, ending: &Ending) -> Option<Finding> {
    let Ending::Unevaluable = ending else { return None };
    let error = case.run.printed.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    let title = match error {
        Some(error) => format!("Terraform cannot evaluate the configuration ({})", error.summary),
        None => "Terraform cannot evaluate the configuration".to_owned(),
    };
    let when = if case.run.reached_apply { " It shows only at apply, when the unknown values are known." } else { "" };
    let step = case.run.failure_step();
    let finding = Finding::new(&CAUSE, &Path::root(), title)
        .explained(format!("{}{when}", CAUSE.explanation))
        .shown_by(error.map(|error| error.detail.clone()).filter(|detail| !detail.is_empty()))
        .written_at(step.and_then(|step| case.run.events[step].source))
        .reading(case.run.reached_apply.then(Path::root))
        .at_step(step);
    Some(finding)
}
