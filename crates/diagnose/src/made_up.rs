//! Findings that depend on a value that Morphscope made up. They hold "if", fail nothing, and are never fixed.

use morphscope_cty::{MadeUp, Value};
use morphscope_provider::Arguments;
use morphscope_replay::Resource;
use morphscope_report::Certainty;
use morphscope_trace::words::list;

use crate::case::Case;
use crate::finding::Finding;

/// Whether any finding about this resource could get a condition.
pub fn has_made_up_values(resource: &Resource) -> bool {
    let arguments = [&resource.at_plan, &resource.at_apply].into_iter().flatten();
    let mut values = arguments.flat_map(|arguments| [&arguments.manifest, &arguments.computed_fields]);
    !resource.is_known_to_fail && (!resource.made_up.is_none() || values.any(|it| !it.made_up_within().is_none()))
}

pub fn add_condition(case: &Case<'_>, finding: &mut Finding) {
    let resource = case.resource;
    // What an unknown turns out to be matters once the cluster has seen it.
    let arguments = if case.run.answer.is_some() { &resource.at_apply } else { &resource.at_plan };
    let in_arguments = arguments.as_ref().map_or(MadeUp::NONE, |Arguments { manifest, computed_fields, .. }| {
        let within =
            |path| manifest.made_up_along(path).and(manifest.at(path).map_or(MadeUp::NONE, Value::made_up_within));
        finding
            .reads
            .iter()
            .map(within)
            .fold(manifest.made_up_along(&finding.path), MadeUp::and)
            .and(computed_fields.made_up_within())
    });
    let made_up = match finding.is_trouble() {
        true => in_arguments.and(resource.made_up),
        // A misspelt key is misspelt, whatever has chosen the text that it stands in.
        false => case.written(&finding.path).map_or(MadeUp::NONE, Value::made_up),
    };
    if !made_up.is_none() {
        let clauses = list(made_up.numbers().filter_map(|number| case.evidence.conditions.get(&number).cloned()));
        finding.condition = Some(if clauses.is_empty() { "the assumptions hold".to_owned() } else { clauses });
        let advice = "The inputs do not give that value, so it is assumed. Give the real one to settle this.";
        finding.evidence.push(advice.to_owned());
        (finding.certainty, finding.remedies) = (Certainty::Possible, Vec::new());
    }
}
