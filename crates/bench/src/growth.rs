//! Time and memory of the whole command on ten times the input.
//!
//! The smaller size is large enough that starting the process is a small part of its cost. Failing inputs are among
//! them, because only those have causes to find and fixes to verify.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::{Value as Json, json};

use crate::generate::{self, API_VERSION, Descriptions, READS_MANIFEST, repeated, resource};
use crate::process::{Invocation, in_turn};
use crate::table::{Table, Target, megabytes};

const ROUNDS: usize = 5;
const TARGET: Target = Target::AtMost(12.0);
const CHECK: &str = "check main.tf --schema crd.yaml";
const FIELDS: &str = "\
names: {type: array, x-kubernetes-list-type: set, items: {type: string}}
rules:
  type: array
  x-kubernetes-list-type: map
  x-kubernetes-list-map-keys: [name]
  items:
    type: object
    required: [name]
    properties: {name: {type: string}, port: {x-kubernetes-int-or-string: true}, weight: {type: integer, default: 1}}
";

type Files = Vec<(&'static str, String)>;

struct Dimension {
    name: &'static str,
    smaller: usize,
    files: fn(usize) -> Files,
    arguments: &'static str,
    status: i32,
}

const DIMENSIONS: [Dimension; 8] = [
    Dimension { name: "list elements", smaller: 1000, files: list, arguments: CHECK, status: 0 },
    Dimension {
        name: "failing list elements",
        smaller: 200,
        files: failing_list,
        arguments: "check main.tf",
        status: 1,
    },
    Dimension { name: "set elements", smaller: 2000, files: set, arguments: CHECK, status: 0 },
    Dimension {
        name: "set elements in `diff`",
        smaller: 2000,
        files: set_in_two_plans,
        arguments: "diff plan.json second.json --provider-schema schema.json",
        status: 1,
    },
    Dimension { name: "KB of schema", smaller: 1000, files: schema, arguments: CHECK, status: 0 },
    Dimension {
        name: "resources in a plan",
        smaller: 100,
        files: resources_in_a_plan,
        arguments: "check --plan plan.json --schema crd.yaml",
        status: 0,
    },
    Dimension { name: "resources in HCL", smaller: 100, files: resources, arguments: CHECK, status: 0 },
    Dimension {
        name: "failing resources",
        smaller: 50,
        files: failing_resources,
        arguments: "check main.tf",
        status: 1,
    },
];

pub fn tenfold(table: &mut Table, binary: &Path, folder: &Path) -> Result<()> {
    for dimension in &DIMENSIONS {
        let sized = |size: usize| {
            let folder = folder.join(format!("{size}-{}", dimension.name.replace(' ', "-").replace('`', "")));
            fs::create_dir_all(&folder)?;
            (dimension.files)(size).into_iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
            anyhow::Ok(Invocation { status: dimension.status, ..Invocation::new(binary, dimension.arguments, &folder) })
        };
        let [large, small] = in_turn(&sized(dimension.smaller * 10)?, &sized(dimension.smaller)?, ROUNDS)?;
        let input = format!("{} {}", dimension.smaller, dimension.name);
        table.times("Tenfold, time", &input, [large.processor, small.processor], TARGET);
        let [large, small] = [large.peak_bytes, small.peak_bytes].map(megabytes);
        table.row("Tenfold, memory", &input, &format!("{large:.0} MB / {small:.0} MB"), large / small, TARGET);
    }
    Ok(())
}

fn with_crd(main: String) -> Files {
    vec![("main.tf", main), ("crd.yaml", generate::crd(FIELDS))]
}

fn list(count: usize) -> Files {
    let rules = repeated(count, |index| format!("- {{name: rule-{index}, port: {index}}}\n"));
    [with_crd(READS_MANIFEST.into()), vec![("manifest.yaml", generate::manifest(&format!("rules:\n{rules}")))]].concat()
}

/// The server drops each empty value.
fn failing_list(count: usize) -> Files {
    let variables = repeated(count, |index| format!("{{ name = \"V{index}\", value = \"\" }},\n"));
    let container = format!("{{ name = \"app\", image = \"app\", env = [\n{variables}] }}");
    let spec = format!("{{ automountServiceAccountToken = false, containers = [{container}] }}");
    vec![("main.tf", resource("test", "v1", "Pod", &spec))]
}

fn set(count: usize) -> Files {
    let names = repeated(count, |index| format!("\"name-{index}\",\n"));
    with_crd(resource("test", API_VERSION, "Widget", &format!("{{ names = tolist(toset([\n{names}])) }}")))
}

fn schema(kilobytes: usize) -> Files {
    let case = generate::large_case(kilobytes * 1000, Descriptions::None);
    let files = [("main.tf", Some(case.main)), ("manifest.yaml", case.manifest), ("crd.yaml", case.crd)];
    files.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
}

fn resources(count: usize) -> Files {
    let spec = "{ rules = [{ name = \"a\", port = 80 }] }";
    with_crd(repeated(count, |index| resource(&format!("widget-{index}"), API_VERSION, "Widget", spec)))
}

/// The server writes each quantity as `1`.
fn failing_resources(count: usize) -> Files {
    let quota = |index| resource(&format!("quota-{index}"), "v1", "ResourceQuota", "{ hard = { cpu = \"1000m\" } }");
    vec![("main.tf", repeated(count, quota))]
}

fn plan(changes: impl IntoIterator<Item = Json>) -> String {
    json!({"format_version": "1.2", "planned_values": {}, "resource_changes": Vec::from_iter(changes)}).to_string()
}

fn create(address: &str, provider: &str, after: Json, after_unknown: Json) -> Json {
    let change = json!({"actions": ["create"], "before": null, "after": after, "after_unknown": after_unknown});
    json!({"address": address, "mode": "managed", "provider_name": provider, "change": change})
}

fn resources_in_a_plan(count: usize) -> Files {
    let widget = |index| {
        let manifest = json!({
            "apiVersion": API_VERSION,
            "kind": "Widget",
            "metadata": {"name": format!("widget-{index}"), "namespace": "default"},
            "spec": {"rules": [{"name": "a", "port": "80"}]},
        });
        let after = json!({"manifest": manifest, "object": manifest});
        create(
            &format!("kubernetes_manifest.widget[{index}]"),
            "registry.terraform.io/hashicorp/kubernetes",
            after,
            json!({}),
        )
    };
    vec![("plan.json", plan((0..count).map(widget))), ("crd.yaml", generate::crd(FIELDS))]
}

/// A set of blocks with an unknown in each. The second plan has them in another order, and one of them changed.
fn set_in_two_plans(count: usize) -> Files {
    const PROVIDER: &str = "example.test/bench/firewall";
    let firewall = |rules: Vec<Json>, unknown: Json| {
        plan([create("firewall_policy.test", PROVIDER, json!({"rule": rules}), json!({"rule": vec![unknown; count]}))])
    };
    let planned = (0..count).map(|port| json!({"port": port, "protocol": "tcp"})).collect();
    let actual =
        (1..=count).rev().map(|port| json!({"port": port, "protocol": "tcp", "id": port.to_string()})).collect();
    let attributes = json!({
        "id": {"type": "string", "computed": true},
        "port": {"type": "number", "required": true},
        "protocol": {"type": "string", "required": true},
    });
    let block = json!({"block_types": {"rule": {"nesting_mode": "set", "block": {"attributes": attributes}}}});
    let schemas = json!({PROVIDER: {"resource_schemas": {"firewall_policy": {"version": 0, "block": block}}}});
    vec![
        ("plan.json", firewall(planned, json!({"id": true}))),
        ("second.json", firewall(actual, json!({}))),
        ("schema.json", json!({"format_version": "1.0", "provider_schemas": schemas}).to_string()),
    ]
}
