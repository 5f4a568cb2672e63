//! Looking values up and building them anew.

use std::collections::BTreeMap;

use morphscope_cty::{Data, Name, Path, Step, Type, Value};

/// The value at a path. Unlike [`Value::at`], an attribute is found only in an object, and a key only in a map.
pub(crate) fn find<'a>(root: &'a Value, path: &Path) -> Option<&'a Value> {
    path.steps().iter().try_fold(root, member)
}

/// As [`find`], but gives the deepest ancestor that exists where the path does not.
pub(crate) fn find_nearest<'a>(root: &'a Value, path: &Path) -> &'a Value {
    let found = path.steps().iter().try_fold(root, |value, step| member(value, step).ok_or(value));
    found.unwrap_or_else(|ancestor| ancestor)
}

fn member<'a>(value: &'a Value, step: &Step) -> Option<&'a Value> {
    match (value.ty(), step) {
        (Type::Object(_), Step::Attr(_))
        | (Type::Map(_), Step::Key(_))
        | (Type::List(_) | Type::Tuple(_), Step::Index(_)) => value.step(step),
        _ => None,
    }
}

/// A value's members, each with the step that leads to it.
pub(crate) fn entries_of<'a>(value: &'a Value, order: &mut super::Order) -> Vec<(Step, &'a Value)> {
    let step = if matches!(value.ty(), Type::Map(_)) { Step::Key } else { Step::Attr };
    match value.data() {
        Data::Seq(elements) => elements.iter().enumerate().map(|(index, value)| (Step::Index(index), value)).collect(),
        Data::Map(entries) => order.of(entries).into_iter().map(|(name, value)| (step(name.clone()), value)).collect(),
        _ => Vec::new(),
    }
}

/// The same value under its declared type, with members replaced. It stays shared if none of them changes.
pub(crate) fn rebuilt(value: &Value, mut replace: impl FnMut(&Value) -> Value) -> Value {
    let mut members = value.members().enumerate();
    let first_change = members.find_map(|(index, old)| Some((index, replace(old))).filter(|(_, new)| !new.ptr_eq(old)));
    let Some((unchanged, changed)) = first_change else { return value.clone() };
    let later = members.map(|(_, member)| replace(member));
    let members = value.members().take(unchanged).cloned().chain([changed]).chain(later);
    let data = match value.as_map() {
        Some(entries) => Data::Map(entries.keys().cloned().zip(members).collect()),
        None => Data::Seq(members.collect()),
    };
    Value::new(value.ty().clone(), data).with_origin(value.origin())
}

/// Whether these are the very members of an object, each of the type that is declared for it.
pub(crate) fn are_as_declared(types: &BTreeMap<Name, Type>, members: &BTreeMap<Name, Value>) -> bool {
    types.len() == members.len()
        && types
            .iter()
            .zip(members)
            .all(|((name, ty), (own, member))| morphscope_syntax::same_text(name, own) && ty == member.ty())
}

/// An object of its members' own types. Where those make `likely`, it shares that type, which keeps checks quick.
pub(crate) fn object_like(likely: &Type, members: BTreeMap<Name, Value>) -> Value {
    match likely.attributes() {
        Some(types) if are_as_declared(types, &members) => Value::new(likely.clone(), Data::Map(members)),
        _ => Value::object(members),
    }
}

pub(crate) fn unknowns_to_null(value: &Value) -> Value {
    match value.data() {
        _ if value.is_wholly_known() => value.clone(),
        Data::Unknown => Value::null(value.ty().clone()).with_origin(value.origin()),
        _ => rebuilt(value, unknowns_to_null),
    }
}

/// Sets a member. An index just past the end appends.
pub(crate) fn put(data: &mut Data, step: Step, member: Value) {
    match (data, step) {
        (Data::Seq(elements), Step::Index(index)) if index < elements.len() => elements[index] = member,
        (Data::Seq(elements), _) => elements.push(member),
        (Data::Map(entries), Step::Attr(name) | Step::Key(name)) => _ = entries.insert(name, member),
        _ => {}
    }
}
