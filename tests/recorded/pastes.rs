//! Pasted reports and logs, from the text to a cause and a fix.

use std::fs;
use std::path::PathBuf;

use morphscope::{Analyzer, Certainty, Explanation, Outcome, Provenance, Replay, Role, Scenario};
use serde_json::Value as Json;

fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("pastes")
}

fn paste(name: &str) -> String {
    fs::read_to_string(folder().join(format!("{name}.txt"))).unwrap()
}

fn explain(text: &str) -> Explanation {
    Analyzer::new().explain(&Scenario::new().with(Role::Error, "paste.txt", text))
}

fn text_of(explanation: &Explanation, role: Role) -> String {
    explanation.scenario.sources(role).map(|source| source.text.to_string()).collect()
}

fn after_apply(message: &str) -> String {
    format!(
        r#"When applying changes to kubernetes_manifest.a, provider "kubernetes" produced an unexpected new value: {message}."#
    )
}

fn widget(spec: &str) -> String {
    format!(
        "resource \"kubernetes_manifest\" \"a\" {{\n  manifest = {{\n    apiVersion = \"example.test/v1\"\n    kind = \"Widget\"\n    \
         metadata = {{ name = \"a\", namespace = \"ns\" }}\n    spec = {{\n      {spec}\n    }}\n  }}\n}}\n\n"
    )
}

#[test]
fn every_error_is_read_as_labelled() {
    let paths = fs::read_dir(folder().join("errors")).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt")) {
        let labelled: Json = serde_json::from_str(&fs::read_to_string(path.with_extension("json")).unwrap()).unwrap();
        let explanation = explain(&fs::read_to_string(&path).unwrap());
        let mut read = serde_json::to_value(&explanation.errors).unwrap();
        for error in read.as_array_mut().unwrap() {
            error.as_object_mut().unwrap().retain(|key, _| labelled["errors"][0].get(key).is_some());
        }
        assert_eq!(read, labelled["errors"], "{path:?}");
        assert!(!explanation.findings[0].advice.is_empty() && !explanation.missing.is_empty(), "{path:?}");
        assert_eq!(explanation.exit_status(), 1);
    }
}

#[test]
fn a_report_about_a_manifest_is_reproduced_and_mended() {
    for (name, release, cause, edit) in [
        ("report-empty-list", "2.6.1", "empty-value-dropped", "-        mounts = []"),
        ("report-pod-volumes", "2.13.1", "tuple-length-changed", "kube-api-access"),
        ("report-untyped-unknown", "2.10.0", "untyped-unknown", "tostring(module.identity.id)"),
        ("report-yaml-quantity", "3.1.0", "value-normalised", "+            cpu: "),
        ("log-trace-3.1.0", "3.1.0", "empty-value-dropped", "-          env = []"),
        ("log-trace-2.11.0", "2.11.0", "empty-value-dropped", "-          env = []"),
        ("log-debug-3.1.0", "3.1.0", "empty-value-dropped", "-          env = []"),
        ("plan-in-colour", "3.1.0", "empty-value-dropped", "-          env = []"),
    ] {
        let explanation = explain(&paste(name));
        let finding = &explanation.findings[0];
        assert_eq!((&*explanation.report.release.version, &*finding.cause), (release, cause), "{name}");
        assert_eq!((explanation.errors[0].replay, explanation.report.problems.len()), (Replay::Same, 0), "{name}");
        let fix = finding.fixes.first().unwrap_or_else(|| panic!("{name} has no fix"));
        assert!(fix.verified && fix.diff.contains(edit), "{name}: {fix:?}");

        // The error is still among the inputs.
        let again = Analyzer::new().explain(&explanation.scenario.clone().with_fix(fix));
        let address = &explanation.report.resources[0].address;
        let resource = again.report.resources.iter().find(|resource| resource.address == *address).unwrap();
        assert_eq!((resource.outcome, again.errors[0].replay), (Outcome::Applied, Replay::Clean), "{name}");
    }
}

#[test]
fn a_report_about_a_typed_resource_gets_a_fix_that_says_what_it_rests_on() {
    let dynamic = explain(&paste("report-dynamic-block"));
    let finding = &dynamic.findings[0];
    assert_eq!((&*finding.cause, finding.certainty), ("deferred-read-planned-empty", Certainty::Likely));
    let span = finding.span.unwrap();
    assert_eq!(
        &dynamic.scenario.input(span.source).unwrap().text[span.range()],
        "flatten(data.kubernetes_endpoints_v1.gateway.subset[*].port)"
    );
    let fix = &finding.fixes[0];
    assert!(fix.title.contains("policies") && fix.caveat.as_ref().unwrap().contains("as inferred from the error"));

    let set = explain(&paste("report-set-element"));
    let (finding, fix) = (&set.findings[0], &set.findings[0].fixes[0]);
    assert_eq!((&*finding.cause, fix.verified), ("unknown-planned-as-prior", true));
    assert!(fix.diff.contains("-  depends_on = [module.network]\n"), "{}", fix.diff);
}

