//! Free-form content comes back with another shape, and so with another type.

use morphscope_trace::words::{a_type, code, place};

use crate::Owner;
use crate::causes::{Case, Cause, Leaf};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let field = case.free_form(&leaf.path).filter(|_| leaf.changes_type)?;
    let (here, actor) = (place(&leaf.path), leaf.actor());
    let deed = match (&leaf.planned, &leaf.actual) {
        (Some(planned), Some(actual)) if !actual.is_null() && !planned.is_null() => {
            format!("{actor} turns {here} from {} into {}", a_type(planned.ty()), a_type(actual.ty()))
        }
        _ if leaf.is_gone() => format!("{actor} removes {here}"),
        _ => format!("{actor} adds {here}"),
    };
    let (title, ground) = match field.is_root() {
        true => (
            format!("{deed}, and without a schema the shape must stay as written"),
            format!("The CRD of {} declares no fields", code(case.kind())),
        ),
        false => (
            format!("{deed}, which changes the type of free-form content"),
            format!("The schema leaves {} free-form", place(&field)),
        ),
    };
    let listed = case.computed_entry(&leaf.path).and_then(|(entry, _)| entry.as_str());
    let cause = leaf
        .cause(case, "free-form-changed", Owner::Provider, title)
        .explained(format!(
            "{ground}, so the provider plans the very type that the manifest has there: these attributes, each of its \
             kind, and no others. What comes back is another type, and Terraform refuses it without comparing values. \
             `computed_fields` cannot help: it makes a value unknown, and keeps its type."
        ))
        .shown_by(listed.map(|entry| format!("{} is in `computed_fields` already, to no effect.", code(entry))))
        .reported_as(2821)
        .mended_by(case.write_stored(&leaf.path))
        .advising(format!("The manifest has to give {} exactly the shape that the cluster stores.", place(&field)));
    Some(cause)
}
