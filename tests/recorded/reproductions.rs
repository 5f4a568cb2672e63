//! Minimising and exporting.

use morphscope::{Analyzer, Export, Keep, Role, Scenario, Unreproducible};

use crate::case::{Case, Recording, verdict};

fn text_of(scenario: &Scenario, role: Role) -> String {
    scenario.sources(role).map(|source| source.text.to_string()).collect()
}

/// An export as the real tools would be given it.
fn unpacked(export: &Export) -> Scenario {
    export.files.iter().fold(Scenario::new(), |scenario, (path, text)| match (&**path, path.strip_prefix("before/")) {
        ("README.md" | "expected.txt", _) => scenario,
        ("crd.yaml", _) => scenario.with(Role::Schema, path, &**text),
        ("webhook.json", _) => scenario.with(Role::Webhook, path, &**text),
        (_, Some(name)) => scenario.with(Role::Before, name, &**text),
        (_, None) => scenario.with(Role::Config, path, &**text),
    })
}

fn failing_classics() -> Vec<Recording> {
    let classics = Case::all().into_iter().filter(|case| case.name.starts_with("classic-"));
    let failing: Vec<_> =
        classics.filter_map(|case| case.on("3.1.0")).filter(|it| it.json["outcome"] != "applied").collect();
    assert_eq!(failing.len(), 7);
    failing
}

#[test]
fn a_minimal_case_keeps_only_the_way_to_the_failure() {
    let case = Case::named("classic-empty-list-dropped");
    let scenario = Analyzer::new().minimise(&case.unrecorded()).unwrap().scenario;
    let (config, schema) = (text_of(&scenario, Role::Config), text_of(&scenario, Role::Schema));
    assert!(
        config.contains(
            "    spec = {\n      template = {\n        spec = {\n          env = []\n        }\n      }\n    }\n"
        ),
        "{config}"
    );
    assert!(["tolerations", "replicas", "valueFrom"].iter().all(|field| !schema.contains(field)), "{schema}");
    assert!(verdict(&scenario).diagnostics[0].detail.contains(".object.spec.template.spec.env: was cty.ListValEmpty("));

    let again = Analyzer::new().minimise(&scenario).unwrap();
    assert_eq!(again.bytes_after, again.bytes_before);
}

#[test]
fn a_plan_and_a_response_are_minimised_to_a_configuration_and_a_patch() {
    let case = Case::named("classic-empty-list-dropped");
    let given = case.on("3.1.0").unwrap().given(case.cluster(), &[Role::Plan, Role::Response]);
    let scenario = Analyzer::new().minimise(&given).unwrap().scenario;
    assert_eq!(
        scenario.inputs.iter().map(|input| input.role).collect::<Vec<_>>(),
        [Role::Config, Role::Schema, Role::Webhook]
    );
    assert!(text_of(&scenario, Role::Webhook).contains("/spec/template/spec/env"));
    assert!(!text_of(&scenario, Role::Config).contains("tolerations"));
}

