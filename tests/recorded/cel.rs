//! What a CRD's CEL rules make of a verdict.

use morphscope::{Analyzer, Outcome, ResourceReport, Role, Scenario};

use crate::case::Case;

fn widget(rule: &str, spec: &str) -> Scenario {
    let schema = serde_json::json!({"type": "object", "properties": {"spec": {
        "type": "object",
        "properties": {"size": {"type": "integer"}, "owner": {"type": "string"}},
        "x-kubernetes-validations": [{"rule": rule}],
    }}});
    let config = format!(
        r#"variable "owner" {{ type = string }}
        resource "kubernetes_manifest" "test" {{
          manifest = {{
            apiVersion = "example.test/v1", kind = "Widget", metadata = {{ name = "demo", namespace = "default" }}
            spec = {spec}
          }}
        }}"#
    );
    Scenario::new().with(Role::Config, "main.tf", config).with(Role::Schema, "schema.json", schema.to_string())
}

fn analysed(scenario: &Scenario) -> ResourceReport {
    Analyzer::new().analyze(scenario).resources.remove(0)
}

#[test]
fn a_broken_rule_is_quoted_with_what_it_read() {
    let report = analysed(&Case::named("cel-no-such-key").configured());
    let finding = &report.findings[0];
    assert_eq!((finding.cause.as_str(), finding.path.as_str()), ("request-refused", "spec"));
    assert!(finding.explanation.contains("`self.min <= self.max`"));
    assert_eq!(finding.evidence[0], "`spec.min` is not in the manifest.");
    assert!(finding.advice[0].starts_with("Set `min`."));
}

#[test]
fn a_real_refusal_is_traced_to_its_rule() {
    let case = Case::named("cel-root-name");
    let report = analysed(&case.on("3.1.0").unwrap().given(case.configured(), &[Role::Response]));
    assert!(report.findings[0].title.starts_with("the object breaks the CRD's rule"), "{}", report.headline);
}

#[test]
fn a_rule_that_was_not_evaluated_leaves_the_verdict_open() {
    let open = widget("self.size.isNovel()", "{ size = 1 }");
    let report = analysed(&open);
    assert_eq!(report.outcome, Outcome::Undetermined);
    assert_eq!(
        report.headline,
        "Undetermined: the CRD's rule `self.size.isNovel()` on `spec` cannot be evaluated here."
    );

    let response = r#"{"apiVersion": "example.test/v1", "kind": "Widget", "spec": {"size": 1},
        "metadata": {"name": "demo", "namespace": "default"}}"#;
    assert_eq!(analysed(&open.clone().with(Role::Response, "response.json", response)).outcome, Outcome::Applied);
    let patch = r#"[{"op": "replace", "path": "/spec/size", "value": 2}]"#;
    assert_eq!(analysed(&open.with(Role::Webhook, "patch.json", patch)).outcome, Outcome::ApplyFailed);
}

#[test]
fn a_failure_is_conditional_only_if_the_rule_reads_a_made_up_value() {
    let spec = "{ size = 1, owner = var.owner }";
    assert_eq!(analysed(&widget("self.size > 1", spec)).outcome, Outcome::ApplyFailed);
    let report = analysed(&widget("self.owner.startsWith('team-')", spec));
    assert_eq!(report.outcome, Outcome::Undetermined);
    assert!(report.headline.starts_with("Fails if"), "{}", report.headline);
}

#[test]
fn minimising_keeps_the_broken_rule_and_what_it_names() {
    let case = Case::named("cel-no-such-key");
    let rules = "x-kubernetes-validations:\n";
    let crd = case.file("crd.yaml").unwrap().replace(rules, &format!("{rules}            - rule: 1 < 2\n"));
    let config = Scenario::new().with(Role::Config, "main.tf", case.file("main.tf").unwrap());
    let minimal = Analyzer::new().minimise(&config.with(Role::Schema, "crd.yaml", crd)).unwrap().scenario;
    let crd = &minimal.inputs.iter().find(|input| input.role == Role::Schema).unwrap().text;
    // The evaluation stops at `min`, but a server would refuse a CRD without `max`.
    assert!(crd.contains("self.min <= self.max") && crd.contains("max:") && !crd.contains("1 < 2"), "{crd}");
}