#[test]
fn explaining_the_result_again_changes_nothing() {
    for name in ["report-empty-list", "report-untyped-unknown", "report-set-element", "log-debug-3.1.0"] {
        let first = explain(&paste(name));
        let second = Analyzer::new().explain(&first.scenario);
        assert_eq!((second.scenario, second.findings), (first.scenario, first.findings), "{name}");
    }
}

#[test]
fn an_error_beside_a_configuration_is_evidence_too() {
    for (spec, message, cause) in [
        (
            "wait = \"1h\"",
            r#".object.spec.wait: was cty.StringVal("1h"), but now cty.StringVal("1h0m0s")"#,
            "value-normalised",
        ),
        (
            "wait = var.wait",
            r#".object.spec.wait: was cty.StringVal("1h"), but now cty.StringVal("1h0m0s")"#,
            "value-normalised",
        ),
        (
            "retry = { on = true }",
            ".object.spec.retry.limit: was null, but now cty.NumberIntVal(3)",
            "unset-planned-as-prior",
        ),
        ("on = false", ".object.spec.on: was cty.False, but now null", "empty-value-dropped"),
        ("tags = { a = \"b\" }", r#".object.spec.tags: new element "x/y" has appeared"#, "element-added"),
        ("l = [{ name = \"a\" }]", ".object.spec.l: new element 1 has appeared", "element-added"),
    ] {
        let scenario = Scenario::new().with(Role::Config, "main.tf", widget(spec)).with(
            Role::Error,
            "error.txt",
            after_apply(message),
        );
        let explanation = Analyzer::new().explain(&scenario);
        assert_eq!((explanation.errors[0].replay, &*explanation.findings[0].cause), (Replay::Same, cause), "{spec}");
        assert_eq!(explanation.scenario.inputs[..2], scenario.inputs);
        assert!(explanation.scenario.inputs[2..].iter().all(|input| input.provenance == Provenance::Inferred));
        assert_eq!(explanation.missing[0].command, "kubectl get crd widgets.example.test -o yaml");
        assert!(
            explanation.findings.iter().flat_map(|finding| &finding.fixes).all(|fix| !fix.diff.contains("not-shown"))
        );
    }
}

#[test]
fn the_providers_own_errors_prove_a_schema_and_a_release() {
    let diagnostic = |summary: &str, detail: &str| {
        format!("│ Error: {summary}\n│\n│   with kubernetes_manifest.a,\n│\n│ {detail}\n╵\n")
    };
    for (spec, error, release) in [
        (
            "l = tolist([{ a = 1 }, { a = 2 }])",
            diagnostic(
                "Failed to transform List value into Tuple of different length",
                "Error: %!s(<nil>) ...at attribute: object.spec.l",
            ),
            "3.1.0",
        ),
        (
            "n = true",
            diagnostic(
                "Value incompatible with expected type",
                "Cannot convert Bool values into type Number ...at attribute object.spec.n",
            ),
            "3.1.0",
        ),
        (
            "ids = [module.m.id]",
            "panic: ElementKeyInt(0): can't use tftypes.DynamicPseudoType as tftypes.String".to_owned(),
            "2.18.1",
        ),
    ] {
        let explanation = explain(&(widget(spec) + &error));
        assert_eq!(
            (explanation.errors[0].replay, &*explanation.report.release.version),
            (Replay::Same, release),
            "{spec}"
        );
    }
}

#[test]
fn the_real_object_names_what_a_type_mismatch_hides() {
    let object = "apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: a, namespace: ns, uid: u}\nspec: {size: 1, extra: {}}\n\n";
    let error = after_apply(".object: wrong final value type: incorrect object attributes");
    let explanation = explain(&(widget("size = 1") + object + &error));
    let paths: Vec<&str> = explanation.report.resources[0].differences.iter().map(|it| it.path.as_str()).collect();
    assert_eq!((explanation.errors[0].replay, paths), (Replay::Same, vec!["spec.extra"]));
}

#[test]
fn a_replay_that_passes_does_not_overrule_the_report() {
    let config_map = widget("")
        .replace("example.test/v1", "v1")
        .replace("Widget", "ConfigMap")
        .replace("spec = {", "data = { a = \"b\"");
    let explanation =
        explain(&(config_map + &after_apply(".object: wrong final value type: incorrect object attributes")));
    assert_eq!(
        (explanation.errors[0].replay, explanation.report.resources[0].outcome),
        (Replay::Clean, Outcome::Undetermined)
    );
    assert_eq!((&*explanation.findings[0].cause, explanation.findings[0].fixes.len()), ("free-form-changed", 0));
}

#[test]
fn no_fix_is_verified_while_a_pasted_error_is_not_reproduced() {
    let errors = [".object.spec.on: was cty.False, but now null", ".object.spec.elsewhere: was cty.True, but now null"];
    let explanation = explain(&(widget("on = false") + &errors.map(after_apply).join("\n\n")));
    let fixes: Vec<bool> =
        explanation.findings.iter().flat_map(|finding| &finding.fixes).map(|fix| fix.verified).collect();
    assert!(!fixes.is_empty() && !fixes.contains(&true));
    assert_eq!(explanation.findings.last().unwrap().path, "spec.elsewhere");
}

#[test]
fn a_resource_that_cannot_be_mended_is_kept_with_its_problem() {
    let explanation = explain(&(widget("a = (1 ? 2") + &after_apply(".object.spec.a: was cty.False, but now null")));
    assert!(text_of(&explanation, Role::Config).contains("a = (1 ? 2"));
    assert_eq!(
        (&*explanation.report.problems[0].input, &*explanation.findings[0].cause),
        ("main.tf", "empty-value-dropped")
    );
}

#[test]
fn an_error_alone_has_a_cause() {
    for (text, cause) in [
        (after_apply(".object.spec.a: was null, but now cty.NumberIntVal(3)"), "unset-planned-as-prior"),
        (
            after_apply(r#".object: wrong final value type: attribute "spec": attribute "a" is required"#),
            "field-pruned",
        ),
        (
            after_apply(r#".object.stringData: was cty.MapVal(map[string]cty.Value{"a":cty.Str... but now null"#),
            "string-data",
        ),
        (
            "panic: lists must only contain one type of element, saw tftypes.String and tftypes.Bool".to_owned(),
            "mixed-element-types",
        ),
        (
            "Error: Failed to construct REST client\n\ncannot create REST client: no client config".to_owned(),
            "cluster-unreachable",
        ),
    ] {
        assert_eq!(explain(&text).findings[0].cause, cause, "{text}");
    }
    let nothing = explain("Hello, and thanks for the provider.");
    assert!(
        nothing.errors.is_empty() && nothing.headline.starts_with("Nothing to explain") && nothing.exit_status() == 3
    );
}

#[test]
fn an_excerpt_is_mended_and_nothing_is_deleted() {
    for (written, fixed) in [
        ("...", "# ..."),
        ("[...]", "# [...]"),
        ("a = <redacted>", "a = var.omitted_a # <redacted>"),
        ("a = { ... }", "a = var.omitted_a # { ... }"),
        ("a = [1, 2, ...]", "a = [1, 2, /* ... */]"),
        ("a = max([1, 2]...)", "a = max([1, 2]...)"),
        ("a = \"x <- y\" <== here", "a = \"x <- y\" # <== here"),
        ("a = 1 this is the one", "a = 1 # this is the one"),
        ("and some more fields", "# and some more fields"),
        ("a = “b”", "a = \"b\""),
        ("a = <<-EOT\n      } ...\n      EOT", "a = <<-EOT\n      } ...\n      EOT"),
    ] {
        let explanation = explain(&format!("I have this:\n\n{}Thanks.", widget(written)));
        assert_eq!(text_of(&explanation, Role::Config), widget(fixed).trim_end().to_owned() + "\n", "{written}");
    }
    let cut_off = widget("a = 1").replace("    }\n  }\n}\n", "") + "And then it fails.";
    assert_eq!(text_of(&explain(&cut_off), Role::Config), widget("a = 1").trim_end().to_owned() + "\n");
}

#[test]
fn documents_go_to_their_panes() {
    let crd = fs::read_to_string(folder().join("../cases/classic-empty-list-dropped/crd.yaml")).unwrap();
    let object = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\n  namespace: ns\n";
    let explanation =
        explain(&format!("The CRD:\n\n{crd}\nnote that this is mine:\n{object}---\n{object}  uid: u\n\nBye"));
    let roles: Vec<_> = explanation.found.iter().filter_map(|found| found.role).collect();
    assert_eq!(roles, [Role::Config, Role::Schema, Role::Response]);
    assert_eq!((text_of(&explanation, Role::Schema), text_of(&explanation, Role::Config)), (crd, object.to_owned()));
}

#[test]
fn a_report_cut_off_anywhere_is_still_answered() {
    let analyzer = Analyzer::new();
    for name in ["report-dynamic-block", "report-empty-list", "report-yaml-quantity"] {
        let text = paste(name);
        for cut in (0..text.len()).step_by(97).map(|cut| text.floor_char_boundary(cut)) {
            for part in [&text[..cut], &text[cut..]] {
                let scenario = Scenario::new().with(Role::Error, "paste.txt", part);
                let explanation = analyzer.explain_with(&scenario, morphscope::Options::verdict_only());
                assert!(explanation.headline.ends_with('.'), "{part}");
            }
        }
    }
}

#[test]
fn a_crash_of_terraform_itself_is_named_as_such() {
    let case = crate::case::Case::named("nested-map-of-maps");
    let panic = case.on("3.1.0").unwrap().json["panic"].as_str().unwrap().to_owned();
    let text = format!("panic: {panic}\ngoroutine 71 [running]:\n");

    let alone = &explain(&text).report.resources[0];
    assert_eq!(alone.headline, "Terraform crashes, probably because the members of one list or map differ in type.");
    assert_eq!(alone.findings[0].certainty, Certainty::Likely);

    let replayed = Analyzer::new().explain(&case.configured().with(Role::Error, "paste.txt", text));
    assert!(
        replayed.report.resources[0].headline.starts_with("Terraform crashes while planning: the entries of `spec.m`")
    );
    assert_eq!(replayed.errors[0].replay, Replay::Same);
}
