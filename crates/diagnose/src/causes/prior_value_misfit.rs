use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "prior-value-misfit",
    owner: Owner::Provider,
    summary: "On an update, a value from the state does not fit the type that is planned now.",
    explanation: "On an update, the provider plans each unset or computed field with its value from the state. Where \
        a list holds free-form content, its length and its content are part of its type, and the copied value no \
        longer fits the rest of the plan.",
    what_to_do: "Only an update fails so. Remove the resource from the state and create or import the object afresh.",
    examples: &[RunAndError("release-path-absent-from-prior on 2.4.1")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InFailure(in_failure), InWords(in_words)];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    if case.run.prior.is_none() && case.run.next.is_none() && failure.stage != Stage::Refresh {
        return None;
    }
    let (path, title, explanation) = match &failure.fault {
        Fault::AbsentFromPrior => (
            failure.path.clone(),
            failure.clause(),
            "On an update, the provider plans each unset field with its value from the state. This release fails when \
             the state has no such place, as in a new element of a list.",
        ),
        Fault::Misfit(misfit) if failure.stage == Stage::Plan => {
            let path = misfit.innermost().map_or(failure.path.clone(), |(below, ..)| failure.path.join(&below));
            let title = format!("the value of {} in the state does not fit the type that is planned now", place(&path));
            (path, title, CAUSE.explanation)
        }
        _ if failure.stage == Stage::Refresh => (
            failure.path.clone(),
            format!("the stored object no longer fits the schema at {}", place(&failure.path)),
            "Before each plan, the provider converts the object in the state and in the cluster to the schema's type. \
             The manifest is not at fault: the schema or the stored object is.",
        ),
        _ => return None,
    };
    let finding = Finding::new(&CAUSE, &path, title)
        .explained(explanation)
        .shown_by(sentence(&failure.clause()))
        .fixed_by(set_list(case, &path))
        .advising(CAUSE.what_to_do);
    Some(vec![finding])
}

/// A list that the manifest sets is not copied from the state. One that the user has removed is set to be empty.
fn set_list(case: &Case<'_>, path: &Path) -> Option<Remedy> {
    let prior = case
        .run
        .prior
        .as_ref()
        .filter(|_| case.written(path).is_none() && case.wanted(path).is_some_and(Type::is_sequence))?;
    let (value, how) = match prior.stored.manifest.at(path) {
        Some(_) => (Value::tuple(Vec::new()), "as `[]` instead of leaving it out"),
        None => (
            Value::from_json(json_at(&prior.live, path).filter(|live| !looks_generated(live))?),
            "as the cluster has it",
        ),
    };
    Some(Remedy::write(path, value, format!("write {} {how}", place(path))))
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    (error.type_error == Some(TypeError::PriorMisfit))
        .then(|| error.finding(&CAUSE, "the update does not fit the types that the state has"))
}
