//! A CRD for a kind that came without one.
//!
//! The manifest got as far as its error, so the schema has a place for all that it sets. The error adds what it shows
//! of the types: a dump's own, a map where it names a key, free-form content where it speaks of a tuple.

use std::collections::BTreeMap;

use morphscope_cty::{Data, Name, Path, Step, Type, Value};
use morphscope_diagnose::Diagnosis;
use morphscope_diagnose::recognise::Symptom;
use morphscope_terraform::check::Check;
use morphscope_terraform_output::{ParsedMessage, PrintedError, TypeError};

use crate::crd::crd;

/// `None` if the errors prove nothing that a replay could use.
pub(super) fn infer(resource: &Diagnosis, errors: &[&PrintedError], has_response: bool) -> Option<String> {
    let manifest = resource.manifest()?;
    let mut ty = shape(manifest).unwrap_or(Type::Dynamic);
    let mut is_informed = false;
    for error in errors {
        if let Some(refined) =
            refine(&ty, manifest, error).or_else(|| free_form(&ty, manifest, error).filter(|_| has_response))
        {
            (ty, is_informed) = (refined, true);
        }
    }
    let kind = resource.kind()?;
    let is_namespaced =
        manifest.at(&Path::attrs(["metadata", "namespace"])).is_some_and(|namespace| !namespace.is_null());
    let defaults: Vec<_> = errors.iter().filter_map(|error| default_in(error, manifest)).collect();
    let write = || crd(&kind, &ty, &defaults, is_namespaced, "the error and the manifest");
    (is_informed && !kind.group().is_empty()).then(write)
}

/// A value that appears where null was planned is taken for the schema's default. A list's elements share theirs.
fn default_in(error: &PrintedError, manifest: &Value) -> Option<(Vec<Name>, String)> {
    let ParsedMessage::Changed { was: Some(was), now: Some(now) } = &error.parsed else { return None };
    let names = error.place_in(manifest).steps().iter().filter_map(Step::name).cloned().collect();
    (was.is_null() && error.check == Some(Check::Apply)).then(|| (names, now.without_nulls().to_json().to_string()))
}

/// A type mismatch proves that something at or below its place is free-form. Taking all of it to be is of use only
/// beside the real response, which then shows every key that came or went.
fn free_form(ty: &Type, manifest: &Value, error: &PrintedError) -> Option<Type> {
    let ParsedMessage::WrongType { .. } = error.parsed else { return None };
    let place = error.place_in(manifest);
    let place = if place.is_root() { Path::attrs(["spec"]) } else { place };
    Some(replaced(ty, place.steps(), &|_| Some(Type::Dynamic)))
}

/// The plainest type that a value fits. `None` for one that says nothing, such as null.
fn shape(value: &Value) -> Option<Type> {
    let or_string = |ty: Option<Type>| ty.unwrap_or(Type::String);
    Some(match value.data() {
        Data::Null | Data::Unknown => return Some(value.ty().clone()).filter(Type::is_primitive),
        Data::Seq(elements) => Type::list(or_string(elements.iter().filter_map(shape).reduce(|a, b| merged(&a, &b)))),
        Data::Map(members) if members.is_empty() => Type::map(Type::String),
        Data::Map(members) => {
            Type::object(members.iter().map(|(name, member)| (name.clone(), or_string(shape(member)))))
        }
        _ => value.ty().clone(),
    })
}

/// A type for two elements of one list.
fn merged(a: &Type, b: &Type) -> Type {
    match (a, b) {
        _ if a == b => a.clone(),
        (Type::Object(a), Type::Object(b)) => {
            let member = |(name, ty): (&Name, &Type)| {
                (name.clone(), a.get(name).zip(b.get(name)).map_or(ty.clone(), |(a, b)| merged(a, b)))
            };
            Type::object(a.iter().chain(b.iter()).map(member))
        }
        (Type::List(a), Type::List(b)) => Type::list(merged(a, b)),
        // A string is also what stands in for a null, and for the elements of an empty list.
        (Type::String | Type::Map(_), other) | (other, Type::String | Type::Map(_)) if !other.is_primitive() => {
            other.clone()
        }
        _ if a.is_primitive() && b.is_primitive() => Type::String,
        _ => Type::Dynamic,
    }
}

