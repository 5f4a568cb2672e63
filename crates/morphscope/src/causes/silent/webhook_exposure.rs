//! A custom resource applies on a bare API server, and would not behind a usual webhook.

use morphscope_cluster::{Habit, exposure};
use morphscope_cty::Value;
use morphscope_trace::words::{code, list, place};

use crate::causes::{Case, Cause, Weight};
use crate::{Outcome, Owner, Provenance};

pub const ID: &str = "webhook-exposure";

pub fn detect(case: &Case<'_>) -> Option<Cause> {
    let is_open = case.run.outcome() == Outcome::Applied && case.evidence.webhook.is_none();
    let answer = case.run.answer.as_ref().filter(|answer| is_open && answer.provenance == Provenance::Simulated)?;
    let (kind, planned) = (&case.run.target.as_ref()?.kind, &case.run.final_plan.as_ref()?.proposal.object);
    // An empty struct lands where the plan has an object of unknowns, and so breaks nothing.
    let habits =
        Habit::ALL.into_iter().filter(|habit| *habit != Habit::EmptyStructs && !case.evidence.habits.contains(habit));
    let exposed = habits.filter_map(|habit| {
        let mut changes = exposure(kind, &answer.response, habit);
        changes.retain(|change| {
            case.written(&change.path).is_some() && planned.at(&change.path).is_some_and(Value::is_known)
        });
        let path = changes.first()?.path.clone();
        Some((path, format!("{}: {}", habit.phrase(), list(changes.iter().map(|change| code(&change.path))))))
    });
    let (paths, clauses): (Vec<_>, Vec<_>) = exposed.unzip();
    let cause = Cause::new(
        ID,
        Owner::Cluster,
        paths.first()?,
        format!("this operator has a webhook that {}", clauses.join("; or that ")),
    )
    .weighing(Weight::Remark)
    .explained(
        "Many operators have a webhook that reads the object into Go types and writes it back. That leaves out empty \
             and zero values, and respells durations and quantities. Terraform would then report an inconsistent \
             result. Nothing in a CRD says whether this operator has one.",
    )
    .advising(format!("To see the error and a fix for {}, switch that webhook behaviour on.", place(paths.first()?)))
    .advising("`kubectl get mutatingwebhookconfigurations` shows whether there is a webhook at all.".to_owned());
    Some(cause)
}
