//! The rules that the probe read out of the server's own refusals: required fields, words, patterns and ranges.

use std::collections::HashMap;

use regex_lite::Regex;
use serde_json::Value as Json;

use super::Check;
use crate::facts::{Field, StructFacts};
use crate::pointer::{self, Lenient};

/// The server folds these to lower case before it matches them.
const CASELESS: [&str; 4] = ["kind", "listKind", "driver", "attacher"];

#[derive(Default)]
pub struct Patterns(HashMap<String, Option<Regex>>);

impl Patterns {
    fn accepts(&mut self, pattern: &str, text: &str) -> bool {
        let regex = self.0.entry(pattern.to_owned()).or_insert_with(|| Regex::new(&format!("^(?:{pattern})$")).ok());
        regex.as_ref().is_none_or(|regex| regex.is_match(text))
    }
}

pub fn check(here: &mut Check, facts: StructFacts, patterns: &mut Patterns) {
    for (name, _) in here.site.fields() {
        let Some(field) = facts.field(name) else { continue };
        let (value, place) = (&here.value[name], here.place(name));
        let is_zero = *value == "" || *value == 0;
        if !field.required.is_empty() && (value.is_null() || (is_zero && field.default.as_ref() == Some(value))) {
            field.required.iter().for_each(|message| here.faults.verbatim(&place, message));
        } else if is_zero && !field.zero_refused.is_empty() {
            field.zero_refused.iter().for_each(|message| here.faults.verbatim(&place, message));
        } else if let Json::Array(items) = value {
            for (index, item) in items.iter().enumerate() {
                check_value(here, name, &pointer::item(&place, index), item, field, patterns);
            }
        } else if *value != "" || (field.default.as_ref() == Some(value) && !field.one_of.is_empty()) {
            check_value(here, name, &place, value, field, patterns);
        }
    }
}

fn check_value(here: &mut Check, name: &str, place: &str, value: &Json, field: &Field, patterns: &mut Patterns) {
    if let (Some((least, most, complaint)), Some(number)) = (&field.range, value.as_i64())
        && !(*least..=most.unwrap_or(i64::MAX)).contains(&number)
    {
        here.faults.invalid(place, complaint);
    }
    // A refusal spells out the plain form only. Many fields also take a wildcard, a path or a size of huge page.
    if !value.is_string() || value.text().contains(['*', '/']) || value.text().contains("hugepages-") {
        return;
    }
    // A Job's rules have their own words for the default restart policy.
    let is_jobs_default = name == "restartPolicy" && value == "Always" && here.kind.ends_with("Job");
    if !is_jobs_default && !field.one_of.is_empty() && !field.one_of.iter().any(|word| value == word) {
        here.faults.unsupported(place, &field.one_of);
    }
    if let Some((pattern, complaint)) = &field.pattern {
        let is_caseless = CASELESS.contains(&name) || here.kind == "CSINode";
        let text = if is_caseless { value.text().to_lowercase() } else { value.text().to_owned() };
        let text = text.trim_end_matches('.');
        if !text.is_empty() && !patterns.accepts(pattern, text) {
            here.faults.invalid(place, complaint);
        }
    }
}
