//! When a fix may be called verified, and what a reply may hold.

use morphscope::{Analyzer, Certainty, Fix, Options, Reply, Report, Role, Scenario, WebhookBehaviour};

use crate::case::{Case, analysed};

fn quota(name: &str, more: &str, hard: &str) -> String {
    format!(
        "resource \"kubernetes_manifest\" \"{name}\" {{\n  {more}\n  manifest = {{\n    apiVersion = \"v1\"\n    \
         kind = \"ResourceQuota\"\n    metadata = {{ name = \"{name}\", namespace = \"default\" }}\n    \
         spec = {{ hard = {hard} }}\n  }}\n}}\n"
    )
}

fn config(text: impl Into<std::sync::Arc<str>>) -> Scenario {
    Scenario::new().with(Role::Config, "main.tf", text)
}

fn first_fix(scenario: &Scenario) -> Fix {
    let report = Analyzer::new().analyze(scenario);
    let mut fixes = report.resources.iter().flat_map(|resource| &resource.findings).flat_map(|finding| &finding.fixes);
    fixes.next().unwrap_or_else(|| panic!("{:#?}", report.resources[0].findings)).clone()
}

fn status(scenario: &Scenario) -> u8 {
    Analyzer::new().analyze(scenario).exit_status()
}

fn added(fix: &Fix) -> String {
    fix.diff.lines().filter(|line| line.starts_with('+')).skip(1).collect()
}

