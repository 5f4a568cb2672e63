//! An object's past, where the inputs show only a part of it. Whole histories are the `history-*` recordings.

use morphscope::{Action, Analyzer, Explanation, Options, Outcome, Report, Role, Scenario};
use serde_json::{Value as Json, json};

use crate::case::{Case, Recording, analysed, traced, verdict};

fn config_map(name: &str, data: &str, more: &str) -> String {
    format!(
        "resource \"kubernetes_manifest\" \"{name}\" {{\n  manifest = {{\n    apiVersion = \"v1\"\n    kind = \"ConfigMap\"\n    \
         metadata = {{ name = \"demo\", namespace = \"default\" }}\n    {data}\n  }}\n  {more}\n}}\n"
    )
}

const ONE: &str = r#"data = { a = "1" }"#;
const FROZEN: [&str; 2] = ["data = { a = \"1\" }\nimmutable = true", "data = { a = \"2\" }\nimmutable = true"];

fn config(text: String) -> Scenario {
    Scenario::new().with(Role::Config, "main.tf", text)
}

fn update(before: String, now: String) -> Scenario {
    config(now).with(Role::Before, "main.tf", before)
}

fn recorded(name: &str) -> Recording {
    Case::named(name).on("3.1.0").unwrap()
}

fn report(scenario: &Scenario) -> Report {
    Analyzer::new().analyze(scenario)
}

#[test]
fn conflicts_are_predicted_word_for_word() {
    let mut conflicts = 0;
    for recording in Recording::all().iter().filter(|it| it.json["response"]["reason"] == "Conflict") {
        let ours = verdict(&recording.given(recording.case.configured(), &[Role::State, Role::Live])).response.unwrap();
        assert_eq!(ours["message"], recording.json["response"]["message"], "{}", recording.case.name);
        conflicts += 1;
    }
    assert!(conflicts >= 6, "{conflicts}");
}

#[test]
fn the_owners_after_an_apply_are_the_real_ones() {
    for name in ["history-manager-renamed-forced", "history-import-same", "history-element-removed-co-owned"] {
        let recording = recorded(name);
        let owners = |roles: &[Role]| traced(&recording.given(recording.case.configured(), roles)).values.field_owners;
        let real = owners(&[Role::State, Role::Live, Role::Response]);
        assert!(!real.is_empty(), "{name}");
        assert_eq!(owners(&[Role::State, Role::Live]), real, "{name}");
    }
}

#[test]
fn a_changed_value_of_unknown_owner_asks_for_the_managed_fields() {
    let mut recording = recorded("history-conflict-scale-subresource");
    recording.json["live"]["metadata"].as_object_mut().unwrap().remove("managedFields");
    let ours = verdict(&recording.given(recording.case.configured(), &[Role::State, Role::Live]));
    assert!(ours.outcome == Outcome::Undetermined && ours.headline.contains("`spec.replicas`"), "{}", ours.headline);
    assert!(ours.missing[0].role == Role::Live && ours.missing[0].command.ends_with("--show-managed-fields"));
}

#[test]
fn no_fix_forces_a_conflict_or_undoes_an_edit() {
    let fixes = |name| analysed(&Case::named(name).unrecorded(), Options::default()).findings.remove(0).fixes;
    assert_eq!(fixes("history-conflict-shared-value-changed"), []);
    let offered = fixes("history-conflict-scale-subresource");
    assert!(offered[0].verified && offered.iter().all(|fix| !fix.diff.contains("force") && fix.caveat.is_some()));
}

#[test]
fn an_import_without_its_object_is_no_all_clear() {
    let ours = verdict(&Case::named("history-import-extra-key").configured());
    assert_eq!((ours.outcome, ours.missing[0].role), (Outcome::Undetermined, Role::Live));
}

/// The case's configuration and its last error, as a report would have them.
fn pasted(name: &str) -> Explanation {
    let recording = recorded(name);
    let error = recording.json["diagnostics"].as_array().unwrap().last().unwrap();
    let [summary, detail] = ["summary", "detail"].map(|key| error[key].as_str().unwrap());
    let paste = format!("{}\nError: {summary}\n\n{detail}\n", recording.case.file("main.tf").unwrap());
    Analyzer::new().explain(&Scenario::new().with(Role::Error, "issue.txt", paste))
}

#[test]
fn a_pasted_conflict_names_its_manager_and_asks_for_the_live_object() {
    let explanation = pasted("history-conflict-scale-subresource");
    assert!(explanation.headline.contains("`autoscaler` owns `spec.replicas`"), "{}", explanation.headline);
    assert_eq!(Vec::from_iter(explanation.missing.iter().map(|it| it.role)), [Role::Live, Role::State]);
}

#[test]
fn a_pasted_import_blames_no_webhook_and_its_fix_keeps_the_block() {
    let explanation = pasted("history-import-extra-key");
    let finding = &explanation.report.resources[0].findings[0];
    assert_eq!(finding.cause, "imported-object-differs");
    assert!(finding.fixes[0].verified && finding.fixes.iter().all(|fix| fix.files["main.tf"].contains("import {")));
}

