//! The plan that is made at apply differs from the first one, for no more particular reason.

use morphscope_cty::Value;
use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::prefixes;
use crate::causes::unknowns::TWO_STEPS;
use crate::causes::{Case, Cause, Leaf};

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let show = |value: &Option<Value>| value.as_ref().map_or("absent".to_owned(), |value| case.show(&leaf.path, value));
    let is_unknown = |value: &Option<Value>| value.as_ref().is_some_and(|value| !value.is_known());
    let title = match is_unknown(&leaf.planned) {
        false if is_unknown(&leaf.actual) => {
            format!("{} is planned as {}, and becomes unknown at apply", place(&leaf.path), show(&leaf.planned))
        }
        true => format!("{} is planned with one type, and has another once it is known", place(&leaf.path)),
        false => format!(
            "{} is planned as {}, and as {} once the unknowns are known",
            place(&leaf.path),
            show(&leaf.planned),
            show(&leaf.actual)
        ),
    };
    let cause = Cause::new("value-changed-before-apply", Owner::Provider, &leaf.path, title)
        .explained(
            "Terraform plans again at apply, with the values that were unknown, and the new plan must keep all that the \
             first one promised. The provider promised something here that depended on an unknown.",
        )
        .advising("Applying a second time usually succeeds, as the values are known by then.".to_owned())
        .advising(TWO_STEPS.to_owned());
    let manifest = case.resource.manifest()?;
    let holder =
        prefixes(&leaf.path).rev().find(|prefix| manifest.at(prefix).is_some_and(|value| !value.is_wholly_known()));
    Some(match holder {
        Some(holder) => cause.starting_from_unknown(case, &holder),
        None => cause,
    })
}
