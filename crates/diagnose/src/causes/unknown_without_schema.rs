use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unknown-without-schema",
    owner: Owner::Provider,
    summary: "A kind without a schema has an unknown in its manifest.",
    explanation: "Without a schema, the provider tries the manifest in a dry run, and for that replaces each unknown \
        by null. It then plans that altered manifest, and Terraform refuses a plan that differs from the \
        configuration.",
    what_to_do: "First apply what the value comes from, with `-target`, or give the CRD a schema.",
    issues: &[1718],
    examples: &[RunAndError("unknown-without-schema")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InInvalidPlan(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let step = case.step(&Path::root(), &[Rule::NoSchema])?;
    let path = case.unknown_at(&leaf.path)?;
    let title = format!("{} is unknown, and the CRD of {} declares no fields", place(&path), code(case.kind()));
    let finding = Finding::new(&CAUSE, &path, title)
        .reported_as(1718)
        .at_step(Some(step))
        .starting_from_unknown(case, &path)
        .advising(TWO_STEPS)
        .advising("A CRD that declares its fields does not have this problem.");
    Some(finding)
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let (path, ..) = error.altered().filter(|(_, written, _)| !written.is_known())?;
    Some(error.finding(&CAUSE, format!("{} is unknown while planning, and this kind has no schema", place(&path))))
}
