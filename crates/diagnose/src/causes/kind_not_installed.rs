use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "kind-not-installed",
    owner: Owner::Configuration,
    summary: "The cluster does not serve the manifest's kind or version while Terraform plans.",
    explanation: "The provider asks the cluster for the kind's schema while it plans. So the CRD has to be there \
        before the plan: one that the same run installs comes too late, and `depends_on` does not change that.",
    what_to_do: "Install the CRD first, with `-target` or in a configuration of its own. Check the `apiVersion` too.",
    issues: &[1782],
    examples: &[RunAndError("builtin-kind-not-installed")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InPlanError(&["no matches for kind", "did not recognize GroupVersionKind", "cannot select exact GV"], |error| {
        error.finding(&CAUSE, "the cluster does not have this kind while planning")
    }),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let finding = match &failure.fault {
        Fault::KindNotInstalled(name) if name.group().contains('.') => {
            Finding::new(&CAUSE, &failure.path, failure.clause()).reported_as(1782).advising(CAUSE.what_to_do)
        }
        Fault::KindNotInstalled(_) => Finding::new(&CAUSE, &failure.path, failure.clause())
            .explained(
                "No built-in kind has this name in this API group. One of the two is misspelt, or the kind has moved.",
            )
            .advising("`kubectl api-resources` lists every kind with its `apiVersion`."),
        Fault::VersionNotServed(name) => {
            let served = case.evidence.schemas.served_versions(&name.api_version, &name.kind);
            let served: Vec<&str> = served.iter().map(|name| &*name.api_version).collect();
            let remedies = served.iter().map(|version| {
                let edit = Edit::Set(failure.path.clone(), Value::string(*version));
                Remedy::new(Approach::Write, format!("use {}", code(version)), [edit])
                    .but("A field can mean something else in another version.")
            });
            Finding::new(&CAUSE, &failure.path, failure.clause())
                .explained(format!(
                    "The provider needs this exact version, and the kind is served as {}.",
                    list(served.iter().map(code))
                ))
                .fixed_by(remedies)
        }
        _ => return None,
    };
    Some(vec![finding.reading(["apiVersion", "kind"].map(|name| Path::attrs([name])))])
}
