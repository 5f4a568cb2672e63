use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "null-never-settles",
    owner: Owner::Provider,
    summary: "An explicit null shows as a change in every plan.",
    explanation: "The provider plans a null as unknown, and settles it from the state only if the previous manifest \
        did not have that attribute at all. An explicit null is in both manifests, so it is unknown again each time. \
        `computed_fields` does not change that. Generated YAML and `optional()` attributes bring such nulls.",
    what_to_do: "Remove the null, or filter it out with `if value != null`.",
    examples: &[Run("builtin-creation-timestamp")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InNextPlan(in_next_plan)];

fn in_next_plan(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let path = leaf.path.prefixes().find(|prefix| case.written(prefix).is_some_and(|written| written.is_null()))?;
    let title = format!("{} is an explicit null, which every plan shows as `(known after apply)`", place(&path));
    let finding = Finding::new(&CAUSE, &path, title)
        .at_step(case.step(&path, &[Rule::NullStaysUnknown, Rule::PerpetualDiff]))
        .fixed_by(case.without_null(&path));
    Some(match case.unknown_at(&path) {
        Some(unknown) => finding.starting_from_unknown(case, &unknown),
        None => finding,
    })
}
