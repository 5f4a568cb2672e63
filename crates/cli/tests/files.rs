//! Which files are read, and that how they were saved makes no difference.

use serde_json::{Value as Json, json};

use crate::{Folder, QUOTA, WIDGET, WIDGET_CRD, utf16};

fn names_in_link(folder: &Folder, config: &str) -> Vec<String> {
    let contents = folder.json(&format!("share {config}"))["contents"].take();
    contents.as_array().unwrap().iter().map(|input| input["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_folder_brings_its_variables_its_modules_and_the_files_they_read_and_no_more() {
    let module = r#"
        variable "cpu" {}
        resource "kubernetes_manifest" "test" {
          for_each = fileset(path.module, "quotas/*.{yaml,yml}")
          manifest = yamldecode(templatefile("${path.module}/${each.key}", { cpu = var.cpu, motd = file("motd.txt") }))
        }"#;
    let quota = "apiVersion: v1\nkind: ResourceQuota\nmetadata: {name: a, namespace: a, annotations: {a: ${motd}}}\nspec:\n  hard:\n    cpu: ${cpu}\n";
    let folder = Folder::with(&[
        ("live/main.tf", "variable \"cpu\" {}\nmodule \"app\" {\n  source = \"../modules/app\"\n  cpu = var.cpu\n}\n"),
        ("live/terraform.tfvars", "cpu = \"1000m\""),
        ("live/prod.tfvars", "cpu = \"2\""),
        ("live/motd.txt", "Hello there"),
        ("live/terraform.tfstate", "{}"),
        ("live/.#main.tf", "an editor's lock"),
        ("modules/app/main.tf", module),
        ("modules/app/quotas/a.yaml", quota),
        ("modules/app/quotas/notes.md", "Not read."),
    ]);
    let read = ["main.tf", "terraform.tfvars", "../modules/app/main.tf", "../modules/app/quotas/a.yaml", "motd.txt"];
    assert_eq!(names_in_link(&folder, "live"), read);
    folder.run("check live").ends(1).prints(r#"module.app.kubernetes_manifest.test["quotas/a.yaml"]"#);
    folder.run("check live live/prod.tfvars").ends(0);
    folder.run("check live/main.tf modules/app/main.tf").ends(2).remarks("name their folders");
}

#[test]
fn without_arguments_the_current_folder_is_checked() {
    Folder::with(&[("main.tf", QUOTA)]).run("check").ends(1).prints("┌─ main.tf:7:22");
    Folder::with(&[("widget.yaml", WIDGET), ("crds/a.yaml", WIDGET_CRD)]).run("check . --schema crds").ends(0);
    Folder::with(&[]).run("check").ends(2).remarks("holds no Terraform file");
}

#[test]
fn a_named_file_is_read_whatever_its_name() {
    for name in ["MAIN.TF", "main.tf.bak", "snippet"] {
        Folder::with(&[(name, QUOTA)]).run(&format!("check {name}")).ends(1).prints(&format!("┌─ {name}:7:22"));
    }
}

#[test]
fn a_scenario_file_never_causes_a_file_to_be_read() {
    let config = r#"resource "kubernetes_manifest" "test" { manifest = yamldecode(file("widget.yaml")) }"#;
    let scenario = json!({"morphscope": 1, "inputs": [{"role": "config", "name": "main.tf", "text": config}]});
    let folder = Folder::with(&[
        ("bug.json", &format!("{{\"morphscope\": 1, \"inputs\": {}}}", scenario["inputs"])),
        ("widget.yaml", WIDGET),
    ]);
    assert_eq!(names_in_link(&folder, "bug.json"), ["main.tf"]);
}

fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let indented: String = text.lines().map(|line| format!("    {line}\n")).collect();
    let mut forms = vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("byte-order mark", format!("\u{feff}{text}").into()),
        ("UTF-16", utf16(&text.replace('\n', "\r\n"))),
        ("no-break spaces", text.replace(' ', "\u{a0}").into()),
        ("fence", format!("```text\n{text}\n```\n").into()),
        ("indentation", indented.into()),
    ];
    if text.starts_with(['{', '[']) {
        forms.push((
            "log",
            format!("[command]terraform show -json\nWarning: deprecated\n{text}\n::debug::done\n").into(),
        ));
    } else if text.starts_with("apiVersion") {
        forms.push(("Helm", format!("---\n# Source: a/empty.yaml\n---\n# Source: a/b.yaml\n{text}---\n").into()));
    }
    forms
}

#[test]
fn every_input_gives_the_same_result_however_it_was_saved() {
    let manifest = |size| json!({"apiVersion": "example.test/v1", "kind": "Widget", "metadata": {"name": "demo", "namespace": "default"}, "spec": {"size": size}});
    let config =
        |size| format!("resource \"kubernetes_manifest\" \"test\" {{\n  manifest = {:#}\n}}\n", manifest(size));
    let stored =
        json!({"address": "kubernetes_manifest.test", "values": {"manifest": manifest(1), "object": manifest(1)}});
    let change = json!({"address": "kubernetes_manifest.test", "change": {"actions": ["create"], "after": {"manifest": manifest(2)}}});
    let pretty = |json: Json| format!("{json:#}\n");
    let files = [
        ("main.tf", config(2), "main.tf"),
        ("widget.yaml", WIDGET.to_owned(), "widget.yaml"),
        ("crd.yaml", WIDGET_CRD.to_owned(), "main.tf"),
        ("before.tf", config(1), "main.tf --before before.tf"),
        ("plan.json", pretty(json!({"resource_changes": [change]})), "--plan plan.json"),
        (
            "state.json",
            pretty(json!({"format_version": "1.0", "values": {"root_module": {"resources": [stored]}}})),
            "main.tf --state state.json",
        ),
        ("live.json", pretty(manifest(2)), "main.tf --before before.tf --live live.json"),
        ("response.yaml", WIDGET.to_owned(), "main.tf --response response.yaml"),
        ("patch.json", pretty(json!([{"op": "remove", "path": "/spec/size"}])), "main.tf --webhook patch.json"),
    ];
    let folder = Folder::with(&files.each_ref().map(|(name, text, _)| (*name, text.as_str())));
    for (name, text, arguments) in &files {
        let result = || {
            let run = folder.resource(&format!("check {arguments} --schema crd.yaml"));
            ["outcome", "diagnostics", "planned", "request", "response"].map(|field| run[field].clone())
        };
        let clean = result();
        for (form, bytes) in saved_forms(text) {
            folder.write(name, bytes);
            assert_eq!(result(), clean, "{name} with {form}");
        }
        folder.write(name, text);
    }
}
