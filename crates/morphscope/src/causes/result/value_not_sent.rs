//! The provider plans a value, and leaves it out of the request.

use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::{is_empty, loosely, prefixes};
use crate::causes::silent::attribute_dropped;
use crate::causes::{Case, Cause, Edit, Leaf, Remedy, Weight};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    leaf.is_gone().then_some(())?;
    let is_unsent =
        |path: &_| case.written(path).is_some_and(|written| !written.is_null()) && case.sent(path).is_none();
    let path = prefixes(&leaf.path).rev().find(is_unsent).filter(|_| case.sent(&leaf.path).is_none())?;
    let mut dropped =
        case.events("undeclared-dropped").filter(|(_, event)| loosely(&event.path).starts_with(&loosely(&path)));
    if let Some((step, event)) = dropped.next() {
        let cause = attribute_dropped::cause(case, &event.path, step).weighing(Weight::Fatal);
        return Some(
            cause.shown_by(format!("Nothing is left of {}, so it is not sent, and the result lacks it.", place(&path))),
        );
    }
    let here = place(&path);
    let remove = case.written(&path).filter(|written| is_empty(written)).map(|_| {
        Remedy::new("remove", format!("remove the empty {here}"), [Edit::Remove(path.clone())])
            .but("The cluster never got it. If it means something, set one of its attributes instead.")
    });
    let cause = Cause::new(
        "value-not-sent",
        Owner::Provider,
        &path,
        format!("the provider plans {here}, and leaves it out of the request"),
    )
    .explained(
        "The provider fills every object with unknowns for what is unset, and later removes the objects that hold \
             nothing else. It fails to see that the manifest has this one, so the result lacks what was planned.",
    )
    .at_step(case.step(&path, &["empty-object-not-sent", "configured-value-not-sent"]))
    .mended_by(remove);
    Some(cause)
}
