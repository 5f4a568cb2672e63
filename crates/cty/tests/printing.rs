use morphscope_cty::{Path, Refinement, Step, Type, Value, go_quote};
use serde_json::json as j;

use crate::json;

#[test]
fn go_syntax() {
    assert_eq!(
        json(r#"{"b": [1000000, 0.5, 0.1, null], "a": {}}"#).go_string(),
        "cty.ObjectVal(map[string]cty.Value{\"a\":cty.EmptyObjectVal, \"b\":cty.TupleVal([]cty.Value{\
         cty.NumberIntVal(1e+06), cty.NumberFloatVal(0.5), cty.MustParseNumberVal(\"0.1\"), \
         cty.NullVal(cty.DynamicPseudoType)})})"
    );
    assert_eq!(Value::list(Type::map(Type::Bool), vec![]).go_string(), "cty.ListValEmpty(cty.Map(cty.Bool))");
    let refined = Value::refined(Type::String, Refinement::NOT_NULL);
    assert_eq!(refined.go_string(), "cty.UnknownVal(cty.String).RefineNotNull()");
    assert_eq!(go_quote("é\u{a0}\u{1b}\"\u{301}😀"), "\"é\\u00a0\\x1b\\\"\u{301}😀\"");
}

#[test]
fn hcl_syntax() {
    let value = json(r#"{"a.b": "${x}", "c": [true]}"#);
    assert_eq!(value.to_string(), r#"{ "a.b" = "$${x}", c = [true] }"#);
    assert_eq!(value.ty().to_string(), r#"object({ "a.b" = string, c = tuple([bool]) })"#);
    let path = Path::attrs(["spec", "ports"]).child(Step::Index(0)).child(Step::Key("app".into()));
    assert_eq!(path.to_string(), r#"spec.ports[0]["app"]"#);
}

#[test]
fn plan_json() {
    let list = Value::tuple(vec![Value::dynamic(), Value::number(1)]);
    let value =
        Value::object([("a", Value::dynamic()), ("b", list), ("c", json("1"))].map(|(k, v)| (k.into(), v)).into());
    assert_eq!(value.to_plan_json(), j!({"b": [null, 1], "c": 1}));
    assert_eq!(value.unknown_mask(), j!({"a": true, "b": [true, false]}));
    assert_eq!(Type::from_json(&value.ty().to_json()).as_ref(), Some(value.ty()));
}
