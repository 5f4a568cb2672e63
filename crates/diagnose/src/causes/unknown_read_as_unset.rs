use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unknown-read-as-unset",
    owner: Owner::Provider,
    summary: "On an update, an unknown inside a block is planned as if nothing had been set there.",
    explanation: "The plugin SDK first compares each list of blocks as a whole. In that comparison an unknown flag, \
        number or collection reads as `false`, `0` or empty. If the state has just that, and nothing else in those \
        blocks changes, the SDK plans them as they are. During apply the real value contradicts that plan.",
    what_to_do: deferral::MAKE_KNOWN,
    examples: &[TypedRun("unknown-read-as-unset")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedRun(in_typed_run)];

fn in_typed_run(case: &TypedCase<'_>) -> Option<Finding> {
    let (step, event) = case.breaking_step(Rule::UnknownMissed)?;
    let at = case.at(&event.path);
    let finding =
        at.finding(&CAUSE, format!("{} is unknown while planning, and the provider plans it as unset", at.here()));
    Some(deferral::advise(finding.at_step(Some(step)), deferral::trace(&at).0.then(event.sentence.clone()), at.context))
}
