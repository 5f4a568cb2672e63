//! A number has more digits than survive the way to the cluster and back.

use morphscope_cty::{Number, Value};
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::{Case, Cause, Edit, Leaf, Remedy};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let (planned, actual) = (leaf.planned.as_ref()?.as_number()?, leaf.actual.as_ref()?.as_number()?);
    if leaf.change.is_some() || planned.to_f64().0 != actual.to_f64().0 {
        return None;
    }
    let (path, rounded) = (&leaf.path, Value::number(Number::from_f64(actual.to_f64().0)));
    let write = Remedy::new(
        "write",
        format!("write {} as {}", place(path), case.show(path, &rounded)),
        [Edit::Set(path.clone(), rounded)],
    );
    let cause = Cause::new(
        "number-rounded",
        Owner::Provider,
        path,
        format!("{} has more digits than a double holds", place(path)),
    )
    .explained(
        "Terraform computes with about 150 digits, and the provider passes numbers on as 64-bit floats. The rounded \
             number no longer equals the planned one.",
    )
    .mended_by([write].into_iter().filter(|_| !planned.is_integer()))
    .mended_by(case.compute(path));
    Some(cause)
}
