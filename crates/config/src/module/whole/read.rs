//! A data source: whether its read waits until apply, what it is planned as until then, and what it finds.

use std::collections::HashMap;

use morphscope_cty::{Path, Value};
use morphscope_syntax::Span;
use morphscope_terraform::read::with_type;
use morphscope_terraform::{Action, Address, Mode, RemoteObject, ResourceType, Rules, deferred_read, plan_change};
use morphscope_trace::Trace;
use morphscope_trace::words::code;

use super::dependencies::{Named, Reach, listed_in, names_in, referred_in};
use crate::assume::Timing;
use crate::eval::{Evaluator, Phase, Scope};
use crate::hcl::ast::{Block, META_ARGUMENTS};
use crate::module::{Backing, ModuleId};
use crate::{Found, Record, Wait, WaitsFor};

impl Evaluator<'_> {
    /// `None` where only its block tells its attributes.
    pub(super) fn read(&mut self, record: &mut Record, block: &Block, scope: &Scope) -> Option<Value> {
        let ty = record.ty.clone();
        if let Some(ty) = &ty {
            record.config = self.configuration_of(&**ty, record, block, scope);
            record.object = ty.object(&record.config).map(|object| self.in_cluster(object, block, scope));
        }
        let planned = self.whole().plan.get(&record.address).map(|it| (it.action, it.found.clone(), it.value.clone()));
        match planned {
            Some((Action::NoOp, found, value)) if found != Found::Unknown => {
                record.found = found;
                return Some(value);
            }
            Some((action, ..)) => record.action = action,
            None => self.add_waits(record, block, scope),
        }
        let last_read = self.whole().surroundings.reads.get(&record.address).cloned();
        let is_waiting = record.action == Action::Read && self.phase != Phase::Apply;
        let Some(ty) = ty else { return last_read.filter(|_| !is_waiting) };
        if is_waiting {
            record.planned = ty.schema().with_sensitive(&deferred_read(ty.schema(), &record.config));
            self.note_unknowns(&record.planned, || format!("{} is not read until apply", code(&record.address)));
            return Some(record.planned.clone().depending_on(record.made_up));
        }
        let last_read = last_read.map(|it| with_type(&it, &ty.schema().implied_type()));
        let last_read = last_read.filter(|it| ty.object(it) == ty.object(&record.config));
        let value = match self.own_object(&*ty, record, block, scope).or(last_read) {
            Some(value) => ty.schema().with_sensitive(&self.settled(&record.address, &value)),
            None => {
                let absent = Value::null(record.config.ty().clone());
                let known = plan_change(&*ty, &absent, &record.config, Rules::default(), &mut Trace::off()).planned;
                return Some(self.handle(record.address.clone(), Timing::Known, Backing::Read(known), block.span));
            }
        };
        self.check_postconditions(block, &value, scope);
        Some(value)
    }

    /// Two objects of one name are the same only in the same cluster.
    pub(super) fn in_cluster(&self, object: RemoteObject, block: &Block, scope: &Scope) -> RemoteObject {
        let provider = block.body.get("provider").map(|it| self.source_text(it.span)).unwrap_or_default();
        let calls = self.calls_around(scope.module.unwrap_or_default());
        let passed =
            calls.iter().filter_map(|(_, call)| call.body.get("providers")).map(|it| self.source_text(it.span));
        RemoteObject { key: [object.key, provider].into_iter().chain(passed).collect(), ..object }
    }

    fn add_waits(&mut self, record: &mut Record, block: &Block, scope: &Scope) {
        let Some(id) = scope.module else { return };
        let mut waits = Vec::new();
        for (waits_for, span, dependencies) in self.reasons_to_wait(id, block) {
            let pending = self.first_pending(&dependencies);
            waits.extend(pending.map(|(pending, made_up)| (Wait { waits_for, span, pending }, made_up)));
        }
        let config = if record.ty.is_some() { record.config.clone() } else { self.written_arguments(block, scope) };
        if let Some(path) = config.find(&Path::root(), |_, value| !value.is_known()) {
            let span = path.ancestors().find_map(|it| config.at(&it)?.origin()).unwrap_or(block.span);
            let made_up = config.made_up_along(&path);
            waits.push((Wait { waits_for: WaitsFor::UnknownArgument(path), span, pending: String::new() }, made_up));
        }
        waits.sort_by_key(|(_, made_up)| !made_up.is_none());
        if let Some((_, made_up)) = waits.first() {
            (record.action, record.made_up) = (Action::Read, record.made_up.and(*made_up));
        }
        record.waits = waits.into_iter().map(|(wait, _)| wait).collect();
    }

    /// The arguments of a data source without a schema. Their errors are for whatever uses them to report.
    fn written_arguments(&mut self, block: &Block, scope: &Scope) -> Value {
        let arguments = block.body.attributes.iter().filter(|it| !META_ARGUMENTS.contains(&&*it.name));
        let values = arguments.filter_map(|argument| {
            let (value, errors) = self.apart(|it| it.eval(&argument.value, scope));
            errors.is_empty().then(|| (argument.name.clone(), value.with_origin(Some(argument.value.span))))
        });
        Value::object(values.collect())
    }

    /// Each way in which a data source depends on resources so that their changes put its read off.
    fn reasons_to_wait(&mut self, id: ModuleId, block: &Block) -> Vec<(WaitsFor, Span, Vec<Named>)> {
        let mut reasons = Vec::new();
        for (caller, call) in self.calls_around(id).into_iter().rev() {
            if let Some(argument) = call.body.attribute("depends_on") {
                let module = WaitsFor::ModuleDependsOn(self.address_of(&(caller, format!("module.{}", call.label(0)))));
                reasons.push((module, argument.span(), self.behind(listed_in(caller, call), Reach::All)));
            }
        }
        if let Some(argument) = block.body.attribute("depends_on") {
            // A module counts with all that it needs, and a resource only by itself.
            let (modules, mut resources): (Vec<_>, Vec<_>) =
                listed_in(id, block).into_iter().partition(|it| it.1.starts_with("module."));
            resources.extend(self.behind(modules, Reach::All));
            reasons.push((WaitsFor::DependsOn, argument.span(), resources));
        }
        for expr in block
            .body
            .expressions()
            .into_iter()
            .filter(|it| block.body.get("depends_on").is_none_or(|listed| listed.span != it.span))
        {
            let mut resources = names_in(id, expr);
            resources.retain(|named| self.declared(named).is_some_and(|block| &*block.kind == "resource"));
            reasons.push((WaitsFor::Reference, expr.span, resources));
        }
        if let Some(condition) = block.body.blocks_of("lifecycle").flat_map(|it| &it.body.blocks).next() {
            reasons.push((WaitsFor::Condition, condition.span, self.behind(referred_in(id, block), Reach::All)));
        }
        reasons
    }

    /// What a read gives, if its object is one that this configuration makes.
    fn own_object(
        &mut self,
        ty: &dyn ResourceType,
        record: &mut Record,
        block: &Block,
        scope: &Scope,
    ) -> Option<Value> {
        let object = record.object.clone()?;
        let part = RemoteObject { is_part: true, ..object.clone() };
        let writer = match record.action {
            Action::Read => self.writer_during_apply(&object, block, scope),
            _ => self.stored_objects().get(&ty.object(&record.config)?).cloned(),
        };
        let whole = self.whole();
        let mut in_plan = whole.plan.values().filter_map(|it| it.object.as_ref());
        if in_plan.any(|it| *it == part) || self.stored_objects().contains_key(&part) {
            return None;
        }
        let (found, stored) = match writer {
            Some((address, stored)) => (Found::Object(address), Some(stored)),
            None => (Found::NothingYet(self.whole().unmade.get(&object)?.clone()), None),
        };
        let value = ty.read(&record.config, stored.as_ref())?;
        record.found = found;
        Some(value)
    }

    /// The resource that has written an object by the time of a read. With one that the read does not wait for, it is
    /// a race.
    fn writer_during_apply(&mut self, object: &RemoteObject, block: &Block, scope: &Scope) -> Option<(String, Value)> {
        let dependencies = self.behind(self.all_needed_by(scope.module?, block), Reach::All);
        self.apart(|it| it.reach(&dependencies));
        let addresses = Vec::from_iter(dependencies.iter().map(|named| self.address_of(named)));
        let whole = &*self.whole();
        let applied = addresses.iter().flat_map(|address| whole.instances(address));
        let unchanged = whole.plan.values().filter(|it| it.action == Action::NoOp);
        let writer =
            applied.chain(unchanged).find(|it| it.mode == Mode::Managed && it.object.as_ref() == Some(object))?;
        Some((writer.address.clone(), writer.ty.as_ref()?.refresh(&writer.value).depending_on(writer.made_up)))
    }

    fn stored_objects(&mut self) -> &HashMap<RemoteObject, (String, Value)> {
        if self.whole().stored.is_none() {
            let providers = self.whole().surroundings.providers;
            let object = |address: &String| {
                let ty = providers.resource_type(Mode::Managed, &Address::parse(address)?.type_name)?;
                let stored = self.stored(&*ty, address);
                Some((ty.object(&stored)?, (address.clone(), stored)))
            };
            let objects = self.context.prior.iter().flat_map(|prior| prior.keys()).filter_map(object).collect();
            self.whole().stored = Some(objects);
        }
        self.whole().stored.get_or_insert_default()
    }

    /// Whether a reference starts with a data source that is planned and not read. What is assumed of it holds later.
    pub(in crate::module) fn is_unread(&mut self, id: ModuleId, name: &str) -> bool {
        let named = (id, name.to_owned());
        if self.whole.is_none() || self.phase == Phase::Apply || !name.starts_with("data.") {
            return false;
        }
        self.apart(|it| it.reach(std::slice::from_ref(&named)));
        let address = self.address_of(&named);
        self.whole().instances(&address).any(|it| it.action == Action::Read && it.ty.is_some())
    }
}
