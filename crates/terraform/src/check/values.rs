//! Whether a later value is a valid completion of a planned one.
//!
//! The later value may fill in unknowns, and nothing else. Types are tested first and as a whole, so one list that
//! came back as a longer tuple hides every other difference in its attribute.

use morphscope_cty::{Data, Name, Path, Step, Type, Value};

use super::{Inconsistency, Kind, sets};

/// Checks one top-level attribute, such as `object`, with no schema. `sensitive` says that the schema calls it so;
/// a sensitive value anywhere inside either side has the same effect.
pub fn attribute(name: &str, planned: &Value, actual: &Value, sensitive: bool) -> Vec<Inconsistency> {
    attribute_at(&Path::root().child(Step::Attr(name.into())), planned, actual, sensitive)
}

pub(super) fn attribute_at(path: &Path, planned: &Value, actual: &Value, sensitive: bool) -> Vec<Inconsistency> {
    let found = value(path, planned, actual);
    if !found.is_empty() && (sensitive || planned.contains_sensitive() || actual.contains_sensitive()) {
        return vec![Inconsistency::new(path, Kind::Sensitive)];
    }
    found
}

/// Checks the value at `path`, with no regard to sensitivity.
pub fn value(path: &Path, planned: &Value, actual: &Value) -> Vec<Inconsistency> {
    let mut found = Vec::new();
    if actual.ty().conforms_to(planned.ty()) {
        compare(path, planned, actual, &mut found);
    } else {
        let kind = Kind::WrongType { planned: planned.ty().clone(), actual: actual.ty().clone() };
        found.push(Inconsistency::new(path, kind));
    }
    found
}

/// Compares two values whose types conform, and so whose members' types do too.
fn compare(path: &Path, planned: &Value, actual: &Value, found: &mut Vec<Inconsistency>) {
    if *planned.ty() == Type::Dynamic || !planned.is_known() || planned.ptr_eq(actual) {
        return;
    }
    let mut report = |kind| found.push(Inconsistency::new(path, kind));
    match (planned.data(), actual.data()) {
        (Data::Null, Data::Null) => {}
        (_, Data::Unknown) if !planned.is_null() => report(Kind::BecameUnknown),
        (Data::Seq(before), Data::Seq(after)) if matches!(planned.ty(), Type::Set(_)) => {
            sets::unmatched(before, after, |planned, actual| value(path, planned, actual).is_empty())
                .into_iter()
                .for_each(&mut report);
            // Unknown elements may turn out equal and merge, so a set may shrink.
            if before.len() < after.len() {
                report(Kind::SetGrew { planned: before.len(), actual: after.len() });
            }
        }
        (Data::Seq(before), Data::Seq(after)) => {
            for (index, element) in before.iter().enumerate() {
                compare_element(path, Step::Index(index), element, after.get(index), found);
            }
            let appeared = (before.len()..after.len()).map(|index| Kind::ElementAppeared(Step::Index(index)));
            found.extend(appeared.map(|kind| Inconsistency::new(path, kind)));
        }
        (Data::Map(before), Data::Map(after)) => {
            for (name, element) in before {
                compare_element(path, member_step(planned, name), element, after.get(name), found);
            }
            let appeared = after.keys().filter(|name| !before.contains_key(*name));
            found.extend(appeared.map(|name| Inconsistency::new(path, Kind::ElementAppeared(Step::Key(name.clone())))));
        }
        _ if planned == actual => {}
        _ => report(Kind::Changed { planned: planned.clone(), actual: actual.clone() }),
    }
}

fn compare_element(path: &Path, step: Step, planned: &Value, actual: Option<&Value>, found: &mut Vec<Inconsistency>) {
    match actual {
        Some(_) if !planned.is_known() => {}
        Some(actual) => compare(&path.child(step), planned, actual, found),
        None => found.push(Inconsistency::new(path, Kind::ElementVanished(step))),
    }
}

/// A map's members are keys, and an object's are attributes.
pub(super) fn member_step(parent: &Value, name: &Name) -> Step {
    match parent.ty() {
        Type::Map(_) => Step::Key(name.clone()),
        _ => Step::Attr(name.clone()),
    }
}
