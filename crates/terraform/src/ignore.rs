//! `ignore_changes`: the configuration that Terraform plans with in place of the written one.

use morphscope_cty::{Path, Step, Type, Value};

/// The place that an entry restores, if it names one in both values. A key in brackets names an entry only in a map.
/// At the end of a path it stands for the whole object that it is in, and anywhere else it names nothing.
pub fn ignored_place(config: &Value, prior: &Value, entry: &Path) -> Option<Path> {
    let holder = entry.parent().filter(|_| matches!(entry.last(), Some(Step::Key(_)))).unwrap_or_else(|| entry.clone());
    let [now, _] = [follow(config, &holder)?, follow(prior, &holder)?];
    Some(if matches!(now.ty(), Type::Map(_)) { entry.clone() } else { holder })
}

/// A resource's attributes, with the prior ones at the place of one entry.
pub fn ignoring(config: &Value, prior: &Value, entry: &Path) -> Value {
    ignored_place(config, prior, entry)
        .map_or_else(|| config.clone(), |place| config.with_at(place.steps(), prior.at(&place).cloned()))
}

fn follow<'a>(value: &'a Value, path: &Path) -> Option<&'a Value> {
    path.steps().iter().try_fold(value, |value, step| match (step, value.ty()) {
        (Step::Attr(_), Type::Object(_)) | (Step::Key(_), Type::Map(_)) => value.step(step),
        (Step::Index(_), Type::List(_) | Type::Tuple(_)) => value.step(step),
        _ => None,
    })
}
