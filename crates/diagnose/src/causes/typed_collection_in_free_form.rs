use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "typed-collection-in-free-form",
    owner: Owner::Provider,
    summary: "A typed list or map in free-form content comes back as a tuple or an object.",
    explanation: "The cluster changed nothing. Without a schema to go by, the provider plans the type that Terraform \
        gave the value, and reads the answer back as tuples and objects.",
    what_to_do: "Make it a literal again, with a `for` expression or `jsondecode(jsonencode())`.",
    issues: &[1545],
    examples: &[Run("report-freeform-typed-list")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let planned =
        leaf.planned.as_ref().filter(|_| leaf.changes_type && !leaf.is_gone() && leaf.list_change.is_none())?;
    let outermost = |path: &Path| {
        path.prefixes().find(|prefix| case.written(prefix).is_some_and(|value| is_misplaced(case, prefix, value)))
    };
    let path = match planned.is_known() {
        true => outermost(&leaf.path).filter(|_| planned.ty().is_collection())?,
        false => case.written(&leaf.path)?.find(&leaf.path, |path, value| is_misplaced(case, path, value))?,
    };
    let (kind, comes_back) = match case.written(&path)?.ty() {
        ty if ty.is_mapping() => ("map", "an object"),
        ty => (ty.kind(), "a tuple"),
    };
    let title = format!("{} is a typed {kind} in free-form content, and comes back as {comes_back}", place(&path));
    let finding = Finding::new(&CAUSE, &path, title)
        .explained(format!("{} {WHERE_FROM}", CAUSE.explanation))
        .reported_as(1545)
        .at_step(case.step(&path, &[Rule::VariableConverted, Rule::ConditionalUnifies, Rule::TypedCollection]))
        .fixed_by(as_literal(case, &path));
    Some(finding)
}

fn is_misplaced(case: &Case<'_>, path: &Path, value: &Value) -> bool {
    value.ty().is_collection() && !value.is_null() && case.free_form(path).is_some()
}
