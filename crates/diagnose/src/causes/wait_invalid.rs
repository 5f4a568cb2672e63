use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "wait-invalid",
    owner: Owner::Configuration,
    summary: "The provider cannot use the `wait` or the `timeouts` block.",
    explanation: "A timeout is a number with a unit, of which `h` is the largest. A `wait` has one of `rollout`, \
        `condition` and `fields`. Only a Deployment, a DaemonSet and a StatefulSet have a rollout. The \
        paths and the patterns of `fields` are read only once the object is stored.",
    what_to_do: "Write timeouts as `30s`, `10m` or `24h`. In `fields`, write each key as a plain path such as \
        `status.conditions[0].status`, and each value as a regular expression.",
    examples: &[
        RunAndError("history-timeouts-words"),
        RunAndError("history-wait-two-kinds"),
        RunAndError("history-wait-bad-path"),
        RunAndError("history-wait-rollout-configmap"),
        Run("history-wait-mismatch"),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InPlanError(&["Error parsing timeout for"], |error| error.finding(&CAUSE, "a timeout is not a duration")),
    InPlanError(&["Invalid wait configuration"], |error| error.finding(&CAUSE, "`wait` has more than one way to wait")),
    InApplyError(&["invalid regular expression: \"", "invalid field path \""], |error| {
        error.finding(&CAUSE, "a path or a pattern in `wait` cannot be read")
    }),
    InApplyError(&["no status viewer has been implemented"], |error| {
        error.finding(&CAUSE, "`wait` is for a rollout, and this kind has none")
    }),
];

fn in_failure(_: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::BadSetting(_) = failure.fault else { return None };
    Some(vec![
        Finding::new(&CAUSE, &failure.path, failure.clause()).written_at(failure.span).advising(CAUSE.what_to_do),
    ])
}
