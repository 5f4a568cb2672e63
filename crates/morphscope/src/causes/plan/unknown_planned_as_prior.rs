//! On an update, a newly configured unknown is taken for unset, and planned with the value in the state.

use morphscope_trace::words::place;

use crate::Owner;
use crate::causes::shape::prefixes;
use crate::causes::unknowns::TWO_STEPS;
use crate::causes::{Case, Cause, Leaf};

const ID: &str = "unknown-planned-as-prior";

pub fn detect(case: &Case<'_>, leaf: &Leaf<'_>) -> Option<Cause> {
    let (path, step) = prefixes(&leaf.path).find_map(|path| case.step(&path, &[ID]).map(|step| (path, step)))?;
    let title = format!("{} is new and unknown, so the provider plans its old value instead", place(&path));
    let cause = Cause::new(ID, Owner::Provider, &path, title)
        .explained(
            "The provider makes every unset field unknown, and then plans each unknown with its value from the state, \
             unless the previous manifest set it. It cannot tell this configured unknown from an unset field. At \
             apply the real value appears, and contradicts the plan.",
        )
        .shown_by(leaf.planned.as_ref().zip(leaf.actual.as_ref()).map(|(planned, actual)| {
            format!(
                "{} is planned as {}, and turns out to be {}.",
                place(&leaf.path),
                case.show(&leaf.path, planned),
                case.show(&leaf.path, actual)
            )
        }))
        .at_step(Some(step))
        .starting_from_unknown(case, &path)
        .mended_by(case.compute_parents(&path))
        .advising("Applying a second time succeeds, as the value is known by then.".to_owned())
        .advising(TWO_STEPS.to_owned());
    Some(cause)
}
