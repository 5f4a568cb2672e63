//! Writes the schemas of the provider's typed resources and data sources, with what `terraform providers schema` leaves
//! out. `crates/sdk/src/kubernetes/schemas.rs` describes the format.
//!
//! Most of it is read off plans. Every argument that is written is unknown, so that the provider validates none.
//!
//! | Probe | Shows |
//! |---|---|
//! | A create with the blocks down to one depth, and no optional argument | defaults, and computed blocks |
//! | An update that changes every argument | the arguments that force a replacement |
//! | An update with an unknown number of the blocks at one depth | the blocks that do |
//! | An apply without optional arguments, and a refresh | what is read back as zero |
//! | A read of an object that does not exist | whether that is an error |

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use crate::api::{items, text};
use crate::{Cluster, NEWEST_PROVIDER, Program, Terraform};

const FILE: &str = "crates/sdk/data/kubernetes.txt";
const PROVIDER: &str = "registry.terraform.io/hashicorp/kubernetes";
const UNKNOWN: &str = "${jsondecode(terraform_data.unknown.id)}";
/// Optional arguments of which a type needs either this or another.
const ONE_OF_TWO: [&str; 2] = ["annotations", "container"];
const UNUSED: [&str; 4] = ["description", "description_kind", "deprecated", "deprecation_message"];

/// The schema of each type, by name.
type Types = BTreeMap<String, Value>;

