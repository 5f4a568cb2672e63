//! A secret in any sensitive place is in no output, in any encoding. `MORPHSCOPE_SEED` tries other cases.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use fastrand::Rng;
use morphscope::Snapshot;

use crate::{Folder, QUOTA};

/// Ways to write a value at `MARK` and to refer to it, each with the files that it needs.
const SOURCES: [(&str, &[(&str, &str)]); 9] = [
    (r#""MARK""#, &[]),
    ("local.a", &[("a.tf", "locals {\n  a = \"MARK\"\n}\n")]),
    (
        "local.a[local.key].b",
        &[("a.tf", "locals {\n  key = \"x\"\n  a = { x = { b = \"other\" }, y = { b = \"MARK\" } }\n}\n")],
    ),
    ("var.a", &[("a.tf", "variable \"a\" {}\n"), ("terraform.tfvars", "a = \"MARK\"\n")]),
    (r#"false ? var.a : "other""#, &[("a.tf", "variable \"a\" {\n  default = \"MARK\"\n}\n")]),
    (r#"file("a.pem")"#, &[("a.pem", "first line\nMARK\n")]),
    (r#"yamldecode(file("a.yaml")).b"#, &[("a.yaml", "a: kept\nb: MARK\n")]),
    (
        r#"templatefile("a.tftpl", { b = local.a })"#,
        &[("a.tftpl", "u:${b}"), ("a.tf", "locals {\n  a = \"MARK\"\n}\n")],
    ),
    (
        "module.m.o",
        &[
            ("a.tf", "module \"m\" {\n  source = \"./m\"\n  a = \"MARK\"\n}\n"),
            ("m/a.tf", "variable \"a\" {}\noutput \"o\" { value = var.a }\n"),
        ],
    ),
];

const FUNCTIONS: [&str; 7] = [
    "IT",
    r#""user:${IT}@host""#,
    "jsonencode({ a = { b = IT } })",
    "base64encode(IT)",
    r#"format("%s/%s", "a", IT)"#,
    r#"join(",", [for it in [IT] : trimspace(it)])"#,
    "yamlencode([IT])",
];

/// Each fails after apply, with the secret in Terraform's error or beside it.
const PLACES: [&str; 4] = [
    r#"{ apiVersion = "v1", kind = "Secret", metadata = META, stringData = { a = IT } }"#,
    r#"{ apiVersion = "v1", kind = "Secret", metadata = META, data = { a = base64encode(IT) }, type = "" }"#,
    r#"{ apiVersion = "v1", kind = "ConfigMap", metadata = META, data = { a = sensitive(IT) }, binaryData = {} }"#,
    r#"yamldecode("apiVersion: v1\nkind: Secret\nmetadata: ${jsonencode(META)}\nstringData:\n  a: ${jsonencode(IT)}\n")"#,
];

fn wrapped(text: &str, width: usize, margin: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        if lines.last().is_some_and(|line| !line.is_empty() && line.len() + word.len() > width) {
            lines.push(String::new());
        }
        lines.last_mut().unwrap().extend([word, " "]);
    }
    lines.join("\n").lines().map(|line| format!("{margin}{}\n", line.trim_end())).collect()
}

/// The word itself, and what any base64 of a text that holds it has in it, up to twice over.
fn spellings(word: &str) -> Vec<String> {
    let encoded = |text: &String| {
        let starts = (0..3).map(|start| &text.as_bytes()[start..]);
        starts.map(|bytes| STANDARD.encode(&bytes[..bytes.len() / 3 * 3])).collect::<Vec<_>>()
    };
    let once = encoded(&word.to_owned());
    [vec![word.to_owned()], once.iter().flat_map(encoded).collect(), once].concat()
}

#[test]
fn a_marker_in_a_sensitive_place_is_in_no_output() {
    let seed = std::env::var("MORPHSCOPE_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut random = Rng::with_seed(seed);
    for case in 0..18 {
        let words = [0; 2].map(|_| format!("x{}7", String::from_iter((0..14).map(|_| random.alphanumeric()))));
        let (reference, files) = SOURCES[case % SOURCES.len()];
        let value = random.choice(FUNCTIONS).unwrap().replace("IT", &format!("({reference})"));
        let manifest =
            random.choice(PLACES).unwrap().replace("META", r#"{ name = "a", namespace = "a" }"#).replace("IT", &value);
        let main = format!("resource \"kubernetes_manifest\" \"test\" {{\n  manifest = {manifest}\n}}\n");
        let folder = Folder::with(&[]);
        for (name, text) in files.iter().chain([&("main.tf", &*main)]) {
            folder.write(name, text.replace("MARK", &words.join(" ")));
        }
        let report = folder.resource("check .");
        let detail = report["diagnostics"][0]["detail"].as_str().unwrap_or_else(|| panic!("{main}"));
        let margin = random.choice(["", "│ ", "> ", "2026-01-05T10:00:00.000Z │ "]).unwrap();
        let error = format!("Error: Provider produced inconsistent result after apply\n\n{detail}");
        folder.write("error.txt", wrapped(&error, random.usize(20..120), margin));

        for command in [
            "check . --trace=all --full",
            "check . --format json --hide-sensitive",
            "check . --error error.txt --format markdown",
            "explain error.txt",
            "share --error error.txt",
            "share . --error error.txt",
        ] {
            let ran = folder.run(command);
            let link = Snapshot::read(&ran.out).map(|link| serde_json::to_string(&link.scenario).unwrap());
            assert_eq!(link.is_ok(), command.starts_with("share"), "{command}: {ran:?}");
            let all = [ran.out, ran.err, link.unwrap_or_default()].concat();
            for spelling in words.iter().flat_map(|word| spellings(word)) {
                assert!(!all.contains(&spelling), "`{command}` has {spelling} of {words:?}\n{main}\n{all}");
            }
        }
    }
}

#[test]
fn text_hides_a_sensitive_value_and_json_keeps_it_unless_asked() {
    let main = QUOTA.replace("\"1000m\"", "var.cpu") + "variable \"cpu\" {\n  sensitive = true\n}\n";
    let folder = Folder::with(&[("main.tf", &main), ("terraform.tfvars", "cpu = \"0.123\"\n")]);
    for (options, shows) in
        [("", false), ("--show-sensitive", true), ("--format json", true), ("--format json --hide-sensitive", false)]
    {
        let ran = folder.run(&format!("check . --trace --full {options}")).ends(1);
        assert_eq!([ran.out.contains("0.123"), ran.out.contains("123m")], [shows; 2], "{options}: {}", ran.out);
    }
    folder.write("terraform.tfvars", "cpu = \"0.1\"23m\"\n");
    let ran = folder.run("check .").ends(2).remarks("terraform.tfvars:1:");
    assert!(!ran.err.contains("23m"), "{}", ran.err);
}

#[test]
fn a_plan_too_large_to_search_has_its_secrets_hidden_all_the_same() {
    let data = serde_json::json!({"marked": "blue-whale-7", "password": "red-herring-8"});
    let manifest = serde_json::json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a", "namespace": "a"}, "data": data, "binaryData": {}});
    let change = serde_json::json!({"actions": ["create"], "after": {"manifest": manifest}, "after_sensitive": {"manifest": {"data": {"marked": true}}}});
    let plan = serde_json::json!({"resource_changes": [{"address": "kubernetes_manifest.a", "change": change}]});
    let folder = Folder::with(&[("plan.json", &format!("{plan}{}", " ".repeat(5 << 20)))]);
    let ran = folder.run("check --plan plan.json --trace=all --full").ends(1).prints("(sensitive value)");
    assert!(!ran.out.contains("whale") && !ran.out.contains("herring"), "{}", ran.out);
}
