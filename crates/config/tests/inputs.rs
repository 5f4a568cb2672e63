//! The forms that a manifest comes in, and what is said of text that cannot be read.

use crate::support::{addresses, at, manifest, resource, run};

#[test]
fn every_form_gives_the_same_manifest() {
    let object = "{\n  kind = \"A\"\n  spec = { ports = [80] }\n}";
    for (name, text) in [
        ("main.tf", resource(object)),
        ("main.tf", object.to_owned()),
        ("main.tf", format!("manifest = {object}")),
        ("main.tf", format!("locals {{\n  m = {object}\n}}\nmanifest = local.m\n")),
        ("main.tf", "kind = \"A\"\nspec = { ports = [80] }\n".to_owned()),
        ("main.tf", format!("# merged\nmerge({object}, {{}})\n")),
        ("main.tf", "# Source: chart\n---\nkind: A\nspec:\n  ports:\n  - 80\n---\n".to_owned()),
        ("app.yaml", resource(object)),
        ("app.json", r#"{"kind": "A", "spec": {"ports": [80]}}"#.to_owned()),
        ("app.yaml", "kind: List\nitems:\n- {kind: A, spec: {ports: [80]}}".to_owned()),
        ("main.tf", format!("\u{feff}{}", resource(object).replace('\n', "\r\n"))),
        ("main.tf", format!("```hcl\n{}```\n", resource(object).replace("  ", "\u{a0}\u{a0}"))),
        (
            "main.tf.json",
            r#"{"variable": {"p": {"type": "list(number)", "default": ["80"]}}, "locals": {"k": "A"}, "resource":
                {"kubernetes_manifest": {"test": {"manifest": {"kind": "${local.k}", "spec": {"ports": "${var.p}"}}}}}}"#
                .to_owned(),
        ),
    ] {
        assert_eq!(manifest(&run(&[(name, &text)])).to_string(), "{ kind = \"A\", spec = { ports = [80] } }", "{text}");
    }
}

#[test]
fn several_documents_are_several_resources() {
    let evaluation =
        run(&[("all.yaml", "kind: Pod\nmetadata: {name: a.b}\n---\nkind: Pod\nmetadata: {name: a.b}\n---\nkind: Job")]);
    let names = ["pod_a_b", "pod_a_b_2", "job"].map(|name| format!("kubernetes_manifest.{name}"));
    assert_eq!(addresses(&evaluation), names);
}

#[test]
fn files_beside_a_configuration_are_data() {
    let main = resource("merge(yamldecode(file(\"${path.module}/app.yaml\")), { motd = file(\"motd.txt\") })");
    let sources = [("main.tf", &*main), ("app.yaml", "a: 1"), ("motd.txt", "Hello (you"), ("other.yaml", "b: [")];
    let evaluation = run(&sources);
    assert_eq!(manifest(&evaluation).to_string(), "{ a = 1, motd = \"Hello (you\" }");
    assert_eq!(evaluation.notices, ["`other.yaml` is left out, as no manifest reads it."]);
}

#[test]
fn values_know_where_they_were_written() {
    let main = format!(
        "locals {{ port = 8080 }}\n{}",
        resource(
            "{\n  a = local.port\n  b = yamldecode(file(\"b.yaml\"))\n  c = yamldecode(<<-Y\n    d: [x, ${upper(\"y\")}]\n  Y\n  )\n}"
        )
    );
    let sources = [("main.tf", &*main), ("b.yaml", "# é\nkey: value")];
    let evaluation = run(&sources);
    for (path, written) in [("a", "8080"), ("b.key", "value"), ("c.d.0", "x"), ("c.d.1", "${upper(\"y\")}")] {
        let origin = at(manifest(&evaluation), path).origin().unwrap();
        assert_eq!(&sources[origin.source.0 as usize].1[origin.range()], written);
    }
}

#[test]
fn carriage_returns_stay_in_heredocs_and_end_a_for_keyword() {
    let text = resource("{\n  a = [for\nx in [1] : x]\n  b = <<-E\n  one\n  E\n}").replace('\n', "\r\n");
    assert_eq!(manifest(&run(&[("main.tf", &text)])).to_string(), "{ a = [1], b = \"one\\r\\n\" }");
}

#[test]
fn a_syntax_error_names_its_place_and_spares_other_blocks() {
    for (broken, at, message) in [
        ("{ a = \"b }", "\"b", "This string is not closed on its line."),
        ("{ a = [1 }", "[1", "This `[` is never closed."),
        ("{ a = 1 b = 2 }", "= 2", "An object's items are set apart by commas or line breaks."),
        ("{\n a\n}", "a\n", "An object's item is written `key = value`, and this one has no `=`."),
        ("{ a = }", "= }", "This item has no value after its `=`."),
        ("[1 2]", "2]", "HCL does not allow `2` here."),
        ("{ a = 'b' }", "'b", "A value is expected here, not `'`."),
        ("<<E\nx", "<<E", "This heredoc has no closing marker on a line of its own."),
        ("1\n  manifest = 2", "manifest = 2", "`manifest` is set twice in this block."),
    ] {
        let text = resource(broken).replace("test", "broken") + &resource("{}");
        let evaluation = run(&[("main.tf", &text)]);
        assert_eq!(addresses(&evaluation), ["kubernetes_manifest.test"], "{broken}");
        assert_eq!(evaluation.problems[0].message, message);
        assert!(
            text[evaluation.problems[0].span.start as usize..].starts_with(at),
            "{broken}: {:?}",
            evaluation.problems
        );
    }
}

#[test]
fn the_lock_file_outranks_required_providers() {
    let required = |entry: &str| format!("terraform {{\n  required_providers {{\n    {entry}\n  }}\n}}\n");
    let root =
        required("k8s = { source = \"hashicorp/kubernetes\", version = \"~> 2.25\" }\n    aws = { version = \"5\" }");
    let child = required("kubernetes = \">= 2.10\"");
    let lock = "provider \"registry.terraform.io/hashicorp/kubernetes\" {\n  version = \"2.30.0\"\n}\n";
    let version = |sources: &[(&str, &str)]| run(sources).provider_version.map(|it| (it.constraint, it.locked));
    assert_eq!(version(&[("main.tf", &root), ("app/main.tf", &child)]), Some(("~> 2.25, >= 2.10".into(), false)));
    assert_eq!(version(&[("main.tf", &root), (".terraform.lock.hcl", lock)]), Some(("2.30.0".into(), true)));
    assert_eq!(version(&[("main.tf", &resource("{}"))]), None);
}
