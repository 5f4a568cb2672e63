use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unknown-after-apply",
    owner: Owner::Provider,
    summary: "The provider leaves a planned unknown without a value.",
    explanation: "The attribute was planned as unknown, and the provider did not set it during apply, not even to \
        null. This often follows another error, after which the provider returned early.",
    what_to_do: "Look for an earlier error on the same resource. If the attribute can be set, setting it avoids the \
        unknown.",
    examples: &[TypedText("After the apply operation, the provider still indicated an unknown value for a_b.c.id.")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

fn in_typed_error(TypedError { at, parsed, .. }: &TypedError<'_>) -> Option<Finding> {
    let ParsedMessage::StillUnknown = parsed else { return None };
    let title = format!("the provider leaves {} unknown after apply", at.here());
    Some(at.finding(&CAUSE, title).with_certainty(Certainty::Certain))
}
