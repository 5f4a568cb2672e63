use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "known-became-unknown",
    owner: Owner::Provider,
    summary: "The provider plans a value as known, and takes that back during apply.",
    explanation: "The provider keeps this attribute as it is unless some argument changes. While planning, that \
        argument was unknown, or its file was not written yet, and the provider took it for unchanged. During apply \
        it sees the change and wants to compute the attribute again, which the plan no longer allows.",
    what_to_do: deferral::MAKE_KNOWN,
    examples: &[TypedMessage(Check::FinalPlan, ".version", "was known, but now unknown")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

fn in_typed_error(TypedError { at, parsed, .. }: &TypedError<'_>) -> Option<Finding> {
    let became_unknown = matches!(parsed, ParsedMessage::Changed { now: Some(now), .. } if !now.is_known());
    if **parsed != ParsedMessage::BecameUnknown && !became_unknown {
        return None;
    }
    let title = format!("{} is planned as known, and turns out to need computing again", at.here());
    Some(deferral::advise(at.finding(&CAUSE, title), deferral::trace(at).0, at.context))
}
