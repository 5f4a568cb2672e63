//! Typed resources against `tests/typed`.

use morphscope::{
    Analyzer, Certainty, FieldStage, Fields, Keep, NextPlan, Options, Outcome, Report, ResourceReport, Role, Scenario,
    Stage,
};
use serde_json::{Value as Json, json};

use crate::case::Case;

fn with_state(case: &Case) -> (Scenario, Json) {
    let recording = case.on("3.1.0").unwrap();
    (recording.given(case.configured(), &[Role::State]), recording.json)
}

/// Of several instances, the first that fails.
fn tested(report: &Report) -> &ResourceReport {
    assert_eq!(report.problems, []);
    let instances = report.resources.iter().filter(|it| it.address.contains(".test"));
    instances.min_by_key(|it| !it.outcome.is_failure()).unwrap()
}

fn words(diagnostics: &Json) -> Vec<String> {
    let mut words =
        Vec::from_iter(diagnostics.as_array().unwrap().iter().map(|it| format!("{} {}", it["summary"], it["detail"])));
    words.sort();
    words
}

fn config(text: &str) -> Scenario {
    Scenario::new().with(Role::Config, "main.tf", text)
}

const READ: &str = r#"
resource "terraform_data" "cluster" {}

data "kubernetes_config_map_v1" "settings" {
  metadata {
    name = "settings"
  }
  depends_on = [terraform_data.cluster]
}
"#;

fn labelled(labels: &str) -> String {
    format!(
        "resource \"kubernetes_secret_v1\" \"test\" {{\n  metadata {{\n    name = \"demo\"\n    labels = {labels}\n  }}\n}}\n"
    )
}

const MANIFEST: &str = r#"
resource "kubernetes_manifest" "map" {
  manifest = { apiVersion = "v1", kind = "ConfigMap", metadata = { name = "a", namespace = "default" }, data = DATA }
}
"#;

#[test]
fn every_case_ends_as_it_did_from_its_state_and_from_its_earlier_configuration() {
    let analyzer = Analyzer::new();
    for case in Case::all_typed() {
        let (stated, real) = with_state(&case);
        for (scenario, has_real_values) in [(stated, true), (case.unrecorded(), false)] {
            let report = analyzer.analyze(&scenario);
            let (resource, name) = (tested(&report), &case.name);
            let ours = json!(resource);
            assert_eq!(ours["outcome"], real["outcome"], "{name}");
            assert_eq!(ours["next_plan"], real["next_plan"], "{name}");
            assert_eq!(report.exit_status(), u8::from(resource.outcome.is_failure()), "{name}");
            assert_eq!(words(&ours["diagnostics"]), words(&real["diagnostics"]), "{name}");
            let is_trouble = resource.next_plan != Some(NextPlan::NoChanges);
            assert_eq!(!resource.findings.is_empty(), is_trouble, "{name}");
            let changes = real["plan"]["resource_changes"].as_array().into_iter().flatten();
            for change in changes.filter(|it| it["address"] == ours["address"]).map(|it| &it["change"]) {
                assert_eq!(ours["planned"]["actions"], change["actions"], "{name}");
                assert!(!has_real_values || ours["planned"]["after"] == change["after"], "{name}: {}", ours["planned"]);
            }
            let quick = json!(tested(&analyzer.analyze_with(&scenario, Options::verdict_only())));
            assert_eq!([&quick["diagnostics"], &quick["planned"]], [&ours["diagnostics"], &ours["planned"]], "{name}");
        }
    }
}

#[test]
fn an_inconsistency_has_a_fix_that_leaves_the_configuration_settled() {
    let analyzer = Analyzer::new();
    let mut unfixed = Vec::new();
    for case in Case::all_typed() {
        let scenario = with_state(&case).0;
        let report = analyzer.analyze(&scenario);
        let resource = tested(&report);
        let fixes = Vec::from_iter(resource.findings.iter().flat_map(|finding| &finding.fixes));
        for fix in &fixes {
            let fixed = analyzer.analyze_with(&scenario.clone().with_fix(fix), Options::verdict_only());
            assert!(fix.verified && fixed.exit_status() == 0, "{}: {}", case.name, fix.title);
            assert_eq!(tested(&fixed).next_plan, Some(NextPlan::NoChanges), "{}", case.name);
        }
        if fixes.is_empty() && resource.outcome == Outcome::ApplyFailed {
            unfixed.push(case.name.replace("../typed/", ""));
        }
    }
    // In these, the resource that is read has another value than its data source gives.
    assert_eq!(unfixed, ["random-6087", "read-config-map", "read-namespace"]);
}

