//! A null stands in a list, in a map or in free-form content, where it counts for the plan and is not sent.

use morphscope_cty::{Path, Step, Type, Value};
use morphscope_provider::{Failure, Fault};
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::{joined, members, prefixes};
use crate::causes::{Case, Cause, Leaf};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    // A null element shifts all that follow it, so any difference in such a list is its doing.
    let shifting = prefixes(&leaf.path).find_map(|prefix| {
        let Some(Step::Index(index)) = prefix.last() else { return None };
        let list = prefix.parent()?;
        let elements = case.written(&list)?.as_seq()?;
        let is_shortened =
            case.sent(&list).and_then(|sent| sent.as_array()).is_none_or(|sent| sent.len() < elements.len());
        let position = is_shortened.then(|| elements.iter().take(index + 1).position(Value::is_null))??;
        Some(list.child(Step::Index(position)))
    });
    let is_counted = |path: &Path| {
        case.free_form(path).is_some() || matches!(path.parent().and_then(|it| case.wanted(&it)), Some(Type::Map(_)))
    };
    let own = || {
        first_null(case.written(&leaf.path)?, &leaf.path)
            .filter(|path| case.sent(&leaf.path).is_none() && is_counted(path))
    };
    Some(cause(case, &shifting.or_else(own)?))
}

/// Old releases leave a null without a type, and then fail to put it among its siblings.
pub fn of_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Cause>> {
    let Fault::Misfit(misfit) = &failure.fault else { return None };
    let path = joined(&failure.path, &misfit.innermost()?.0);
    case.written(&path).filter(|written| written.is_null())?;
    let title = format!("the null at {} has no type, and does not fit among its siblings", place(&path));
    Some(vec![Cause { title, ..cause(case, &path) }])
}

/// The null itself, or the first in an object that is not sent because it holds nothing else.
fn first_null(value: &Value, path: &Path) -> Option<Path> {
    if value.is_null() {
        return Some(path.clone());
    }
    let (step, member) = members(value).into_iter().next()?;
    first_null(member, &path.child(step))
}

fn cause(case: &Case<'_>, path: &Path) -> Cause {
    Cause::new(
        "null-dropped",
        Owner::Provider,
        path,
        format!("the null at {} is planned, and then never sent", place(path)),
    )
    .explained(
        "In a list, in a map and in free-form content, a null is not the same as nothing: the plan has an element or \
             an attribute for it. The provider leaves it out of the request, so the result has one less.",
    )
    .at_step(case.step(path, &["null-element-not-sent", "null-not-sent", "null-element-to-unknown"]))
    .mended_by(case.without_null(path))
}
