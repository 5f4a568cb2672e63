use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "empty-value-dropped",
    owner: Owner::Cluster,
    summary: "`[]`, `{}`, `\"\"`, `0` or `false` is sent, and is not stored.",
    explanation: "To Kubernetes, an empty value and an unset field are the same here, so the API server or a webhook \
        leaves it out. To Terraform they differ: it planned the value, and gets null back.",
    what_to_do: "Remove it from the manifest. Where it is computed, make it `null` when it is empty.",
    issues: &[1376, 2167],
    examples: &[RunAndError("builtin-false-dropped")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let written = case.written(&leaf.path).filter(|written| is_empty(written) && leaf.is_gone())?;
    let (here, value) = (place(&leaf.path), case.show(&leaf.path, written));
    let is_zero = written.as_bool().is_some() || written.as_number().is_some();
    let what = if is_zero { format!("{value} at {here}") } else { format!("the empty {here}") };
    let why = match case.run.target.as_ref().is_some_and(|target| target.kind.custom) {
        true if leaf.has_rule(&[Rule::EmptyDropped]) => "The API server itself does this, with no webhook involved.",
        true => "The operator's webhook passes the object through Go types, which leave out empty values.",
        false => "The API server keeps this kind in Go types, which leave out empty values.",
    };
    let finding = leaf
        .finding(case, &CAUSE, format!("{} drops {what}", leaf.actor(case)))
        .explained(format!("{why} {}", CAUSE.explanation))
        .reported_as(written.ty().is_sequence().then_some(1376).or(written.as_bool().map(|_| 2167)))
        .fixed_by([Remedy::remove(&leaf.path, what)])
        .fixed_by(case.compute(&leaf.path).filter(|_| !leaf.changes_type))
        .fixed_by(filter(&leaf.path, written));
    Some(finding)
}

/// For a value that comes from a variable or a function, and is not always empty.
fn filter(path: &Path, empty: &Value) -> Option<Remedy> {
    let name = hcl_quote(path.last()?.name()?);
    let differs = match empty.ty().is_primitive() {
        true => format!("value != {}", empty.without_sensitive()),
        false => format!("jsonencode(value) != {}", hcl_quote(&empty.to_json().to_string())),
    };
    let edit = Edit::wrap(
        &path.parent()?,
        "{ for key, value in ",
        &format!(" : key => value if key != {name} || {differs} }}"),
    );
    Some(Remedy::new(Approach::Remove, format!("leave {} out whenever it is empty", place(path)), [edit]))
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    error.changed_value().filter(|changed| changed.is_gone() && changed.was_empty())?;
    let advice =
        format!("Remove {} from the manifest. Where it is computed, make it `null` when it is empty.", error.here());
    Some(error.finding(&CAUSE, format!("the cluster drops the empty value of {}", error.here())).advising(advice))
}