#[test]
fn the_state_is_matched_by_address() {
    let before = config_map("old", FROZEN[0], "");
    let renamed = verdict(&update(before.clone(), config_map("test", FROZEN[1], "")));
    assert!(renamed.outcome == Outcome::Undetermined && renamed.headline.contains("`moved`"), "{}", renamed.headline);

    let both = before.clone() + &config_map("test", ONE, "");
    let second = analysed(&update(before.clone(), both.clone()), Options::default());
    assert!(second.findings[0].title.contains("`kubernetes_manifest.old` has made the same object"));
    let elsewhere = before.clone() + &config_map("test", ONE, "provider = kubernetes.other");
    assert_eq!(verdict(&update(before, elsewhere)).outcome, Outcome::Applied);
}

#[test]
fn moves_reach_into_modules_and_instances() {
    for (call, moved, action) in [
        ("", "from = module.old\nto = module.new", Action::Update),
        ("for_each = toset([\"a\"])", "from = module.old\nto = module.new[\"a\"]", Action::Update),
        ("", "from = module.old.kubernetes_manifest.test\nto = module.new.kubernetes_manifest.test", Action::Update),
        ("", "from = module.older\nto = module.new", Action::Create),
    ] {
        let scenario = update(
            "module \"old\" {\nsource = \"./m\"\n}\n".to_owned(),
            format!("module \"new\" {{\nsource = \"./m\"\n{call}\n}}\nmoved {{\n{moved}\n}}\n"),
        )
        .with(Role::Before, "m/main.tf", config_map("test", ONE, ""))
        .with(Role::Config, "m/main.tf", config_map("test", r#"data = { a = "2" }"#, ""));
        assert_eq!(verdict(&scenario).planned.unwrap().actions, [action], "{moved}");
    }
}

#[test]
fn a_trigger_that_cannot_be_told_matters_only_if_the_outcome_does() {
    let trigger = "lifecycle {\nreplace_triggered_by = [aws_instance.a]\n}";
    let outcome =
        |now: &str| verdict(&update(config_map("test", FROZEN[0], trigger), config_map("test", now, trigger))).outcome;
    assert_eq!(FROZEN.map(outcome), [Outcome::Applied, Outcome::Undetermined]);
}

#[test]
fn another_manifest_triggers_a_replacement_by_being_updated() {
    let both = |own: &str, other: &str| {
        config_map("test", own, "lifecycle {\nreplace_triggered_by = [kubernetes_manifest.other]\n}")
            + &config_map("other", other, "").replace("demo", "other")
    };
    let outcome = |other: &str| verdict(&update(both(FROZEN[0], ONE), both(FROZEN[1], other))).outcome;
    assert_eq!([ONE, "data = { b = 1 }"].map(outcome), [Outcome::ApplyFailed, Outcome::Applied]);
}

#[test]
fn json_syntax_has_its_references_in_strings() {
    let file = |value: &str, name: &str| {
        let manifest = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "demo", "namespace": "a"},
            "immutable": true, "data": {"a": value}});
        let resource = json!({"manifest": manifest, "lifecycle": {"ignore_changes": ["manifest.data"]}});
        let moved = json!({"from": "kubernetes_manifest.old", "to": "kubernetes_manifest.test"});
        json!({"resource": {"kubernetes_manifest": {name: resource}}, "moved": [moved]}).to_string()
    };
    let scenario = Scenario::new().with(Role::Config, "main.tf.json", file("2", "test"));
    let ours = verdict(&scenario.with(Role::Before, "main.tf.json", file("1", "old")));
    assert_eq!(ours.planned.unwrap().actions, [Action::NoOp]);
}

#[test]
fn a_made_up_setting_fails_nothing() {
    let more = "timeouts {\ncreate = var.patience\n}\nwait {\nrollout = var.a\nfields = var.b\n}";
    assert_eq!(verdict(&config(config_map("test", ONE, more))).outcome, Outcome::Applied);
}

