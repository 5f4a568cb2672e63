//! Plans of typed resources, against two real failures and against made-up pairs.

use std::fs;
use std::path::PathBuf;

use morphscope::{Analyzer, Certainty, Outcome, Report, ResourceReport, Role, Scenario};
use serde_json::{Value as Json, json};

const CASES: [(&str, &str, &str); 2] =
    [("block-count", "egress", "deferred-read-planned-empty"), ("set-element", "cluster", "unknown-planned-as-prior")];

fn file(case: &str, name: &str) -> String {
    fs::read_to_string(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("resources").join(case).join(name)).unwrap()
}

fn scenario(case: &str, files: &[(Role, &str)]) -> Scenario {
    files.iter().fold(Scenario::new(), |scenario, (role, name)| scenario.with(*role, *name, file(case, name)))
}

fn tested(report: &Report) -> &ResourceReport {
    report.resources.iter().find(|resource| resource.address.ends_with(".test")).unwrap()
}

fn expected(case: &str) -> Json {
    serde_json::from_str::<Json>(&file(case, "expected.json")).unwrap()["diagnostics"].take()
}

#[test]
fn two_plans_give_the_real_errors_with_or_without_a_schema() {
    let files = [
        (Role::Plan, "plan.json"),
        (Role::SecondPlan, "second-plan.json"),
        (Role::ProviderSchema, "provider-schema.json"),
    ];
    for (case, _, cause) in CASES {
        for given in [&files[..], &files[..2]] {
            let report = Analyzer::new().diff(&scenario(case, given));
            let resource = tested(&report);
            assert_eq!((json!(resource.diagnostics), report.exit_status()), (expected(case), 1), "{case}");
            assert_eq!(resource.findings[0].cause, cause);
            assert_eq!(resource.notices.iter().any(|notice| notice.contains("guessed")), given.len() == 2);
            assert_eq!(report.resources.iter().filter(|resource| resource.outcome != Outcome::Applied).count(), 1);
        }
    }
}

#[test]
fn one_plan_warns_and_shows_the_chain() {
    for (case, module, cause) in CASES {
        let report = Analyzer::new().diff(&scenario(case, &[(Role::Plan, "plan.json")]));
        let finding = &tested(&report).findings[0];
        assert_eq!((&*finding.cause, finding.certainty, report.exit_status()), (cause, Certainty::Possible, 3));
        assert!(
            finding.evidence[0].starts_with(&format!("`module.{module}` has `depends_on = [terraform_data.")),
            "{finding:?}"
        );
        assert!(finding.evidence[1].contains("not read until apply"));
        assert_eq!(finding.evidence[3].contains("forces the replacement"), case == "set-element");
        assert_eq!((report.resources.len(), tested(&report).findings.len()), (1, 1));
    }
}

#[test]
fn the_configuration_turns_the_chain_into_an_edit() {
    for (case, module, _) in CASES {
        let inner = format!("{module}/main.tf");
        let files = [
            (Role::Plan, "plan.json"),
            (Role::SecondPlan, "second-plan.json"),
            (Role::Config, "main.tf"),
            (Role::Config, &inner),
        ];
        let report = Analyzer::new().diff(&scenario(case, &files));
        let finding = &tested(&report).findings[0];
        let without: String = file(case, "main.tf")
            .lines()
            .filter(|line| !line.contains("depends_on"))
            .map(|line| format!("{}\n", line.replace("source     =", "source =")))
            .collect();
        assert_eq!(
            (finding.certainty, &finding.fixes[0].files["main.tf"], finding.fixes[0].verified),
            (Certainty::Certain, &without, false)
        );
    }
}

#[test]
fn a_shown_plan_beside_the_error_gives_the_chain() {
    for (case, module, cause) in CASES {
        let text = file(case, "plan.txt") + expected(case)[0]["detail"].as_str().unwrap();
        let explanation = Analyzer::new().explain(&Scenario::new().with(Role::Error, "log.txt", text));
        let finding = &explanation.findings[0];
        assert_eq!(finding.cause, cause);
        assert!(
            finding.evidence[0].contains("is not read until apply") && finding.fixes[0].title.contains(module),
            "{finding:?}"
        );
    }
}

fn with_plan(case: &str) -> Scenario {
    scenario(case, &[(Role::Config, "main.tf"), (Role::Plan, "plan.json")])
}

