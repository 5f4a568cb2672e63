use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "webhook-unreachable",
    owner: Owner::Cluster,
    summary: "The API server cannot call an admission webhook.",
    explanation: "A webhook is registered for this kind, and its Service does not answer. Often the same run has only just \
        installed the operator, or has removed it already. The object itself has not been judged.",
    what_to_do: "Check that the webhook's Pods are ready and that the control plane can reach their port. Make this \
        resource wait for the operator with `depends_on`, or delete the webhook's configuration if the operator \
        is gone.",
    examples: &[ErrorText(
        "API response status: Failure",
        "Internal error occurred: failed calling webhook \"a.test\": Post \"https://a.b.svc:443/x\": no endpoints \
            available for service \"a\"",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] =
    &[InClusterError(&["failed calling webhook", "failed calling admission webhook"], in_words)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let webhook = error.named(r#"webhook "([^"]+)""#, "that checks this kind");
    error.finding(&CAUSE, format!("the API server cannot reach the webhook {webhook}{}", reason(error)))
}

/// Why a call of a webhook failed, as a clause with its colon.
pub fn reason(error: &ManifestError<'_>) -> String {
    let service = error.named(r"https://([\w-]+)\.[\w-]+\.svc", "that it names");
    let namespace =
        error.part(r"https://[\w-]+\.([\w-]+)\.svc").map(|it| format!(" in {}", code(it))).unwrap_or_default();
    match () {
        _ if error.says("not found") => format!(": the Service {service} does not exist{namespace}"),
        _ if error.says("no endpoints") || error.says("refused") => {
            format!(": the Service {service}{namespace} has no Pod that is ready")
        }
        _ if error.says("x509") => ": its certificate does not match the `caBundle`".to_owned(),
        _ if error.says("deadline") || error.says("imeout exceeded") || error.says("i/o timeout") => {
            ": the call times out".to_owned()
        }
        _ => String::new(),
    }
}
