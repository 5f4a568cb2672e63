//! Reports of a typed resource's error that leave out a part of the configuration.

use morphscope::{Analyzer, Certainty, Explanation, Outcome, Replay, Role, Scenario};
use serde_json::json;

fn error(address: &str, provider: &str, message: &str) -> String {
    format!(
        "Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for {address} to include new values \
         learned so far during apply, provider \"registry.terraform.io/hashicorp/{provider}\" produced an invalid new value \
         for {message}.\n"
    )
}

fn explained(hcl: &str, error: &str) -> Explanation {
    Analyzer::new().explain(&Scenario::new().with(
        Role::Error,
        "issue.md",
        format!("```hcl\n{hcl}```\n\n```\n{error}```\n"),
    ))
}

/// The replay prints the error, and has a fix that says what it rests on. Gives that fix's title.
fn replayed_fix(explanation: &Explanation, cause: &str) -> String {
    let finding = &explanation.findings[0];
    assert_eq!(
        (explanation.errors[0].replay, &*finding.cause, finding.certainty),
        (Replay::Same, cause, Certainty::Likely)
    );
    assert!(explanation.headline.starts_with("Apply fails, probably"), "{}", explanation.headline);
    let fix = &finding.fixes[0];
    assert!(fix.verified && fix.caveat.as_ref().unwrap().contains("as inferred from the error"));
    let mut fixed = explanation.scenario.clone().with_fix(fix);
    fixed.inputs.retain(|input| input.role != Role::Error);
    assert!(Analyzer::new().analyze(&fixed).resources.iter().all(|it| it.outcome == Outcome::Applied));
    fix.title.clone()
}

const SUBJECTS: &str = r#"resource "kubernetes_role_binding" "readers" {
  metadata {
    name = var.name
  }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "Role"
    name      = "reader"
  }
  ...
  dynamic "subject" {
    for_each = flatten(data.kubernetes_endpoints_v1.app.subset[*].port)
    content {
      kind = "User"
      name = subject.value.name
    }
  }
}
"#;

const ZONES: &str = r#".zones: planned set element cty.StringVal("a") does not correlate with any element in actual"#;

#[test]
fn a_resource_without_its_data_source_and_its_caller_is_replayed() {
    let message = ".subject: block count changed from 0 to 1";
    let in_module = explained(SUBJECTS, &error("module.access.kubernetes_role_binding.readers", "kubernetes", message));
    assert_eq!(replayed_fix(&in_module, "deferred-read-planned-empty"), "Remove `depends_on` from `module \"access\"`");
    assert_eq!(in_module.report.resources[0].address, "module.access.kubernetes_role_binding.readers");

    let in_root = explained(SUBJECTS, &error("kubernetes_role_binding.readers", "kubernetes", message));
    assert_eq!(
        replayed_fix(&in_root, "deferred-read-planned-empty"),
        "Remove `depends_on` from `data.kubernetes_endpoints_v1.app`"
    );
}

#[test]
fn a_call_that_is_pasted_beside_its_module_gets_the_edit_too() {
    let call = "module \"access\" {\n  source     = \"./access\"\n  depends_on = [module.cluster]\n}\n";
    let error = error(
        "module.access.kubernetes_role_binding.readers",
        "kubernetes",
        ".subject: block count changed from 0 to 1",
    );
    let explanation = explained(&format!("{call}\n{SUBJECTS}"), &error);
    replayed_fix(&explanation, "deferred-read-planned-empty");
    assert!(explanation.findings[0].fixes[0].diff.contains("-  depends_on = [module.cluster]"));
}

#[test]
fn a_call_without_its_module_is_replayed_with_an_inferred_schema() {
    let call = "module \"{{.name}}\" {\n  source     = \"example/pool/google\"\n  depends_on = [module.project]\n}\n";
    let explanation = explained(call, &error("module.pool.google_pool.main", "google", ZONES));
    assert_eq!(
        replayed_fix(&explanation, "unknown-planned-as-prior"),
        "Remove `depends_on` from `module \"{{.name}}\"`"
    );
    assert_eq!(Vec::from_iter(explanation.findings[0].fixes[0].files.keys()), ["main.tf"]);
}

