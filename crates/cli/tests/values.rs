//! Values and modules, as Terraform finds them.

use crate::{Folder, QUOTA, call, quota_of_variable};

#[test]
fn each_source_of_a_value_outranks_the_one_before() {
    let folder = Folder::with(&[("main.tf", &quota_of_variable("default = \"0.1\"")), ("env/prod", "cpu = \"0.6\"")]);
    let fails_on = |environment: &[(&str, &str)], options: &str, cpu: &str| {
        let ran = folder.run_with(environment, &format!("check . --format short {options}"));
        ran.ends(1).prints(&format!("\"{cpu}\""));
    };
    let environment = [("TF_VAR_cpu", "0.3")];
    fails_on(&[], "", "0.1");
    folder.write("terragrunt.hcl", "inputs = { cpu = \"0.2\" }");
    fails_on(&[], "", "0.2");
    fails_on(&environment, "", "0.3");
    folder.write("terraform.tfvars", "cpu = \"0.4\"");
    fails_on(&environment, "", "0.4");
    folder.write("a.auto.tfvars.json", r#"{"cpu": "0.5"}"#);
    fails_on(&environment, "", "0.5");
    fails_on(&environment, "--var cpu=0.7 --var-file env/prod", "0.6");
    fails_on(&environment, "--var-file env/prod --var cpu=0.7", "0.7");
    fails_on(&environment, "--var cpu=0.7 --var-file terraform.tfvars", "0.4");
    folder.write("env/terraform.tfvars", "cpu = \"0.8\"");
    fails_on(&environment, "--var-file env/terraform.tfvars", "0.8");
}

#[test]
fn a_value_is_text_unless_its_variable_has_a_complex_type() {
    let data = "data = { text = var.text, first = var.list[0] }";
    let main = QUOTA
        .replace("ResourceQuota", "ConfigMap")
        .replace("spec = {\n      hard = { cpu = \"1000m\", pods = \"10\" } # one core\n    }", data);
    let folder = Folder::with(&[(
        "main.tf",
        &format!("{main}variable \"text\" {{}}\nvariable \"list\" {{ type = list(string) }}"),
    )]);
    let request = &folder.resource(r#"check --var text=["${a}"]=1 --var list=["b"]"#)["request"];
    assert_eq!(request["data"], serde_json::json!({"text": r#"["${a}"]=1"#, "first": "b"}));
    for (ty, given, sent) in
        [("string", "north", "north"), ("string", "007", "007"), ("number", "007", "7"), ("any", "1.50", "1.5")]
    {
        let main = folder.read("main.tf").replace("\"text\" {}", &format!("\"text\" {{ type = {ty} }}"));
        let typed = Folder::with(&[("main.tf", &main.replace("var.text", "tostring(var.text)"))]);
        assert_eq!(
            typed.resource(&format!("check --var text={given} --var list=[1]"))["request"]["data"]["text"],
            sent
        );
    }
    folder.run("check --var list=[").ends(2).remarks("--var list").remarks("written in HCL");
    folder.run("check --var tex=a").ends(2).remarks("--var tex: No root module here has a variable");
    folder.run_with(&[("TF_VAR_list", "[]\nother = 1")], "check").ends(2).remarks("TF_VAR_list");
}

#[test]
fn a_sensitive_value_is_hidden_and_a_link_takes_nothing_from_the_machine() {
    let folder = Folder::with(&[("main.tf", &quota_of_variable("sensitive = true"))]);
    let environment = [("TF_VAR_cpu", "0.123"), ("TF_VAR_other", "not-for-this-module")];
    for format in ["text", "short", "github", "sarif"] {
        folder.run_with(&environment, &format!("check --format {format}")).ends(1).lacks("0.123");
    }
    folder.run_with(&environment, "share --keep-secrets -o -").prints("0.123").lacks("not-for-this");
    folder.write("main.tf", quota_of_variable("default = 1"));
    folder.run("share -o case.json").ends(0);
    folder.run_with(&environment, "check case.json").ends(0);
}

#[test]
fn the_workspace_is_the_environments_or_the_selected_one() {
    let main = QUOTA.replace("  manifest", "  count = terraform.workspace == \"1\" ? 1 : 0\n  manifest");
    let folder = Folder::with(&[("main.tf", &main)]);
    folder.run_with(&[("TF_WORKSPACE", "1")], "check").ends(1);
    folder.write(".terraform/environment", "1");
    folder.run("check").ends(1);
    folder.run_with(&[("TF_WORKSPACE", "test")], "check").ends(0);
}

#[test]
fn what_terragrunt_computes_is_assumed_and_is_not_the_default() {
    let folder = Folder::with(&[("modules/quota/main.tf", &quota_of_variable("default = \"0.1\""))]);
    let unit = |inputs: &str| {
        let source = "terraform { source = \"../../modules//quota\" }";
        folder.write("live/prod/terragrunt.hcl", format!("{source}\nlocals {{ a = 1 }}\ninputs = {inputs}\n"));
        folder.run("check live/prod")
    };
    unit("{}").ends(1);
    unit("merge(local.common, { cpu = \"1\" })").ends(0);
    for computed in ["{ cpu = dependency.a.outputs.cpu }", "merge({ cpu = \"0.5\" }, local.common)"] {
        assert_ne!(unit(computed).prints("var.cpu").status, 1);
    }
    folder.write("live/prod/terragrunt.hcl", "terraform { source = \"git::https://example.test/a.git\" }");
    folder.run("check live/prod").ends(3).prints("The module that Terragrunt runs was not checked");
}

#[test]
fn downloaded_modules_are_checked_shared_and_never_edited() {
    let list = r#"{"Modules": [{"Key": "", "Source": "", "Dir": "."},
        {"Key": "app", "Source": "registry.example.test/a/app/k8s", "Version": "1.0.0", "Dir": ".terraform/modules/app"},
        {"Key": "app.quota", "Source": "git::https://example.test/q.git?ref=v1", "Dir": ".terraform/modules/app.quota"}]}"#;
    let root = "\nmodule \"app\" {\n  source  = \"a/app/k8s\"\n  version = \"1.0.0\"\n}\n";
    let quota = quota_of_variable("").replace("var.cpu", "trimspace(file(\"${path.module}/cpu\"))");
    let folder = Folder::with(&[
        ("main.tf", root),
        (".terraform/modules/modules.json", list),
        (".terraform/modules/app/main.tf", &call("example.test/q?ref=v1", "1")),
        (".terraform/modules/app.quota/main.tf", &quota),
        (".terraform/modules/app.quota/cpu", "0.5"),
    ]);
    folder.run("check --fix --format short").ends(1).prints("main.tf:2:1: error: module.app.module.quota.");
    assert_eq!(folder.read(".terraform/modules/app.quota/main.tf"), quota);
    folder.run("share -o case.json").ends(0);
    folder.run("check case.json").ends(1);
    for changed in [root.replace("1.0.0", "1.1.0"), root.replace("a/app", "b/app")] {
        folder.write("main.tf", changed);
        folder.run("check").ends(3).prints("`terraform init` has not downloaded");
    }
}
