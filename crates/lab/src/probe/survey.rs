//! Learns the facts of every field at one place, by sending the struct empty and then with one field at a time.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::decode::Decoder;
use super::place::{Place, SAMPLE_QUANTITY, sample, zero};
use crate::api::{Api, Kind, items, text};

/// The facts of one field, as `docs/cluster.md` describes them.
pub type Facts = Map<String, Value>;

/// No name, key or word of an enumeration looks like this.
const BAD_TEXT: &str = "-Bad Text!";

/// What became of one struct.
struct Answer {
    fields: Value,
    causes: Option<Vec<Value>>,
}

pub struct Survey<'a, 'server> {
    pub api: &'a Api,
    pub kind: &'a Kind,
    pub place: &'a Place<'a>,
    /// An object to put the struct in, for a place that the server empties unless its neighbours allow it.
    pub host: Option<&'a Value>,
    pub decoder: &'a mut Decoder<'server>,
}

impl Survey<'_, '_> {
    /// `None` if nothing survives at this place.
    pub fn run(&mut self) -> Result<Option<BTreeMap<String, Facts>>> {
        let empty = self.ask(json!({}))?;
        if !empty.fields.is_object() {
            return Ok(None);
        }
        let mut with_sample = BTreeMap::new();
        for (name, schema) in self.place.fields(self.api) {
            with_sample.insert(name, self.ask(json!({name: sample(schema)}))?);
        }
        let mut all = BTreeMap::new();
        for (name, schema) in self.place.fields(self.api) {
            let others = with_sample.iter().filter(|(other, answer)| **other != name && answer.fields.is_object());
            let without: Vec<&Answer> = others.map(|(_, answer)| answer).chain([&empty]).collect();
            let mut facts = self.decoding(name, schema, &without)?;
            if is_rounded(&sample(schema), &with_sample[name].fields[name]) {
                facts.insert("milli".into(), true.into());
            }
            let required = self.when_unset(name, &without);
            let zero_refused = if required.is_empty() && facts.contains_key("keepsZero") {
                self.when_zero(name, schema, &empty)?
            } else {
                Vec::new()
            };
            for (fact, complaints) in [("required", required), ("zeroRefused", zero_refused)] {
                facts.extend((!complaints.is_empty()).then(|| (fact.to_owned(), json!(complaints))));
            }
            facts.extend(self.constraint(name, schema)?);
            all.insert(name.to_owned(), facts);
        }
        Ok(Some(all))
    }

    fn ask(&mut self, fields: Value) -> Result<Answer> {
        let pointer = self.place.pointer();
        let mut object = self.host.cloned().unwrap_or_else(|| self.place.wrap(json!({})));
        if let Some(slot) = object.pointer_mut(&pointer) {
            *slot = fields;
        }
        let decoded = self.decoder.decode(self.kind, object)?;
        Ok(Answer { fields: decoded.object.pointer(&pointer).cloned().unwrap_or_default(), causes: decoded.causes })
    }

    /// Whether the zero value survives, and what stands in for an absent field.
    fn decoding(&mut self, name: &str, schema: &Value, without: &[&Answer]) -> Result<Facts> {
        let mut facts = Facts::new();
        let zero = zero(self.api, schema);
        let from_zero = match &zero {
            Some(zero) => self.ask(json!({name: zero}))?.fields[name].take(),
            None => Value::Null,
        };
        if zero.as_ref().is_some_and(|zero| is_scalar(zero) && *zero == from_zero) {
            facts.insert("keepsZero".into(), true.into());
        }
        let is_struct = zero == Some(json!({})) && schema.get("$ref").is_some();
        let fills: Vec<&Value> = without.iter().map(|answer| &answer.fields[name]).collect();
        let usual = fills[fills.len() - 1];
        if is_struct && *usual == from_zero && fills.iter().all(|fill| fill.is_object()) {
            // The struct's own fields account for whatever it holds.
            facts.insert("default".into(), json!({}));
        } else if fills.iter().any(|fill| *fill != usual) || (is_time(schema) && !usual.is_null()) {
            facts.insert("conditional".into(), true.into());
        } else if !usual.is_null() {
            facts.insert("default".into(), usual.clone());
        }
        Ok(facts)
    }

    /// The complaints about the unset field that no neighbour's value makes go away.
    fn when_unset(&self, name: &str, without: &[&Answer]) -> Vec<String> {
        // The server's word alone is not enough: a neighbour's value that was not tried may excuse the field.
        let declared = items(&self.api.definitions[self.place.definition]["required"]).iter().any(|it| it == name);
        let validated: Vec<_> = without.iter().filter(|answer| declared && answer.causes.is_some()).collect();
        let is_constant =
            |complaint: &&str| validated.iter().all(|answer| self.complaints(answer, name).any(|it| it == *complaint));
        let first = validated.first().into_iter().flat_map(|answer| self.complaints(answer, name));
        first.filter(is_about_emptiness).filter(is_constant).map(str::to_owned).collect()
    }

