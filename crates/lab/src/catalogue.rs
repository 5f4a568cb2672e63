//! Writes the catalogue of built-in kinds: one line for each kind and each definition, so that a reader can
//! find a definition without parsing the others.

use std::fmt::Write;
use std::fs;

use anyhow::Result;
use serde_json::Value;

use crate::api::Api;
use crate::server::ApiServer;

const FILE: &str = "crates/schema/data/catalogue.txt";

/// Keywords that neither the provider nor the cluster model reads.
const UNUSED: [&str; 3] = ["description", "x-kubernetes-group-version-kind", "x-kubernetes-unions"];

pub fn write(kubernetes: &str) -> Result<()> {
    let api = Api::discover(&ApiServer::start(kubernetes)?)?;
    let mut lines = format!("kubernetes {kubernetes}\n");
    for kind in &api.kinds {
        let scope = if kind.namespaced { "namespaced" } else { "cluster" };
        writeln!(lines, "kind {} {} {} {scope} {}", kind.api_version, kind.name, kind.plural, kind.definition)?;
    }
    let names = api.reachable(api.kinds.iter().map(|kind| kind.definition.as_str()));
    for name in &names {
        let mut schema = api.definitions[*name].clone();
        compact(&mut schema);
        writeln!(lines, "def {name} {schema}")?;
    }
    fs::write(crate::checkout().join(FILE), lines)?;
    println!("{FILE}: {} kinds, {} definitions", api.kinds.len(), names.len());
    Ok(())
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
