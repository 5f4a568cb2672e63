//! One resource's way through `terraform apply`, on one release of the provider.
//!
//! [`Run::of`] plays Terraform's part: it makes the calls in order, checks the provider's answers, and stops where
//! the real run would. What it returns keeps every typed value and structured failure, for the causes to read.

mod apply;
mod compare;
mod doubts;
mod import;
mod kind;
mod lifecycle;
mod next;
mod plan;
mod plan_file;
mod prior;
mod refresh;
mod server;

use morphscope_cluster::RuleCheck;
use morphscope_cty::{Path, Value};
use morphscope_provider::release::{Behaviour, Changes, Version};
use morphscope_provider::{Arguments, Failure, Proposal, Provider, Reply, Target};
use morphscope_report::{NextPlan, Outcome, Role};
use morphscope_schema::{KindName, Kubernetes};
use morphscope_syntax::Problem;
use morphscope_terraform::Action;
use morphscope_trace::{Diagnostic, Effect, Event, Printed, Rule, Stage, Trace};
use serde_json::Value as Json;

use crate::cache::Cache;
use crate::evidence::{Evidence, Resource, Unread};
pub use compare::Breach;
pub use next::Next;
pub use prior::Prior;
pub use refresh::Drift;
pub use server::Answer;

/// Everything that happened, as far as the run got.
#[derive(Clone, Debug, Default)]
pub struct Run {
    pub ending: Ending,
    /// Whether it got past the plan.
    pub reached_apply: bool,
    pub printed: Printed,
    pub alternatives: Vec<Printed>,
    /// The changes between releases that it depended on.
    pub consulted: Changes,
    pub target: Option<Target>,
    pub prior: Option<Prior>,
    pub plan: Option<Change>,
    pub final_plan: Option<Change>,
    pub request: Option<Json>,
    pub answer: Option<Answer>,
    /// The new `object`.
    pub applied: Option<Value>,
    pub next: Option<Next>,
    pub notices: Vec<String>,
    /// Parts of the cluster's facts that were wanted and not at hand.
    pub needs: Vec<String>,
    /// In the order of their stages. Empty without a trace.
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, Default)]
pub enum Ending {
    #[default]
    Succeeded,
    /// Terraform cannot evaluate the resource's arguments.
    Unevaluable,
    Provider(Failure),
    /// The plan holds an infinite number.
    Unwritable,
    /// The provider broke its word, and Terraform noticed.
    Inconsistent(Breach),
    /// The plan would replace a resource with `prevent_destroy`.
    Protected,
    /// A postcondition is false, or cannot be evaluated.
    ConditionFailed,
    /// The final plan has another action than the plan.
    ActionChanged {
        planned: Action,
        actual: Action,
    },
    Undecided(Doubt),
}

/// Why the evidence does not decide.
#[derive(Clone, Debug)]
pub enum Doubt {
    NoSchema(KindName),
    BadSchema(Problem),
    /// A built-in kind that some clusters serve, and that no recorded one did.
    UnrecordedKind(KindName),
    /// The same for a field of a built-in kind, with the release that adds it if that is known.
    UnrecordedField(Path, Option<Kubernetes>),
    /// The newest recorded release discards this field, and the cluster is newer.
    FeatureMayBeOn(Path),
    NoManifest,
    /// The configuration is for this `required_version`, whose language is not modelled.
    OtherTerraform(String),
    /// The cluster's answer cannot be simulated until [`Run::needs`] are supplied.
    NoFacts,
    TooLarge,
    Unread(Unread),
    /// Everything else passes, and the simulated API server could not evaluate this CEL rule.
    RuleNotEvaluated(Box<RuleCheck>),
    /// The request changes a value that came from outside Terraform, and nothing says who owns it.
    OwnerUnknown(Path),
    /// The object to import is not among the inputs.
    ImportUnseen,
    /// The resource at this address has the same object, and may destroy it in the same run.
    Race(String),
    /// The outcome depends on whether this entry of `replace_triggered_by` changes.
    Trigger(String),
    PlanErrored,
}

/// A plan for the resource.
#[derive(Clone, Debug)]
pub struct Change {
    pub action: Action,
    /// What the provider is given, which `ignore_changes` can make differ from what is written.
    pub arguments: Arguments,
    pub proposal: Proposal,
}

impl Run {
    pub fn of(cache: &Cache, evidence: &Evidence, resource: &Resource, version: Version, traced: bool) -> Run {
        let behaviour = Behaviour::of(version);
        let mut replay = Replay::new(cache, evidence, resource, &behaviour, traced);
        replay.trace.extend(resource.events.iter().cloned());
        replay.play();
        replay.weigh_doubts();
        let mut events = replay.trace.into_events();
        events.sort_by_key(|event| event.stage);
        Run { consulted: behaviour.consulted(), events, ..replay.run }
    }

    pub fn outcome(&self) -> Outcome {
        match self.ending {
            Ending::Succeeded => Outcome::Applied,
            Ending::Undecided(_) => Outcome::Undetermined,
            _ if self.reached_apply => Outcome::ApplyFailed,
            _ => Outcome::PlanFailed,
        }
    }

    pub fn breach(&self) -> Option<&Breach> {
        match &self.ending {
            Ending::Inconsistent(breach) => Some(breach),
            _ => None,
        }
    }

    /// Whether it applies, and the next plan has nothing to do.
    pub fn settles(&self) -> bool {
        self.next.as_ref().is_some_and(|next| next.verdict == NextPlan::NoChanges)
    }

