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

pub const RECOGNISERS: &[Recogniser] = &[InOtherError(in_words), InEnding(in_ending), InTypedRun(in_typed_run)];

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

/// Terraform's own commonest summaries, each with what it means and what to do.
const SUMMARIES: [(&str, &str, &str); 16] = [
    (
        "Invalid provider registry host",
        "the provider's `source` is not an address in a registry",
        "Write `source` as `NAMESPACE/NAME`, as the registry shows it, in every module that uses the provider.",
    ),
    (
        "does not have a provider named",
        "a module does not say where its provider comes from, so Terraform looks under `hashicorp`",
        "Add `required_providers` with the provider's `source` to every module that uses it. `terraform providers` shows which lacks it.",
    ),
    (
        "no available releases match",
        "no release of the provider fits all version constraints",
        "`terraform providers` shows each module's constraint. Make them agree, and run `terraform init -upgrade`.",
    ),
    (
        "does not match configured version constraint",
        "the lock file has a release that the constraints no longer allow",
        "Run `terraform init -upgrade`.",
    ),
    (
        "does not have a package available for your current platform",
        "this release of the provider was not built for your platform",
        "Use a newer release, or a fork that is built for it.",
    ),
    (
        "Provider configuration not present",
        "the state has an object whose provider block is gone",
        "Put the block back until the object is destroyed, or use `terraform state replace-provider`.",
    ),
    (
        "Failed to query available provider packages",
        "Terraform finds no release of the provider",
        "Check its `source` and `version` in every module that uses it. `terraform providers` lists them.",
    ),
    (
        "Unsupported argument",
        "this release of the provider has no such argument there",
        "A new major release may have removed it: remove it, or pin the provider. `terraform version` shows the release in use. A block is written without `=`.",
    ),
    (
        "Unsupported block type",
        "this release of the provider has no such block there",
        "Compare it with the documentation of the release that `terraform version` shows. An argument is written with `=`.",
    ),
    (
        "Invalid resource type",
        "this release of the provider has no such resource",
        "Check its spelling, and that `required_providers` names the right source and a release that has it.",
    ),
    (
        "Missing required argument",
        "a required argument is not set, or is null",
        "Set it. If it comes from another resource, that may give null while planning.",
    ),
    (
        "Invalid index",
        "an expression takes an element that the collection does not have",
        "If the collection is another resource's or a data source's, it may be empty while planning: use `try()`, or wait for it.",
    ),
    (
        "Attempt to index null value",
        "an expression takes an element of null",
        "If it is another resource's or a data source's, it is not set there: use `try()`, or wait for it.",
    ),
    (
        "Unsupported attribute",
        "an expression takes an attribute that the object does not have",
        "Check its name. A block such as `metadata` is a list, and needs `[0]`. A manifest's `object` has no `status`.",
    ),
    (
        "Inconsistent conditional result types",
        "the two results of a condition have different types",
        "Give both the same attributes, or choose from a list: `[A, B][CONDITION ? 0 : 1]`.",
    ),
    (
        "Cycle: ",
        "resources depend on each other in a circle",
        "If the provider's settings come from a resource in that circle, manage the cluster in a configuration of its own.",
    ),
];

/// For an error that is quoted without its summary.
const DETAILS: [(&str, &str); 3] = [
    ("Unsupported argument", "is not expected here"),
    ("Unsupported block type", "are not expected here"),
    ("Unsupported attribute", "does not have attribute"),
];

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let has_detail = |summary: &str| DETAILS.iter().any(|(of, detail)| *of == summary && error.says(detail));
    let (_, title, advice) = SUMMARIES.into_iter().find(|(summary, ..)| error.says(summary) || has_detail(summary))?;
    let name = error.part(r#"(?:named|of type|resource type|argument) "([\w.]+)""#).map(|it| format!(": {}", code(it)));
    Some(error.finding(&CAUSE, format!("{title}{}", name.unwrap_or_default())).advising(advice))
}
