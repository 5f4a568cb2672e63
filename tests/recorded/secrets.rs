//! Redaction: what is found, that it goes from everywhere, and that the verdict stays.

use morphscope::{Analyzer, Keep, Role, Scenario, Secrecy};
use serde_json::json;

use crate::case::{Case, verdict};

fn redacted(text: &str) -> String {
    Scenario::new().with(Role::Config, "draft", text).without_secrets(None).inputs[0].text.to_string()
}

fn all_text(scenario: &Scenario) -> String {
    serde_json::to_string(scenario).unwrap()
}

/// Each `«secret»` must go, and nothing else may change.
#[test]
fn secrets_are_found_in_any_language_and_in_half_typed_text() {
    for marked in [
        "password = \"«hunter»\"",
        "dbPassword: «two words» # why",
        "PGPASSWORD=«abc» psql --token=«x9»",
        "{\"client_secret\": \"«abc»\", \"secretName\": \"tls\"}",
        "token = base64encode(\"«abc»\")",
        "token = var.env == \"prod\" ? \"«abc»\" : \"«def»\"",
        "variable \"admin_password\" {\n  type = string\n  default = \"«string»\"\n}",
        "variable \"x\" {\n  default = { a = [\"«abc»\"] }\n  sensitive = true\n}",
        "a = sensitive(\"«abc»\")",
        "env = [{ value = \"«abc»\", name = \"API_KEY\" }, { name = \"MODE\", value = \"fast\" }]",
        "env:\n- name: TOKEN\n  value: '«it''s»'\n- name: MODE\n  value: fast",
        "data:\n  a: |\n    «one\n    two»\nkind: Secret\n---\nkind: ConfigMap\ndata:\n  a: public",
        "> kind: Secret\n> data:\n>   a: «abc»\n> type: Opaque",
        "manifest = {\n  kind = \"Secret\"\n  data = {\n    a = \"«half typed»",
        "manifest = yamldecode(<<-EOT\n  stringData:\n    a: «abc»\n  type: Opaque\n  EOT\n)",
        "resource \"kubernetes_secret_v1\" \"a\" {\n  data = { user = \"«abc»\" }\n}",
        "url = \"postgres://app:«p4ss»@db/main\"",
        "Authorization: «Bearer abcdefghijklmnopqrstuvwxyz»",
        "note: uses «AKIAIOSFODNN7EXAMPLE» and «eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln».",
        "a = \"-----BEGIN EC PRIVATE KEY-----\\n«MHcCAQEE\\nIBkg4LVW»\\n-----END EC PRIVATE KEY-----\\n\"",
        "│ .object.data[\"a\"]: was cty.StringVal(\"«one\n│ two»\"), but now\n│ cty.StringVal(\"«three»\").",
        "can't use tftypes.Object[\"password\":tftypes.String]<\"password\":tftypes.String<\"«abc»\">> as tftypes.String",
        r#"{"@level":"error","detail":".object.stringData: was cty.MapVal(map[string]cty.Value{\"a\":cty.StringVal(\"«abc»\")})"}"#,
        "args = [\"--password\", \"«abc»\", \"--verbose\", \"x\"]",
        "args:\n- --requirepass\n- «abc»\n- --port\n- x",
        "command = \"run --token «abc» --port 80\"",
        "[DEBUG] Authorization: Basic «dXNlcjpwYXNz!»",
        "[DEBUG] Set-Cookie: sid=«abc»; Path=/",
        "url = \"shop:«p4ssw0rd»@tcp(db:3306)/shop\"",
        "url = \"https://example.test/a?sp=r&sig=«abc»\"",
        "SECRET_KEY_BASE: «a1b2c3d4e5»\nTOKEN_TTL: 24h",
        "set_sensitive {\n  name  = \"a\"\n  value = \"«abc»\"\n}",
        "kind: Secret\nmetadata: {name: orders}\nstring_data:\n  a: «abc»",
        "kind: Secret\nmetadata:\n  name: orders\nstringData:\n  database: «orders»",
        "locals {\n  a = { prod = \"«abc»\", dev = \"«def»\" }\n  b = \"kept\"\n}\nx = { stringData = { a = local.a[local.b] } }",
        "locals {\n  a = { pw = \"«abc»\", host = \"kept\" }\n}\nx = { password = local.a.pw }",
        "STRIPE_KEY: «Abcdefgh12345678»\ntopologyKey: topology.kubernetes.io/zone1",
        "run = \"curl https://«Zbcdefgh12345678»@example.test -u app:«p4ssw0rd» && mysql -p«Abcdefgh12345678»\"",
        "a = \"[db]\\npassword = «p4ssw0rd»\\n<token>«abcdef12»</token>\"",
        "locals {\n  a = \"«abc»\"\n  b = \"kept\"\n}\nx = \"postgres://app:${local.a}@${local.b}\"",
        "locals {\n  a = \"«abc»\"\n}\nx = <<-EOT\n  stringData:\n  %{ if false }\n    b: ${local.a}\n  %{ endif }\n  EOT\n",
        "      + stringData = {\n          + a = \"«abc»\"\n        }",
    ] {
        let pieces = marked.split(['«', '»']).enumerate();
        let expected =
            pieces.map(
                |(index, piece)| if index % 2 == 0 { piece.to_owned() } else { format!("redacted-{}", index / 2 + 1) },
            );
        let once = redacted(&marked.replace(['«', '»'], ""));
        assert_eq!(once, expected.collect::<String>());
        assert_eq!(redacted(&once), once);
    }
}

