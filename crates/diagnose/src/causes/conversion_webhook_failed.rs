use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "conversion-webhook-failed",
    owner: Owner::Cluster,
    summary: "The CRD's conversion webhook does not answer.",
    explanation: "The CRD has several versions, and the API server calls the operator's webhook to convert between them. \
        While that fails, no object of this kind can be read or written. The manifest is not at fault.",
    what_to_do: "Check that the operator runs, and correct the Service and the `caBundle` in the CRD's \
        `spec.conversion.webhook.clientConfig`.",
    examples: &[ErrorText(
        "API response status: Failure",
        "conversion webhook for a.test/v1, Kind=A failed: Post \"https://a.b.svc:443/convert\": service \"a\" not \
            found",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InClusterError(&["conversion webhook for "], in_words)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    error.finding(
        &CAUSE,
        format!(
            "the API server cannot reach the CRD's conversion webhook{}",
            super::webhook_unreachable::reason(error)
        ),
    )
}
