//! A value in a line.

use morphscope_cty::{Data, Value, hcl_quote, is_identifier};
use morphscope_trace::words::clipped;

/// In characters.
const LONGEST: usize = 120;
pub(super) const SENSITIVE: &str = "(sensitive value)";

/// With `is_backfilled`, an ellipsis stands for an object's unset attributes, of which there may be hundreds.
pub(super) fn short(value: &Value, is_backfilled: bool) -> String {
    let mut text = String::new();
    write(&mut text, value, is_backfilled);
    clipped(text, LONGEST)
}

fn write(text: &mut String, value: &Value, is_backfilled: bool) {
    let is_full = |text: &String| text.chars().count() > LONGEST;
    match value.data() {
        _ if value.is_sensitive() => text.push_str(SENSITIVE),
        Data::Unknown => text.push_str("(known after apply)"),
        Data::Null => text.push_str("null"),
        Data::Seq(items) => {
            text.push('[');
            for (index, item) in items.iter().enumerate() {
                if is_full(text) {
                    return;
                }
                text.push_str(if index == 0 { "" } else { ", " });
                write(text, item, is_backfilled);
            }
            text.push(']');
        }
        Data::Map(entries) if entries.is_empty() => text.push_str("{}"),
        Data::Map(entries) => {
            let hides_unset = is_backfilled && value.ty().attributes().is_some();
            let shown: Vec<_> = entries.iter().filter(|(_, member)| !hides_unset || !member.is_unset()).collect();
            text.push_str("{ ");
            for (index, (name, member)) in shown.iter().enumerate() {
                if is_full(text) {
                    return;
                }
                text.push_str(if index == 0 { "" } else { ", " });
                text.push_str(&if is_identifier(name) { name.to_string() } else { hcl_quote(name) });
                text.push_str(" = ");
                write(text, member, is_backfilled);
            }
            if shown.len() < entries.len() {
                text.push_str(if shown.is_empty() { "…" } else { ", …" });
            }
            text.push_str(" }");
        }
        _ => text.push_str(&clipped(value, LONGEST)),
    }
}
