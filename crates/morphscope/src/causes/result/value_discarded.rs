//! A value that says something is sent, and is not stored.

use morphscope_cty::{Path, Step, Value};
use morphscope_trace::words::{code, count, place};

use crate::Owner;
use crate::causes::leaf::Upheaval;
use crate::causes::{Case, Cause, Edit, Leaf, Remedy};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    // An object that is discarded whole differs at each of its leaves.
    let (path, title) = match (leaf.upheaval, leaf.change) {
        (Some(Upheaval::Resized { from, to }), _) => (
            &leaf.path,
            format!("{} removes {} from {}", leaf.actor(), count(from.abs_diff(to), "element"), place(&leaf.path)),
        ),
        _ if !leaf.is_gone() => return None,
        (_, Some(change)) if change.after.is_none() => {
            (&change.path, format!("{} discards {}", leaf.actor(), place(&change.path)))
        }
        _ => (&leaf.path, format!("{} discards {}", leaf.actor(), place(&leaf.path))),
    };
    let tolerate = case.compute(path).map(|remedy| {
        remedy.but(format!("That only ends the error: the cluster still discards what is written at {}.", place(path)))
    });
    let cause = Cause { path: path.clone(), ..leaf.cause(case, "value-discarded", Owner::Cluster, title) }
        .explained(
            "The value is sent and not stored, so it has no effect. `kubectl` would lose it in silence. Terraform notices, \
             because the result lacks what was planned.",
        )
        .mended_by(group_without_version(case, path))
        .mended_by(tolerate);
    Some(cause)
}

/// A reference whose `apiGroup` holds an `apiVersion` names nothing that the server knows.
fn group_without_version(case: &Case<'_>, reference: &Path) -> Option<Remedy> {
    let path = reference.child(Step::Attr("apiGroup".into()));
    let (group, _) = case.written(&path)?.as_str()?.split_once('/')?;
    let title = format!("write {} without a version: {}", place(&path), code(group));
    let remedy = Remedy::new("write", title, [Edit::Set(path, Value::string(group))]);
    Some(remedy.but(format!("This changes what is deployed: {} now takes effect.", place(reference))))
}
