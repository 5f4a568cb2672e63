//! Validates a custom resource against its schema's keywords. Its CEL rules come afterwards.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use morphscope_cty::go_quote;
use morphscope_schema::{Additional, Name, Schema, SchemaType, Validation};
use regex_lite::Regex;
use serde_json::{Map, Number, Value as Json};

use super::formats;
use super::ratchet::{Comparison, OldItems};
use crate::metadata;
use crate::pointer::{self, same};
use crate::refusal::{Cause, Faults, path_of_field};

/// `old` is the object before an update. What is as it was there may break the keywords.
pub fn check(root: &Schema, old: Option<&Json>, faults: &mut Faults) {
    let object = faults.object;
    Walk { faults, patterns: HashMap::new() }.visit_again(object, old, root, "");
}

struct Walk<'a, 'b> {
    faults: &'a mut Faults<'b>,
    patterns: HashMap<Name, Option<Regex>>,
}

impl Walk<'_, '_> {
    fn visit_again(&mut self, value: &Json, old: Option<&Json>, schema: &Schema, at: &str) {
        let before = self.faults.count();
        self.visit(value, old, schema, at);
        if self.faults.count() > before && old.is_some_and(|old| Comparison::new(value, old, schema).is_unchanged()) {
            self.faults.rewind(before);
            let field = self.faults.field(at);
            self.faults.notes.ratcheted.push(path_of_field(&field));
        }
    }

    fn visit(&mut self, value: &Json, old: Option<&Json>, schema: &Schema, at: &str) {
        if value.is_null() && (schema.nullable || (schema.ty.is_none() && !schema.int_or_string)) {
            return;
        }
        self.check_type(value, schema, at);
        if let Some(validation) = &schema.validation {
            self.check_alternatives(value, validation, at);
            self.check_value(value, validation, at);
        }
        match value {
            Json::Object(members) => self.check_members(members, old, schema, at),
            Json::Array(items) => self.check_elements(items, old, schema, at),
            _ => {}
        }
    }

    fn check_type(&mut self, value: &Json, schema: &Schema, at: &str) {
        let found = type_name(value);
        let wanted = match schema.ty {
            _ if schema.int_or_string => Some("integer,string").filter(|_| !["integer", "string"].contains(&found)),
            Some(SchemaType::Number) if value.is_number() => None,
            ty => ty.map(SchemaType::name).filter(|wanted| *wanted != found),
        };
        let format = schema.format.as_deref().unwrap_or_default();
        let (wanted, found) = match (wanted, value.as_str()) {
            (Some(wanted), _) => (wanted, found),
            (None, Some(text)) if !formats::accepts(format, text) => (format, text),
            (None, _) => return self.check_width(value, format, at),
        };
        let detail = format!("{} in body must be of type {wanted}: {}", self.faults.field(at), go_quote(found));
        self.faults.wrong_type(at, found, &detail);
    }

    fn check_width(&mut self, value: &Json, format: &str, at: &str) {
        if format == "int32" && value.as_i64().is_some_and(|number| i32::try_from(number).is_err()) {
            let detail =
                format!("Checked value must be of type integer with format int32 in {}", self.faults.field(at));
            self.faults.invalid_value("", &"".into(), &detail);
        }
    }

    fn check_members(&mut self, members: &Map<String, Json>, old: Option<&Json>, schema: &Schema, at: &str) {
        for (name, member) in members {
            let place = pointer::child(at, name);
            match schema.member(name) {
                // The server drops a status that has a subresource, so only a stored one can be here.
                _ if place == "/status" && self.faults.old.is_some() => {}
                Some(below) => self.visit_again(member, old.and_then(|old| old.get(name)), below, &place),
                None if schema.additional == Additional::Allowed(false) => {
                    let detail = format!("{}.{name} in body is a forbidden property", self.faults.field(at));
                    self.faults.invalid_value(at, &name.as_str().into(), &detail);
                }
                None => {}
            }
        }
        for name in schema.required.iter().filter(|name| !members.contains_key(&***name)) {
            self.faults.required(&pointer::child(at, name), "");
        }
        if schema.embedded_resource {
            for name in ["apiVersion", "kind"].into_iter().filter(|name| !members.contains_key(*name)) {
                self.faults.required(&pointer::child(at, name), "");
            }
            metadata::check_labels(self.faults, &format!("{at}/metadata/labels"));
            metadata::check_annotations(self.faults, &format!("{at}/metadata/annotations"));
        }
    }

    fn check_elements(&mut self, items: &[Json], old: Option<&Json>, schema: &Schema, at: &str) {
        let (mut seen, old_items) = (HashSet::new(), OldItems::new(old, schema));
        for (index, item) in items.iter().enumerate() {
            let place = pointer::item(at, index);
            if let Some(below) = &schema.items {
                self.visit_again(item, old_items.get(item), below, &place);
            }
            let identity = match schema.list_type.as_deref() {
                Some("set") => item.clone(),
                Some("map") => schema.list_map_keys.iter().map(|key| (&**key, item[&**key].clone())).collect(),
                _ => continue,
            };
            if !seen.insert(identity.to_string()) {
                self.faults.duplicate(&place, &identity);
            }
        }
    }

