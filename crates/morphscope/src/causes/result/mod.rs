//! Causes of "Provider produced inconsistent result after apply": the object comes back different from the plan.

pub(super) mod computed_defaults_displaced;
mod computed_planned_as_prior;
pub(super) mod computed_value_not_sent;
mod element_added;
mod empty_value_defaulted;
mod empty_value_dropped;
mod field_pruned;
mod free_form_changed;
mod list_reordered;
pub(super) mod null_dropped;
pub(super) mod number_rounded;
mod string_data;
mod token;
pub(super) mod tuple_length_changed;
mod typed_collection_in_free_form;
mod unset_planned_as_prior;
mod value_discarded;
mod value_normalised;
mod value_not_sent;
mod value_overwritten;

use super::OfLeaf;

/// What the provider did to the request comes first, then what its plan got wrong, and last what the cluster did.
pub(super) const OF_RESULT: &[OfLeaf] = &[
    null_dropped::detect,
    computed_value_not_sent::detect,
    value_not_sent::detect,
    typed_collection_in_free_form::detect,
    number_rounded::detect,
    string_data::detect,
    computed_defaults_displaced::detect,
    unset_planned_as_prior::detect,
    computed_planned_as_prior::detect,
    list_reordered::detect,
    field_pruned::detect,
    empty_value_dropped::detect,
    tuple_length_changed::detect,
    empty_value_defaulted::detect,
    free_form_changed::detect,
    value_normalised::detect,
    element_added::detect,
    value_discarded::detect,
    value_overwritten::detect,
];
