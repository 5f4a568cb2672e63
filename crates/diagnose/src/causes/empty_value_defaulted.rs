use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "empty-value-defaulted",
    owner: Owner::Cluster,
    summary: "An empty or zero value counts as unset, and comes back as the default.",
    explanation: "In the Go type behind this field, an empty or zero value is the same as not being set, so the \
        default applies. Terraform planned the empty value, and sees another come back. Left out, the field is planned \
        as unknown.",
    what_to_do: "Remove it from the manifest, or write the default.",
    examples: &[RunAndError("builtin-empty-string-defaulted")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let written = case.written(&leaf.path).filter(|written| is_empty(written) && !leaf.is_gone())?;
    if !leaf.has_rule(&[Rule::ZeroDefaulted, Rule::Defaulted, Rule::Allocated]) && written.as_str().is_none() {
        return None;
    }
    let (here, was) = (place(&leaf.path), case.show(&leaf.path, written));
    let now = match leaf.has_rule(&[Rule::Allocated]) {
        true => "a value of its own".to_owned(),
        false => case.show_json(&leaf.path, case.stored(&leaf.path)),
    };
    let title = format!("{} takes {was} at {here} for unset, and fills in {now}", leaf.actor(case));
    let remove = Remedy::remove(&leaf.path, format!("{was} at {here}"));
    let caveat = written
        .as_str()
        .is_none()
        .then(|| format!("The cluster goes on storing {now}: no manifest can give this field {was}."));
    let finding =
        leaf.finding(case, &CAUSE, title).fixed_by([Remedy { caveat, ..remove }]).fixed_by(case.compute(&leaf.path));
    Some(finding)
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let (here, now) = (error.here(), shown(error.changed_value().filter(|changed| changed.was_empty())?.now));
    let finding = error.finding(&CAUSE, format!("the cluster replaces the empty {here} with {now}"));
    Some(finding.advising(format!("Remove {here} from the manifest, or write it as {now}.")))
}
