//! What kind of input a text is, so that one given in the wrong place can be offered to the right one.

use crate::{Node, Source, SourceId, Tidy, exported_issue, issue_command, read_documents};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InputKind {
    /// HCL: blocks, assignments or a bare object. Also a `.tf.json` file.
    Configuration,
    /// A Kubernetes object as someone would write it.
    Manifest,
    /// A Kubernetes object as a server returns it, or a `Status`.
    Response,
    /// A CustomResourceDefinition, which is a schema, but can also be a manifest.
    Crd,
    /// A bare `openAPIV3Schema` or a cluster's `/openapi/v2`.
    Schema,
    Plan,
    State,
    ProviderSchema,
    JsonPatch,
    LockFile,
    /// Terraform's own output: errors, a panic, a human-readable plan or a log. Also an issue that may hold any.
    TerraformOutput,
    /// A plan file that was opened or pasted as if it were text.
    BinaryPlan,
    Link,
    ScenarioFile,
}

/// Top-level keys that give a document away. The first row that matches decides.
const TELLING_KEYS: [(&[&str], InputKind); 6] = [
    (&["morphscope"], InputKind::ScenarioFile),
    (&["provider_schemas"], InputKind::ProviderSchema),
    (&["planned_values", "resource_changes"], InputKind::Plan),
    (&["terraform_version", "lineage", "format_version"], InputKind::State),
    (&["swagger", "openapi", "openAPIV3Schema", "properties"], InputKind::Schema),
    (&["resource"], InputKind::Configuration),
];

/// A larger text is told by a glance, so that its refusal does not wait for a second reading.
const LARGEST_PARSED: usize = 2 << 20;
/// How much of each end of such a text is looked at.
const GLANCE: usize = 256 << 10;

/// Recognises a text. This may parse all of it: where the document is at hand, use [`InputKind::of_document`].
pub fn sniff(text: &str) -> Option<InputKind> {
    if text.len() > LARGEST_PARSED {
        return at_a_glance(text);
    }
    let tidy = Tidy::new(text);
    let body = tidy.text().trim();
    if body.starts_with("PK\u{3}\u{4}") {
        return Some(InputKind::BinaryPlan);
    }
    if issue_command(body).or_else(|| exported_issue(body)).is_some() {
        return Some(InputKind::TerraformOutput);
    }
    if is_link(body) {
        return Some(InputKind::Link);
    }
    let documents = read_documents(&Source::new(SourceId::default(), "", text)).unwrap_or_default();
    let mut kinds = documents.iter().filter_map(InputKind::of_document);
    match kinds.next() {
        // An operator's release bundle is of use for its CRDs, wherever in it they are.
        Some(first) => Some(kinds.find(|&kind| kind == InputKind::Crd).unwrap_or(first)),
        None => by_lines(body),
    }
}

/// What a document is shows near its start, and a log has its errors near its end.
fn at_a_glance(text: &str) -> Option<InputKind> {
    let head = &text[..text.floor_char_boundary(GLANCE)];
    let tail = &text[text.floor_char_boundary(text.len() - GLANCE)..];
    let has_key = |key: &&str| head.contains(&format!("\"{key}\":"));
    let by_key = TELLING_KEYS.iter().find(|(keys, _)| keys.iter().any(has_key)).map(|&(_, kind)| kind);
    let is_json = head.trim_start().starts_with('{') && !has_key(&"@level");
    match by_key.filter(|_| is_json) {
        _ if head.starts_with("PK\u{3}\u{4}") => Some(InputKind::BinaryPlan),
        None if head.contains("kind: CustomResourceDefinition") => Some(InputKind::Crd),
        None => by_lines(tail).filter(|&kind| kind == InputKind::TerraformOutput).or_else(|| by_lines(head)),
        known => known,
    }
}

fn is_link(text: &str) -> bool {
    (text.starts_with("https://") || text.starts_with("http://"))
        && text.contains('#')
        && !text.contains(char::is_whitespace)
}

fn by_lines(text: &str) -> Option<InputKind> {
    const OUTPUT: [&str; 6] = [
        "Error: ",
        "panic: ",
        "Provider produced inconsistent",
        "Terraform will perform the following",
        "OpenTofu will perform the following",
        "\"@level\"",
    ];
    let lines = || text.lines().map(str::trim).filter(|line| !line.starts_with('#') && !line.starts_with("//"));
    let is_output = |line: &str| !is_assignment(line) && OUTPUT.iter().any(|mark| line.contains(mark));
    if lines().any(is_output) {
        Some(InputKind::TerraformOutput)
    } else if lines().any(|line| line.starts_with("provider \"registry.")) {
        Some(InputKind::LockFile)
    } else if lines()
        .take_while(|line| !line.starts_with("apiVersion:"))
        .any(|line| is_block(line) || is_assignment(line))
    {
        Some(InputKind::Configuration)
    } else {
        None
    }
}

fn is_block(line: &str) -> bool {
    const STARTS: [&str; 7] =
        ["resource \"", "data \"", "variable \"", "module \"", "provider \"", "locals {", "terraform {"];
    STARTS.iter().any(|start| line.starts_with(start))
}

fn is_assignment(line: &str) -> bool {
    line.trim_start_matches(['{', ' ']).split_once('=').is_some_and(|(name, _)| {
        let name = name.trim_end().trim_matches('"');
        !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    })
}

impl InputKind {
    pub fn of_document(document: &Node) -> Option<InputKind> {
        let has = |key: &str| document.get(key).is_some();
        if let Some(first) = document.items().first() {
            let is_operation = first.get("op").is_some() && first.get("path").is_some();
            return is_operation.then_some(InputKind::JsonPatch);
        }
        if let Some(kind) = document.get_str("kind").filter(|_| has("apiVersion")) {
            return Some(InputKind::of_object(document, kind));
        }
        TELLING_KEYS.iter().find(|(keys, _)| keys.iter().any(|key| has(key))).map(|&(_, kind)| kind)
    }

    fn of_object(object: &Node, kind: &str) -> InputKind {
        let is_crd = |object: &Node| object.get_str("kind") == Some("CustomResourceDefinition");
        let listed = object.get("items").map(Node::items).unwrap_or_default();
        let is_stored = ["uid", "resourceVersion"].iter().any(|field| object.at(&["metadata", field]).is_some());
        if is_crd(object) || kind == "CustomResourceDefinitionList" || listed.iter().any(is_crd) {
            InputKind::Crd
        } else if kind == "Status" || is_stored {
            InputKind::Response
        } else {
            InputKind::Manifest
        }
    }

    /// Completes "This looks like …".
    pub fn description(self) -> &'static str {
        match self {
            InputKind::Configuration => "a Terraform configuration",
            InputKind::Manifest => "a Kubernetes manifest",
            InputKind::Response => "an object as a cluster returns it",
            InputKind::Crd => "a CustomResourceDefinition",
            InputKind::Schema => "an OpenAPI schema",
            InputKind::Plan => "a Terraform plan",
            InputKind::State => "a Terraform state",
            InputKind::ProviderSchema => "a provider's schema",
            InputKind::JsonPatch => "a JSON Patch",
            InputKind::LockFile => "a dependency lock file",
            InputKind::TerraformOutput => "Terraform's output",
            InputKind::BinaryPlan => "a binary Terraform plan",
            InputKind::Link => "a share link",
            InputKind::ScenarioFile => "a scenario file",
        }
    }
}
