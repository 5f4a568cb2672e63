use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "localhost-fallback",
    owner: Owner::Configuration,
    summary: "The provider has no address for the cluster, and falls back to localhost.",
    explanation: "With no `host` and no kubeconfig, the client falls back to `localhost`. Settings count as missing while \
        they are unknown, as when they come from a cluster that this run creates or changes, or from a data \
        source that is not read until apply.",
    what_to_do: "Take the settings from the outputs of the cluster's resource or module, and not from a data source. Or \
        apply the cluster's change in an earlier run, with `-target`.",
    examples: &[ErrorText(
        "Get \"http://localhost/api/v1/namespaces/a\": dial tcp 127.0.0.1:80: connect: connection refused",
        "",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InClusterError(
    &["://localhost/api", "://localhost/version", "dial tcp 127.0.0.1:80:", "dial tcp [::1]:80:", "localhost:8080"],
    in_words,
)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let finding = error.finding(
        &CAUSE,
        "the provider's settings are missing or unknown while planning, so it falls back to `localhost`",
    );
    super::cluster_unreachable::with_settings(finding, error)
}