#[test]
fn reading_an_object_before_it_exists_is_no_fix() {
    let report = Analyzer::new().analyze(&Case::typed("labels-copied-from-deferred-read").configured());
    let titles = Vec::from_iter(tested(&report).findings[0].fixes.iter().map(|fix| &*fix.title));
    let read = "`data.kubernetes_service_account_v1.source`";
    assert_eq!(titles, [format!("Refer to `kubernetes_service_account_v1.source` in place of {read}")]);
}

#[test]
fn the_steps_and_the_field_lead_to_the_deferred_read() {
    let report = Analyzer::new().analyze(&Case::typed("schema-default-is-replaced").configured());
    let resource = tested(&report);
    let stages = Vec::from_iter(resource.stages.iter().map(|it| (it.stage, it.effect.is_some())));
    let reached = [Stage::Evaluate, Stage::Plan, Stage::FinalPlan].map(|stage| (stage, true));
    assert_eq!(stages, [&reached[..], &[(Stage::Compare, false), (Stage::NextPlan, false)]].concat());
    assert_eq!(resource.trace[resource.cause_step.unwrap()].rule, "read-planned-empty");

    let field = resource.field(&resource.field_at_fault().unwrap()).unwrap();
    assert_eq!(field.path, "spec[0].port[0].protocol");
    let rows = Vec::from_iter(field.rows.iter().map(|row| (row.stage, row.value.as_deref(), row.goes_wrong.is_some())));
    let expected = [
        (FieldStage::Written, Some("null"), false),
        (FieldStage::Schema, Some("optional, default \"TCP\""), false),
        (FieldStage::Planned, Some("\"TCP\""), false),
        (FieldStage::FinalPlan, Some("\"UDP\""), true),
        (FieldStage::AfterApply, None, false),
    ];
    assert_eq!(rows, expected);
}

#[test]
fn what_a_foreign_object_holds_is_a_warning_until_it_is_given() {
    let scenario = config(&(READ.to_owned() + &labelled("data.kubernetes_config_map_v1.settings.metadata[0].labels")));
    let report = Analyzer::new().analyze(&scenario);
    let (resource, finding) = (tested(&report), &tested(&report).findings[0]);
    assert_eq!((resource.outcome, report.exit_status(), report.nothing_to_check), (Outcome::Undetermined, 0, false));
    assert!(
        resource.headline.starts_with("Apply fails if `data.kubernetes_config_map_v1.settings` finds anything there")
    );
    assert_eq!((finding.certainty, finding.fatal, finding.fixes.len()), (Certainty::Possible, false, 0));

    for (labels, outcome) in [("{ a = \"b\" }", Outcome::ApplyFailed), ("{}", Outcome::Applied)] {
        let mut given = scenario.clone();
        given.assumptions.insert("data.kubernetes_config_map_v1.settings.metadata[0].labels".into(), labels.into());
        assert_eq!(tested(&Analyzer::new().analyze(&given)).outcome, outcome);
    }
}

