use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "tainted-object",
    owner: Owner::Terraform,
    summary: "A create that fails after the object was stored leaves it in the cluster.",
    explanation: "Terraform keeps the result of a failed create in the state, marked as tainted, and replaces a \
        tainted object at the next apply.",
    what_to_do: "To keep the object as it is, run `terraform untaint` before you apply again.",
    examples: &[Run("builtin-empty-args")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InShownPlan(in_shown_plan), InRun(in_run)];

fn in_run(case: &Case<'_>) -> Vec<Finding> {
    let is_stored = case.run.answer.as_ref().is_some_and(|answer| !morphscope_schema::is_refusal(&answer.response));
    if !is_stored
        || !case.run.outcome().is_failure()
        || case.is_update()
        || matches!(case.run.ending, Ending::ConditionFailed)
    {
        return Vec::new();
    }
    let finding = |fate| {
        Finding::new(&CAUSE, &Path::root(), format!("the object was still created, and {fate}"))
            .weighing(Weight::Remark)
    };
    if case.run.applied.is_some() {
        let command = code(format!("terraform untaint {}", morphscope_syntax::shell_word(&case.resource.address)));
        let advice = format!("To keep the object as it is, run {command} before you apply again.");
        return vec![finding("the next apply will destroy and create it again").advising(advice)];
    }
    let explanation = "The provider failed after the cluster had stored the object, so the next apply finds that it \
        already exists.";
    let advice = "Delete the object with `kubectl` before you apply again.";
    vec![finding("Terraform has no record of it").explained(explanation).advising(advice)]
}

fn in_shown_plan(update: &ShownUpdate<'_>) -> Option<Finding> {
    let finding =
        update.finding(&CAUSE, &Path::root(), "an earlier create has failed, and left the object tainted".to_owned());
    let advice = update.reported.command("untaint", &[]).map(|it| format!("To keep the object as it is, run {it}."));
    (update.change.reason == Some("replace_because_tainted")).then(|| finding.advising_any(advice))
}
