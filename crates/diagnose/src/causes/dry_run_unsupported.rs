use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "dry-run-unsupported",
    owner: Owner::Cluster,
    summary: "A webhook refuses the dry run with which the provider plans a kind that has no schema.",
    explanation: "This kind has no schema, so the provider tries the object in a dry run while planning. The API server \
        allows that only if every webhook declares that it has no side effects. The manifest is not at fault.",
    what_to_do: "Have the webhook declare `sideEffects: None` or `NoneOnDryRun`, or give the CRD a schema; a newer \
        release of the operator may do both. Until then, use `kubectl_manifest`.",
    examples: &[ErrorText(
        "Dry-run failed for non-structured resource",
        "admission webhook \"a.test\" does not support dry run",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InPlanError(&["does not support dry run"], in_words)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let webhook = error.named(r#"webhook "([^"]+)""#, "for this kind");
    error.finding(&CAUSE, format!("the webhook {webhook} does not accept the dry run with which the provider plans"))
}
