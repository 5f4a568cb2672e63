//! The user's own error outranks the replay, whatever else is given or chosen.

use morphscope::{Analyzer, Explanation, Outcome, Replay, Role, Scenario};
use serde_json::json;

use crate::case::Case;

const REPORT: &str = include_str!("../pastes/report-empty-list.txt");

fn explain(scenario: &Scenario) -> Explanation {
    Analyzer::new().explain(scenario)
}

/// The case's recorded errors, as Terraform prints them.
fn printed(case: &Case) -> Option<String> {
    let diagnostics = case.on("3.1.0")?.json["diagnostics"].as_array()?.clone();
    let errors = diagnostics.iter().filter(|it| it["severity"] == "error").map(|it| {
        let [summary, detail] = ["summary", "detail"].map(|key| it[key].as_str().unwrap_or_default());
        format!("Error: {summary}\n\n  with kubernetes_manifest.test,\n  on main.tf line 1:\n\n{detail}\n\n")
    });
    Some(errors.collect::<String>()).filter(|text| !text.is_empty())
}

#[test]
fn an_error_and_its_configuration_are_never_an_all_clear_and_the_crd_is_asked_for() {
    let mut tried = 0;
    for case in Case::all().iter().filter(|case| case.file("crd.yaml").is_some()) {
        let Some(error) = printed(case) else { continue };
        let mut scenario = case.configured().with(Role::Error, "error.txt", error);
        scenario.inputs.retain(|input| input.role != Role::Schema);
        let report = explain(&scenario).report;
        let resource = report.resources.iter().find(|it| it.address.ends_with(".test")).unwrap();
        assert!(resource.outcome.is_failure(), "{}: {}", case.name, resource.headline);
        let needs_schema = resource.values.object_type.is_some() || resource.diagnostics.is_empty();
        if needs_schema || case.name == "morph-bad-number" {
            assert!(resource.missing.iter().any(|it| it.role == Role::Schema), "{}", case.name);
        }
        tried += 1;
    }
    assert!(tried > 50);
}

#[test]
fn a_clean_replay_of_a_configuration_given_apart_is_undetermined() {
    let error = printed(&Case::named("morph-bad-number")).unwrap();
    let scenario = Case::named("morph-scalars").configured().with(Role::Error, "error.txt", error);
    let explanation = explain(&scenario);
    assert_eq!(
        (explanation.report.resources[0].outcome, explanation.errors[0].replay),
        (Outcome::Undetermined, Replay::Clean)
    );
}

#[test]
fn what_an_error_proves_holds_on_every_chosen_release() {
    let strip = |release: Option<&str>| {
        let mut scenario = Scenario::new().with(Role::Error, "report.txt", REPORT);
        scenario.release = release.map(str::to_owned);
        let explanation = explain(&scenario);
        assert_ne!(explanation.report.resources[0].outcome, Outcome::Applied, "{release:?}");
        let sweep = Analyzer::new().sweep(&explanation.scenario).remove(0);
        sweep.releases.iter().map(|release| release.outcome).collect::<Vec<_>>()
    };
    let as_reported = strip(None);
    assert!(as_reported.contains(&Outcome::ApplyFailed));
    for release in ["2.8.0", "2.10.0", "2.25.2", "3.1.0"] {
        assert_eq!(strip(Some(release)), as_reported, "{release}");
    }
}

#[test]
fn two_plans_in_one_text_are_ordered_by_what_they_know() {
    let plan = |after: serde_json::Value, after_unknown: serde_json::Value| {
        let change = json!({"actions": ["create"], "before": null, "after": after, "after_unknown": after_unknown});
        let resource =
            json!({"address": "acme_disk.a", "mode": "managed", "type": "acme_disk", "name": "a", "change": change});
        format!("{:#}\n", json!({"format_version": "1.2", "planned_values": {}, "resource_changes": [resource]}))
    };
    let earlier = plan(json!({"zone": "a"}), json!({"size": true}));
    let later = plan(json!({"zone": "b", "size": 1}), json!({}));
    for text in [format!("{earlier}\n{later}"), format!("{later}\n{earlier}")] {
        let report = explain(&Scenario::new().with(Role::Error, "both.txt", text)).report;
        let [diagnostic] = &report.resources[0].diagnostics[..] else { panic!("{report:?}") };
        assert!(diagnostic.detail.contains(r#"was cty.StringVal("a"), but now cty.StringVal("b")"#));
    }
}
