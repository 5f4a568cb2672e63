use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "nested-tuple-length",
    owner: Owner::Provider,
    summary: "A list inside a list, both typed as tuples, has a length that the provider does not expect. It often \
        panics.",
    explanation: "A list whose items hold a free-form field is typed as a tuple of one, whose length is part of its \
        type. Inside another collection, the provider does not always adapt that length. The manifest is valid: this \
        is a bug in the provider.",
    what_to_do: "Releases 2.22.0 to 2.29.0 handle the most shapes. Paste the manifest and its CRD to see which \
        releases pass.",
    issues: &[2170, 2778],
    examples: &[RunAndError("schema-free-form-one-group-many-rules")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InFailure(in_failure), InWords(in_words)];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let (path, found, wanted) = match &failure.fault {
        Fault::SiblingPinnedType { value, pinned } => (failure.path.clone(), value.ty(), pinned),
        Fault::Misfit(misfit) => {
            misfit.innermost().map(|(below, found, wanted)| (failure.path.join(&below), found, wanted))?
        }
        _ => return None,
    };
    let is_pinned = matches!(failure.fault, Fault::SiblingPinnedType { .. })
        || matches!(failure.stage, Stage::Backfill | Stage::ReadBack)
            && matches!(wanted, Type::Tuple(_))
            && !case.has(Release::ConcreteObjects);
    let verb = if failure.stage == Stage::ReadBack { "comes back with" } else { "has" };
    let (here, is_tuple) = (place(&path), is_pinned || matches!(case.wanted(&path), Some(Type::Tuple(_))));
    let title = match (found, wanted) {
        (Type::Tuple(found), Type::Tuple(wanted)) if is_tuple => format!(
            "{here} {verb} {}, where the provider expects exactly {}",
            count(found.len(), "element"),
            wanted.len()
        ),
        _ if !is_pinned => return None,
        _ => format!(
            "{here} is {}, where another element has made the provider expect {}",
            a_type(found),
            a_type(wanted)
        ),
    };
    let free_form = case.wanted(&path).and_then(free_form_field).map(|below| type_place(&path.join(&below)));
    let is_sole_element =
        case.has(Release::ConcreteObjects) && failure.path.last().is_some_and(|step| step.name().is_none());
    let outer = place(&failure.path.parent().unwrap_or_default());
    let advice =
        format!("The bug needs {outer} to have exactly one element. A second one avoids it, if one is allowed.");
    let finding = Finding::new(&CAUSE, &path, title)
        .shown_by(free_form.map(|field| format!("{field} is free-form.")))
        .reported_as(if is_sole_element { 2778 } else { 2170 })
        .advising_any(is_sole_element.then_some(advice));
    Some(vec![finding])
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    (error.type_error == Some(TypeError::NestedTuple))
        .then(|| error.finding(&CAUSE, "a list inside a list has another length than the provider's type for it"))
}
