//! The test of every cause: each of its examples gives it, and its entry in the docs is current.

use std::fs;
use std::path::PathBuf;

use morphscope_replay::Cache;
use morphscope_report::{Input, Options, Role, Scenario, build};
use morphscope_terraform::check::Subject;
use morphscope_terraform_output::{Plain, ShownPlan, errors, read_back};
use morphscope_trace::Diagnostic;
use serde_json::Value as Json;

use crate::cause::Example;
use crate::finding::Finding;
use crate::recognise::{in_errors, in_shown_plan};
use crate::reported::Reported;
use crate::typed::Context;

fn in_project(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn file(case: &str, name: &str) -> Option<String> {
    fs::read_to_string(in_project(&format!("tests/cases/{case}/{name}"))).ok()
}

fn json(case: &str, name: &str) -> Json {
    serde_json::from_str(&file(case, name).unwrap()).unwrap()
}

fn replayed(case: &str, mut scenario: Scenario) -> Vec<Finding> {
    let files = [
        (Role::Config, "main.tf"),
        (Role::Config, "manifest.yaml"),
        (Role::Schema, "crd.yaml"),
        (Role::Before, "before.tf"),
    ];
    scenario.inputs.extend(files.iter().filter_map(|&(role, name)| Some(Input::new(role, name, file(case, name)?))));
    let settings = json(case, "case.json");
    scenario.inputs.extend(settings.get("webhook").map(|patch| Input::new(Role::Webhook, "patch", patch.to_string())));
    if settings["others"].is_array() {
        scenario.inputs.push(Input::new(Role::Live, "live", json(case, "recorded/3.1.0.json")["live"].to_string()));
    }
    scenario.no_crd_installed = settings["crd_installed"] == false;
    let analysis = crate::analyse(&Cache::default(), &scenario, Options::causes_only());
    analysis.resources.into_iter().flat_map(|resource| resource.findings).collect()
}

fn findings(example: &Example) -> Vec<Finding> {
    let context = Context::new(None, &[]);
    let of_errors = |diagnostics: &[Diagnostic], is_manifest| {
        let errors = read_back(diagnostics);
        in_errors(&Reported { is_manifest, ..Reported::new(&errors, &context) })
    };
    let of_manifest = |diagnostics: &[Diagnostic]| of_errors(diagnostics, true);
    let of_typed = |diagnostic| of_errors(&[diagnostic], false);
    let split = |name: &'static str| name.split_once(" on ").unwrap_or((name, "3.1.0"));
    let subject = Subject { address: "a_b.c", provider: "example.com/x/a" };
    match *example {
        Example::Run(name) => replayed(split(name).0, build!(Scenario { release: Some(split(name).1.to_owned()) })),
        Example::TypedRun(name) => replayed(&format!("../typed/{name}"), Scenario::new()),
        Example::RunWith(case, role, text) => replayed(case, Scenario::new().with(role, "input", text)),
        Example::RecordedError(name) => {
            let recorded = json(split(name).0, &format!("recorded/{}.json", split(name).1));
            let mut diagnostics: Vec<Diagnostic> = serde_json::from_value(recorded["diagnostics"].clone()).unwrap();
            diagnostics.extend(recorded["panic"].as_str().map(|panic| Diagnostic::error("panic", panic)));
            of_manifest(&diagnostics)
        }
        Example::RunAndError(name) => {
            let in_error = findings(&Example::RecordedError(name));
            findings(&Example::Run(name))
                .into_iter()
                .filter(|it| in_error.iter().any(|other| other.cause == it.cause))
                .collect()
        }
        Example::ErrorText(summary, detail) => of_manifest(&[Diagnostic::error(summary, detail)]),
        Example::TypedMessage(check, path, message) => of_typed(check.diagnostic(subject, path, message)),
        Example::Pasted(text) => {
            let plain = Plain::new(text);
            let errors = errors(&plain);
            let mut reported = Reported { text, ..Reported::new(&errors, &context) };
            let mut findings = in_errors(&reported);
            crate::known_issues::add_to_errors(&reported, &mut findings, false);
            for change in ShownPlan::read(&plain).changes {
                reported.is_manifest = change.address.type_name == "kubernetes_manifest";
                findings.extend(in_shown_plan(&change, &reported));
            }
            findings
        }
        Example::TypedText(detail) => of_typed(Diagnostic::error("Provider produced invalid", detail)),
    }
}

#[test]
fn every_cause_is_found_in_its_examples() {
    let mut misses = Vec::new();
    for cause in crate::causes() {
        assert!(![cause.summary, cause.explanation, cause.what_to_do].contains(&""), "{} lacks its words", cause.id);
        assert!(!cause.examples.is_empty(), "{} has no example", cause.id);
        assert!(in_project(&format!("crates/diagnose/src/causes/{}.rs", cause.id.replace('-', "_"))).is_file());
        for example in cause.examples {
            let found: Vec<&str> = findings(example).iter().map(|finding| finding.cause.id).collect();
            misses.extend((!found.contains(&cause.id)).then(|| format!("{}: {example:?} gives {found:?}", cause.id)));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn the_reference_in_the_docs_is_current() {
    let path = in_project("docs/cause-reference.md");
    if std::env::var_os("MORPHSCOPE_BLESS").is_some() {
        fs::write(&path, crate::reference()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == crate::reference(), "run this test with MORPHSCOPE_BLESS=1");
}
