//! Findings that depend on a value that Morphscope made up. They hold "if", fail nothing, and are never fixed.

use morphscope_cty::{MadeUp, Path, Value};
use morphscope_replay::Resource;
use morphscope_report::Certainty;
use morphscope_trace::words::list;

use crate::case::Case;
use crate::finding::Finding;

/// Whether any finding about this resource could get a condition.
pub fn has_made_up_values(resource: &Resource) -> bool {
    let arguments = [&resource.at_plan, &resource.at_apply].into_iter().flatten();
    let mut values = arguments.flat_map(|arguments| [&arguments.manifest, &arguments.computed_fields]);
    !resource.is_known_to_fail && (!resource.exists_if.is_none() || values.any(|it| !it.made_up_within().is_none()))
}

pub fn add_condition(case: &Case<'_>, finding: &mut Finding) {
    let resource = case.resource;
    // What an unknown turns out to be matters once the cluster has seen it.
    let at_apply = resource.at_apply.as_ref().ok().filter(|_| case.run.answer.is_some());
    let mut made_up = MadeUp::NONE;
    for arguments in resource.at_plan.iter().chain(at_apply) {
        let manifest = &arguments.manifest;
        let read = finding.reads.iter().map(|path| along(manifest, path).and(manifest.at(path).map_or(MadeUp::NONE, Value::made_up_within)));
        made_up = read.fold(made_up.and(along(manifest, &finding.path)), MadeUp::and);
        made_up = made_up.and(arguments.computed_fields.made_up_within());
    }
    made_up = made_up.and(resource.exists_if);
    if !made_up.is_none() {
        let clauses = list(made_up.numbers().filter_map(|number| case.evidence.conditions.get(&number).cloned()));
        finding.condition = Some(if clauses.is_empty() { "the assumptions hold".to_owned() } else { clauses });
        (finding.certainty, finding.remedies) = (Certainty::Possible, Vec::new());
    }
}

/// The marks of the value at a path and of all that hold it, the innermost first.
pub fn along(manifest: &Value, path: &Path) -> MadeUp {
    path.ancestors().filter_map(|place| manifest.at(&place)).fold(MadeUp::NONE, |all, value| all.and(value.made_up()))
}
