use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "action-changed",
    owner: Owner::Provider,
    other_owner: Some((Owner::Terraform, "where only the order of a replacement changes")),
    summary: "The plan that is made at apply has another action than the one that was approved.",
    explanation: "The provider chose the action while an argument was unknown, and chooses another when it plans \
        again at apply. Terraform carries out only the action that was approved.",
    what_to_do: "Apply again: the values are known now, so the next plan has the right action.",
    examples: &[
        RunAndError("update-free-form-unknown-replaces on 2.25.2"),
        TypedText(
            "When expanding the plan for a_b.c to include new values learned so far during apply, provider \"a\" \
            changed the planned action from Update to DeleteThenCreate.",
        ),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InEnding(in_ending), InWords(in_words), InTypedError(in_typed_error)];

fn in_ending(case: &Case<'_>, ending: &Ending) -> Option<Finding> {
    let Ending::ActionChanged { planned, actual } = ending else { return None };
    let title = format!("the action changes from {planned} to {actual} once the unknowns are known");
    let finding = Finding::new(&CAUSE, &Path::root(), title)
        .reading([Path::root()])
        .at_step(case.step(&Path::root(), &[Rule::ActionChanged]));
    Some(finding.advising(CAUSE.what_to_do).advising(TWO_STEPS))
}

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let ParsedMessage::ActionChanged { .. } = error.message()? else { return None };
    Some(error.finding(&CAUSE, "the planned action changes once the unknowns are known"))
}

fn in_typed_error(TypedError { at, parsed, .. }: &TypedError<'_>) -> Option<Finding> {
    let ParsedMessage::ActionChanged { from, to } = **parsed else { return None };
    let finding =
        at.finding(&CAUSE, format!("the planned action changes from {} to {} during apply", code(from), code(to)));
    if from.is_replace() && to.is_replace() {
        let explanation = "Only the order of the replacement differs, and Terraform decides that, not the provider. A \
            resource inherits `create_before_destroy` from whatever depends on it, and here that was worked out \
            differently for the plan and for the apply.";
        let advice = "Set `create_before_destroy = true` on this resource itself, or upgrade Terraform.";
        return Some(finding.of_other_owner(true).explained(explanation).advising(advice));
    }
    let advice = "Where a replacement is due, ask for it: `-replace`, or `replace_triggered_by`.";
    Some(deferral::advise(finding, deferral::trace(at).0, at.context).advising(advice))
}
