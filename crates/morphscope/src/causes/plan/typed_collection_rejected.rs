//! A typed list, set or map is refused where a literal with the same content would pass.

use morphscope_cty::{Path, Type, Value};
use morphscope_provider::{Failure, Fault, Misfit};
use morphscope_trace::words::{code, place};

use crate::Owner;
use crate::causes::shape::{has_collection, last_name, prefixes};
use crate::causes::{Case, Cause, Edit, Remedy};

pub fn detect(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let (path, detail) = match &failure.fault {
        Fault::TupleLength { value, .. } if value.ty().is_collection() => (
            failure.path.clone(),
            "The items hold a free-form field, so the provider's type is a tuple of one. It stretches that for a tuple \
             of any length, but not for a list or a set."
                .to_owned(),
        ),
        Fault::Misfit(Misfit::Missing { .. }) => (
            failure.path.parent()?,
            format!("The provider completes an object with nulls, but a map must have every attribute, and this one lacks {}.", code(last_name(&failure.path))),
        ),
        Fault::Incompatible { value, wanted } if value.ty().is_collection() && is_alike(value.ty(), wanted) => {
            (failure.path.clone(), "The provider does not convert this kind of collection to the schema's type.".to_owned())
        }
        Fault::Unsendable(value) if matches!(value.ty(), Type::Set(_)) => {
            (failure.path.clone(), "The provider passes free-form content on as it is, and cannot write a set as JSON.".to_owned())
        }
        _ => return None,
    };
    let kind = case.written(&path).map_or("collection", |value| value.ty().kind());
    let title = format!("{} is a typed {kind}, which the provider takes only as a literal", place(&path));
    let cause = Cause::new("typed-collection-rejected", Owner::Provider, &path, title)
        .explained(format!("{detail} {WHERE_FROM}"))
        .at_step(case.step(&path, &["variable-converted", "conditional-unifies", "typed-collection"]))
        .mended_by(as_literal(case, &path));
    Some(vec![cause])
}

pub const WHERE_FROM: &str = "Typed collections come from variables with a type, from conditionals, and from functions \
    such as `tolist`, `tomap` and `concat`. `[…]`, `{…}` and `for` make tuples and objects.";

fn is_alike(one: &Type, other: &Type) -> bool {
    one.is_sequence() && other.is_sequence() || one.is_mapping() && other.is_mapping()
}

/// Turns the collection at a path into a tuple or an object, or else all of the nearest expression that holds it.
pub fn as_literal(case: &Case<'_>, path: &Path) -> Vec<Remedy> {
    let is_flat = |value: &&Value| !value.members().any(has_collection);
    let by_loop = case.written(path).filter(is_flat).map(|value| {
        let (noun, edit) = match value.ty().is_mapping() {
            true => ("an object", Edit::wrap(path, "{ for key, value in ", " : key => value }")),
            false => ("a tuple", Edit::wrap(path, "[for item in ", " : item]")),
        };
        Remedy::new("convert", format!("turn {} into {noun} with `for`", place(path)), [edit])
    });
    let through_json = prefixes(path).rev().chain([Path::root()]).map(|holder| {
        let title = format!("pass {} through JSON, which leaves only tuples and objects", place(&holder));
        Remedy::new("convert", title, [Edit::wrap(&holder, "jsondecode(jsonencode(", "))")])
    });
    by_loop.into_iter().chain(through_json).collect()
}
