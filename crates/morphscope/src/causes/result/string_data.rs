//! A Secret's `stringData` is written to `data`, and never comes back.

use morphscope_cluster::Rule;
use morphscope_cty::Path;

use crate::Owner;
use crate::causes::shape::is_under;
use crate::causes::{Case, Cause, Edit, Leaf, Remedy};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let (path, data) = (Path::attrs(["stringData"]), Path::attrs(["data"]));
    case.written(&path).filter(|written| case.is_built_in("Secret") && written.members().next().is_some())?;
    if !is_under(&leaf.path, &["stringData"]) && !leaf.has_rule(&[Rule::StringData]) {
        return None;
    }
    let has_data = case.written(&data).is_some();
    let encode = [
        Edit::Rename(path.clone(), "data".into()),
        Edit::wrap(&path, "{ for key, value in ", " : key => base64encode(value) }"),
    ];
    let encode = Remedy::new("encode", "write the values to `data` with `base64encode()`", encode);
    let compute = case.compute(&path).map(|mut remedy| {
        remedy.edits.extend(has_data.then(|| Edit::Compute(data.clone())));
        remedy.title = format!("add `stringData`{} to `computed_fields`", if has_data { " and `data`" } else { "" });
        remedy.but("A later change to these values fails once, as the provider then plans the old `data`.")
    });
    let title = "the API server moves `stringData` into `data`, and never returns it".to_owned();
    let cause = Cause { path, ..leaf.cause(case, "string-data", Owner::Cluster, title) }
        .explained(
            "`stringData` is write-only: the server encodes it into `data`, and stores only that. Terraform planned \
             `stringData`, and gets null back.",
        )
        .mended_by((!has_data).then_some(encode))
        .mended_by(compute)
        .advising(case.typed_resource());
    Some(cause)
}
