//! Links and scenario files: the frozen format, their size, what trimming leaves, and damage.

use std::fs;
use std::path::Path;

use morphscope::{Analyzer, Keep, OpenError, Provenance, Report, Role, Scenario, Snapshot, WebhookBehaviour};
use serde_json::{Value as Json, json};

use crate::case::Case;

const BASE: &str = "https://example.test/morphscope/";

fn golden(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("links").join(name)).unwrap()
}

fn opened(name: &str) -> Snapshot {
    Snapshot::read(&golden(name)).unwrap()
}

/// These files stand for links in other people's issues. Add to them, and never change one.
#[test]
fn golden_links_still_open() {
    for name in ["v1-pod", "v1-every-field"] {
        let file = format!("{name}.morphscope.json");
        assert_eq!(opened(&format!("{name}.txt")), opened(&file));
        assert_eq!(opened(&file).to_file(), golden(&file).replace("\r\n", "\n"));
    }
    let pod = Analyzer::new().analyze(&opened("v1-pod.txt").scenario);
    assert!(pod.resources[0].diagnostics[0].detail.contains(r#"attribute "volumes": tuple required"#));

    let [long, planned] = ["v1-long-schema.txt", "v1-plan.txt"].map(|name| opened(name).scenario);
    assert!(long.sources(Role::Schema).any(|schema| schema.text.len() > 64 << 10));
    assert!(planned.sources(Role::Plan).any(|plan| plan.text.contains("root_module")));
    for scenario in [long, planned] {
        assert_eq!(Analyzer::new().analyze(&scenario).resources[0].outcome, morphscope::Outcome::Applied);
    }

    let Snapshot { scenario, step, .. } = opened("v1-every-field.txt");
    assert_eq!((step, scenario.release.as_deref(), scenario.no_crd_installed), (Some(7), Some("~> 2.25"), true));
    assert_eq!(scenario.resource.as_deref(), Some("kubernetes_manifest.a[\"é\"]"));
    assert_eq!(scenario.assumptions["var.x"], "unknown(string)");
    assert!(scenario.habits.len() == 5 && scenario.habits.contains(&WebhookBehaviour::OmitZero));
    assert_eq!((scenario.inputs.len(), scenario.inputs[2].role), (11, Role::Schema));
    assert_eq!(scenario.inputs[2].provenance, Provenance::Inferred);
    assert_eq!(&*scenario.inputs[0].text, format!("a\r\n{:90}b\n  c\n\n\t✓", ""));
}

#[test]
fn a_link_survives_mail_and_markdown() {
    let (link, snapshot) = (golden("v1-pod.txt").trim().to_owned(), opened("v1-pod.txt"));
    let wrapped =
        link.as_bytes().chunks(72).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join("\r\n> ");
    let fragment = link.split_once('#').unwrap().1.to_owned();
    for text in [wrapped, fragment, format!("<{link}>"), format!("[see]({link})."), link.replace('#', "%23")] {
        assert!(Snapshot::recognises(&text), "{text}");
        assert_eq!(Snapshot::read(&text).as_ref(), Ok(&snapshot), "{text}");
    }
    for text in ["v1.yaml", "# v1.2\nkind: Pod", "#v1.2 of the chart\nkind: Pod", "https://example.test/#lesson=nulls"]
    {
        assert!(!Snapshot::recognises(text), "{text}");
    }
}

#[test]
fn a_cut_or_a_changed_character_is_named() {
    let link = golden("v1-every-field.txt").trim().to_owned();
    let data = link.find("#v1.").unwrap() + 4;
    for at in data..link.len() {
        assert_eq!(Snapshot::read(&link[..at]), Err(OpenError::CutOff), "{at}");
        let other = if &link[at..=at] == "0" { "1" } else { "0" };
        let changed = Snapshot::read(&format!("{}{other}{}", &link[..at], &link[at + 1..]));
        assert_eq!(changed, Err(if &link[at..=at] == "." { OpenError::CutOff } else { OpenError::Damaged }), "{at}");
    }
    assert_eq!(Snapshot::read(&link.replace("#v1.", "#v2.")), Err(OpenError::Newer(2)));
    assert_eq!(Snapshot::read(r#"{"morphscope": 2, "inputs": 0}"#), Err(OpenError::Newer(2)));
    assert_eq!(Snapshot::read(BASE), Err(OpenError::Unrecognised));
    assert!(matches!(Snapshot::read(r#"{"morphscope": 1, "inputs": [{"#), Err(OpenError::Malformed(_))));
}

#[test]
fn unpacking_is_bounded() {
    assert_eq!(Snapshot::read(&golden("too-large.txt")), Err(OpenError::TooLarge));
}

#[test]
fn classic_cases_fit_in_2000_characters_with_their_responses() {
    let analyzer = Analyzer::new();
    let classics: Vec<Case> = Case::all().into_iter().filter(|case| case.name.starts_with("classic-")).collect();
    assert_eq!(classics.len(), 11);
    for case in classics {
        let scenario = case.on("3.1.0").unwrap().given(case.unrecorded(), &[Role::Response]);
        let link = Snapshot::new(analyzer.share(&scenario, &Keep::None).scenario).to_link(BASE);
        assert!(link.len() <= 2000, "{}: {}", case.name, link.len());
    }
}

fn without_places(report: Report) -> Json {
    fn strip(json: &mut Json) {
        match json {
            Json::Array(items) => items.iter_mut().for_each(strip),
            Json::Object(fields) if fields.contains_key("source") && fields.contains_key("start") => *json = Json::Null,
            Json::Object(fields) => fields.values_mut().for_each(strip),
            _ => {}
        }
    }
    let mut json = serde_json::to_value(report.resources).unwrap();
    strip(&mut json);
    json
}

/// What the link holds, after checking that it gives the same report, trace and fixes.
fn shared_text(scenario: &Scenario) -> String {
    let analyzer = Analyzer::new();
    let link = Snapshot::new(analyzer.share(scenario, &Keep::All).scenario).to_link(BASE);
    let opened = Snapshot::read(&link).unwrap().scenario;
    assert_eq!(without_places(analyzer.analyze(&opened)), without_places(analyzer.analyze(scenario)));
    opened.inputs.iter().map(|input| &*input.text).collect()
}

#[test]
fn a_schema_loses_prose_and_other_kinds_and_the_report_is_unchanged() {
    let other =
        Case::named("classic-empty-object-added").file("crd.yaml").unwrap().replace("example.test", "other.test");
    for name in ["classic-empty-list-dropped", "classic-unknown-list-element", "update-element-added"] {
        let mut scenario = Case::named(name).unrecorded();
        let described =
            scenario.inputs[0].text.replace("openAPIV3Schema:\n", "openAPIV3Schema:\n        description: Prose\n");
        scenario.inputs[0].text = format!("{other}---\n{described}").into();
        let text = shared_text(&scenario.with(Role::Schema, "more.yaml", &*other));
        assert!(described.contains("Prose") && !text.contains("Prose") && !text.contains("other.test"), "{text}");
    }
}

#[test]
fn a_plan_and_a_state_lose_other_resources_and_the_report_is_unchanged() {
    let case = Case::named("update-scalar");
    let mut recording = case.on("3.1.0").unwrap();
    let change = json!({"actions": ["create"], "after": {"bucket": "unrelated"}});
    let bucket = json!({"address": "aws_s3_bucket.logs", "type": "aws_s3_bucket", "name": "logs", "change": change});
    recording.json["plan"]["resource_changes"].as_array_mut().unwrap().push(bucket);
    recording.json["plan"]["variables"] = json!({"unrelated": {"value": 1}});
    let stored = json!({"mode": "managed", "type": "aws_s3_bucket", "name": "logs", "instances": [{"attributes": {"id": "unrelated"}}]});
    recording.json["state"]["resources"].as_array_mut().unwrap().push(stored);
    for scenario in [case.cluster(), case.configured()] {
        let text = shared_text(&recording.given(scenario, &[Role::Plan, Role::State]));
        assert!(text.contains("resource_changes") && !text.contains("unrelated"), "{text}");
    }
}

#[test]
fn a_resource_that_the_configuration_refers_to_stays_in_the_plan() {
    let config = r#"resource "kubernetes_manifest" "test" {
      manifest = { apiVersion = "v1", kind = "Namespace", metadata = { name = aws_s3_bucket.used.bucket } }
    }"#;
    let change = |name: &str| json!({"address": format!("aws_s3_bucket.{name}"), "change": {"actions": ["create"], "after": {"bucket": format!("{name}-bucket")}}});
    let plan = json!({"resource_changes": [change("used"), change("other")]}).to_string();
    let text = shared_text(&Scenario::new().with(Role::Config, "main.tf", config).with(Role::Plan, "plan.json", plan));
    assert!(text.contains("used-bucket") && !text.contains("other-bucket"), "{text}");
}
