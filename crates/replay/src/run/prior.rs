//! Refresh: the state that an update starts from.

use morphscope_cty::{Data, Path, Value};
use morphscope_provider::{Arguments, Intent, Stored, Target};
use morphscope_report::Outcome;
use morphscope_schema::is_refusal;
use morphscope_trace::{Effect, Event, Rule, Stage, Trace};
use serde_json::Value as Json;

use super::{Replay, Step};
use crate::evidence::{Earlier, Recorded, Resource};

#[derive(Clone, Debug)]
pub struct Prior {
    pub stored: Stored,
    pub computed_fields: Value,
    /// The object in the cluster.
    pub live: Json,
    /// What Terraform applied last, as far as that is known.
    pub sent: Json,
    pub is_tainted: bool,
}

impl Prior {
    pub(super) fn left_by(arguments: &Arguments, stored: Stored, live: Json, sent: Option<Json>) -> Prior {
        let sent = sent.unwrap_or_else(|| stored.manifest.to_json());
        Prior { stored, computed_fields: arguments.computed_fields.clone(), live, sent, is_tainted: false }
    }
}

impl Replay<'_> {
    /// `None` makes the run a create.
    pub(super) fn prior(&mut self, arguments: &Arguments) -> Step<Option<Prior>> {
        let resource = self.resource;
        let prior = match &resource.earlier {
            Some(Earlier::Recorded(recorded)) => Some(self.recorded(recorded, arguments)),
            Some(Earlier::Configured(before)) => self.apply_before(before),
            None => None,
        };
        let Some(mut prior) = prior else { return Ok(None) };
        if resource.live.as_ref().is_some_and(is_refusal) {
            self.note_refresh(
                Rule::ObjectGone,
                Effect::Warning,
                "The cluster no longer has the object, so Terraform forgets it.",
                &prior,
            );
            return Ok(None);
        }
        let Ok(Ok(target)) = self.target(&prior.stored.object) else { return Ok(Some(prior)) };
        let provider = self.provider(arguments);
        let reply = provider.check_stored(&target, &prior.stored.object, &mut self.trace);
        self.accept(reply)?;
        match &resource.live {
            Some(live) => {
                let reply = provider.refresh(&target, live, &mut self.trace);
                (prior.stored.object, prior.live) = (self.accept(reply)?, live.clone());
            }
            None => {
                let sentence = "No live object was given, so the cluster is assumed to hold what the state does.";
                self.note_refresh(Rule::StateAssumedFresh, Effect::Kept, sentence, &prior);
            }
        }
        Ok(Some(prior))
    }

    fn note_refresh(&mut self, rule: Rule, effect: Effect, sentence: &str, prior: &Prior) {
        self.trace.emit(|| {
            Event::new(Stage::Refresh, rule, Path::root(), sentence).effect(effect).after(&prior.stored.object)
        });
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
        let before =
            Arguments { computed_fields: recorded.computed_fields.clone(), ..Arguments::new(stored.manifest.clone()) };
        let live = target
            .and_then(|target| self.as_json(&target, &before, &stored.object))
            .unwrap_or_else(|| stored.object.to_json());
        Prior { is_tainted: recorded.is_tainted, ..Prior::left_by(&before, stored, live, None) }
    }

    /// A stored object as the cluster would give it: without the nulls of backfill, and with its numbers.
    fn as_json(&self, target: &Target, arguments: &Arguments, object: &Value) -> Option<Json> {
        self.provider(arguments).request(target, object, Intent::Update, &mut Trace::off()).value
    }

    /// Applies the previous configuration to an empty cluster.
    fn apply_before(&mut self, before: &Resource) -> Option<Prior> {
        let mut earlier = Replay::new(self.cache, self.evidence, before, self.behaviour, false);
        earlier.play();
        let run = earlier.run;
        self.run.needs.extend(run.needs.iter().cloned());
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
