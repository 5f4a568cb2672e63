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

pub const RECOGNISERS: &[Recogniser] = &[InShownPlan(in_shown_plan), InNextPlan(in_next_plan)];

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

fn in_shown_plan(update: &ShownUpdate<'_>) -> Option<Finding> {
    let becomes_unknown = |it: &Difference| {
        it.was.as_ref().is_none_or(Value::is_null) && it.now.as_ref().is_some_and(|it| !it.is_known())
    };
    let places = update
        .changes
        .iter()
        .filter(|(path, it)| becomes_unknown(it) && !DEFAULT_COMPUTED_FIELDS.contains(&&*path.to_string()));
    let places = Vec::from_iter(places.map(|(path, _)| path));
    let is_alone = update.reported.is_manifest
        && update.is_update()
        && !update.is_edited
        && update.known_changes().next().is_none();
    let verb = if places.len() == 1 { "is an explicit null" } else { "are explicit nulls" };
    let title = format!("{} {verb}, which every plan shows as `(known after apply)`", list(places.iter().map(code)));
    let advice =
        "Leave a key out when it is null, as with `{ for key, value in OBJECT : key => value if value != null }`.";
    Some(update.finding(&CAUSE, places.first().filter(|_| is_alone)?, title).advising(advice))
}
