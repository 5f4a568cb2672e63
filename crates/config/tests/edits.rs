//! Edits, addressed by the origins that evaluation gives.

use morphscope_config::edit::{Editor, Splice, apply};
use morphscope_cty::Value;
use morphscope_syntax::Span;

use crate::support::{at, files, manifest, resource, run};

/// The last file after an edit of the value at a path. The result has to evaluate.
#[track_caller]
fn edited(sources: &[(&str, &str)], path: &str, edit: impl Fn(&Editor<'_>, Span) -> Option<Splice>) -> String {
    let span = at(manifest(&run(sources)), path).origin().unwrap();
    let (&(name, text), others) = sources.split_last().unwrap();
    let text = apply(text, &[edit(&Editor::new(&files(sources)), span).unwrap()]).unwrap();
    manifest(&run(&[others, &[(name, &text)]].concat()));
    text
}

#[test]
fn replacing_keeps_the_syntax_and_the_quotes() {
    for (before, after) in [
        ("{ a = \"1000m\" } # cpu", "{ a = \"1\" } # cpu"),
        ("a: 1000m # cpu\n", "a: \"1\" # cpu\n"),
        ("a: '1000m'\n", "a: '1'\n"),
        ("a:\nb: 2\n", "a: \"1\"\nb: 2\n"),
        ("a:\n- x\n- y\nb: 2\n", "a: \"1\"\nb: 2\n"),
        ("a: |\n  x\n  y\nb: 2\n", "a: \"1\"\nb: 2\n"),
        ("{\"a\": 5}", "{\"a\": \"1\"}"),
        ("```yaml\r\n  a: x\r\n```\r\n", "```yaml\r\n  a: \"1\"\r\n```\r\n"),
    ] {
        assert_eq!(edited(&[("input", before)], "a", |it, span| it.replace(span, &Value::string("1"))), after);
    }
    assert_eq!(edited(&[("input", "a: 1024Mi")], "a", |it, span| it.replace(span, &Value::string("1Gi"))), "a: 1Gi");
}

#[test]
fn removing_takes_the_member_and_its_separator() {
    for (before, path, after) in [
        ("{\n  a = [] # none\n  b = 2\n}", "a", "{\n  # none\n  b = 2\n}"),
        ("{\r\n  b = 2\r\n  a = {\r\n  }\r\n}", "a", "{\r\n  b = 2\r\n}"),
        ("{ a = 1, b = 2 }", "a", "{ b = 2 }"),
        ("{ b = 2, a = (1) }", "a", "{ b = 2 }"),
        ("{ s = {\n  a = 1\n} }", "s.a", "{ s = {} }"),
        ("{ s = [\n  1,\n  2,\n] }", "s.1", "{ s = [\n  1,\n] }"),
        ("a: []\nb: 2\n", "a", "b: 2\n"),
        ("a:\nb: 2\n", "a", "b: 2\n"),
        ("s:\n- a: \"\"\n  b: 2\n", "s.0.a", "s:\n- b: 2\n"),
        ("s:\n- a: 1\n  b: 2\n- c\n", "s.0", "s:\n- c\n"),
        ("s:\n- x\nb: 2\n", "s.0", "s: []\nb: 2\n"),
        ("s: # why\n- x\nb: 2\n", "s.0", "s: # why\n  []\nb: 2\n"),
        ("s: {a: 1, b: 2}\n", "s.b", "s: {a: 1}\n"),
        ("{\n  \"b\": 2,\n  \"a\": 1\n}", "a", "{\n  \"b\": 2\n}"),
        ("{\n  \"a\": 1,\n  \"b\": 2\n}", "a", "{\n  \"b\": 2\n}"),
    ] {
        assert_eq!(edited(&[("input", before)], path, |it, span| it.remove(span)), after);
    }
}

#[test]
fn inserting_follows_the_layout() {
    for (before, path, after) in [
        ("{\n  name = 1 # one\n}", "", "{\n  name = 1 # one\n  on   = true\n}"),
        ("{ a = 1 }", "", "{ a = 1, on = true }"),
        ("{ s = {} }", "s", "{ s = { on = true } }"),
        ("s:\n- a: 1\nb: 2\n", "s.0", "s:\n- a: 1\n  \"on\": true\nb: 2\n"),
        ("s: {}\n", "s", "s: {\"on\": true}\n"),
        ("{\n  \"a\": 1\n}", "", "{\n  \"a\": 1,\n  \"on\": true\n}"),
    ] {
        assert_eq!(edited(&[("input", before)], path, |it, span| it.insert(span, "on", &Value::bool(true))), after);
    }
}

#[test]
fn renaming_keeps_the_value() {
    for (before, after) in
        [("{ nmae = 1 }", "{ name = 1 }"), ("{ \"nmae\" = 1 }", "{ \"name\" = 1 }"), ("nmae: 1", "name: 1")]
    {
        assert_eq!(edited(&[("input", before)], "nmae", |it, span| it.rename(span, "name")), after);
    }
}

#[test]
fn yaml_is_edited_inside_heredocs_and_templates() {
    let heredoc = |lines: &str| resource(&format!("yamldecode(<<-YAML\n    a: ${{1 + 1}}\n{lines}  YAML\n  )"));
    let before = heredoc("    b: 1000m\n    c: []\n");
    let replaced = edited(&[("main.tf", &before)], "b", |it, span| it.replace(span, &Value::string("${x}")));
    assert_eq!(replaced, heredoc("    b: $${x}\n    c: []\n"));
    assert_eq!(edited(&[("main.tf", &before)], "c", |it, span| it.remove(span)), heredoc("    b: 1000m\n"));

    let main = resource("yamldecode(templatefile(\"app.yaml\", { on = true }))");
    let sources = [("main.tf", &*main), ("app.yaml", "a: 1\n%{ if on ~}\nb: []\n%{ endif ~}\nc: ${on}\n")];
    assert_eq!(edited(&sources, "b", |it, span| it.remove(span)), "a: 1\n%{ if on ~}\n%{ endif ~}\nc: ${on}\n");
    let origin = |path| at(manifest(&run(&sources)), path).origin().unwrap();
    let files = files(&sources);
    assert!(Editor::new(&files).is_literal(origin("a")));
    assert!(!Editor::new(&files).is_literal(origin("c")));
}

#[test]
fn wrapping_takes_the_expression_that_lost_the_type() {
    let text = |value| format!("resource \"terraform_data\" \"x\" {{ input = \"a\" }}\n{}", resource(value));
    let before = text("{ a = try(terraform_data.x.output, \"\") }");
    let after = edited(&[("main.tf", &before)], "a", |it, span| it.wrap(span, "tostring"));
    assert_eq!(after, text("{ a = tostring(try(terraform_data.x.output, \"\")) }"));

    let yaml = [("app.yaml", "a: 1")];
    assert_eq!(Editor::new(&files(&yaml)).wrap(at(manifest(&run(&yaml)), "a").origin().unwrap(), "tostring"), None);
}

#[test]
fn computed_fields_are_added_or_replaced() {
    let set = |text: &str| {
        let sources = [("main.tf", text)];
        let splice =
            Editor::new(&files(&sources)).set_computed_fields(run(&sources).instances[0].span, &["a[\"b\"]".into()]);
        apply(text, &[splice?])
    };
    let block = |inside: &str| format!("resource \"kubernetes_manifest\" \"test\" {{{inside}}}\n");
    let wanted = block("\n  computed_fields = [\"a[\\\"b\\\"]\"]\n\n  # why\n  manifest = {}\n");
    assert_eq!(set(&block("\n  # why\n  manifest = {}\n")).unwrap(), wanted);
    assert_eq!(set(&block("\n  computed_fields = []\n\n  # why\n  manifest = {}\n")).unwrap(), wanted);
    assert_eq!(set(&block(" manifest = {} ")).unwrap(), wanted.replace("  # why\n", ""));
    assert_eq!(set("kind: Pod"), None);
}

#[test]
fn splices_may_only_overlap_in_what_they_delete() {
    let splice = |range, text: &str| Splice { span: Span::new(Default::default(), range), text: text.into() };
    assert_eq!(apply("abcdef", &[splice(2..5, ""), splice(1..3, "")]).unwrap(), "af");
    assert_eq!(apply("abcdef", &[splice(2..5, "x"), splice(1..3, "")]), None);
}

#[test]
fn computed_fields_keep_their_comments_and_computed_lists_are_left_alone() {
    let set = |list: &str| {
        let text = format!("computed_fields = {list}\nmanifest = {{}}\n");
        let sources = [("main.tf", &*text)];
        let splice = Editor::new(&files(&sources))
            .set_computed_fields(run(&sources).instances[0].span, &["a".into(), "c".into()]);
        splice.map(|splice| splice.text)
    };
    assert_eq!(set("[\n  \"a\", # why\n  \"b\",\n]").unwrap(), "[\n  \"c\",\n  \"a\", # why\n]");
    assert_eq!(set("concat([], [\"a\"])"), None);
}
