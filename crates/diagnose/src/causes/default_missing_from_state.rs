use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "default-missing-from-state",
    owner: Owner::Provider,
    summary: "A new argument's default is planned, and dropped again when the update turns out to be none.",
    explanation: "A newer release of the provider has added this argument, and the older state does not have it. The first \
        plan fills its default in. During apply nothing else turns out to change, so the SDK goes back to the \
        state, where it is null.",
    what_to_do: "Stay on the earlier release of the provider, or apply a real change to this resource once. The provider \
        should add the argument in a state upgrade.",
    examples: &[TypedMessage(Check::FinalPlan, ".verify", r#"was cty.False, but now null"#)],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

fn in_typed_error(TypedError { at, check, parsed, .. }: &TypedError<'_>) -> Option<Finding> {
    let ParsedMessage::Changed { was: Some(was), now: Some(now) } = parsed else { return None };
    let is_default =
        at.is_written().map_or(was.as_bool().is_some(), |is_written| !is_written && was.ty().is_primitive());
    let title = format!(
        "{} is a new argument that the older state lacks, so its default is planned and then dropped",
        at.here()
    );
    (*check == Check::FinalPlan && now.is_null() && is_default && at.path.steps().len() == 1)
        .then(|| at.finding(&CAUSE, title))
}
