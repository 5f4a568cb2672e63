use morphscope_cty::{Path, Type, Value};
use morphscope_terraform::Action;
use morphscope_terraform::check::{self, Check, DifferenceKind, Subject};
use serde_json::{Value as Json, json};

use crate::random::Random;
use crate::support::{lines, typed, untyped};

const SUBJECT: Subject<'_> = Subject { address: "thing.a", provider: "example.test/x/thing" };

fn errors(ty: &Json, planned: &Json, actual: &Json) -> Vec<String> {
    lines(&check::attribute("v", &typed(planned, ty), &typed(actual, ty), false))
}

#[test]
fn values_of_one_type() {
    let (list, map, set) = (json!(["list", "string"]), json!(["map", "number"]), json!(["set", "string"]));
    let unmatched = |side, other| {
        format!(r#".v: {side} set element cty.StringVal("b") does not correlate with any element in {other}"#)
    };
    assert_eq!(errors(&list, &json!([]), &json!(null)), [".v: was cty.ListValEmpty(cty.String), but now null"]);
    assert_eq!(errors(&list, &json!(["a", "?"]), &json!(["a"])), [".v: element 1 has vanished"]);
    assert_eq!(
        errors(&list, &json!(["a"]), &json!(["?", "b"])),
        [".v[0]: was known, but now unknown", ".v: new element 1 has appeared"]
    );
    assert_eq!(errors(&list, &json!([null]), &json!(["?"])), [".v[0]: was null, but now cty.UnknownVal(cty.String)"]);
    assert_eq!(
        errors(&map, &json!({"a": 1}), &json!({"a": 2, "b": 3})),
        [r#".v["a"]: was cty.NumberIntVal(1), but now cty.NumberIntVal(2)"#, r#".v: new element "b" has appeared"#]
    );
    assert_eq!(errors(&set, &json!(["a", "b"]), &json!(["a", "c"])), [unmatched("planned", "actual")]);
    assert_eq!(
        errors(&set, &json!(["a"]), &json!(["a", "b"])),
        [unmatched("actual", "plan"), ".v: length changed from 1 to 2".into()]
    );
    assert!(errors(&set, &json!(["a", "?"]), &json!(["a"])).is_empty());
}

#[test]
fn type_mismatches() {
    for (planned, actual, message) in [
        (json!({"l": [1]}), json!({"l": [1, 2]}), r#"attribute "l": tuple required"#),
        (json!({"a": 1}), json!({"a": 1, "b": 2}), "incorrect object attributes"),
        (json!({"a": 1}), json!({"a": "1"}), r#"attribute "a": number required"#),
        (json!({"a": "1"}), json!({"a": 1}), "incorrect object attributes"),
        (json!({"a": "1"}), json!({"a": {}}), r#"attribute "a": string required, but have object"#),
        (json!({"a": 1, "b": 1}), json!({}), r#"attributes "a" and "b" are required"#),
        (json!({"a": 1, "b": 1, "c": 1}), json!({}), r#"attributes "a", "b", and "c" are required"#),
    ] {
        let found = check::attribute("v", &untyped(&planned), &untyped(&actual), false);
        assert_eq!(lines(&found), [format!(".v: wrong final value type: {message}")]);
    }
}

#[test]
fn map_order_can_blame_either_of_two_attributes() {
    let found =
        check::attribute("v", &untyped(&json!({"a": [], "b": []})), &untyped(&json!({"a": [1], "b": [1]})), false);
    assert!(Check::Apply.diagnostics(SUBJECT, &found)[0].detail.contains(r#"attribute "a": tuple required"#));
    let alternatives = Check::Apply.alternatives(SUBJECT, &found);
    assert_eq!(alternatives.len(), 1);
    assert!(alternatives[0][0].detail.contains(r#"attribute "b": tuple required"#));
}

#[test]
fn anything_sensitive_hides_the_values() {
    let planned = Value::tuple(vec![Value::string("a").with_sensitive(true), Value::string("b")]);
    let found = check::attribute("v", &planned, &untyped(&json!(["a", "c"])), false);
    assert_eq!(lines(&found), [".v: inconsistent values for sensitive attribute"]);
}

#[test]
fn whole_diagnostics() {
    let sentence = |check: Check, found: &[check::Inconsistency]| {
        let detail = check.diagnostics(SUBJECT, found).remove(0).detail;
        let blame = ".\n\nThis is a bug in the provider, which should be reported in the provider's own issue tracker.";
        detail.strip_suffix(blame).expect("the closing sentence").to_owned()
    };
    let found = check::attribute("v", &Value::bool(false), &Value::null(Type::Bool), false);
    assert_eq!(
        sentence(Check::Apply, &found),
        r#"When applying changes to thing.a, provider "provider[\"example.test/x/thing\"]" produced an unexpected new value: .v: was cty.False, but now null"#
    );
    assert_eq!(
        sentence(Check::FinalPlan, &found),
        r#"When expanding the plan for thing.a to include new values learned so far during apply, provider "example.test/x/thing" produced an invalid new value for .v: was cty.False, but now null"#
    );
    let null = Value::null(Type::Bool);
    let invalid = check::planned_attribute("v", false, &null, &Value::bool(true), &Value::bool(false));
    assert_eq!(
        sentence(Check::ValidPlan, invalid.as_slice()),
        r#"Provider "example.test/x/thing" planned an invalid value for thing.a.v: planned value cty.False does not match config value cty.True"#
    );
    assert_eq!(
        check::planned_attribute("v", false, &Value::bool(false), &Value::bool(true), &Value::bool(false)),
        None
    );
}

#[test]
fn changed_actions() {
    let summary = |planned, actual| check::changed_action(SUBJECT, planned, actual).map(|error| error.summary);
    assert_eq!(summary(Action::Update, Action::NoOp), None);
    assert_eq!(summary(Action::Update, Action::DeleteThenCreate).unwrap(), "Provider produced inconsistent final plan");
    assert_eq!(
        summary(Action::CreateThenDelete, Action::DeleteThenCreate).unwrap(),
        "Terraform produced inconsistent final plan"
    );
}

#[test]
fn differences_go_on_past_a_type_mismatch() {
    let planned = untyped(&json!({"l": [{"a": 1}], "s": "x", "gone": true}));
    let actual = untyped(&json!({"l": [{"a": 2}, {"a": 3}], "s": "x"}));
    let reported = check::value(&Path::root(), &planned, &actual);
    let found = check::differences(&Path::root(), &planned, &actual, &reported);
    let found: Vec<_> = found.iter().map(|one| (one.path.to_string(), one.kind, one.reported)).collect();
    let expected =
        [("gone", DifferenceKind::Removed), ("l[0].a", DifferenceKind::Changed), ("l[1]", DifferenceKind::Added)];
    assert_eq!(found, expected.map(|(path, kind)| (path.to_owned(), kind, false)));
}

#[test]
fn a_value_is_compatible_with_itself_and_with_any_completion_of_its_unknowns() {
    let mut random = Random(1);
    for _ in 0..2000 {
        let ty = random.ty(3);
        let complete = random.value(&ty);
        let planned = random.forget(&complete);
        // `with_type` rebuilds the value, so that sharing cannot cut the comparison short.
        for actual in [morphscope_terraform::read::with_type(&planned, &ty), complete] {
            assert_eq!(lines(&check::value(&Path::root(), &planned, &actual)), [""; 0], "{planned}");
        }
    }
}

#[test]
fn there_is_a_difference_exactly_when_terraform_has_an_error() {
    let mut random = Random(2);
    for round in 0..4000 {
        let ty = random.ty(2);
        let other = if round % 2 == 0 { ty.clone() } else { random.ty(2) };
        let (planned, actual) = (random.value(&ty), random.value(&other));
        let errors = check::value(&Path::root(), &planned, &actual);
        assert_eq!(errors.is_empty(), planned == actual, "{planned} and {actual}");
        assert_eq!(check::differences(&Path::root(), &planned, &actual, &errors).is_empty(), errors.is_empty());
    }
}
