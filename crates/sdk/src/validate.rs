//! What the SDK refuses in a configuration, whatever the provider.

use morphscope_cty::Value;
use morphscope_terraform::{Block, Member};
use morphscope_trace::Diagnostic;

pub fn validate(schema: &Block, config: &Value) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    config.walk(&Default::default(), &mut |_, value| {
        let nulls = value.as_seq().into_iter().flatten().filter(|it| it.is_null());
        errors.extend(
            nulls.map(|_| Diagnostic::error(NULL_IN_LIST, "Null values are not allowed for this attribute value.")),
        );
        true
    });
    if errors.is_empty() {
        missing(schema, config, "", &mut errors);
    }
    errors
}

const NULL_IN_LIST: &str = "Null value found in list value";

/// Nothing is checked in a block that holds an unknown.
fn missing(schema: &Block, object: &Value, prefix: &str, errors: &mut Vec<Diagnostic>) {
    for (name, member) in schema.members() {
        let value = member.of(object, name);
        match member {
            Member::Attribute(it) if it.required && value.is_null() => {
                let detail = format!("The argument \"{prefix}{name}\" is required, but no definition was found.");
                errors.push(Diagnostic::error("Missing required argument", detail));
            }
            Member::Blocks(it) if value.is_wholly_known() => {
                for (index, inner) in value.as_seq().into_iter().flatten().enumerate() {
                    missing(&it.block, inner, &format!("{prefix}{name}.{index}."), errors);
                }
            }
            _ => {}
        }
    }
}
