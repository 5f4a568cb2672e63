//! On an update, a computed field whose configuration has not changed is planned with its value from the state.

use morphscope_cty::{Path, Step, Value};
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::{last_name, loosely, prefixes};
use crate::causes::{Case, Cause, Edit, Leaf, Remedy};

pub(super) const APPLY_AGAIN: &str =
    "The update itself went through, and the state has the new values. Applying again changes nothing, and succeeds.";

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let (field, step) =
        prefixes(&leaf.path).find_map(|path| case.step(&path, &["computed-keeps-prior"]).map(|step| (path, step)))?;
    leaf.change.filter(|_| !leaf.changes_type)?;
    let title = format!(
        "{} changes {} on this update, and the provider planned its old value",
        leaf.actor(),
        place(&leaf.path)
    );
    let cause = leaf
        .cause(case, "computed-planned-as-prior", Owner::Provider, title)
        .explained(format!(
            "{} is a computed field. But on an update that makes it unknown only if its own configuration has changed. \
             Otherwise the provider promises the value in the state, and here the cluster moves on.",
            place(&field)
        ))
        .at_step(Some(step))
        .mended_by(touch_metadata(case, &leaf.path))
        .mended_by(case.compute_parents(&field))
        .advising(APPLY_AGAIN.to_owned())
        .advising(case.typed_resource());
    Some(cause)
}

/// Writes a label or an annotation with its new value. Its map then counts as changed, and is planned as unknown.
pub(super) fn touch_metadata(case: &Case<'_>, path: &Path) -> Option<Remedy> {
    let map = path
        .parent()
        .filter(|map| ["annotations", "labels"].iter().any(|name| loosely(map) == Path::attrs(["metadata", name])))?;
    // The old request had the other keys from the state, and the new one is to keep them.
    let mut entries = case.sent(&map)?.as_object()?.clone();
    entries.retain(|key, _| case.written(&map).is_none_or(|written| written.get(key).is_none()));
    entries.insert(last_name(path).to_owned(), case.stored(path).filter(|_| !case.is_secret(path))?.clone());
    let mut edits = match case.written(&map) {
        Some(_) => entries
            .iter()
            .map(|(key, it)| Edit::Set(map.child(Step::Key(key.as_str().into())), Value::from_json(it)))
            .collect(),
        None => vec![Edit::Set(map.clone(), Value::from_json(&entries.into()))],
    };
    edits.push(Edit::Compute(loosely(&map)));
    let title = format!("write {} with its new value, so that {} counts as changed", place(path), place(&map));
    let caveat =
        "The cluster still decides the value. This holds for one update: change the value again with each later one.";
    Some(Remedy::new("touch", title, edits).but(caveat))
}
