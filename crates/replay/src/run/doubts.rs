//! What keeps a run's ending from being the verdict. Most doubts leave a failure standing, and withhold an all-clear.

use morphscope_cluster::RuleResult;
use morphscope_cty::{Path, Step, Value};
use morphscope_report::Provenance;
use morphscope_terraform::Action;
use morphscope_trace::words::code;

use super::lifecycle::Order;
use super::{Doubt, Ending, Replay, Run};

impl Replay<'_> {
    pub(super) fn weigh_doubts(&mut self) {
        self.doubt_newer_field();
        self.doubt_newer_feature();
        self.doubt_trigger();
        if matches!(self.run.ending, Ending::Succeeded)
            && let Some(doubt) = self.doubt_of_success()
        {
            (self.run.ending, self.run.next) = (Ending::Undecided(doubt), None);
        }
    }

    /// Takes back a failure too, with what it printed.
    pub(super) fn withdraw(&mut self, doubt: Doubt) {
        (self.run.ending, self.run.next) = (Ending::Undecided(doubt), None);
        (self.run.printed, self.run.alternatives) = Default::default();
    }

    fn doubt_of_success(&self) -> Option<Doubt> {
        let (run, resource) = (&self.run, self.resource);
        let is_simulated = run.answer.as_ref().is_some_and(|answer| answer.provenance == Provenance::Simulated);
        // A pasted error shows how the object differs from the manifest, as far as that matters.
        let is_unseen = resource.past.import.is_some() && resource.earlier.is_none() && resource.live.is_none();
        let creates = run.plan.as_ref().is_some_and(|plan| plan.action == Action::Create || plan.action.is_replace());
        let holder = resource.past.holder.as_ref().filter(|holder| !holder.stays && creates && is_simulated);
        let doubts = [
            self.evidence.unread.first().cloned().map(Doubt::Unread),
            resource.decision.as_ref().filter(|it| it.is_errored).map(|_| Doubt::PlanErrored),
            open_rule(run),
            holder.map(|holder| Doubt::Race(holder.address.clone())),
            (is_unseen && is_simulated && !self.evidence.has_error).then_some(Doubt::ImportUnseen),
        ];
        let may_overwrite = is_simulated && !creates && !is_unseen;
        doubts
            .into_iter()
            .flatten()
            .next()
            .or_else(|| may_overwrite.then(|| overwritten(run))?.map(Doubt::OwnerUnknown))
    }

    /// Where it cannot be told whether a trigger replaces the object, both ways are run.
    fn doubt_trigger(&mut self) {
        let (trigger, decision) = (self.resource.lifecycle.trigger(), &self.resource.decision);
        let is_open =
            decision.is_none() && self.run.prior.is_some() && !self.run.plan.iter().any(|it| it.action.is_replace());
        let Some(trigger) = trigger.filter(|trigger| is_open && !trigger.is_certain) else { return };
        let mut replaced = Replay::new(self.cache, self.evidence, self.resource, self.behaviour, false);
        replaced.order = Some(Order::triggered_by(&trigger.reference));
        replaced.play();
        if replaced.run.outcome() == self.run.outcome() {
            let reference = code(&trigger.reference);
            self.run
                .notices
                .push(format!("If {reference} changes, the object is replaced instead, with the same outcome."));
        } else {
            self.withdraw(Doubt::Trigger(trigger.reference.clone()));
        }
    }
}

fn open_rule(run: &Run) -> Option<Doubt> {
    let check = run.answer.as_ref()?.checks.iter().find(|it| matches!(it.result, RuleResult::NotEvaluated(_)))?;
    Some(Doubt::RuleNotEvaluated(check.clone().into()))
}

/// A value that someone else has set and the request changes, in an object without `managedFields`.
fn overwritten(run: &Run) -> Option<Path> {
    let forces = run.final_plan.as_ref()?.arguments.settings.forces();
    let prior = run.prior.as_ref().filter(|prior| !forces && !prior.lists_managers())?;
    let is_foreign = |path: &Path| {
        let mut drifted = prior.drift.iter().filter(|drift| drift.now.is_some()).map(|drift| drift.path.loose());
        prior.stored.is_imported() || drifted.any(|it| it.starts_with(path) || path.starts_with(&it))
    };
    let mut found = None;
    if prior.stored.is_imported() || !prior.drift.is_empty() {
        Value::from_json(&prior.live).each_difference(
            &Value::from_json(run.request.as_ref()?),
            &mut |path, was, now| {
                // An element that is gone has changed a list that is replaced whole.
                let is_dropped = matches!(path.last(), Some(Step::Index(_))) && now.is_none();
                if was.is_some_and(|was| !was.is_null()) && (now.is_some() || is_dropped) && is_foreign(path) {
                    found.get_or_insert_with(|| path.clone());
                }
            },
        );
    }
    found
}
