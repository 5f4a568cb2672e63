use super::prelude::*;
use crate::typed::FirstCause;

pub static CAUSE: Cause = Cause {
    id: "perpetual-diff",
    owner: Owner::Configuration,
    other_owner: Some((Owner::Provider, "where it plans something else than it stores")),
    summary: "Every plan shows changes, for another reason than a null.",
    explanation: "Functions such as `timestamp()`, `uuid()` and `bcrypt()` give a new value in every run, so there \
        is always something to apply.",
    what_to_do: "Keep the value in a resource that changes only when it should, such as `terraform_data` with \
        `ignore_changes`.",
    examples: &[Run("edge-timestamp")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] =
    &[InShownPlan(in_shown_plan), InNextPlan(in_next_plan), InTypedRun(in_typed_run)];

fn in_next_plan(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let (path, here) = (&leaf.path, place(&leaf.path));
    let later = |path: &Path| case.resource.afterwards.as_ref()?.manifest.at(path);
    let renewed = |path: &Path, what: &str| {
        Finding::new(&CAUSE, path, format!("{what} is computed again in every plan")).advising(CAUSE.what_to_do)
    };
    let unstable =
        |title: String, explanation| Finding::new(&CAUSE, path, title).of_other_owner(true).explained(explanation);
    let finding = if let Some(unknown) = path.prefixes().find(|prefix| later(prefix).is_some_and(|it| !it.is_known())) {
        renewed(&unknown, &place(&unknown))
    } else if path.is_root() && later(path).is_some() {
        renewed(path, "a part of the manifest")
    } else if later(path).is_some_and(|value| !value.is_wholly_known()) {
        renewed(path, &format!("a part of {here}"))
    } else if path.is_root() {
        let explanation = "The provider types the object in one way when it plans, and in another when it reads it \
            back. Terraform takes that for a change.";
        unstable("the planned object has the stored values, but not their types".to_owned(), explanation)
    } else {
        let [stored, planned] = [&leaf.actual, &leaf.planned]
            .map(|side| side.as_ref().map_or("nothing".to_owned(), |it| case.show(path, it)));
        let explanation = "What the provider plans here is not what it stores after the apply, so the next plan finds \
            the same difference again.";
        unstable(format!("{here} goes from {stored} to {planned} in every plan"), explanation)
            .fixed_by(case.compute(path))
    };
    Some(finding.at_step(case.step(path, &[Rule::PerpetualDiff])))
}

fn in_typed_run(case: &TypedCase<'_>) -> Option<Finding> {
    let next = case.run.next.as_ref().filter(|_| case.run.next_plan().is_some())?;
    let at = case.at(&next.changed_places().into_iter().next()?);
    let (chain, _) = at.why_unknown().filter(|(chain, _)| matches!(chain.first_cause, FirstCause::Function(_)))?;
    let mut finding = at.finding(&CAUSE, format!("{} is computed again in every plan", at.here()));
    finding.evidence = chain.sentences();
    Some(finding.weighing(Weight::Unsettling))
}

/// Of what changes, nothing is both known and shown.
fn in_shown_plan(update: &ShownUpdate<'_>) -> Option<Finding> {
    let is_secret = |it: &Difference| it.now.as_ref().is_some_and(Value::is_sensitive);
    if update.reported.is_manifest
        || !update.is_update()
        || !update.is_said_to_repeat()
        || update.known_changes().any(|(_, it)| !is_secret(it))
    {
        return None;
    }
    let is_written = |path: &Path| update.at(path).is_written() == Some(true);
    let (path, difference) =
        update.changes.iter().min_by_key(|(path, it)| (!is_secret(it), !is_written(path), path.steps().len()))?;
    let (at, here) = (update.at(path), code(path.readable()));
    let from = at.sources().upstream.first().map(|it| format!(" from {}", code(it))).unwrap_or_default();
    if is_secret(difference) {
        let explanation =
            "A token or a password that is fetched or hashed anew in each run differs from the one in the state.";
        let advice = format!(
            "Give such a credential to the provider's block, where it is not stored. Or add {}.",
            update.ignoring(path)
        );
        return Some(
            update
                .finding(&CAUSE, path, format!("{here} gets a new secret value{from} in every run"))
                .explained(explanation)
                .advising(advice),
        );
    }
    let chain = deferral::trace(&at).0;
    let explanation = "A value that is unknown while planning counts as a change. It is unknown in every plan if it comes from `timestamp()`, or from a data source that a `depends_on` keeps from being read.";
    let certainty = if chain.links.is_empty() { Certainty::Possible } else { Certainty::Likely };
    let finding = update.finding(&CAUSE, path, format!("{here} gets a value{from} that is unknown in every plan"));
    let mut finding = deferral::advise(finding.explained(explanation).with_certainty(certainty), chain, at.context);
    finding.advice.pop();
    Some(finding)
}
