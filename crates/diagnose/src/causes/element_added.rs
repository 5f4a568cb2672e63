use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "element-added",
    owner: Owner::Cluster,
    summary: "A list or a map that the manifest sets comes back with more in it.",
    explanation: "The cluster may fill in what a manifest leaves unset. But a list or a map that the manifest sets \
        is planned exactly as written, and Terraform allows no element more.",
    what_to_do: "Write the added member yourself if it is always the same. Otherwise add the list or the map to \
        `computed_fields`.",
    examples: &[RunAndError("builtin-job-labels")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let (path, what, written_out) = match leaf.list_change {
        Some(ListChange::Resized { from, to }) if to > from => {
            (leaf.path.clone(), count(to - from, "element"), append(case, &leaf.path))
        }
        None if leaf.planned.is_none() => {
            (leaf.path.parent()?, format!("the key {}", code(last_name(&leaf.path))), case.write_stored(&leaf.path))
        }
        _ => return None,
    };
    let title = format!("{} adds {what} to {}", leaf.actor(case), place(&path));
    let finding = leaf
        .finding(case, &CAUSE, title)
        .fixed_by(token::remedies(case, &path))
        .fixed_by(case.compute(&path))
        .fixed_by(written_out);
    Some(finding)
}

/// Writes out the elements that the cluster appends to a list.
pub fn append(case: &Case<'_>, list: &Path) -> Option<Remedy> {
    let written = case.written(list)?.members().count();
    let mut added = case.changes_under(list);
    added.retain(|change| change.path.steps().len() == list.steps().len() + 1);
    let element = |(change, index): (&&morphscope_cluster::Change, usize)| {
        let is_appended = change.path.last() == Some(&Step::Index(index)) && case.is_repeatable(change);
        change.after.as_ref().filter(|_| is_appended).map(Value::from_json)
    };
    let elements: Vec<Value> = added.iter().zip(written..).map(element).collect::<Option<_>>()?;
    let title = format!("write out what the cluster adds to {}", place(list));
    (!elements.is_empty()).then(|| Remedy::new(Approach::Write, title, [Edit::Append(list.clone(), elements)]))
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let ParsedMessage::ElementAppeared(_) = error.message_of(Check::Apply)? else { return None };
    let argument = computed_fields(&error.path.parent().unwrap_or_default());
    let advice = format!("Write the added member yourself if it is always the same. Otherwise set {argument}.");
    Some(error.finding(&CAUSE, format!("the cluster adds {}", error.here())).advising(advice))
}
