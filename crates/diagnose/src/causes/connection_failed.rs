use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "connection-failed",
    owner: Owner::Cluster,
    other_owner: Some((Owner::Configuration, "where the certificate is not trusted")),
    summary: "The provider cannot connect to the API server.",
    explanation: "The provider has an address, and no request gets through to it. A private endpoint, a cluster that is \
        not ready or is gone, and settings that belong to an earlier cluster all look like this.",
    what_to_do: "From where Terraform runs, try the same `host` and certificate with `kubectl get --raw /version`. \
        Correct the network or the settings.",
    examples: &[ErrorText(
        "Invalid configuration for API client",
        "Get \"https://192.0.2.1/apis\": dial tcp 192.0.2.1:443: i/o timeout",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InClusterError(
    &["dial tcp", "x509: ", "TLS handshake timeout", "connection reset by peer", "http2: client connection lost"],
    in_words,
)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    if ["https://registry.", "connect to registry", "index.yaml", "chart repository"].iter().any(|it| error.says(it)) {
        let advice = "Check the proxy and the CA certificates of the machine where Terraform runs.";
        let finding =
            error.finding(&CAUSE, "this machine cannot reach the registry, or does not trust its certificate");
        return finding.explained("No cluster is involved yet.").of_other_owner(true).advising(advice);
    } else if error.says("x509: ") {
        let advice = "Give the provider this cluster's `cluster_ca_certificate`, and a `host` that the server's certificate names.";
        return error
            .finding(&CAUSE, "the provider does not trust the API server's certificate")
            .explained(
                "The certificate authority in the provider's settings is missing, or is that of another cluster.",
            )
            .of_other_owner(true)
            .advising(advice);
    }
    let how = [
        ("no such host", ": its name does not resolve"),
        ("refused", ": nothing listens there"),
        ("timeout", ": the connection times out"),
    ];
    let how = how.into_iter().find(|(words, _)| error.says(words)).map_or("", |(_, how)| how);
    error.finding(&CAUSE, format!("the provider cannot connect to the API server{how}"))
}
