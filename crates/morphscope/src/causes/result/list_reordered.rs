//! A list comes back in another order.

use morphscope_cty::{Step, Value};
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::leaf::Upheaval;
use crate::causes::{Case, Cause, Edit, Leaf, Remedy};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    leaf.upheaval.filter(|upheaval| *upheaval == Upheaval::Reordered)?;
    let (path, here) = (&leaf.path, place(&leaf.path));
    let stored = Value::from_json(case.stored(path)?);
    // Elements are rewritten in place, which keeps the layout. Objects would lose theirs, so they come last.
    let edits =
        stored.members().enumerate().map(|(index, element)| Edit::Set(path.child(Step::Index(index)), element.clone()));
    let sort =
        (!case.is_secret(path)).then(|| Remedy::new("write", format!("write {here} in the cluster's order"), edits));
    let remedies = if stored.depth() == 1 { [sort, case.compute(path)] } else { [case.compute(path), sort] };
    let cause = leaf
        .cause(case, "list-reordered", Owner::Cluster, format!("{} reorders {here}", leaf.actor()))
        .explained("The elements are the same, but Terraform compares a list position by position.")
        .mended_by(remedies.into_iter().flatten());
    Some(cause)
}
