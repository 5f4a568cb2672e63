//! Writes the table of built-in kinds: one line for each kind and each definition, so that a reader can find a
//! definition without parsing the others. `crates/schema/src/built_in.rs` describes the format.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::api::{Api, Kind};
use crate::server::{ApiServer, OLDER_KUBERNETES};

const FILE: &str = "crates/schema/data/built-in.txt";
/// Keywords that neither the provider nor the cluster model reads.
const UNUSED: [&str; 3] = ["description", "x-kubernetes-group-version-kind", "x-kubernetes-unions"];
/// There are no builds of 1.26 to 1.28. These kinds came or went then, by the `prerelease-lifecycle-gen` tags of
/// k8s.io/api: the start of a kind's line, and the first and last minor release that serves it.
const UNRECORDED: [(&str, u32, Option<u32>); 4] = [
    ("authentication.k8s.io/v1 SelfSubjectReview", 28, None),
    ("flowcontrol.apiserver.k8s.io/v1beta2 ", 23, Some(28)),
    ("flowcontrol.apiserver.k8s.io/v1beta3 ", 26, Some(31)),
    ("storage.k8s.io/v1beta1 CSIStorageCapacity", 22, Some(26)),
];

/// The first and the last recorded minor release that has something.
#[derive(Clone, Copy, PartialEq)]
struct Seen(u32, u32);

/// All that some release has, each as the newest of those has it.
#[derive(Default)]
struct Table {
    kinds: BTreeMap<String, Seen>,
    definitions: BTreeMap<String, (Value, Seen)>,
    fields: BTreeMap<(String, String), Seen>,
}

pub fn write(kubernetes: &str) -> Result<()> {
    let (mut table, mut minors) = (Table::default(), Vec::new());
    for release in [kubernetes].into_iter().chain(OLDER_KUBERNETES) {
        let minor = release.split('.').nth(1).and_then(|it| it.parse().ok()).context("a release has three numbers")?;
        table.add_older(&Api::discover(&ApiServer::start(release)?)?, minor);
        minors.insert(0, minor);
    }
    let recorded = Vec::from_iter(minors.iter().map(u32::to_string)).join(" ");
    let mut lines = format!("kubernetes {kubernetes}\nrecorded {recorded}\n");
    for (kind, &Seen(first, last)) in &table.kinds {
        let unrecorded = UNRECORDED.iter().find(|(start, ..)| kind.starts_with(start));
        let (first, last) = unrecorded.map_or((first, last), |&(_, first, until)| (first, until.unwrap_or(last)));
        writeln!(lines, "kind {kind} {first} {last}")?;
    }
    for (name, (schema, whole)) in &mut table.definitions {
        for (field, property) in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
            let seen @ Seen(first, last) = table.fields[&(name.clone(), field.clone())];
            if seen != *whole {
                // A release that was not recorded gets the fields of both its neighbours.
                let first = minors.iter().rfind(|minor| **minor < first).map_or(first, |minor| minor + 1);
                let last = minors.iter().find(|minor| **minor > last).map_or(last, |minor| minor - 1);
                property["x-served"] = json!([first, last]);
            }
        }
        compact(schema);
        writeln!(lines, "def {name} {schema}")?;
    }
    fs::write(crate::checkout().join(FILE), lines)?;
    println!("{FILE}: {} kinds, {} definitions", table.kinds.len(), table.definitions.len());
    Ok(())
}

impl Table {
    fn add_older(&mut self, api: &Api, minor: u32) {
        let only_here = Seen(minor, minor);
        for Kind { api_version, name, plural, namespaced, definition, .. } in &api.kinds {
            let scope = if *namespaced { "namespaced" } else { "cluster" };
            self.kinds.entry(format!("{api_version} {name} {plural} {scope} {definition}")).or_insert(only_here).0 =
                minor;
        }
        for name in api.reachable(api.kinds.iter().map(|kind| kind.definition.as_str())) {
            let own = &api.definitions[name];
            let (schema, seen) = self.definitions.entry(name.to_owned()).or_insert_with(|| (own.clone(), only_here));
            seen.0 = minor;
            for (field, property) in own["properties"].as_object().into_iter().flatten() {
                self.fields.entry((name.to_owned(), field.clone())).or_insert(only_here).0 = minor;
                if schema["properties"].get(field).is_none() {
                    schema["properties"][field] = property.clone();
                }
            }
        }
    }
}

fn compact(schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else { return };
    keywords.retain(|keyword, _| !UNUSED.contains(&keyword.as_str()));
    for (keyword, value) in keywords {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(properties)) => properties.values_mut().for_each(compact),
            ("items" | "additionalProperties", child) => compact(child),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn a_property_named_description_is_kept() {
        let mut schema =
            json!({"description": "a", "properties": {"description": {"description": "b", "type": "string"}}});
        super::compact(&mut schema);
        assert_eq!(schema, json!({"properties": {"description": {"type": "string"}}}));
    }
}
