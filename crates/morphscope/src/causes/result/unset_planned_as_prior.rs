//! On an update, an unset field is planned with its value from the state, and the cluster then changes it.

use morphscope_cluster::Rule;
use morphscope_cty::Type;
use morphscope_trace::words::place;

use super::computed_planned_as_prior::{APPLY_AGAIN, touch_metadata};
use crate::Owner;
use crate::causes::shape::prefixes;
use crate::causes::{Case, Cause, Leaf};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let unset = prefixes(&leaf.path).find(|prefix| case.written(prefix).is_none()).filter(|_| case.is_update())?;
    let (Type::Object(_), true) =
        (case.wanted(&unset.parent()?)?, leaf.planned.as_ref().is_none_or(|it| it.is_known()))
    else {
        return None;
    };
    let (path, here) = (&leaf.path, place(&leaf.path));
    let deed = match &leaf.planned {
        _ if leaf.is_gone() => format!("removes {here}"),
        _ if leaf.has_rule(&[Rule::Allocated]) => format!("allocates {here}"),
        Some(planned) if !planned.is_null() => format!("changes {here}"),
        _ => format!("fills in {here}"),
    };
    let title = format!("{} {deed} on this update, and the provider planned its old value", leaf.actor());
    let was = leaf.planned.as_ref().map_or("nothing".to_owned(), |planned| case.show(path, planned));
    // A list or a map is planned from the state as a whole, so it has to be written as a whole.
    let whole =
        prefixes(path).skip(unset.steps().len() - 1).find(|it| !matches!(case.wanted(it), Some(Type::Object(_))));
    let cause = leaf
        .cause(case, "unset-planned-as-prior", Owner::Provider, title)
        .explained(
            "On a create, an unset field is unknown, and the cluster may fill it in. On an update, the provider plans it \
             with the value in the state instead, even null, and even if it is in `computed_fields`. That is wrong \
             whenever the update brings new defaults with it.",
        )
        .shown_by(format!("{here} is planned as {was}, and comes back as {}.", case.show_json(path, case.stored(path))))
        .mended_by(touch_metadata(case, path))
        .mended_by(case.write_stored(whole.as_ref().unwrap_or(path)))
        .mended_by(case.compute_parents(&unset))
        .advising(APPLY_AGAIN.to_owned())
        .advising(case.typed_resource());
    Some(cause)
}
