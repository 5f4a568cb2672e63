use morphscope_replay::Drift;

use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "drift-undone",
    owner: Owner::Cluster,
    summary: "The object was changed or deleted outside Terraform, and the apply undoes that.",
    explanation: "Before it plans, Terraform reads the object again. Whatever then differs from the manifest is planned \
        as a change, although the configuration is as it was.",
    what_to_do: "If the change was meant, make it in the manifest too.",
    examples: &[Run("history-drift-key-removed")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InShownPlan(in_shown_plan), InRun(in_run)];

fn in_run(case: &Case<'_>) -> Vec<Finding> {
    let Some(answer) = case.run.answer.as_ref().filter(|_| case.run.applied.is_some()) else { return Vec::new() };
    let finding = |path: &Path, title: String, rule| {
        Finding::new(&CAUSE, path, title)
            .weighing(Weight::Remark)
            .at_step(case.step(path, &[rule]))
            .advising(CAUSE.what_to_do)
    };
    if case.events(Rule::ObjectGone).next().is_some() {
        let title = "the object was deleted outside Terraform, and is created again".to_owned();
        return vec![finding(&Path::root(), title, Rule::ObjectGone)];
    }
    // What is taken by force has a finding of its own.
    let is_undone = |Drift { path, now, .. }: &&Drift| {
        let stored = case.run.applied.as_ref().and_then(|object| object.at(path)).filter(|it| !it.is_null());
        stored.map(|it| it.without_nulls().to_json()) != now.as_ref().map(Value::to_json)
            && case.written(path).is_some()
            && !answer.conflicts.iter().any(|conflict| path.loose().starts_with(&conflict.path.loose()))
    };
    let drift = case.run.prior.iter().flat_map(|prior| &prior.drift).filter(is_undone);
    drift.map(|it| finding(&it.path, format!("{}, and this apply undoes that", it.clause()), Rule::Drift)).collect()
}

fn in_shown_plan(update: &ShownUpdate<'_>) -> Option<Finding> {
    if let Some((path, _)) = update.changes.first().filter(|_| update.is_drift()) {
        let explanation =
            "Terraform lists what it has read since the last apply. That is no change that it plans to make.";
        let finding = update
            .finding(&CAUSE, path, format!("{} has changed outside Terraform", code(path.readable())))
            .explained(explanation);
        return Some(finding.advising("Run `terraform apply -refresh-only` to store it. Terraform 1.2 and later show only what bears on the plan."));
    }
    // A key with a domain in it is a controller's.
    let is_foreign =
        |(path, it): &(Path, Difference)| last_name(path).contains('/') && it.now.as_ref().is_none_or(Value::is_null);
    let is_unwanted = if update.reported.is_manifest {
        !update.is_edited
    } else {
        update.is_said_to_repeat() || update.known_changes().all(is_foreign)
    };
    let (path, difference) = update.known_changes().next().filter(|_| is_unwanted && update.is_update())?;
    let (here, [was, now]) = (difference.place(&code(path.readable())), difference.sides());
    let is_unset = difference.now.as_ref().is_none_or(Value::is_null);
    let title = match is_unset {
        true => format!("something outside the configuration sets {here}, and Terraform plans to remove it"),
        false => format!("{here} is stored as {was} where the configuration has {now}"),
    };
    let leaving = if update.reported.is_manifest { computed_fields(path) } else { update.ignoring(path) };
    let explanation = "Before it plans, Terraform reads the object again. The API or a controller keeps a value of its own here, so the same change comes back after each apply.";
    let finding = update
        .finding(&CAUSE, path, title)
        .advising(format!("Leave the field to others with {leaving}, or write {was} in the configuration."));
    if update.reported.is_manifest || is_unset {
        let is_of_metadata = !update.reported.is_manifest
            && is_under(path, &["metadata"])
            && update.reported.provider() == Some("kubernetes");
        let everywhere = is_of_metadata
            .then(|| "The provider's `ignore_annotations` and `ignore_labels` do that for every resource.".to_owned());
        return Some(finding.explained(explanation).advising_any(everywhere));
    }
    let either = "The apply does not change the stored value. Either the API or a controller puts its own back, or the field cannot be updated and the provider does not send it.";
    let replace = update
        .reported
        .command("apply -replace", &[])
        .map(|it| format!("If it cannot be updated, {it} makes the object anew with your value."));
    Some(finding.explained(either).with_certainty(Certainty::Possible).advising_any(replace))
}
