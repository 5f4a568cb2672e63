use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "credential-plugin-failed",
    owner: Owner::Configuration,
    summary: "The program that is to fetch a token for the provider does not give one.",
    explanation: "The provider runs the command of its `exec` block, or of the kubeconfig, on the machine where Terraform \
        runs. It has to be installed there, be logged in, and answer in the `api_version` that is configured.",
    what_to_do: "Run that command by hand where Terraform runs, with the same arguments and environment, and correct what \
        it complains of.",
    examples: &[ErrorText(
        "Invalid configuration for API client",
        "getting credentials: exec: executable aws not found",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InClusterError(
    &[
        "getting credentials: ",
        "exec plugin: invalid apiVersion",
        "exec plugin is configured to use API version",
        "Auth Provider found for name",
        "auth plugin has been removed",
    ],
    in_words,
)];

fn in_words(error: &ManifestError<'_>) -> Finding {
    let program = error.named(r#"executable "?([\w./-]+)"#, "the credential plugin");
    let (title, advice) = match () {
        _ if error.says("v1alpha1") || error.says("invalid apiVersion") => (
            "the `exec` plugin and the provider use different versions of the credentials API".to_owned(),
            "Set `api_version = \"client.authentication.k8s.io/v1beta1\"` in `exec` or the kubeconfig, and upgrade the program that it runs.".to_owned(),
        ),
        _ if error.says("not found") => (format!("{program} is not installed where Terraform runs"), format!("Install {program} there, on the `PATH`, or give the provider a `token`.")),
        _ if error.says("Auth Provider") || error.says("has been removed") => (
            "the kubeconfig has an `auth-provider` that this client no longer has".to_owned(),
            "Use the cloud's `exec` plugin instead, such as `gke-gcloud-auth-plugin` or `kubelogin`.".to_owned(),
        ),
        _ => (format!("{program} fails to give the provider a token"), CAUSE.what_to_do.to_owned()),
    };
    error.finding(&CAUSE, title).advising(advice)
}
