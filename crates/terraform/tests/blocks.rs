use morphscope_terraform::check;
use morphscope_terraform::read::{ProviderSchemas, with_type};
use serde_json::{Value as Json, json};

use crate::support::{lines, source, untyped};

/// The errors for a resource with one nested block `b`, whose attribute `a` is of the given type.
fn errors(mode: &str, ty: &str, planned: Json, actual: Json) -> Vec<String> {
    let block = json!({"block_types": {"b": {"nesting_mode": mode, "block": {"attributes": {"a": {"type": ty}}}}}});
    let document = json!({"provider_schemas": {"p": {"resource_schemas": {"t": {"block": block}}}}});
    let schemas = ProviderSchemas::read(&source(&document.to_string())).unwrap();
    let schema = schemas.find(morphscope_terraform::Mode::Managed, "p", "t").unwrap().unwrap().1;
    let [planned, actual] = [planned, actual].map(|b| with_type(&untyped(&json!({"b": b})), &schema.implied_type()));
    lines(&check::resource(&schema, &planned, &actual))
}

#[test]
fn single_blocks() {
    assert_eq!(errors("single", "bool", json!(null), json!({"a": true})), [".b: was absent, but now present"]);
    assert_eq!(errors("single", "bool", json!({"a": true}), json!(null)), [".b: was present, but now absent"]);
    assert_eq!(errors("group", "bool", json!({"a": true}), json!("?")), [".b.a: was known, but now unknown"]);
    assert!(errors("single", "bool", json!("?"), json!(null)).is_empty());
}

#[test]
fn list_blocks() {
    assert_eq!(errors("list", "bool", json!([]), json!([{"a": true}])), [".b: block count changed from 0 to 1"]);
    assert_eq!(
        errors("list", "bool", json!([{"a": true}]), json!([{"a": null}])),
        [".b[0].a: was cty.True, but now null"]
    );
    assert!(errors("list", "bool", json!("?"), json!([{"a": true}])).is_empty());
}

#[test]
fn set_blocks() {
    assert_eq!(
        errors("set", "bool", json!([{"a": "?"}]), json!([{"a": true}, {"a": false}])),
        [".b: block set length changed from 1 to 2"]
    );
    assert_eq!(
        errors("set", "bool", json!([{"a": true}]), json!([{"a": false}])),
        [
            r#".b: planned set element cty.ObjectVal(map[string]cty.Value{"a":cty.True}) does not correlate with any element in actual"#
        ]
    );
}

#[test]
fn map_blocks() {
    let (x, y) = (json!({"x": {"a": true}}), json!({"y": {"a": true}}));
    assert_eq!(errors("map", "bool", x.clone(), json!({})), [".b: block count changed from 1 to 0"]);
    assert_eq!(
        errors("map", "bool", x.clone(), json!({"x": {"a": false}})),
        [r#".b["x"].a: was cty.True, but now cty.False"#]
    );
    assert!(errors("map", "bool", x.clone(), y.clone()).is_empty());
    assert_eq!(
        errors("map", "dynamic", x, y),
        [r#".b: block key "x" has vanished"#, r#".b: new block key "y" has appeared"#]
    );
}

#[test]
fn an_absent_resource() {
    let found = check::resource(&Default::default(), &untyped(&json!({})), &untyped(&json!(null)));
    assert_eq!(found[0].message(), "Root object was present, but now absent");
}
