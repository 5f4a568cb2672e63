use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "string-data",
    owner: Owner::Cluster,
    summary: "A Secret's `stringData` is written to `data`, and never comes back.",
    explanation: "`stringData` is write-only: the server encodes it into `data`, and stores only that. Terraform \
        planned `stringData`, and gets null back.",
    what_to_do: "Write the same keys under `data`, each through `base64encode()`.",
    examples: &[RunAndError("report-secret-string-data")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let (path, data) = (Path::attrs(["stringData"]), Path::attrs(["data"]));
    case.written(&path).filter(|written| case.is_built_in("Secret") && written.members().next().is_some())?;
    if !is_under(&leaf.path, &["stringData"]) && !leaf.has_rule(&[Rule::StringData]) {
        return None;
    }
    let has_data = case.written(&data).is_some();
    let encode = [
        Edit::Rename(path.clone(), "data".into()),
        Edit::wrap(&path, "{ for key, value in ", " : key => base64encode(value) }"),
    ];
    let encode = Remedy::new(Approach::Encode, "write the values to `data` with `base64encode()`", encode);
    let compute = case.compute(&path).map(|mut remedy| {
        remedy.edits.extend(has_data.then(|| Edit::Compute(data.clone())));
        remedy.title = format!("add `stringData`{} to `computed_fields`", if has_data { " and `data`" } else { "" });
        remedy.but("A later change to these values fails once, as the provider then plans the old `data`.")
    });
    let title = "the API server moves `stringData` into `data`, and never returns it".to_owned();
    let finding = leaf
        .finding(case, &CAUSE, title)
        .at(&path)
        .fixed_by((!has_data).then_some(encode))
        .fixed_by(compute)
        .advising_any(case.typed_resource());
    Some(finding)
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let changed = error.changed_value().filter(|_| is_under(&error.path, &["stringData"]))?;
    (changed.is_gone() && !changed.was_empty()).then(|| error.finding(&CAUSE, "`stringData` never comes back"))
}
