//! Valid objects of every built-in kind, for the questions that only an accepted request can answer.

use std::fs;

use anyhow::{Context, Result, anyhow};
use morphscope_syntax::{Source, SourceId, read_documents};
use serde_json::Value;

use crate::api::{Api, Kind, text};

/// Where the specimens that constrain a namespace go, so that they do not constrain the others.
pub const SPARE_NAMESPACE: &str = "limited";

pub struct Specimen<'a> {
    pub kind: &'a Kind,
    pub object: Value,
    /// False where a stored object would change the server or make it call out.
    pub storable: bool,
}

impl Specimen<'_> {
    pub fn collection(&self) -> String {
        self.kind.collection(text(&self.object["metadata"]["namespace"]))
    }

    pub fn path(&self) -> String {
        format!("{}/{}", self.collection(), text(&self.object["metadata"]["name"]))
    }
}

pub fn load(api: &Api) -> Result<Vec<Specimen<'_>>> {
    let mut specimens = Vec::new();
    for file in ["cluster", "extensions", "network", "pods", "storage", "workloads"] {
        let path = crate::checkout().join(format!("crates/lab/specimens/{file}.yaml"));
        for mut object in read_yaml(&fs::read_to_string(&path)?).with_context(|| path.display().to_string())? {
            // Another Kubernetes release may lack the kind.
            let Some(kind) = api.kind_of(&object) else { continue };
            let metadata = &mut object["metadata"];
            if metadata["name"].is_null() {
                metadata["name"] = "specimen".into();
            }
            if kind.namespaced && metadata["namespace"].is_null() {
                metadata["namespace"] = "default".into();
            }
            specimens.push(Specimen { kind, object, storable: file != "extensions" });
        }
    }
    Ok(specimens)
}

/// Reads YAML documents as kubectl does.
pub fn read_yaml(text: &str) -> Result<Vec<Value>> {
    let documents =
        read_documents(&Source::new(SourceId(0), "yaml", text)).map_err(|problem| anyhow!(problem.message))?;
    Ok(documents.iter().map(|document| document.to_json()).collect())
}
