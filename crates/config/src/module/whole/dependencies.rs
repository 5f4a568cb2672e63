//! What a block depends on, by what is written in it and not by what is evaluated.

use std::collections::HashSet;

use morphscope_cty::MadeUp;
use morphscope_terraform::Action;
use morphscope_trace::words::code;

use super::{mode_of, under};
use crate::declarations::subject;
use crate::eval::{Evaluator, Phase, STEP, Scope};
use crate::hcl::ast::{Block, Expr, static_text};
use crate::module::ModuleId;
use crate::module::lifecycle::written_reference;

/// A name such as `local.x`, `data.type.x` or `module.x.output`, and the module instance that it is written in.
pub type Named = (ModuleId, String);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Through values, up to the first resource.
    Values,
    All,
}

pub fn names_in(id: ModuleId, expr: &Expr) -> Vec<Named> {
    expr.references().into_iter().filter_map(|(reference, _)| Some((id, subject(&reference)?))).collect()
}

/// The entries of a block's `depends_on`.
pub fn listed_in(id: ModuleId, block: &Block) -> Vec<Named> {
    let entries = block.body.get("depends_on").map(Expr::children).unwrap_or_default();
    let name = |entry| written_reference(entry, |root, accesses| subject(&static_text(root, accesses)))?;
    entries.into_iter().filter_map(|entry| Some((id, name(entry)?))).collect()
}

/// What a block's arguments refer to, without its `depends_on`.
pub fn referred_in(id: ModuleId, block: &Block) -> Vec<Named> {
    let listed = block.body.get("depends_on").map(|it| it.span);
    block.body.expressions().into_iter().filter(|it| Some(it.span) != listed).flat_map(|it| names_in(id, it)).collect()
}

impl<'a> Evaluator<'a> {
    /// The calls of a module instance and of those around it, each with the instance that it is written in.
    pub(super) fn calls_around(&self, id: ModuleId) -> Vec<(ModuleId, &'a Block)> {
        let call = |id: ModuleId| {
            self.modules.instances[id].call.as_ref().and_then(|(call, scope)| Some((scope.module?, *call)))
        };
        std::iter::successors(call(id), |(caller, _)| call(*caller)).collect()
    }

