use morphscope_syntax::{DecodeError, InputKind, Tidy, decode, read_documents, sniff};
use serde_json::json;

use crate::{read, source};

const YAML: &str = "---\nkind: A\ndata:\n  text: |\n    one two\n  list:\n    - needle\n";
const JSON: &str = "{\n  \"kind\": \"A\",\n  \"data\": {\"text\": \"one two\\n\", \"list\": [\"needle\"]}\n}\n";

fn indented(text: &str, margin: &str) -> String {
    text.lines().map(|line| format!("{margin}{line}\n")).collect()
}

fn assert_reads_clean(text: &str) {
    let root = read(text);
    assert_eq!(root.to_json(), json!({"kind": "A", "data": {"text": "one two\n", "list": ["needle"]}}), "{text}");
    let needle = &root.at(&["data", "list"]).unwrap().items()[0];
    assert_eq!(text[needle.span.range()].trim_matches('"'), "needle");
}

#[test]
fn saved_forms_give_the_clean_value_and_true_spans() {
    for clean in [YAML, JSON] {
        assert_reads_clean(&clean.replace('\n', "\r\n"));
        assert_reads_clean(&format!("\u{feff}{clean}"));
        assert_reads_clean(&clean.replace(' ', "\u{a0}"));
        assert_reads_clean(&clean.replace("  ", "\u{a0} "));
        assert_reads_clean(&format!("\n```yaml\n{clean}```\nThanks!\n"));
        assert_reads_clean(&indented(clean, "\t"));
        assert_reads_clean(&indented(&format!("~~~\n{clean}~~~"), "    ").replace('\n', "\r\n"));
        assert_reads_clean(&format!("---\n# Source: a/empty.yaml\n---\n# Source: a/b.yaml\n{clean}---\n"));
    }
}

#[test]
fn logs_around_json_are_skipped() {
    assert_reads_clean(&format!("[command]/bin/terraform show -json\n{JSON}::debug::exitcode: 0\n"));
    assert_reads_clean(&format!("Warning: deprecated\n[2024-03-01] go\n{{\"@level\":\"info\"}}\n{JSON}"));
}

#[test]
fn documents_after_json_are_not_taken_for_logs() {
    for text in ["{\"a\": 1}\n---\nb: 2\n", "{\"a\": 1}{\"b\": 2}", "a: 1\n---\n{\"b\": 2}"] {
        let documents: Vec<_> = read_documents(&source(text)).unwrap().iter().map(|node| node.to_json()).collect();
        assert_eq!(documents, [json!({"a": 1}), json!({"b": 2})]);
    }
}

#[test]
fn a_no_break_space_in_a_sentence_is_data() {
    assert_eq!(read("a: 10\u{a0}km").to_json(), json!({"a": "10\u{a0}km"}));
    assert_eq!(Tidy::new("a = \"10\u{a0}km\"").text(), "a = \"10\u{a0}km\"");
}

#[test]
fn unicode_encodings_decode_alike() {
    let text = "a: é😀\r\n";
    for marked in [text.to_owned(), format!("\u{feff}{text}")] {
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(decode(&bytes).unwrap(), text);
        }
    }
}

#[test]
fn what_is_not_text_is_named() {
    assert_eq!(decode(b"PK\x03\x04\x14\0tfplan"), Err(DecodeError::BinaryPlan));
    assert_eq!(decode(b"\x1f\x8b\x08"), Err(DecodeError::Archive));
    assert_eq!(decode(b"\x7fELF\0"), Err(DecodeError::Binary));
    assert_eq!(decode(b"a: 1\nb: caf\xe9\n"), Err(DecodeError::NotUnicode { line: Some(2) }));
    assert_eq!(decode(b"\xff\xfea\0b"), Err(DecodeError::NotUnicode { line: None }));
    assert!(DecodeError::BinaryPlan.hint("tf.plan").unwrap().contains("terraform show -json tf.plan"));
}

#[test]
fn inputs_are_recognised() {
    use InputKind::*;
    for (text, kind) in [
        ("resource \"a\" \"b\" {\n  x = yamldecode(<<E\napiVersion: v1\nkind: A\nE\n)\n}", Some(Configuration)),
        ("{ apiVersion = \"v1\" }", Some(Configuration)),
        ("apiVersion: v1\nkind: ConfigMap\ndata:\n  a: |\n    x = 1\n    Error: no", Some(Manifest)),
        ("apiVersion: v1\nkind: Pod\nmetadata: {uid: a}", Some(Response)),
        ("apiVersion: v1\nkind: Namespace\n---\napiVersion: a/v1\nkind: CustomResourceDefinition", Some(Crd)),
        ("type: object\nproperties: {}", Some(Schema)),
        (r#"{"format_version": "1.2", "resource_changes": []}"#, Some(Plan)),
        (r#"{"version": 4, "terraform_version": "1.9.0"}"#, Some(State)),
        (r#"{"format_version": "1.0", "provider_schemas": {}}"#, Some(ProviderSchema)),
        (r#"[{"op": "remove", "path": "/a"}]"#, Some(JsonPatch)),
        ("provider \"registry.terraform.io/hashicorp/kubernetes\" {\n  version = \"2.8.0\"\n}", Some(LockFile)),
        ("╷\n│ Error: Provider produced inconsistent final plan\n╵", Some(TerraformOutput)),
        ("https://example.org/#v1.abc", Some(Link)),
        ("hello", None),
    ] {
        assert_eq!(sniff(text), kind, "{text}");
    }
}

#[test]
fn a_large_text_is_recognised_without_being_parsed() {
    let filler = "a line that says nothing\n".repeat(100_000);
    assert_eq!(sniff(&format!("{{\"terraform_version\":1,\"planned_values\":{filler}")), Some(InputKind::Plan));
    assert_eq!(sniff(&format!("kind: CustomResourceDefinition\n{filler}")), Some(InputKind::Crd));
    assert_eq!(sniff(&format!("{filler}Error: Plugin did not respond\n")), Some(InputKind::TerraformOutput));
    assert_eq!(sniff(&filler), None);
}
