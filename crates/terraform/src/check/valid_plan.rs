//! Whether a plan is one that the provider may make for a configuration.

use morphscope_cty::{Data, Path, Step, Value};

use super::{Inconsistency, Kind};

/// Checks one top-level attribute of a plan. The provider may plan the configured value, keep the prior one in its
/// place, or choose freely where a `computed` attribute is not configured. `prior` is null on a create.
pub fn planned_attribute(
    name: &str,
    computed: bool,
    prior: &Value,
    config: &Value,
    planned: &Value,
) -> Option<Inconsistency> {
    let keeps_prior = !prior.is_null() && !config.is_null() && same(planned, prior);
    if same(planned, config) || keeps_prior || (config.is_null() && (computed || planned.is_null())) {
        return None;
    }
    let planned = planned.clone();
    let kind = if config.is_null() {
        Kind::NotComputed { planned }
    } else {
        Kind::NotAsConfigured { planned, config: config.clone(), prior: (!prior.is_null()).then(|| prior.clone()) }
    };
    Some(Inconsistency::new(&Path::root().child(Step::Attr(name.into())), kind))
}

/// Equality that disregards what is known about unknowns, since most providers drop such refinements.
fn same(left: &Value, right: &Value) -> bool {
    left.ty() == right.ty() && same_data(left, right)
}

fn same_data(left: &Value, right: &Value) -> bool {
    match (left.data(), right.data()) {
        (Data::Unknown, Data::Unknown) | (Data::Null, Data::Null) => true,
        (Data::Seq(left), Data::Seq(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(left, right)| same_data(left, right))
        }
        (Data::Map(left), Data::Map(right)) => {
            left.keys().eq(right.keys())
                && left.values().zip(right.values()).all(|(left, right)| same_data(left, right))
        }
        _ => left == right,
    }
}
