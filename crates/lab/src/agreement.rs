//! Holds Morphscope against a recording, through the report's JSON form.
//!
//! A case is analysed twice. The replay is given the real response, and must match in outcome, words, plan and
//! request. The prediction is not, and must match in outcome, words and next plan. A typed case is analysed once,
//! and must match in outcome, words, plan and next plan.

use std::fmt;
use std::sync::LazyLock;

use morphscope::{Analyzer, Role, Scenario};
use regex_lite::Regex;
use serde_json::{Value, json};

use crate::Case;
use crate::api::{items, text};

/// The provider crashed and Terraform showed no text. Any panic matches it.
pub const UNPRINTED_PANIC: &str = "<not printed>";
const SHOWN_CHARACTERS: usize = 600;

/// UIDs, allocated addresses, the token volume's suffix and node ports.
static RANDOM: LazyLock<Regex> = LazyLock::new(|| {
    let pattern =
        r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|10\.96\.\d+\.\d+|kube-api-access-\w{5}|NumberIntVal\(3[0-2]\d{3}\)";
    Regex::new(pattern).expect("the pattern is valid")
});

#[derive(Clone, Debug, PartialEq)]
pub struct Disagreement {
    /// What differs, as in `replay outcome`.
    pub topic: String,
    pub ours: String,
    pub real: String,
}

pub fn check(case: &Case, recording: &Value) -> Option<Disagreement> {
    if case.is_typed() {
        return typed(case, recording).err();
    }
    replay(case, recording).and_then(|()| predict(case, recording)).err()
}

/// The `main.tf` of a typed case's first verified fix.
pub fn first_fix(case: &Case, recording: &Value) -> Option<String> {
    let report = Analyzer::new().analyze(&scenario(case, recording, Role::Webhook, &Value::Null));
    let mut fixes = report.resources.iter().flat_map(|it| &it.findings).flat_map(|it| &it.fixes);
    fixes.find(|fix| fix.verified)?.files.get("main.tf").cloned()
}

fn typed(case: &Case, real: &Value) -> Result<(), Disagreement> {
    let ours = analyse(case, real, Role::Webhook, &Value::Null)?;
    expect("outcome", &ours["outcome"], &real["outcome"])
        .map_err(|it| Disagreement { real: format!("{} {}", it.real, real["diagnostics"]), ..it })?;
    expect_words("words", &ours, real, false)?;
    if let Some(resource) = items(&real["plan"]["resource_changes"]).iter().find(|it| it["address"] == ours["address"])
    {
        let (ours, real) = (&ours["planned"], &resource["change"]);
        expect("actions", &ours["actions"], &real["actions"])?;
        let [ours, real] = [ours, real].map(|it| with_unknowns(&it["after"], &it["after_unknown"]));
        expect("plan", &ours, &real)?;
    }
    // The recording has that of the whole configuration, in which only this resource can fail to settle.
    real.get("next_plan").map_or(Ok(()), |next| expect("next plan", &ours["next_plan"], next))
}

fn replay(case: &Case, real: &Value) -> Result<(), Disagreement> {
    let ours = analyse(case, real, Role::Response, &real["response"])?;
    expect("replay outcome", &ours["outcome"], &real["outcome"])?;
    if !failed_dry_run(real) {
        expect_words("replay words", &ours, real, false)?;
    }
    if let Some(resource) =
        items(&real["plan"]["resource_changes"]).iter().rfind(|it| it["type"] == "kubernetes_manifest")
    {
        let (ours, real) = (&ours["planned"], &resource["change"]);
        expect("replay actions", &ours["actions"], &real["actions"])?;
        let real = with_unknowns(&real["after"]["object"], &real["after_unknown"]["object"]);
        expect("replay plan", &with_unknowns(&ours["after"], &ours["after_unknown"]), &real)?;
    }
    real.get("request").map_or(Ok(()), |request| expect("replay request", &ours["request"], request))
}

fn predict(case: &Case, real: &Value) -> Result<(), Disagreement> {
    let ours = analyse(case, real, Role::Webhook, &case.settings["webhook"])?;
    expect("predicted outcome", &ours["outcome"], &real["outcome"])?;
    if real["response"]["kind"] != "Status" && !failed_dry_run(real) {
        expect_words("predicted words", &ours, real, true)?;
    }
    real.get("next_plan").map_or(Ok(()), |next| expect("predicted next plan", &ours["next_plan"], next))
}

fn failed_dry_run(recording: &Value) -> bool {
    items(&recording["diagnostics"]).iter().any(|it| text(&it["summary"]).starts_with("Dry-run failed"))
}

/// The report on the case's first manifest, or on its typed resource named `test`, with one more input.
fn analyse(case: &Case, recording: &Value, role: Role, extra: &Value) -> Result<Value, Disagreement> {
    let scenario = scenario(case, recording, role, extra);
    let report = json!(Analyzer::new().analyze_with(&scenario, morphscope::Options::verdict_only()));
    expect("input problems", &report["problems"], &json!([]))?;
    let tested =
        items(&report["resources"]).iter().filter(|it| !case.is_typed() || text(&it["address"]).contains(".test"));
    Ok(tested.min_by_key(|it| case.is_typed() && it["outcome"] == "applied").cloned().unwrap_or_default())
}

