use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "tuple-length-changed",
    owner: Owner::Provider,
    summary: "A list whose items hold a free-form field is typed as a tuple, and comes back with another length: \
        \"tuple required\".",
    explanation: "A tuple's length is part of its type, so another length is another type, and Terraform refuses it \
        without comparing values. `computed_fields` cannot help: it makes the value unknown, and keeps its type.",
    what_to_do: "Write the list with the elements that the cluster ends up with.",
    issues: &[1738],
    examples: &[RunAndError("classic-pod-volume-injected")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference), InFinalPlan(of_unknown), InWords(in_words)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let (path, here, actor) = (&leaf.path, place(&leaf.path), leaf.actor(case));
    let is_token = token::is_added_to(case, path);
    let (deed, remedy) = match leaf.list_change {
        _ if !leaf.changes_type => return None,
        Some(ListChange::Resized { .. }) if is_token => {
            (format!("admission adds the service account token to {here}"), None)
        }
        Some(ListChange::Resized { from, to }) if to > from => (
            format!("{actor} adds {} to {here}", count(to - from, "element")),
            super::element_added::append(case, path),
        ),
        Some(ListChange::Resized { from, to }) => {
            (format!("{actor} removes {} from {here}", count(from - to, "element")), None)
        }
        _ if !matches!(case.wanted(path), Some(Type::Tuple(_))) => return None,
        _ if leaf.is_gone() => (format!("{here} comes back unset"), None),
        _ => (
            format!("{actor} fills {here} with {}", count(leaf.actual.as_ref()?.members().count(), "element")),
            case.write_stored(path),
        ),
    };
    let cause_of_change = match is_token {
        true => "Kubernetes adds a volume with the service account's token to every Pod. ",
        false => "",
    };
    let listed = case.computed_entry(path).and_then(|(entry, _)| entry.as_str());
    let finding = leaf
        .finding(case, &CAUSE, format!("{deed}, and the provider has fixed that list's length"))
        .explained(format!("{cause_of_change}{} {}", why_tuple(case, path), CAUSE.explanation))
        .shown_by(listed.map(|entry| format!("{} is in `computed_fields` already, to no effect.", code(entry))))
        .reported_as(is_token.then_some(1738))
        .fixed_by(token::remedies(case, path))
        .fixed_by(remedy)
        .advising_any(case.typed_resource())
        .advising_any((!is_token).then(|| CAUSE.what_to_do.to_owned()));
    Some(finding)
}

/// An unknown list is planned as the schema's tuple of one, whatever it turns out to hold.
fn of_unknown(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let planned =
        leaf.planned.as_ref().filter(|planned| !planned.is_known() && matches!(planned.ty(), Type::Tuple(_)))?;
    let length = leaf.actual.as_ref()?.as_seq()?.len();
    let is_other_length = !matches!(planned.ty(), Type::Tuple(elements) if elements.len() == length);
    let unknown = case.unknown_at(&leaf.path).filter(|_| is_other_length)?;
    let title =
        format!("{} is unknown and planned with one element, and turns out to have {length}", place(&leaf.path));
    let finding = Finding::new(&CAUSE, &leaf.path, title)
        .explained(format!("{} {}", why_tuple(case, &leaf.path), CAUSE.explanation))
        .starting_from_unknown(case, &unknown)
        .advising(TWO_STEPS);
    Some(finding)
}

fn why_tuple(case: &Case<'_>, path: &Path) -> String {
    match case.wanted(path).filter(|ty| !ty.is_dynamic()).and_then(free_form_field) {
        Some(below) if below.steps() == [Step::Index(0)] => {
            "This list's items are free-form, so the provider types it as a tuple.".to_owned()
        }
        Some(below) => format!(
            "{} is free-form, so the provider types the list around it as a tuple.",
            type_place(&path.join(&below))
        ),
        None => "This list is free-form content, so it keeps the type that it is written with: a tuple.".to_owned(),
    }
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    error.type_complaint().filter(|complaint| *complaint == "tuple required")?;
    let token = "Admission adds the service account's token as a volume. If the Pod needs no token, set \
        `automountServiceAccountToken = false`. A Pod in a Deployment or a Job is not affected.";
    let typed = "For a built-in kind, the typed resource, such as `kubernetes_pod_v1`, does not have this problem.";
    let title = format!("the cluster changes the length of {}, which is typed as a tuple", error.here());
    let advice = if error.path == Path::attrs(["spec", "volumes"]) { token } else { CAUSE.what_to_do };
    Some(error.finding(&CAUSE, title).advising(advice).advising(typed))
}
