//! The API groups of the site's catalogue that the draft has needed so far.

use std::collections::{BTreeMap, BTreeSet};

use morphscope::{Analyzer, Input, Scenario};
use morphscope_catalogue::Group;

/// How the name of a group starts among the parts to fetch.
pub const PART: &str = "catalogue/";

#[derive(Default)]
pub struct Catalogue {
    groups: BTreeMap<String, Group>,
    /// By `apiVersion` and `kind`. The analyzer knows a text that it has parsed by its address.
    unpacked: BTreeMap<(String, String), Vec<Input>>,
    /// The parts that the latest draft lacked.
    pub needs: BTreeSet<String>,
}

impl Catalogue {
    /// The scenario, with copies for the kinds that have no schema.
    pub fn complete(&mut self, analyzer: &Analyzer, scenario: &Scenario) -> Scenario {
        let mut completed = scenario.clone();
        self.needs.clear();
        for (api_version, kind) in analyzer.wanted_schemas(scenario) {
            let part = format!("{PART}{}", api_version.split('/').next().unwrap_or_default());
            let Some(group) = self.groups.get(&part) else {
                self.needs.insert(part);
                continue;
            };
            let unpack = |(api_version, kind): &(String, String)| group.copies(api_version, kind).unwrap_or_default();
            for copy in self.unpacked.entry((api_version, kind)).or_insert_with_key(unpack) {
                if !completed.inputs.iter().any(|input| (input.role, &input.name) == (copy.role, &copy.name)) {
                    completed.inputs.push(copy.clone());
                }
            }
        }
        completed
    }

    /// Whether the bytes are a group.
    pub fn supply(&mut self, part: &str, bytes: &[u8]) -> bool {
        Group::read(bytes).map(|group| self.groups.insert(part.to_owned(), group)).is_ok()
    }
}
