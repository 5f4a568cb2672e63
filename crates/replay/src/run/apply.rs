//! Terraform's side of an apply: the final plan, the call to the provider, and the check of its result.

use morphscope_cty::{Path, Value};
use morphscope_provider::{Arguments, Intent, Stored, Target};
use morphscope_schema::is_refusal;
use morphscope_terraform::Action;
use morphscope_terraform::check::{self, Check};
use morphscope_trace::words::{capital, place, short};
use morphscope_trace::{Effect, Event, Printed, Rule, Stage};

use super::plan_file::altered_by_saving;
use super::server::is_same_object;
use super::{Change, Doubt, Ending, Next, Prior, Replay, Step};

impl Replay<'_> {
    pub(super) fn apply(
        &mut self,
        target: &Target,
        planned_with: &Arguments,
        plan: &Change,
        prior: Option<&Prior>,
    ) -> Step {
        if plan.action == Action::NoOp {
            self.run.next = Some(Next::settled());
            return Ok(());
        }
        let resource = self.resource;
        let arguments = self.evaluated(&resource.at_apply, Stage::FinalPlan)?;
        // A replacement is applied as a create.
        let (action, replaced) = (plan.action, prior.filter(|_| plan.action.is_replace()));
        let prior = prior.filter(|_| replaced.is_none());
        let plan = Change { action: if replaced.is_some() { Action::Create } else { action }, ..plan.clone() };
        let final_plan = self.final_plan(target, planned_with, arguments, plan, prior)?;
        let given = &final_plan.arguments;

        let (object, live) = match prior.filter(|_| final_plan.action == Action::NoOp) {
            Some(prior) => (prior.stored.object.clone(), prior.live.clone()),
            None => {
                let intent = match prior {
                    Some(_) => Intent::Update,
                    None => Intent::Create { exists: self.is_taken(action, replaced, &given.manifest) },
                };
                let object = self.send(target, given, &final_plan.proposal.object, intent, prior)?;
                let found = check::attribute("object", &final_plan.proposal.object, &object, false);
                self.judge(Check::Apply, found, &final_plan.proposal.object, &object)?;
                (object, self.run.answer.as_ref().map(|answer| answer.response.clone()).unwrap_or_default())
            }
        };
        self.check_postconditions(given, &object, Stage::Compare)?;
        let stored = Stored { manifest: final_plan.proposal.manifest, object };
        self.next_plan(target, arguments, Prior::left_by(given, stored, live, self.run.request.clone()));
        Ok(())
    }

    /// Whether a create finds its object in the cluster.
    fn is_taken(&self, action: Action, replaced: Option<&Prior>, manifest: &Value) -> bool {
        match (&self.resource.past.holder, replaced) {
            (Some(holder), _) => holder.stays,
            (None, Some(old)) => action == Action::CreateThenDelete && is_same_object(&old.live, &manifest.to_json()),
            (None, None) => self.resource.earlier.is_none() && self.resource.live.iter().any(|live| !is_refusal(live)),
        }
    }

    fn final_plan(
        &mut self,
        target: &Target,
        planned_with: &Arguments,
        arguments: &Arguments,
        plan: Change,
        prior: Option<&Prior>,
    ) -> Step<Change> {
        let altered = altered_by_saving(&plan.proposal);
        if arguments == planned_with && altered.is_none() {
            let sentence = "Nothing in the configuration was unknown, so the plan made at apply is the same.";
            self.trace.emit(|| {
                Event::new(Stage::FinalPlan, Rule::SamePlan, Path::root(), sentence)
                    .effect(Effect::Kept)
                    .after(&plan.proposal.object)
            });
            self.run.final_plan = Some(plan.clone());
            return Ok(plan);
        }
        self.trace_resolved(&planned_with.manifest, &arguments.manifest);
        let (again, events) =
            self.aside(|replay| replay.validate(arguments).and_then(|()| replay.plan(arguments, Ok(target), prior)));
        self.trace_news(events, Stage::FinalPlan);
        let again = again?;
        self.run.final_plan = Some(again.clone());

        let changed_action = check::changed_action(self.subject(), plan.action, again.action);
        if let Some(diagnostic) = changed_action.clone() {
            self.print(Printed::new(vec![diagnostic], None), Vec::new());
            let sentence = format!("The plan said {}, and the plan made at apply says {}.", plan.action, again.action);
            self.trace.emit(|| {
                Event::new(Stage::FinalPlan, Rule::ActionChanged, Path::root(), sentence).effect(Effect::Failure)
            });
        }
        let (first, second) = (altered.as_ref().unwrap_or(&plan.proposal), &again.proposal);
        let is_sensitive = arguments.manifest.contains_sensitive();
        let mut found = check::attribute("manifest", &first.manifest, &second.manifest, is_sensitive);
        found.extend(check::attribute("object", &first.object, &second.object, false));
        if changed_action.is_none() {
            return self.judge(Check::FinalPlan, found, &first.object, &second.object).map(|()| again);
        }
        // Terraform prints these too, but they only follow from the other action: a replacement is planned afresh.
        if !found.is_empty() {
            _ = self.judge(Check::FinalPlan, found, &first.object, &second.object);
        }
        Err(Ending::ActionChanged { planned: plan.action, actual: again.action }.into())
    }

    fn trace_resolved(&mut self, planned: &Value, known: &Value) {
        if !self.trace.is_on() {
            return;
        }
        planned.each_difference(known, &mut |path, was, now| {
            let Some((was, now)) = was.zip(now).filter(|(was, _)| !was.is_known()) else { return };
            let sentence = capital(&format!("{} was unknown, and turns out to be {}.", place(path), short(now)));
            let event = Event::new(Stage::FinalPlan, Rule::UnknownResolved, path.clone(), sentence);
            self.trace.emit(|| event.before(was).after(now).source(was.origin().or(now.origin())));
        });
    }

    /// Keeps those events of a repeated plan that are warnings or failures, and were not seen the first time.
    pub(super) fn trace_news(&mut self, events: Vec<Event>, stage: Stage) {
        let seen: std::collections::HashSet<_> =
            self.trace.events().iter().map(|event| (event.applied, event.path.clone())).collect();
        let is_news =
            |event: &Event| event.effect >= Effect::Warning && !seen.contains(&(event.applied, event.path.clone()));
        self.trace.extend(events.into_iter().filter(is_news).map(|mut event| {
            event.stage = stage;
            event
        }));
    }

    fn send(
        &mut self,
        target: &Target,
        arguments: &Arguments,
        planned: &Value,
        intent: Intent,
        prior: Option<&Prior>,
    ) -> Step<Value> {
        let provider = self.provider(arguments);
        let reply = provider.request(target, planned, intent, &mut self.trace);
        // An error about a computed field does not keep the request from being sent.
        let (request, so_far) = self.hear(reply);
        let Some(request) = request else { return so_far.and(Err(Ending::Undecided(Doubt::TooLarge).into())) };
        self.run.request = Some(request.clone());
        let answer = self.ask_server(target, arguments, &request, prior)?;
        let reply = provider.conclude(target, &request, &answer.response, &mut self.trace);
        self.run.answer = Some(answer);
        // A wait that times out is an error, and still leaves the object in the state.
        self.run.applied.clone_from(&reply.value);
        so_far.and(self.accept(reply))
    }
}
