use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "provider-settings-invalid",
    owner: Owner::Configuration,
    summary: "The provider cannot use one of its settings.",
    explanation: "The provider reads its block and its kubeconfig before it asks the cluster anything. A file or a value \
        that this same run makes is not there yet.",
    what_to_do: "Correct the setting that the error names.",
    examples: &[ErrorText("Invalid attribute in provider configuration", "'host' is not a valid URL")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InClusterError(&PHRASES, in_words)];

const PHRASES: [&str; 14] = [
    "cannot load specified config file",
    "Failed to parse host",
    "Failed to initialize config",
    "no server found for cluster",
    "context was not found for specified context",
    "Invalid attribute in provider configuration",
    "Provider configuration: ",
    "KUBE_INSECURE contains",
    "is not a valid PEM",
    "refers to an invalid path",
    "unable to load root certificates",
    "failed to find any PEM data",
    "cannot load Kubernetes client config",
    "Failed to configure client",
];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let advice = match () {
        _ if error.says("PEM") => {
            "Give certificates and keys as PEM text. One that a cloud's resource has in base64 needs `base64decode()`."
        }
        _ if error.says("invalid path") || error.says("no such file") => {
            "Point `config_path` at a file that exists where Terraform runs, and already while it plans. With a `host` on provider 1.x, set `load_config_file = false`."
        }
        _ if error.says("context") => {
            "Name a context that the kubeconfig has: `kubectl config get-contexts` lists them."
        }
        _ if error.says("URL") => "Write `host` as a whole URL, with `https://`.",
        _ => CAUSE.what_to_do,
    };
    if error.says("invalid path") || error.says("no such file") {
        let later = "If this run writes that file, give the provider `host` and credentials from the cluster's resource instead.";
        return error
            .finding(&CAUSE, "the provider's kubeconfig does not exist when it is configured")
            .advising(advice)
            .advising(later);
    }
    error
        .finding(&CAUSE, format!("the provider cannot use {}", error.named(r"'(\w+)'", "its settings")))
        .advising(advice)
}
