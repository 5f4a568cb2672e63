//! The entries of `replace_triggered_by` that name another manifest, which only its prior state can settle.

use std::collections::BTreeMap;

use morphscope_cty::Value;

use super::{Earlier, Resource, is_chosen};

pub(super) fn settle(resources: &mut [Resource]) {
    if resources.iter().all(|resource| resource.lifecycle.triggers.is_empty()) {
        return;
    }
    let updates: BTreeMap<String, Option<bool>> =
        resources.iter().map(|it| (it.address.clone(), is_updated(it))).collect();
    for resource in resources {
        resource.lifecycle.triggers.retain_mut(|trigger| {
            let Some(address) = &trigger.manifest else { return true };
            let from = updates.range(address.clone()..).take_while(|(other, _)| other.starts_with(address));
            let named: Vec<Option<bool>> =
                from.filter(|(other, _)| is_chosen(other, address)).map(|(_, it)| *it).collect();
            trigger.is_certain = named.contains(&Some(true));
            named.is_empty() || named.iter().any(|it| *it != Some(false))
        });
    }
}

/// Whether its manifest is another than before. `None` where more than that may decide.
fn is_updated(resource: &Resource) -> Option<bool> {
    let before = match &resource.earlier {
        None => return Some(false),
        Some(Earlier::Recorded(recorded)) => &recorded.stored.manifest,
        Some(Earlier::Configured(before)) => &before.at_apply.as_ref().ok()?.manifest,
    };
    let is_plain = |now: &&Value| now.made_up_within().is_none() && resource.lifecycle.ignored.is_empty();
    let now = resource.manifest().filter(is_plain)?;
    let differs = !now.is_wholly_known() || now.to_json() != before.to_json();
    (differs || resource.lifecycle.triggers.is_empty()).then_some(differs)
}
