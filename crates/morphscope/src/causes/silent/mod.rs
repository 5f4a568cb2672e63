//! What Terraform passes without a word: losses, plans that never settle, and what a failure leaves behind.

pub(super) mod attribute_dropped;
mod computed_field_unmatched;
mod digits_lost;
mod null_never_settles;
mod perpetual_diff;
mod tainted_object;
mod typed_map_emptied;
pub(super) mod webhook_exposure;

use super::result::{computed_defaults_displaced, computed_value_not_sent};
use super::{Case, Cause, Weight};
use crate::run::each_leaf_pair;

pub(super) fn detect(case: &Case<'_>) -> Vec<Cause> {
    let mut causes = unsettled(case);
    causes.extend(
        case.events("undeclared-dropped").map(|(step, event)| attribute_dropped::cause(case, &event.path, step)),
    );
    let unsent = case
        .events("configured-value-not-sent")
        .filter_map(|(step, event)| computed_value_not_sent::cause(case, &event.path, step));
    causes.extend(unsent.map(|cause| cause.weighing(Weight::Silent)));
    causes.extend(typed_map_emptied::detect(case));
    causes.extend(digits_lost::detect(case));
    causes.extend(computed_field_unmatched::detect(case));
    causes.extend(computed_defaults_displaced::lurking(case));
    causes.extend(tainted_object::detect(case));
    causes.extend(webhook_exposure::detect(case));
    causes
}

fn unsettled(case: &Case<'_>) -> Vec<Cause> {
    let Some([stored, planned]) = case.run.next.as_ref().and_then(|next| next.objects.as_ref()) else {
        return Vec::new();
    };
    let mut causes = Vec::new();
    each_leaf_pair(stored, planned, &mut |path, stored, planned| {
        causes.push(
            null_never_settles::detect(case, path).unwrap_or_else(|| perpetual_diff::at(case, path, stored, planned)),
        );
    });
    if causes.is_empty() {
        causes.push(perpetual_diff::outside_object(case));
    }
    causes.into_iter().map(|cause| cause.weighing(Weight::Unsettling)).collect()
}
