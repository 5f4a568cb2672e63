use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unknown-in-set-element",
    owner: Owner::Provider,
    summary: "An element of a set holds an unknown, and the provider plans it differently once that is known.",
    explanation: "An element of a set has no identity but its value. When part of one is unknown, a provider on the \
        legacy SDK often plans its other parts differently from how it will once all is known: null in place of \
        `\"\"`, or without a default. Terraform then finds no element that the planned one could have become.",
    what_to_do: "Write out the element's unset arguments, with their defaults. That often makes both plans agree.",
    examples: &[TypedMessage(
        Check::FinalPlan,
        ".route",
        "planned set element cty.UnknownVal(cty.String) does not correlate with any element in actual",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

fn in_typed_error(TypedError { at, check, parsed, .. }: &TypedError<'_>) -> Option<Finding> {
    if *check == Check::FinalPlan && matches!(parsed, ParsedMessage::BlockCountChanged { from: 1.., .. }) {
        let explanation = "Blocks that hold an unknown cannot be told apart while planning. Older releases of Terraform also plan a `dynamic` block over an unknown as one block.";
        let finding = at.finding(
            &CAUSE,
            format!("the number of {} blocks depends on a value that is unknown while planning", at.here()),
        );
        let finding = finding.explained(explanation).with_certainty(Certainty::Possible);
        return Some(
            deferral::advise(finding, deferral::trace(at).0, at.context)
                .advising("Upgrade Terraform, if it is older than 1.0."),
        );
    }
    let ParsedMessage::PlannedElementUnmatched(Some(element)) = parsed else { return None };
    if *check != Check::FinalPlan || element.is_wholly_known() {
        return None;
    }
    let title =
        format!("an element of the set {} holds an unknown, and is planned differently once that is known", at.here());
    let members = element.as_map().into_iter().flatten();
    let unknown = list(members.filter(|(_, member)| !member.is_wholly_known()).map(|(name, _)| code(name)));
    let (mut chain, _) = deferral::trace(at);
    if !unknown.is_empty() {
        chain = chain.then(format!("Unknown in the planned element: {unknown}."));
    }
    let advice = element.members().any(Value::is_null).then(|| CAUSE.what_to_do.to_owned());
    Some(deferral::advise(at.finding(&CAUSE, title), chain, at.context).advising_any(advice))
}
