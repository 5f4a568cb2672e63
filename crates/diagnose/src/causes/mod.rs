//! Every cause, a file each. A file has the cause's [`Cause`] as `CAUSE`, and the ways to recognise it as `RECOGNISERS`.

mod prelude;

use crate::cause::Cause;
use crate::recogniser::Recogniser;

macro_rules! causes {
    ($($name:ident,)*) => {
        $(pub mod $name;)*

        pub static REGISTRY: &[(&Cause, &[Recogniser])] = &[$((&$name::CAUSE, $name::RECOGNISERS),)*];
    };
}

// Where two causes know one symptom, the earlier names it. So the particular come before the general: what the provider
// did to the request, then what its plan got wrong, and last what the cluster did.
causes! {
    unknown_read_as_text,
    configuration_error,
    deferred_read_planned_empty,
    unknown_dynamic_block,
    action_changed,
    computed_field_invalid,
    object_ignored,
    destroy_prevented,
    postcondition_failed,
    wait_invalid,
    import_failed,
    unknown_manifest,
    manifest_malformed,
    status_set,
    kind_not_installed,
    cluster_unreachable,
    already_exists,
    namespace_missing,
    namespace_forbidden,
    schema_unsupported,
    attribute_undeclared,
    typed_unknown,
    untyped_unknown,
    unknown_without_schema,
    null_dropped,
    prior_value_misfit,
    typed_collection_rejected,
    wrong_type,
    nested_tuple_length,
    mixed_element_types,
    value_unsendable,
    field_manager_conflict,
    request_refused,
    response_unreadable,
    object_vanished,
    unknown_after_apply,
    sensitive_value_changed,
    known_became_unknown,
    unknown_in_set_element,
    unknown_planned_as_prior,
    unknown_read_as_unset,
    unknown_planned_as_empty,
    null_never_settles,
    perpetual_diff,
    second_apply_needed,
    imported_object_differs,
    kept_by_other_manager,
    computed_value_not_sent,
    attribute_dropped,
    value_not_sent,
    typed_map_emptied,
    digits_lost,
    computed_field_unmatched,
    typed_collection_in_free_form,
    number_rounded,
    string_data,
    computed_defaults_displaced,
    unset_planned_as_prior,
    computed_planned_as_prior,
    list_reordered,
    field_pruned,
    empty_value_dropped,
    tuple_length_changed,
    empty_value_defaulted,
    free_form_changed,
    value_normalised,
    element_added,
    value_discarded,
    value_overwritten,
    value_changed_before_apply,
    invalid_plan,
    api_changed_value,
    tainted_object,
    drift_undone,
    webhook_exposure,
    unexplained,
}
