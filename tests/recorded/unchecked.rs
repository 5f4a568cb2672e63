//! No all-clear unless everything was read and modelled.

use morphscope::{Analyzer, Outcome, Report, Role, Scenario};

const GOOD: &str = r#"resource "kubernetes_manifest" "good" {
  manifest = { apiVersion = "v1", kind = "ConfigMap", metadata = { name = "good", namespace = "default" } }
}
"#;

fn module(files: &[(&str, &str)]) -> Scenario {
    let mut scenario = files.iter().fold(Scenario::new(), |it, (name, text)| it.with(Role::Config, *name, *text));
    scenario.is_whole_module = true;
    scenario
}

fn report(scenario: &Scenario) -> Report {
    Analyzer::new().analyze(scenario)
}

#[test]
fn what_was_not_read_is_named() {
    let with_data =
        |data: &str| GOOD.replace("\"good\" {", "\"other\" {").replace("} }", &format!("}}, data = {data} }}"));
    for (more, named) in [
        ("module \"a\" {\n  source = \"./a\"\n}\n".to_owned(), "`module.a` was not checked"),
        ("module \"a\" {\n  source = \"git::https://example.org/a.git\"\n}\n".to_owned(), "not downloaded"),
        (GOOD.replace("resource", "resouce"), "Did you mean `resource`?"),
        (GOOD.replace("_manifest", "_manifests"), "Did you mean `kubernetes_manifest`?"),
        (with_data(r#"{ a = file("run.sh") }"#), "`run.sh` is not among the inputs"),
        (
            with_data("null").replace("  manifest =", "  computed_field = []\n  manifest ="),
            "no argument `computed_field`",
        ),
        ("module \"m\" {\n  source = \"./m\"\n  a = 1\n  b = 1\n}\n".to_owned(), "`module.m` has no variable `b`"),
        ("module \"m\" {\n  source = \"./m\"\n}\n".to_owned(), "`module.m` is not given its variable `a`"),
        (with_data("{ a = var.typo }"), "`var.typo` is not declared"),
        (with_data(r#"yamldecode("a: [${terraform.workspace}")"#), "`yamldecode` fails here"),
    ] {
        let report = report(&module(&[("main.tf", GOOD), ("more.tf", &more), ("m/main.tf", "variable \"a\" {}")]));
        assert_eq!(report.exit_status(), 3, "{named}");
        assert!(report.unchecked[0].message.contains(named), "{:?}", report.unchecked);
        assert!(report.resources.iter().all(|it| it.outcome != Outcome::Applied || !it.address.ends_with("other")));
    }
    assert_eq!(report(&module(&[("main.tf", GOOD), ("prod.tfvars", "typo = 1")])).exit_status(), 3);
    assert_eq!(report(&module(&[("main.tf", &with_data(r#"{ a = file("a.txt") }"#)), ("a.txt", "")])).exit_status(), 0);
    let unused = "module \"a\" {\n  source = \"a/b/c\"\n  count = 0\n}\n";
    assert_eq!(report(&module(&[("main.tf", GOOD), ("more.tf", unused)])).exit_status(), 0);
}

#[test]
fn the_response_of_another_object_is_named_and_not_compared() {
    let response = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: neighbour, namespace: default}\n";
    let report = report(&module(&[("main.tf", GOOD)]).with(Role::Response, "response.yaml", response));
    assert_eq!((report.exit_status(), report.resources[0].findings.len()), (3, 0));
    assert!(report.unchecked[0].message.contains("ConfigMap `default/neighbour`"));
}

#[test]
fn a_module_without_an_instance_has_nothing_to_check() {
    for text in ["resource \"terraform_data\" \"a\" {}\n".to_owned(), GOOD.replacen("{\n", "{\n  count = 0\n", 1)] {
        let report = report(&module(&[("main.tf", &text)]));
        assert_eq!((report.exit_status(), report.nothing_to_check), (0, true));
    }
    assert_eq!(report(&Scenario::new()).exit_status(), 3);
}

#[test]
fn a_module_is_found_however_its_source_is_written() {
    let failing = GOOD.replace(", namespace = \"default\"", "");
    for source in ["local.folder", r#""./${local.name}""#, r#"".\\mod""#] {
        let main = format!(
            "locals {{\n  folder = \"./mod\"\n  name = \"mod\"\n}}\nmodule \"m\" {{\n  source = {source}\n}}\n"
        );
        let report = report(&module(&[("main.tf", &main), ("mod/main.tf", &failing)]));
        assert_eq!((report.exit_status(), &*report.resources[0].address), (1, "module.m.kubernetes_manifest.good"));
    }
}

#[test]
fn an_output_has_its_declared_type() {
    let main = format!("module \"m\" {{\n  source = \"./mod\"\n}}\n{}", GOOD.replace("} }", "}, data = module.m.o }"));
    let with = |ty: &str| {
        let output = format!("output \"o\" {{\n  type = {ty}\n  value = {{ a = \"b\" }}\n}}\n");
        report(&module(&[("main.tf", &main), ("mod/main.tf", &output)])).resources.remove(0)
    };
    assert_eq!(with("map(string)").values.manifest.unwrap().get("data").unwrap().ty().kind(), "map");
    assert_eq!(with("map(number)").diagnostics[0].summary, "Invalid output value");
}

#[test]
fn functions_are_those_of_the_terraform_and_the_provider_that_the_module_names() {
    let with = |settings: &str, manifest: &str| {
        let text = format!(
            "terraform {{\n{settings}\n}}\nresource \"kubernetes_manifest\" \"a\" {{\n  manifest = {manifest}\n}}\n"
        );
        report(&module(&[("main.tf", &text)])).resources.remove(0).headline
    };
    let renamed = "required_providers {\n k8s = { source = \"hashicorp/kubernetes\" }\n}";
    let decoded = r#"provider::k8s::manifest_decode("apiVersion: v1\nkind: Namespace\nmetadata: {name: a}")"#;
    assert!(with(renamed, decoded).starts_with("Applies cleanly"));
    assert!(
        with("required_version = \"~> 1.1.0\"", "defaults({}, {})").contains("`required_version` asks for `~> 1.1.0`")
    );
    assert!(with("required_version = \">= 1.1\"", "defaults({}, {})").starts_with("Plan fails"));
}
