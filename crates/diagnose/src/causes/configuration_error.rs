use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "configuration-error",
    owner: Owner::Configuration,
    summary: "Terraform cannot evaluate the resource, so the provider is never asked.",
    explanation: "This is an error in the Terraform language, and arises before the provider plans anything.",
    what_to_do: "Correct the expression that the error names.",
    examples: &[Run("hcl-function-fails")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InEnding(in_ending), InTypedRun(in_typed_run)];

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

fn in_typed_run(TypedCase { run, .. }: &TypedCase<'_>) -> Option<Finding> {
    let error = run.errors().first()?;
    let title = format!("Terraform refuses the configuration ({})", error.diagnostic.summary);
    let mut finding = Finding::new(&CAUSE, &Path::root(), title).written_at(Some(error.span));
    // A data source that is empty for now is the usual reason for an index or an argument to be missing.
    let of_reads = [Rule::ReadDeferred, Rule::ReadPlannedEmpty, Rule::ReadBeforeCreated];
    let reads = run.events.iter().filter(|it| of_reads.contains(&it.applied) && run.apply.is_none());
    finding.evidence = reads.map(|it| it.sentence.clone()).chain([error.diagnostic.detail.clone()]).collect();
    Some(finding)
}
