//! What the SDK refuses in a configuration, whatever the provider.

use morphscope_cty::Value;
use morphscope_terraform::{Block, Member};
use morphscope_trace::Diagnostic;

pub fn validate(schema: &Block, config: &Value) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    config.walk(&Default::default(), &mut |_, value| {
        let nulls = value.as_seq().into_iter().flatten().filter(|it| it.is_null());
        errors.extend(nulls.map(|_| {
            Diagnostic::error("Null value found in list", "Null values are not allowed for this attribute value.")
        }));
        true
    });
    if errors.is_empty() {
        missing(schema, config, "", &mut errors);
        errors.extend(unknown_timeout(config));
    }
    errors
}

/// The SDK stores an unknown as this very text, and then reads it as a duration.
fn unknown_timeout(config: &Value) -> Option<Diagnostic> {
    let (name, _) = config.get("timeouts")?.as_map()?.iter().find(|(_, value)| !value.is_known())?;
    let why = "time: unknown unit \"D\" in duration \"74D93920-ED26-11E3-AC10-0800200C9A66\"";
    Some(Diagnostic::error(format!("Error parsing \"{name}\" timeout: {why}"), ""))
}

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