    pub(super) fn declared(&self, (id, name): &Named) -> Option<&'a Block> {
        self.modules.instances[*id].module.blocks.get(name).copied()
    }

    pub(super) fn address_of(&self, (id, name): &Named) -> String {
        format!("{}{name}", self.modules.instances[*id].prefix)
    }

    /// The resources and data sources that names lead to, with the modules and resources that are not among the inputs.
    pub(super) fn behind(&mut self, mut waiting: Vec<Named>, reach: Reach) -> Vec<Named> {
        let (mut seen, mut found) = (HashSet::new(), Vec::new());
        waiting.reverse();
        while let Some(named) = waiting.pop().filter(|_| self.refusal.is_none()) {
            if seen.insert(named.clone()) {
                let next = self.leads_to(&named, reach, &mut found);
                if let Some(block) = self.declared(&named) {
                    self.spend(next.len() * STEP, block.span);
                }
                waiting.extend(next.into_iter().rev());
            }
        }
        found
    }

    fn leads_to(&mut self, named @ (id, name): &Named, reach: Reach, found: &mut Vec<Named>) -> Vec<Named> {
        let (id, instance) = (*id, &self.modules.instances[*id]);
        match name.split_once('.').unwrap_or_default() {
            ("local", name) => instance.module.locals.get(name).map(|expr| names_in(id, expr)).unwrap_or_default(),
            ("var", name) => match self.calls_around(id).first() {
                Some(&(caller, call)) => {
                    let given = [name, "for_each"].into_iter().filter_map(|name| call.body.get(name));
                    given.flat_map(|expr| names_in(caller, expr)).collect()
                }
                None => Vec::new(),
            },
            ("output", _) => {
                self.declared(named).map(|it| [referred_in(id, it), listed_in(id, it)].concat()).unwrap_or_default()
            }
            ("module", rest) => {
                let (call, output) = rest.split_once('.').map_or((rest, None), |(call, output)| (call, Some(output)));
                let call = (id, format!("module.{call}"));
                if self.declared(&call).and_then(|block| self.callee(id, block)).is_none() {
                    found.push(call);
                    return Vec::new();
                }
                let is_meant = |name: &&String| match output {
                    Some(output) => name.strip_prefix("output.") == Some(output),
                    None => name.starts_with("output.") || reach == Reach::All && !name.starts_with("var."),
                };
                let children = self.children(id, &call.1);
                let names = |child: ModuleId| {
                    self.modules.instances[child]
                        .module
                        .blocks
                        .keys()
                        .filter(is_meant)
                        .map(move |name| (child, name.clone()))
                };
                children.into_iter().flat_map(names).collect()
            }
            _ => {
                found.push(named.clone());
                match self.declared(named) {
                    Some(block) if reach == Reach::All => self.all_needed_by(id, block),
                    _ => Vec::new(),
                }
            }
        }
    }

    pub(super) fn all_needed_by(&self, id: ModuleId, block: &Block) -> Vec<Named> {
        let around = self.calls_around(id).into_iter().flat_map(|(caller, call)| listed_in(caller, call));
        [referred_in(id, block), listed_in(id, block), around.collect()].concat()
    }

    /// Has Terraform get to these before it goes on.
    pub(super) fn reach(&mut self, dependencies: &[Named]) {
        for named @ (id, name) in dependencies {
            if let Some(block) = self.declared(named).filter(|block| mode_of(block).is_some()) {
                self.named(*id, name, block.span);
            }
        }
    }

    /// Goes through what a `depends_on` has a block wait for. Of the errors there, only a failed resource's count.
    pub(super) fn wait_for_dependencies(&mut self, block: &Block, scope: &Scope) {
        let Some(id) = scope.module else { return };
        let mut listed = listed_in(id, block);
        for (caller, call) in self.calls_around(id) {
            call.body.get("depends_on").into_iter().for_each(|it| self.note_use(it.span));
            listed.extend(listed_in(caller, call));
        }
        let dependencies = self.behind(listed, Reach::All);
        let ((), errors) = self.apart(|it| it.reach(&dependencies));
        let failures = &self.whole().failures;
        let failure = errors.into_iter().find(|error| failures.iter().any(|(failure, _)| failure == error));
        self.upstream_errors.extend(failure);
    }

    /// The first of these that has a change pending, and what that rests on. One that rests on nothing is preferred.
    pub(super) fn first_pending(&mut self, dependencies: &[Named]) -> Option<(String, MadeUp)> {
        let managed = Vec::from_iter(dependencies.iter().filter(|(_, name)| !name.starts_with("data.")).cloned());
        self.apart(|it| it.reach(&managed));
        let pending = Vec::from_iter(managed.iter().filter_map(|named| self.pending(named)));
        pending.into_iter().min_by_key(|(_, made_up)| !made_up.is_none())
    }

    fn pending(&mut self, named: &Named) -> Option<(String, MadeUp)> {
        let (address, block) = (self.address_of(named), self.declared(named));
        if block.and_then(mode_of).is_some() {
            let changed = self.whole().instances(&address).filter(|it| it.action != Action::NoOp);
            return changed.map(|it| (it.address.clone(), it.made_up)).min_by_key(|(_, made_up)| !made_up.is_none());
        }
        let (action, made_up) = self.action_without_schema(&address, block.is_some());
        (action != Action::NoOp).then_some((address, made_up))
    }

    /// What a run does to a resource or a module of which it has no schema or no files.
    pub(super) fn action_without_schema(&mut self, address: &str, is_declared: bool) -> (Action, MadeUp) {
        let actions = &self.whole().surroundings.actions;
        let planned = under(actions, address).map(|(_, action)| *action).max_by_key(|action| *action != Action::NoOp);
        let is_stored = self.context.prior.as_ref().is_some_and(|prior| under(prior, address).next().is_some());
        match planned {
            _ if self.phase == Phase::NextPlan => (Action::NoOp, MadeUp::NONE),
            Some(action) => (action, MadeUp::NONE),
            None if is_declared && !is_stored => (Action::Create, MadeUp::NONE),
            None => (Action::Update, self.stand_ins.mark_for_clause(format!("{} has a change pending", code(address)))),
        }
    }
}
