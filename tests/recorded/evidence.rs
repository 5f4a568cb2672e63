//! What is made of partial, surplus and broken input.

use morphscope::{Action, Analyzer, Outcome, Provenance, Role, Scenario};
use serde_json::json;

use crate::case::{Case, analysed, traced, verdict};

fn config_map(name: &str, data: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: {name}, namespace: default}}\ndata: {data}\n")
}

fn with_data(expression: &str) -> Scenario {
    let manifest = r#"apiVersion = "v1", kind = "ConfigMap", metadata = { name = "a", namespace = "default" }"#;
    let main = format!(
        "resource \"kubernetes_manifest\" \"test\" {{\n  manifest = {{ {manifest}, data = {expression} }}\n}}\n"
    );
    Scenario::new().with(Role::Config, "main.tf", main)
}

#[test]
fn a_custom_resource_without_its_schema_is_undetermined() {
    let main = Case::named("release-rename").file("main.tf").unwrap();
    let report = Analyzer::new().analyze(&Scenario::new().with(Role::Config, "main.tf", main));
    assert_eq!((report.resources[0].outcome, report.exit_status()), (Outcome::Undetermined, 3));
    assert_eq!(report.resources[0].missing[0].command, "kubectl get crd widgets.example.test -o yaml");
}

#[test]
fn a_suggested_command_quotes_what_the_user_wrote() {
    let manifest = "apiVersion: a.b/v1\nkind: \"X; rm\"\nmetadata: {name: n}\n";
    let report = verdict(&Scenario::new().with(Role::Config, "x.yaml", manifest));
    assert_eq!(report.missing[0].command, "kubectl get crd 'x; rms.a.b' -o yaml");
}

#[test]
fn a_schema_alone_shows_its_type() {
    let report = traced(&Case::named("release-free-form-tuple").cluster());
    assert_eq!((report.address.as_str(), report.outcome), ("example.test/v1 Widget", Outcome::Undetermined));
    assert_eq!(report.trace[report.cause_step.unwrap()].rule, "array-to-tuple");
}

