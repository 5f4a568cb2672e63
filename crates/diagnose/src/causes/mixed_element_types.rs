use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "mixed-element-types",
    owner: Owner::Provider,
    summary: "The members of a map or a list hold free-form content, and so differ in type.",
    explanation: "The schema lets each member hold free-form content, so each has the type of what is in it. The \
        provider still puts them into a Terraform list or map, which has one type for all. They would have to agree in \
        every attribute, and even in the length of every inner list. The cluster has no such rule.",
    what_to_do: "Give every member the same keys and the same lengths of lists, or apply this object with a tool that \
        sends YAML as it is. For a list, a later release may help.",
    issues: &[1576],
    examples: &[RunAndError("report-map-of-freeform")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] =
    &[InFailure(in_failure), InFailure(of_empty_tuple), InWords(in_words), InWords(in_crash)];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::Misfit(Misfit::Mixed { .. } | Misfit::Member { .. }) = failure.fault else { return None };
    let path = failure.path.parent().unwrap_or_default();
    let is_list = failure.path.last().is_some_and(|step| step.name().is_none());
    // An object fails its check when a sibling in the list around it has changed the type that they share.
    let is_object = matches!(case.wanted(&path), Some(Type::Object(_)));
    let list = path
        .prefixes()
        .rev()
        .find(|it| is_object && it.last().is_some_and(|step| step.name().is_none()))
        .and_then(|it| it.parent());
    let (is_list, path) = (is_list || list.is_some(), list.unwrap_or(path));
    let members = if is_list { "elements" } else { "entries" };
    let whose = if failure.stage == Stage::ReadBack { " in the cluster's answer" } else { "" };
    let title =
        format!("the {members} of {} differ in shape{whose}, and the provider needs one type for all", place(&path));
    let finding = Finding::new(&CAUSE, &path, title)
        .reading([path.clone()])
        .shown_by(sentence(&failure.clause()))
        .reported_as(is_list.then_some(1576))
        .at_step(case.step(&failure.path, &[failure.fault.rule()]))
        .advising(CAUSE.what_to_do);
    Some(vec![finding])
}

/// The message is the same, though the types that it names do not differ.
fn of_empty_tuple(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::EmptyTuple = failure.fault else { return None };
    let title = format!("this release cannot compare the type of a free-form `[]` in {}", place(&failure.path));
    let finding = Finding::new(&CAUSE, &failure.path, title)
        .explained(
            "The provider checks that all members of a list or a map have one type. Before 2.8.0, the type of an empty \
             list in a free-form field differs even from itself, so the check fails on a single member.",
        )
        .shown_by(sentence(&failure.clause()))
        .at_step(case.step(&failure.path, &[failure.fault.rule()]))
        .advising("Upgrade the provider to 2.8.0 or later, or leave the empty list out.");
    Some(vec![finding])
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    (error.type_error == Some(TypeError::MixedElements))
        .then(|| error.finding(&CAUSE, "the free-form members of one list or map differ in type"))
}

fn in_crash(error: &ManifestError<'_>) -> Option<Finding> {
    let Some(TypeError::MixedOnArrival) = error.type_error else { return None };
    let explanation = "The provider hands Terraform such a collection where maps of free-form values are nested in a \
        map. The crash names no resource, though, and other providers and some expressions can cause it too.";
    let advice = "Look for a map of maps in a manifest, and give every inner value the same shape. Leave empty inner \
        maps out.";
    Some(error.finding(&CAUSE, "the members of one list or map differ in type").explained(explanation).advising(advice))
}
