use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "response-unreadable",
    owner: Owner::Provider,
    summary: "The cluster's answer has a value that the provider cannot put into its type.",
    explanation: "The object was stored. The provider then converts the answer to the type that it derived from the \
        schema, and that type is narrower than what the schema allows. `computed_fields` cannot help, as it leaves \
        types alone.",
    what_to_do: "Set the field in the manifest, to a value of the provider's type.",
    examples: &[RunWith(
        "builtin-secret-data",
        Role::Response,
        "{apiVersion: v1, kind: Secret, metadata: {}, type: [1]}",
    )],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InApplyError(
        &[
            "Conversion from Unstructured to tftypes.Value failed",
            "Failed to convert API response",
            "Failed to convert unstructured to tftypes",
        ],
        |error| {
            error.finding(
                &CAUSE,
                format!("the cluster's answer has a value that the provider cannot read, at {}", error.here()),
            )
        },
    ),
    InFailure(in_failure),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::Unreadable { value, wanted } = &failure.fault else { return None };
    let (path, shown) = (&failure.path, case.show(&failure.path, value));
    let title = format!(
        "the cluster answers {shown} for {}, which the provider cannot read as {}",
        place(path),
        a_type(wanted)
    );
    let finding =
        Finding::new(&CAUSE, path, title).shown_by(case.change_at(path).map(|change| change.reason.clone())).advising(
            format!("Set {} to {} in the manifest, so that the cluster stores one.", place(path), a_type(wanted)),
        );
    Some(vec![finding])
}
