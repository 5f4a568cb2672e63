//! A link and a reply hold only what the chosen resource uses.

use morphscope::{Analyzer, Keep, Reply, Role, Scenario};

const MAIN: &str = r#"terraform {
  backend "s3" {
    bucket = "UNUSED"
  }
  required_providers {
    aws        = { source = "UNUSED/aws" }
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.25" }
  }
}
locals {
  verb  = "get"
  other = "UNUSED"
}
resource "kubernetes_manifest" "role" {
  manifest = { apiVersion = "rbac.authorization.k8s.io/v1", kind = "ClusterRole", metadata = { name = module.m.name },
  rules = [{ apiGroups = [""], resources = [aws_db_instance.db.engine], verbs = [local.verb, null] }] }
}
provider "kubernetes" {
  host = "UNUSED"
} # UNUSED
resource "aws_db_instance" "db" {
  engine     = "pods"
  identifier = "UNUSED"
}
module "m" {
  source = "./m"
  name   = var.name
  other  = var.other
}
variable "name" {}
variable "other" { default = "UNUSED" }
"#;

fn scenario() -> Scenario {
    let module = "variable \"name\" {}\nvariable \"other\" {}\noutput \"name\" { value = var.name }\noutput \"o\" { value = \"UNUSED\" }\n";
    let mut scenario = Scenario::new()
        .with(Role::Config, "main.tf", MAIN)
        .with(Role::Config, "m/main.tf", module)
        .with(Role::Config, "UNUSED.tf", "resource \"aws_s3_bucket\" \"a\" {}\n")
        .with(Role::Config, "notes.sh", "UNUSED")
        .with(Role::Config, "terraform.tfvars", "other = \"UNUSED\"\nname = \"shop\"\n# name = \"UNUSED\"\n");
    scenario.assumptions.insert("var.third".into(), "UNUSED".into());
    scenario
}

#[test]
fn nothing_goes_that_the_resource_does_not_use() {
    let (analyzer, scenario) = (Analyzer::new(), scenario());
    let (report, share) = (analyzer.analyze(&scenario), analyzer.share(&scenario, &Keep::None));
    let reply = Reply::new(&scenario, &report);
    for text in [serde_json::to_string(&share.scenario).unwrap(), reply.to_markdown(), reply.upstream_report().unwrap()]
    {
        assert!(!text.contains("UNUSED") && text.contains("local.verb"), "{text}");
    }
    let again = analyzer.analyze(&share.scenario);
    assert_eq!(
        (&again.release.version, &again.resources[0].request),
        (&report.release.version, &report.resources[0].request)
    );
}

#[test]
fn other_manifests_go_once_one_is_chosen() {
    let document = |name: &str| format!("apiVersion: v1\nkind: Namespace\nmetadata: {{name: {name}}}\n");
    let mut scenario =
        Scenario::new().with(Role::Config, "all.yaml", ["one", "two", "three"].map(document).join("---\n"));
    scenario.resource = Some("kubernetes_manifest.namespace_two".into());
    let shared = Analyzer::new().share(&scenario, &Keep::None).scenario;
    assert_eq!((&*shared.inputs[0].text, Analyzer::new().analyze(&shared).exit_status()), (&*document("two"), 0));
}

#[test]
fn a_reply_fits_a_comment() {
    let config = |number: usize| {
        let data = format!("binaryData = {{}}, data = {{ a = \"{}\" }}", "some words ".repeat(7000));
        format!(
            "resource \"kubernetes_manifest\" \"a{number}\" {{\n  manifest = {{ apiVersion = \"v1\", kind = \"ConfigMap\", metadata = {{ name = \"a\", namespace = \"a\" }}, {data} }}\n}}\n"
        )
    };
    let scenario = Scenario::new().with(Role::Config, "main.tf", config(1) + &config(2));
    let reply = Reply::new(&scenario, &Analyzer::new().analyze(&scenario)).with_link("a".repeat(64_000)).to_markdown();
    assert!(reply.chars().count() <= 65_536 && reply.contains("binaryData") && reply.contains("no room"));
}
