use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "object-changed-meanwhile",
    owner: Owner::Cluster,
    summary: "Something else changed the object between the provider's read and its write.",
    explanation: "The request has a `resourceVersion`, and the object has moved on since. Either the manifest holds one \
        from exported YAML, or a controller wrote at the same moment.",
    what_to_do: "Remove `metadata.resourceVersion` from the manifest if it is there. Otherwise apply again.",
    examples: &[ErrorText(
        "API response status: Failure",
        "Operation cannot be fulfilled on a \"b\": the object has been modified; please apply your changes to the \
            latest version and try again",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InClusterError(&["the object has been modified"], |error| {
    error.finding(&CAUSE, "the object has changed in the cluster since the version that is sent")
})];
