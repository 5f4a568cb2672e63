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

fn in_typed_error(TypedError { at, check, parsed }: &TypedError<'_>) -> Option<Finding> {
    let ParsedMessage::Sensitive = parsed else { return None };
    let usual = match check {
        Check::Apply => {
            "APIs often answer with a secret masked, hashed or left out, and the provider must then keep the \
            planned one."
        }
        _ => "It was computed differently for the plan and during apply.",
    };
    let title = format!("something in {} differs from the plan, and Terraform hides what", at.here());
    Some(at.finding(&CAUSE, title).explained(format!("{} {usual}", CAUSE.explanation)))
}
