use morphscope_cty::{Bound, Data, Refinement, Type, Value};
use morphscope_terraform_output::dump::{Content, Dump};

use crate::random::Random;

fn whole(text: &str) -> Content {
    let dump = Dump::read(text).unwrap_or_else(|| panic!("no dump in {text}"));
    assert!(dump.complete && dump.range == (0..text.len()), "{text}: {dump:?}");
    dump.content
}

fn random_values() -> impl Iterator<Item = Value> {
    let mut random = Random(7);
    (0..400).map(move |_| {
        let ty = random.ty(4);
        let value = random.value(&ty);
        random.forget(&value)
    })
}

#[test]
fn a_printed_cty_value_and_its_type_round_trip() {
    for value in random_values() {
        assert_eq!(whole(&value.go_string()), Content::Value(value.clone()));
        assert_eq!(whole(&value.ty().go_string()), Content::Type(value.ty().clone()));
    }
}

#[test]
fn marks_and_refinements_round_trip() {
    let refined = |ty, refinement| Value::refined(ty, refinement);
    for value in [
        Value::string("x").with_sensitive(true),
        refined(Type::Bool, Refinement::NOT_NULL),
        refined(Type::String, Refinement { prefix: Some("arn:".into()), ..Refinement::NOT_NULL }),
        refined(Type::Number, Refinement { lower: Some(Bound::inclusive(1_i64)), ..Refinement::NONE }),
        refined(Type::set(Type::Bool), Refinement { min_length: 1, max_length: Some(3), ..Refinement::NOT_NULL }),
    ] {
        let Content::Value(read) = whole(&value.go_string()) else { panic!("a type") };
        assert_eq!(read.go_string(), value.go_string());
    }
}

fn tftypes_type(ty: &Type) -> String {
    let joined = |parts: Vec<String>| parts.join(", ");
    let (name, inside) = match ty {
        Type::List(element) => ("List", tftypes_type(element)),
        Type::Set(element) => ("Set", tftypes_type(element)),
        Type::Map(element) => ("Map", tftypes_type(element)),
        Type::Tuple(elements) => ("Tuple", joined(elements.iter().map(tftypes_type).collect())),
        Type::Object(members) => (
            "Object",
            joined(members.iter().map(|(name, ty)| format!("{}:{}", quoted(name), tftypes_type(ty))).collect()),
        ),
        Type::Dynamic => return "tftypes.DynamicPseudoType".to_owned(),
        primitive => return primitive.go_string().replace("cty", "tftypes"),
    };
    format!("tftypes.{name}[{inside}]")
}

fn quoted(name: &str) -> String {
    morphscope_cty::go_quote(name)
}

fn tftypes_value(value: &Value) -> String {
    let data = match value.data() {
        Data::Null => "null".to_owned(),
        Data::Unknown => "unknown".to_owned(),
        Data::String(text) => format!("\"{text}\""),
        Data::Bool(_) | Data::Number(_) => format!("\"{value}\""),
        Data::Seq(elements) => elements.iter().map(tftypes_value).collect::<Vec<_>>().join(", "),
        Data::Map(members) => {
            let member =
                |(name, member): (&std::sync::Arc<str>, _)| format!("{}:{}", quoted(name), tftypes_value(member));
            members.iter().map(member).collect::<Vec<_>>().join(", ")
        }
    };
    format!("{}<{data}>", tftypes_type(value.ty()))
}

#[test]
fn a_printed_tftypes_value_round_trips() {
    // Its strings are not escaped, so one that holds `">` is ambiguous.
    for value in random_values().filter(|value| !value.go_string().contains("\\\">")) {
        assert_eq!(whole(&tftypes_value(&value)), Content::Value(value));
    }
}

#[test]
fn every_start_of_a_dump_is_read_as_far_as_it_goes() {
    for value in random_values().filter(|value| value.depth() > 0).take(25) {
        let cty_opened = value.go_string().find('(').unwrap();
        for (text, opened) in [(value.go_string(), cty_opened), (tftypes_value(&value), tftypes_type(value.ty()).len())]
        {
            for (end, _) in text.char_indices().filter(|(end, _)| *end > opened) {
                let dump = Dump::read(&text[..end]).unwrap();
                assert!(!dump.complete && dump.ty().kind() == value.ty().kind(), "{}", &text[..end]);
            }
        }
    }
}

#[test]
fn a_shortened_dump_keeps_what_is_there() {
    let shown = |text: &str| {
        let dump = Dump::read(text).unwrap();
        assert!(!dump.complete, "{text}");
        dump.value().map_or_else(|| dump.ty().to_string(), Value::to_string)
    };
    assert_eq!(
        shown(r#"cty.ObjectVal(map[string]cty.Value{"a":cty.True, ..., "z":cty.False})"#),
        "{ a = true, z = false }"
    );
    assert_eq!(shown(r#"cty.ListVal([]cty.Value{cty.StringVal("a"), cty.StringVal("b"#), r#"["a", "b"]"#);
    assert_eq!(shown(r#"tftypes.Object["a":tftypes.String, "b":tfty"#), "object({ a = string, b = any })");
    assert_eq!(shown(&"cty.List(".repeat(100_000)).matches("list").count(), 257);
}

#[test]
fn dumps_are_found_in_a_message() {
    let text = r#"Required type List[Object["n":Number]], a tftypes.Value, but was cty.NumberIntVal(3)."#;
    let found: Vec<&str> = Dump::find_all(text).into_iter().map(|dump| &text[dump.range]).collect();
    assert_eq!(found, [r#"List[Object["n":Number]]"#, "cty.NumberIntVal(3)"]);
}
