//! A typed list or map in free-form content comes back as a tuple or an object.

use morphscope_cty::{Path, Value};
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::plan::typed_collection_rejected::{WHERE_FROM, as_literal};
use crate::causes::shape::{members, prefixes};
use crate::causes::{Case, Cause, Leaf};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let planned = leaf.planned.as_ref().filter(|_| leaf.changes_type && !leaf.is_gone() && leaf.upheaval.is_none())?;
    let outermost = |path: &Path| {
        prefixes(path).find(|prefix| case.written(prefix).is_some_and(|value| is_misplaced(case, prefix, value)))
    };
    let path = match planned.is_known() {
        true => outermost(&leaf.path).filter(|_| planned.ty().is_collection())?,
        false => first_below(case, case.written(&leaf.path)?, &leaf.path)?,
    };
    let (kind, comes_back) = match case.written(&path)?.ty() {
        ty if ty.is_mapping() => ("map", "an object"),
        ty => (ty.kind(), "a tuple"),
    };
    let title = format!("{} is a typed {kind} in free-form content, and comes back as {comes_back}", place(&path));
    let cause = Cause::new("typed-collection-in-free-form", Owner::Provider, &path, title)
        .explained(format!(
            "The cluster changed nothing. Without a schema to go by, the provider plans the type that Terraform gave the \
             value, and reads the answer back as tuples and objects. {WHERE_FROM}"
        ))
        .reported_as(1545)
        .at_step(case.step(&path, &["variable-converted", "conditional-unifies", "typed-collection"]))
        .mended_by(as_literal(case, &path));
    Some(cause)
}

fn is_misplaced(case: &Case<'_>, path: &Path, value: &Value) -> bool {
    value.ty().is_collection() && !value.is_null() && case.free_form(path).is_some()
}

fn first_below(case: &Case<'_>, value: &Value, path: &Path) -> Option<Path> {
    if is_misplaced(case, path, value) {
        return Some(path.clone());
    }
    members(value).into_iter().find_map(|(step, member)| first_below(case, member, &path.child(step)))
}
