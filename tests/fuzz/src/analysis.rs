//! A whole scenario, through every stage, the causes and the fixes.

use morphscope::{Analyzer, Options, Report};
use serde_json::{Value as Json, json};

use crate::archive::{self, part};
use crate::{material, report};

pub fn check(bytes: &[u8]) {
    thread_local!(static ANALYZER: Analyzer = Analyzer::new());
    let scenario = archive::scenario(bytes);
    // The analyzer outlives its inputs, as on the page.
    ANALYZER.with(|analyzer| {
        let full = analyzer.analyze(&scenario);
        report::check(&scenario, &full);
        let plain = analyzer.analyze_with(&scenario, Options::verdict_only());
        assert_eq!(verdicts(&full), verdicts(&plain), "tracing changed the result");
    });
}

pub(crate) fn verdicts(report: &Report) -> Vec<Json> {
    let verdict = |it: &morphscope::ResourceReport| {
        json!([it.address, it.outcome, it.diagnostics, it.panic, it.request, it.response, it.next_plan])
    };
    report.resources.iter().map(verdict).collect()
}

pub fn seeds() -> Vec<String> {
    let json_part =
        |role: &str, json: &Json| if json.is_null() { String::new() } else { part(role, &json.to_string()) };
    let mut seeds = Vec::new();
    for case in material::cases() {
        let (configuration, schema) = (case.configuration(), case.part("schema", "crd.yaml"));
        let (before, webhook) = (case.part("before", "before.tf"), json_part("webhook", &case.about()["webhook"]));
        seeds.push(format!("{configuration}{schema}{before}{webhook}"));
        seeds.push(format!("{configuration}{schema}{}", part("habit", "omit-empty")));
        for (release, recording) in case.recordings() {
            let recorded = |roles: &[&str]| roles.iter().map(|role| json_part(role, &recording[role])).collect();
            let (objects, plan): (String, String) = (recorded(&["state", "live", "response"]), recorded(&["plan"]));
            seeds.push(format!("{configuration}{schema}{objects}{}", part("release", &release)));
            seeds.extend((!plan.is_empty()).then(|| format!("{schema}{plan}")));
        }
    }
    seeds
}
