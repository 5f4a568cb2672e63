use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "webhook-exposure",
    owner: Owner::Cluster,
    summary: "A custom resource applies on a bare API server, and would not behind a usual webhook.",
    explanation: "Many operators have a webhook that reads the object into Go types and writes it back. That leaves \
        out empty and zero values, and respells durations and quantities. Terraform would then report an \
        inconsistent result. Nothing in a CRD says whether this operator has one.",
    what_to_do: "`kubectl get mutatingwebhookconfigurations` shows whether there is a webhook at all.",
    examples: &[Run("morph-empties")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InRun(in_run)];

fn in_run(case: &Case<'_>) -> Vec<Finding> {
    Vec::from_iter(finding(case))
}

fn finding(case: &Case<'_>) -> Option<Finding> {
    let is_open = case.run.outcome() == Outcome::Applied && case.evidence.webhook.is_none();
    let answer = case.run.answer.as_ref().filter(|answer| is_open && answer.provenance == Provenance::Simulated)?;
    let (kind, planned) = (&case.run.target.as_ref()?.kind, &case.run.final_plan.as_ref()?.proposal.object);
    // An empty struct lands where the plan has an object of unknowns, and so breaks nothing.
    let behaviours = WebhookBehaviour::ALL.into_iter().filter(|behaviour| {
        *behaviour != WebhookBehaviour::EmptyStructs && !case.evidence.webhook_behaviours.contains(behaviour)
    });
    let exposed = behaviours.filter_map(|behaviour| {
        let mut changes = morphscope_cluster::exposure(kind, &answer.response, behaviour);
        changes.retain(|change| {
            case.written(&change.path).is_some() && planned.at(&change.path).is_some_and(Value::is_known)
        });
        let path = changes.first()?.path.clone();
        Some((path, format!("{}: {}", behaviour.phrase(), list(changes.iter().map(|change| code(&change.path))))))
    });
    let (paths, clauses): (Vec<_>, Vec<_>) = exposed.unzip();
    let finding = Finding::new(
        &CAUSE,
        paths.first()?,
        format!("this operator has a webhook that {}", clauses.join("; or that ")),
    )
    .weighing(Weight::Remark)
    .with_certainty(Certainty::Possible)
    .advising(format!("To see the error and a fix for {}, switch that webhook behaviour on.", place(paths.first()?)))
    .advising(CAUSE.what_to_do);
    Some(finding)
}
