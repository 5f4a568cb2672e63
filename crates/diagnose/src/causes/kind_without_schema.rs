use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "kind-without-schema",
    owner: Owner::Cluster,
    summary: "The CRD has no schema, so every change replaces the object.",
    explanation: "The provider takes a kind's type from its CRD. Without one it types the object as it is written, tries \
        it in a dry run while planning, and cannot plan an update. This is only a warning.",
    what_to_do: "Use a version of the CRD that has a schema, or `kubectl_manifest`, which updates in place.",
    examples: &[ErrorText("This custom resource does not have an associated OpenAPI schema.", "")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InPlanError(&["does not have an associated OpenAPI schema"], |error| {
    error.finding(&CAUSE, "the CRD has no schema, so every change will replace the object").weighing(Weight::Remark)
})];
