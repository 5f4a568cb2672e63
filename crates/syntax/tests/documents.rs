use morphscope_syntax::{SourceId, Style, limits, parse_json, parse_yaml};
use serde_json::{Value as Json, json};

use crate::{read, refusal, source};

#[test]
fn yaml_spans_cover_what_was_written() {
    let text = "é: \"q\"  # note\nlist:\n- a\n- {b: 1}\n\nblock: |\n  one\n  two\n\nnone:\nmap:\n  k: v\n  l:\n    - x\n# end\n";
    let root = read(text);
    let written = |key| &text[root.get(key).unwrap().span.range()];
    assert_eq!(written("é"), "\"q\"");
    assert_eq!(written("list"), "- a\n- {b: 1}");
    assert_eq!(written("block"), "|\n  one\n  two");
    assert_eq!(written("none"), "");
    assert_eq!(written("map"), "k: v\n  l:\n    - x");
    assert_eq!(&text[root.at(&["map", "l"]).unwrap().span.range()], "- x");
    assert_eq!(&text[root.entry("list").unwrap().key.span.range()], "list");
    assert_eq!(text[root.entry("none").unwrap().span().range()].trim_end_matches(':'), "none");
    assert_eq!(&text[root.get("list").unwrap().items()[1].span.range()], "{b: 1}");
}

#[test]
fn json_keeps_spans_and_digits() {
    let text = r#"{"a\n": [1.10, 12345678901234567890123, {}], "b": "\ud83d\ude00", "c": null}"#;
    let root = read(text);
    assert_eq!(root.to_json(), serde_json::from_str::<Json>(text).unwrap());
    assert_eq!(&text[root.get("a\n").unwrap().span.range()], "[1.10, 12345678901234567890123, {}]");
    assert_eq!(&text[root.entries()[0].key.span.range()], r#""a\n""#);
}

#[test]
fn strict_json_accepts_what_serde_json_does() {
    let texts = [
        "",
        "1",
        "-0",
        "01",
        "1.",
        ".5",
        "1e5",
        "1e",
        "-",
        "+1",
        "tru",
        "[1,]",
        "[,]",
        "{,}",
        "{\"a\"}",
        "[1}",
        "[] x",
        "\"\\x\"",
        "\"a\nb\"",
        "\"\\",
        "\"\\é\"",
        "[[],{}]",
        " {\"a\":{\"b\":[null]}} ",
        "{\"a\":1,}",
        "é",
    ];
    for text in texts {
        let ours = parse_json(SourceId(0), text).ok().map(|node| node.to_json());
        assert_eq!(ours, serde_json::from_str::<Json>(text).ok(), "{text}");
    }
}

#[test]
fn scalars_keep_their_text_style_and_tag() {
    let root = read("a: 010\nb: '010'\nc: !!str 010\nd: !Ref x\ne:\nf: ~");
    let text = |key| &**root.get(key).unwrap().text().unwrap();
    assert_eq!([text("a"), text("e"), text("f")], ["010", "", "~"]);
    assert_eq!(root.get("b").unwrap().style, Style::SingleQuoted);
    assert_eq!(root.get("c").unwrap().core_tag(), Some("str"));
    assert_eq!(root.get("d").unwrap().tag(), Some("!Ref"));
}

#[test]
fn yaml_means_what_it_means_to_kubernetes() {
    let root =
        read("v: [yes, Off, 010, 0x1F, 1_000, 1.10, 1e3, 2024-03-01, '1', !!str 1, ~, 1.2.3, .inf, -7, 09]\non: 1");
    let expected = json!({"v": [true, false, 8, 31, 1000, 1.1, 1000, "2024-03-01", "1", "1", null, "1.2.3", ".inf", -7, 9], "true": 1});
    assert_eq!(root.to_json(), expected);
}

#[test]
fn merge_keys_apply_in_place_and_the_last_key_wins() {
    let root = read("a: &a {p: 1, q: 1}\nb: &b {q: 2, r: 2}\nc: {p: 0, <<: [*a, *b], r: 3}\nd: {'<<': 1}");
    assert_eq!(root.get("c").unwrap().to_json(), json!({"p": 1, "q": 1, "r": 3}));
    assert_eq!(root.get("d").unwrap().to_json(), json!({"<<": 1}));
    assert!(refusal("a: {<<: 1}").message.contains("merge key"));
}

#[test]
fn the_strict_parser_keeps_empty_documents() {
    assert_eq!(parse_yaml(SourceId(0), "---\n---\na: 1\n").unwrap().len(), 2);
    assert_eq!(parse_yaml(SourceId(0), "# nothing\n").unwrap().len(), 0);
}

#[test]
fn alias_bombs_and_cycles_are_refused() {
    let mut bomb = "a0: &a0 [x, x]\n".to_owned();
    for level in 1..40 {
        bomb += &format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1);
    }
    assert!(refusal(&bomb).message.contains("aliases in this input expand"));
    let long_text = format!("a: &a {}\nb: [{}]", "x".repeat(100_000), "*a, ".repeat(200));
    assert!(refusal(&long_text).message.contains("aliases in this input expand"));
    assert!(refusal("a: &a [*a]").message.contains("recursive"));
}

#[test]
fn nesting_is_bounded_in_every_form() {
    let nested = |depth| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    read(&nested(limits::DEPTH));
    let through_alias = format!("a: &a {}\nb: {}*a{}", nested(100), "[".repeat(100), "]".repeat(100));
    for text in [nested(100_000), format!("a: {}", nested(100_000)), "- ".repeat(100_000), through_alias] {
        assert!(refusal(&text).message.contains("nested more than"));
    }
}

#[test]
fn problems_name_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("a: 1\nb: c: d\n", 2, "not valid YAML"),
        ("{\n \"a\": 1\n \"b\": 2}", 3, "expected `,` or `}`"),
        ("{\"a\": [1,\n2", 2, "ends early"),
        ("{\"a\": \"wrapped by\na terminal\"}", 1, "line break"),
        ("{\"a\": {}}\n, \"b\": 1}", 2, "end of the document"),
        ("a: 1\nb: {{ .Values.b }}", 2, "key must be a string"),
    ] {
        let problem = refusal(text);
        assert!(problem.message.contains(cause), "{problem:?}");
        assert_eq!(source(text).line_column(problem.span.start as usize).0, line, "{problem:?}");
    }
}
