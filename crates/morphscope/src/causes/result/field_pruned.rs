//! The API server removes what the CRD does not declare, where the provider lets anything pass.

use morphscope_cluster::Rule;
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::is_empty;
use crate::causes::{Case, Cause, Edit, Leaf, Remedy};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    leaf.has_rule(&[Rule::Pruned]).then_some(())?;
    let (here, parent) = (place(&leaf.path), place(&leaf.path.parent()?));
    let empty = case.written(&leaf.path).filter(|written| is_empty(written));
    let cause = leaf
        .cause(case, "field-pruned", Owner::Cluster, format!("the API server prunes {here}, which the CRD does not declare"))
        .explained(format!(
            "The provider takes {parent} for free-form, and sends whatever is in it. The API server stores only what the \
             CRD declares, unless it has `x-kubernetes-preserve-unknown-fields` there. So this value has no effect."
        ))
        .mended_by(empty.map(|_| Remedy::new("remove", format!("remove the empty {here}"), [Edit::Remove(leaf.path.clone())])))
        .advising(format!("Declare it in the CRD, or set `x-kubernetes-preserve-unknown-fields: true` on {parent}. Removing it would only hide the loss."));
    Some(cause)
}