#[test]
fn a_broken_input_is_named_and_the_others_still_count() {
    let scenario = with_data(r#"{ k = "v" }"#).with(Role::Schema, "crd.yaml", "a: 1\nb: [\n");
    let report = Analyzer::new().analyze(&scenario);
    assert_eq!((report.problems[0].input.as_str(), report.exit_status()), ("crd.yaml", 2));
    assert!(report.problems[0].line >= Some(2));
    assert_eq!(report.resources[0].headline, "Undetermined: `crd.yaml` cannot be read in full.");
    assert!(report.resources[0].request.is_some());
}

#[test]
fn no_verdict_rests_on_an_input_that_was_not_read() {
    let outcome = |scenario: Scenario| Analyzer::new().analyze(&scenario).resources[0].outcome;
    let case = Case::named("update-object-added");
    let before = case.file("before.tf").unwrap();
    let cut = before.trim_end().strip_suffix('}').unwrap();
    assert_eq!(outcome(case.configured().with(Role::Before, "before.tf", &*before)), Outcome::ApplyFailed);
    assert_eq!(outcome(case.configured().with(Role::Before, "before.tf", cut)), Outcome::Undetermined);

    let failing = || Case::named("classic-pod-volume-injected").configured();
    for role in [Role::Plan, Role::State, Role::Before, Role::Live, Role::Response, Role::Webhook] {
        for scenario in [with_data("{}"), failing()] {
            assert_eq!(outcome(scenario.with(role, "broken", "{ \"a\": [")), Outcome::Undetermined, "{role:?}");
        }
    }
    // The cluster has no say in a plan that fails.
    let refused = Case::named("morph-bad-number").configured().with(Role::Response, "broken", "{ \"a\": [");
    assert_eq!(outcome(refused), Outcome::PlanFailed);
}

#[test]
fn a_patch_that_matches_nothing_is_pointed_out() {
    let patch = r#"[{"op": "remove", "path": "/data/k"}, {"op": "remove", "path": "/dta/k"}]"#;
    let report = verdict(&with_data(r#"{ k = "v" }"#).with(Role::Webhook, "webhook.json", patch));
    assert_eq!(report.notices, ["Operation 2 of the webhook's patch matches nothing: the object has no `/dta/k`."]);
}

#[test]
fn an_input_in_the_wrong_role_is_offered_to_the_right_one() {
    let crd = Case::named("release-rename").file("crd.yaml").unwrap();
    let report = Analyzer::new().analyze(&Scenario::new().with(Role::Plan, "plan.json", crd));
    assert_eq!(report.problems[0].belongs_in, Some(Role::Schema));
}

#[test]
fn a_plan_alone_gives_the_verdict_and_says_what_it_assumed() {
    let recording = Case::named("classic-pod-volume-injected").on("3.1.0").unwrap();
    let report = verdict(&recording.given(Scenario::new(), &[Role::Plan, Role::Response]));
    assert_eq!(json!(report.diagnostics), recording.json["diagnostics"]);
    assert!(report.notices[0].contains("list from a tuple"));
    assert_eq!(report.plan_differences, []);
}

#[test]
fn a_plan_beside_another_manifest_shows_where_they_differ() {
    let recording = Case::named("release-rename").on("2.9.0").unwrap();
    let main = recording.case.file("main.tf").unwrap().replace(r#""x""#, r#""y""#);
    let report = verdict(&recording.given(recording.case.cluster().with(Role::Config, "main.tf", main), &[Role::Plan]));
    let sentences: Vec<&str> = report.plan_differences.iter().map(|it| it.sentence.as_str()).collect();
    assert_eq!(sentences, ["`spec.a` is `\"x\"` in the pasted plan, and `\"y\"` in this replay."]);
}

#[test]
fn each_response_goes_to_the_manifest_that_it_names() {
    let manifests = [config_map("a", "{k: v}"), config_map("b", "{k: v}"), config_map("c", "{k: v}")].join("---\n");
    let responses = [config_map("b", "{k: other}"), config_map("a", "{k: v}")].join("---\n");
    let scenario =
        Scenario::new().with(Role::Config, "all.yaml", manifests).with(Role::Response, "got.yaml", responses);
    let report = Analyzer::new().analyze(&scenario);
    let verdicts: Vec<_> = report.resources.iter().map(|it| (it.outcome, it.response_provenance.unwrap())).collect();
    let (observed, simulated) = (Provenance::Observed, Provenance::Simulated);
    assert_eq!(
        verdicts,
        [(Outcome::Applied, observed), (Outcome::ApplyFailed, observed), (Outcome::Applied, simulated)]
    );

    let mut chosen = scenario;
    chosen.resource = Some(report.addresses[1].clone());
    assert_eq!(verdict(&chosen).outcome, Outcome::ApplyFailed);
    chosen.resource = Some("kubernetes_manifest.other".into());
    assert!(Analyzer::new().analyze(&chosen).problems[0].message.contains("no resource `kubernetes_manifest.other`"));
}

#[test]
fn a_response_supplies_the_values_that_had_to_be_made_up() {
    let response = config_map("a", "{arn: real, region: eu, url: 'https://host/path'}");
    let scenario =
        with_data(r#"{ arn = aws_iam_role.app.arn, region = var.region, url = "https://${var.host}/path" }"#);
    let report = verdict(&scenario.with(Role::Response, "got.yaml", response));
    assert_eq!(report.outcome, Outcome::Applied, "{:?}", report.differences);
}

#[test]
fn a_verdict_that_depends_on_an_assumption_says_so() {
    let scenario = with_data("{ arn = module.eks.arn }");
    let report = Analyzer::new().analyze(&scenario);
    assert_eq!(report.resources[0].outcome, Outcome::Applied);
    assert!(report.resources[0].notices[0].contains("depends on what is assumed for `module.eks.arn`"));

    let other = &report.assumptions[0].otherwise[0];
    let mut assumed = scenario;
    assumed.assumptions.insert("module.eks.arn".into(), other.value.clone());
    assert_eq!((other.outcome, verdict(&assumed).outcome), (Outcome::PlanFailed, Outcome::PlanFailed));
}

#[test]
fn a_live_object_that_the_state_lacks_stops_a_create() {
    let report = verdict(&with_data("{}").with(Role::Live, "live.yaml", config_map("a", "{}")));
    assert_eq!(report.diagnostics[0].detail, r#"resource "default/a" already exists"#);
}

#[test]
fn a_failed_create_leaves_an_object_that_is_replaced() {
    let case = Case::named("classic-pod-volume-injected");
    let scenario = case.configured().with(Role::Before, "before.tf", case.file("main.tf").unwrap());
    let report = analysed(&scenario, Default::default());
    assert_eq!(report.planned.unwrap().actions, [Action::Delete, Action::Create]);
    assert!(report.notices.iter().any(|notice| notice.contains("tainted")));
}

#[test]
fn an_object_that_is_already_in_the_cluster_is_not_taken_over() {
    let manifest = config_map("a", "{k: v}");
    let scenario = Scenario::new().with(Role::Config, "a.yaml", &*manifest).with(Role::Live, "live.yaml", manifest);
    let report = analysed(&scenario, Default::default());
    assert_eq!((report.outcome, report.findings[0].cause.as_str()), (Outcome::ApplyFailed, "already-exists"));
    assert_eq!(report.diagnostics[0].summary, "Cannot create resource that already exists");
}

#[test]
fn a_response_that_does_not_fit_the_type_is_named() {
    let scenario = with_data(r#"{ k = "v" }"#).with(Role::Response, "response.yaml", config_map("a", "{k: [v]}"));
    let report = analysed(&scenario, Default::default());
    let finding = &report.findings[0];
    assert_eq!((finding.cause.as_str(), finding.path.as_str()), ("response-unreadable", r#"data["k"]"#));
}
