//! `[]`, `{}`, `""`, `0` or `false` is sent, and is not stored.

use morphscope_cluster::Rule;
use morphscope_cty::{Path, Value, hcl_quote};
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::is_empty;
use crate::causes::{Case, Cause, Edit, Leaf, Remedy};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let written = case.written(&leaf.path).filter(|written| is_empty(written) && leaf.is_gone())?;
    let (here, value) = (place(&leaf.path), case.show(&leaf.path, written));
    let is_zero = written.as_bool().is_some() || written.as_number().is_some();
    let what = if is_zero { format!("{value} at {here}") } else { format!("the empty {here}") };
    let why = match case.run.target.as_ref().is_some_and(|target| target.kind.custom) {
        true if leaf.has_rule(&[Rule::EmptyDropped]) => "The API server itself does this, with no webhook involved.",
        true => {
            "The operator's webhook reads the object into Go types and writes it back, and those leave out empty values."
        }
        false => "The API server keeps this kind in Go types, which leave out empty values.",
    };
    let cause = leaf
        .cause(case, "empty-value-dropped", Owner::Cluster, format!("{} drops {what}", leaf.actor()))
        .explained(format!(
            "{why} To Kubernetes, {value} and an unset field are the same here. To Terraform they differ: it planned \
             {value}, and gets null back."
        ))
        .reported_as(written.ty().is_sequence().then_some(1376).or(written.as_bool().map(|_| 2167)))
        .mended_by([Remedy::new("remove", format!("remove {what}"), [Edit::Remove(leaf.path.clone())])])
        .mended_by(case.compute(&leaf.path).filter(|_| !leaf.changes_type))
        .mended_by(filter(&leaf.path, written));
    Some(cause)
}

/// For a value that comes from a variable or a function, and is not always empty.
fn filter(path: &Path, empty: &Value) -> Option<Remedy> {
    let name = hcl_quote(path.last()?.name()?);
    let differs = match empty.ty().is_primitive() {
        true => format!("value != {}", empty.without_sensitive()),
        false => format!("jsonencode(value) != {}", hcl_quote(&empty.to_json().to_string())),
    };
    let edit = Edit::wrap(
        &path.parent()?,
        "{ for key, value in ",
        &format!(" : key => value if key != {name} || {differs} }}"),
    );
    Some(Remedy::new("remove", format!("leave {} out whenever it is empty", place(path)), [edit]))
}
