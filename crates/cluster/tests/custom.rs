use morphscope_cluster::{Apply, simulate};
use serde_json::{Value, json};

use crate::support::{FACTS, Setting, rules};

fn refusal(field: Value, value: Value) -> String {
    let answer = Setting::widget(json!({"a": field}), json!({"a": value})).answer();
    answer.response["message"].as_str().unwrap().replace("Widget.example.test \"demo\" is invalid: ", "")
}

#[test]
fn defaults_are_filled_and_undeclared_content_is_pruned() {
    let properties = json!({
        "bare": {"type": "object"},
        "free": {"type": "object", "x-kubernetes-preserve-unknown-fields": true},
        "outer": {"type": "object", "default": {}, "properties": {"inner": {"type": "integer", "default": 3}}},
    });
    let answer = Setting::widget(properties, json!({"bare": {"a": 1}, "free": {"a": 1}})).answer();
    assert_eq!(answer.response["spec"], json!({"bare": {}, "free": {"a": 1}, "outer": {"inner": 3}}));
    assert_eq!(rules(&answer), ["spec.bare.a pruned", "spec.outer defaulted"]);
}

#[test]
fn an_embedded_resource_has_real_metadata() {
    let field =
        json!({"type": "object", "x-kubernetes-embedded-resource": true, "x-kubernetes-preserve-unknown-fields": true});
    let inner = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a", "labels": {}}});
    assert_eq!(
        rules(&Setting::widget(json!({"a": field}), json!({"a": inner})).answer()),
        ["spec.a.metadata.labels empty-dropped"]
    );
    assert_eq!(refusal(field, json!({"apiVersion": "v1"})), "spec.a.kind: Required value");
}

#[test]
fn values_are_refused_in_the_servers_words() {
    assert_eq!(
        refusal(json!({"type": "string", "enum": ["On", "Off"]}), json!("on")),
        r#"spec.a: Unsupported value: "on": supported values: "On", "Off""#
    );
    assert_eq!(
        refusal(json!({"type": "integer"}), json!(1.5)),
        r#"spec.a: Invalid value: "number": spec.a in body must be of type integer: "number""#
    );
    assert_eq!(
        refusal(json!({"type": "string", "pattern": "^a+$"}), json!("b")),
        r#"spec.a: Invalid value: "b": spec.a in body should match '^a+$'"#
    );
    assert_eq!(
        refusal(json!({"type": "integer", "maximum": 5}), json!(6)),
        "spec.a: Invalid value: 6: spec.a in body should be less than or equal to 5"
    );
}

#[test]
fn an_update_removes_only_what_was_sent_before() {
    let text = json!({"type": "string"});
    let setting = Setting::widget(json!({"kept": text, "mine": text, "theirs": text}), json!({"kept": "new"}));
    let (mut previous, mut live) = (setting.request.clone(), setting.request.clone());
    previous["spec"] = json!({"kept": "old", "mine": "a"});
    live["spec"] = json!({"kept": "old", "mine": "a", "theirs": "b"});
    let answer = simulate(&Apply { live: Some(&live), previous: Some(&previous), ..setting.apply() }, &FACTS).unwrap();
    assert_eq!(answer.response["spec"], json!({"kept": "new", "theirs": "b"}));
    assert_eq!(rules(&answer), ["spec.theirs kept-from-live"]);
}

/// The answers are the real server's, from `cargo xtask lab --merges`.
#[test]
fn an_update_removes_a_field_in_which_only_empty_keyed_lists_would_stay() {
    let (text, set) = (json!({"type": "string"}), json!({"type": "array", "x-kubernetes-list-type": "set"}));
    let innermost = json!({"type": "object", "properties": {"set": set}});
    let inner = json!({"type": "object", "properties": {"set": set, "text": text, "inner": innermost}});
    // What `spec.inner` was, what is sent, and what is stored.
    let updates = json!([
        [{"set": ["x"]}, {"set": []}, null],
        [{"text": "x"}, {"set": []}, null],
        [{"set": [], "text": "x"}, {}, null],
        [{"set": [], "inner": {}}, {}, null],
        [{}, {"set": []}, {"set": []}],
        [{"inner": {}}, {"inner": {"set": []}}, {"inner": {"set": []}}],
        [{"set": [], "inner": {}}, {"inner": {"set": []}}, {"set": [], "inner": {"set": []}}],
        [{"set": []}, {}, {"set": []}],
    ]);
    for update in updates.as_array().unwrap() {
        let setting = Setting::widget(json!({"inner": inner, "text": text}), json!({"inner": update[1], "text": "x"}));
        let mut live = setting.request.clone();
        live["spec"]["inner"] = update[0].clone();
        let answer = simulate(&Apply { live: Some(&live), previous: Some(&live), ..setting.apply() }, &FACTS).unwrap();
        assert_eq!(answer.response["spec"]["inner"], update[2], "{update}");
    }
}

#[test]
fn nested_alternatives_and_defaults_stay_bounded() {
    let nested = (0..28).fold(json!({"maximum": 0}), |inner, _| json!({"anyOf": [inner]}));
    assert!(refusal(nested, json!(1)).contains("should be less than or equal to 0"));

    let level = |inner, _| json!({"type": "array", "default": vec![json!({"pad": "x".repeat(500)}); 10], "items": {"type": "object", "properties": {"a": inner}}});
    let answer = Setting::widget(json!({"a": (0..10).fold(json!({"type": "string"}), level)}), json!({})).answer();
    assert!(answer.response["message"].as_str().unwrap().ends_with("too large to store"));
}
