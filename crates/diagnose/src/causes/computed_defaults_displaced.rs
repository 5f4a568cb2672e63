use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "computed-defaults-displaced",
    owner: Owner::Configuration,
    summary: "A `computed_fields` list leaves out labels or annotations. This is also reported before it fails.",
    explanation: "Left out, `computed_fields` is `[\"metadata.annotations\", \"metadata.labels\"]`, since \
        controllers and webhooks add to those all the time. A list of your own replaces these two, and does not add \
        to them.",
    what_to_do: "Put both back into `computed_fields`.",
    examples: &[Run("webhook-label-added-defaults-overridden")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InRun(in_run)];

/// The defaults that the list lacks.
fn displaced(case: &Case<'_>) -> Vec<Path> {
    let defaults = DEFAULT_COMPUTED_FIELDS.iter().map(|entry| Path::attrs(entry.split('.')));
    let is_in_force = case.has(Release::ComputedFields) && case.computed_entries().is_some();
    defaults.filter(|default| is_in_force && case.computed_entry(default).is_none()).collect()
}

fn with_remedy(case: &Case<'_>, finding: Finding) -> Finding {
    let lacking = displaced(case);
    let title = format!("put {} back into `computed_fields`", list(lacking.iter().map(code)));
    let remedy = Remedy::new(Approach::Compute, title, lacking.into_iter().map(Edit::Compute));
    finding.written_at(case.arguments().and_then(|it| it.computed_fields.origin())).fixed_by([remedy])
}

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let path = displaced(case).into_iter().find(|default| leaf.path.loose().starts_with(default))?;
    case.written(&path).filter(|_| !leaf.changes_type)?;
    let title = format!("{} changes {}, which `computed_fields` no longer covers", leaf.actor(case), code(&path));
    Some(with_remedy(case, leaf.finding(case, &CAUSE, title).at(&path)))
}

/// The same list before anything has gone wrong. An unset map is unknown anyway, so only a set one is at risk.
fn in_run(case: &Case<'_>) -> Vec<Finding> {
    let is_set = |default: &Path| case.written(default).is_some_and(|value| !value.is_null());
    let Some(path) = displaced(case).into_iter().find(is_set) else { return Vec::new() };
    let title =
        format!("`computed_fields` replaces its defaults, so anything added to {} would fail an apply", code(&path));
    vec![with_remedy(case, Finding::new(&CAUSE, &path, title)).weighing(Weight::Silent)]
}
