//! Hiding secrets in output that is read, and never replayed.

use std::ops::Range;

use morphscope_secrets::Redactor;
use serde_json::Value as Json;

use crate::finding::Fix;
use crate::redaction::{diff_without_secrets, manifests, redactor_of};
use crate::report::Report;
use crate::scenario::{Input, Role, Scenario};

const LARGEST_SEARCHED: usize = 4 << 20;

/// Hides what Terraform would mark sensitive, and every other secret that a link would replace.
pub struct Mask(Redactor);

impl Mask {
    /// What stands in the place of a secret.
    pub const WORDS: &str = "(sensitive value)";

    /// `report` is the analysis of `scenario`.
    pub fn new(scenario: &Scenario, report: &Report) -> Mask {
        let mut values = manifests(report);
        let typed = report.resources.iter().filter(|resource| resource.values.manifest.is_none()).map(|it| &it.values);
        values.extend(typed.flat_map(|it| [&it.planned, &it.final_plan, &it.applied]).flatten().cloned());
        // Of a large input, the report can quote only what has become one of its values.
        let skips_any = scenario.inputs.iter().any(|input| input.role != Role::Schema && !Mask::searches(input));
        let quotable = values.iter().filter(|_| skips_any).map(|value| format!("{}\n", value.to_plan_json())).collect();
        Mask(redactor_of(scenario, values, Mask::searches, quotable))
    }

    /// Whether all the secrets of an input are known. A schema or a very large text is not searched, to save time.
    pub fn searches(input: &Input) -> bool {
        input.role != Role::Schema && input.text.len() <= LARGEST_SEARCHED
    }

    /// A text with [`Mask::WORDS`] for each secret. Hide a text before it is wrapped or cut short.
    pub fn text(&self, text: &str) -> String {
        self.0.mask(text, Mask::WORDS)
    }

    /// Where a text has secrets, in order and apart.
    pub fn places(&self, text: &str) -> Vec<Range<usize>> {
        self.0.places(text)
    }

    /// Whether any line of a file of values may be secret, even one that cannot be read.
    pub fn has_sensitive_variables(&self) -> bool {
        self.0.has_sensitive_variables
    }

    /// Hides the secrets in a fix's diff. Its files stay as they are.
    pub fn fix(&self, scenario: &Scenario, fix: &mut Fix) {
        if !self.0.is_empty() {
            fix.diff = diff_without_secrets(scenario, fix, |text| self.text(text));
        }
    }

    /// Hides the secrets in every string and number.
    pub fn json(&self, json: &mut Json) {
        match json {
            Json::String(text) => *text = self.text(text),
            Json::Number(number) if !self.places(&number.to_string()).is_empty() => *json = Mask::WORDS.into(),
            Json::Array(elements) => elements.iter_mut().for_each(|element| self.json(element)),
            Json::Object(members) => members.values_mut().for_each(|member| self.json(member)),
            _ => {}
        }
    }
}
