use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "field-immutable",
    owner: Owner::Configuration,
    summary: "The update changes a field that Kubernetes does not let change.",
    explanation: "The provider plans an update in place, since it does not know which fields are immutable. The API server \
        refuses it.",
    what_to_do: "Keep the old value, or replace the object with `terraform apply -replace`. `replace_triggered_by` does \
        that on each such change.",
    examples: &[ErrorText(
        "API response status: Failure",
        "Job.batch \"a\" is invalid: spec.template: Invalid value: core.PodTemplateSpec{}: field is immutable",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InClusterError(
    &[
        "field is immutable",
        "updates to statefulset spec for fields other than",
        "pod updates may not change fields",
        "is immutable after creation",
        "may not change once set",
    ],
    in_words,
)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let field = error.named(r"is invalid: \[?([\w.\[\]]+): ", "a field");
    let replace = error
        .reported
        .command("apply -replace", &[])
        .map(|it| format!("Keep the old value, or delete and create the object with {it}."));
    error.finding(&CAUSE, format!("{field} cannot be changed once the object exists")).advising_any(replace)
}
