use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "cluster-request-failed",
    owner: Owner::Cluster,
    summary: "A request of the provider's to the cluster fails.",
    explanation: "The provider asks the cluster for its kinds, its schemas and the object. One of those requests has \
        failed, and the end of the error is the cluster's own answer.",
    what_to_do: "Try the same with `kubectl`, as the same user. If it is discovery that fails, `kubectl get apiservices` \
        shows which API is not available.",
    examples: &[ErrorText(
        "Failed to discover scope of resource",
        "the server is currently unable to handle the request",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InOtherError(in_words)];

const PHRASES: [&str; 24] = [
    "Failed to discover scope",
    "Failed to determine if resource",
    "failed to apply",
    "Cannot GET resource",
    "after wait conditions",
    "Error deleting resource",
    "Invalid configuration for API client",
    "RESTMapper",
    "ynamic client",
    "Failed to get data source",
    "Failed determine if resource",
    "Failed to determine resource GroupVersion",
    "Failed to determine GroupVersionResource",
    "Failed to determine the type of the resource",
    "Failed to determine resource type from GVK",
    "failed to determine resource type ID",
    "failed to determine resource GVR",
    "failed get OpenAPI spec",
    "unable to retrieve the complete list of server APIs",
    "currently unable to handle the request",
    "could not find the requested resource",
    "Kubernetes cluster unreachable",
    "context deadline exceeded",
    "etcdserver: ",
];

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    PHRASES.iter().find(|phrase| error.says(phrase)).filter(|_| error.reported.may_be_of_a_cluster())?;
    let title =
        format!("a request to the cluster fails with {}", error.named(r"([^: ][^:]{8,}[^: ])[: ]*$", "an error"));
    Some(error.finding(&CAUSE, title).with_certainty(Certainty::Possible))
}
