//! What a verdict may say where a value was made up.

use morphscope::{Analyzer, Certainty, Options, Outcome, Report, Role, Scenario};

/// An empty `args` fails after apply, and so does an `imagePullPolicy` that is none.
fn pod(container: &str, more: &str) -> Scenario {
    let text = format!(
        r#"resource "kubernetes_manifest" "test" {{
  manifest = {{
    apiVersion = "v1", kind = "PodTemplate", metadata = {{ name = var.name, namespace = "default" }}
    template = {{ spec = {{ containers = [merge({{ name = "a", image = "a" }}, {container})] }} }}
  }}
  {more}
}}"#
    );
    Scenario::new().with(Role::Config, "main.tf", text)
}

fn with_yaml(yaml: &str) -> Scenario {
    let main =
        r#"resource "kubernetes_manifest" "test" { manifest = yamldecode(templatefile("a.tftpl", { x = var.x })) }"#;
    let head = "apiVersion: v1\nkind: PodTemplate\nmetadata:\n  name: a\n  namespace: default\ntemplate:\n  spec:\n    containers:\n";
    Scenario::new().with(Role::Config, "main.tf", main).with(
        Role::Config,
        "a.tftpl",
        format!("{head}    - name: a\n{yaml}"),
    )
}

fn report(scenario: &Scenario) -> Report {
    let report = Analyzer::new().analyze(scenario);
    let quick = Analyzer::new().analyze_with(scenario, Options::verdict_only());
    assert_eq!(report.exit_status(), quick.exit_status());
    report
}

#[test]
fn a_failure_that_another_value_would_not_have_holds_only_if() {
    let object = "}\nvariable \"app\" {\n  type = object({ flag = optional(string) })";
    for (scenario, condition) in [
        (pod("{ imagePullPolicy = var.policy }", ""), "`var.policy` is `\"policy\"`"),
        (pod(r#"{ imagePullPolicy = "${upper(var.a)}-${var.b}" }"#, ""), "`var.a` is `\"a\"` and `var.b` is"),
        (pod(r#"{ args = var.env == "prod" ? ["a"] : [] }"#, ""), "`var.env` is"),
        (pod(r#"{ args = lookup({ prod = ["a"] }, terraform.workspace, []) }"#, ""), "`terraform.workspace` is"),
        (pod(r#"{ args = try({ prod = ["a"] }[var.env], []) }"#, ""), "`var.env` is"),
        (pod(r#"{ args = [for it in var.items : it if it == "a"] }"#, ""), "`var.items"),
        (pod(r#"{ args = ["a", var.app.flag] }"#, object), "`var.app` is"),
        (pod("{ args = [] }", r#"count = var.env == "prod" ? 1 : 0"#), "`kubernetes_manifest.test.count` is `1`"),
        (pod("{ args = [] }", "for_each = var.apps"), "`var.apps` is"),
        (pod(r#"{ args = [try(aws_iam_role.a.arn, "")] }"#, ""), "`aws_iam_role.a.arn` is not known until apply"),
        (with_yaml("      image: a\n      imagePullPolicy: ${x}\n"), "`var.x` is"),
        (with_yaml("      image: a\n%{ if x != \"\" }      args: []\n%{ endif }"), "`var.x` is"),
    ] {
        let report = report(&scenario);
        let resource = &report.resources[0];
        assert!(resource.headline.starts_with(&format!("Fails if {condition}")), "{}", resource.headline);
        assert_eq!((report.exit_status(), resource.outcome), (3, Outcome::Undetermined));
        let finding = &resource.findings[0];
        assert_eq!((finding.certainty, finding.fatal, finding.fixes.len()), (Certainty::Possible, false, 0));
    }
}

#[test]
fn a_failure_beside_a_made_up_value_is_a_failure() {
    for scenario in [
        pod(r#"{ args = [], workingDir = "/${var.folder}" }"#, ""),
        pod("local.all.container", "}\nlocals {\n  all = { container = { args = [] }, other = var.x }"),
        with_yaml("      image: a:${x}\n      args: []\n"),
    ] {
        let report = report(&scenario);
        assert_eq!(report.exit_status(), 1, "{}", report.resources[0].headline);
        assert!(report.resources[0].findings[0].fixes[0].verified);
    }
}

#[test]
fn an_error_is_real_unless_a_made_up_value_causes_or_chooses_it() {
    let misspelt = pod("{ workingDir = local.all.typo }", "}\nlocals {\n  all = { other = var.x }");
    for (scenario, status) in [
        (misspelt, 1),
        (pod("{ workingDir = demo }", ""), 1),
        (with_yaml("      image: ${x}/${y}\n"), 1),
        (with_yaml("      image: ${x\n"), 1),
        (with_yaml("      image: ${upper(x, 1)}\n"), 1),
        (with_yaml("      image: ${x}/${null}\n"), 1),
        (with_yaml("      image: a${x == \"\" ? \"b\" : null}\n"), 0),
        (pod(r#"{ workingDir = var.flag ? [][0] : "/" }"#, ""), 0),
        (with_yaml("      image: ${split(\"/\", x)[2]}\n"), 0),
    ] {
        let report = report(&scenario);
        assert_eq!(report.exit_status(), status, "{}", report.resources[0].headline);
    }
}

#[test]
fn a_given_value_or_a_pasted_error_settles_it() {
    let mut scenario = pod(r#"{ args = var.env == "prod" ? ["a"] : [] }"#, "");
    let error = format!("Error: {}", report(&scenario).resources[0].diagnostics[0].detail);
    let explained = Analyzer::new().explain(&scenario.clone().with(Role::Error, "error.txt", error));
    assert_eq!((explained.report.exit_status(), explained.findings[0].certainty), (1, Certainty::Likely));

    scenario.assumptions.insert("var.env".into(), "dev".into());
    assert_eq!(report(&scenario).exit_status(), 1);

    // This choice leaves the value at apply to be made up.
    let mut scenario = pod("{ imagePullPolicy = var.policy }", "");
    scenario.assumptions.insert("var.policy".into(), "unknown(string)".into());
    assert_eq!(report(&scenario).exit_status(), 3);
}

#[test]
fn a_made_up_name_is_in_no_command() {
    let report = report(&pod("{ args = [] }", ""));
    assert_eq!(
        report.resources[0].missing[0].command,
        "kubectl get podtemplates NAME -n default -o yaml --show-managed-fields"
    );
}

#[test]
fn a_default_of_null_is_in_doubt_while_other_values_are_missing() {
    let with = |name: &str| {
        let variables = format!("}}\nvariable \"name\" {{ {name} }}\nvariable \"folder\" {{\n  default = null");
        report(&pod(r#"{ workingDir = "/${var.folder}" }"#, &variables))
    };
    assert!(with("").resources[0].headline.starts_with("Fails if `var.folder` is `null`"));
    let complete = with("default = \"a\"");
    assert_eq!(complete.exit_status(), 1);
    assert!(complete.notices[0].starts_with("The default of `var.folder` is null"));
}
