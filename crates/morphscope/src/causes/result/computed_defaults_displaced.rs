//! A `computed_fields` list has replaced the defaults, so labels and annotations must come back as they were sent.

use morphscope_cty::Path;
use morphscope_provider::DEFAULT_COMPUTED_FIELDS;
use morphscope_provider::release::Change as Release;
use morphscope_trace::words::{code, list};

use crate::Owner;
use crate::causes::shape::loosely;
use crate::causes::{Case, Cause, Edit, Leaf, Remedy, Weight};

const ID: &str = "computed-defaults-displaced";
const EXPLANATION: &str = "Left out, `computed_fields` is `[\"metadata.annotations\", \"metadata.labels\"]`, since controllers \
    and webhooks add to those all the time. A list of your own replaces these two, and does not add to them.";

/// The defaults that the list lacks.
fn displaced(case: &Case<'_>) -> Vec<Path> {
    let defaults = DEFAULT_COMPUTED_FIELDS.iter().map(|entry| Path::attrs(entry.split('.')));
    let is_in_force = case.has(Release::ComputedFields) && case.computed_entries().is_some();
    defaults.filter(|default| is_in_force && case.computed_entry(default).is_none()).collect()
}

fn cause(case: &Case<'_>, cause: Cause) -> Cause {
    let lacking = displaced(case);
    let title = format!("put {} back into `computed_fields`", list(lacking.iter().map(code)));
    let remedy = Remedy::new("compute", title, lacking.into_iter().map(Edit::Compute));
    cause
        .explained(EXPLANATION)
        .written_at(case.arguments().and_then(|it| it.computed_fields.origin()))
        .mended_by([remedy])
}

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let path = displaced(case).into_iter().find(|default| loosely(&leaf.path).starts_with(default))?;
    case.written(&path).filter(|_| !leaf.changes_type)?;
    let title = format!("{} changes {}, which `computed_fields` no longer covers", leaf.actor(), code(&path));
    Some(cause(case, Cause { path, ..leaf.cause(case, ID, Owner::Configuration, title) }))
}

/// The same list before anything has gone wrong. An unset map is unknown anyway, so only a set one is at risk.
pub fn lurking(case: &Case<'_>) -> Option<Cause> {
    let path =
        displaced(case).into_iter().find(|default| case.written(default).is_some_and(|value| !value.is_null()))?;
    let title =
        format!("`computed_fields` replaces its defaults, so anything added to {} would fail an apply", code(&path));
    Some(cause(case, Cause::new(ID, Owner::Configuration, &path, title)).weighing(Weight::Silent))
}
