use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "sensitive-value-changed",
    owner: Owner::Provider,
    summary: "Something differs inside an attribute of which Terraform shows nothing.",
    explanation: "One sensitive value anywhere in an attribute makes Terraform hide every detail, so the difference \
        need not be in the secret itself.",
    what_to_do: "`terraform show -json` prints sensitive values. Compare the plan with the state or with a later \
        plan, and keep both files to yourself.",
    examples: &[TypedMessage(Check::Apply, ".keys", "inconsistent values for sensitive attribute")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

fn in_typed_error(TypedError { at, check, parsed, .. }: &TypedError<'_>) -> Option<Finding> {
    let ParsedMessage::Sensitive = parsed else { return None };
    let title = format!("something in {} differs from the plan, and Terraform hides what", at.here());
    let finding = |usual: &str| at.finding(&CAUSE, title.clone()).explained(format!("{} {usual}", CAUSE.explanation));
    Some(match check {
        Check::Apply => finding("APIs often answer with a secret masked, hashed or left out, and the provider must then keep the planned one.")
            .advising("Report it to the provider. Meanwhile, set the optional arguments in it yourself, and leave out the empty ones."),
        _ => finding("Whatever feeds it may have changed during the apply, or the provider may have planned it wrongly.")
            .with_certainty(Certainty::Possible)
            .advising("Look in its expression for a data source, a file or another resource that changes in the same run. A second apply usually succeeds."),
    })
}
