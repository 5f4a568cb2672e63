use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "stale-value-planned",
    owner: Owner::Provider,
    summary: "The plan keeps a computed attribute's old value, which the update changes.",
    explanation: "The provider plans the prior value from the state, and the API gives a new one with each update. It has \
        to plan such an attribute as unknown: in the plugin framework, by removing `UseStateForUnknown` from it.",
    what_to_do: "Report it to the provider. The update itself has been made, so the next plan is usually empty.",
    examples: &[TypedMessage(
        Check::Apply,
        ".updated_at",
        r#"was cty.StringVal("2024-01-01T00:00:00Z"), but now cty.StringVal("2024-02-01T00:00:00Z")"#,
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InTypedError(in_typed_error)];

/// What the names of attributes that an API keeps up to date have in them.
const KEPT_BY_API: [&str; 12] = [
    "updated",
    "modified",
    "last_",
    "revision",
    "etag",
    "fingerprint",
    "generation",
    "timestamp",
    "_at",
    "metadata",
    "resource_version",
    "status",
];

fn in_typed_error(TypedError { at, check, difference, .. }: &TypedError<'_>) -> Option<Finding> {
    let difference = difference.as_ref().filter(|it| *check == Check::Apply && it.how == How::Other)?;
    let has_both = [&difference.was, &difference.now].iter().all(|it| it.as_ref().is_some_and(|it| !it.is_null()));
    let names = || at.path.steps().iter().filter_map(Step::name);
    let looks_so = names().any(|name| {
        KEPT_BY_API.iter().any(|part| if part.starts_with('_') { name.ends_with(part) } else { name.contains(part) })
    });
    // A counter or a time, by its values.
    let [was, now] = [&difference.was, &difference.now].map(|it| it.as_ref().map(Value::to_json).unwrap_or_default());
    let has_risen = was.as_f64().zip(now.as_f64()).is_some_and(|(was, now)| was > 1e6 && was < now && now < was * 1.1);
    let is_time = |it: &serde_json::Value| looks_generated(it) && it.as_str().is_some_and(|it| it.contains(':'));
    let looks_so = looks_so
        || has_risen
        || is_time(&was) && is_time(&now) && was.as_str().map(str::len) == now.as_str().map(str::len);
    let is_computed = at.is_written().map_or(looks_so, |is_written| !is_written);
    let title = format!("the plan keeps the old value of {}, which the update changes", at.here());
    (has_both && is_computed).then(|| at.finding(&CAUSE, title))
}
