//! The names of the files that Terraform or OpenTofu reads as a configuration.

/// `.tf` or `.tofu`.
pub fn is_native_name(name: &str) -> bool {
    name.ends_with(".tf") || name.ends_with(".tofu")
}

/// `.tf.json` or `.tofu.json`.
pub fn is_json_name(name: &str) -> bool {
    name.strip_suffix(".json").is_some_and(is_native_name)
}

pub fn is_configuration_name(name: &str) -> bool {
    is_native_name(name) || is_json_name(name)
}
