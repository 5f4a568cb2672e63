//! The life of a field, against the recordings.

use morphscope::{Analyzer, Effect, Field, FieldStage, Fields, Options, Presence, ResourceReport, Role, Scenario};

use crate::case::{Case, analysed};

fn explained() -> Options {
    let mut options = Options::verdict_only();
    (options.trace, options.findings) = (true, true);
    options
}

fn report(scenario: &Scenario) -> ResourceReport {
    analysed(scenario, explained())
}

fn of_case(name: &str) -> ResourceReport {
    report(&Case::named(name).unrecorded())
}

fn wrong_row(field: &Field) -> Option<(FieldStage, Effect)> {
    field.rows.iter().find_map(|row| Some((row.stage, row.goes_wrong?)))
}

#[test]
fn the_field_at_fault_is_marked_where_it_first_goes_wrong() {
    for (case, path, stage) in [
        ("classic-pod-volume-injected", "spec.volumes", FieldStage::Returned),
        ("classic-empty-list-dropped", "spec.template.spec.env", FieldStage::Returned),
        ("classic-unknown-annotation", "metadata.annotations[\"eks.amazonaws.com/role-arn\"]", FieldStage::Written),
        ("morph-bad-number", "spec.i", FieldStage::Morphed),
    ] {
        let report = of_case(case);
        assert_eq!(report.field_at_fault().as_deref(), Some(path), "{case}");
        assert_eq!(wrong_row(&report.field(path).unwrap()), Some((stage, Effect::Failure)), "{case}");
        assert_eq!(wrong_row(&report.field("metadata.name").unwrap()), None, "{case}");
    }
}

#[test]
fn an_added_element_goes_wrong_and_its_neighbour_does_not() {
    let report = of_case("classic-pod-volume-injected");
    let wrong = |path| wrong_row(&report.field(path).unwrap()).map(|(stage, _)| stage);
    assert_eq!(["spec.volumes[0].name", "spec.volumes[1].name"].map(wrong), [None, Some(FieldStage::Returned)]);
}

#[test]
fn every_failure_about_a_field_has_one_wrong_row_that_leads_to_a_step() {
    let (mut marked, mut unmarked) = (0, Vec::new());
    for case in Case::all() {
        let report = Analyzer::new().analyze_with(&case.unrecorded(), explained());
        for resource in report.resources.iter().filter(|resource| resource.outcome.is_failure()) {
            let Some(path) = resource.field_at_fault() else { continue };
            let field = resource.field(&path).unwrap();
            assert_eq!(field.path, path);
            let wrong: Vec<_> = field.rows.iter().filter(|row| row.goes_wrong.is_some()).collect();
            if !matches!(wrong[..], [row] if row.step.is_some() && row.reason.is_some()) {
                unmarked.push(case.name.clone());
            }
            marked += 1;
        }
    }
    assert!(marked > 100 && unmarked.is_empty(), "{unmarked:?}");
}

#[test]
fn what_is_sent_and_returned_is_what_was_recorded() {
    let recording = Case::named("builtin-resourcequota").on("3.1.0").unwrap();
    let report = report(&recording.case.configured());
    for (name, sent) in recording.json["request"]["spec"]["hard"].as_object().unwrap() {
        let field = report.field(&format!("spec.hard.{name}")).unwrap();
        let value = |stage| field.rows.iter().find(|row| row.stage == stage).unwrap().value.clone().unwrap();
        let returned = &recording.json["response"]["spec"]["hard"][name];
        assert_eq!((value(FieldStage::Sent), value(FieldStage::Returned)), (sent.to_string(), returned.to_string()));
    }
}

#[test]
fn a_path_may_be_spelt_as_people_spell_it() {
    let report = of_case("classic-pod-volume-injected");
    let found = |text| report.field(text).map(|field| field.path);
    for text in [".object.spec.volumes[0].name", "manifest.spec.volumes.0.name", " spec[\"volumes\"][*].name "] {
        assert_eq!(found(text).as_deref(), Some("spec.volumes[0].name"), "{text}");
    }
    for text in ["", ".", "spec.volume", "spec.volumes[", "spec[\"volumes", "spec.volumes.name", "spec..é"] {
        assert_eq!(found(text), None, "{text}");
    }
    let annotated = of_case("classic-unknown-annotation");
    assert_eq!(
        annotated.field("metadata.annotations.eks.amazonaws.com/role-arn").map(|it| it.path),
        annotated.field_at_fault()
    );
}

#[test]
fn a_field_that_is_not_written_has_its_type_and_can_be_found() {
    let report = of_case("classic-pod-volume-injected");
    assert_eq!(report.search_fields("DNSpolicy", 5), ["spec.dnsPolicy"]);
    assert_eq!(report.search_fields("volumes name", 1), ["spec.volumes[0].name"]);
    let rows = report.field("spec.hostAliases").unwrap().rows;
    assert_eq!((rows[0].presence, rows[2].ty.as_deref()), (Presence::Absent, Some("list(object)")));
}

#[test]
fn a_sensitive_value_is_in_no_row() {
    let main = r#"resource "kubernetes_manifest" "test" {
      manifest = { apiVersion = "v1", kind = "ConfigMap", metadata = { name = "a", namespace = "b" }, data = { k = sensitive("hunter2") } }
    }"#;
    let report = report(&Scenario::new().with(Role::Config, "main.tf", main));
    for path in ["data", "data.k"] {
        let rows = format!("{:?}", report.field(path).unwrap().rows);
        assert!(rows.contains("(sensitive value)") && !rows.contains("hunter2"), "{rows}");
    }
}

#[test]
fn every_written_field_has_its_type_and_its_place() {
    let fields = of_case("classic-pod-volume-injected").typed_fields(1000);
    let ty = |path: &str| fields.iter().find(|field| field.path == path).unwrap().ty.clone().unwrap();
    assert_eq!(["spec.volumes", "spec.containers", "metadata.name"].map(ty), ["tuple[1]", "list(object)", "string"]);
    assert!(fields.iter().all(|field| field.span.is_some()));
}
