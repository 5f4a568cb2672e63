use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "several-documents",
    owner: Owner::Configuration,
    summary: "A text with several YAML documents is decoded as one.",
    explanation: "`yamldecode` and `manifest_decode` read one document, and a `kubernetes_manifest` takes one object. This \
        text has more after a `---`.",
    what_to_do: "Decode it with `provider::kubernetes::manifest_decode_multi()`, and make one resource for each object: \
        `for_each = { for it in LIST : \"${it.kind}/${it.metadata.name}\" => it }`.",
    examples: &[ErrorText(
        "Error in function call",
        "Call to function \"yamldecode\" failed: on line 9, column 1: unexpected extra content after value",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] =
    &[InAnyError(&["unexpected extra content after value", "YAML manifest contains multiple resources"], |error| {
        error.finding(&CAUSE, "the YAML has several documents, and is decoded as one")
    })];
