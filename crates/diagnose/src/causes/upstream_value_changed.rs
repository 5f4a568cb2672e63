use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "upstream-value-changed",
    owner: Owner::Configuration,
    summary: "A value that comes from another resource or a data source changes during the apply.",
    explanation: "The provider only passes this argument through, so it is not at fault. Whatever supplies the value gave \
        one for the plan and another during apply. Terraform lets that pass for providers on the legacy SDK, and \
        the error then shows at the next resource.",
    what_to_do: "Look at the upstream resource or data source, and report it to its provider if it planned a value that \
        it then changed. A second apply usually succeeds.",
    examples: &[TypedMessage(
        Check::FinalPlan,
        ".values[0]",
        r#"was cty.StringVal("url: a\nsize: 1\n"), but now cty.StringVal("url: b\nsize: 1\n")"#,
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

/// Arguments that a provider takes as they are given.
const PASSED_THROUGH: [&str; 14] = [
    "values",
    "set",
    "set_sensitive",
    "yaml_body",
    "data",
    "triggers",
    "triggers_replace",
    "keepers",
    "input",
    "environment",
    "app_settings",
    "policy",
    "user_data",
    "value",
];

fn in_typed_error(TypedError { at, check, parsed, difference, .. }: &TypedError<'_>) -> Option<Finding> {
    let is_of_a_value = matches!(
        parsed,
        ParsedMessage::Changed { .. }
            | ParsedMessage::Sensitive
            | ParsedMessage::PlannedElementUnmatched(_)
            | ParsedMessage::ElementVanished(_)
    );
    let argument = at.path.steps().first()?.name().filter(|_| *check == Check::FinalPlan && is_of_a_value)?;
    let here = difference.as_ref().map_or(at.here(), |it| it.place(&at.here()));
    let upstream = at.sources().upstream;
    // Of several references, one whose name is the leaf's is the likeliest.
    let leaf = difference.as_ref().map_or("", |it| last_name(&it.leaf));
    let named = Vec::from_iter(upstream.iter().filter(|it| !leaf.is_empty() && it.contains(leaf)).map(code));
    let is_passed_through =
        PASSED_THROUGH.contains(&&**argument) || argument.ends_with("_id") || argument.ends_with("_ids");
    let source = match (upstream.len(), at.is_written()) {
        (0, None) if difference.is_some() && is_passed_through => "an upstream resource or data source".to_owned(),
        (0, _) => return None,
        _ if named.len() == 1 => list(named),
        (1, _) => code(&upstream[0]),
        _ => format!("one of {}", list(upstream.iter().map(code))),
    };
    let is_recased = difference.as_ref().is_some_and(|it| it.how == How::Case);
    let how = if is_recased {
        "it in another case during apply than for the plan"
    } else {
        "one value for the plan and another during apply"
    };
    let advice = "Refer to the resource that the value first comes from, or write its name in the case that the API answers with.";
    Some(
        at.finding(&CAUSE, format!("{here} comes from {source}, which gives {how}"))
            .advising_any(is_recased.then(|| advice.to_owned())),
    )
}