    /// The complaints that an empty text draws, and an unset field does not.
    fn when_zero(&mut self, name: &str, schema: &Value, unset: &Answer) -> Result<Vec<String>> {
        if schema["type"] != "string" {
            return Ok(Vec::new());
        }
        let (empty, other) = (self.ask(json!({name: ""}))?, self.ask(json!({name: "probe"}))?);
        // A complaint that any value draws is about the field's neighbours.
        let is_new = |complaint: &&str| {
            let general = complaint.replacen("\"\"", "\"probe\"", 1);
            let is_general = complaint.starts_with("Invalid")
                && !complaint.contains("regex")
                && self.complaints(&other, name).any(|it| it == general);
            !is_general && !self.complaints(unset, name).any(|it| it == *complaint)
        };
        Ok(self.complaints(&empty, name).filter(is_about_emptiness).filter(is_new).map(str::to_owned).collect())
    }

    /// The enumeration, pattern or range that the server's refusal of a bad value spells out.
    fn constraint(&mut self, name: &str, schema: &Value) -> Result<Option<(String, Value)>> {
        let bad = match (text(&schema["type"]), text(&schema["items"]["type"])) {
            ("string", _) if schema["format"].is_null() => json!(BAD_TEXT),
            ("integer", _) => json!(-7),
            ("array", "string") => json!([BAD_TEXT]),
            _ => return Ok(None),
        };
        let answer = self.ask(json!({name: bad}))?;
        let first_item = format!("{name}[0]");
        let complaints: Vec<&str> =
            self.complaints(&answer, name).chain(self.complaints(&answer, &first_item)).collect();
        // Where two checks apply, the later one is the kind's own and the narrower.
        Ok(complaints.into_iter().rev().find_map(read_constraint).map(|(name, value)| (name.to_owned(), value)))
    }

    fn complaints<'b>(&self, answer: &'b Answer, name: &str) -> impl Iterator<Item = &'b str> + use<'b> {
        let path = self.place.field_path(name);
        answer.causes.iter().flatten().filter(move |cause| cause["field"] == *path).map(|cause| text(&cause["message"]))
    }
}

fn is_about_emptiness(complaint: &&str) -> bool {
    ["Required value", "Invalid value: \"\"", "Unsupported value: \"\""]
        .iter()
        .any(|start| complaint.starts_with(start))
}

/// A time's default is the server's clock, which is no fact.
fn is_time(schema: &Value) -> bool {
    text(&schema["$ref"]).ends_with("Time")
}

fn is_scalar(value: &Value) -> bool {
    !value.is_object() && !value.is_array()
}

fn is_rounded(sent: &Value, decoded: &Value) -> bool {
    sent != decoded && sent.to_string().replace(SAMPLE_QUANTITY, "1m") == decoded.to_string().as_str()
}

fn read_constraint(message: &str) -> Option<(&'static str, Value)> {
    if let Some((_, words)) = message.split_once("supported values: ") {
        return Some(("oneOf", serde_json::from_str(&format!("[{words}]")).ok()?));
    }
    let reason = message.strip_prefix("Invalid value: ")?.split_once(": ")?.1;
    if let Some((_, rest)) = reason.split_once("regex used for validation is '") {
        // A qualified name has an optional prefix that its pattern leaves out.
        let pattern = rest.strip_suffix("')").filter(|_| !reason.starts_with("name part"))?;
        return Some(("pattern", json!([pattern, reason])));
    }
    let numbers: Vec<i64> = reason.split([' ', ',']).filter_map(|word| word.parse().ok()).collect();
    let (min, max) = match numbers[..] {
        [min, max] if reason.starts_with("must be between") || reason.starts_with("must be in") => (min, Some(max)),
        [min] if reason.starts_with("must be greater than or equal to") => (min, None),
        [below] if reason.starts_with("must be greater than") => (below + 1, None),
        [] if reason == "must be greater than zero" => (1, None),
        _ => return None,
    };
    Some(("range", json!([min, max, reason])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constraints_are_read_from_refusals() {
        let supported = r#"Unsupported value: "x": supported values: "TCP", "UDP""#;
        assert_eq!(read_constraint(supported), Some(("oneOf", json!(["TCP", "UDP"]))));
        let reason = "must be between 1 and 65535, inclusive";
        assert_eq!(
            read_constraint(&format!("Invalid value: -7: {reason}")),
            Some(("range", json!([1, 65535, reason])))
        );
        assert_eq!(read_constraint("Invalid value: -7: must match the port"), None);
    }
}
