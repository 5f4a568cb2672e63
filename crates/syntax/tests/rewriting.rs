use morphscope_syntax::{Collection, Encoding, decode, read_documents};
use serde_json::json;

use crate::{read, source};

#[test]
fn written_text_reads_as_the_same_value() {
    let strings =
        ["yes", "010", "", "a: b", "x #y", "two\nlines\n", "2024-03-01", "null", " pad ", "\u{a0}\u{85}\u{7f}é"];
    let value = json!({"on": strings, "<<": {}, "n": [[], [[1.5, null]], {"a": [{"b": true, "c": {"d": 1}}]}]});
    let node = read(&value.to_string());
    assert_eq!(read(&node.to_yaml_text()).to_json(), value);
    assert_eq!(read(&node.to_json_text()).to_json(), value);
    assert_eq!(read("a: {b: [{c: x, d: 1}]}").to_yaml_text(), "a:\n  b:\n  - c: x\n    d: 1\n");
}

#[test]
fn an_edited_file_keeps_its_encoding() {
    for bytes in [&b"a\r\nb"[..], b"\xef\xbb\xbfab", b"\xff\xfea\0b\0", b"\xfe\xff\0a\0b", b"a\0b\0"] {
        assert_eq!(Encoding::of(bytes).encode(&decode(bytes).unwrap()), bytes);
    }
}

fn without(text: &str, names: &[&str]) -> String {
    fn mark(collection: &mut Collection, names: &[&str]) {
        for member in &mut collection.members {
            member.removed = names.contains(&&*member.name);
            member.inner.iter_mut().for_each(|inner| mark(inner, names));
        }
    }
    let mut root = Collection::of_documents(&read_documents(&source(text)).unwrap(), text.len());
    mark(&mut root, names);
    root.render(text)
}

#[test]
fn removing_members_leaves_a_text_well_formed() {
    let yaml = "list:\n- a: 1\n  b: 2\nmap:\n  c: |\n    text\nflow: {d: 1, e: 2, f: 3,}\n";
    assert_eq!(without(yaml, &[]), yaml);
    assert_eq!(without(yaml, &["a", "c", "f"]), "list:\n- b: 2\nmap: {}\nflow: {d: 1, e: 2,}\n");
    assert_eq!(without(yaml, &["a", "b", "map", "d", "e", "f"]), "list:\n- {}\nflow: {}\n");
    assert_eq!(without(r#"{"a": 1, "b": {"c": 2}, "d": 3}"#, &["a", "d"]), r#"{"b": {"c": 2}}"#);
}
