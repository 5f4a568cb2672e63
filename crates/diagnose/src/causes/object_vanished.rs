use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "object-vanished",
    owner: Owner::Provider,
    summary: "The provider cannot find the object that it has just written.",
    explanation: "The provider wrote the object, read it back, was told that there is none, and reported it as gone. \
        Either the API was not yet consistent, or the provider looked under the wrong id or without the right to see \
        it. The object probably exists, and Terraform has no record of it.",
    what_to_do: "See whether the object exists. If it does, import it: another apply would make a second one or fail \
        on the name.",
    examples: &[TypedMessage(Check::Apply, "", "Root object was present, but now absent")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

fn in_typed_error(TypedError { at, check, parsed, .. }: &TypedError<'_>) -> Option<Finding> {
    if **parsed != ParsedMessage::ObjectVanished || !at.path.is_root() || *check != Check::Apply {
        return None;
    }
    let finding = at.finding(&CAUSE, "the provider cannot find the object that it has just written");
    Some(finding.advising(CAUSE.what_to_do).advising("Upgrade the provider, or report it: it should retry that read. If it fails every time, check whether the API stores the name in another spelling, such as lower case."))
}
