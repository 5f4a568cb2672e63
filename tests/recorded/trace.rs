//! What the trace shows, and that it changes nothing.

use morphscope::{Effect, Event, Role, Scenario, Span, Stage};
use serde_json::json;

use crate::case::{Case, traced, verdict};

fn text(scenario: &Scenario, span: Option<Span>) -> &str {
    let span = span.unwrap();
    &scenario.input(span.source).unwrap().text[span.range()]
}

fn find<'a>(trace: &'a [Event], rule: &str, path: &str) -> &'a Event {
    let found = trace.iter().find(|event| event.rule == rule && event.path.to_string() == path);
    found.unwrap_or_else(|| {
        panic!("no {rule} at {path} in {:#?}", trace.iter().map(|it| &it.sentence).collect::<Vec<_>>())
    })
}

#[test]
fn a_trace_is_in_order_marks_the_failure_and_changes_no_result() {
    for case in Case::all() {
        let scenario = case.unrecorded();
        let mut report = traced(&scenario);
        assert!(report.trace.is_sorted_by_key(|event| event.stage), "{}", case.name);
        assert_eq!(report.failure_step.is_some(), report.outcome.is_failure(), "{}", case.name);
        assert!(report.trace.iter().all(|event| !event.sentence.is_empty()), "{}", case.name);

        (report.trace, report.stages, report.failure_step, report.cause_step) = Default::default();
        assert_eq!(json!(report), json!(verdict(&scenario)), "{}", case.name);
    }
}

#[test]
fn a_grown_tuple_is_traced_back_to_its_free_form_field_and_the_added_element() {
    let recording = Case::named("classic-pod-volume-injected").on("3.1.0").unwrap();
    let report = traced(&recording.given(recording.case.configured(), &[Role::Response]));
    assert!(report.diagnostics[0].detail.contains(r#"attribute "volumes": tuple required"#));

    assert!(find(&report.trace, "array-to-tuple", "spec.volumes").sentence.contains(".fieldsV1` in it is free-form"));
    assert_eq!(find(&report.trace, "element-injected", "spec.volumes[1]").stage, Stage::Cluster);
    let failure = &report.trace[report.failure_step.unwrap()];
    assert_eq!((failure.rule, failure.path.to_string().as_str()), ("type-changed", "spec.volumes"));

    // Terraform's message hides the mount that was added too.
    let paths: Vec<&str> = report.differences.iter().map(|difference| difference.path.as_str()).collect();
    assert_eq!(paths, ["spec.containers[0].volumeMounts[1]", "spec.volumes[1]"]);
}

#[test]
fn a_step_points_at_the_manifest_and_the_schema() {
    let scenario = Case::named("release-list-for-string").configured();
    let report = traced(&scenario);
    let failure = find(&report.trace, "incompatible", "spec.a");
    assert_eq!(failure.effect, Effect::Failure);
    assert_eq!(text(&scenario, failure.source), r#"tolist(["x"])"#);
    assert_eq!(text(&scenario, failure.schema), "a: {type: string}");

    let reached: Vec<Stage> = report.stages.iter().filter(|it| it.effect.is_some()).map(|it| it.stage).collect();
    assert_eq!(reached, [Stage::Evaluate, Stage::Validate, Stage::ResolveType, Stage::Morph]);
}

#[test]
fn a_perpetual_diff_names_its_field() {
    let main = Case::named("release-rename").file("main.tf").unwrap().replace(r#"a = "x""#, "a = null");
    let report = traced(&Case::named("release-rename").cluster().with(Role::Config, "main.tf", main));
    assert_eq!(report.next_plan_differences.iter().map(|it| it.path.as_str()).collect::<Vec<_>>(), ["spec.a"]);
    assert_eq!(find(&report.trace, "perpetual-diff", "spec.a").stage, Stage::NextPlan);
}
