//! Named formats, as in `format.dns1123Label().validate(self)`.

use super::prelude::*;
use super::url;
use crate::custom::formats::accepts;
use crate::names;

#[rustfmt::skip]
const FUNCTIONS: [(&str, usize); 14] = [
    ("format.named", 1), ("format.byte", 0), ("format.date", 0), ("format.datetime", 0), ("format.dns1035Label", 0),
    ("format.dns1035LabelPrefix", 0), ("format.dns1123Label", 0), ("format.dns1123LabelPrefix", 0),
    ("format.dns1123Subdomain", 0), ("format.dns1123SubdomainPrefix", 0), ("format.labelValue", 0),
    ("format.qualifiedName", 0), ("format.uri", 0), ("format.uuid", 0),
];

pub const LIBRARY: Library = Library { functions: &FUNCTIONS, methods: &[("validate", 1)], call };

fn call<'a>(name: &str, arguments: &[Value<'a>], context: &mut Context<'a>) -> Outcome<Value<'a>> {
    let named = |name: &str| {
        let mut formats = FUNCTIONS[1..].iter().filter_map(|(function, _)| function.strip_prefix("format."));
        formats.find(|format| *format == name).map(Value::Format)
    };
    match (name, arguments) {
        ("format.named", [Text(name)]) => Ok(Value::optional(named(name))),
        ("validate", [Value::Format(format), Text(text)]) => {
            // The server charges as for a pattern, of which the URI's is by far the longest.
            context.charge((text.len() / 10 + 1).saturating_mul(if *format == "uri" { 276 } else { 30 }))?;
            let complaints = Some(complaints(format, text)).filter(|it| !it.is_empty());
            Ok(Value::optional(complaints.map(|it| Value::list(it.iter().map(Value::text)))))
        }
        (_, []) => name.strip_prefix("format.").and_then(named).ok_or(Stop::NoOverload),
        _ => Err(Stop::NoOverload),
    }
}

fn complaints(format: &str, text: &str) -> Vec<String> {
    if let Some(whole) = format.strip_suffix("Prefix") {
        // A prefix may end in a dash. The server puts a letter in place of it and of the character before it.
        let stem = text.strip_suffix('-').filter(|stem| !stem.is_empty());
        let completed = stem.map(|stem| format!("{}a", &stem[..stem.floor_char_boundary(stem.len() - 1)]));
        return complaints(whole, completed.as_deref().unwrap_or(text));
    }
    let complaint = match format {
        "dns1123Label" => return names::dns_label(text),
        "dns1123Subdomain" => return names::subdomain(text),
        "dns1035Label" => return names::letter_label(text),
        "qualifiedName" => return names::qualified(text),
        "labelValue" => return names::label_value(text),
        "uri" => return url::complaint(text).into_iter().collect(),
        _ if accepts(format, text) => return Vec::new(),
        "uuid" => "does not match the UUID format",
        "byte" => "invalid base64",
        "date" => "invalid date",
        _ => "invalid datetime",
    };
    vec![complaint.into()]
}
