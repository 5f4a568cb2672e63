//! The replies to the reports in `tests/queue`, which restate public ones.

use std::fs;
use std::path::PathBuf;

use morphscope::{Analyzer, Explanation, Outcome, Reply, Role, Scenario};
use serde_json::json;

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("queue")
}

fn report(name: &str) -> String {
    fs::read_to_string(folder().join(format!("{name}.txt"))).unwrap()
}

fn explained(text: &str) -> Explanation {
    Analyzer::new().explain(&Scenario::new().with(Role::Error, "issue.txt", text))
}

fn reply(explanation: &Explanation) -> String {
    Reply::new(&explanation.scenario, &explanation.report).to_markdown()
}

/// What a reader sees without unfolding anything.
fn open_part(reply: &str) -> &str {
    reply.split("<details>").next().unwrap()
}

/// Each report with its cause, and words that the open part of its reply must have.
const ANSWERS: [(&str, &str, &str); 38] = [
    ("aws-hash-of-rebuilt-zip", "file-changed-during-run", "`data.archive_file.bundle.output_base64sha256`"),
    ("aws-json-respelled", "value-respelled", "`jsonencode()`"),
    ("aws-update-becomes-replace", "action-changed", "Your 6.45.0 does not"),
    ("framework-empty-list-reply", "empty-confused-with-null", "Leave the argument out"),
    ("framework-list-order", "elements-reordered", "`member_ids` comes back with the same elements"),
    ("framework-stale-timestamps", "stale-value-planned", "`UseStateForUnknown`"),
    ("helm-description-invalid-plan", "invalid-plan", "to 3.0.2 or later"),
    ("helm-local-chart-bumped", "stale-value-planned", "to 3.1.1 or later"),
    ("helm-new-argument-after-upgrade", "default-missing-from-state", "terraform-provider-helm/issues/892"),
    ("helm-rendered-manifest-differs", "value-changed-before-apply", "caBundle"),
    ("helm-values-changed-upstream", "upstream-value-changed", "`shipper.sinks[0].url` in `values[0]`"),
    ("kubectl-error-in-backticks", "value-changed-before-apply", "to 1.15.0 or later"),
    (
        "manifest-already-exists-with-elisions",
        "already-exists",
        "apiVersion=apps/v1,kind=Deployment,namespace=oncall,name=pager",
    ),
    ("manifest-api-version-gone-from-state", "state-version-gone", "apiVersion=flowcontrol.apiserver.k8s.io/v1,kind"),
    ("manifest-conflict-quoted-in-prose", "field-manager-conflict", "`kubectl` owns `spec.replicas`"),
    ("manifest-conflict-with-controller", "field-manager-conflict", "- To leave the field to `mesh-discovery`"),
    (
        "manifest-conversion-webhook-unreachable",
        "conversion-webhook-failed",
        "`scaler` does not exist in `kube-system`",
    ),
    ("manifest-crd-list-forbidden-for-service", "crd-list-forbidden", "`kubernetes_service_v1`"),
    ("manifest-crd-not-installed-yet", "kind-not-installed", "looks like a duplicate of"),
    ("manifest-dial-to-localhost", "localhost-fallback", "`data.aws_eks_cluster.main.endpoint`"),
    ("manifest-finalizer-added-by-controller", "unset-planned-as-prior", "adds a finalizer"),
    ("manifest-for-each-over-documents", "for-each-unsuitable", "/seed/teams.yaml\")) : "),
    ("manifest-identity-change-on-update", "identity-changed", "to 3.2.1 or later"),
    ("manifest-kind-with-stray-character", "kind-misspelt", "`kind = \"PodMonitor\"`"),
    ("manifest-no-client-config-in-prose", "cluster-unreachable", "in an earlier run"),
    ("manifest-optional-values-never-settle", "null-never-settles", "`spec.chart.spec.version` and `spec.timeout`"),
    ("manifest-pruned-field-without-crd", "field-pruned", "does not declare `spec.securityPolicy.name`"),
    ("manifest-required-value-from-nulls", "required-value-missing", "is set to null"),
    ("manifest-small-edit-forces-replacement", "replacement-forced", "`spec.clusterSpec.dashboard.image` is free-form"),
    ("manifest-status-error-in-backticks", "status-set", "Remove `status`"),
    ("manifest-token-secret-before-account", "token-secret-deleted", "Create the ServiceAccount first"),
    (
        "manifest-version-rewritten-and-tainted",
        "value-overwritten",
        "`terraform untaint kubernetes_manifest.orders-db`",
    ),
    ("manifest-wait-timeout-loses-object", "wait-timed-out", "kind=Issuer,namespace=certs,name=staging"),
    ("manifest-webhook-refuses-dry-run", "dry-run-unsupported", "`sideEffects: None`"),
    ("opensearch-error-only-in-prose", "file-changed-during-run", "`null_resource.fetch` writes"),
    ("typed-hidden-data-reply", "sensitive-value-changed", "A guess"),
    ("typed-secret-from-placeholder", "deferred-read-planned-empty", "placeholder"),
    ("typed-token-secret-vanishes", "token-secret-deleted", "Kubernetes deletes it"),
];

