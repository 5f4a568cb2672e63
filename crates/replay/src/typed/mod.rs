//! Typed resources, which are replayed together since each one's plan depends on the others'.

mod events;
mod run;
mod types;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use morphscope_config::{Context, File, Record, Surroundings, WholeRun, run_whole};
use morphscope_cty::Value;
use morphscope_report::{Role, Scenario};
use morphscope_terraform::read::{Plan, ProviderSchemas, ResourceChange, State};
use morphscope_terraform::{Action, Address, Mode, Providers, TerraformData};
pub use run::TypedRun;
use types::Types;

use crate::cache::Cache;
use crate::evidence::context_of;

#[derive(Default)]
pub struct TypedReplay {
    /// Each instance that has a schema, in the order written.
    pub runs: Vec<TypedRun>,
    pub whole: WholeRun,
}

/// How much of a configuration to replay, and what to keep.
#[derive(Clone, Copy, Default)]
pub struct Reach<'a> {
    pub only: Option<&'a str>,
    pub traced: bool,
    /// Resources without a schema too.
    pub lists_all: bool,
    pub notes_use: bool,
}

/// Whether a replay could find anything. A `terraform_data` cannot fail by itself.
pub fn has_typed_resources(cache: &Cache, scenario: &Scenario) -> bool {
    let (files, types) = (cache.files(scenario, Role::Config), types(cache, scenario, None));
    let mut blocks = files.iter().filter(|file| file.is_terraform()).flat_map(|file| &file.body().blocks);
    blocks.any(|block| match &*block.kind {
        "resource" => {
            block.label(0) != TerraformData::NAME && types.resource_type(Mode::Managed, block.label(0)).is_some()
        }
        kind => kind == "data" && types.resource_type(Mode::Data, block.label(0)).is_some(),
    })
}

pub fn has_built_in_schema(cache: &Cache, mode: Mode, name: &str) -> bool {
    Types::new(cache, None, None).resource_type(mode, name).is_some()
}

fn types<'a>(cache: &'a Cache, scenario: &Scenario, plan: Option<&'a Plan>) -> Types<'a> {
    let given = scenario.sources(Role::ProviderSchema).next().and_then(|source| {
        let schemas = cache.provider_schemas.get(&source, |source| ProviderSchemas::read(source).map(Arc::new));
        Some((schemas.ok()?, scenario.input(source.id)?.provenance))
    });
    Types::new(cache, given, plan)
}

impl TypedReplay {
    /// An input that cannot be read is passed over here. [`Evidence`](crate::Evidence) tells of it.
    pub fn of(cache: &Cache, scenario: &Scenario, reach: Reach<'_>) -> TypedReplay {
        let first = |role| scenario.sources(role).next();
        let plan = first(Role::Plan).and_then(|it| cache.plans.get(&it, |it| Plan::read(it).map(Arc::new)).ok());
        let state = first(Role::State).and_then(|it| cache.states.get(&it, |it| State::read(it).map(Arc::new)).ok());
        let types = types(cache, scenario, plan.as_deref());
        let (tainted, actions, reads) = Default::default();
        let mut around = Surroundings { providers: &types, tainted, actions, reads, lists_all: true };
        let mut context = context_of(scenario);
        let before: Vec<File> = cache.files(scenario, Role::Before);
        if !before.is_empty() {
            context.prior = Some(run_whole(&before, &context, &around).state);
        }
        if let Some(state) = state.as_deref().or(plan.as_deref().map(|plan| &plan.prior_state)) {
            add_state(state, &mut context, &mut around);
        }
        if let Some(plan) = &plan {
            add_plan(plan, &mut context, &mut around);
        }
        (context.trace, context.notes_use, context.only) =
            (reach.traced, reach.notes_use, reach.only.map(str::to_owned));
        around.lists_all = reach.lists_all;
        let whole = run_whole(&cache.files(scenario, Role::Config), &context, &around);
        let planned: HashMap<&str, &Record> = whole.plan.iter().map(|it| (&*it.address, it)).collect();
        let run = |record: &Record| {
            let schema = types.provenance(&Address::parse(&record.address).map(|it| it.type_name).unwrap_or_default());
            let real = plan.as_deref().and_then(|plan| plan.change(&record.address)).map(|change| change.action);
            TypedRun::new(record, &whole, &planned, schema, real, reach.traced)
        };
        let mut runs =
            Vec::from_iter(whole.plan.iter().filter(|it| it.mode == Mode::Managed && it.ty.is_some()).map(run));
        runs.sort_by_key(|run| (run.plan.address.matches("module.").count(), run.plan.span));
        TypedReplay { runs, whole }
    }

    /// The first plan, as far as a plan in JSON would tell it. Of a resource without a schema, all may be unknown.
    pub fn as_plan(&self) -> Plan {
        let change = |record: &Record| {
            let after = if record.ty.is_some() { record.planned.clone() } else { Value::dynamic() };
            let values = [record.prior.clone(), after];
            let mut change =
                ResourceChange::replayed(Address::parse(&record.address)?, record.action, values, record.span);
            change.replace_paths.clone_from(&record.replace_paths);
            Some(change)
        };
        Plan { changes: self.whole.plan.iter().filter_map(change).collect(), ..Plan::default() }
    }
}

fn add_state(state: &State, context: &mut Context, around: &mut Surroundings<'_>) {
    let mut prior = BTreeMap::new();
    for resource in &state.resources {
        let (address, is_data) = (resource.address.to_string(), resource.address.mode == Mode::Data);
        around.tainted.extend(resource.tainted.then(|| address.clone()));
        (if is_data { &mut around.reads } else { &mut prior }).extend(resource.values().ok().map(|it| (address, it)));
    }
    context.prior = Some(prior).filter(|prior| !prior.is_empty()).or(context.prior.take());
}

/// A plan gives the variables, and all that happens to a resource without a schema.
fn add_plan(plan: &Plan, context: &mut Context, around: &mut Surroundings<'_>) {
    context.supplied.extend(plan.variables.iter().map(|(name, value)| (format!("var.{name}"), value.clone())));
    for change in &plan.changes {
        let (address, ty) = (change.address.to_string(), &change.address.type_name);
        if change.action != Action::Delete && around.providers.resource_type(change.address.mode, ty).is_none() {
            context.supplied.extend(change.after().ok().map(|after| (address.clone(), after)));
        }
        around.actions.extend((change.address.mode == Mode::Managed).then_some((address, change.action)));
    }
}
