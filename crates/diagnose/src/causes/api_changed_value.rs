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

fn in_typed_error(TypedError { at, check, parsed }: &TypedError<'_>) -> Option<Finding> {
    let here = at.here();
    let (what, advice) = match parsed {
        _ if *check != Check::Apply || **parsed == ParsedMessage::Other => return None,
        ParsedMessage::Changed { was, now } => changed(&here, was.as_ref(), now.as_ref()),
        _ => ("comes back with other elements than were planned".to_owned(), CAUSE.what_to_do.to_owned()),
    };
    let tainted =
        "If this was a create, the object is tainted. `terraform untaint` keeps the next apply from replacing it.";
    Some(at.finding(&CAUSE, format!("{here} {what}")).advising(advice).advising(tainted))
}

/// What happened to a value, and the advice.
fn changed(here: &str, was: Option<&Value>, now: Option<&Value>) -> (String, String) {
    let (planned, actual) = (shown(was), shown(now));
    if was.is_some_and(Value::is_null) {
        (format!("is unset, and comes back as {actual}"), format!("Set {here} to {actual} yourself."))
    } else if now.is_some_and(Value::is_null) {
        let advice =
            format!("If that value means nothing, leave {here} out. Otherwise check that the API has taken it.");
        (format!("is planned as {planned}, and comes back unset"), advice)
    } else {
        let advice =
            "and both mean the same, write it as it comes back. If not, the provider should plan it as unknown.";
        (format!("is planned as {planned}, and comes back as {actual}"), format!("If you set {here} {advice}"))
    }
}
