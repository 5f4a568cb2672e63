use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unknown-manifest",
    owner: Owner::Configuration,
    summary: "The manifest, or its kind, is unknown while planning.",
    explanation: "The provider needs `apiVersion` and `kind` to look the schema up while it plans. One unknown in a \
        text makes all of the text unknown, and so all that `yamldecode` makes of it. Where the error mentions a \
        CRD, that is misleading.",
    what_to_do: "Write the manifest as an HCL object, or decode a known text and `merge` the unknown value in.",
    issues: &[1583],
    examples: &[Run("unknown-whole-manifest")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InWords(in_words), InFailure(in_failure)];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let (Fault::KindUnreadable(value) | Fault::NotAnObject(value)) = &failure.fault else { return None };
    if value.is_known() {
        return None;
    }
    let what = if failure.path.is_root() { "the whole manifest".to_owned() } else { place(&failure.path) };
    let finding = Finding::new(&CAUSE, &failure.path, format!("{what} is unknown while planning"))
        .reported_as(1583)
        .starting_from_unknown(case, &failure.path)
        .advising(CAUSE.what_to_do)
        .advising(TWO_STEPS);
    Some(vec![finding])
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let is_of_the_kind = error.says("GroupVersion") || error.says("Failed to extract \"manifest\"");
    (is_of_the_kind && error.says("unmarshaling unknown values"))
        .then(|| error.finding(&CAUSE, "the manifest, or its kind, is unknown while planning"))
}
