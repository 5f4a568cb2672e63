//! Turning a typed list, set or map into the tuple or the object that a literal would be.

use morphscope_cty::{Path, Value};
use morphscope_trace::words::place;

use crate::case::Case;
use crate::case::shape::has_collection;
use crate::remedy::{Approach, Edit, Remedy};

pub const WHERE_FROM: &str = "Typed collections come from variables with a type, from conditionals, and from functions \
    such as `tolist`, `tomap` and `concat`. `[…]`, `{…}` and `for` make tuples and objects.";

/// Turns the collection at a path into a tuple or an object, or else all of the nearest expression that holds it.
pub fn as_literal(case: &Case<'_>, path: &Path) -> Vec<Remedy> {
    let is_flat = |value: &&Value| !value.members().any(has_collection);
    let by_loop = case.written(path).filter(is_flat).map(|value| {
        let (noun, edit) = match value.ty().is_mapping() {
            true => ("an object", Edit::wrap(path, "{ for key, value in ", " : key => value }")),
            false => ("a tuple", Edit::wrap(path, "[for item in ", " : item]")),
        };
        Remedy::new(Approach::Convert, format!("turn {} into {noun} with `for`", place(path)), [edit])
    });
    let through_json = path.ancestors().map(|holder| {
        let title = format!("pass {} through JSON, which leaves only tuples and objects", place(&holder));
        Remedy::new(Approach::Convert, title, [Edit::wrap(&holder, "jsondecode(jsonencode(", "))")])
    });
    by_loop.into_iter().chain(through_json).collect()
}