#[test]
fn each_report_gets_its_cause_in_a_short_reply() {
    let mut misses = Vec::new();
    for (name, cause, words) in ANSWERS {
        let explanation = explained(&report(name));
        let (found, reply) = (explanation.findings.first().map(|it| &*it.cause), reply(&explanation));
        let is_short = open_part(&reply).split_whitespace().count() < 180 && reply.matches("Could you").count() <= 1;
        let is_replayed =
            explanation.report.resources.iter().any(|it| !it.is_from_words && it.values.manifest.is_some());
        if found != Some(cause)
            || !open_part(&reply).contains(words)
            || !is_short
            || reply.contains("Replayed") && !is_replayed
        {
            misses.push(format!("{name} gives {found:?}:\n{reply}"));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn every_diagnostic_of_the_provider_has_a_cause() {
    let list = fs::read_to_string(folder().join("diagnostics.list")).unwrap();
    let has_no_cause = |line: &&str| {
        let (summary, detail) = line.split_once(" | ").unwrap();
        explained(&format!("│ Error: {summary}\n│\n│   with kubernetes_manifest.a,\n│\n│ {detail}\n"))
            .findings
            .is_empty()
    };
    assert!(list.lines().count() > 100);
    assert_eq!(Vec::from_iter(list.lines().skip(1).filter(has_no_cause)), [""; 0]);
}

#[test]
fn a_guess_names_no_owner_and_asks_for_the_configuration_first() {
    let reply = reply(&explained(&report("typed-hidden-data-reply")));
    assert!(
        !reply.contains("Owner") && reply.contains("'\"kubernetes_secret\" \"api\"'") && !reply.contains("TF_LOG"),
        "{reply}"
    );
}

#[test]
fn a_request_for_a_plan_warns_of_its_secrets() {
    let block = "resource \"kubernetes_secret\" \"api\" {\n  data = var.data\n}\n\n";
    let reply = reply(&explained(&(block.to_owned() + &report("typed-hidden-data-reply"))));
    assert!(reply.contains("terraform show -json") && reply.contains("holds secrets"), "{reply}");
}

#[test]
fn a_release_that_has_the_fix_is_no_duplicate() {
    let reply = reply(&explained(&report("helm-description-invalid-plan").replace("3.0.1", "3.1.0")));
    assert!(!reply.contains("duplicate") && reply.contains("your 3.1.0 has that fix"), "{reply}");
}

const MAP: &str = "```hcl\nresource \"kubernetes_manifest\" \"a\" {\n  manifest = {\n    apiVersion = \"v1\"\n    kind = \"ConfigMap\"\n    \
    metadata = { name = \"a\", namespace = \"b\" }\n    data = {\n      a = \"b\"\n    }\n  }\n}\n```\n";

#[test]
fn a_report_of_a_failure_is_never_an_all_clear() {
    for (words, status) in [("This fails for me.", 3), ("Error: something that nobody has seen", 1)] {
        let explanation = explained(&format!("{MAP}\n{words}\n"));
        assert_eq!(explanation.exit_status(), status);
        assert!(!reply(&explanation).contains("Applies"), "{}", reply(&explanation));
    }
    assert_eq!(explained(MAP).exit_status(), 0);
}

#[test]
fn nothing_is_found_in_what_is_left_out() {
    let explanation = explained(&MAP.replace("a = \"b\"\n", "...\n"));
    assert_eq!((explanation.report.resources[0].outcome, explanation.findings.len()), (Outcome::Undetermined, 0));
}

#[test]
fn an_error_that_is_only_in_the_title_is_found_and_a_title_is_no_second_error() {
    let title = "# Error: cannot create REST client: no client config\n\nSince today.\n\n";
    assert_eq!(explained(title).findings[0].cause, "cluster-unreachable");
    let errors = explained(&format!("{title}Error: Unauthorized\n")).errors;
    assert_eq!(Vec::from_iter(errors.iter().map(|it| &*it.summary)), ["Unauthorized"]);
}

#[test]
fn a_part_of_a_plan_is_explained() {
    let explanation =
        explained("My kubernetes_job is made again:\n\n  ~ image = \"a:1\" -> \"a:2\" # forces replacement\n");
    assert_eq!(
        explanation.findings[0].title,
        "`image` changes from `\"a:1\"` to `\"a:2\"`, which forces a replacement"
    );
}

#[test]
fn an_exported_issue_is_read_as_a_thread_and_an_address_gets_the_command() {
    let text = report("helm-description-invalid-plan");
    let (body, comment) = text.split_once("### Actual Behavior").unwrap();
    let export = json!({"title": "It fails", "body": body.replace('\n', "\r\n"), "comments": [{"body": comment}]});
    assert_eq!(reply(&explained(&export.to_string())), reply(&explained(&text)));
    let headline = explained("https://github.com/acme/shop/issues/7\n").headline;
    assert!(headline.contains("`gh issue view 7 --repo acme/shop --json title,body,comments`"), "{headline}");
}

#[test]
fn a_reply_says_why_it_has_no_link() {
    let explanation = explained(MAP);
    let reply =
        Reply::new(&explanation.scenario, &explanation.report).without_link("it would be too long").to_markdown();
    assert!(reply.ends_with("There is no link, since it would be too long.\n"), "{reply}");
}

#[test]
fn a_warning_is_no_failure() {
    let explanation = explained("Warning: This custom resource does not have an associated OpenAPI schema.\n");
    assert!(explanation.headline.starts_with("Terraform warns") && !explanation.findings[0].fatal);
    assert_eq!(explanation.exit_status(), 3);
}

#[test]
fn a_change_outside_terraform_is_told_from_a_planned_one() {
    let plan = "  # kubernetes_namespace.a has changed\n  ~ resource \"kubernetes_namespace\" \"a\" {\n      + labels = {}\n    }\n";
    assert!(explained(plan).findings[0].advice[0].contains("`terraform apply -refresh-only`"));
}
