use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "namespace-missing",
    owner: Owner::Configuration,
    other_owner: Some((Owner::Provider, "where the namespace is set in a typed map")),
    summary: "A namespaced kind is given no namespace.",
    explanation: "`kubectl` falls back on the namespace of its context. The provider has no such default.",
    what_to_do: "Set `metadata.namespace`.",
    examples: &[RunAndError("builtin-namespace-missing")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[
    InFailure(in_failure),
    InPlanError(&["Namespace required"], |error| {
        error.finding(&CAUSE, "this kind is namespaced, and the manifest gives no namespace")
    }),
];

fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::NamespaceMissing = failure.fault else { return None };
    let is_set = case.written(&failure.path).is_some_and(|value| !value.is_null() && value.as_str() != Some(""));
    let mut holders = [Path::root(), Path::attrs(["metadata"])].into_iter();
    let map = holders.find(|path| case.written(path).is_some_and(|value| matches!(value.ty(), Type::Map(_))));
    if let Some(map) = map.filter(|_| is_set) {
        let explanation = "The namespace is there. But the provider looks for an attribute of an object, and this is \
            the key of a map.";
        let finding = Finding::new(&CAUSE, &failure.path, "the provider does not find the namespace in a typed map");
        return Some(vec![finding.of_other_owner(true).explained(explanation).fixed_by(as_literal(case, &map))]);
    }
    let edit = Edit::Set(failure.path.clone(), Value::string("default"));
    let remedy = Remedy::new(Approach::Write, "set `metadata.namespace`", [edit])
        .but("The object goes into `default`: write the namespace that you meant.");
    let title = format!("the kind {} needs a namespace, and the manifest has none", code(case.kind()));
    Some(vec![Finding::new(&CAUSE, &failure.path, title).fixed_by([remedy])])
}