    fn check_value(&mut self, value: &Json, rules: &Validation, at: &str) {
        match value {
            Json::String(text) => self.check_text(text, rules, at),
            Json::Number(number) => self.check_number(number, rules, at),
            Json::Array(items) => self.check_size(items.len(), (rules.min_items, rules.max_items), "items", at),
            Json::Object(members) => {
                self.check_size(members.len(), (rules.min_properties, rules.max_properties), "properties", at);
            }
            _ => {}
        }
        if !rules.allowed.is_empty() && !rules.allowed.iter().any(|allowed| same(allowed, value)) {
            let word = |allowed: &Json| allowed.as_str().map_or_else(|| allowed.to_string(), str::to_owned);
            self.faults.unsupported(at, &rules.allowed.iter().map(word).collect::<Vec<_>>());
        }
    }

    fn check_text(&mut self, text: &str, rules: &Validation, at: &str) {
        let length = text.chars().count() as u64;
        if let Some(most) = rules.max_length.filter(|most| length > *most) {
            self.faults.too_long(at, most);
        } else if let Some(least) = rules.min_length.filter(|least| length < *least) {
            self.should(at, &format!("be at least {least} chars long"));
        } else if let Some(pattern) = &rules.pattern {
            match self.patterns.entry(pattern.clone()).or_insert_with(|| Regex::new(pattern).ok()) {
                Some(regex) if regex.is_match(text) => {}
                Some(_) => self.should(at, &format!("match '{pattern}'")),
                None => self
                    .faults
                    .notes
                    .notice(format!("The pattern `{pattern}` was not checked: its syntax is beyond the model.")),
            }
        }
    }

    fn check_number(&mut self, number: &Number, rules: &Validation, at: &str) {
        let float = |number: &Number| number.as_f64().unwrap_or_default();
        let value = float(number);
        if let Some(factor) = rules.multiple_of.as_ref().map(float).filter(|factor| *factor > 0.0) {
            let times = value / factor;
            if (times - times.round()).abs() > 1e-9 * times.abs() {
                self.should(at, &format!("be a multiple of {factor}"));
            }
        }
        let or_equal = |exclusive: bool| if exclusive { "" } else { "or equal to " };
        let is_past = |excess: f64, exclusive: bool| excess > 0.0 || (exclusive && excess == 0.0);
        if let Some(least) = rules.minimum.as_ref().map(float).filter(|it| is_past(it - value, rules.exclusive_minimum))
        {
            self.should(at, &format!("be greater than {}{least}", or_equal(rules.exclusive_minimum)));
        }
        if let Some(most) = rules.maximum.as_ref().map(float).filter(|it| is_past(value - it, rules.exclusive_maximum))
        {
            self.should(at, &format!("be less than {}{most}", or_equal(rules.exclusive_maximum)));
        }
    }

    fn check_size(&mut self, size: usize, (least, most): (Option<u64>, Option<u64>), noun: &str, at: &str) {
        if let Some(least) = least.filter(|least| (size as u64) < *least) {
            let detail = format!("{} in body should have at least {least} {noun}", self.faults.field(at));
            self.faults.invalid_value(at, &size.into(), &detail);
        }
        if let Some(most) = most.filter(|most| size as u64 > *most) {
            self.faults.too_many(at, size, most);
        }
    }

    fn should(&mut self, at: &str, what: &str) {
        self.faults.invalid(at, &format!("{} in body should {what}", self.faults.field(at)));
    }

    fn check_alternatives(&mut self, value: &Json, rules: &Validation, at: &str) {
        if let (0, Some(nearest)) = self.try_each(value, &rules.any_of, at) {
            self.must(at, "validate at least one schema (anyOf)");
            self.faults.restore(nearest);
        }
        match self.try_each(value, &rules.one_of, at) {
            (0, Some(nearest)) => {
                self.must(at, "validate one and only one schema (oneOf). Found none valid");
                self.faults.restore(nearest);
            }
            (0 | 1, _) => {}
            (many, _) => {
                self.must(at, &format!("validate one and only one schema (oneOf). Found {many} valid alternatives"))
            }
        }
        let before = self.faults.count();
        rules.all_of.iter().for_each(|schema| self.visit(value, None, schema, at));
        if self.faults.count() > before {
            self.must(at, "validate all the schemas (allOf)");
        }
        if self.try_each(value, rules.not.as_slice(), at).0 > 0 {
            self.must(at, "not validate the schema (not)");
        }
    }

    /// How many of the schemas the value passes, and the faults of the one that it comes nearest to. Each is
    /// visited once, or nested alternatives would take exponential time.
    fn try_each(&mut self, value: &Json, schemas: &[Arc<Schema>], at: &str) -> (usize, Option<Vec<Cause>>) {
        let faults_under = |schema: &Arc<Schema>| {
            let before = self.faults.count();
            self.visit(value, None, schema, at);
            self.faults.rewind(before)
        };
        let results: Vec<_> = schemas.iter().map(faults_under).collect();
        (results.iter().filter(|faults| faults.is_empty()).count(), results.into_iter().min_by_key(Vec::len))
    }

    fn must(&mut self, at: &str, what: &str) {
        let field = if at.is_empty() { String::new() } else { self.faults.field(at) };
        self.faults.invalid_value("", &"".into(), &format!("{} must {what}", go_quote(&field)));
    }
}

fn type_name(value: &Json) -> &'static str {
    let is_whole = value.is_i64() || value.as_f64().is_some_and(|it| it.fract() == 0.0 && it.abs() < 2f64.powi(53));
    match value {
        Json::Null => "null",
        Json::Bool(_) => "boolean",
        Json::Number(_) if is_whole => "integer",
        Json::Number(_) => "number",
        Json::String(_) => "string",
        Json::Array(_) => "array",
        Json::Object(_) => "object",
    }
}
