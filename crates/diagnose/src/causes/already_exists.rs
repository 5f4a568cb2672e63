use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "already-exists",
    owner: Owner::Configuration,
    summary: "The object is in the cluster, and not in Terraform's state.",
    explanation: "Unlike `kubectl apply`, the provider does not take over an object that something else has made.",
    what_to_do: "Import it, with an id such as `apiVersion=v1,kind=Secret,namespace=default,name=sample`, or delete \
        it first.",
    examples: &[
        Example::RunWith("builtin-namespace", Role::Live, "{apiVersion: v1, kind: Namespace, metadata: {name: a}}"),
        Example::Error("Cannot create resource that already exists", r#"resource "default/a" already exists"#),
    ],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[Recogniser::Failure(in_failure), Recogniser::Phrases(&EXISTS)];

const EXISTS: Phrases = Phrases {
    any_of: &["Cannot create resource that already exists"],
    is_at_apply: true,
    find: |error| error.finding(&CAUSE, "the object is in the cluster already, and not in Terraform's state"),
};

fn in_failure(_: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::AlreadyExists = failure.fault else { return None };
    let finding = Finding::new(&CAUSE, &failure.path, failure.clause()).advising(CAUSE.what_to_do);
    Some(vec![finding])
}
