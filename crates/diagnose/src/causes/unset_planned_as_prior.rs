use super::computed_planned_as_prior::{APPLY_AGAIN, touch_metadata};
use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unset-planned-as-prior",
    owner: Owner::Provider,
    summary: "On an update, an unset field is planned with its value from the state, and the cluster then changes \
        it.",
    explanation: "On a create, an unset field is unknown, and the cluster may fill it in. On an update, the provider \
        plans it with the value in the state instead, even null, and even if it is in `computed_fields`. That is \
        wrong whenever the update brings new defaults with it.",
    what_to_do: "Write the value that the cluster fills in, or apply again.",
    examples: &[RunAndError("update-object-added")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let unset = leaf.path.prefixes().find(|prefix| case.written(prefix).is_none()).filter(|_| case.is_update())?;
    let (Type::Object(_), true) =
        (case.wanted(&unset.parent()?)?, leaf.planned.as_ref().is_none_or(|it| it.is_known()))
    else {
        return None;
    };
    let (path, here) = (&leaf.path, place(&leaf.path));
    let deed = match &leaf.planned {
        _ if leaf.is_gone() => format!("removes {here}"),
        _ if leaf.has_rule(&[Rule::Allocated]) => format!("allocates {here}"),
        Some(planned) if !planned.is_null() => format!("changes {here}"),
        _ => format!("fills in {here}"),
    };
    let title = format!("{} {deed} on this update, and the provider planned its old value", leaf.actor(case));
    let was = leaf.planned.as_ref().map_or("nothing".to_owned(), |planned| case.show(path, planned));
    // A list or a map is planned from the state as a whole, so it has to be written as a whole.
    let whole =
        path.prefixes().skip(unset.steps().len() - 1).find(|it| !matches!(case.wanted(it), Some(Type::Object(_))));
    let finding = leaf
        .finding(case, &CAUSE, title)
        .shown_by(format!("{here} is planned as {was}, and comes back as {}.", case.show_json(path, case.stored(path))))
        .fixed_by(touch_metadata(case, path))
        .fixed_by(case.write_stored(whole.as_ref().unwrap_or(path)))
        .fixed_by(case.compute_parents(&unset))
        .advising(APPLY_AGAIN)
        .advising_any(case.typed_resource());
    Some(finding)
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let changed = error.changed_value().filter(|changed| changed.was.is_some_and(Value::is_null))?;
    if error.path == Path::attrs(["metadata", "finalizers"]) {
        let explanation = "The controller adds it once the object exists. The provider plans the null that it stored at first, and gets the finalizer back.";
        let finding = error
            .finding(&CAUSE, "the operator's controller adds a finalizer that the manifest does not have")
            .explained(explanation);
        return Some(
            finding.advising(format!("Write it in the manifest: `metadata.finalizers` as {}.", shown(changed.now))),
        );
    }
    let finding =
        error.finding(&CAUSE, format!("{} is planned as null on an update, and the cluster sets it", error.here()));
    Some(finding.advising(format!("Write {} as {}.", error.here(), shown(changed.now))))
}
