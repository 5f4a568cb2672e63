//! How soon input past a limit is refused, and in how much memory.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::generate::{Descriptions, large_case, repeated, resource};
use crate::page;
use crate::process::Invocation;
use crate::table::{Table, Target, megabytes};

const MEGABYTE: usize = 1 << 20;
const MOST_SECONDS: f64 = 2.0;
const MOST_MEGABYTES: f64 = 1000.0;

/// Where an input goes.
struct Slot {
    pane: &'static str,
    file: &'static str,
    arguments: &'static str,
}

const HCL: Slot = Slot { pane: "Manifest", file: "main.tf", arguments: "check main.tf" };
const YAML: Slot = Slot { pane: "Manifest", file: "manifest.yaml", arguments: "check manifest.yaml" };
const PLAN: Slot = Slot { pane: "Plan", file: "plan.json", arguments: "check --plan plan.json" };
const SCHEMA: Slot = Slot { pane: "Schema", file: "schema.json", arguments: "check --schema schema.json" };
const CRD: Slot = Slot { pane: "Schema", file: "crd.yaml", arguments: "check --schema crd.yaml" };
const LOG: Slot = Slot { pane: "Error", file: "log.txt", arguments: "explain log.txt" };

/// A name, where it goes, some words of its refusal, and its text.
type Excess = (&'static str, Slot, &'static str, fn() -> String);

const EXCESSES: [Excess; 20] = [
    ("129 MB log", LOG, "128 MB", || "a line\n".repeat(129 * MEGABYTE / 7)),
    ("129 MB schema", SCHEMA, "128 MB", || {
        json!({"type": "object", "title": "x\n".repeat(129 * MEGABYTE / 3)}).to_string()
    }),
    ("17 MB of YAML", YAML, "16 MB", || "a: b\n".repeat(17 * MEGABYTE / 5)),
    ("5 MB of HCL", HCL, "4 MB", || format!("locals {{\n{}}}\n", repeated(350_000, |at| format!("a{at} = {at}\n")))),
    ("60 MB plan, too many values", PLAN, "keys and values", || plan(8_100, "1")),
    ("60 MB plan, too deep at its end", PLAN, "levels deep", || plan(7_900, &nested(200))),
    ("YAML list of too many members", YAML, "members", || "- a\n".repeat(210_000)),
    ("15 MB CRD, too deep at its end", CRD, "levels deep", || deep_crd(Descriptions::Everywhere)),
    ("the same without descriptions", CRD, "levels deep", || deep_crd(Descriptions::None)),
    ("YAML aliases", YAML, "aliases", || {
        "a0: &a0 x\n".to_owned()
            + &repeated(12, |at| format!("a{0}: &a{0} [{1}]\n", at + 1, format!("*a{at}, ").repeat(9)))
    }),
    ("`$ref`s that multiply", SCHEMA, "expands to", references),
    ("HCL brackets", HCL, "levels deep", || widget(&nested(100_000))),
    ("a string that doubles", HCL, "past the limit", || {
        let locals = repeated(60, |at| format!("a{} = \"${{local.a{at}}}${{local.a{at}}}\"\n", at + 1));
        format!("locals {{\na0 = \"x\"\n{locals}}}\n{}", widget("local.a60"))
    }),
    ("too many instances", HCL, "instances", || widget("1").replacen("manifest =", "count = 1e9\n  manifest =", 1)),
    ("a loop", HCL, "steps", || looping("c")),
    ("a loop over sets", HCL, "steps", || looping("length(toset(local.r))")),
    ("a loop over `yamldecode`", HCL, "steps", || looping("yamldecode(\"a: [1, 2]\")")),
    ("a loop over `regex`", HCL, "steps", || looping("length(regex(\"a+\", local.text))")),
    ("a loop that prints fractions", HCL, "steps", || looping("\"a${c / 3}\"")),
    ("a loop that makes assumptions", HCL, "steps", || looping("var.missing[c][b]")),
];

pub fn refusals(table: &mut Table, binary: &Path, site: &Path, folder: &Path) -> Result<()> {
    let mut peaks = [(0, ""); 2];
    for (name, slot, words, text) in EXCESSES {
        let file = folder.join(slot.file);
        fs::write(&file, text())?;
        let printed = complaint_under_cap(binary, slot.arguments, folder)?;
        ensure!(printed.contains(words), "{name} is not refused with “{words}”, but: {printed}");
        let command = Invocation { status: 2, ..Invocation::new(binary, slot.arguments, folder) }.measure()?;
        let page = page::refusal(site, slot.pane, &file, words)?;
        let [on_command, on_page] = [command.wall, page.0].map(|time| time.as_secs_f64());
        let measured = format!("command {on_command:.2} s, page {on_page:.2} s");
        table.row("Refusal, seconds", name, &measured, on_command.max(on_page), Target::AtMost(MOST_SECONDS));
        peaks = [peaks[0].max((command.peak_bytes, name)), peaks[1].max((page.1, name))];
    }
    for (place, (bytes, name)) in ["command", "page"].into_iter().zip(peaks) {
        table.row(
            &format!("Refusals on the {place}, highest peak MB"),
            name,
            "",
            megabytes(bytes),
            Target::AtMost(MOST_MEGABYTES),
        );
    }
    Ok(())
}

/// What the command writes to its standard error when it cannot map more than [`MOST_MEGABYTES`].
fn complaint_under_cap(binary: &Path, arguments: &str, folder: &Path) -> Result<String> {
    let script = format!("ulimit -v {:.0} && exec \"$@\"", MOST_MEGABYTES * 1e6 / 1024.0);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, "sh"]).arg(binary).args(arguments.split(' ')).current_dir(folder);
    Ok(String::from_utf8_lossy(&shell.output()?.stderr).into_owned())
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

fn deep_crd(descriptions: Descriptions) -> String {
    format!("{}deep: {}\n", large_case(15_000_000, descriptions).crd.unwrap_or_default(), nested(200))
}

fn widget(value: &str) -> String {
    resource("test", "example.test/v1", "Widget", &format!("{{ value = {value} }}"))
}

/// A thousand million turns.
fn looping(turn: &str) -> String {
    let locals = format!("locals {{\nr = range(1000)\ntext = \"{}\"\n}}\n", "a".repeat(70_000));
    locals + &widget(&format!("[for a in local.r : length([for b in local.r : length([for c in local.r : {turn}])])]"))
}

/// Rows of a thousand strings, and then a last value.
fn plan(rows: usize, last: &str) -> String {
    let row = format!("[{}\"last\"],", repeated(999, |at| format!("\"v{at:03}\",")));
    format!("{{\"format_version\": \"1.2\", \"planned_values\": [{}{last}]}}", row.repeat(rows))
}

fn references() -> String {
    let definition = |at: usize| {
        let next = json!({"$ref": format!("#/definitions/d{}", at + 1)});
        (format!("d{at}"), json!({"type": "object", "properties": {"a": next, "b": next, "c": next, "d": next}}))
    };
    let mut definitions: serde_json::Map<_, _> = (0..30).map(definition).collect();
    definitions.insert("d30".to_owned(), json!({"type": "string"}));
    definitions["d0"]["x-kubernetes-group-version-kind"] = json!([{"group": "", "version": "v1", "kind": "Widget"}]);
    json!({"swagger": "2.0", "definitions": definitions}).to_string()
}