#[test]
fn another_providers_resource_is_replayed_with_an_inferred_schema() {
    let pool = "resource \"google_pool\" \"main\" {\n  name  = \"main\"\n  zones = data.google_zones.all.names\n}\n";
    replayed_fix(&explained(pool, &error("module.pool.google_pool.main", "google", ZONES)), "unknown-planned-as-prior");

    let rules = SUBJECTS.replace("kubernetes_", "aws_");
    let error = error("module.access.aws_role_binding.readers", "aws", ".subject: block count changed from 0 to 1");
    replayed_fix(&explained(&rules, &error), "deferred-read-planned-empty");
}

#[test]
fn an_error_tells_what_a_data_source_gave() {
    let secret = "resource \"kubernetes_secret\" \"a\" {\n  metadata {}\n  type = try(data.kubernetes_config_map.b.metadata[0].labels.type, \"Opaque\")\n}\n";
    let message = r#".type: was cty.StringVal("Opaque"), but now cty.StringVal("token")"#;
    replayed_fix(
        &explained(secret, &error("kubernetes_secret.a", "kubernetes", message)),
        "deferred-read-planned-empty",
    );
}

#[test]
fn an_error_that_the_replay_does_not_give_stands_by_its_words() {
    let known = SUBJECTS.replace("data.kubernetes_endpoints_v1.app.subset", "var.subjects");
    let explanation = explained(
        &known,
        &error("kubernetes_role_binding.readers", "kubernetes", ".subject: block count changed from 0 to 1"),
    );
    let [resource] = &explanation.report.resources[..] else { panic!() };
    assert_eq!(
        (resource.outcome, resource.is_typed, explanation.errors[0].replay),
        (Outcome::ApplyFailed, false, Replay::NotRun)
    );
    assert!(explanation.found.iter().all(|it| it.provenance.is_observed()));
}

#[test]
fn a_providers_schema_is_replayed_with_the_defaults_that_a_plan_shows() {
    let id = json!({"type": "string", "optional": true, "computed": true});
    let text = json!({"type": "string", "optional": true});
    let schemas = json!({
        "resource_schemas": {"acme_disk": {"block": {"attributes": {"id": id, "tier": text, "note": text}}}},
        "data_source_schemas": {"acme_quota": {"block": {"attributes": {"id": id, "tier": text}}}},
    });
    let schemas = json!({"format_version": "1.0", "provider_schemas": {"example.test/x/acme": schemas}});
    let main = "resource \"terraform_data\" \"a\" {}\n\ndata \"acme_quota\" \"b\" {\n  depends_on = [terraform_data.a]\n}\n\n\
        resource \"acme_disk\" \"plain\" {}\n\nresource \"acme_disk\" \"test\" {\n  tier = data.acme_quota.b.tier\n}\n";
    let mut scenario = Scenario::new().with(Role::Config, "main.tf", main).with(
        Role::ProviderSchema,
        "schema.json",
        schemas.to_string(),
    );
    scenario.assumptions.insert("data.acme_quota.b.tier".into(), "basic".into());
    let outcome = |scenario: &Scenario| Analyzer::new().analyze(scenario).resources.pop().unwrap().outcome;
    assert_eq!(outcome(&scenario), Outcome::ApplyFailed);

    // The plan of the other disk shows that `basic` is what an unset `tier` is planned as.
    let change = json!({"address": "acme_disk.plain", "change": {"actions": ["create"], "after": {"tier": "basic"}}});
    let configuration = json!({"root_module": {"resources": [{"address": "acme_disk.plain"}]}});
    let plan = json!({"format_version": "1.2", "planned_values": {}, "resource_changes": [change], "configuration": configuration});
    assert_eq!(outcome(&scenario.with(Role::Plan, "plan.json", plan.to_string())), Outcome::Applied);
}
