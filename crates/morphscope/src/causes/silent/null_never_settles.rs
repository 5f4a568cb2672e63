//! An explicit null is planned as unknown for ever.

use morphscope_cty::Path;
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::prefixes;
use crate::causes::{Case, Cause};

pub fn detect(case: &Case<'_>, path: &Path) -> Option<Cause> {
    let path = prefixes(path).find(|prefix| case.written(prefix).is_some_and(|written| written.is_null()))?;
    let title = format!("{} is an explicit null, which every plan shows as `(known after apply)`", place(&path));
    let cause = Cause::new("null-never-settles", Owner::Provider, &path, title)
        .explained(
            "The provider plans a null as unknown, and settles it from the state only if the previous manifest did not \
             have that attribute at all. An explicit null is in both manifests, so it is unknown again each time. \
             `computed_fields` does not change that. Generated YAML and `optional()` attributes bring such nulls.",
        )
        .at_step(case.step(&path, &["null-stays-unknown", "perpetual-diff"]))
        .mended_by(case.without_null(&path));
    Some(match case.unknown_at(&path) {
        Some(unknown) => cause.starting_from_unknown(case, &unknown),
        None => cause,
    })
}
