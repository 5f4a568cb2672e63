use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "provider-internal-error",
    owner: Owner::Provider,
    summary: "The provider fails to convert or to store one of its own values.",
    explanation: "This error comes from a step inside the provider that is not expected to fail. The detail may name a \
        field, and a value of an unusual type there is the usual trigger.",
    what_to_do: "Try the newest release of the provider. If it still fails, report the manifest and the CRD to it, and \
        use `kubectl_manifest` meanwhile.",
    examples: &[ErrorText("Failed to assemble proposed state during plan", "bad value")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InOtherError(in_words)];

const PHRASES: [&str; 25] = [
    "failed to transform object based on OpenAPI",
    "Failed to determine planned resource type",
    "Failed to determine resource type",
    "Failed to determine data source type",
    "Unknown Data Source",
    "Failed to unmarshal ",
    "Failed to extract ",
    "Failed to find object value",
    "Failed to backfill ",
    "Failed to sanitize empty block",
    "Failed to marshall resource",
    "Could not extract field_manager",
    "Failed to decode ConfigureProvider",
    "Failed to save resource state",
    "Failed to construct dynamic value",
    "Unexpected format for ",
    "Invalid proposed state",
    "Failed to set computed attributes",
    "Failed to assemble proposed state",
    "Failed encode 'object'",
    "Invalid reference type",
    "Failed to transform ",
    "incompatible with resource schema",
    "Failed to morph ",
    "Provider encountered an error when trying to determine",
];

fn in_words(error: &ManifestError<'_>) -> Option<Finding> {
    // The plugin libraries say so themselves, in any provider.
    if error.part("(always an? (issue|problem|error|bug) (in|with) the provider)").is_some() {
        let finding = error.finding(&CAUSE, "this release of the provider has a fault of its own");
        let advice = "Upgrade the provider. If that does not help, pin the last release that worked, and report it.";
        return Some(
            finding
                .explained(
                    "The library that the provider is built on has caught it. The configuration is not at fault.",
                )
                .advising(advice),
        );
    }
    PHRASES.iter().find(|phrase| error.says(phrase)).filter(|_| error.reported.may_be_of_a_cluster())?;
    Some(
        error
            .finding(&CAUSE, "the provider cannot convert one of the resource's values")
            .with_certainty(Certainty::Possible),
    )
}