#[test]
fn a_cut_never_leaves_a_reference_dangling() {
    let scenario = Analyzer::new().minimise(&Case::named("classic-unknown-annotation").configured()).unwrap().scenario;
    assert!(text_of(&scenario, Role::Config).contains(r#"resource "terraform_data""#));
}

#[test]
fn there_must_be_something_to_reproduce() {
    let minimise = |scenario: Scenario| Analyzer::new().minimise(&scenario).unwrap_err();
    let mut without_schema = Case::named("classic-empty-list-dropped").configured();
    assert_eq!(minimise(without_schema.clone()), Unreproducible::NoFailure);
    without_schema.inputs.remove(0);
    assert!(matches!(minimise(without_schema), Unreproducible::Undetermined(_)));
    assert_eq!(minimise(Scenario::new()), Unreproducible::NoManifest);
}

#[test]
fn exports_promise_the_recorded_errors_and_give_them() {
    for recording in failing_classics() {
        let case = &recording.case;
        let export =
            Analyzer::new().export(&recording.given(case.configured(), &[Role::Response]), &Keep::None).unwrap();
        assert!(export.files["main.tf"].contains(r#"version = "3.1.0""#));
        assert!(export.files["main.tf"].ends_with(&case.file("main.tf").unwrap()), "{}", case.name);
        let needs_webhook = case.file("case.json").unwrap().contains("\"webhook\"");
        assert_eq!(export.files.contains_key("webhook.json"), needs_webhook, "{}", case.name);
        assert_eq!(export.files["README.md"].contains("needs a webhook"), needs_webhook);

        let replayed = verdict(&unpacked(&export));
        assert_eq!(serde_json::to_value(replayed.outcome).unwrap(), recording.json["outcome"]);
        assert_eq!(replayed.diagnostics, verdict(&case.unrecorded()).diagnostics);
        assert!(replayed.diagnostics.iter().all(|it| export.files["expected.txt"].contains(it.detail.trim_end())));
    }
}

#[test]
fn a_manifest_that_cannot_run_alone_is_written_with_its_types() {
    let config = r#"
        variable "empty" {
          type    = object({ list = list(object({ a = number })), map = map(bool), none = optional(set(string)) })
          default = { list = [], map = {} }
        }
        resource "kubernetes_manifest" "test" {
          manifest = {
            apiVersion = "v1", kind = "ConfigMap", metadata = { name = module.app.name, namespace = "a" }
            data = { typed = module.app.typed, untyped = module.app.untyped, "a.b" = "$${x}\n" }
            other = [var.empty, tostring(null), null, toset(["a"]), tomap({ a = 0.1 })]
          }
          computed_fields = ["data"]
        }"#;
    let mut scenario = Scenario::new().with(Role::Config, "main.tf", config);
    let assumed = [("name", "web"), ("typed", "unknown(string, \"later\")"), ("untyped", "unknown")];
    scenario.assumptions.extend(assumed.map(|(name, value)| (format!("module.app.{name}"), value.to_owned())));

    let export = Analyzer::new().export(&scenario, &Keep::None).unwrap();
    assert!(
        !export.files["main.tf"].contains("module.")
            && export.files["main.tf"].contains(r#"computed_fields = ["data"]"#)
    );
    assert!(export.files["README.md"].contains("kubectl create namespace a\n"));
    let [original, exported] = [scenario, unpacked(&export)].map(|it| verdict(&it).values.manifest.unwrap());
    assert_eq!((exported.ty(), exported.to_string()), (original.ty(), original.to_string()));
}

#[test]
fn an_update_is_exported_with_the_configuration_before_it() {
    let case = Case::named("update-element-added");
    let scenario = case.on("3.1.0").unwrap().given(case.configured(), &[Role::State, Role::Live]);
    let export = Analyzer::new().export(&scenario, &Keep::None).unwrap();
    assert!(export.files["README.md"].contains("terraform -chdir=before apply"));
    let [original, exported] = [scenario, unpacked(&export)].map(|it| verdict(&it));
    assert_eq!((exported.outcome, exported.request), (original.outcome, original.request));
}

#[test]
fn an_archive_holds_no_name_that_leaves_its_folder() {
    let config = r#"resource "kubernetes_manifest" "test" { manifest = yamldecode(file("../up.yaml")) }"#;
    let manifest = "{apiVersion: v1, kind: Namespace, metadata: {name: a}}";
    let scenario = Scenario::new().with(Role::Config, "main.tf", config).with(Role::Config, "../up.yaml", manifest);
    let export = Analyzer::new().export(&scenario, &Keep::None).unwrap();
    assert_eq!(Vec::from_iter(export.files.keys()), ["README.md", "expected.txt", "main.tf"]);

    let zip = export.to_zip();
    let number =
        |at: usize, width: usize| zip[at..at + width].iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte));
    let (count, directory) = (number(zip.len() - 12, 2), number(zip.len() - 6, 4));
    assert_eq!((count, &zip[directory..directory + 4]), (3, &b"PK\x01\x02"[..]));
    let (name, size) = (30 + number(26, 2), number(18, 4));
    assert_eq!(
        &zip[30..name + size],
        format!("morphscope-namespace/README.md{}", export.files["README.md"]).as_bytes()
    );
}
