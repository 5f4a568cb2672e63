use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "already-exists",
    owner: Owner::Configuration,
    summary: "The object is in the cluster, and not in Terraform's state.",
    explanation: "Unlike `kubectl apply`, the provider does not take over an object that something else has made.",
    what_to_do: "Import it, with an id such as `apiVersion=v1,kind=Secret,namespace=default,name=sample`, or delete \
        it first.",
    examples: &[
        RunWith("builtin-namespace", Role::Live, "{apiVersion: v1, kind: Namespace, metadata: {name: a}}"),
        ErrorText("Cannot create resource that already exists", r#"resource "default/a" already exists"#),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InApplyError(&["Cannot create resource that already exists"], |error| {
        error.finding(&CAUSE, "the object is in the cluster already, and not in Terraform's state")
    }),
];

fn in_failure(_: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::AlreadyExists = failure.fault else { return None };
    let finding = Finding::new(&CAUSE, &failure.path, failure.clause()).advising(CAUSE.what_to_do);
    Some(vec![finding])
}