#[test]
fn what_only_names_a_secret_stays() {
    for text in [
        "secretName: web-tls\nsecret: web-tls\npasswordFile: a1\ntokenPath: /var/a1\nautomountServiceAccountToken: true",
        "password = var.password\ntoken = file(\"token.txt\")\nsecret = \"${var.a}-${var.b}\"\npwd = lookup(var.m, \"key\")",
        "openAPIV3Schema:\n  properties:\n    stringData: {type: object}\n    password: {type: string}",
        "kind: ConfigMap\ndata: {a: b}\nimage: registry:5000/app@sha256:abc\nurl: https://example.test:8443/a@b",
    ] {
        assert_eq!(redacted(text), text);
    }
}

#[test]
fn equal_values_get_equal_placeholders_in_every_spelling() {
    let mut scenario = Scenario::new()
        .with(Role::Config, "main.tf", "stringData = { a = \"p\\\"w <1>\\n\", b = \"123456789012\" }")
        .with(Role::Response, "response.yaml", "other: cCJ3IDwxPgo=\nnumber: 123456789012\nlonger: 91234567890123")
        .with(Role::Error, "error.txt", "saw \\\"p\\\\\\\"w\n\u{1b}[31m│\u{1b}[0m \\u003c1\\u003e\\\\n\\\" twice");
    scenario.assumptions.insert("var.x".into(), "123456789012".into());
    let redacted = scenario.without_secrets(None);
    assert_eq!(&*redacted.inputs[0].text, "stringData = { a = \"redacted-1\\n\", b = \"900000000002\" }");
    assert_eq!(&*redacted.inputs[1].text, "other: cmVkYWN0ZWQtMQo=\nnumber: 900000000002\nlonger: 91234567890123");
    assert_eq!(&*redacted.inputs[2].text, "saw \\\"redacted-1\\\\n\\\" twice");
    assert_eq!(redacted.assumptions["var.x"], "900000000002");
}

#[test]
fn recorded_secrets_go_from_every_input_and_the_verdict_stays() {
    let case = Case::named("report-secret-string-data");
    let recording = case.on("3.1.0").unwrap();
    let error = format!("Error: {}", recording.json["diagnostics"][0]["detail"].as_str().unwrap());
    let scenario =
        recording.given(case.configured(), &[Role::Plan, Role::Response]).with(Role::Error, "error.txt", error);
    let share = Analyzer::new().share(&scenario, &Keep::None);

    assert!(share.same_verdict);
    let text = all_text(&share.scenario);
    assert!(!text.contains("placeholder-") && !text.contains("cGxhY2Vob2xkZXIt"), "{text}");
    assert_eq!(
        share.secrets.iter().map(|it| (&*it.name, it.reason)).collect::<Vec<_>>(),
        [("phrase", Secrecy::SecretData), ("hint", Secrecy::SecretData)]
    );
    assert_eq!(share.secrets[0].inputs, ["main.tf", "plan.json", "response.json", "error.txt"]);
    assert!(verdict(&share.scenario).diagnostics[0].detail.contains(r#""phrase":cty.StringVal("redacted-1")"#));
}

#[test]
fn what_a_plan_marks_sensitive_goes_even_where_that_resource_is_trimmed_away() {
    let manifest = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "a", "labels": {"a": "blue-whale-7", "b": "test"}}});
    let change = |address: &str, after, marks| json!({"address": address, "change": {"actions": ["create"], "after": after, "after_sensitive": marks}});
    let plan = json!({"resource_changes": [
        change("random_pet.a", json!({"id": "blue-whale-7"}), json!({"id": true})),
        change("kubernetes_manifest.test", json!({"manifest": manifest}), json!({"manifest": {"metadata": {"labels": {"b": true}}}})),
    ]});
    let share = Analyzer::new().share(&Scenario::new().with(Role::Plan, "plan.json", plan.to_string()), &Keep::None);
    assert!(share.same_verdict && !all_text(&share.scenario).contains("random_pet"));
    assert_eq!(
        verdict(&share.scenario).request.unwrap()["metadata"]["labels"],
        json!({"a": "redacted-1", "b": "redacted-2"})
    );
}

