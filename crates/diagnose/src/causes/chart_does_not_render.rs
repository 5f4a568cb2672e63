use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "chart-does-not-render",
    owner: Owner::Configuration,
    summary: "The chart's templates give no valid objects with these values.",
    explanation: "Helm fills the chart's templates with the values, and the result is not valid. The provider only passes \
        that on. A value of another type than the chart expects is the usual reason, as `set` guesses types and \
        adds no quotes.",
    what_to_do: "Run `helm template --debug` with the same values to see the result. Pass values with `values = \
        [yamlencode({ … })]`, and put quotes in a value that the chart does not quote.",
    examples: &[ErrorText(
        "YAML parse error on a/templates/b.yaml",
        "error converting YAML to JSON: yaml: line 4: did not find expected key",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InOtherError(in_words)];

const PHRASES: [&str; 8] = [
    "YAML parse error on",
    "execution error at",
    "nil pointer evaluating",
    "error calling ",
    "values don't meet the specifications",
    "error validating data",
    "cannot be handled as a",
    "error unmarshaling JSON",
];

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    let is_of_helm = error
        .reported
        .provider()
        .map_or(error.says("templates/") || error.reported.mentions("helm"), |it| it == "helm");
    PHRASES.iter().find(|phrase| error.says(phrase)).filter(|_| is_of_helm)?;
    let title = format!(
        "{} does not render to a valid object with these values",
        error.named(r"templates/([\w./-]+\w)", "the chart")
    );
    Some(error.finding(&CAUSE, title))
}
