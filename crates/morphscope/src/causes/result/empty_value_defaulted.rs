//! An empty or zero value counts as unset, and comes back as the default.

use morphscope_cluster::Rule;
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::is_empty;
use crate::causes::{Case, Cause, Edit, Leaf, Remedy};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let written = case.written(&leaf.path).filter(|written| is_empty(written) && !leaf.is_gone())?;
    if !leaf.has_rule(&[Rule::ZeroDefaulted, Rule::Defaulted, Rule::Allocated]) && written.as_str().is_none() {
        return None;
    }
    let (here, was) = (place(&leaf.path), case.show(&leaf.path, written));
    let now = match leaf.has_rule(&[Rule::Allocated]) {
        true => "a value of its own".to_owned(),
        false => case.show_json(&leaf.path, case.stored(&leaf.path)),
    };
    let title = format!("{} takes {was} at {here} for unset, and fills in {now}", leaf.actor());
    let remove = Remedy::new("remove", format!("remove {was} at {here}"), [Edit::Remove(leaf.path.clone())]);
    let caveat = written
        .as_str()
        .is_none()
        .then(|| format!("The cluster goes on storing {now}: no manifest can give this field {was}."));
    let cause = leaf
        .cause(case, "empty-value-defaulted", Owner::Cluster, title)
        .explained(format!(
            "In the Go type behind this field, {was} is the same as not being set, so the default applies. Terraform \
             planned {was}, and sees another value come back. Left out, the field is planned as unknown."
        ))
        .mended_by([Remedy { caveat, ..remove }])
        .mended_by(case.compute(&leaf.path));
    Some(cause)
}
