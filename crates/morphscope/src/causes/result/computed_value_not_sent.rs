//! An entry of `computed_fields` goes into a map, and the provider loses the configured value.

use morphscope_trace::words::code;

use crate::Owner;
use crate::causes::shape::loosely;
use crate::causes::{Case, Cause, Leaf};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let below = loosely(&leaf.path);
    let mut lost =
        case.events("configured-value-not-sent").filter(|(_, event)| loosely(&event.path).starts_with(&below));
    let (step, event) = lost.next().filter(|_| leaf.is_gone())?;
    cause(case, &event.path, step)
}

pub fn cause(case: &Case<'_>, path: &morphscope_cty::Path, step: usize) -> Option<Cause> {
    let (entry, _) = case.computed_entry(path)?;
    let text = entry.as_str()?;
    let title = format!("{} in `computed_fields` makes the provider leave that value out of the request", code(text));
    let cause = Cause::new("computed-value-not-sent", Owner::Provider, path, title)
        .explained(
            "A computed field is planned as unknown, and gets its configured value back just before the request. The \
             provider looks that value up in the manifest as written, where a path through a map finds nothing. So \
             the value is never sent. The map as a whole can be computed.",
        )
        .written_at(entry.origin())
        .at_step(Some(step))
        .mended_by(case.respell(text));
    Some(cause)
}
