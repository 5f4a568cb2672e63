//! An error inside a wrapper's log reads as it does alone, and is listed once.

use morphscope::{Analyzer, Role, Scenario};
use serde_json::json;

const ERROR: &str = r#"
Error: API did not recognize GroupVersionKind from manifest (CRD may not be installed)

  with kubernetes_manifest.test,
  on main.tf line 1, in resource "kubernetes_manifest" "test":
   1: resource "kubernetes_manifest" "test" {

no matches for kind "Widget" in group "example.com"
"#;

fn errors(log: &str) -> Vec<(Option<String>, String)> {
    let explanation = Analyzer::new().explain(&Scenario::new().with(Role::Error, "run.log", log));
    explanation.errors.into_iter().map(|error| (error.address, error.message)).collect()
}

#[test]
fn terragrunt_and_workflow_commands_are_seen_through() {
    let boxed = format!("╷{}╵\n", ERROR.replace('\n', "\n│ ").trim_end_matches("│ "));
    let summary = |error: &str| {
        format!("error occurred:\n\n* Failed to execute\n{}\n  exit status 1\n", error.replace('\n', "\n  "))
    };
    let json = |error: &str| {
        let lines = [("stderr", error.to_owned()), ("info", "TIP".to_owned()), ("error", summary(error))];
        lines
            .map(|(level, msg)| json!({"time": "2026-01-05T10:00:00Z", "level": level, "msg": msg}).to_string() + "\n")
            .concat()
    };
    let plain = |program: &str| {
        let lines =
            ERROR.lines().filter(|line| !line.is_empty()).map(|line| format!("10:00:00.625 STDERR {program} {line}\n"));
        format!("{}10:00:00.646 INFO   TIP\n10:00:00.646 ERROR  {}", lines.collect::<String>(), summary(ERROR))
    };
    let workflow = |error: &str| format!("::debug::stderr: {}\n::debug::exitcode: 1\n", error.replace('\n', "%0A"));
    let logs =
        [json(ERROR), json(&boxed), plain("terraform:"), plain("[live/app] tofu:"), workflow(ERROR), workflow(&boxed)];
    for log in logs.into_iter().chain([format!("step\0 1\n{ERROR}")]) {
        assert_eq!(errors(&log), errors(ERROR), "{log}");
    }
    assert_eq!(errors(ERROR).len(), 1);
}
