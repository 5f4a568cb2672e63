use super::kept_by_other_manager::with_remedies;
use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "imported-object-differs",
    owner: Owner::Configuration,
    summary: "An imported object has more in a list or a map than the manifest does.",
    explanation: "An import takes the object as it is, and Terraform owns none of its fields. The plan shows the \
        extra member as removed, but server-side apply removes only what Terraform owned. So it stays, and the result \
        differs from the plan.",
    what_to_do: "Write the member in the manifest, or remove it from the object before you import.",
    examples: &[Run("history-import-extra-key")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InResult(in_difference)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    case.run.prior.as_ref().filter(|prior| prior.stored.is_imported())?;
    let kept = &leaf.change.filter(|_| leaf.has_rule(&[Rule::KeptByManager, Rule::KeptFromLive]))?.path;
    let finding =
        leaf.finding(case, &CAUSE, format!("the imported object has {}, which the manifest lacks", place(kept)));
    Some(with_remedies(case, leaf, finding, true).advising(CAUSE.what_to_do))
}
