//! `--field`: the resources that have a field, each with its life.

use morphscope::{Field, Fields, Report};
use morphscope_trace::words::{code, list};
use serde::Serialize;

const MOST_SUGGESTED: usize = 3;

#[derive(Serialize)]
pub struct ResourceField {
    pub address: String,
    #[serde(flatten)]
    pub field: Field,
}

/// The error says that no resource has the field, and names those that may be meant.
pub fn find(report: &Report, path: &str) -> Result<Vec<ResourceField>, String> {
    let mut found = Vec::new();
    for resource in &report.resources {
        found.extend(resource.field(path).map(|field| ResourceField { address: resource.address.clone(), field }));
    }
    if !found.is_empty() {
        return Ok(found);
    }
    let last_name = path.rsplit(['.', '[', ']', '"']).find(|part| part.starts_with(char::is_alphabetic));
    let similar = report.resources.iter().find_map(|resource| {
        Some(resource.search_fields(last_name?, MOST_SUGGESTED)).filter(|paths| !paths.is_empty())
    });
    let hint = match similar {
        Some(paths) => format!("Similar: {}.", list(paths.iter().map(code))),
        None => "Write a path from the manifest's root, such as `spec.ports[0].name`.".to_owned(),
    };
    Err(format!("No manifest or schema here has the field {}. {hint}", code(path)))
}
