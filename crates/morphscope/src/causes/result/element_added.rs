//! A list or a map that the manifest sets comes back with more in it.

use morphscope_cty::{Path, Step, Value};
use morphscope_trace::words::{code, count, place};

use super::token;
use crate::Owner;
use crate::causes::leaf::Upheaval;
use crate::causes::shape::last_name;
use crate::causes::{Case, Cause, Edit, Leaf, Remedy};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let (path, what, written_out) = match leaf.upheaval {
        Some(Upheaval::Resized { from, to }) if to > from => {
            (leaf.path.clone(), count(to - from, "element"), append(case, &leaf.path))
        }
        None if leaf.planned.is_none() => {
            (leaf.path.parent()?, format!("the key {}", code(last_name(&leaf.path))), case.write_stored(&leaf.path))
        }
        _ => return None,
    };
    let title = format!("{} adds {what} to {}", leaf.actor(), place(&path));
    let cause = leaf
        .cause(case, "element-added", Owner::Cluster, title)
        .explained(
            "The cluster may fill in what a manifest leaves unset. But a list or a map that the manifest sets is planned \
             exactly as written, and Terraform allows no element more.",
        )
        .mended_by(token::remedies(case, &path))
        .mended_by(case.compute(&path))
        .mended_by(written_out);
    Some(cause)
}

/// Writes out the elements that the cluster appends to a list.
pub(super) fn append(case: &Case<'_>, list: &Path) -> Option<Remedy> {
    let written = case.written(list)?.members().count();
    let mut added = case.changes_under(list);
    added.retain(|change| change.path.steps().len() == list.steps().len() + 1);
    let element = |(change, index): (&&morphscope_cluster::Change, usize)| {
        let is_appended = change.path.last() == Some(&Step::Index(index)) && case.is_repeatable(change);
        change.after.as_ref().filter(|_| is_appended).map(Value::from_json)
    };
    let elements: Vec<Value> = added.iter().zip(written..).map(element).collect::<Option<_>>()?;
    let title = format!("write out what the cluster adds to {}", place(list));
    (!elements.is_empty()).then(|| Remedy::new("write", title, [Edit::Append(list.clone(), elements)]))
}
