//! Causes that end a run before anything is sent: in the plan, or in the plan that is made again at apply.

pub(super) mod action_changed;
pub(super) mod attribute_undeclared;
mod computed_field_invalid;
pub(super) mod configuration_error;
mod kind_not_installed;
mod manifest_malformed;
mod mixed_element_types;
mod namespace_forbidden;
mod namespace_missing;
mod nested_tuple_length;
mod prior_value_misfit;
mod schema_unsupported;
mod status_set;
pub(super) mod typed_collection_rejected;
mod typed_unknown;
mod unknown_manifest;
mod unknown_planned_as_prior;
mod unknown_without_schema;
mod untyped_unknown;
mod value_changed_before_apply;
mod wrong_type;

use super::result::{null_dropped, number_rounded, tuple_length_changed};
use super::{OfFailure, OfLeaf};

pub(super) const OF_FAILURE: &[OfFailure] = &[
    unknown_manifest::detect,
    manifest_malformed::detect,
    status_set::detect,
    computed_field_invalid::detect,
    kind_not_installed::detect,
    namespace_missing::detect,
    namespace_forbidden::detect,
    schema_unsupported::detect,
    attribute_undeclared::detect,
    typed_unknown::detect,
    untyped_unknown::detect,
    null_dropped::of_failure,
    prior_value_misfit::detect,
    typed_collection_rejected::detect,
    wrong_type::detect,
    nested_tuple_length::detect,
    mixed_element_types::detect,
    mixed_element_types::of_empty_tuple,
];

pub(super) const OF_INVALID_PLAN: &[OfLeaf] =
    &[unknown_without_schema::detect, null_dropped::detect, number_rounded::detect];

pub(super) const OF_FINAL_PLAN: &[OfLeaf] = &[
    unknown_planned_as_prior::detect,
    tuple_length_changed::of_unknown,
    number_rounded::detect,
    value_changed_before_apply::detect,
];
