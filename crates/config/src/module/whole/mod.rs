//! Resources and data sources in a [whole run](crate::run_whole).
//!
//! Each is evaluated when something first needs it, which gives Terraform's order without a graph.

mod body;
mod dependencies;
mod managed;
mod read;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use morphscope_cty::{MadeUp, Value};
use morphscope_terraform::{Action, Address, Mode, RemoteObject, ResourceType};
use morphscope_trace::words::code;

use super::{Backing, ModuleId};
use crate::assume::Timing;
use crate::eval::{Evaluator, Phase, Scope};
use crate::hcl::ast::Block;
use crate::project::Project;
use crate::{ConfigError, Context, Found, Record, Surroundings};

pub struct Whole<'a> {
    pub surroundings: &'a Surroundings<'a>,
    /// During apply, what was planned.
    pub plan: BTreeMap<String, Record>,
    /// The objects that the plan is known to create, each with its resource.
    pub unmade: HashMap<RemoteObject, String>,
    pub records: Vec<Record>,
    /// The place of each among the records, by address.
    pub places: BTreeMap<String, usize>,
    /// Each failure that keeps other resources from being reached, with the resource that has it.
    pub failures: Vec<(ConfigError, String)>,
    /// The objects in the prior state, each with its resource.
    pub stored: Option<HashMap<RemoteObject, (String, Value)>>,
}

impl<'a> Whole<'a> {
    pub fn new(surroundings: &'a Surroundings<'a>) -> Whole<'a> {
        let (plan, unmade, records, places, failures) = Default::default();
        Whole { surroundings, plan, unmade, records, places, failures, stored: None }
    }

    pub fn objects_to_create(&self) -> HashMap<RemoteObject, String> {
        let created = self.records.iter().filter(|it| it.action == Action::Create);
        created.filter_map(|it| Some((it.object.clone()?, it.address.clone()))).collect()
    }

    /// The data source that a reference starts with, if that is read during apply and finds what nothing here tells.
    pub fn late_read_in(&self, reference: &str) -> Option<&Record> {
        let record = &self.records[*self.places.get(&Address::parse_prefix(reference)?.0.to_string())?];
        (record.action == Action::Read && record.ty.is_some() && record.found == Found::Unknown).then_some(record)
    }

    /// The instances of a resource.
    fn instances(&self, address: &str) -> impl Iterator<Item = &Record> {
        under(&self.places, address).map(|(_, &place)| &self.records[place])
    }

    fn add(&mut self, record: Record) {
        self.places.insert(record.address.clone(), self.records.len());
        self.records.push(record);
    }
}

/// The entries for an address, for its instances and, if it is a module's, for all inside it.
fn under<'m, T>(map: &'m BTreeMap<String, T>, address: &str) -> impl Iterator<Item = (&'m String, &'m T)> {
    let starting = map.range(address.to_owned()..).take_while(move |(key, _)| key.starts_with(address));
    starting.filter(move |(key, _)| key.len() == address.len() || key[address.len()..].starts_with(['.', '[']))
}

fn mode_of(block: &Block) -> Option<Mode> {
    match &*block.kind {
        "resource" => Some(Mode::Managed),
        "data" => Some(Mode::Data),
        _ => None,
    }
}

impl<'a> Evaluator<'a> {
    /// One phase of a whole run. `first_number` is that of its first stand-in.
    pub fn walked(
        project: &'a Project<'a>,
        context: &'a Context,
        phase: Phase,
        whole: Whole<'a>,
        first_number: usize,
    ) -> Self {
        let mut evaluator = Evaluator::new(project, context, phase);
        evaluator.check_choices();
        (evaluator.whole, evaluator.stand_ins.first_number) = (Some(whole), first_number);
        evaluator.walk(0);
        evaluator
    }

