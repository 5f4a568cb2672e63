//! On an update, a computed field whose configuration has not changed is planned with its value from the state.

use morphscope_cty::{Path, Step, Value};
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::{is_under, prefixes};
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
        .mended_by(touch_annotations(case, &leaf.path))
        .mended_by(case.compute_parents(&field))
        .advising(APPLY_AGAIN.to_owned())
        .advising(case.typed_resource());
    Some(cause)
}

/// Changes the annotations' configuration, so that this update plans them as unknown.
pub(super) fn touch_annotations(case: &Case<'_>, path: &Path) -> Option<Remedy> {
    let annotations =
        Some(Path::attrs(["metadata", "annotations"])).filter(|_| is_under(path, &["metadata", "annotations"]))?;
    let note = annotations.child(Step::Attr("kubernetes.io/change-cause".into()));
    let text = if case.written(&note).is_some() { return None } else { "Describe this update here" };
    let edits = [Edit::Set(note, Value::string(text)), Edit::Compute(annotations)];
    let remedy = Remedy::new(
        "touch",
        "add a `kubernetes.io/change-cause` annotation, so that the annotations count as changed",
        edits,
    );
    Some(remedy.but(
        "It adds an annotation to the object, and holds for this update only: give each later one a text of its own.",
    ))
}