pub fn write_facts(program: &Program, kubernetes: &str) -> Result<()> {
    let cluster = Cluster::start(kubernetes)?;
    let terraform = Terraform::open(&cluster, program, NEWEST_PROVIDER)?;
    let schemas: Value = serde_json::from_slice(&terraform.run(&["providers", "schema", "-json"])?.stdout)?;
    let section = |name: &str| -> Types {
        let all = entries(&schemas["provider_schemas"][PROVIDER][name]);
        let is_typed =
            |name: &str| !["kubernetes_manifest", "kubernetes_resource", "kubernetes_resources"].contains(&name);
        all.filter(|(name, _)| is_typed(name)).map(|(name, schema)| (name.clone(), schema.clone())).collect()
    };
    let (mut resources, mut sources) = (section("resource_schemas"), section("data_source_schemas"));
    probe_plans(&terraform, &mut resources)?;
    probe_zeros(&terraform, &mut resources)?;
    let failing = probe_reads(&terraform, &mut sources)?;

    let (mut lines, mut blocks) = (format!("provider {NEWEST_PROVIDER}\n"), Vec::new());
    for (name, schema) in &resources {
        writeln!(lines, "resource {name} {}", number(&schema["block"], &mut blocks))?;
    }
    for (name, schema) in &sources {
        let missing = if failing.contains(name) { "error" } else { "empty" };
        writeln!(lines, "data {name} {} {missing}", number(&schema["block"], &mut blocks))?;
    }
    blocks.iter().try_for_each(|block| writeln!(lines, "block {block}"))?;
    fs::write(crate::checkout().join(FILE), lines)?;
    println!("{FILE}: {} resources, {} data sources, {} blocks", resources.len(), sources.len(), blocks.len());
    Ok(())
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn depth(block: &Value) -> usize {
    entries(&block["block_types"]).map(|(_, it)| 1 + depth(&it["block"])).max().unwrap_or_default()
}

/// The framework's types have nested attributes, and are not probed.
fn is_of_sdk(schema: &Value) -> bool {
    entries(&schema["block"]["attributes"]).all(|(_, it)| it["nested_type"].is_null())
}

#[derive(Clone, Copy)]
enum Body {
    /// Required arguments, in blocks down to this depth.
    Least(usize),
    /// Every argument and every block.
    Whole,
    /// Required arguments, and an unknown number of the blocks at this depth.
    Dynamic(usize),
}

fn body(block: &Value, kind: Body) -> Value {
    let is_written = |(name, it): &(&String, &Value)| {
        let is_optional = it["optional"] == true && (*name != "id" || it["computed"] != true);
        it["required"] == true || is_optional && (matches!(kind, Body::Whole) || ONE_OF_TWO.contains(&name.as_str()))
    };
    let written = entries(&block["attributes"]).filter(is_written);
    let mut body: Value = written.map(|(name, _)| (name.clone(), json!(UNKNOWN))).collect::<Map<_, _>>().into();
    for (name, nested) in entries(&block["block_types"]).filter(|(_, it)| it["nesting_mode"] != "single") {
        let inner = |kind| self::body(&nested["block"], kind);
        match kind {
            Body::Least(0) if nested["min_items"].is_null() => {}
            Body::Least(depth) => body[name] = inner(Body::Least(depth.saturating_sub(1))),
            Body::Whole => body[name] = inner(kind),
            Body::Dynamic(0) => body["dynamic"][name] = json!({"for_each": UNKNOWN, "content": inner(Body::Least(0))}),
            Body::Dynamic(depth) => body[name] = inner(Body::Dynamic(depth - 1)),
        }
    }
    body
}

/// A state in which everything is set. An `immutable` that is true would make more force a replacement.
fn stored(block: &Value) -> Value {
    let attributes = entries(&block["attributes"]).map(|(name, it)| match name.as_str() {
        _ if it["write_only"] == true => (name.clone(), Value::Null),
        "immutable" => (name.clone(), json!(false)),
        _ => (name.clone(), sample(&it["type"])),
    });
    let blocks = entries(&block["block_types"]).map(|(name, it)| match text(&it["nesting_mode"]) {
        "single" => (name.clone(), Value::Null),
        _ => (name.clone(), json!([stored(&it["block"])])),
    });
    attributes.chain(blocks).collect::<Map<_, _>>().into()
}

fn sample(ty: &Value) -> Value {
    match ty.as_str().unwrap_or(text(&ty[0])) {
        "number" => json!(1),
        "bool" => json!(true),
        "list" | "set" => json!([sample(&ty[1])]),
        "map" => json!({"storage": sample(&ty[1])}),
        "object" => entries(&ty[1]).map(|(name, ty)| (name.clone(), sample(ty))).collect::<Map<_, _>>().into(),
        _ => json!("1"),
    }
}

/// Runs a command on a configuration, and gives the diagnostics of its errors.
fn run(terraform: &Terraform, config: &Value, arguments: &[&str]) -> Result<Vec<Value>> {
    fs::write(terraform.folder().join("main.tf.json"), config.to_string())?;
    let output = terraform.run(&[arguments, &["-json"]].concat())?;
    let lines = String::from_utf8(output.stdout)?;
    let lines = lines.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    Ok(lines.map(|mut line| line["diagnostic"].take()).filter(|it| it["severity"] == "error").collect())
}

fn set_state(terraform: &Terraform, resources: &[Value]) -> Result<()> {
    let state =
        json!({"version": 4, "terraform_version": "1.0.0", "serial": 1, "lineage": "lab", "resources": resources});
    Ok(fs::write(terraform.folder().join("terraform.tfstate"), state.to_string())?)
}

fn shown(terraform: &Terraform, arguments: &[&str]) -> Result<Value> {
    serde_json::from_slice(&terraform.run(&[&["show", "-json"], arguments].concat())?.stdout).context("show -json")
}

fn probe_plans(terraform: &Terraform, types: &mut Types) -> Result<()> {
    for (name, schema) in types.iter_mut().filter(|(_, schema)| is_of_sdk(schema)) {
        let (block, levels) = (&schema["block"], 0..=depth(&schema["block"]));
        let creates = levels.clone().map(|level| (format!("create{level}"), Body::Least(level)));
        let updates = levels.map(|level| (format!("update{level}"), Body::Dynamic(level)));
        let probes: Vec<_> = creates.chain(updates).chain([("update".to_owned(), Body::Whole)]).collect();
        let entry = |(label, _): &(String, Body)| {
            let instance = json!({"schema_version": schema["version"], "attributes": stored(block)});
            let provider = format!("provider[\"{PROVIDER}\"]");
            json!({"mode": "managed", "type": name, "name": label, "provider": provider, "instances": [instance]})
        };
        set_state(terraform, &Vec::from_iter(probes.iter().filter(|it| it.0.starts_with("update")).map(entry)))?;
        let bodies: Map<_, _> = probes.iter().map(|(label, kind)| (label.clone(), body(block, *kind))).collect();
        let config = json!({"resource": {"terraform_data": {"unknown": {}}, name: bodies}});
        let errors = run(terraform, &config, &["plan", "-refresh=false", "-out=plan"])?;
        ensure!(errors.is_empty(), "{name} cannot be probed: {}", errors[0]["detail"]);
        for change in items(&shown(terraform, &["plan"])?["resource_changes"]).iter().filter(|it| it["type"] == *name) {
            let (label, change) = (text(&change["name"]), &change["change"]);
            if label.starts_with("create") {
                note_defaults(&mut schema["block"], &change["after"], &change["after_unknown"]);
            }
            // A probe of blocks leaves the optional arguments out, which is a change too.
            items(&change["replace_paths"]).iter().for_each(|path| note_force_new(&mut schema["block"], items(path)));
        }
    }
    Ok(())
}

fn note_defaults(block: &mut Value, after: &Value, unknown: &Value) {
    for (name, attribute) in block["attributes"].as_object_mut().into_iter().flatten() {
        // In a set, the SDK plans every unset string and list as empty.
        if !after[name].is_null() && after[name] != "" && !after[name].is_array() {
            attribute["default"] = after[name].clone();
        }
    }
    for (name, nested) in block["block_types"].as_object_mut().into_iter().flatten() {
        if unknown[name] == true {
            nested["computed"] = true.into();
        } else {
            note_defaults(&mut nested["block"], &after[name][0], &unknown[name][0]);
        }
    }
}

fn note_force_new(block: &mut Value, path: &[Value]) {
    let [Value::String(name), rest @ ..] = path else { return };
    match (block["block_types"].get_mut(name), rest) {
        (Some(nested), [_, inner @ ..]) if !inner.is_empty() => note_force_new(&mut nested["block"], inner),
        (Some(nested), _) => nested["force_new"] = true.into(),
        (None, _) if name != "id" => block["attributes"][name]["force_new"] = true.into(),
        (None, _) => {}
    }
}

/// The arguments that name an object, and a value for each other one that is required. `None` if a block is too.
fn named_body(block: &Value, name: &str) -> Option<Value> {
    let required = entries(&block["attributes"]).filter(|(_, it)| it["required"] == true);
    let mut body: Value = required.map(|(key, it)| (key.clone(), sample(&it["type"]))).collect::<Map<_, _>>().into();
    for (key, nested) in entries(&block["block_types"]) {
        match key.as_str() {
            "metadata" => body[key] = json!({"name": name}),
            _ if nested["min_items"].is_null() => {}
            _ => return None,
        }
    }
    Some(body)
}

/// Only a few types have an optional argument at the top level, and those need little else.
fn probe_zeros(terraform: &Terraform, types: &mut Types) -> Result<()> {
    let is_plain = |it: &Value| it["optional"] == true && it["computed"] != true && it["default"].is_null();
    for (name, schema) in types.iter_mut().filter(|(_, it)| is_of_sdk(it)) {
        let has_any = entries(&schema["block"]["attributes"]).any(|(_, it)| is_plain(it));
        let Some(body) = named_body(&schema["block"], &name.replace('_', "-")).filter(|_| has_any) else { continue };
        set_state(terraform, &[])?;
        let config = json!({"resource": {name: {"probe": body}}});
        if let Some(error) = run(terraform, &config, &["apply", "-auto-approve"])?.first() {
            println!("{name} is taken to read nothing back as zero, since it cannot be applied: {}", error["summary"]);
            continue;
        }
        run(terraform, &config, &["apply", "-auto-approve", "-refresh-only"])?;
        let values = &shown(terraform, &[])?["values"]["root_module"]["resources"][0]["values"];
        for (name, attribute) in schema["block"]["attributes"].as_object_mut().into_iter().flatten() {
            if is_plain(attribute) && !values[name].is_null() {
                attribute["zero_when_unset"] = true.into();
            }
        }
    }
    Ok(())
}

/// Notes the defaults, and gives the types that fail.
fn probe_reads(terraform: &Terraform, types: &mut Types) -> Result<Vec<String>> {
    let mut failing = Vec::new();
    for (name, schema) in types.iter_mut() {
        set_state(terraform, &[])?;
        let config = json!({"data": {name: {"probe": named_body(&schema["block"], "missing").unwrap_or(json!({}))}}});
        let errors = run(terraform, &config, &["apply", "-auto-approve"])?;
        let values = &shown(terraform, &[])?["values"]["root_module"]["resources"][0]["values"];
        let namespace = &values["metadata"][0]["namespace"];
        if !errors.is_empty() || values["metadata"].is_null() {
            failing.push(name.clone());
        }
        if let Some(attribute) = schema.pointer_mut("/block/block_types/metadata/block/attributes/namespace") {
            attribute["default"] = if namespace.is_null() { json!("default") } else { namespace.clone() };
        }
    }
    Ok(failing)
}

/// Adds a block and those inside it to the list, unless it has them, and gives its position.
fn number(block: &Value, blocks: &mut Vec<Value>) -> usize {
    let mut block = block.clone();
    for (_, nested) in block["block_types"].as_object_mut().into_iter().flatten() {
        nested["block"] = format!("#{}", number(&nested["block"], blocks)).into();
    }
    compact(&mut block);
    blocks.iter().position(|other| *other == block).unwrap_or_else(|| {
        blocks.push(block);
        blocks.len() - 1
    })
}

/// An attribute that is named `description` is an object, and so stays.
fn compact(value: &mut Value) {
    if let Some(members) = value.as_object_mut() {
        members.retain(|key, it| !it.is_null() && (it.is_object() || !UNUSED.contains(&key.as_str())));
        members.values_mut().for_each(compact);
    }
}
