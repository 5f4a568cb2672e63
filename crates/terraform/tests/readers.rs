use morphscope_cty::{Path, Type};
use morphscope_terraform::read::{Plan, State};
use morphscope_terraform::{Action, Address};
use serde_json::json;

use crate::support::source;

#[test]
fn addresses_round_trip() {
    for text in ["a.b", r#"module.m["x.y\"]"].module.n[0].data.a_b.c-d["k"]"#, "a.b[12]"] {
        assert_eq!(Address::parse(text).unwrap().to_string(), text);
    }
    for text in ["", "a", "module.m", "a.b.c", "a.b[", r#"a.b["x"#] {
        assert_eq!(Address::parse(text), None, "{text}");
    }
}

#[test]
fn a_plan_gives_values_with_unknowns_marks_and_spans() {
    let change = json!({
        "actions": ["delete", "create"],
        "after": {"l": ["first", null], "secret": "s"},
        "after_unknown": {"id": true, "l": [false, true]},
        "after_sensitive": {"secret": true},
    });
    let text = json!({
        "resource_changes": [{"address": "a.b", "change": change}],
        "variables": {"n": {"value": 3}},
        "configuration": {
            "provider_config": {"k": {"full_name": "example.test/x/kubernetes", "version_constraint": "~> 2.1"}},
            "root_module": {"resources": [{"address": "a.b", "expressions": {"s": [{"l": {"references": ["c.d.e", "c.d", "var.n"]}}]}}]},
        },
    })
    .to_string();
    let plan = Plan::read(&source(&text)).unwrap();
    let change = plan.change("a.b").unwrap();
    let after = change.after().unwrap();
    assert_eq!(change.action, Action::DeleteThenCreate);
    assert!(change.before().unwrap().is_null());
    assert!(!after.get("id").unwrap().is_known() && after.get("secret").unwrap().is_sensitive());
    let list = after.get("l").unwrap().as_seq().unwrap();
    assert_eq!((&text[list[0].origin().unwrap().range()], list[1].is_known()), ("\"first\"", false));
    assert_eq!(plan.version_constraint("kubernetes"), Some("~> 2.1"));
    assert_eq!(plan.variables["n"].to_string(), "3");
    let argument = &plan.configuration.resources["a.b"].arguments[0];
    assert_eq!(
        (argument.path.to_string().as_str(), &argument.references[..]),
        ("s[0].l", &["c.d.e".to_owned(), "var.n".to_owned()][..])
    );
}

#[test]
fn a_state_file_keeps_the_types_of_dynamic_attributes() {
    let instance = json!({
        "index_key": "k",
        "status": "tainted",
        "attributes": {"object": {"value": {"l": null, "s": "x"}, "type": ["object", {"l": ["list", "string"], "s": "string"}]}},
        "sensitive_attributes": [[{"type": "get_attr", "value": "object"}, {"type": "index", "value": {"value": "s", "type": "string"}}]],
    });
    let resource = json!({"module": "module.m", "type": "a", "name": "b", "provider": "provider[\"example.test/x/a\"].west", "instances": [instance]});
    let state =
        State::read(&source(&json!({"version": 4, "lineage": "", "resources": [resource]}).to_string())).unwrap();
    let resource = state.resource(r#"module.m.a.b["k"]"#).unwrap();
    let values = resource.values().unwrap();
    assert!(resource.tainted && resource.provider == "example.test/x/a");
    assert_eq!(*values.at(&Path::attrs(["object", "l"])).unwrap().ty(), Type::list(Type::String));
    assert!(values.at(&Path::attrs(["object", "s"])).unwrap().is_sensitive());
}

#[test]
fn bad_input_is_named() {
    let message = |text: &str| Plan::read(&source(text)).unwrap_err().message;
    assert_eq!(message(r#"{"lineage": "x"}"#), "This looks like a Terraform state, not a Terraform plan.");
    assert_eq!(message(r#"{"resource_changes": 1}"#), "`resource_changes` must be a list.");
    assert_eq!(
        message(r#"{"resource_changes": [{"address": "a.b"}]}"#),
        "a.b has no `change.actions` that Terraform plans."
    );
    assert!(State::read(&source(r#"{"version": 3, "lineage": "x"}"#)).unwrap_err().message.contains("format 4"));
}
