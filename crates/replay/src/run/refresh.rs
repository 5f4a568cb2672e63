//! Refresh: the state is brought up to date with the live object.

use morphscope_cluster::Owners;
use morphscope_cty::{Path, Value};
use morphscope_provider::{Arguments, source_span};
use morphscope_schema::is_refusal;
use morphscope_trace::words::{capital, code, list, place};
use morphscope_trace::{Effect, Event, Rule, Stage};

use super::{Prior, Replay, Step};
use crate::evidence::Earlier;

/// A place that was changed outside Terraform.
#[derive(Clone, Debug)]
pub struct Drift {
    pub path: Path,
    /// `None` where that side has nothing.
    pub was: Option<Value>,
    pub now: Option<Value>,
    /// Those who own it, other than Terraform. Nobody owns what was removed.
    pub managers: Vec<String>,
}

impl Drift {
    /// As "`kubectl` changed `data.a`".
    pub fn clause(&self) -> String {
        let who = if self.managers.is_empty() {
            "something outside Terraform".into()
        } else {
            list(self.managers.iter().map(code))
        };
        let verb = match (&self.was, &self.now) {
            (None, _) => "added",
            (_, None) => "removed",
            _ => "changed",
        };
        format!("{who} {verb} {}", place(&self.path))
    }
}

impl Replay<'_> {
    /// `None` if the object is gone.
    pub(super) fn refresh(&mut self, mut prior: Prior, arguments: &Arguments) -> Step<Option<Prior>> {
        let resource = self.resource;
        if resource.live.as_ref().is_some_and(is_refusal) {
            let sentence = "The cluster no longer has the object, so Terraform forgets it.";
            self.note_refresh(Rule::ObjectGone, Effect::Warning, sentence, &prior);
            return Ok(None);
        }
        let Ok(Ok(target)) = self.target(&prior.stored.object) else { return Ok(Some(prior)) };
        let provider = self.provider(arguments);
        let reply = provider.check_stored(&target, &prior.stored.object, &mut self.trace);
        self.accept(reply)?;
        let known = match &resource.earlier {
            Some(Earlier::Recorded(recorded)) => recorded.before_drift.clone(),
            _ => None,
        };
        let known = known.unwrap_or_else(|| prior.stored.object.clone());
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
        prior.drift = drift(&known, &prior, matches!(resource.earlier, Some(Earlier::Configured(_))));
        self.trace.extend(prior.drift.iter().map(|drift| drift_event(drift, &arguments.manifest)));
        Ok(Some(prior))
    }

    pub(super) fn note_refresh(&mut self, rule: Rule, effect: Effect, sentence: &str, prior: &Prior) {
        self.trace.emit(|| {
            Event::new(Stage::Refresh, rule, Path::root(), sentence).effect(effect).after(&prior.stored.object)
        });
    }
}

/// Where `known` was simulated, it may differ in what the real server chose. That is no drift.
fn drift(known: &Value, prior: &Prior, is_simulated: bool) -> Vec<Drift> {
    if known.ptr_eq(&prior.stored.object) {
        return Vec::new();
    }
    let (owners, mut found) = (Owners::of(&prior.live), Vec::new());
    let [known, now] = [known, &prior.stored.object].map(|object| Value::from_json(&object.without_nulls().to_json()));
    known.each_difference(&now, &mut |path, was, now| {
        let mut managers = owners.around(path);
        managers.retain(|name| *name != prior.manager() && now.is_some());
        if !is_simulated || !managers.is_empty() || prior.stored.manifest.at(path).is_some() {
            let managers = managers.into_iter().map(str::to_owned).collect();
            found.push(Drift { path: path.readable(), was: was.cloned(), now: now.cloned(), managers });
        }
    });
    found
}

fn drift_event(drift: &Drift, manifest: &Value) -> Event {
    let sentence =
        format!("{}. The refresh takes that into the state, and the plan starts from there.", drift.clause());
    let mut event = Event::new(Stage::Refresh, Rule::Drift, drift.path.clone(), capital(&sentence));
    (event.before, event.after) = (drift.was.as_ref().map(Into::into), drift.now.as_ref().map(Into::into));
    event.effect(Effect::Changed).source(source_span(manifest, &drift.path))
}
