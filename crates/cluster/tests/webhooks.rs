use morphscope_cluster::{Answer, Apply, Patch, WebhookBehaviour, explain, exposure, simulate};
use serde_json::{Value, json};

use crate::support::{FACTS, Setting, rules};

fn widget() -> Setting {
    let properties = json!({
        "env": {"type": "array", "items": {"type": "string"}},
        "paused": {"type": "boolean"},
        "tuning": {"type": "object", "properties": {"a": {"type": "string"}}},
        "interval": {"type": "string"},
        "label": {"type": "string"},
        "limits": {"type": "object", "additionalProperties": {"x-kubernetes-int-or-string": true}},
        "values": {"type": "object", "x-kubernetes-preserve-unknown-fields": true},
    });
    let spec = json!({"env": [], "paused": false, "interval": "1h", "label": "1h", "limits": {"cpu": "1000m"}, "values": {"a": []}});
    Setting::widget(properties, spec)
}

fn patched(setting: &Setting, patch: Value) -> Answer {
    simulate(&Apply { webhook: Some(&Patch::from_json(&patch).unwrap()), ..setting.apply() }, &FACTS).unwrap()
}

#[test]
fn each_behaviour_changes_its_own_fields_only() {
    let setting = widget();
    let expected = [
        "spec.env webhook-omits-empty",
        "spec.paused webhook-omits-zero",
        "spec.tuning webhook-writes-empty-struct",
        "spec.interval webhook-normalises-duration",
        "spec.limits[\"cpu\"] webhook-normalises-quantity",
    ];
    for (behaviour, expected) in WebhookBehaviour::ALL.into_iter().zip(expected) {
        let answer = simulate(&Apply { behaviours: &[behaviour], ..setting.apply() }, &FACTS).unwrap();
        assert_eq!(rules(&answer), [expected]);
        assert_eq!(exposure(&setting.kind, &setting.answer().response, behaviour), answer.changes);
    }
}

#[test]
fn an_observed_behaviour_is_named_and_not_claimed() {
    let setting = widget();
    let mut observed = setting.request.clone();
    observed["spec"]["interval"] = "1h0m0s".into();
    let answer = explain(&setting.apply(), &observed, &FACTS).unwrap();
    assert_eq!(rules(&answer), ["spec.interval unexplained"]);
    assert!(answer.changes[0].reason.ends_with("It looks like a webhook that normalises durations."));
}

#[test]
fn only_an_add_needs_its_path() {
    let setting = widget();
    assert_eq!(patched(&setting, json!([{"op": "remove", "path": "/spec/absent"}])).changes, []);
    assert!(patched(&setting, json!([{"op": "add", "path": "/spec/absent/a", "value": 1}])).is_refusal());
}

#[test]
fn a_removed_element_is_one_change() {
    let setting =
        Setting::widget(json!({"l": {"type": "array", "items": {"type": "string"}}}), json!({"l": ["a", "b", "c"]}));
    assert_eq!(rules(&patched(&setting, json!([{"op": "remove", "path": "/spec/l/0"}]))), ["spec.l[0] webhook-patch"]);
}

#[test]
fn a_patch_that_doubles_the_object_is_stopped() {
    let copies: Value =
        (0..60).map(|n| json!({"op": "copy", "from": "/spec", "path": format!("/spec/c{n}")})).collect();
    assert!(patched(&widget(), copies).response["message"].as_str().unwrap().ends_with("too large"));
}

#[test]
fn a_bad_patch_names_its_operation() {
    let error = Patch::from_json(&json!([{"op": "remove", "path": "/a"}, {"op": "add", "path": "/a"}])).unwrap_err();
    assert_eq!((error.operation, error.message.as_str()), (Some(1), "Operation 2 of the patch needs a `value`."));
}