/// The real server's answers, for a CRD that was made stricter between the two applies.
#[test]
fn an_unchanged_value_may_break_a_stricter_schema() {
    let item = json!({"type": "object", "required": ["a"], "properties": {"a": {"type": "string"}, "b": {"type": "string", "maxLength": 2}}});
    let properties = json!({
        "size": {"type": "integer"},
        "inner": {"type": "object", "required": ["b"], "properties": {"a": {"type": "string"}, "b": {"type": "string"}}},
        "plain": {"type": "array", "items": item},
        "keyed": {"type": "array", "items": item, "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["a"]},
    });
    let schema = json!({"openAPIV3Schema": {"type": "object", "properties": {"spec": {"type": "object", "properties": properties}}}});
    let widget = |spec: &Json| json!({"apiVersion": "example.test/v1", "kind": "Widget", "metadata": {"name": "a"}, "spec": spec});
    let (old, new) = (json!({"a": "1", "b": "long"}), json!({"a": "2", "b": "s"}));
    for (before, now, kubernetes, applies) in [
        (json!({"size": 1, "inner": {"a": "x"}}), json!({"size": 2, "inner": {"a": "x"}}), "1.34", true),
        (json!({"inner": {"a": "x"}}), json!({"inner": {"a": "y"}}), "1.34", false),
        (json!({"plain": [old]}), json!({"plain": [old, new]}), "1.34", false),
        (json!({"keyed": [old]}), json!({"keyed": [old, new]}), "1.34", true),
        (json!({"keyed": [old]}), json!({"keyed": [old, new]}), "1.29", false),
    ] {
        let values = json!({"manifest": widget(&before), "object": widget(&before)});
        let resources = json!([{"address": "kubernetes_manifest.this", "values": values}]);
        let state = json!({"format_version": "1.0", "values": {"root_module": {"resources": resources}}});
        let mut scenario = Scenario::new()
            .with(Role::Config, "widget.json", widget(&now).to_string())
            .with(Role::Schema, "schema.json", schema.to_string())
            .with(Role::State, "state.json", state.to_string());
        scenario.kubernetes = Some(kubernetes.to_owned());
        assert_eq!(verdict(&scenario).outcome, if applies { Outcome::Applied } else { Outcome::ApplyFailed }, "{now}");
    }
}

fn with_plan(plan: &Json) -> Report {
    report(&Scenario::new().with(Role::Plan, "plan.json", plan.to_string()))
}

#[test]
fn a_plans_action_is_the_action() {
    let mut plan = recorded("history-triggered-replacement").json["plan"].take();
    assert_eq!(with_plan(&plan).exit_status(), 0);
    plan["resource_changes"][0]["change"]["actions"] = json!(["update"]);
    assert!(with_plan(&plan).resources[0].diagnostics[0].detail.contains("field is immutable"));
}

#[test]
fn a_plan_that_cannot_be_trusted_is_no_all_clear() {
    let plan = recorded("history-triggered-replacement").json["plan"].take();
    let with = |key: &str, value: Json| {
        let mut plan = plan.clone();
        plan[key] = value;
        with_plan(&plan)
    };
    let errored = with("errored", true.into());
    assert_eq!((errored.exit_status(), errored.resources[0].outcome), (3, Outcome::Undetermined));
    assert!(with("format_version", "2.0".into()).problems[0].message.contains("2.0"));

    let mut changes = plan["resource_changes"].as_array().unwrap().clone();
    changes.push(json!({"address": "ephemeral.a_b.c", "mode": "ephemeral", "change": {"actions": ["open"]}}));
    assert_eq!(with("resource_changes", changes.into()).exit_status(), 0);

    let state = r#"{"serial": 1, "lineage": "a", "encrypted_data": "AAAA", "encryption_version": "v0"}"#;
    let encrypted = report(&config(config_map("test", ONE, "")).with(Role::State, "state.json", state));
    assert!(encrypted.exit_status() == 2 && encrypted.problems[0].message.contains("encrypted"));
    assert!(Analyzer::new().explain(&Scenario::new().with(Role::Error, "a.txt", state)).headline.contains("encrypted"));
}

#[test]
fn opentofu_has_files_functions_and_a_switch_of_its_own() {
    let data = r#"data = { a = urldecode("a%20b+c"), b = cidrcontains("10.0.0.0/8", "10.1.0.0/16"), c = base64gunzip(base64gzip("x")) }"#;
    let broken = config_map("test", "data = 1", "");
    let shadowed = verdict(&config(broken.clone()).with(Role::Config, "main.tofu", config_map("test", data, "")));
    assert_eq!(shadowed.request.unwrap()["data"], json!({"a": "a b c", "b": "true", "c": "x"}));
    assert_eq!(report(&config(config_map("test", data, ""))).exit_status(), 3);

    let status = |enabled: &str| {
        report(&config(config_map("test", "data = 1", &format!("lifecycle {{\nenabled = {enabled}\n}}")))).exit_status()
    };
    assert_eq!(["false", "true", "var.missing", "null"].map(status), [0, 1, 3, 3]);
}

#[test]
fn another_manager_can_be_supposed() {
    let (analyzer, scenario) = (Analyzer::new(), config(config_map("test", ONE, "")));
    let after = |field: &str, value: &str| {
        let mut changed = scenario.clone();
        changed.inputs.extend(analyzer.changed_by_other(&scenario, "editor", field, value)?);
        Ok::<_, String>(analysed(&changed, Options::default()).headline)
    };
    assert!(after("data.a", "2").unwrap().starts_with("Apply fails: `editor` owns `data.a`"));
    assert!(after("data.a", "").unwrap().contains("removed `data"));
    assert!(after("metadata.labels[\"a.b/c\"]", "x").unwrap().starts_with("No changes"));
    assert_eq!(after("spec.replicas", "2"), Err("The object can have no field `spec.replicas`.".to_owned()));
    assert_eq!(after("immutable", "yes"), Err("Write the value as a bool in JSON.".to_owned()));
}
