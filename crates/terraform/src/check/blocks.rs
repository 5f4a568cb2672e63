//! The rules for a whole resource, whose nested blocks are compared by count or by key before their contents are.

use morphscope_cty::{Data, Name, Path, Step, Type, Value};

use super::{Inconsistency, Kind, sets, values};
use crate::{Block, NestedBlock, Nesting};

/// Checks a resource's later value against its planned one. Either may be null: the resource is then absent.
pub fn resource(schema: &Block, planned: &Value, actual: &Value) -> Vec<Inconsistency> {
    object(&Path::root(), schema, planned, actual)
}

fn object(path: &Path, schema: &Block, planned: &Value, actual: &Value) -> Vec<Inconsistency> {
    match (planned.is_null(), actual.is_null()) {
        (true, true) => return Vec::new(),
        (true, false) => return vec![Inconsistency::new(path, Kind::ObjectAppeared)],
        (false, true) => return vec![Inconsistency::new(path, Kind::ObjectVanished)],
        (false, false) => {}
    }
    let mut found = Vec::new();
    for (name, attribute) in &schema.attributes {
        let [planned, actual] = [planned, actual].map(|parent| member(parent, name, || attribute.ty.clone()));
        let path = path.child(Step::Attr(name.clone()));
        found.extend(values::attribute_at(&path, &planned, &actual, attribute.sensitive));
    }
    for (name, nested) in &schema.blocks {
        let [planned, actual] = [planned, actual].map(|parent| member(parent, name, || nested.implied_type()));
        found.extend(blocks(&path.child(Step::Attr(name.clone())), nested, &planned, &actual));
    }
    found
}

/// A member of an unknown object is unknown, and one of a sensitive object is sensitive.
fn member(parent: &Value, name: &Name, ty: impl Fn() -> Type) -> Value {
    let member = match parent.get(name) {
        Some(member) => member.clone(),
        None if parent.is_known() => Value::null(ty()),
        None => Value::unknown(ty()),
    };
    if parent.is_sensitive() { member.with_sensitive(true) } else { member }
}

fn blocks(path: &Path, nested: &NestedBlock, planned: &Value, actual: &Value) -> Vec<Inconsistency> {
    let schema = &nested.block;
    let count_changed = |planned, actual| vec![Inconsistency::new(path, Kind::BlockCount { planned, actual })];
    match (nested.nesting, planned.data(), actual.data()) {
        // An unknown `dynamic` block may expand to nothing.
        (Nesting::Single, Data::Unknown, Data::Null) => Vec::new(),
        (Nesting::Single, ..) => {
            let [planned, actual] = [planned, actual].map(|block| block.clone().with_sensitive(false));
            object(path, schema, &planned, &actual)
        }
        (Nesting::List, Data::Seq(before), Data::Seq(after)) if before.len() != after.len() => {
            count_changed(before.len(), after.len())
        }
        (Nesting::List, Data::Seq(before), Data::Seq(after)) => (before.iter().zip(after).enumerate())
            .flat_map(|(index, (planned, actual))| object(&path.child(Step::Index(index)), schema, planned, actual))
            .collect(),
        (Nesting::Set, Data::Seq(before), Data::Seq(after)) => {
            let compatible = |planned: &Value, actual: &Value| object(path, schema, planned, actual).is_empty();
            let mut kinds = sets::unmatched(before, after, compatible);
            if before.len() < after.len() {
                kinds.push(Kind::BlockSetGrew { planned: before.len(), actual: after.len() });
            }
            kinds.into_iter().map(|kind| Inconsistency::new(path, kind)).collect()
        }
        // Blocks with dynamic attributes may differ in type, so Terraform holds them in an object and not a map.
        (Nesting::Map, Data::Map(before), Data::Map(after)) if schema.implied_type().has_dynamic() => {
            let kept = before.iter().flat_map(|(key, planned)| match after.get(key) {
                Some(actual) => object(&path.child(Step::Attr(key.clone())), schema, planned, actual),
                None => vec![Inconsistency::new(path, Kind::BlockKeyVanished(key.to_string()))],
            });
            let added = after.keys().filter(|key| !before.contains_key(*key));
            kept.chain(added.map(|key| Inconsistency::new(path, Kind::BlockKeyAppeared(key.to_string())))).collect()
        }
        (Nesting::Map, Data::Map(before), Data::Map(after)) if before.len() != after.len() => {
            count_changed(before.len(), after.len())
        }
        // With equal counts, Terraform does not notice that a key was exchanged for another.
        (Nesting::Map, Data::Map(before), Data::Map(after)) => (before.iter())
            .filter_map(|(key, planned)| Some((key, planned, after.get(key)?)))
            .flat_map(|(key, planned, actual)| object(&path.child(Step::Key(key.clone())), schema, planned, actual))
            .collect(),
        _ => Vec::new(),
    }
}