#[test]
fn values_that_reach_a_secret_indirectly_are_found_with_a_report() {
    let config = r#"
        locals { word = "open sesame" }
        resource "kubernetes_manifest" "test" {
          manifest = {
            apiVersion = "v1", kind = "Secret", metadata = { name = "a", namespace = "default" }
            data = { a = base64encode(local.word), b = base64encode(file("b.pem")), c = base64encode("u:${var.token}") }
          }
        }
        variable "token" { default = "t0k3n-value" }"#;
    let scenario =
        Scenario::new().with(Role::Config, "main.tf", config).with(Role::Config, "b.pem", "line one\nline two\n");
    let response = verdict(&scenario).response.unwrap().to_string();
    let share = Analyzer::new().share(&scenario.with(Role::Response, "response.json", response), &Keep::None);
    let text = all_text(&share.scenario);
    assert!(
        ["sesame", "line two", "t0k3n", "b3BlbiBzZXNhbWU", "dTp0MGszbi"].iter().all(|secret| !text.contains(secret)),
        "{text}"
    );
    assert!(share.same_verdict);
}

#[test]
fn a_secret_that_decides_the_verdict_is_named_and_can_be_kept() {
    let config = r#"resource "kubernetes_manifest" "test" {
      manifest = {
        apiVersion = "v1", kind = "ResourceQuota"
        metadata = { name = "a", namespace = "default", annotations = { token = "abc123xyz" } }
        spec = { hard = { cpu = sensitive("1000m") } }
      }
    }"#;
    let (analyzer, scenario) = (Analyzer::new(), Scenario::new().with(Role::Config, "main.tf", config));
    let share = analyzer.share(&scenario, &Keep::None);
    assert!(!share.same_verdict && !all_text(&share.scenario).contains("1000m"));
    assert_eq!(share.secrets.iter().map(|secret| secret.decides).collect::<Vec<_>>(), [false, true]);

    let share = analyzer.share(&scenario, &Keep::Only([share.secrets[1].placeholder.clone()].into()));
    assert!(
        share.same_verdict
            && all_text(&share.scenario).contains("1000m")
            && !all_text(&share.scenario).contains("abc123")
    );
}

#[test]
fn a_placeholder_keeps_the_form_that_the_server_requires() {
    let text = r#"stringData = { ".dockerconfigjson" = "{\"auths\":{\"r\":{\"auth\":\"abc\"}}}" }"#;
    assert_eq!(redacted(text), r#"stringData = { ".dockerconfigjson" = "{}" }"#);
    let text = r#"stringData = { a = "{\"auths\":{\"r\":{\"note\":\"abc\",\"auth\":\"${var.a}\"}}}" }"#;
    assert_eq!(redacted(text), text.replace("abc", "redacted-1"));
}

#[test]
fn a_generated_password_is_secret_without_a_mark() {
    let state = json!({"version": 4, "terraform_version": "1.15.5", "resources": [
        {"mode": "managed", "type": "random_password", "name": "a", "instances": [{"attributes": {"result": "one value"}}]}
    ]});
    let mut scenario = Scenario::new().with(Role::State, "state.json", state.to_string());
    scenario.assumptions.insert("module.m.random_password.b[0].result".into(), "another value".into());
    assert!(!all_text(&scenario.without_secrets(None)).contains(" value"));
}
