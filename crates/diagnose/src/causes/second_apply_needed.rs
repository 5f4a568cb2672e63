use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "second-apply-needed",
    owner: Owner::Configuration,
    summary: "The apply succeeds with a value that is out of date, and only the next plan has the right one.",
    explanation: "The plan is made from something that is not final yet: a data source that is read before its object \
        exists, or one that is planned as empty, or an unknown that the provider overlooks. Terraform does not plan a \
        resource again if it had no change, so nothing fails.",
    what_to_do: "If this configuration makes the object that is read, refer to its resource in place of the data \
        source. Otherwise apply twice.",
    examples: &[TypedRun("labels-read-too-early")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedRun(in_typed_run)];

fn in_typed_run(case: &TypedCase<'_>) -> Option<Finding> {
    let (run, of_reads) = (case.run, [Rule::ReadDeferred, Rule::ReadPlannedEmpty, Rule::ReadBeforeCreated]);
    let next = run.next.as_ref().filter(|_| run.next_plan().is_some())?;
    let is_reason = |it: &&Event| {
        of_reads.contains(&it.applied)
            || [Rule::UnknownMissed, Rule::UnknownPlannedAsPrior, Rule::SamePlan].contains(&it.applied)
    };
    let at = case.at(&next.changed_places().into_iter().next().unwrap_or_default());
    let title = if next.has_failed() {
        "the next plan fails".to_owned()
    } else {
        format!("the next plan changes {}", at.here())
    };
    let mut finding = at.finding(&CAUSE, title).weighing(Weight::Unsettling);
    finding.evidence = run.events.iter().filter(is_reason).map(|it| it.sentence.clone()).collect();
    (!finding.evidence.is_empty()).then_some(finding)
}