#[test]
fn one_fix_mends_every_failing_resource() {
    let scenario = config(quota("a", "", r#"{ cpu = "1000m" }"#) + &quota("b", "", r#"{ memory = "1024Mi" }"#));
    let fix = first_fix(&scenario);
    assert!(fix.verified && fix.title.ends_with("fix 1 other resource with it"), "{fix:#?}");
    assert_eq!(status(&scenario.with_fix(&fix)), 0);
}

#[test]
fn a_fix_is_not_verified_while_another_resource_fails() {
    let mut scenario = config(quota("a", "", r#"{ cpu = "1000m" }"#) + &quota("b", "", "true"));
    let fix = first_fix(&scenario);
    assert!(!fix.verified && fix.caveat.unwrap().contains("does not fix `kubernetes_manifest.b`"));
    scenario.resource = Some("kubernetes_manifest.a".into());
    assert!(first_fix(&scenario).verified);
}

#[test]
fn a_local_that_a_working_resource_uses_is_left_alone() {
    let labelled = quota("b", "", "{ pods = 1 }").replace("namespace =", "labels = { cpu = local.cpu }, namespace =");
    let locals = "locals {\n  cpu = \"1000m\"\n}\n".to_owned() + &quota("a", "", "{ cpu = local.cpu }");
    assert_eq!(added(&first_fix(&config(locals.clone()))), "+  cpu = \"1\"");
    let mut shared = config(locals + &labelled);
    shared.resource = Some("kubernetes_manifest.a".into());
    let fix = first_fix(&shared);
    assert!(fix.verified && added(&fix).contains("\"spec.hard\"") && !fix.diff.contains("-  cpu"), "{fix:#?}");
}

#[test]
fn an_assumed_value_is_never_replaced_by_a_literal() {
    let mut scenario = config(quota("a", "", "{ cpu = var.cpu }"));
    scenario.assumptions.insert("var.cpu".into(), "\"1000m\"".into());
    let fix = first_fix(&scenario);
    assert!(fix.files["main.tf"].contains("cpu = var.cpu") && added(&fix).contains("computed_fields"), "{fix:#?}");
}

#[test]
fn many_instances_share_one_edit_and_few_copies() {
    let report = Analyzer::new().analyze(&config(quota("a", "count = 30", r#"{ cpu = "1000m" }"#)));
    let fixes: Vec<&Fix> = report.resources.iter().flat_map(|resource| &resource.findings[0].fixes).collect();
    assert!(fixes[0].verified && fixes.len() == 10 && added(fixes[0]).contains("cpu = \"1\""), "{:#?}", fixes[0]);
    assert!(report.resources[29].findings[0].advice[0].contains("also covers this resource"));
}

#[test]
fn computed_fields_that_is_an_expression_is_added_to() {
    let text = "locals {\n  computed = [\"metadata.labels\"]\n}\n".to_owned()
        + &quota("a", "computed_fields = local.computed", r#"{ cpu = "${1000}m" }"#);
    assert_eq!(added(&first_fix(&config(text))), "+  computed_fields = concat(local.computed, [\"spec.hard\"])");
}

#[test]
fn a_pasted_response_gives_fixes_that_hold_against_the_real_webhook() {
    let mut tried = 0;
    for case in Case::all().iter().filter(|case| case.file("case.json").unwrap().contains("\"webhook\"")) {
        let Some(recording) = case.on("3.1.0") else { continue };
        let scenario = recording.given(case.configured(), &[Role::State, Role::Live, Role::Response]);
        let report = analysed(&scenario, Options::default());
        for fix in report.findings.iter().take(1).flat_map(|finding| &finding.fixes).filter(|fix| fix.verified) {
            tried += 1;
            assert_eq!(status(&case.unrecorded().with_fix(fix)), 0, "{}: {}", case.name, fix.title);
        }
    }
    assert!(tried > 25, "{tried}");
}

#[test]
fn what_a_response_shows_is_certain_and_a_simulation_is_not() {
    let case = Case::named("classic-pod-volume-injected");
    let certainty = |scenario: &Scenario| analysed(scenario, Options::default()).findings[0].certainty;
    assert_eq!(certainty(&case.configured()), Certainty::Likely);
    assert_eq!(certainty(&case.on("3.1.0").unwrap().given(case.configured(), &[Role::Response])), Certainty::Certain);
}

#[test]
fn a_fix_is_verified_only_if_the_cel_rules_hold_after_it() {
    let case = Case::named("morph-bad-bool");
    let with_rule = |rule: &str| {
        let ruled = format!("          spec:\n            x-kubernetes-validations: [{{rule: '{rule}'}}]\n");
        let crd = case.file("crd.yaml").unwrap().replace("          spec:\n", &ruled);
        first_fix(&config(case.file("main.tf").unwrap()).with(Role::Schema, "crd.yaml", crd))
    };
    assert!(with_rule("self.b").verified);
    assert!(!with_rule("!self.b").verified);
    let open = with_rule("self.b.isNovel()");
    assert!(!open.verified && open.caveat.unwrap().contains("`self.b.isNovel()`"));
}

#[test]
fn a_usual_webhook_gets_one_line_and_can_be_switched_on() {
    let mut scenario = Case::named("classic-empty-list-dropped").configured();
    let report = analysed(&scenario, Options::default());
    assert!(report.headline.starts_with("Applies cleanly") && report.findings.is_empty());
    assert_eq!(report.notices, ["If this operator has a webhook, it may change `spec.template.spec.env`."]);
    scenario.habits.insert(WebhookBehaviour::OmitEmpty);
    let finding = &analysed(&scenario, Options::default()).findings[0];
    assert!(finding.cause == "empty-value-dropped" && finding.fixes[0].verified);
}

#[test]
fn a_bare_manifest_is_edited_or_else_advised() {
    let job = "apiVersion: v1\nkind: Secret\nmetadata: {name: a, namespace: b}\nstringData: {k: v}\n";
    let report = Analyzer::new().analyze(&Scenario::new().with(Role::Config, "a.yaml", job));
    let finding = &report.resources[0].findings[0];
    assert!(finding.fixes.is_empty() && finding.advice[0].starts_with("Not tried"), "{finding:#?}");
    let json = r#"{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "namespace": "b"}, "data": {}}"#;
    let fix = first_fix(&Scenario::new().with(Role::Config, "a.json", json));
    assert_eq!(fix.files["a.json"], json.replace(r#", "data": {}"#, ""));
}

fn replied(scenario: &Scenario) -> (Report, String) {
    let report = Analyzer::new().analyze(scenario);
    let comment = Reply::new(scenario, &report).with_link("https://example.test/#v1.a").to_markdown();
    (report, comment)
}

#[test]
fn a_reply_has_cause_owner_fix_releases_and_link() {
    let scenario = Case::named("classic-unknown-annotation").configured();
    let (report, comment) = replied(&scenario);
    for part in [
        "`untyped-unknown`",
        "the provider",
        "```diff",
        "tostring(try(",
        "panics up to 2.18.1",
        "(https://example.test/#v1.a)",
    ] {
        assert!(comment.contains(part), "{part} in {comment}");
    }
    let bug = Reply::new(&scenario, &report).upstream_report().unwrap();
    assert!(bug.contains("can't use tftypes.DynamicPseudoType") && bug.contains("```hcl"), "{bug}");

    let scenario = Case::named("builtin-empty-args").configured();
    assert_eq!(Reply::new(&scenario, &replied(&scenario).0).upstream_report(), None);
    assert!(replied(&Case::named("report-map-of-freeform").configured()).1.contains("There is no fix"));
}

#[test]
fn no_secret_reaches_a_reply() {
    let lines: String = (0..12).map(|line| format!("      hunter{line}Qx7vT3pLm9\n")).collect();
    let text = format!(
        "resource \"kubernetes_manifest\" \"a\" {{\n  manifest = {{\n    apiVersion = \"v1\"\n    kind = \"Secret\"\n    \
         metadata = {{ name = \"a\", namespace = \"b\" }}\n    stringData = {{\n      key = <<-EOT\n{lines}      EOT\n    }}\n  }}\n}}\n"
    );
    let (report, comment) = replied(&config(text));
    assert!(report.resources[0].findings[0].fixes[0].diff.contains("hunter"));
    assert!(comment.contains("base64encode") && !comment.contains("hunter"), "{comment}");
}

#[test]
fn markup_in_a_manifest_stays_text() {
    let (_, comment) = replied(&config(quota("a", "# ```\n", r#"{ "`<img src=x>@all" = ["a", "b"] }"#)));
    let outside_code = comment.split("```diff").next().unwrap().split('`').step_by(2).collect::<String>();
    assert!(comment.contains("<img") && !outside_code.contains("<img") && !outside_code.contains("@all"), "{comment}");
}
