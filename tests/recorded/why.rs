//! The chain behind an unknown or a replacement.

use std::fs;
use std::path::Path;

use morphscope::{Analyzer, PlannedAs, Role, Scenario, Why};

use crate::case::Case;

const ZONES: &str = "module.cluster.random_shuffle.zones";

fn recorded(files: &[(Role, &str)]) -> Scenario {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("resources/set-element");
    files
        .iter()
        .fold(Scenario::new(), |it, (role, name)| it.with(*role, *name, fs::read_to_string(folder.join(name)).unwrap()))
}

fn why(scenario: &Scenario, place: &str) -> Why {
    Analyzer::new().why(scenario, place).unwrap()
}

fn lines(why: &Why) -> Vec<&str> {
    why.chain.iter().map(|link| link.location.as_deref().unwrap_or("")).collect()
}

fn modules() -> Scenario {
    let root = r#"resource "terraform_data" "seed" {
  input = "a"
}
locals {
  names = { fixed = "b", drawn = upper(terraform_data.seed.output), now = timestamp() }
}
module "app" {
  source = "./app"
  names  = local.names
}
resource "aws_instance" "web" {
  ami  = module.app.drawn
  tags = { a = module.app.fixed, at = local.names.now }
}
output "address" {
  value = aws_instance.web.public_ip
}
"#;
    let app = "variable \"names\" {}\noutput \"drawn\" {\n  value = var.names.drawn\n}\noutput \"fixed\" {\n  value = var.names.fixed\n}\n";
    Scenario::new().with(Role::Config, "main.tf", root).with(Role::Config, "app/main.tf", app)
}

#[test]
fn a_configuration_is_followed_through_locals_variables_and_outputs() {
    let answer = why(&modules(), "aws_instance.web.ami");
    assert_eq!(lines(&answer), ["main.tf:1", "main.tf:5", "main.tf:9", "app/main.tf:3", "main.tf:12"]);
    assert_eq!(answer.chain[0].sentence, "`terraform_data.seed` is created in this run, so its `output` is unknown.");
    let fix = answer.fix.unwrap();
    assert!(fix.verified && fix.diff.contains("upper(terraform_data.seed.input)"));
    assert_eq!(why(&modules().with_fix(&fix), "aws_instance.web.ami").planned, PlannedAs::Known);
}

#[test]
fn only_the_member_that_is_asked_about_counts() {
    assert_eq!(why(&modules(), "aws_instance.web.tags.a").planned, PlannedAs::Known);
    assert_eq!(why(&modules(), "local.names.fixed").planned, PlannedAs::Known);
    let now = why(&modules(), "aws_instance.web.tags.at");
    assert!(now.chain[0].sentence.starts_with("`timestamp()`") && now.fix.unwrap().diff.contains("plantimestamp()"));
    assert_eq!(lines(&why(&modules(), "output.address")), ["main.tf:11", "main.tf:16"]);
}

#[test]
fn a_replacement_is_followed_in_each_form_of_a_plan() {
    let (plan, shown) = ((Role::Plan, "plan.json"), (Role::Plan, "plan.txt"));
    let whole = why(&recorded(&[plan, (Role::Config, "main.tf"), (Role::Config, "cluster/main.tf")]), ZONES);
    assert_eq!(lines(&whole), ["main.tf:7", "cluster/main.tf:1", "cluster/main.tf:7", ""]);
    assert_eq!(Vec::from_iter(whole.fix.as_ref().unwrap().files.keys()), ["main.tf"]);
    for (answer, is_shown) in
        [(whole, true), (why(&recorded(&[plan]), ZONES), true), (why(&recorded(&[shown]), ZONES), false)]
    {
        assert_eq!((answer.planned, answer.is_shown), (PlannedAs::Replacement, is_shown));
        let fix = answer.fix.unwrap();
        assert_eq!((&*fix.title, fix.verified), ("Remove `depends_on` from `module \"cluster\"`", false));
    }
}

#[test]
fn a_known_change_that_forces_a_replacement_is_its_own_first_cause() {
    let case = Case::typed("replacement-planned-from-resource");
    let answer =
        why(&case.on("3.1.0").unwrap().given(case.configured(), &[Role::State]), "kubernetes_secret_v1.test.id");
    let forced = "The `type` of `kubernetes_secret_v1.test` changes from `\"Opaque\"` to `\"example.test/token\"`, which forces its replacement.";
    assert_eq!(Vec::from_iter(answer.chain.iter().map(|link| &*link.sentence)), [forced, "So its `id` is unknown."]);
    assert!(answer.fix.unwrap().diff.contains("+    ignore_changes = [type]"));
}

#[test]
fn an_edit_that_would_read_an_object_before_it_exists_is_not_offered() {
    let answer = why(
        &Case::typed("immutable-copied-from-deferred-secret").configured(),
        "kubernetes_config_map_v1.test.immutable",
    );
    let fix = answer.fix.unwrap();
    assert!(fix.verified && fix.title.starts_with("Refer to `kubernetes_secret_v1.source`"), "{}", fix.title);
}

#[test]
fn a_known_value_that_may_not_hold_has_a_chain_too() {
    let answer = why(
        &Case::typed("labels-copied-from-deferred-read").configured(),
        "kubernetes_config_map_v1.test.metadata[0].labels",
    );
    assert_eq!(answer.planned, PlannedAs::Known);
    assert!(answer.chain[1].sentence.starts_with("The plan has its `metadata[0].labels` as null"));
}

#[test]
fn a_manifests_field_is_asked_about_with_or_without_object() {
    let main = r#"resource "terraform_data" "late" {}
resource "kubernetes_manifest" "map" {
  manifest = {
    apiVersion = "v1", kind = "ConfigMap", metadata = { name = "a", namespace = "default" }
    data = { fixed = "a", late = terraform_data.late.id }
  }
}
"#;
    let scenario = Scenario::new().with(Role::Config, "main.tf", main);
    for path in ["object.data.late", "manifest.data.late", "data.late"] {
        assert_eq!(lines(&why(&scenario, &format!("kubernetes_manifest.map.{path}"))), ["main.tf:1", "main.tf:5"]);
    }
    assert_eq!(why(&scenario, "kubernetes_manifest.map.data.fixed").planned, PlannedAs::Known);
    assert!(why(&scenario, "kubernetes_manifest.map.immutable").advice[0].contains("`computed_fields`"));
    assert_eq!(Analyzer::new().unknown_places(&scenario)[0], "kubernetes_manifest.map.manifest.data.late");
}

#[test]
fn each_listed_place_has_a_chain_and_another_is_refused_with_the_nearest() {
    let analyzer = Analyzer::new();
    for scenario in [modules(), recorded(&[(Role::Plan, "plan.json")]), recorded(&[(Role::Plan, "plan.txt")])] {
        let places = analyzer.unknown_places(&scenario);
        assert!(places.len() > 3 && places.iter().all(|place| !why(&scenario, place).chain.is_empty()), "{places:?}");
    }
    let refusal = analyzer.why(&modules(), "aws_instance.wbe.ami").unwrap_err();
    assert!(refusal.hint.unwrap().starts_with("The nearest are `aws_instance.web`"));
}
