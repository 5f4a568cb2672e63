use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "api-changed-value",
    owner: Owner::Provider,
    summary: "The provider stores what its API answered, and that is not what was planned.",
    explanation: "The change was made. The provider then stored the API's answer, in which this value is defaulted, \
        normalised, reordered or left out. A provider must either keep the planned value where the two mean the \
        same, or plan the attribute as unknown.",
    what_to_do: "Compare the attribute in `terraform state show` with the configuration, and write it as the API \
        keeps it.",
    examples: &[TypedMessage(Check::Apply, ".tier", r#"was null, but now cty.StringVal("basic")"#)],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

fn in_typed_error(TypedError { at, check, parsed, difference, reported }: &TypedError<'_>) -> Option<Finding> {
    let here = difference.as_ref().map_or(at.here(), |it| it.place(&at.here()));
    let (what, explanation, advice) = match (parsed, difference) {
        _ if *check != Check::Apply || **parsed == ParsedMessage::Other => return None,
        (_, Some(_)) if ["password", "secret", "token"].iter().any(|it| last_name(&at.path).ends_with(it)) => (
            "comes back masked, encrypted or not at all".to_owned(),
            "An API seldom returns a secret as it was given, so the provider has to keep the planned one.",
            "Upgrade the provider, or report it. Until then, set the secret outside Terraform.".to_owned(),
        ),
        (_, Some(it))
            if matches!(at.path.last(), Some(Step::Index(_)))
                && it.now.as_ref().is_some_and(|it| it.as_str().is_some()) =>
        {
            (
                format!("is planned as {}, and comes back as {}", it.sides()[0], it.sides()[1]),
                "Most likely the API keeps this list in an order of its own. The provider should make it a set, or keep the configured order.",
                "Write the elements in the order that `terraform state show` has.".to_owned(),
            )
        }
        (_, Some(difference)) => changed(difference),
        (ParsedMessage::ElementAppeared(_), _) => (
            "comes back with an element that was not planned".to_owned(),
            ADDED,
            "Write that element in the configuration too.".to_owned(),
        ),
        (&&ParsedMessage::BlockCountChanged { from, to } | &&ParsedMessage::LengthChanged { from, to }, _) => {
            let what = format!("is planned with {}, and comes back with {to}", count(from, "element"));
            match from < to {
                true => (
                    what,
                    ADDED,
                    "Write what was added, as `terraform state show` has it, in the configuration too.".to_owned(),
                ),
                false => (
                    what,
                    LOST,
                    "Check that the API accepts each, and leave out any that is empty or is there twice.".to_owned(),
                ),
            }
        }
        (ParsedMessage::ElementVanished(_), _) => (
            "comes back without an element that was planned".to_owned(),
            LOST,
            "Check that the API accepts that element, and leave out any that is empty or is there twice.".to_owned(),
        ),
        (ParsedMessage::PlannedElementUnmatched(Some(element)), _) if element.members().any(Value::is_null) => {
            let unset =
                list(element.as_map().into_iter().flatten().filter(|(_, it)| it.is_null()).map(|(name, _)| code(name)));
            (
                "has an element that comes back changed".to_owned(),
                IN_SET,
                format!("Set {unset} in each element to what `terraform state show` has."),
            )
        }
        _ => ("comes back other than it was planned".to_owned(), CAUSE.explanation, CAUSE.what_to_do.to_owned()),
    };
    Some(
        at.finding(&CAUSE, format!("{here} {what}"))
            .explained(explanation)
            .advising(advice)
            .advising(reported.untaint_advice()),
    )
}

const ADDED: &str = "The API fills in a value of its own, and the provider stores it. It should mark the attribute as computed, so that it is planned as unknown, or leave it as configured.";
const LOST: &str = "The API's answer does not have this value, and the provider overwrites the planned one with that. Either the API ignores it or never returns it, or the provider does not send or read it.";
const IN_SET: &str = "A set's elements are compared whole. Most likely the API has filled in an attribute that was null, and the provider has not planned it as unknown.";

/// What happened to a value, why, and the advice.
fn changed(difference: &Difference) -> (String, &'static str, String) {
    let [was, now] = difference.sides();
    let is_unset = |side: &Option<Value>| side.as_ref().is_none_or(Value::is_null);
    if is_unset(&difference.was) {
        (
            format!("is not set, and comes back as {now}"),
            ADDED,
            format!("Until the provider is fixed, set it to {now} yourself."),
        )
    } else if is_unset(&difference.now) {
        let advice = "Check whether the API has taken the value, and leave it out if it has no effect. The provider should keep the planned value.";
        (format!("is planned as {was}, and comes back unset"), LOST, advice.to_owned())
    } else {
        let advice = format!(
            "If you set it, the API keeps another value: write it as {now}. If you do not, the provider has planned the old value from the state, and should plan it as unknown."
        );
        (format!("is planned as {was}, and comes back as {now}"), CAUSE.explanation, advice)
    }
}
