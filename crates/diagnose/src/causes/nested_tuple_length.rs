use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "nested-tuple-length",
    owner: Owner::Provider,
    summary: "A list inside a list, both typed as tuples, has a length that the provider does not expect. It often \
        panics.",
    explanation: "Lists whose items hold a free-form field are typed as tuples, and the provider loses track of the \
        length of one that is nested in another. The manifest is not at fault.",
    what_to_do: "Releases 2.22.0 to 2.29.0 handle the most shapes. Paste the manifest and its CRD to see which \
        releases pass.",
    issues: &[2170, 2778],
    examples: &[
        Example::Run("schema-free-form-one-group-many-rules", "3.1.0"),
        Example::RecordedError("schema-free-form-one-group-many-rules", "3.1.0"),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[Recogniser::Failure(in_failure), Recogniser::Words(in_words)];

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
    let title = match (found, wanted, case.wanted(&path)) {
        (Type::Tuple(found), Type::Tuple(wanted), declared)
            if is_pinned || matches!(declared, Some(Type::Tuple(_))) =>
        {
            format!(
                "{} {verb} {}, where the provider expects exactly {}",
                place(&path),
                count(found.len(), "element"),
                wanted.len()
            )
        }
        _ if is_pinned => format!(
            "{} is {}, where another element has made the provider expect {}",
            place(&path),
            a_type(found),
            a_type(wanted)
        ),
        _ => return None,
    };
    let free_form = case.wanted(&path).and_then(free_form_field).map(|below| type_place(&path.join(&below)));
    let is_sole_element =
        case.has(Release::ConcreteObjects) && failure.path.last().is_some_and(|step| step.name().is_none());
    let flaw = match is_sole_element {
        true => "The provider adapts that length, except inside another such list that has exactly one element.",
        false => "Inside another collection, the provider does not adapt that length to each element.",
    };
    let finding = Finding::new(&CAUSE, &path, title)
        .explained(format!(
            "This list's items hold a free-form field, so the provider types it as a tuple of one, whose length is part \
             of its type. {flaw} The manifest is valid: this is a bug in the provider."
        ))
        .shown_by(free_form.map(|field| format!("{field} is free-form.")))
        .reported_as(if is_sole_element { 2778 } else { 2170 })
        .advising_any(is_sole_element.then(|| {
            let outer = failure.path.parent().unwrap_or_default();
            format!("The bug needs {} to have exactly one element. A second one avoids it, where the object allows one.", place(&outer))
        }));
    Some(vec![finding])
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    (error.type_error == Some(TypeError::NestedTuple))
        .then(|| error.finding(&CAUSE, "a list inside a list has another length than the provider's type for it"))
}
