use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "schema-unsupported",
    owner: Owner::Provider,
    summary: "The provider has no type for a part of the schema.",
    explanation: "The provider turns the kind's whole schema into a Terraform type before it looks at the manifest, \
        and has no type for this part. So no manifest of this kind can be planned, whatever it sets.",
    what_to_do: "Change that part of the CRD, or apply this kind with a tool that sends YAML as it is.",
    examples: &[Run("schema-too-deep")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InPlanError(
        &[
            "failed to generate tftypes for GVK",
            "cannot get resource type from OpenAPI",
            "No valid OpenAPI definition",
            "failed to get resource type from OpenAPI",
        ],
        |error| {
            error.finding(&CAUSE, "the provider cannot turn this kind's schema into a type").advising("Use the newest release of hashicorp/kubernetes, and give the CRD a structural schema. Otherwise use `kubectl_manifest`.")
        },
    ),
    InFailure(in_failure),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::UnsupportedSchema = failure.fault else { return None };
    let finding = Finding::new(&CAUSE, &failure.path, failure.clause())
        .written_at(case.run.target.as_ref().and_then(|target| target.span_at(&failure.path)))
        .advising(CAUSE.what_to_do);
    Some(vec![finding])
}
