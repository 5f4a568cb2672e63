//! An entry of `computed_fields` is not a plain path.

use morphscope_provider::{Failure, Fault, parse_computed_field};
use morphscope_trace::words::code;

use crate::Owner;
use crate::causes::{Case, Cause};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::BadComputedField(entry) = &failure.fault else { return None };
    let flaw =
        if entry.contains('*') { "has a wildcard, which the provider does not take" } else { "is not a plain path" };
    let title = format!(
        "{} in `computed_fields` {flaw}",
        if entry.is_empty() { "an empty entry".to_owned() } else { code(entry) }
    );
    // The entries have no place in the object to tell them apart, so one remedy mends them all.
    let entries = case.computed_entries().unwrap_or_default().iter().filter_map(|entry| entry.as_str());
    let remedies: Option<Vec<_>> =
        entries.filter(|entry| parse_computed_field(entry).is_err()).map(|entry| case.respell(entry)).collect();
    let remedy = remedies.into_iter().flatten().reduce(|mut all, more| {
        all.title = format!("{}, and {}", all.title, more.title);
        all.edits.extend(more.edits);
        all
    });
    let cause = Cause::new("computed-field-invalid", Owner::Configuration, &failure.path, title).explained(
        "Each entry names one place, as in `spec.ports[0].nodePort`: attributes after dots, and indices in brackets. \
         There are no wildcards, so every element needs an entry of its own, or the list gets one as a whole.",
    );
    Some(vec![cause.written_at(failure.span).mended_by(remedy)])
}
