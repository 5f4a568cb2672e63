//! The state that an update starts from.

use morphscope_cluster::DEFAULT_MANAGER;
use morphscope_cty::{Data, Value};
use morphscope_provider::{Arguments, Intent, Stored, Target};
use morphscope_report::Outcome;
use morphscope_terraform::Action;
use morphscope_trace::words::code;
use morphscope_trace::{Diagnostic, Effect, Printed, Rule, Trace};
use serde_json::Value as Json;

use super::{Drift, Replay, Run, Step};
use crate::evidence::{Earlier, Recorded, Resource};

const IMPORTED: &str = "The object is imported, so the state has all of it and no manifest. Terraform owns none of its \
                        fields yet, and the first apply is an update that removes nothing.";

#[derive(Clone, Debug)]
pub struct Prior {
    pub stored: Stored,
    /// Those of the last apply.
    pub arguments: Arguments,
    /// The object in the cluster.
    pub live: Json,
    /// What Terraform applied last, as far as that is known. Null after an import.
    pub sent: Json,
    pub drift: Vec<Drift>,
    pub is_tainted: bool,
}

impl Prior {
    pub(super) fn left_by(arguments: &Arguments, stored: Stored, live: Json, sent: Option<Json>) -> Prior {
        let sent = sent.unwrap_or_else(|| stored.manifest.to_json());
        let arguments = Arguments { manifest: stored.manifest.clone(), ..arguments.clone() };
        Prior { stored, arguments, live, sent, drift: Vec::new(), is_tainted: false }
    }

    /// The name under which Terraform applied last.
    pub fn manager(&self) -> &str {
        self.arguments.settings.manager().unwrap_or(DEFAULT_MANAGER)
    }

    /// `kubectl` prints `managedFields` only when it is asked to, and a state never has them.
    pub fn lists_managers(&self) -> bool {
        self.live["metadata"]["managedFields"].get(0).is_some()
    }
}

impl Replay<'_> {
    /// `None` makes the run a create.
    pub(super) fn prior(&mut self, arguments: &Arguments, target: Option<&Target>) -> Step<Option<Prior>> {
        let resource = self.resource;
        self.warn_of_forgotten();
        let import = resource.past.import.as_ref().zip(target);
        if let Some((import, target)) = import {
            self.look_up(import, arguments, target)?;
        }
        let prior = match (&resource.earlier, import) {
            _ if self.order.as_ref().is_some_and(|order| order.action == Action::Create) => None,
            (Some(Earlier::Recorded(recorded)), _) => Some(self.recorded(recorded, arguments)),
            (Some(Earlier::Configured(before)), _) => self.apply_before(before),
            (None, Some((_, target))) => self.imported(arguments, target)?,
            (None, None) => None,
        };
        let Some(prior) = prior else { return Ok(None) };
        if let Some(from) = &resource.past.moved_from {
            let sentence = format!(
                "The state has this resource as {}, and Terraform moves it. The object is not touched by that.",
                code(from)
            );
            self.note_refresh(Rule::Moved, Effect::Changed, &sentence, &prior);
        }
        if prior.stored.is_imported() {
            self.note_refresh(Rule::Imported, Effect::Changed, IMPORTED, &prior);
        }
        if resource.earlier.is_some() { self.refresh(prior, arguments) } else { Ok(Some(prior)) }
    }

    fn warn_of_forgotten(&mut self) {
        let listed: String = self.resource.past.forgotten.iter().map(|address| format!("\n - {address}")).collect();
        if !listed.is_empty() {
            let detail = format!(
                "If you apply this plan, Terraform will discard its tracking information for the following objects, \
                 but it will not delete them:{listed}\n\nAfter applying this plan, Terraform will no longer manage \
                 these objects. You will need to import them into Terraform to manage them again."
            );
            let warning = Diagnostic::warning("Some objects will no longer be managed by Terraform", detail);
            self.print(Printed::new(vec![warning], None), Vec::new());
        }
    }

    fn recorded(&mut self, recorded: &Recorded, arguments: &Arguments) -> Prior {
        let mut stored = recorded.stored.clone();
        let target = self.target(&stored.object).ok().and_then(Result::ok);
        if !recorded.is_typed {
            stored.manifest = typed_like(&stored.manifest, &arguments.manifest);
            let typed = target.as_ref().and_then(|target| {
                self.provider(arguments).refresh(target, &stored.object.to_json(), &mut Trace::off()).value
            });
            stored.object = typed.unwrap_or(stored.object);
        }
        let before = Arguments { manifest: stored.manifest.clone(), ..recorded.arguments() };
        let live = target
            .and_then(|target| self.as_json(&target, &before, &stored.object))
            .unwrap_or_else(|| stored.object.to_json());
        Prior { is_tainted: recorded.is_tainted, ..Prior::left_by(&before, stored, live, None) }
    }

    /// A stored object as the cluster would give it: without the nulls of backfill, and with its numbers.
    fn as_json(&self, target: &Target, arguments: &Arguments, object: &Value) -> Option<Json> {
        self.provider(arguments).request(target, object, Intent::Update, &mut Trace::off()).value
    }

    /// Runs another resource, of which only the result matters.
    pub(super) fn apply_apart(&mut self, resource: &Resource) -> Run {
        let mut other = Replay::new(self.cache, self.evidence, resource, self.behaviour, false);
        other.play();
        self.run.needs.append(&mut other.run.needs);
        other.run
    }

    /// Applies the previous configuration to an empty cluster.
    fn apply_before(&mut self, before: &Resource) -> Option<Prior> {
        let run = self.apply_apart(before);
        let is_tainted = run.outcome() != Outcome::Applied;
        let notice = match run.applied {
            Some(_) if is_tainted => {
                "The previous configuration fails too, and leaves a tainted object that is replaced."
            }
            None if run.outcome().is_failure() => {
                "The previous configuration fails before it makes an object, so this run is a create."
            }
            _ => "",
        };
        self.run.notices.extend((!notice.is_empty()).then(|| notice.to_owned()));
        let stored = Stored { manifest: run.final_plan?.proposal.manifest, object: run.applied? };
        Some(Prior {
            is_tainted,
            ..Prior::left_by(before.at_apply.as_ref().ok()?, stored, run.answer?.response, run.request)
        })
    }
}

/// JSON has lost a manifest's types. They are taken from the new manifest, wherever that has the same shape.
fn typed_like(old: &Value, new: &Value) -> Value {
    let data = match (old.data(), new.data()) {
        (Data::Null, Data::Null) => return new.clone(),
        (Data::Seq(elements), Data::Seq(likes)) => {
            let typed = |(index, element): (usize, &Value)| {
                likes.get(index).map_or(element.clone(), |like| typed_like(element, like))
            };
            Data::Seq(elements.iter().enumerate().map(typed).collect())
        }
        (Data::Map(members), Data::Map(likes)) => {
            let typed = |name, member: &Value| likes.get(name).map_or(member.clone(), |like| typed_like(member, like));
            Data::Map(members.iter().map(|(name, member)| (name.clone(), typed(name, member))).collect())
        }
        _ => return old.clone(),
    };
    let alike = Value::new(new.ty().clone(), data.clone());
    match new.ty().element() {
        Some(element) if alike.members().all(|member| member.ty() == element) => alike,
        _ => Value::new(old.ty().clone(), data).map_members(Value::clone),
    }
}
