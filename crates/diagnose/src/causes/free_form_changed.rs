use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "free-form-changed",
    owner: Owner::Provider,
    summary: "Free-form content gains, loses or retypes a member: \"incorrect object attributes\".",
    explanation: "For free-form content, the provider plans exactly the type that the manifest has there: these \
        attributes, each of its kind, and no others. What comes back is another type, and Terraform refuses it without \
        comparing values or saying where. `computed_fields` cannot help: it makes a value unknown, and keeps its type.",
    what_to_do: "Compare the manifest with `kubectl get -o yaml`, and write what the cluster added. Or give both to \
        Morphscope, which names it.",
    issues: &[2821],
    examples: &[RunAndError("classic-empty-object-added")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let field = case.free_form(&leaf.path).filter(|_| leaf.changes_type)?;
    let (here, actor) = (place(&leaf.path), leaf.actor(case));
    let deed = match (&leaf.planned, &leaf.actual) {
        (Some(planned), Some(actual)) if !actual.is_null() && !planned.is_null() => {
            format!("{actor} turns {here} from {} into {}", a_type(planned.ty()), a_type(actual.ty()))
        }
        _ if leaf.is_gone() => format!("{actor} removes {here}"),
        _ => format!("{actor} adds {here}"),
    };
    let (title, ground) = match field.is_root() {
        true => (
            format!("{deed}, and without a schema the shape must stay as written"),
            format!("The CRD of {} declares no fields", code(case.kind())),
        ),
        false => (
            format!("{deed}, which changes the type of free-form content"),
            format!("The schema leaves {} free-form", place(&field)),
        ),
    };
    let listed = case.computed_entry(&leaf.path).and_then(|(entry, _)| entry.as_str());
    let finding = leaf
        .finding(case, &CAUSE, title)
        .explained(format!("{ground}. {}", CAUSE.explanation))
        .shown_by(listed.map(|entry| format!("{} is in `computed_fields` already, to no effect.", code(entry))))
        .reported_as(2821)
        .fixed_by(case.write_stored(&leaf.path))
        .advising(format!("The manifest has to give {} exactly the shape that the cluster stores.", place(&field)));
    Some(finding)
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    error.type_complaint()?;
    let typed = "A `tolist()`, a `tomap()` or a typed variable in free-form content has the same effect. Make it a \
        literal again with a `for` expression.";
    let finding = error.finding(&CAUSE, "the cluster changes free-form content, whose type is fixed by the plan");
    Some(finding.advising(CAUSE.what_to_do).advising(typed))
}