fn refine(ty: &Type, manifest: &Value, error: &PrintedError) -> Option<Type> {
    let place = error.place_in(manifest);
    let put = |place: &Path, new: Type| Some(replaced(ty, place.steps(), &|_| Some(new.clone())));
    match (error.type_error(), &error.parsed) {
        (Some(TypeError::UntypedUnknown { member: Some(Step::Key(key)), .. }), _) => {
            let parent = holder_of(manifest, &key)?;
            Some(replaced(ty, parent.child(Step::Key(key)).steps(), &|member| Some(member.clone())))
        }
        (Some(TypeError::UntypedUnknown { member: Some(Step::Attr(name)), wanted }), _) => {
            put(&holder_of(manifest, &name)?.child(Step::Attr(name)), wanted)
        }
        (Some(TypeError::UntypedUnknown { .. }), _) => Some(ty.clone()),
        _ if Symptom::of(error).is_some_and(Symptom::is_computed_field_invalid) => Some(ty.clone()),
        // An unknown is planned as null only for a kind that has no schema.
        (_, ParsedMessage::NotAsConfigured { config: Some(config), .. }) => {
            Some(if config.is_wholly_known() { ty.clone() } else { Type::Dynamic })
        }
        _ if place.is_root() => None,
        (Some(TypeError::TupleLength), _) => {
            let free_form = Type::object([("unspecified", Type::Dynamic)]);
            Some(replaced(ty, place.steps(), &|list| {
                Some(Type::list(merged(list.element().unwrap_or(&free_form), &free_form)))
            }))
        }
        (Some(TypeError::Undeclared), _) => Some(replaced(ty, place.steps(), &|_| None)),
        (Some(TypeError::Incompatible { wanted }), _) => put(&place, wanted?),
        (Some(TypeError::TypedUnknown), _) => put(&place, wanted_of_unknown(error)?),
        (_, ParsedMessage::Changed { was, now }) => {
            // Types are compared before values, so a null on either side has the other's type.
            let dumped = [was, now].into_iter().flatten().find(|value| !value.is_null());
            match dumped {
                Some(dumped) => put(&place, dumped.ty().clone()),
                None => Some(ty.clone()),
            }
        }
        (_, ParsedMessage::ElementAppeared(_) | ParsedMessage::ElementVanished(_)) => {
            Some(replaced(ty, place.steps(), &|it| Some(it.clone())))
        }
        // Only free-form content can lose an attribute from its very type.
        (_, ParsedMessage::WrongType { complaint, .. })
            if complaint.ends_with(" required") && complaint.starts_with("attribute") =>
        {
            put(&place, Type::Dynamic)
        }
        _ => None,
    }
}

fn holder_of(manifest: &Value, key: &str) -> Option<Path> {
    manifest.find(&Path::root(), |_, value| value.get(key).is_some())
}

/// The type with the part at a path changed, or taken out. A key on the way makes its parent a map.
fn replaced(ty: &Type, steps: &[Step], change: &dyn Fn(&Type) -> Option<Type>) -> Type {
    let Some((step, rest)) = steps.split_first() else { return change(ty).unwrap_or_else(|| ty.clone()) };
    let below = |member: Option<&Type>| replaced(member.unwrap_or(&Type::String), rest, change);
    match step {
        _ if ty.is_dynamic() => Type::Dynamic,
        Step::Index(_) => Type::list(below(ty.element())),
        Step::Key(_) => {
            let members = ty.attributes().and_then(|members| members.values().cloned().reduce(|a, b| merged(&a, &b)));
            Type::map(below(members.as_ref().or(ty.element())))
        }
        Step::Attr(name) => {
            let mut members: BTreeMap<Name, Type> = ty.attributes().cloned().unwrap_or_default();
            let member = members.remove(name);
            let is_dropped = rest.is_empty() && change(member.as_ref().unwrap_or(&Type::String)).is_none();
            // An object without properties would be free-form.
            let kept =
                if is_dropped { ("unspecified".into(), Type::String) } else { (name.clone(), below(member.as_ref())) };
            members.extend([kept]);
            Type::object(members)
        }
    }
}

/// The error names the unknown's own type. Unless that is a primitive, it fails whatever the schema wants.
fn wanted_of_unknown(error: &PrintedError) -> Option<Type> {
    let words = format!("{} {}", error.summary, error.message).to_lowercase();
    let says = |kinds: &[&str]| {
        kinds
            .iter()
            .any(|kind| words.contains(&format!("{kind} attribute")) || words.contains(&format!("morph {kind} value")))
    };
    if says(&["list", "tuple", "set"]) {
        Some(Type::list(Type::String))
    } else if says(&["map", "object"]) {
        Some(Type::map(Type::String))
    } else {
        Some(Type::Dynamic)
    }
}
