use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "postcondition-failed",
    owner: Owner::Configuration,
    summary: "A `postcondition` of the resource does not hold.",
    explanation: "Terraform checks a postcondition against the plan, and again against the stored object if it reads \
        an unknown. `self.object` has the cluster's defaults, and never has `status`.",
    what_to_do: "Change the manifest or the condition. To wait for a status, use a `wait` block.",
    examples: &[RunAndError("history-postcondition-at-plan"), Run("history-postcondition-on-status")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] =
    &[InEnding(in_ending), InApplyError(&["Resource postcondition failed"], |error| error.finding(&CAUSE, TITLE))];

const TITLE: &str = "a postcondition does not hold";

fn in_ending(case: &Case<'_>, ending: &Ending) -> Option<Finding> {
    let Ending::ConditionFailed = ending else { return None };
    let (step, event) = case.events(Rule::ConditionFailed).next()?;
    let finding = Finding::new(&CAUSE, &Path::root(), TITLE).reading([Path::root()]).shown_by(event.sentence.clone());
    let kept = case
        .run
        .reached_apply
        .then(|| "The object is stored and in the state: a postcondition undoes nothing.".to_owned());
    Some(finding.shown_by(kept).written_at(event.source).at_step(Some(step)).advising(CAUSE.what_to_do))
}
