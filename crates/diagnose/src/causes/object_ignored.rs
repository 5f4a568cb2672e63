use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "object-ignored",
    owner: Owner::Configuration,
    summary: "`ignore_changes` has `object` or `all`, and the object is due to change.",
    explanation: "To ignore `object` makes Terraform treat the object in the state as configured. The provider still \
        plans it from the manifest. So as soon as the two differ, by an edit or by a change in the cluster, Terraform \
        calls the plan invalid. It blames the provider, which has done nothing wrong.",
    what_to_do: "Take `object` out of `ignore_changes`, or write `[manifest]` in place of `all`. To let the cluster \
        change a field, use `computed_fields`.",
    examples: &[RunAndError("history-ignore-object"), Run("history-import-ignoring-all")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InInvalidPlan(in_invalid_plan), InFailure(after_import), InWords(in_words)];

fn in_invalid_plan(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let object = Path::attrs(["object"]);
    let (entry, span) = case.resource.lifecycle.ignored.iter().find(|(entry, _)| object.starts_with(entry))?;
    // The provider may have altered the manifest instead, which Terraform checks first.
    case.run.prior.as_ref().filter(|prior| prior.stored.object.at(&leaf.path) == leaf.planned.as_ref())?;
    let (word, remedy) = match entry.is_root() {
        true => {
            let edit = Edit::Rewrite(Path::root(), *span, "[manifest]".to_owned());
            ("all", Remedy::new(Approach::Write, "ignore only `manifest`, in place of `all`", [edit]))
        }
        false => ("object", Remedy::new(Approach::Remove, "take `object` out of `ignore_changes`", [Edit::Cut(*span)])),
    };
    let title = format!("`ignore_changes` has `{word}`, and the provider plans a change to {}", place(&leaf.path));
    let finding = Finding::new(&CAUSE, &leaf.path, title).written_at(Some(*span));
    Some(
        finding
            .fixed_by([remedy.but("Terraform then applies the change that it was told to ignore.")])
            .advising(CAUSE.what_to_do),
    )
}

fn after_import(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let manifest = Path::attrs(["manifest"]);
    let (_, span) = case.resource.lifecycle.ignored.iter().find(|(entry, _)| manifest.starts_with(entry))?;
    case.run
        .prior
        .as_ref()
        .filter(|prior| prior.stored.is_imported() && matches!(failure.fault, Fault::KindNotInstalled(_)))?;
    let finding = Finding::new(&CAUSE, &Path::root(), "`ignore_changes` keeps the state's manifest, and an imported object has none")
        .explained("After an import the state has an object and no manifest. To ignore changes to the manifest gives the provider that null, in which it finds no kind.")
        .advising("Apply the import once without `ignore_changes`, and then put it back.");
    Some(vec![finding.written_at(Some(*span))])
}

/// Nothing else gives `object` a configured value.
fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let (path, ..) = error.altered().filter(|_| error.is_about_object())?;
    Some(error.finding(
        &CAUSE,
        format!("`ignore_changes` covers `object`, and the provider plans a change to {}", place(&path)),
    ))
}
