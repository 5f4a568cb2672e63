use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "invalid-plan",
    owner: Owner::Provider,
    summary: "The provider plans something other than what is configured.",
    explanation: "A provider may plan the configured value, keep the prior one in its place, or choose a value for a \
        computed attribute that is not set. It may not default or normalise anything else. Nothing has been applied.",
    what_to_do: "Report it to the provider, with this error.",
    examples: &[
        RecordedError("edge-null-in-free-form-map"),
        TypedMessage(Check::ValidPlan, ".port", "planned value cty.NumberIntVal(1) for a non-computed attribute"),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InWords(in_words), InTypedError(in_typed_error)];

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let (path, written, planned) = error.altered()?;
    let here = place(&path);
    let finding = error.finding(&CAUSE, format!("the provider alters {here} in the manifest itself"));
    Some(finding.shown_by(format!("{here} is configured as {} and planned as {}.", short(written), short(planned))))
}

fn in_typed_error(TypedError { at, check, parsed, reported, .. }: &TypedError<'_>) -> Option<Finding> {
    let here = at.here();
    Some(match parsed {
        _ if *check != Check::ValidPlan => return None,
        ParsedMessage::NotComputed if reported.errors.iter().any(|it| it.says("planned for existence")) => at
            .finding(&CAUSE, format!("the plan has a {here} block that the configuration lacks"))
            .explained("Older releases of Terraform hand a provider an absent single block as one that is empty. Otherwise the provider itself has added it.")
            .with_certainty(Certainty::Possible)
            .advising("Upgrade Terraform. Until then, write the block as empty, or stay on the earlier release of the provider."),
        ParsedMessage::NotComputed => at
            .finding(&CAUSE, format!("the provider plans a value for {here}, which is neither set nor computed"))
            .advising(format!("Set {here} to the value that the provider plans, until it marks it as computed.")),
        ParsedMessage::NotAsConfigured { planned, .. } => at
            .finding(&CAUSE, format!("the provider plans {here} differently from how it is configured"))
            .advising(format!("Write {here} as the provider plans it: {}.", shown(planned.as_ref()))),
        _ => at.finding(&CAUSE, format!("the provider's plan for {here} breaks Terraform's rules")),
    })
}
