//! How the run of one typed resource ends.

use std::collections::HashMap;

use morphscope_config::{ConfigError, Record, WholeRun};
use morphscope_cty::{MadeUp, Value};
use morphscope_report::{NextPlan, Outcome, Provenance};
use morphscope_terraform::{Action, Breach};
use morphscope_trace::words::{code, list};
use morphscope_trace::{Effect, Event, Printed};

#[derive(Clone, Debug)]
pub struct TypedRun {
    pub plan: Record,
    /// `None` if the plan fails, or the resource is not reached.
    pub apply: Option<Record>,
    pub next: Option<Record>,
    /// The data sources that it draws on, each while planning and during apply.
    pub reads: Vec<(Record, Option<Record>)>,
    /// `None` for a schema that is built in.
    pub schema: Option<Provenance>,
    /// Why there is no verdict, as a clause.
    pub undecided: Option<String>,
    /// The made-up values that its failure, or a change in its next plan, depends on: a clause that can follow "if".
    pub condition: Option<String>,
    pub events: Vec<Event>,
}

impl TypedRun {
    /// `real` is the action in a plan that the user gave.
    pub(super) fn new(
        plan: &Record,
        whole: &WholeRun,
        planned: &HashMap<&str, &Record>,
        schema: Option<Provenance>,
        real: Option<Action>,
        traced: bool,
    ) -> TypedRun {
        let apply = whole.apply.get(&plan.address).filter(|_| !plan.has_failed());
        let next = whole.next_plan.get(&plan.address);
        let blocker = plan.blocked_by.as_ref().or(apply.and_then(|it| it.blocked_by.as_ref()));
        let undecided = match (blocker, real) {
            (Some(other), _) => Some(format!("Terraform does not get here, since {} fails first", code(other))),
            (_, Some(real)) if real != plan.action && !(real.is_replace() && plan.action.is_replace()) => {
                Some(format!("the given plan has the action {real}, and the replay has {}", plan.action))
            }
            _ if apply.is_none() && !plan.has_failed() => Some("its instances are others during apply".to_owned()),
            _ => None,
        };
        let unsettled = next.filter(|it| it.action != Action::NoOp || it.has_failed());
        let doubt = [Some(plan), apply].into_iter().flatten().find(|it| it.has_failed()).map(|it| it.doubt);
        let doubt =
            doubt.or(unsettled.map(|it| it.made_up.and(it.doubt).and(apply.map_or(MadeUp::NONE, |it| it.made_up))));
        let clauses = |doubt: MadeUp| {
            let mut clauses =
                Vec::from_iter(doubt.numbers().filter_map(|number| whole.conditions.get(&number).cloned()));
            clauses.dedup();
            // The next plan numbers its made-up values afresh.
            if clauses.is_empty() || unsettled.is_some() { "the assumptions hold".to_owned() } else { list(clauses) }
        };
        let read = |address: &String| Some(((*planned.get(&**address)?).clone(), whole.apply.get(address).cloned()));
        let mut run = TypedRun {
            plan: plan.clone(),
            apply: apply.filter(|_| blocker.is_none()).cloned(),
            next: next.cloned(),
            reads: plan.reads.iter().filter_map(read).collect(),
            schema,
            undecided,
            condition: doubt.filter(|doubt| !doubt.is_none()).map(clauses),
            events: Vec::new(),
        };
        if traced {
            run.events = super::events::of(&run);
        }
        run
    }

    /// With the made-up values as they are.
    pub fn outcome(&self) -> Outcome {
        match &self.apply {
            _ if self.undecided.is_some() => Outcome::Undetermined,
            Some(apply) if apply.has_failed() => Outcome::ApplyFailed,
            Some(_) => Outcome::Applied,
            None => Outcome::PlanFailed,
        }
    }

    /// While planning, with what its schema calls sensitive marked.
    pub fn arguments(&self) -> Option<Value> {
        Some(self.plan.ty.as_ref()?.schema().with_sensitive(&self.plan.config)).filter(|it| !it.is_null())
    }

    /// Whether its failure rests on anything that was made up.
    pub fn is_in_doubt(&self) -> bool {
        !self.apply.as_ref().unwrap_or(&self.plan).doubt.is_none()
    }

    pub fn breach(&self) -> Option<&Breach> {
        self.apply.as_ref()?.breach.as_ref()
    }

    /// Those in the configuration, of the phase that fails.
    pub fn errors(&self) -> &[ConfigError] {
        &self.apply.as_ref().unwrap_or(&self.plan).errors
    }

    pub fn printed(&self) -> Printed {
        let errors = || Printed::new(self.errors().iter().map(|it| it.diagnostic.clone()).collect(), None);
        self.breach().map_or_else(errors, |breach| breach.printed.clone())
    }

    /// `None` also where only made-up values give it changes.
    pub fn next_plan(&self) -> Option<NextPlan> {
        let next = self.next.as_ref().filter(|it| self.outcome() == Outcome::Applied && it.blocked_by.is_none())?;
        match next.action {
            _ if self.condition.is_some() => None,
            _ if next.has_failed() => Some(NextPlan::Failed),
            Action::NoOp => Some(NextPlan::NoChanges),
            _ => Some(NextPlan::Changes),
        }
    }

    pub fn failure_step(&self) -> Option<usize> {
        self.events.iter().position(|event| event.effect == Effect::Failure)
    }
}
