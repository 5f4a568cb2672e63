use serde_json::json;

use crate::{Folder, QUOTA, WIDGET, WIDGET_CRD};

#[test]
fn a_failure_is_shown_with_terraforms_words_and_its_line() {
    (Folder::with(&[("main.tf", QUOTA)]).run("check main.tf").ends(1))
        .prints("✗ kubernetes_manifest.test  v1 ResourceQuota\n  Apply fails: ")
        .prints(r#".object.spec.hard["cpu"]: was cty.StringVal("1000m"), but now cty.StringVal("1")."#)
        .prints("┌─ main.tf:7:22\n")
        .prints("│                      ^^^^^^^\n")
        .prints("simulated");
}

#[test]
fn each_verdict_has_its_exit_status() {
    let folder = Folder::with(&[("widget.yaml", WIDGET), ("crd.yaml", WIDGET_CRD)]);
    folder.run("check widget.yaml --schema crd.yaml").ends(0).prints("✓ ");
    folder.run("check widget.yaml --no-crd-installed").ends(1).prints("CRD may not be installed");
    folder.run("check widget.yaml --no-such-option").ends(2);
    folder.run("check widget.yaml").ends(3).prints("kubectl get crd widgets.example.test -o yaml");
}

#[test]
fn among_several_resources_a_sound_one_takes_a_line() {
    let sound = QUOTA.replace("1000m", "1").replace("\"test\"", "\"sound\"");
    (Folder::with(&[("a.tf", QUOTA), ("b.tf", &sound)]).run("check .").ends(1))
        .prints("✓ kubernetes_manifest.sound  v1 ResourceQuota\n\n✗ kubernetes_manifest.test")
        .prints("2 resources: 1 failing, 1 applied.");
}

#[test]
fn json_has_the_promised_fields() {
    let quota = Folder::with(&[("main.tf", QUOTA)]).resource("check main.tf");
    assert_eq!((&quota["address"], &quota["outcome"]), (&json!("kubernetes_manifest.test"), &json!("apply-failed")));
    assert_eq!(quota["diagnostics"][0]["summary"], "Provider produced inconsistent result after apply");
    assert_eq!(quota["planned"]["actions"], json!(["create"]));
    assert_eq!(quota["planned"]["after_unknown"]["metadata"]["labels"], true);
    assert_eq!(quota["request"]["spec"]["hard"]["cpu"], "1000m");
    assert!(quota.get("trace").is_none());
}

#[test]
fn a_trace_hides_what_changes_nothing_unless_asked() {
    let folder = Folder::with(&[("main.tf", QUOTA)]);
    let changes = folder.run("check --trace main.tf").prints("\n  Cluster: ").prints("◀ the failure");
    assert!(!changes.out.contains("\n    = "));
    folder.run("check main.tf --trace=all").prints("\n    = ");
    assert_eq!(folder.resource("check main.tf --trace")["trace"][0]["stage"], "evaluate");
}

#[test]
fn standard_input_takes_any_one_input() {
    let folder = Folder::with(&[("widget.yaml", WIDGET), ("crd.yaml", WIDGET_CRD)]);
    folder.pipe(QUOTA, "check -").ends(1).prints("┌─ standard input:7:22");
    folder.pipe(WIDGET, "check - --schema crd.yaml").ends(0);
    folder.pipe(WIDGET_CRD, "check widget.yaml --schema -").ends(0);
    folder.pipe(WIDGET, "check - --schema -").ends(2).remarks("Only one input can be `-`");
}

#[test]
fn webhooks_are_given_as_habits_or_as_a_patch() {
    let patch = r#"[{"op": "remove", "path": "/spec/parts"}]"#;
    let folder = Folder::with(&[("widget.yaml", WIDGET), ("crd.yaml", WIDGET_CRD), ("patch.json", patch)]);
    for option in ["--webhook-habit omit-zero,omit-empty", "--webhook patch.json"] {
        folder.run(&format!("check widget.yaml --schema crd.yaml {option}")).ends(1).prints(".object.spec.parts: was");
    }
}

#[test]
fn an_earlier_configuration_makes_an_update_even_from_the_same_folder() {
    let now = QUOTA.replace("1000m", "2");
    let folder = Folder::with(&[("main.tf", &now), ("old.tf", &QUOTA.replace("1000m", "1"))]);
    assert_eq!(folder.resource("check . --before old.tf")["planned"]["actions"], json!(["update"]));
}

#[test]
fn assumptions_are_listed_and_can_be_chosen() {
    let folder = Folder::with(&[("main.tf", &QUOTA.replace("\"1000m\"", "module.sizes.cpu"))]);
    folder.run("check main.tf").prints("Assumed").prints("module.sizes.cpu is not known until apply");
    folder.run("check main.tf --assume module.sizes.cpu=500m").ends(0);
    folder.run("check main.tf --assume module.sizes.cpu=0.5").ends(1);
    folder.run("check main.tf --assume nothing").ends(2).remarks("var.name=web");
}

#[test]
fn releases_are_swept_and_compared() {
    let later = "resource \"terraform_data\" \"a\" { input = \"1\" }\n";
    let config = later.to_owned() + &QUOTA.replace("\"1000m\"", "try(terraform_data.a.output, null)");
    let folder = Folder::with(&[("main.tf", &config)]);
    folder.run("check main.tf --provider-version 2.8.0").ends(1).prints("│ panic: ");
    folder.run("check main.tf --all-releases").prints("panics up to 2.18.1; an error from 2.19.0; never succeeds");
    folder.run("check main.tf --compare-with 2.8.0").prints("on 3.1.0 and 2.8.0 first differs at step ");
    folder.run("check main.tf --compare-with soon").ends(2).remarks("--compare-with: ");
    folder.run("check main.tf --provider-version soon").ends(2).remarks("--provider-version: ");
    let report = folder.json("check main.tf --all-releases --compare-with 2.8.0");
    assert_eq!(report["all_releases"][0]["releases"][0]["version"], "2.4.0");
    assert_eq!(report["compared"][0]["versions"], json!(["3.1.0", "2.8.0"]));
}

#[test]
fn a_closed_pipe_leaves_the_status_to_the_verdict() {
    let folder = Folder::with(&[]);
    let mut child = folder.command("check - --trace=all --full").spawn().unwrap();
    drop(child.stdout.take());
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), QUOTA.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(1), &b""[..]));
}

