//! Variables, repetition, modules and references to other resources.

use morphscope_config::Wanted;

use crate::support::{addresses, later, manifest, resource, run};

#[test]
fn modules_repeat_and_pass_values_both_ways() {
    let root = r#"
        module "app" {
          source   = "./modules/app"
          for_each = toset(["eu", "us"])
          region   = each.key
        }
        module "absent" { source = "./modules/absent" }
        resource "kubernetes_manifest" "index" {
          manifest = { first = module.app["eu"].name, all = [for app in module.app : app.name] }
        }"#;
    let child = r#"
        variable "region" { type = string }
        output "name" { value = kubernetes_manifest.route[1].object.metadata.name }
        resource "kubernetes_manifest" "route" {
          count    = 2
          manifest = { metadata = { name = "${var.region}-${count.index}" }, note = file("${path.module}/note") }
        }"#;
    let evaluation = run(&[("env/modules/app/main.tf", child), ("env/modules/app/note", "n"), ("env/main.tf", root)]);
    assert_eq!(manifest(&evaluation).to_string(), r#"{ all = ["eu-1", "us-1"], first = "eu-1" }"#);
    assert_eq!(addresses(&evaluation).len(), 5);
    assert_eq!(evaluation.instances[3].address, r#"module.app["us"].kubernetes_manifest.route[0]"#);
    assert_eq!(evaluation.instances[3].planned.manifest.to_string(), r#"{ metadata = { name = "us-0" }, note = "n" }"#);
    assert_eq!(evaluation.assumptions, []);
    assert_eq!(evaluation.wanted, [Wanted::Module("env/modules/absent".into())]);
}

#[test]
fn later_variable_files_win() {
    let main = format!("variable \"a\" {{ type = number }}\n{}", resource("[var.a, var.b, var.c]"));
    let files = [
        ("prod.tfvars.json", r#"{"c": 3}"#),
        ("x.auto.tfvars", "b = 2\nc = 2"),
        ("terraform.tfvars", "a = \"1\"\nb = 1"),
    ];
    assert_eq!(manifest(&run(&[&files[..], &[("main.tf", &main)]].concat())).to_string(), "[1, 2, 3]");
}

#[test]
fn arguments_of_other_resources_are_known() {
    let others = "resource \"kubernetes_namespace\" \"ns\" {\n  metadata {\n    name = \"apps\"\n  }\n  unused = var.unused\n}\n";
    let evaluation = run(&[(
        "main.tf",
        &(resource("[kubernetes_namespace.ns.metadata[0].name, kubernetes_namespace.ns.id]") + others),
    )]);
    assert_eq!(manifest(&evaluation).to_string(), "[\"apps\", (known after apply)]");
    assert_eq!(
        evaluation.assumptions.iter().map(|it| &it.reference).collect::<Vec<_>>(),
        ["kubernetes_namespace.ns.id"]
    );
}

#[test]
fn errors_stay_with_the_resources_that_they_concern() {
    let failing = |inside: &str| {
        let locals = "locals {\n  bad = [][0]\n}\nvariable \"v\" {\n  default = 1\n  validation {\n    condition = var.v > 1\n    error_message = \"Too small.\"\n  }\n}\n";
        let broken = format!("resource \"kubernetes_manifest\" \"broken\" {{\n{inside}\n}}\n");
        let evaluation = run(&[("main.tf", &format!("{locals}{}{broken}{}", resource("{}"), later("[\"a\"]")))]);
        manifest(&evaluation);
        evaluation.instances[1].planned.errors.iter().map(|it| it.diagnostic.summary.clone()).collect::<Vec<_>>()
    };
    assert_eq!(failing("manifest = [try(local.bad, 1), local.bad, {}.a]"), ["Invalid index"]);
    assert_eq!(failing("manifest = [1 + true, {}.a]"), ["Invalid operand", "Unsupported attribute"]);
    assert_eq!(failing("manifest = var.v"), ["Invalid value for variable"]);
    assert_eq!(failing("for_each = toset(terraform_data.later.output[*])"), ["Invalid for_each argument"]);
    assert_eq!(failing("for_each = [\"a\"]"), ["Invalid for_each argument"]);
    assert_eq!(failing("count = -1"), ["Invalid count argument"]);
    assert_eq!(failing(""), ["Missing required argument"]);
    assert_eq!(failing("manifest = {}\ncomputed_fields = \"a\""), ["Incorrect attribute value type"]);
    let precondition = "manifest = {}\nlifecycle {\nprecondition {\ncondition = false\nerror_message = \"No.\"\n}\n}";
    assert_eq!(failing(precondition), ["Resource precondition failed"]);
}

#[test]
fn the_other_arguments_are_read() {
    let text = "manifest = {}\ncomputed_fields = [\"a\"]\nfield_manager {\n  name = \"me\"\n  force_conflicts = true\n}\nwait {}\n";
    let planned = run(&[("main.tf", text)]).instances.remove(0).planned;
    assert_eq!(planned.computed_fields.to_string(), "[\"a\"]");
    let manager = serde_json::json!({"name": "me", "force_conflicts": true, "condition": []});
    assert_eq!(
        planned.settings.to_json(),
        serde_json::json!({"field_manager": [manager], "timeouts": [], "wait": [{"condition": []}]})
    );
}