fn scenario(case: &Case, recording: &Value, role: Role, extra: &Value) -> Scenario {
    let json = |value: &Value| (!value.is_null()).then(|| value.to_string());
    let inputs = [
        (Role::Config, "main.tf", Some(case.main.clone())),
        (Role::Config, "manifest.yaml", case.manifest.clone()),
        (Role::Schema, "crd.yaml", case.crd.clone()),
        (Role::State, "state.json", json(&recording["state"])),
        (Role::Live, "live.json", json(&recording["live"])),
        (role, "cluster.json", json(extra)),
    ];
    let mut scenario = Scenario::new();
    for (role, name, text) in inputs {
        scenario.inputs.extend(text.map(|text| morphscope::Input::new(role, name, text)));
    }
    scenario.release = Some(text(&recording["provider"]).into());
    scenario.kubernetes = recording["kubernetes"].as_str().map(str::to_owned);
    scenario.no_crd_installed = case.settings["crd_installed"] == false;
    scenario
}

/// What was printed, in a fixed order. A warning is printed once for each planning call, and counts once.
pub fn words(result: &Value, mask: bool) -> Vec<String> {
    if let Some(panic) = result["panic"].as_str() {
        return vec![format!("panic: {panic}")];
    }
    let line = |it: &Value| format!("{}: {}: {}", text(&it["severity"]), text(&it["summary"]), text(&it["detail"]));
    let masked = |line: String| if mask { RANDOM.replace_all(&line, "*").into_owned() } else { line };
    let mut lines: Vec<String> = items(&result["diagnostics"]).iter().map(line).map(masked).collect();
    lines.sort();
    lines.dedup_by(|a, b| a == b && a.starts_with("warning"));
    lines
}

/// Go's map order picks one of several errors, so any of ours may match any of theirs.
fn expect_words(topic: &str, ours: &Value, real: &Value, mask: bool) -> Result<(), Disagreement> {
    let variants = |result: &Value| -> Vec<_> {
        [result].into_iter().chain(items(&result["alternatives"])).map(|variant| words(variant, mask)).collect()
    };
    let (our_words, real_words) = (variants(ours), variants(real));
    let can_panic = our_words.iter().flatten().any(|line| line.starts_with("panic: "));
    if (real["panic"] == UNPRINTED_PANIC && can_panic) || our_words.iter().any(|words| real_words.contains(words)) {
        return Ok(());
    }
    expect(topic, &json!(our_words[0]), &json!(real_words[0]))
}

fn with_unknowns(value: &Value, unknown: &Value) -> Value {
    match value {
        _ if *unknown == true => "<unknown>".into(),
        Value::Array(items) => (0..).zip(items).map(|(index, item)| with_unknowns(item, &unknown[index])).collect(),
        Value::Object(members) => {
            let keys = members.keys().chain(unknown.as_object().into_iter().flat_map(|it| it.keys()));
            keys.map(|key| (key.clone(), with_unknowns(&value[key], &unknown[key]))).collect()
        }
        _ => value.clone(),
    }
}

fn expect(topic: &str, ours: &Value, real: &Value) -> Result<(), Disagreement> {
    let show = |value: Option<&Value>| {
        value.map_or("nothing".into(), |it| it.to_string().chars().take(SHOWN_CHARACTERS).collect())
    };
    match first_difference(Some(ours), Some(real)) {
        Some((at, ours, real)) => {
            Err(Disagreement { topic: topic.into(), ours: format!("{at} {}", show(ours)), real: show(real) })
        }
        None => Ok(()),
    }
}

type Difference<'a> = (String, Option<&'a Value>, Option<&'a Value>);

fn first_difference<'a>(ours: Option<&'a Value>, real: Option<&'a Value>) -> Option<Difference<'a>> {
    let below = |step: String, (at, ours, real): Difference<'a>| (step + &at, ours, real);
    match (ours, real) {
        (Some(Value::Object(a)), Some(Value::Object(b))) => a
            .keys()
            .chain(b.keys())
            .find_map(|key| Some(below(format!(".{key}"), first_difference(a.get(key), b.get(key))?))),
        (Some(Value::Array(a)), Some(Value::Array(b))) if a.len() == b.len() => (0..a.len())
            .find_map(|index| Some(below(format!("[{index}]"), first_difference(a.get(index), b.get(index))?))),
        (Some(Value::Number(a)), Some(Value::Number(b))) if a.as_i128() == b.as_i128() && a.as_f64() == b.as_f64() => {
            None
        }
        _ => (ours != real).then_some((String::new(), ours, real)),
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the {}\n    ours: {}\n    real: {}", self.topic, self.ours.trim_start(), self.real)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(details: &[&str]) -> Value {
        json!({"diagnostics": details.iter().map(|it| json!({"severity": "error", "summary": "s", "detail": it})).collect::<Vec<_>>()})
    }

    #[test]
    fn words_match_in_any_order_and_only_then() {
        assert_eq!(expect_words("words", &printed(&["a", "b"]), &printed(&["b", "a"]), false), Ok(()));
        assert!(expect_words("words", &printed(&["a"]), &printed(&["a", "a"]), false).is_err());
    }

    #[test]
    fn random_values_are_masked_only_in_a_prediction() {
        let (ours, real) = (printed(&["now 10.96.0.100"]), printed(&["now 10.96.7.12"]));
        assert_eq!(expect_words("words", &ours, &real, true), Ok(()));
        assert!(expect_words("words", &ours, &real, false).is_err());
    }

    #[test]
    fn null_differs_from_absent() {
        let found = expect("plan", &json!({"a": [{"b": null}]}), &json!({"a": [{}]})).unwrap_err();
        assert_eq!((found.ours.as_str(), found.real.as_str()), (".a[0].b null", "nothing"));
    }
}