    pub fn whole(&mut self) -> &mut Whole<'a> {
        self.whole.as_mut().expect("only a whole run gets here")
    }

    fn resource_type(&self, block: &Block) -> Option<Arc<dyn ResourceType>> {
        self.whole.as_ref()?.surroundings.providers.resource_type(mode_of(block)?, block.label(0))
    }

    /// Whether a whole run has a verdict to give on a block's instances.
    pub(super) fn is_replayed(&self, block: &Block) -> bool {
        &*block.kind == "resource" && self.resource_type(block).is_some()
    }

    fn walk(&mut self, id: ModuleId) {
        let (module, prefix) = (self.modules.instances[id].module, self.modules.instances[id].prefix.clone());
        let (context, lists_all) = (self.context, self.whole().surroundings.lists_all);
        self.read_history(id);
        let mut blocks =
            Vec::from_iter(module.blocks.iter().filter(|(name, _)| context.may_choose(&format!("{prefix}{name}"))));
        blocks.sort_by_key(|(_, block)| block.span);
        for (name, block) in blocks {
            let address = format!("{prefix}{name}");

            if &*block.kind == "module" && self.descend(block.span) {
                self.children(id, name).into_iter().for_each(|child| self.walk(child));
                self.ascend();
            } else if let Some(mode) = mode_of(block).filter(|_| lists_all || self.resource_type(block).is_some()) {
                let (_, errors) = self.apart(|it| it.named(id, name, block.span));
                if !errors.is_empty() && self.whole().instances(&address).next().is_none() {
                    let record = Record { ty: self.resource_type(block), ..Record::new(address, mode, block.span) };
                    self.finish(Record { made_up: self.existence(&Scope::of(id)), errors, ..record });
                    self.upstream_errors.clear();
                }
            }
        }
    }

    /// The instances of a module that is called from another.
    fn children(&mut self, id: ModuleId, name: &str) -> Vec<ModuleId> {
        let Some(&call) = self.modules.instances[id].module.blocks.get(name) else { return Vec::new() };
        let address = format!("{}{name}", self.modules.instances[id].prefix);
        self.note_use(call.opening());
        let (repetition, _) = self.apart(|it| it.repetition(&address, call, id));
        repetition
            .instances(&address, id)
            .into_iter()
            .filter_map(|(address, scope)| self.enter(&address, call, scope))
            .collect()
    }

    /// What a reference to an instance gives.
    pub(super) fn whole_instance(&mut self, address: String, block: &'a Block, scope: Scope) -> Value {
        let mode = mode_of(block).unwrap_or(Mode::Data);
        let mut record = Record { made_up: self.existence(&scope), ..Record::new(address, mode, block.span) };
        if let Some(ty) = self.resource_type(block) {
            record.left_out = body::misfit(ty.schema(), block).or_else(|| self.is_imported(block, &scope));
            record.ty = record.left_out.is_none().then_some(ty);
            let is_inert = |block: &&Block| !matches!(&*block.kind, "provisioner" | "connection");
            let arguments = block.body.attributes.iter().map(|it| it.value.span);
            arguments
                .chain(block.body.blocks.iter().filter(is_inert).map(|it| it.span))
                .for_each(|span| self.note_use(span));
        }
        let (value, errors) = self.apart(|it| {
            it.wait_for_dependencies(block, &scope);
            match mode {
                Mode::Managed => it.managed(&mut record, block, &scope),
                Mode::Data => it.read(&mut record, block, &scope),
            }
        });
        record.errors = errors;
        record.value = value.clone().unwrap_or(record.value);
        let timing = if record.action == Action::NoOp { Timing::Known } else { Timing::Later };
        let value = value.unwrap_or_else(|| {
            self.handle(record.address.clone(), timing, Backing::Body(&block.body, scope), block.span)
        });
        self.finish(record);
        value
    }

    /// An import brings an object of which nothing is known here.
    fn is_imported(&self, block: &Block, scope: &Scope) -> Option<String> {
        let modules = [0, scope.module?].map(|id| self.modules.instances[id].module);
        let imports = modules.iter().flat_map(|module| &module.history).filter(|it| &*it.kind == "import");
        let name = block.labels.join(".");
        let mut targets = imports.filter_map(|import| import.body.get("to"));
        let is_target = targets.any(|to| self.source_text(to.span).contains(&name));
        let is_stored = self.context.prior.iter().flat_map(BTreeMap::keys).any(|address| address.contains(&name));
        (is_target && !is_stored).then(|| format!("an `import` block brings {} into the state", code(name)))
    }

    /// Keeps a record. A failure of a resource becomes an error of all that depend on it.
    fn finish(&mut self, mut record: Record) {
        let failures = &self.whole().failures;
        let blocker = failures.iter().find(|(error, _)| record.errors.contains(error)).cloned();
        if let Some((error, address)) = blocker {
            (record.blocked_by, record.errors, record.breach) = (Some(address), Vec::new(), None);
            self.upstream_errors.push(error);
        } else if record.has_failed() {
            let blamed = record.errors.first().map_or(MadeUp::NONE, |error| self.blame_blank_defaults(error));
            record.doubt = record.doubt.and(record.made_up).and(blamed);
            let breach = record.breach.iter().flat_map(|it| &it.printed.diagnostics);
            let mut errors = record.errors.clone();
            errors.extend(breach.map(|diagnostic| ConfigError { diagnostic: diagnostic.clone(), span: record.span }));
            // A resource reports the error of a data source that it needs.
            if record.mode == Mode::Managed && record.doubt.is_none() {
                self.whole().failures.push((errors[0].clone(), record.address.clone()));
            }
            if record.doubt.is_none() {
                self.upstream_errors.extend(errors);
            }
        }
        self.whole().add(record);
    }
}
