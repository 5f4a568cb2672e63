use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "unknown-planned-as-empty",
    owner: Owner::Provider,
    summary: "The provider plans nothing, or too little, for a value that is computed from an unknown.",
    explanation: "The plan made during apply has something that the first plan lacked. That happens when a provider \
        computes the attribute from an input that is unknown while planning, treats the unknown as empty, and plans \
        the result as if it were final. It should have planned an unknown.",
    what_to_do: deferral::MAKE_KNOWN,
    examples: &[TypedMessage(Check::FinalPlan, ".tags_all", r#"new element "Name" has appeared"#)],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

fn in_typed_error(TypedError { at, check, parsed, .. }: &TypedError<'_>) -> Option<Finding> {
    let was_empty = match parsed {
        ParsedMessage::Changed { was: Some(was), .. } => was.is_null() || was.as_str() == Some(""),
        ParsedMessage::ElementAppeared(_) | ParsedMessage::ObjectAppeared | ParsedMessage::BlockKeyChanged => true,
        ParsedMessage::ActualElementUnmatched(_) | ParsedMessage::LengthChanged { .. } => true,
        _ => false,
    };
    if *check != Check::FinalPlan || !was_empty {
        return None;
    }
    let (chain, _) = deferral::trace(at);
    let tags = "`tags_all` merges `tags` with the provider's `default_tags`. Look in both for a value that is unknown \
        while planning, such as `timestamp()`.";
    let finding = at
        .finding(&CAUSE, format!("{} is planned without a part that is only known at apply", at.here()))
        .with_certainty(if chain.links.is_empty() { Certainty::Possible } else { Certainty::Likely })
        .advising_any(is_under(&at.path, &["tags_all"]).then(|| tags.to_owned()));
    Some(deferral::advise(finding, chain, at.context))
}
