use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unknown-dynamic-block",
    owner: Owner::Provider,
    summary: "On an update, a `dynamic` block whose `for_each` is unknown hides something from the plan.",
    explanation: "An unknown `for_each` makes the whole list of blocks unknown, and that mostly applies. It fails in two \
        ways. An argument in those blocks may turn out to force a replacement, where an update was planned. Or the \
        blocks turn out not to change, and an empty map elsewhere in the resource goes back to null.",
    what_to_do: deferral::MAKE_KNOWN,
    examples: &[
        TypedRun("unknown-block-hides-replacement"),
        TypedMessage(Check::FinalPlan, ".selector[0].labels", "was cty.MapValEmpty(cty.String), but now null"),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

pub fn loses_empty_map(message: &ParsedMessage) -> bool {
    let is_empty_map = |value: &Value| value.as_map().is_some_and(|entries| entries.is_empty());
    matches!(message, ParsedMessage::Changed { was: Some(was), now: Some(now) } if is_empty_map(was) && now.is_null())
}

fn in_typed_error(TypedError { at, check, parsed, .. }: &TypedError<'_>) -> Option<Finding> {
    let outcome = match parsed {
        _ if *check != Check::FinalPlan => return None,
        ParsedMessage::ActionChanged { from, to } if !from.is_replace() && to.is_replace() => {
            "an update is planned where a replacement is due".to_owned()
        }
        _ if loses_empty_map(parsed) => format!("{} is planned as an empty map, and goes back to null", at.here()),
        _ => return None,
    };
    let (outline, address) = (&at.context.outline, at.address.as_ref());
    let dynamic: Vec<_> =
        address.iter().flat_map(|it| outline.all_written(it)).filter(|it| it.content.is_some()).collect();
    let unknown = dynamic.iter().find_map(|block| Some((block, at.context.why_unknown_at(address?, &block.path)?.0)));
    let Some((block, chain)) = unknown else {
        let may_have_one = !dynamic.is_empty() || address.is_none_or(|it| outline.resource(it).is_none());
        let finding = at.finding(&CAUSE, format!("the `for_each` of a `dynamic` block is unknown, so {outcome}"));
        return (may_have_one && loses_empty_map(parsed)).then(|| finding.with_certainty(Certainty::Possible));
    };
    let name = code(format!("dynamic \"{}\"", last_name(&block.path)));
    let finding = at.finding(&CAUSE, format!("the `for_each` of {name} is unknown while planning, so {outcome}"));
    Some(deferral::advise(finding.written_at(Some(block.expr.span)), chain, at.context))
}
