use morphscope_cty::Value;
use morphscope_terraform_output::{ParsedMessage, Plain, PrintedError, errors};

const AFTER_APPLY: &str = r#"Error: Provider produced inconsistent result after apply

When applying changes to module.shop["eu west"].acme_queue.orders, provider
"provider[\"registry.opentofu.org/acme/acme\"].west" produced an unexpected new
value: .labels["team name"]: was
cty.ListVal([]cty.Value{cty.StringVal("night
shift"), cty.StringVal("a\nb")}), but now null.

This is a bug in the provider, which should be reported in the provider's own
issue tracker."#;

const READING: &str = r#"Provider produced inconsistent result after apply | module.shop["eu west"].acme_queue.orders | registry.opentofu.org/acme/acme | .labels["team name"] | was cty.ListVal([]cty.Value{cty.StringVal("night shift"), cty.StringVal("a\nb")}), but now null"#;

fn read(text: &str) -> Vec<PrintedError> {
    errors(&Plain::new(text))
}

fn readings(text: &str) -> Vec<String> {
    let reading = |error: PrintedError| {
        let [address, provider, path] =
            [error.address, error.provider, error.path].map(|part| part.unwrap_or("-".into()));
        [error.summary, address, provider, path, error.message].join(" | ")
    };
    read(text).into_iter().map(reading).collect()
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, line)| change(index, line) + "\n").collect()
}

fn boxed(text: &str) -> String {
    format!("╷\n{}╵\n", each_line(text, |_, line| format!("│ {line}")))
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}

/// What people, terminals and tools do to an error on its way into a report.
fn manglings(text: &str) -> Vec<(&'static str, String)> {
    let with_margin =
        |margin: &str| each_line(text, |index, line| margin.replace('#', &(index * 7).to_string()) + line);
    let coloured =
        each_line(&boxed(text), |_, line| format!("\x1b[31m{}\x1b[0m", line.replace("│ ", "│\x1b[0m \x1b[1m")));
    let one_line = text.replace("\n\n", "\r").replace('\n', " ").replace('\r', "\n\n");
    let torn = each_line(&boxed(&one_line), |_, line| {
        line.chars().collect::<Vec<_>>().chunks(71).map(String::from_iter).collect::<Vec<_>>().join("\n")
    });
    let (summary, detail) = one_line["Error: ".len()..].split_once("\n\n").unwrap();
    let diagnostic = serde_json::json!({"severity": "error", "summary": summary, "detail": detail});
    vec![
        ("as printed", text.to_owned()),
        ("in a box", boxed(text)),
        ("CRLF", boxed(text).replace('\n', "\r\n")),
        ("no-break spaces", boxed(text).replace(' ', "\u{a0}")),
        ("coloured", coloured.clone()),
        ("colours without their escape", coloured.replace('\x1b', "")),
        ("colours spelt out", coloured.replace('\x1b', "^[")),
        ("quoted twice", each_line(&boxed(text), |_, line| format!("> > {line}"))),
        ("fenced and indented", format!("```console\n{}```", with_margin("    "))),
        ("ASCII gutter", with_margin("| ")),
        ("misdecoded gutter", with_margin("â”‚ ")),
        ("timestamps", with_margin("2031-01-02T03:04:#.123Z ")),
        ("a margin and a box", each_line(&boxed(text), |index, line| format!("deploy  | [10:00:{index:02}] {line}"))),
        ("an unknown margin", with_margin("runner-3 (job #) STDERR terraform: ")),
        ("every line an error", with_margin("Error: ")),
        ("without a comma", text.replace(", provider", " provider")),
        ("double spacing", text.replace('\n', "\n\n")),
        ("breaks lost", text.replace('\n', " ")),
        ("breaks lost in a box", boxed(text).replace('\n', " ")),
        ("breaks lost with a margin", with_margin("Stage # - \"go\": ").replace('\n', " ")),
        ("torn by a terminal", torn),
        ("logfmt", each_line(text, |_, line| format!("time=\"10:00\" level=error msg={}", quoted(line)))),
        ("in a JSON string", format!("{{\"rc\": 1, \"stderr\": {}, \"ok\": false}}", quoted(&coloured))),
        ("a JSON list of lines", each_line(&boxed(text), |_, line| format!("    {},", quoted(line)))),
        ("-json", serde_json::json!({"@level": "error", "diagnostic": diagnostic}).to_string()),
        ("HTML", text.replace('"', "&quot;")),
        ("without its summary", text.split_once("\n\n").unwrap().1.to_owned()),
        ("twice", format!("{text}\n\n{}", boxed(text))),
    ]
}

#[test]
fn an_error_reads_the_same_however_it_was_mangled() {
    let wrong: Vec<_> = (manglings(AFTER_APPLY).into_iter())
        .map(|(name, text)| (name, readings(&format!("It fails:\n\n{text}\n\nAny idea?\n"))))
        .filter(|(_, readings)| *readings != [READING])
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_sentence_is_read() {
    let expanding = "When expanding the plan for a_b.c[0] to include new values learned so far during apply,";
    let applying = "When applying changes to a_b.c, provider";
    let (apply, plan) =
        ("Provider produced inconsistent result after apply", "Provider produced inconsistent final plan");
    for (text, reading) in [
        (
            format!(r#"{applying} "aws" produced an unexpected new value for waspresent, but now absent."#),
            format!("{apply} | a_b.c | aws |  | was present, but now absent"),
        ),
        (
            format!(r#"{applying} "x/-/y" produced an unexpected new value for .tags: element "a" has vanished."#),
            format!(r#"{apply} | a_b.c | x/-/y | .tags | element "a" has vanished"#),
        ),
        (
            format!(r#"{applying} "module.m.provider["x/y/z"]" produced an unexpected new value: Root resource was present, but now absent."#),
            format!("{apply} | a_b.c | x/y/z |  | Root resource was present, but now absent"),
        ),
        (
            format!(r#"{applying} "z" produced an unexpected new value: .a:b: was cty.StringVal(<hidden>), but now cty.StringVal("v1.")."#),
            format!(r#"{apply} | a_b.c | z | .a:b | was cty.StringVal(<hidden>), but now cty.StringVal("v1.")"#),
        ),
        (
            format!(r#"{applying} "z" produced an unexpected new value: .a: some new complaint."#),
            format!("{apply} | a_b.c | z | .a | some new complaint"),
        ),
        (
            format!(r#"{expanding} provider "z" produced an invalid new value for `.rule`: block set length changed from 1 to 2."#),
            format!("{plan} | a_b.c[0] | z | .rule | block set length changed from 1 to 2"),
        ),
        (
            format!(r#"{expanding} provider "z" changed the planned action from Update to DeleteThenCreate."#),
            format!("{plan} | a_b.c[0] | z |  | changed the planned action from Update to DeleteThenCreate"),
        ),
        (
            format!("{expanding} the planned action changed from CreateThenDelete to DeleteThenCreate.\n\nThis is a bug in OpenTofu"),
            "OpenTofu produced inconsistent final plan | a_b.c[0] | - |  | the planned action changed from CreateThenDelete to DeleteThenCreate".into(),
        ),
        (
            r#"Provider "z" planned an invalid value for a_b.c["k"].n[0]: planned value cty.False for a non-computed attribute."#.into(),
            r#"Provider produced invalid plan | a_b.c["k"] | z | .n[0] | planned value cty.False for a non-computed attribute"#.into(),
        ),
        (
            "After the apply operation, the provider still indicated an unknown value for a_b.c.n. All values must be known".into(),
            "Provider returned invalid result object after apply | a_b.c | - | .n | the provider still indicated an unknown value".into(),
        ),
        (
            "unexpected new value: .object: wrong final value type: incorrect object │ attributes.".into(),
            format!("{apply} | - | - | .object | wrong final value type: incorrect object attributes"),
        ),
        (
 r#"new value: unexpected new value: .o: wrong final valuetype: attribute"a":incorrect objectattributes."#.into(),
 format!(r#"{apply} | - | - | .o | wrong final value type: attribute "a": incorrect object attributes"#),
 ),
("Help: provider produced inconsistent final plan".into(), format!("{plan} | - | - | - | ")),
    ] {
        assert_eq!(readings(&text), [reading]);
    }
}

#[test]
fn a_title_that_quotes_the_error_is_no_second_error() {
    let title =
        "Error: Provider produced inconsistent result after apply - help\nunexpected new value: .labels: was null";
    let found = read(&format!("{title}\n\n{AFTER_APPLY}"));
    assert_eq!(found.iter().map(|error| error.line).collect::<Vec<_>>(), [6]);
    let ParsedMessage::Changed { was: Some(was), now: Some(now) } = &found[0].parsed else { panic!("{found:?}") };
    assert!(now.is_null() && was.as_seq().unwrap()[1] == Value::string("a\nb"));
}

#[test]
fn a_type_mismatch_leads_to_its_place() {
    let found = read(
        r#"unexpected new value: .object: wrong final value type: attribute "spec": element "a.b": tuple required."#,
    );
    assert_eq!(found[0].leaf().to_string(), r#"object.spec["a.b"]"#);
}

#[test]
fn other_diagnostics_have_their_resource_and_detail() {
    let text = r#"Error: String value doesn't parse as Number

  with module.m.kubernetes_manifest.app["a"],
  on main.tf line 1, in resource "kubernetes_manifest" "app":
   1: resource "kubernetes_manifest" "app" {

Error: strconv.ParseFloat: parsing "three": invalid syntax
...at attribute:
object.spec.replicas"#;
    let reading = r#"String value doesn't parse as Number | module.m.kubernetes_manifest.app["a"] | - | - | Error: strconv.ParseFloat: parsing "three": invalid syntax ...at attribute: object.spec.replicas"#;
    for text in [text.to_owned(), boxed(text)] {
        assert_eq!(readings(&format!("{text}\n\nWhy?")), [reading]);
    }
}

#[test]
fn a_panic_is_unwrapped_and_tied_to_its_resource() {
    let crash = "Stack trace from the terraform-provider-kubernetes_v2.8.0_x5 plugin:\n\n\
        panic: ElementKeyInt(0): can't use tftypes.Object[\"a\":tftypes.String,\n\"b\":tftypes.Bool] as\ntftypes.String\n\n\
        goroutine 9 [running]:\n\nError: The terraform-provider-kubernetes_v2.8.0_x5 plugin crashed!";
    let found = readings(&(boxed("Error: Plugin did not respond\n\n  with a_b.c,\n\nIt failed.") + crash));
    let message =
        r#"ElementKeyInt(0): can't use tftypes.Object["a":tftypes.String, "b":tftypes.Bool] as tftypes.String"#;
    assert_eq!(
        found,
        [
            "Plugin did not respond | a_b.c | - | - | It failed".to_owned(),
            format!("panic | a_b.c | kubernetes | - | {message}")
        ]
    );
}
