//! What the table of operators adds to a verdict: a warning with a fix, or the likely cause of a pasted error.

use morphscope::{Analyzer, Certainty, Finding, NextPlan, Options, Outcome, ResourceReport, Role, Scenario};

use crate::case::{Case, analysed, verdict};

const MAP: &str = "{type: object, additionalProperties: {type: string}}";

fn manifest(api_version: &str, kind: &str, spec: &str) -> String {
    let head = format!(r#"apiVersion = "{api_version}", kind = "{kind}""#);
    let metadata = r#"metadata = { name = "a", namespace = "b" }"#;
    format!("resource \"kubernetes_manifest\" \"test\" {{\n  manifest = {{ {head}, {metadata}, spec = {spec} }}\n}}\n")
}

fn custom(api_version: &str, kind: &str, properties: &str, spec: &str) -> Scenario {
    let (group, version) = api_version.split_once('/').unwrap();
    let schema = format!("{{type: object, properties: {{spec: {{type: object, properties: {properties}}}}}}}");
    let crd = format!(
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {{name: things.{group}}}\n\
        spec:\n  group: {group}\n  scope: Namespaced\n  names: {{kind: {kind}, plural: things}}\n  \
        versions: [{{name: {version}, served: true, storage: true, schema: {{openAPIV3Schema: {schema}}}}}]\n"
    );
    Scenario::new().with(Role::Config, "main.tf", manifest(api_version, kind, spec)).with(Role::Schema, "crd.yaml", crd)
}

fn checked(scenario: &Scenario) -> ResourceReport {
    analysed(scenario, Options::default())
}

fn explained(configuration: &str, message: &str) -> Finding {
    let error = format!(
        "Error: Provider produced inconsistent result after apply\n\nWhen applying changes to \
        kubernetes_manifest.test, provider \"kubernetes\" produced an unexpected new value: {message}.\n"
    );
    let paste = Scenario::new().with(Role::Error, "paste.txt", format!("{configuration}\n{error}"));
    Analyzer::new().explain(&paste).findings.remove(0)
}

fn says(finding: &Finding, words: &str) -> bool {
    finding.evidence.iter().any(|sentence| sentence.contains(words))
}

#[test]
fn a_known_webhook_is_a_warning_about_the_fields_that_really_fail() {
    let report = Analyzer::new().analyze(&Case::named("operator-certificate").configured());
    let (resource, finding) = (&report.resources[0], &report.resources[0].findings[0]);
    assert_eq!((resource.outcome, report.exit_status()), (Outcome::Applied, 0));
    assert_eq!((&*finding.cause, finding.certainty, finding.fatal), ("webhook-exposure", Certainty::Possible, false));
    assert!(finding.title.contains("cert-manager 1.0 to 1.13") && says(finding, "cert-manager 1.14 to"));
    assert!(finding.upstream.as_ref().unwrap().starts_with("https://github.com/cert-manager/cert-manager/blob/v1.13"));

    let warned = format!("{} {}", finding.title, finding.evidence.join(" "));
    let printed = Case::named("operator-certificate-webhook").on("3.1.0").unwrap().json["diagnostics"].to_string();
    for field in ["spec.secretName", "spec.duration", "spec.isCA", "spec.encodeUsagesInRequest", "spec.dnsNames"] {
        assert_eq!(warned.contains(field), printed.contains(field), "{field}");
    }
}

#[test]
fn its_fix_applies_with_the_webhook_and_without_it() {
    let bare = Case::named("operator-certificate").configured();
    let fix = checked(&bare).findings[0].fixes[0].clone();
    let fixed = bare.with_fix(&fix);
    assert!(fix.verified && checked(&fixed).findings.is_empty());
    for scenario in [Case::named("operator-certificate-webhook").with_webhook(fixed.clone()), fixed] {
        assert_eq!(verdict(&scenario).next_plan, Some(NextPlan::NoChanges));
    }
}

#[test]
fn what_the_user_shows_of_the_cluster_outranks_the_table() {
    let recording = Case::named("operator-certificate").on("3.1.0").unwrap();
    let answered = recording.given(recording.case.configured(), &[Role::Response]);
    for scenario in [answered, recording.case.configured().with(Role::Webhook, "patch.json", "[]")] {
        assert_eq!(checked(&scenario).findings, []);
    }
}

#[test]
fn an_operator_without_a_webhook_gets_no_word() {
    let run = |group| checked(&custom(group, "Thing", "{timeout: {type: string}}", r#"{ timeout = "1h" }"#));
    let (known, unknown) = (run("networking.istio.io/v1"), run("example.test/v1"));
    assert!(known.findings.is_empty() && known.notices.is_empty(), "{known:#?}");
    assert!(unknown.findings.is_empty() && unknown.notices.len() == 1 && unknown.headline == known.headline);
}

#[test]
fn releases_that_agree_make_one_range_and_a_sample_is_never_written_out() {
    let properties = format!("{{postgresql: {{type: object, properties: {{parameters: {MAP}}}}}}}");
    let run = |spec| checked(&custom("postgresql.cnpg.io/v1", "Cluster", &properties, spec)).findings;
    let finding = &run(r#"{ postgresql = { parameters = { work_mem = "8MB" } } }"#)[0];
    assert!(finding.title.starts_with("the webhook of CloudNativePG 1.15 to 1.30 adds"), "{}", finding.title);
    assert!(finding.fixes[0].verified && finding.fixes[0].diff.contains("computed_fields"));
    assert!(finding.fixes.iter().all(|fix| !fix.diff.contains("archive_mode")));
    assert_eq!(run("{ postgresql = {} }"), []);
}

#[test]
fn a_fix_that_leaves_the_webhook_something_to_break_is_not_verified() {
    let properties = "{tasks: {x-kubernetes-preserve-unknown-fields: true}}";
    let spec = r#"{ tasks = [{ timeout = "5m", taskSpec = { steps = [{ name = "a" }] } }] }"#;
    let findings = checked(&custom("tekton.dev/v1", "Pipeline", properties, spec)).findings;
    let fix = &findings[0].fixes[0];
    assert!(!fix.verified && fix.caveat.as_ref().unwrap().starts_with("Even with this edit"), "{fix:#?}");
}

#[test]
fn a_made_up_value_is_not_warned_of() {
    let spec = r#"{ duration = var.x == "a" ? "1h" : "2h" }"#;
    assert_eq!(checked(&custom("cert-manager.io/v1", "Certificate", "{duration: {type: string}}", spec)).findings, []);
}

#[test]
fn a_failure_names_the_webhook_that_is_known_to_cause_it() {
    let recording = Case::named("operator-certificate-webhook").on("3.1.0").unwrap();
    let observed = checked(&recording.given(recording.case.configured(), &[Role::Response])).findings.remove(0);
    let message = r#".object.spec.duration: was cty.StringVal("1h"), but now cty.StringVal("1h0m0s")"#;
    let pasted = |api_version, kind| explained(&manifest(api_version, kind, r#"{ duration = "1h" }"#), message);
    for finding in [observed, pasted("cert-manager.io/v1", "Certificate"), explained("", message)] {
        assert!(says(&finding, "likely cause is the webhook of cert-manager 1.0 to 1.13: https://"), "{finding:#?}");
    }
    let without = pasted("keda.sh/v1alpha1", "ScaledObject");
    assert!(says(&without, "has no mutating webhook") && says(&without, "policy engine"), "{without:#?}");
    assert!(says(&pasted("postgresql.cnpg.io/v1", "Cluster"), "is not known to make this change"));
    assert!(!says(&pasted("example.test/v1", "Widget"), "github.com"));
}

#[test]
fn a_complaint_about_the_type_names_a_webhook_that_adds_to_the_manifest() {
    let spec = "{ config = { receivers = { otlp = { protocols = { grpc = { a = 1 } } } } } }";
    let collector = manifest("opentelemetry.io/v1beta1", "OpenTelemetryCollector", spec);
    let finding = explained(&collector, ".object: wrong final value type: incorrect object attributes");
    assert!(says(&finding, "likely cause is the webhook of OpenTelemetry Operator 0.111 to"), "{finding:#?}");
}
