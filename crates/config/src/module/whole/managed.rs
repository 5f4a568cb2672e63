//! A managed resource: its plan, and during apply its second plan and its result.

use morphscope_cty::{MadeUp, Path, Type, Value};
use morphscope_syntax::Span;
use morphscope_terraform::check::{Check, Kind};
use morphscope_terraform::read::with_type;
use morphscope_terraform::{Action, Breach, Change, ResourceType, Rules, plan_change};
use morphscope_trace::Trace;
use morphscope_trace::words::code;

use super::dependencies::{Reach, referred_in};
use crate::eval::{Evaluator, Key, Phase, Scope};
use crate::hcl::ast::{Block, Expr};
use crate::module::lifecycle::{argument, flag, ignored_changes, written_reference};
use crate::{ConfigError, Extent, Record};

impl Evaluator<'_> {
    /// `None` where only its block tells its attributes.
    pub(super) fn managed(&mut self, record: &mut Record, block: &Block, scope: &Scope) -> Option<Value> {
        let Some(ty) = record.ty.clone() else {
            let (action, made_up) = self.action_without_schema(&record.address, true);
            (record.action, record.made_up) = (action, record.made_up.and(made_up));
            return None;
        };
        let planned = self.whole().plan.get(&record.address).cloned();
        if let Some(planned) = planned.as_ref().filter(|it| it.action == Action::NoOp && !it.has_failed()) {
            // Terraform does not look at it again.
            *record = Record { events: Vec::new(), ..planned.clone() };
            return Some(planned.value.clone());
        }
        record.prior = self.stored(&*ty, &record.address);
        record.config = self.configuration_of(&*ty, record, block, scope);
        let ignored = Vec::from_iter(ignored_changes(block).into_iter().map(|(path, _)| path));
        let rules = Rules {
            ignored: &ignored,
            creates_first: flag(block, "create_before_destroy", true).is_some(),
            must_replace: false,
        };
        let value = match planned {
            _ if !self.errors.is_empty() || !self.upstream_errors.is_empty() => Value::dynamic(),
            Some(planned) if !planned.has_failed() && planned.blocked_by.is_none() => {
                self.apply(&*ty, record, &planned, rules)
            }
            _ => self.plan(&*ty, record, (block, scope), rules),
        };
        record.object = ty.object(&value).map(|object| self.in_cluster(object, block, scope));
        Some(value)
    }

    pub(super) fn configuration_of(
        &mut self,
        ty: &dyn ResourceType,
        record: &mut Record,
        block: &Block,
        scope: &Scope,
    ) -> Value {
        self.check_preconditions(block, scope);
        let config = self.decode(ty.schema(), block, scope);
        // An excerpt may leave out what is required.
        if self.errors.is_empty() && self.upstream_errors.is_empty() && self.context.extent != Extent::Excerpt {
            let errors = ty.validate(&config);
            record.doubt = if errors.is_empty() { MadeUp::NONE } else { config.made_up_within() };
            self.errors.extend(errors.into_iter().map(|diagnostic| ConfigError { diagnostic, span: block.span }));
        }
        config
    }

    /// The resource as the refresh leaves it, under its address or one that it has moved from.
    pub(super) fn stored(&self, ty: &dyn ResourceType, address: &str) -> Value {
        let find = |address: &str| self.context.prior.as_ref()?.get(address);
        let moves = &self.modules.history.moves;
        let earlier = |address: &String| {
            moves.iter().find_map(|(from, to)| {
                address
                    .strip_prefix(to)
                    .filter(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
                    .map(|rest| format!("{from}{rest}"))
            })
        };
        // Terraform moves an instance by itself where a `count` is added or removed.
        let recounted = address.strip_suffix("[0]").map_or_else(|| format!("{address}[0]"), str::to_owned);
        let mut addresses =
            std::iter::successors(Some(address.to_owned()), earlier).take(moves.len() + 1).chain([recounted]);
        let implied = ty.schema().implied_type();
        match addresses.find_map(|address| find(&address)).filter(|it| !it.is_null()) {
            Some(stored) => ty.schema().with_sensitive(&ty.refresh(&with_type(stored, &implied))),
            None => Value::null(implied),
        }
    }

    fn plan(
        &mut self,
        ty: &dyn ResourceType,
        record: &mut Record,
        (block, scope): (&Block, &Scope),
        rules: Rules<'_>,
    ) -> Value {
        if !record.prior.is_null() {
            let is_tainted = self.whole().surroundings.tainted.contains(&record.address);
            record.replaced_because =
                is_tainted.then(|| ("it is tainted".to_owned(), block.span)).or_else(|| self.trigger(block, scope));
            record.made_up = record.made_up.and(record.config.made_up_within());
        }
        let mut trace = Trace::new(self.context.trace && self.phase == Phase::Plan);
        if trace.is_on() {
            record.events = self.events_of_arguments(&record.config);
        }
        let reads = self.behind(referred_in(scope.module.unwrap_or_default(), block), Reach::Values);
        for read in reads.iter().filter(|(_, name)| name.starts_with("data.")) {
            let address = self.address_of(read);
            record.reads.extend(self.whole().instances(&address).map(|it| it.address.clone()));
        }
        let rules = Rules { must_replace: record.replaced_because.is_some(), ..rules };
        let change = plan_change(ty, &record.prior, &record.config, rules, &mut trace);
        record.events.extend(trace.into_events());
        let why = if change.action == Action::Update { "is yet to be updated" } else { "is yet to be created" };
        self.note_unknowns(&change.planned, || format!("{} {why}", code(&record.address)));
        (record.action, record.planned, record.replace_paths) = (change.action, change.planned, change.replace_paths);
        record.planned.clone()
    }

    /// The entry of `replace_triggered_by` that this plan sets off.
    fn trigger(&mut self, block: &Block, scope: &Scope) -> Option<(String, Span)> {
        let entries = argument(block, "replace_triggered_by").map(Expr::children).unwrap_or_default();
        let entry = entries.into_iter().find(|entry| {
            written_reference(entry, |root, accesses| {
                let keys = self.keys(accesses, scope);
                self.is_changing(root, &keys, scope)
            }) == Some(Some(true))
        })?;
        Some((
            format!("its `replace_triggered_by` names {}, which changes", code(self.source_text(entry.span))),
            entry.span,
        ))
    }

    fn is_changing(&mut self, root: &str, keys: &[Key], scope: &Scope) -> Option<bool> {
        let name = format!("{root}.{}", keys.first()?.name()?);
        self.reach(&[(scope.module?, name.clone())]);
        let (instance, attribute) = keys[1..].split_at(usize::from(matches!(keys.get(1), Some(Key::Index(_)))));
        let address = self.address(&name, instance, scope);
        let at = |value: &Value| attribute.iter().try_fold(value.clone(), |it, key| key.apply(&it).ok());
        let mut changed =
            self.whole().instances(&address).filter(|it| !matches!(it.action, Action::NoOp | Action::Create));
        Some(changed.any(|it| it.made_up.is_none() && (attribute.is_empty() || at(&it.prior) != at(&it.planned))))
    }

    fn apply(&mut self, ty: &dyn ResourceType, record: &mut Record, planned: &Record, rules: Rules<'_>) -> Value {
        let first = Change { action: planned.action, planned: planned.planned.clone(), replace_paths: Vec::new() };
        let second = first.plan_again(ty, &record.prior, &record.config, rules);
        let result = match second.action {
            Action::NoOp => second.planned.clone(),
            _ => self.settled(&record.address, &ty.apply(&second.start(&record.prior), &second.planned)),
        };
        record.breach = first.breach(ty, &record.address, Check::FinalPlan, &second).or_else(|| {
            let result = Change { planned: result.clone(), ..second.clone() };
            second.breach(ty, &record.address, Check::Apply, &result).filter(|_| !ty.is_legacy())
        });
        record.made_up = record.made_up.and(planned.made_up);
        if let Some(breach) = &record.breach {
            record.doubt = doubt(breach, [&planned.config, &record.config]);
        }
        (record.action, record.planned, record.replace_paths) = (second.action, second.planned, second.replace_paths);
        result
    }

    /// Makes up what only a provider's own code or its API can tell.
    pub(super) fn settled(&mut self, reference: &str, value: &Value) -> Value {
        if value.is_wholly_known() {
            return value.clone();
        } else if value.is_known() {
            let mut steps = value.children().map(|(step, _)| Path::from_iter([step]).to_string());
            let separator = if value.as_seq().is_some() { "" } else { "." };
            let mut member =
                |it: &Value| self.settled(&format!("{reference}{separator}{}", steps.next().unwrap_or_default()), it);
            return match value.ty() {
                Type::Set(element) => {
                    Value::set((**element).clone(), value.members().map(member).collect()).in_place_of(value)
                }
                _ => value.map_members(&mut member),
            };
        }
        self.made_up_value(reference, value.ty()).in_place_of(value)
    }
}

/// The made-up values that a breach depends on.
fn doubt(breach: &Breach, configs: [&Value; 2]) -> MadeUp {
    let of_config = |config: &Value| {
        let of_whole = if breach.actions.is_some() { config.made_up_within() } else { MadeUp::NONE };
        breach.found.iter().fold(of_whole, |all, found| {
            let (leaf, is_count) = (found.leaf(), matches!(found.kind, Kind::BlockCount { .. }));
            let within = config.at(&leaf).filter(|_| !is_count).map_or(MadeUp::NONE, Value::made_up_within);
            all.and(config.made_up_along(&leaf)).and(within)
        })
    };
    // What a data source turns out to give says the most, so it is named first.
    of_config(configs[1]).and(of_config(configs[0]))
}
