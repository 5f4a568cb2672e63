//! What one plan shows to be at risk before it is applied: a known value, or a known number of blocks, that is planned
//! for something that the configuration computes from an unknown.

use std::collections::{BTreeSet, HashMap, HashSet};

use morphscope_cty::{Path, Step, Value};
use morphscope_syntax::Problem;
use morphscope_terraform::output::parse_path;
use morphscope_terraform::read::{Plan, ResourceChange, ResourceConfig};
use morphscope_terraform::{Action, Address, Block};

use super::Context;
use super::causes::{merged, unknown_dynamic_block, unknown_planned_as_prior};
use super::outline::referred;
use crate::{Certainty, Finding};

/// `has_hidden_use` tells whether the resource's module is among the [`hidden_uses`].
pub(super) fn warnings(
    change: &ResourceChange,
    schema: Option<&Block>,
    has_hidden_use: bool,
    context: &Context<'_>,
) -> Result<Vec<Finding>, Problem> {
    let (address, before, after) = (&change.address, change.before()?, change.after()?);
    let written = context.outline.all_written(address);
    let configuration = context.planned_configuration(address);
    let mut findings = Vec::new();

    let is_empty = |path: &Path| after.at(path).and_then(Value::as_seq).is_some_and(<[_]>::is_empty);
    let dynamics = written.iter().filter(|it| it.is_dynamic && is_empty(&it.path));
    for path in dynamics.map(|it| &it.path).filter(|path| context.why_unknown_at(address, path).is_some()) {
        findings.push(unknown_dynamic_block::finding(Some(address), path, None, context, Certainty::Likely));
    }
    if let Some(configuration) = configuration.filter(|_| written.is_empty() && has_hidden_use) {
        for path in &hollow_blocks(configuration, &after) {
            findings.push(unknown_dynamic_block::finding(Some(address), path, None, context, Certainty::Possible));
        }
    }

    let planned_arguments = configuration.into_iter().flat_map(|it| &it.arguments).map(|it| &it.path);
    let arguments: BTreeSet<&Path> =
        planned_arguments.chain(written.iter().filter(|it| !it.is_dynamic).map(|it| &it.path)).collect();
    for path in arguments.into_iter().filter(|_| change.action == Action::Update) {
        let is_kept =
            after.at(path).is_some_and(|planned| planned.is_wholly_known() && before.at(path) == Some(planned));
        let is_computed = schema.and_then(|schema| is_computed(schema, path));
        if is_kept && is_computed != Some(false) && context.why_unknown_at(address, path).is_some() {
            // `ignore_changes`, or a condition that does not take the unknown, gives the same plan and no failure.
            let certainty = if is_computed.is_some() { Certainty::Likely } else { Certainty::Possible };
            findings.push(unknown_planned_as_prior::finding(Some(address), path, context, certainty));
        }
    }
    Ok(merged(findings))
}

fn is_computed(schema: &Block, path: &Path) -> Option<bool> {
    let names: Vec<_> = path.steps().iter().filter_map(Step::name).collect();
    let (name, parents) = names.split_last()?;
    let block = parents.iter().try_fold(schema, |block, name| Some(&block.blocks.get(*name)?.block))?;
    Some(block.attributes.get(*name)?.computed)
}

/// The empty lists of blocks in each written block that is planned with nothing else. Plan JSON leaves `dynamic`
/// blocks out of the configuration, and this is the hole that they leave.
fn hollow_blocks(configuration: &ResourceConfig, after: &Value) -> Vec<Path> {
    let is_empty = |value: &Value| value.as_seq().is_some_and(<[_]>::is_empty);
    let members =
        |block: &Path| after.at(block).and_then(Value::as_map).filter(|members| members.values().all(is_empty));
    let holes = |block: &Path| {
        let names = members(block).into_iter().flat_map(|members| members.keys());
        names.map(|name| block.child(Step::Attr(name.clone()))).collect::<Vec<_>>()
    };
    configuration.blocks.iter().flat_map(holes).collect()
}

/// The module instances in which the plan draws on a deferred data source that no listed argument refers to.
pub(super) fn hidden_uses(plan: &Plan, context: &Context<'_>) -> HashSet<Vec<(String, String)>> {
    let mut listed: HashMap<Vec<String>, HashSet<(String, Option<Step>)>> = HashMap::new();
    let is_hidden = |(resource, attribute): &(String, Path)| {
        let read =
            Address::parse(resource).filter(|read| context.change(read).is_some_and(|it| it.action == Action::Read))?;
        let uses = listed.entry(read.module_path()).or_insert_with_key(|calls| {
            let resources = plan.configuration.descend(calls).into_iter().flat_map(|module| module.resources.values());
            let references = resources.flat_map(|it| &it.arguments).flat_map(|it| &it.references);
            let first_step = |(used, rest): (Address, &str)| (used.local(), parse_path(rest).steps().first().cloned());
            references.filter_map(|reference| referred(reference)).map(first_step).collect()
        });
        (!uses.contains(&(read.local(), attribute.steps().first().cloned()))).then_some(read.modules)
    };
    plan.relevant_attributes.iter().filter_map(is_hidden).collect()
}
