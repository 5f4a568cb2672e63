use super::prelude::*;

pub static CAUSE: Cause = Cause {
    id: "null-dropped",
    owner: Owner::Provider,
    summary: "A null in a list, in a map or in free-form content is planned, and never sent.",
    explanation: "In a list, in a map and in free-form content, a null is not the same as nothing: the plan has an \
        element or an attribute for it. The provider leaves it out of the request, so the result has one less.",
    what_to_do: "Remove the null, or filter it out with `if value != null`.",
    examples: &[Run("morph-null-list-element")],
    ..Cause::BLANK
};

pub const RECOGNISERS: &[Recogniser] = &[InInvalidPlan(in_difference), InResult(in_difference), InFailure(in_failure)];

fn in_difference(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Finding> {
    // A null element shifts all that follow it, so any difference in such a list is its doing.
    let shifting = leaf.path.prefixes().find_map(|prefix| {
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
    Some(finding(case, &shifting.or_else(own)?))
}

/// Old releases leave a null without a type, and then fail to put it among its siblings.
fn in_failure(case: &Case<'_>, failure: &Failure) -> Option<Vec<Finding>> {
    let Fault::Misfit(misfit) = &failure.fault else { return None };
    let path = failure.path.join(&misfit.innermost()?.0);
    case.written(&path).filter(|written| written.is_null())?;
    let title = format!("the null at {} has no type, and does not fit among its siblings", place(&path));
    let mut found = finding(case, &path);
    found.title = title;
    Some(vec![found])
}

/// The null itself, or the first in an object that is not sent because it holds nothing else.
fn first_null(value: &Value, path: &Path) -> Option<Path> {
    if value.is_null() {
        return Some(path.clone());
    }
    let (step, member) = value.children().next()?;
    first_null(member, &path.child(step))
}

fn finding(case: &Case<'_>, path: &Path) -> Finding {
    Finding::new(&CAUSE, path, format!("the null at {} is planned, and then never sent", place(path)))
        .at_step(case.step(path, &[Rule::NullElementNotSent, Rule::NullNotSent, Rule::NullElementToUnknown]))
        .fixed_by(case.without_null(path))
}
