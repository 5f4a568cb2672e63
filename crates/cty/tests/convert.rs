use morphscope_cty::{Type, convert, unify};

use crate::json;

fn converted(text: &str, to: &Type) -> String {
    convert(&json(text), to).map_or_else(|error| error.message, |value| format!("{value}: {}", value.ty()))
}

#[test]
fn any_takes_the_type_that_elements_unify_to() {
    let list = Type::list(Type::Dynamic);
    assert_eq!(converted(r#"[1, "a", null]"#, &list), r#"["1", "a", null]: list(string)"#);
    assert_eq!(converted(r#"[{"a": 1}, {"b": 2}]"#, &list), "[{ a = 1 }, { b = 2 }]: list(map(number))");
    assert_eq!(converted("[1, true]", &list), "all list elements must have the same type");
}

#[test]
fn sets_are_sorted_and_unique() {
    let set = Type::set(Type::Dynamic);
    assert_eq!(converted("[10, null, 9, 10]", &set), "[9, 10, null]: set(number)");
    assert_eq!(converted("[[9], [10]]", &set), "[[10], [9]]: set(tuple([number]))");
}

#[test]
fn failures_name_their_place() {
    let ty = Type::object([("ports", Type::list(Type::Number))]);
    assert_eq!(converted("{}", &ty), r#"attribute "ports" is required"#);
    assert_eq!(convert(&json(r#"{"ports": [1, "x"]}"#), &ty).unwrap_err().path.to_string(), "ports[1]");
}

#[test]
fn unification_prefers_the_type_that_loses_nothing() {
    let (list, set) = (Type::list(Type::Number), Type::set(Type::Number));
    assert_eq!(unify([&Type::Number, &Type::String]), Some(Type::String));
    assert_eq!(unify([&set, &list]), Some(list.clone()));
    assert_eq!(unify([&list, json(r#"["a"]"#).ty()]), Some(Type::list(Type::String)));
    assert_eq!(unify([&list, &Type::String]), None);
}
