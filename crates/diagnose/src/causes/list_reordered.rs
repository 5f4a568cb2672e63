use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "list-reordered",
    owner: Owner::Cluster,
    summary: "A list comes back in another order.",
    explanation: "The elements are the same, but Terraform compares a list position by position.",
    what_to_do: "Write the list in the cluster's order, or add it to `computed_fields`.",
    examples: &[Run("webhook-list-sorted")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InWords(in_words), InResult(in_difference)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    leaf.list_change.filter(|list_change| *list_change == ListChange::Reordered)?;
    let (path, here) = (&leaf.path, place(&leaf.path));
    let stored = Value::from_json(case.stored(path)?);
    // Elements are rewritten in place, which keeps the layout. Objects would lose theirs, so they come last.
    let edits =
        stored.members().enumerate().map(|(index, element)| Edit::Set(path.child(Step::Index(index)), element.clone()));
    let sort = (!case.is_secret(path))
        .then(|| Remedy::new(Approach::Write, format!("write {here} in the cluster's order"), edits));
    let remedies = if stored.depth() == 1 { [sort, case.compute(path)] } else { [case.compute(path), sort] };
    let finding = leaf
        .finding(case, &CAUSE, format!("{} reorders {here}", leaf.actor(case)))
        .reading([path.clone()])
        .fixed_by(remedies.into_iter().flatten());
    Some(finding)
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    error.changed_value()?;
    let list = error.reported.reordered_list(&error.path)?;
    let advice = format!("Write it in the order that `kubectl get` shows, or set {}.", computed_fields(&list));
    Some(
        error
            .finding(&CAUSE, format!("the cluster stores {} in another order", place(&list)))
            .at(&list)
            .advising(advice),
    )
}
