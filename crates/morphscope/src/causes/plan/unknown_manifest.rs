//! The manifest, or its kind, is unknown while planning.

use morphscope_provider::{Failure, Fault};
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::unknowns::TWO_STEPS;
use crate::causes::{Case, Cause};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let (Fault::KindUnreadable(value) | Fault::NotAnObject(value)) = &failure.fault else { return None };
    if value.is_known() {
        return None;
    }
    if let Some((entry, _)) = case.computed_entry(&failure.path).filter(|_| case.run.reached_apply) {
        let title =
            format!("`computed_fields` makes {} unknown, and the provider needs it to apply", place(&failure.path));
        let remedy = entry.as_str().map(|entry| {
            let edit = crate::causes::Edit::Uncompute(entry.to_owned());
            crate::causes::Remedy::new(
                "remove",
                format!("take {} out of `computed_fields`", place(&failure.path)),
                [edit],
            )
        });
        let cause = Cause::new("computed-field-invalid", Owner::Configuration, &failure.path, title)
            .explained("The provider reads the kind from the planned object, where a computed field is unknown.");
        return Some(vec![cause.written_at(entry.origin()).mended_by(remedy)]);
    }
    let what = if failure.path.is_root() { "the whole manifest".to_owned() } else { place(&failure.path) };
    let cause = Cause::new(
        "unknown-manifest",
        Owner::Configuration,
        &failure.path,
        format!("{what} is unknown while planning"),
    )
    .explained(
        "The provider needs `apiVersion` and `kind` to look the schema up while it plans. One unknown in a text \
             makes all of the text unknown, and so all that `yamldecode` makes of it. Where the error mentions a CRD, \
             that is misleading.",
    )
    .reported_as(1583)
    .starting_from_unknown(case, &failure.path)
    .advising(
        "Write the manifest as an HCL object, or decode a known text and `merge` the unknown value in.".to_owned(),
    )
    .advising(TWO_STEPS.to_owned());
    Some(vec![cause])
}
