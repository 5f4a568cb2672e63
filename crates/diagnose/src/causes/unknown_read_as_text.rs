use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unknown-read-as-text",
    owner: Owner::Provider,
    summary: "The provider reads an unknown as the text `74D93920-ED26-11E3-AC10-0800200C9A66`.",
    explanation: "The plugin SDK stores an unknown as that text. Code that does not look out for it takes it for the \
        value, and refuses it. The SDK's own `timeouts` block is such a place.",
    what_to_do: deferral::MAKE_KNOWN,
    examples: &[TypedRun("unknown-timeout")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InAnyError(&["74D93920-ED26-11E3-AC10-0800200C9A66"], |error| {
        error.finding(
            &CAUSE,
            "a value is unknown while planning, and the provider takes the SDK's stand-in for the value",
        )
    }),
    InTypedRun(in_typed_run),
];

fn in_typed_run(case: &TypedCase<'_>) -> Option<Finding> {
    let (plan, block) = (&case.run.plan, Path::attrs(["timeouts"]));
    let timeouts =
        plan.config.at(&block).filter(|_| plan.has_failed() && plan.ty.as_ref().is_some_and(|ty| ty.is_legacy()))?;
    let at = case.at(&timeouts.find(&block, |_, value| !value.is_known())?);
    let finding =
        at.finding(&CAUSE, format!("{} is unknown while planning, and the provider needs it then", at.here()));
    Some(deferral::advise(finding, deferral::trace(&at).0, at.context))
}