#[test]
fn escapes_in_an_input_never_reach_the_terminal() {
    let hostile = QUOTA
        .replace("one core", "\u{1b}]0;title\u{7} \u{202e}")
        .replace("cpu =", r#""\u001b[2J\u009b" = "1000m", cpu ="#);
    let folder = Folder::with(&[("main.tf", &hostile), ("bad.tf", "a = \u{1b}[2J")]);
    for arguments in ["check main.tf --trace=all", "check main.tf --format json", "check bad.tf", "minimise main.tf"] {
        let ran = folder.run(&format!("{arguments} --color always"));
        let all = ran.out + &ran.err;
        assert!(
            !all.contains(['\u{7}', '\u{9b}', '\u{202e}']) && !all.contains("\u{1b}[2J") && !all.contains("\u{1b}]"),
            "{all}"
        );
    }
    folder.run("check main.tf --color always").prints("\u{1b}[31m");
    assert!(!folder.run("check main.tf").out.contains('\u{1b}'));
}

#[test]
fn every_shell_has_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Folder::with(&[]).run(&format!("completions {shell}")).ends(0).prints("provider-version");
    }
}

#[test]
fn a_field_is_shown_from_its_text_to_its_value_after_apply() {
    let folder = Folder::with(&[("main.tf", QUOTA)]);
    (folder.run("check main.tf --field .object.spec.hard.cpu").ends(1))
        .prints("spec.hard[\"cpu\"]  in kubernetes_manifest.test\n  Written      string  \"1000m\"  main.tf:7:22")
        .prints("✗ Returned     \"1\"  main.tf:7:22, step ");
    let json = folder.json("check main.tf --field spec.hard");
    let rows = json["fields"][0]["rows"].as_array().unwrap();
    let stages: Vec<_> = rows.iter().map(|row| row["stage"].as_str().unwrap()).collect();
    assert_eq!(stages, ["written", "schema", "type", "morphed", "planned", "sent", "returned", "after-apply"]);
    assert_eq!((&rows[2]["type"], json["resources"][0].get("trace")), (&json!("map(string)"), None));
    folder.run("check main.tf --field spec.limits.hard").ends(2).remarks("--field").remarks("`spec.hard`");
}

#[test]
fn a_link_keeps_its_field() {
    let folder = Folder::with(&[("main.tf", QUOTA)]);
    let link = folder.run("share main.tf --field spec.hard.pods").ends(0).out;
    folder.run(&format!("check {link}")).prints("spec.hard[\"pods\"]  in kubernetes_manifest.test");
    folder.run("share main.tf --field nonsense").ends(2).remarks("`nonsense`");
}
