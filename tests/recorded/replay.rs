//! Every recording, replayed with more or less of what the real run saw.

use std::sync::LazyLock;

use morphscope::{ResourceReport, Role};
use regex_lite::Regex;
use serde_json::{Value as Json, json};

use crate::case::{Recording, verdict};

type Checked = Result<(), String>;

#[test]
fn with_the_response_everything_is_as_recorded() {
    check_all(|recording| {
        let ours = verdict(&recording.given(recording.case.configured(), &[Role::State, Role::Live, Role::Response]));
        same_verdict(&ours, recording, false)?;
        let mut changes = recording.json["plan"]["resource_changes"].as_array().into_iter().flatten();
        let change = changes.rfind(|it| it["type"] == "kubernetes_manifest").map_or(&Json::Null, |it| &it["change"]);
        if !change.is_null() {
            let mut real = json!({
                "actions": change["actions"],
                "after": change["after"]["object"],
                "after_unknown": change["after_unknown"]["object"],
            });
            let mut planned = json!(ours.planned);
            // Terraform leaves the mask out of a plan that is wholly known.
            if ours.planned.as_ref().is_some_and(|it| it.object.is_wholly_known()) {
                (planned["after_unknown"], real["after_unknown"]) = Default::default();
            }
            same("the plan", &planned, &real)?;
        }
        // A request that the provider's own client refuses is never seen.
        if recording.json["request"].is_null() {
            Ok(())
        } else {
            same("the request", &json!(ours.request), &recording.json["request"])
        }
    });
}

#[test]
fn without_the_response_the_verdict_is_predicted() {
    check_all(|recording| {
        let scenario =
            recording.given(recording.case.with_webhook(recording.case.configured()), &[Role::State, Role::Live]);
        same_verdict(&verdict(&scenario), recording, true)
    });
}

#[test]
fn the_previous_configuration_stands_in_for_the_state() {
    check_all(|recording| match recording.case.file("before.tf") {
        Some(_) => same_verdict(&verdict(&recording.given(recording.case.unrecorded(), &[])), recording, true),
        None => Ok(()),
    });
}

fn check_all(check: impl Fn(&Recording) -> Checked) {
    let miss = |it: &Recording| check(it).err().map(|miss| format!("{} on {}: {miss}", it.case.name, it.release));
    let misses: Vec<String> = Recording::all().iter().filter_map(miss).collect();
    assert!(misses.is_empty(), "{} recordings differ:\n{}", misses.len(), misses.join("\n"));
}

fn same_verdict(ours: &ResourceReport, recording: &Recording, is_simulated: bool) -> Checked {
    let real = &recording.json;
    same("the outcome", &json!(ours.outcome), &real["outcome"])?;
    if !real["next_plan"].is_null() {
        same("the next plan", &json!(ours.next_plan), &real["next_plan"])?;
    }
    // Terraform sometimes loses a panic's text, and the model does not promise the server's own words.
    if real["panic"] == "<not printed>" && ours.panic.is_some() || is_simulated && real["response"]["kind"] == "Status"
    {
        return Ok(());
    }
    let (ours, real) = (variants(&json!(ours), is_simulated), variants(real, is_simulated));
    if ours.iter().any(|words| real.contains(words)) {
        Ok(())
    } else {
        same("the words", &json!(ours[0]), &json!(real[0]))
    }
}

/// What the API server draws at random: UUIDs, cluster addresses, the token volume's name and node ports.
static RANDOM: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|10\.96\.\d+\.\d+|kube-api-access-\w{5}|Val\(3[0-2]\d{3}\)")
        .unwrap()
});

/// Each way of printing the result, as sorted lines in which a warning stands once.
fn variants(result: &Json, masks_random: bool) -> Vec<Vec<String>> {
    let lines = |printed: &Json| {
        if let Some(panic) = printed["panic"].as_str() {
            return vec![panic.to_owned()];
        }
        let line = |it: &Json| ["severity", "summary", "detail"].map(|key| it[key].as_str().unwrap()).join(": ");
        let mask = |line: String| if masks_random { RANDOM.replace_all(&line, "*").into_owned() } else { line };
        let mut lines: Vec<String> = printed["diagnostics"].as_array().unwrap().iter().map(line).map(mask).collect();
        lines.sort();
        lines.dedup_by(|one, other| one == other && one.starts_with("warning"));
        lines
    };
    [result].into_iter().chain(result["alternatives"].as_array().into_iter().flatten()).map(lines).collect()
}

/// Names the first place at which two values differ.
fn same(what: &str, ours: &Json, real: &Json) -> Checked {
    match (ours, real) {
        (Json::Object(left), Json::Object(right)) if left.keys().eq(right.keys()) => {
            left.iter().try_for_each(|(key, ours)| same(&format!("{what}.{key}"), ours, &right[key]))
        }
        (Json::Array(left), Json::Array(right)) if left.len() == right.len() => {
            (0..left.len()).try_for_each(|index| same(&format!("{what}[{index}]"), &left[index], &right[index]))
        }
        (Json::Number(left), Json::Number(right)) if left.is_f64() && left.as_f64() == right.as_f64() => Ok(()),
        _ if ours == real => Ok(()),
        _ => Err(format!("{what}\n  ours: {:.1500}\n  real: {:.1500}", ours.to_string(), real.to_string())),
    }
}