#[test]
fn a_state_tells_what_a_foreign_object_holds() {
    let read = json!({"id": "default/settings", "metadata": [{"name": "settings", "namespace": "default", "labels": {"a": "b"}}]});
    let entry = json!({"mode": "data", "type": "kubernetes_config_map_v1", "name": "settings", "instances": [{"attributes": read}]});
    let state = json!({"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "a", "resources": [entry]});
    let scenario = config(&(READ.to_owned() + &labelled("data.kubernetes_config_map_v1.settings.metadata[0].labels")));
    let report = Analyzer::new().analyze(&scenario.with(Role::State, "state.json", state.to_string()));
    assert_eq!(report.exit_status(), 1);
    assert_eq!(
        tested(&report).findings[0].fixes[0].title,
        "Remove `depends_on` from `data.kubernetes_config_map_v1.settings`"
    );
}

#[test]
fn typed_resources_with_nothing_at_risk_stay_quiet() {
    let typed = READ.to_owned() + &labelled("merge(var.labels, data.kubernetes_config_map_v1.settings.data)");
    let alone = Analyzer::new().analyze(&config(&typed));
    assert_eq!((alone.exit_status(), alone.nothing_to_check, alone.assumptions.len()), (0, true, 0));

    let beside = Analyzer::new().analyze(&config(&(typed + &MANIFEST.replace("DATA", "{ a = \"b\" }"))));
    let listed = Vec::from_iter(beside.resources.iter().map(|it| &*it.address));
    assert_eq!((beside.exit_status(), listed), (0, vec!["kubernetes_manifest.map"]));
}

#[test]
fn an_argument_of_another_release_leaves_a_resource_out() {
    let report = Analyzer::new().analyze(&config(&labelled("{}\n    self_link = \"a\"")));
    assert_eq!((report.exit_status(), report.resources.len()), (0, 0));
    assert_eq!(
        report.notices,
        ["`kubernetes_secret_v1.test` was not replayed, since its schema here has no `self_link`."]
    );
}

#[test]
fn a_manifest_that_draws_on_an_empty_read_is_warned_of() {
    for (attribute, causes) in [("metadata[0].labels", &["deferred-read-planned-empty"][..]), ("data", &[])] {
        let manifest = MANIFEST.replace("DATA", &format!("data.kubernetes_config_map_v1.settings.{attribute}"));
        let report = Analyzer::new().analyze(&config(&(READ.to_owned() + &manifest)));
        assert_eq!(Vec::from_iter(report.resources[0].findings.iter().map(|it| &*it.cause)), causes);
        assert_eq!(report.exit_status(), 0);
    }
}

#[test]
fn a_reproduction_fails_in_the_same_words_with_less() {
    let analyzer = Analyzer::new();
    for name in ["env-from-deferred-labels", "update-becomes-replace"] {
        let scenario = with_state(&Case::typed(name)).0;
        let cause = |scenario: &Scenario| tested(&analyzer.analyze(scenario)).findings[0].cause.clone();
        let minimised = analyzer.minimise(&scenario).unwrap();
        assert!(
            minimised.bytes_after < minimised.bytes_before && minimised.scenario.sources(Role::State).next().is_none(),
            "{name}"
        );
        assert_eq!(cause(&minimised.scenario), cause(&scenario));
        assert!(analyzer.analyze(&minimised.scenario).assumptions.is_empty());

        let export = analyzer.export(&scenario, &Keep::All).unwrap();
        let mut exported = config(&export.files["main.tf"]);
        if let Some(before) = export.files.get("before/main.tf") {
            exported = exported.with(Role::Before, "main.tf", &**before);
        }
        assert_eq!(export.notices, [""; 0], "{name}");
        assert_eq!(tested(&analyzer.analyze(&exported)).diagnostics, tested(&analyzer.analyze(&scenario)).diagnostics);
    }
}

#[test]
fn a_link_and_an_export_leave_out_what_is_secret_unused_or_runs_a_program() {
    let main = Case::typed("sensitive-data-changes")
        .file("main.tf")
        .unwrap()
        .replace("data = {", "data = {\n    pin = \"hunter2-4711\"\n");
    let others = "resource \"aws_instance\" \"unrelated\" {\n  ami = \"ami-private\"\n}\n";
    let main = main.replacen(
        "  metadata {",
        "  provisioner \"local-exec\" {\n    command = \"touch it\"\n  }\n  metadata {",
        1,
    );
    let (analyzer, scenario) = (Analyzer::new(), config(&(main + others)));
    let share = analyzer.share(&scenario, &Keep::None);
    assert!(share.same_verdict && analyzer.analyze(&share.scenario).exit_status() == 1);
    for text in [&*share.scenario.inputs[0].text, &analyzer.export(&scenario, &Keep::None).unwrap().files["main.tf"]] {
        assert!(["hunter2", "ami-private", "touch it"].iter().all(|it| !text.contains(it)), "{text}");
    }
}

#[test]
fn an_export_that_needs_another_provider_is_refused() {
    let main = Case::typed("labels-copied-from-deferred-read").file("main.tf").unwrap();
    let main = main.replace("\"blue\"", "data.external.team.result.name")
        + "data \"external\" \"team\" {\n  program = [\"sh\"]\n}\n";
    let refusal = Analyzer::new().export(&config(&main), &Keep::None).unwrap_err();
    assert!(refusal.to_string().starts_with("The run needs `data external team`."), "{refusal}");
}

#[test]
fn an_empty_default_fails_only_if_no_caller_is_out_of_sight() {
    let main = "variable \"labels\" {\n  default = {}\n}\n".to_owned() + &labelled("{ a = var.labels[\"a\"] }");
    assert_eq!(Analyzer::new().analyze(&config(&main)).exit_status(), 1);
    let report = Analyzer::new().analyze(&config(&(main + "variable \"name\" {}\n")));
    assert!(report.exit_status() == 0 && tested(&report).headline.starts_with("Plan fails if `var.labels`"));
}
