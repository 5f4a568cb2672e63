//! The formats for machines and reviews.

use serde_json::json;

use crate::{Folder, QUOTA};

#[test]
fn every_format_places_a_finding_from_where_the_command_ran() {
    let folder = Folder::with(&[("infra/quota.tf", QUOTA), ("live/main.tf", "module \"a\" { source = \"../infra\" }")]);
    let location = json!({"file": "infra/quota.tf", "line": 7, "column": 22, "end_line": 7, "end_column": 29});
    for module in ["./infra", "live", folder.path("infra").to_str().unwrap()] {
        assert_eq!(folder.resource(&format!("check {module}"))["findings"][0]["location"], location);
    }
    let short = folder
        .run("check infra --format short")
        .ends(1)
        .prints("infra/quota.tf:7:22: error: kubernetes_manifest.test: ");
    assert_eq!(short.prints("[value-normalised]\n1 resource: 1 failing.\n").out.lines().count(), 2);
    folder
        .run("check infra --format github")
        .prints("::error file=infra/quota.tf,line=7,endLine=7,col=22,endColumn=29,");
}

#[test]
fn sarif_has_the_rule_and_a_fix_that_applies() {
    let folder = Folder::with(&[("a b#/main.tf", QUOTA)]);
    let log: serde_json::Value = serde_json::from_str(&folder.run("check -r --format sarif").ends(1).out).unwrap();
    let (rules, result) =
        (log["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap(), &log["runs"][0]["results"][0]);
    assert!(rules.iter().any(|rule| rule["id"] == result["ruleId"] && rule["help"]["text"].is_string()));
    let change = &result["fixes"][0]["artifactChanges"][0];
    assert_eq!(change["artifactLocation"]["uri"], "a%20b%23/main.tf");
    let replacement = &change["replacements"][0];
    assert_eq!(replacement["deletedRegion"], json!({"startLine": 7, "startColumn": 1, "endLine": 8, "endColumn": 1}));
    let mut lines = Vec::from_iter(QUOTA.split_inclusive('\n'));
    lines[6] = replacement["insertedContent"]["text"].as_str().unwrap();
    folder.write("a b#/main.tf", lines.concat());
    folder.run("check -r").ends(0);
    folder.run("check absent --format sarif").ends(2).prints("\"executionSuccessful\": false");
}

#[cfg(unix)]
#[test]
fn users_text_starts_no_line_and_no_command() {
    let key = r#"a\n::error::b\r%0A [c](d) {0}\u001b"#;
    let main = QUOTA.replace("  manifest", &format!("  for_each = toset([\"{key}\"])\n  manifest"));
    let folder = Folder::with(&[("x,line=9::\n::y.tf", &main)]);
    let github =
        folder.run("check --format github").ends(1).prints("file=x%2Cline=9%3A%3A%0A%3A%3Ay.tf,").prints("%250A");
    let short = folder.run("check --format short").ends(1);
    for ran in [github, short] {
        assert_eq!(ran.lacks("\u{1b}").lacks("\r").out.lines().count(), 2);
    }
    folder.run("check --format sarif").prints("[c] (d) {{0}}");
}

#[test]
fn a_pipe_is_never_wrapped() {
    let folder = Folder::with(&[("main.tf", QUOTA)]);
    assert_eq!(folder.run_with(&[("COLUMNS", "50")], "check").out, folder.run("check").out);
}
