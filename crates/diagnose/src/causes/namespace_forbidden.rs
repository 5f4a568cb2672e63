use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "namespace-forbidden",
    owner: Owner::Configuration,
    summary: "A cluster-wide kind is given a namespace.",
    explanation: "`kubectl` ignores a namespace on such a kind, so YAML often carries one. The provider refuses it.",
    what_to_do: "Remove `metadata.namespace`.",
    examples: &[RunAndError("builtin-namespace-on-cluster-kind")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InPlanError(&["Cluster level resource cannot take namespace"], |error| {
        error.finding(&CAUSE, "this kind is cluster-wide, and the manifest gives a namespace")
    }),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::NamespaceForbidden = failure.fault else { return None };
    let title = format!("the kind {} is cluster-wide, and the manifest gives it a namespace", code(case.kind()));
    let remedy = Remedy::new(Approach::Remove, "remove `metadata.namespace`", [Edit::Drop(failure.path.clone())]);
    Some(vec![Finding::new(&CAUSE, &failure.path, title).fixed_by([remedy])])
}