    /// The index of the event at which it failed.
    pub fn failure_step(&self) -> Option<usize> {
        self.events.iter().position(|event| event.effect == Effect::Failure)
    }
}

/// A step either gives its result or says how the run ends.
type Step<T = ()> = Result<T, Box<Ending>>;

struct Replay<'a> {
    cache: &'a Cache,
    evidence: &'a Evidence,
    resource: &'a Resource,
    behaviour: &'a Behaviour,
    /// What decides the first plan's action, in place of a comparison with the state.
    order: Option<lifecycle::Order>,
    trace: Trace,
    run: Run,
}

impl<'a> Replay<'a> {
    fn new(
        cache: &'a Cache,
        evidence: &'a Evidence,
        resource: &'a Resource,
        behaviour: &'a Behaviour,
        traced: bool,
    ) -> Self {
        Replay {
            cache,
            evidence,
            resource,
            behaviour,
            order: lifecycle::Order::for_resource(resource),
            trace: Trace::new(traced),
            run: Run::default(),
        }
    }

    fn play(&mut self) {
        if let Err(ending) = self.plan_and_apply() {
            self.run.ending = *ending;
        }
    }

    fn plan_and_apply(&mut self) -> Step {
        let resource = self.resource;
        if resource.is_placeholder {
            return Err(Ending::Undecided(Doubt::NoManifest).into());
        } else if let Some(required) = &resource.other_terraform {
            return Err(Ending::Undecided(Doubt::OtherTerraform(required.clone())).into());
        }
        let arguments = self.evaluated(&resource.at_plan, Stage::Evaluate)?;
        self.validate(arguments)?;
        let target = self.own_target(arguments)?;
        self.run.target = target.as_ref().ok().cloned();
        self.require_read(&[Role::Plan, Role::State, Role::Before, Role::Live])?;
        if resource.earlier.is_some() {
            // The previous configuration went through the cluster too.
            self.require_read(&[Role::Response, Role::Webhook])?;
        }
        let prior = self.prior(arguments, target.as_ref().ok())?;
        self.run.prior.clone_from(&prior);
        let plan = self.plan(arguments, target.as_ref(), prior.as_ref())?;
        self.order = None;
        self.check_plan(&plan)?;
        self.run.plan = Some(plan.clone());
        // No plan is made without a kind.
        let Ok(target) = target else { return Ok(()) };
        self.run.reached_apply = true;
        self.apply(&target, arguments, &plan, prior.as_ref())
    }

    /// Ends the run if an input that decides what comes next could not be read.
    fn require_read(&self, roles: &[Role]) -> Step {
        match self.evidence.unread.iter().find(|unread| roles.contains(&unread.role)) {
            Some(unread) => Err(Ending::Undecided(Doubt::Unread(unread.clone())).into()),
            None => Ok(()),
        }
    }

    fn provider<'b>(&self, arguments: &'b Arguments) -> Provider<'b>
    where
        'a: 'b,
    {
        Provider { behaviour: self.behaviour, arguments }
    }

    fn evaluated<'b>(
        &mut self,
        arguments: &'b Result<Arguments, Vec<Diagnostic>>,
        stage: Stage,
    ) -> Step<&'b Arguments> {
        arguments.as_ref().map_err(|diagnostics| {
            if !self.trace.events().iter().any(|event| event.effect == Effect::Failure) {
                let sentence = "Terraform cannot evaluate this resource's arguments.";
                let event = Event::new(stage, Rule::Unevaluable, Path::root(), sentence).effect(Effect::Failure);
                self.trace.emit(|| event.source(self.resource.span));
            }
            self.print(Printed::new(diagnostics.clone(), None), Vec::new());
            Ending::Unevaluable.into()
        })
    }

    fn validate(&mut self, arguments: &Arguments) -> Step {
        let reply = self.provider(arguments).validate(&mut self.trace);
        self.accept(reply)
    }

    /// Prints what a call printed, and ends the run if that was an error.
    fn accept<T>(&mut self, reply: Reply<T>) -> Step<T> {
        let (value, failure) = self.hear(reply);
        failure.and(value.ok_or_else(|| Ending::Undecided(Doubt::TooLarge).into()))
    }

    /// As [`Replay::accept`], for a call that may go on after an error.
    fn hear<T>(&mut self, reply: Reply<T>) -> (Option<T>, Step) {
        let Reply { value, failure, printed, alternatives, .. } = reply;
        self.print(printed, alternatives);
        (value, failure.map_or(Ok(()), |failure| Err(Ending::Provider(failure).into())))
    }

    fn print(&mut self, printed: Printed, alternatives: Vec<Printed>) {
        let Run { printed: so_far, alternatives: others, .. } = &mut self.run;
        others.iter_mut().for_each(|other| *other = followed_by(other, printed.clone()));
        others.extend(alternatives.into_iter().map(|alternative| followed_by(so_far, alternative)));
        *so_far = followed_by(so_far, printed);
    }
}

/// The provider plans more than once in a run, and its warnings are given once.
fn followed_by(earlier: &Printed, later: Printed) -> Printed {
    let mut diagnostics = earlier.diagnostics.clone();
    let mut warned: std::collections::HashSet<Diagnostic> = diagnostics.iter().cloned().collect();
    diagnostics.extend(later.diagnostics.into_iter().filter(|one| one.is_error() || warned.insert(one.clone())));
    Printed::new(diagnostics, later.panic.or_else(|| earlier.panic.clone()))
}
