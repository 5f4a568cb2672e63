use super::element_added::append;
use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "kept-by-other-manager",
    owner: Owner::Cluster,
    other_owner: Some((Owner::Configuration, "where the other manager is Terraform under its former name")),
    summary: "A list or a map comes back with a member that another field manager owns.",
    explanation: "Server-side apply removes a field only if Terraform alone owned it. What another manager has \
        added or shares stays. The provider plans a list or a map exactly as it is written, so the result differs \
        from the plan, on this apply and on every later one.",
    what_to_do: "Add the list or the map to `computed_fields`, write the member too, or remove it from the cluster.",
    examples: &[Run("history-drift-sidecar-added"), Run("history-co-owned-key-removed")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    let kept = &leaf.change.filter(|_| leaf.has_rule(&[Rule::KeptByManager, Rule::KeptFromLive]))?.path;
    let (prior, here) = (case.run.prior.as_ref()?, place(kept));
    let is_drift =
        prior.drift.iter().any(|drift| drift.path.loose().starts_with(&kept.loose().parent().unwrap_or_default()));
    if !is_drift && !leaf.has_rule(&[Rule::KeptByManager]) {
        return None;
    }
    let managers = case.other_managers(kept);
    let who =
        if managers.is_empty() { "something outside Terraform".to_owned() } else { list(managers.iter().map(code)) };
    let is_renamed = case.former_manager().is_some_and(|former| managers == [former]);
    // To write back what the user has just removed would be no fix.
    let was_removed = prior.stored.manifest.at(kept).is_some() && !is_drift;
    let title = match (is_renamed, was_removed) {
        (true, _) => format!("{here} stays, as it belongs to {who}, the former name of Terraform's field manager"),
        (_, true) => format!("{here} stays, as {who} owns it too"),
        _ => format!("{who} added {here}, and server-side apply leaves it"),
    };
    let finding = leaf.finding(case, &CAUSE, title).of_other_owner(is_renamed);
    let finding = with_remedies(case, leaf, finding, !was_removed);
    Some(
        finding.advising(format!(
            "To be rid of {here}, remove it with `kubectl edit`. `force_conflicts` does not remove it."
        )),
    )
}

/// For a member that stays although it is not sent.
pub fn with_remedies(case: &Case<'_>, leaf: &Leaf<'_>, finding: Finding, may_write: bool) -> Finding {
    let (holder, written) = match leaf.list_change {
        Some(_) => (leaf.path.clone(), append(case, &leaf.path).or_else(|| case.write_stored(&leaf.path))),
        None => (leaf.path.parent().unwrap_or_default(), case.write_stored(&leaf.path)),
    };
    let written = written
        .filter(|_| may_write)
        .map(|it| it.but("Terraform then shares it, and a change to it by its other manager is a conflict."));
    finding.fixed_by(case.compute(&holder)).fixed_by(written)
}