#[test]
fn a_stand_in_is_told_from_an_unknown() {
    for (case, cause, shown) in [
        ("labels-copied-from-deferred-read", "deferred-read-planned-empty", "`metadata[0].labels` as null"),
        ("set-gains-elements", "deferred-read-planned-empty", "as null"),
        ("update-becomes-replace", "deferred-read-planned-empty", "as null"),
        ("unknown-block-hides-replacement", "unknown-dynamic-block", "its `output` is unknown"),
        ("unknown-unchanged-beside-empty-block", "unknown-dynamic-block", "its `output` is unknown"),
    ] {
        let error =
            |it: &Json| format!("Error: {}\n\n{}\n\n", it["summary"].as_str().unwrap(), it["detail"].as_str().unwrap());
        let errors: String = expected(case).as_array().unwrap().iter().map(error).collect();
        let findings = Analyzer::new().explain(&with_plan(case).with(Role::Error, "log.txt", errors)).findings;
        assert!(findings.iter().all(|finding| finding.cause == cause), "{case}: {findings:#?}");
        assert!(findings[0].evidence.iter().any(|link| link.contains(shown)), "{case}: {findings:#?}");
    }
}

#[test]
fn a_for_each_that_really_is_unknown_gets_no_warning() {
    for case in ["unknown-for-each-in-flat-block", "deferred-service-spec-is-unknown"] {
        assert_eq!(expected(case), json!([]));
        assert_eq!(tested(&Analyzer::new().diff(&with_plan(case))).findings, [], "{case}");
    }
}

fn plan(actions: &[&str], before: &Json, after: &Json, marks: &Json) -> String {
    let change = json!({"actions": actions, "before": before, "after": after, "after_sensitive": marks});
    json!({"resource_changes": [{"address": "a_b.test", "provider_name": "p", "change": change}]}).to_string()
}

fn verdict(first: &str, later: &str) -> (Outcome, Vec<String>, String) {
    let report = Analyzer::new().diff(&Scenario::new().with(Role::Plan, "a", first).with(Role::SecondPlan, "b", later));
    let resource = tested(&report);
    (
        resource.outcome,
        resource.findings.iter().map(|finding| finding.cause.clone()).collect(),
        json!(resource).to_string(),
    )
}

#[test]
fn a_later_snapshot_is_a_final_plan_or_a_result() {
    let [none, old, new, other] = [Json::Null, json!({"n": "old"}), json!({"n": "new"}), json!({"n": "other"})];
    let (create, update) = (plan(&["create"], &none, &new, &none), plan(&["update"], &old, &new, &none));
    let replace = plan(&["delete", "create"], &old, &new, &none);
    let state = |resources: Json| {
        json!({"format_version": "1.0", "values": {"root_module": {"resources": resources}}}).to_string()
    };
    for (first, later, causes) in [
        (&update, plan(&["no-op"], &new, &new, &none), vec![]),
        (&replace, create.clone(), vec![]),
        (&create, state(json!([{"address": "a_b.test", "values": new}])), vec![]),
        (&update, replace.clone(), vec!["action-changed"]),
        (&update, plan(&["update"], &old, &other, &none), vec!["value-changed-before-apply"]),
        (&create, plan(&["update"], &other, &new, &none), vec!["api-changed-value"]),
        (&create, state(json!([])), vec!["object-vanished"]),
    ] {
        let (outcome, found, _) = verdict(first, &later);
        assert_eq!(
            (outcome, found),
            (
                if causes.is_empty() { Outcome::Applied } else { Outcome::ApplyFailed },
                causes.iter().map(|it| it.to_string()).collect()
            ),
            "{later}"
        );
    }
    assert_eq!(verdict(&create, r#"{"resource_changes": []}"#).0, Outcome::Undetermined);
}

#[test]
fn a_sensitive_value_is_shown_nowhere() {
    let secret = |text: &str| plan(&["create"], &Json::Null, &json!({"keys": {"k": text}}), &json!({"keys": true}));
    let (_, causes, printed) = verdict(&secret("hunter1"), &secret("hunter2"));
    assert!(
        causes == ["sensitive-value-changed"] && printed.contains("keys") && !printed.contains("hunter"),
        "{printed}"
    );
}

#[test]
fn bad_input_is_named() {
    let report = Analyzer::new()
        .diff(&scenario("block-count", &[(Role::Plan, "plan.json"), (Role::SecondPlan, "provider-schema.json")]));
    assert_eq!((&*report.problems[0].input, report.exit_status()), ("provider-schema.json", 2));
    assert_eq!(Analyzer::new().diff(&Scenario::new()).problems[0].message, "There is no plan to check.");
}
