use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "chart-not-found",
    owner: Owner::Configuration,
    summary: "Helm cannot fetch the chart.",
    explanation: "The provider fetches the chart where Terraform runs, with the `repository`, `chart` and `version` that \
        are configured. It does not use the logins of the `helm` command.",
    what_to_do: "Try `helm pull` with the same repository, chart and version, and correct them. For a private registry, \
        give the provider its credentials.",
    examples: &[ErrorText(
        "could not download chart",
        "chart \"a\" version \"9\" not found in https://charts.example.org repository",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InOtherError(in_words)];

const PHRASES: [&str; 8] = [
    "missing in charts/ directory",
    "locating chart",
    "locate chart",
    "could not download chart",
    "failed to download",
    "is not a valid chart repository",
    "not found in http",
    "failed to fetch",
];

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    PHRASES
        .iter()
        .find(|phrase| error.says(phrase))
        .filter(|_| error.says("chart") || error.reported.provider() == Some("helm"))?;
    let has = |words: &[&str]| words.iter().any(|it| error.says(it));
    let (title, advice) = match () {
        _ if has(&["missing in charts/"]) => (
            "the chart's dependencies have not been downloaded",
            "Set `dependency_update = true`, or run `helm dependency update` on the chart.",
        ),
        _ if has(&["HTTP response to HTTPS client"]) => (
            "the chart's registry speaks plain HTTP, and the provider uses HTTPS",
            "Put TLS on the registry, or pull the chart with `helm pull --plain-http` and install it from a local path.",
        ),
        _ if has(&["oci://"]) && has(&["not a valid chart repository"]) => (
            "this release of the provider does not read OCI registries",
            "Upgrade the `helm` provider to 2.5.0 or later.",
        ),
        _ if has(&["401", "403", "nauthorized", "denied"]) => (
            "the chart's repository refuses the provider's credentials",
            "Give them as `repository_username` and `repository_password`, or in the provider's registry settings, and check that they have not expired.",
        ),
        _ if has(&["invalid_reference", "protocol handler", "scheme"]) => (
            "the chart's address is not in a form that Helm reads",
            "Put the repository's whole URL in `repository`, with `https://` or `oci://`, and only the name in `chart`.",
        ),
        _ if has(&["not found", "404"]) => {
            ("the repository does not have this chart in this version", CAUSE.what_to_do)
        }
        _ => ("Helm cannot fetch the chart", CAUSE.what_to_do),
    };
    Some(error.finding(&CAUSE, title).advising(advice))
}
