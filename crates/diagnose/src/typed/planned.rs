//! One change of a plan that has not been applied yet.

use std::collections::{HashMap, HashSet};

use morphscope_cty::{Path, Step, Value};
use morphscope_terraform::read::{Plan, ResourceChange, ResourceConfig};
use morphscope_terraform::{Action, Address, Block};

use super::outline::{Written, referred};
use super::{Context, TypedPlace};

pub struct PlannedChange<'a> {
    pub change: &'a ResourceChange,
    pub before: Value,
    pub after: Value,
    pub schema: Option<&'a Block>,
    /// Every argument and every outermost `dynamic` block in the configuration's text.
    pub written: Vec<Written<'a>>,
    /// Whether the resource's module is among the [`hidden_uses`].
    pub has_hidden_use: bool,
    pub context: &'a Context<'a>,
}

impl<'a> PlannedChange<'a> {
    pub fn at(&self, path: &Path) -> TypedPlace<'a> {
        TypedPlace { address: Some(self.change.address.clone()), path: path.clone(), context: self.context }
    }

    pub fn configuration(&self) -> Option<&'a ResourceConfig> {
        self.context.planned_configuration(&self.change.address)
    }
}

/// The module instances in which the plan draws on a deferred data source that no listed argument refers to.
pub fn hidden_uses(plan: &Plan, context: &Context<'_>) -> HashSet<Vec<(String, String)>> {
    let mut listed: HashMap<Vec<String>, HashSet<(String, Option<Step>)>> = HashMap::new();
    let is_hidden = |(resource, attribute): &(String, Path)| {
        let read =
            Address::parse(resource).filter(|read| context.change(read).is_some_and(|it| it.action == Action::Read))?;
        let uses = listed.entry(read.module_path()).or_insert_with_key(|calls| {
            let resources = plan.configuration.descend(calls).into_iter().flat_map(|module| module.resources.values());
            let references = resources.flat_map(|it| &it.arguments).flat_map(|it| &it.references);
            let first_step = |(used, rest): (Address, &str)| (used.local(), Path::parse(rest).steps().first().cloned());
            references.filter_map(|reference| referred(reference)).map(first_step).collect()
        });
        (!uses.contains(&(read.local(), attribute.steps().first().cloned()))).then_some(read.modules)
    };
    plan.relevant_attributes.iter().filter_map(is_hidden).collect()
}
