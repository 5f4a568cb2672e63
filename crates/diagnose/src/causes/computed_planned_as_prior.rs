use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "computed-planned-as-prior",
    owner: Owner::Provider,
    summary: "On an update, a computed field whose configuration has not changed is planned with its value from the \
        state.",
    explanation: "On an update, a computed field is unknown only if its own configuration has changed. Otherwise the \
        provider plans the value in the state, and here the cluster changes it.",
    what_to_do: "Apply again. Or write the new value, so that the field counts as changed.",
    examples: &[Run("fix-daemonset-annotated")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InWords(in_words), InResult(in_difference)];

pub const APPLY_AGAIN: &str =
    "The update itself went through, and the state has the new values. Applying again changes nothing, and succeeds.";

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let (field, step) =
        leaf.path.prefixes().find_map(|path| case.step(&path, &[Rule::ComputedKeepsPrior]).map(|step| (path, step)))?;
    leaf.change.filter(|_| !leaf.changes_type)?;
    let title = format!(
        "{} changes {} on this update, and the provider planned its old value",
        leaf.actor(case),
        place(&leaf.path)
    );
    let finding = leaf
        .finding(case, &CAUSE, title)
        .explained(format!("{} is a computed field. {}", place(&field), CAUSE.explanation))
        .at_step(Some(step))
        .fixed_by(touch_metadata(case, &leaf.path))
        .fixed_by(case.compute_parents(&field))
        .advising(APPLY_AGAIN)
        .advising_any(case.typed_resource());
    Some(finding)
}

/// Writes a label or an annotation with its new value. Its map then counts as changed, and is planned as unknown.
pub fn touch_metadata(case: &Case<'_>, path: &Path) -> Option<Remedy> {
    let map = path
        .parent()
        .filter(|map| ["annotations", "labels"].iter().any(|name| map.loose() == Path::attrs(["metadata", name])))?;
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
    edits.push(Edit::Compute(map.loose()));
    let title = format!("write {} with its new value, so that {} counts as changed", place(path), place(&map));
    let caveat =
        "The cluster still decides the value. This holds for one update: change the value again with each later one.";
    Some(Remedy::new(Approach::Touch, title, edits).but(caveat))
}

/// Annotations and labels are computed by default, so only an update plans one of them as known.
fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let changed = error.changed_value().filter(|it| !it.is_gone())?;
    let is_default = DEFAULT_COMPUTED_FIELDS.iter().any(|it| error.path.loose().starts_with(&Path::parse(it).loose()));
    let is_written = error.reported.manifest.is_some_and(|it| it.at(&error.path).is_some());
    let title =
        format!("the provider plans {} with its old value, and the cluster changes it on this update", error.here());
    (is_default
        && !is_written
        && changed.was.is_some_and(|it| it.as_str().is_some())
        && !error.reported.mentions("computed_fields"))
    .then(|| error.finding(&CAUSE, title).advising(APPLY_AGAIN))
}
