//! Functions of maps and objects.

use std::collections::{BTreeMap, HashSet};

use morphscope_cty::{Name, Type, Value, convert, go_quote, unify};

use super::Body::Pure;
use super::collections::{like, members_or_unknowns, unless_unknown};
use super::{Definition, Outcome, elements, fail, refuse, strings, text};

pub const FUNCTIONS: &[Definition] = &[
    ("keys(inputMap dict~!) any", Pure(keys)),
    ("lookup(inputMap obj~!, key string~!, default any?~*!...) any?", Pure(lookup)),
    ("matchkeys(values list(any)~, keys list(any)~, searchset list(any)~) any", Pure(match_keys)),
    ("merge(maps obj?~*!...) any", Pure(merge)),
    ("transpose(values map(list(string))) map(list(string))", Pure(transpose)),
    ("values(mapping dict~!) any", Pure(values)),
    ("zipmap(keys list(string)~!, values seq~!) any", Pure(zip_map)),
];

/// The entries of a known mapping, or unknowns for those of an unknown object.
fn entries_or_unknowns(mapping: &Value) -> BTreeMap<Name, Value> {
    match (mapping.as_map(), mapping.ty()) {
        (None, Type::Object(types)) if !mapping.is_null() => {
            types.iter().map(|(name, ty)| (name.clone(), Value::unknown(ty.clone()))).collect()
        }
        (known, _) => known.cloned().unwrap_or_default(),
    }
}

fn keys(arguments: &[Value]) -> Outcome {
    let mapping = &arguments[0];
    let names = entries_or_unknowns(mapping).into_keys().map(Value::string).collect();
    let keys = match mapping.ty() {
        Type::Object(_) => Value::tuple(names),
        Type::Map(_) => unless_unknown(arguments, Value::list(Type::String, names))?,
        _ => return refuse(0, "must have map or object type"),
    };
    Ok(keys.with_sensitive(mapping.is_sensitive()))
}

fn values(arguments: &[Value]) -> Outcome {
    let mapping = &arguments[0];
    if !mapping.ty().is_mapping() {
        return fail("values() requires a map as the first argument");
    }
    unless_unknown(arguments, like(mapping, entries_or_unknowns(mapping).into_values().collect()))
}

fn lookup(arguments: &[Value]) -> Outcome {
    let (mapping, key, default) = (&arguments[0], &arguments[1], arguments.get(2));
    if arguments.len() > 3 {
        return fail(format!("lookup() takes two or three arguments, got {}", arguments.len()));
    }
    let ty = match (mapping.ty(), default) {
        (Type::Object(_), _) if !key.is_known() => &Type::Dynamic,
        (Type::Object(types), _) => match types.get(text(key)).or(default.map(Value::ty)) {
            Some(ty) => ty,
            None => return refuse(0, format!("the given object has no attribute {}", go_quote(text(key)))),
        },
        (Type::Map(element), Some(default)) if convert(default, element).is_err() => {
            return refuse(2, "the default value must have the same type as the map elements");
        }
        (Type::Map(element), _) => element,
        _ => return refuse(0, "lookup() requires a map as the first argument"),
    };
    let found = match (mapping.get(text(key)), default) {
        _ if !mapping.is_known() || !key.is_known() => Value::unknown(ty.clone()),
        (Some(found), _) => found.clone(),
        (None, Some(default)) => convert(default, ty)?,
        (None, None) => return fail(format!("lookup failed to find key {}", go_quote(text(key)))),
    };
    Ok(found.sensitive_if(mapping.is_sensitive() || key.is_sensitive()))
}

fn match_keys(arguments: &[Value]) -> Outcome {
    let [values, keys, wanted] = [&arguments[0], &arguments[1], &arguments[2]];
    let Some(ty) = unify([keys.ty(), wanted.ty()]) else { return fail("keys and searchset must be of the same type") };
    if values.is_known() && keys.is_known() && elements(values).len() != elements(keys).len() {
        return fail("length of keys and values should be equal");
    } else if !arguments.iter().all(Value::is_wholly_known) {
        return Ok(Value::unknown(values.ty().clone()));
    }
    let wanted: HashSet<_> = convert(wanted, &ty)?.members().map(Value::to_string).collect();
    let keys = convert(keys, &ty)?;
    let matched = keys.members().zip(values.members()).filter(|(key, _)| wanted.contains(&key.to_string()));
    Ok(like(values, matched.map(|(_, value)| value.clone()).collect()))
}

fn merge(arguments: &[Value]) -> Outcome {
    let mut merged = BTreeMap::new();
    for argument in arguments {
        if !argument.ty().is_mapping() && !argument.ty().is_dynamic() {
            return fail(format!(
                "arguments must be maps or objects, got {}",
                go_quote(&argument.ty().friendly_name())
            ));
        }
        merged.extend(entries_or_unknowns(argument));
    }
    let shared = arguments.first().map(Value::ty).filter(|&ty| arguments.iter().all(|it| it.ty() == ty));
    let hides_keys = |it: &Value| it.ty().is_dynamic() || !it.is_known() && it.ty().is_collection();
    let result = match shared {
        Some(Type::Map(element)) => Value::map((**element).clone(), merged),
        _ if arguments.iter().any(hides_keys) && !arguments.iter().all(Value::is_known) => Value::dynamic(),
        _ => Value::object(merged),
    };
    unless_unknown(arguments, result.with_sensitive(arguments.iter().any(Value::is_sensitive)))
}

fn transpose(arguments: &[Value]) -> Outcome {
    if !arguments[0].is_wholly_known() {
        return Ok(Value::unknown(arguments[0].ty().clone()));
    }
    let mut swapped: BTreeMap<Name, Vec<Name>> = BTreeMap::new();
    for (key, list) in entries_or_unknowns(&arguments[0]) {
        if list.is_null() {
            return fail("input must not contain null list");
        } else if list.members().any(Value::is_null) {
            return fail("input list must not contain null string");
        }
        list.members().for_each(|value| swapped.entry(text(value).into()).or_default().push(key.clone()));
    }
    let lists = swapped.into_iter().map(|(key, list)| Ok((key, strings(list)?)));
    Ok(Value::map(Type::list(Type::String), lists.collect::<Result<_, super::Failure>>()?))
}

fn zip_map(arguments: &[Value]) -> Outcome {
    let (keys, values) = (&arguments[0], &arguments[1]);
    let members = members_or_unknowns(values);
    match values.ty() {
        Type::List(element) if !keys.is_wholly_known() || !values.is_known() => {
            return Ok(Value::unknown(Type::Map(element.clone())));
        }
        Type::Tuple(_) if !keys.is_wholly_known() => return Ok(Value::dynamic()),
        Type::List(_) | Type::Tuple(_) => {}
        _ => return fail("values argument must be a list or tuple value"),
    }
    if elements(keys).len() != members.len() {
        return fail(format!(
            "number of keys ({}) does not match number of values ({})",
            elements(keys).len(),
            members.len()
        ));
    } else if let Some(index) = keys.members().position(Value::is_null) {
        return fail(format!("keys list has null value at index {index}"));
    }
    let entries = keys.members().map(|key| text(key).into()).zip(members).collect();
    let zipped = match values.ty().element() {
        Some(element) => Value::map(element.clone(), entries),
        None => Value::object(entries),
    };
    unless_unknown(arguments, zipped.with_sensitive(keys.contains_sensitive() || values.is_sensitive()))
}
