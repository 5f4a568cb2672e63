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

const PHRASES: [&str; 11] = [
    "cannot unmarshal ",
    "malformed chart or values",
    "Helm chart lint",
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
    if error.says("chart requires kubeVersion") {
        let advice = "For `helm_template`, set `kube_version`, as it does not ask the cluster. Otherwise use a version of the chart that fits the cluster.";
        return Some(
            error
                .finding(&CAUSE, "the chart is not for the release of Kubernetes that Helm renders it for")
                .explained("")
                .advising(advice),
        );
    }
    let is_of_helm = error
        .reported
        .provider()
        .map_or(error.says("templates/") || error.reported.mentions("helm"), |it| it == "helm");
    PHRASES.iter().find(|phrase| error.says(phrase)).filter(|_| is_of_helm)?;
    if error.says("unmarshal string into Go value of type map") {
        let finding = error
            .finding(&CAUSE, "an element of `values` is a plain string, and not YAML")
            .explained("`values` takes the texts of files, and not their names.");
        return Some(finding.advising("Wrap a file's name in `file()`, or build the text with `yamlencode()`."));
    }
    let title = format!(
        "{} does not render to a valid object with these values",
        error.named(r"templates/([\w./-]+\w)", "the chart")
    );
    let lint = error.says("malformed chart").then(|| "The provider has linted the chart. Set `lint = false`, which needs provider 1.2.2, or correct what it names.".to_owned());
    Some(error.finding(&CAUSE, title).advising_any(lint))
}
