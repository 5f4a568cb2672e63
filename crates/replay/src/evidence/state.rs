//! What came before: a state, or the previous configuration.

use std::collections::HashMap;

use morphscope_cty::{Type, Value};
use morphscope_provider::{Arguments, Stored};
use morphscope_terraform::read::{Plan, State};

use super::matching::is_manifest;
use super::read::Reader;
use super::{Earlier, Recorded, Resource};

/// Each with its address. A state is a record of what happened, and so comes after a configuration that was applied,
/// and wins over it.
pub(super) fn entries(
    reader: &mut Reader<'_>,
    state: Option<&State>,
    plan: Option<&Plan>,
    before: Vec<Resource>,
) -> Vec<(String, Earlier)> {
    let drift: HashMap<_, _> =
        plan.iter().flat_map(|plan| &plan.drift).map(|change| (&change.address, change)).collect();
    let stored = state.iter().flat_map(|state| &state.resources).filter(|resource| is_manifest(&resource.address));
    let stored = stored.filter_map(|resource| {
        let drift = drift.get(&resource.address).filter(|_| !resource.typed);
        let recorded = Recorded {
            before_drift: drift.and_then(|change| change.before().ok()?.get("object").cloned()),
            is_typed: resource.typed,
            is_tainted: resource.tainted,
            ..recorded(&reader.ok(resource.values())?)?
        };
        Some((resource.address.to_string(), Earlier::Recorded(recorded)))
    });
    before
        .into_iter()
        .map(|resource| (resource.address.clone(), Earlier::Configured(resource.into())))
        .chain(stored)
        .collect()
}

/// From a resource's attributes in plain JSON.
pub(super) fn recorded(attributes: &Value) -> Option<Recorded> {
    let arguments = Arguments::among(attributes);
    let object = attributes.get("object").cloned().unwrap_or_else(|| Value::null(Type::Dynamic));
    let stored = Some(Stored { manifest: arguments.manifest.clone(), object }).filter(|it| !it.object.is_null())?;
    Some(Recorded { is_typed: false, ..Recorded::left_by(&arguments, stored) })
}
