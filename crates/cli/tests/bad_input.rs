use crate::{Folder, QUOTA, WIDGET, WIDGET_CRD};

#[test]
fn a_syntax_error_names_the_file_the_line_and_the_cause() {
    let folder = Folder::with(&[("main.tf", QUOTA), ("crds/bad.yaml", "a: 1\nb: [\n\tc")]);
    (folder.run("check main.tf --schema crds/bad.yaml").ends(2))
        .remarks("error: crds/bad.yaml: This is not valid YAML")
        .remarks("┌─ crds/bad.yaml:")
        .prints("Apply fails");
}

#[test]
fn a_script_gets_json_even_when_a_file_is_missing() {
    let folder = Folder::with(&[]);
    folder.run("check gone.tf").ends(2).remarks("error: gone.tf: Cannot read it: ");
    assert_eq!(folder.json("check gone.tf")["problems"][0]["input"], "gone.tf");
}

#[test]
fn an_input_in_the_wrong_place_is_sent_to_the_right_one() {
    let kinds = [
        (QUOTA, "as the configuration"),
        (r#"{"swagger": "2.0", "definitions": {}}"#, "with --schema"),
        (r#"{"format_version": "1.2", "resource_changes": []}"#, "with --plan"),
        (r#"{"version": 4, "terraform_version": "1.5.0", "lineage": "a", "resources": []}"#, "with --state"),
        (r#"[{"op": "remove", "path": "/spec"}]"#, "with --webhook"),
        (r#"{"format_version": "1.0", "provider_schemas": {}}"#, "with --provider-schema"),
        ("╷\n│ Error: Provider produced inconsistent result after apply\n╵\n", "to `morphscope explain`"),
        ("Error: Provider produced inconsistent result after apply\n", "to `morphscope explain`"),
    ];
    let folder = Folder::with(&[("widget.yaml", WIDGET), ("crd.yaml", WIDGET_CRD)]);
    let mut misses = Vec::new();
    for (text, home) in kinds {
        folder.write("input", text);
        let options = ["--schema", "--plan", "--state", "--live", "--response", "--webhook", "--before"];
        let wrong =
            options.iter().filter(|option| !home.ends_with(**option) && (**option, text) != ("--before", QUOTA));
        let places = wrong
            .map(|option| format!("widget.yaml {option} input"))
            .chain((text != QUOTA).then(|| "input".to_owned()));
        for place in places {
            let ran = folder.run(&format!("check {place} --schema crd.yaml"));
            if ran.status != 2 || !ran.err.contains(&format!("hint: Give it {home}")) {
                misses.push(format!("{place}, wanted {home}: {}", ran.err));
            }
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn an_empty_file_is_never_passed_over() {
    let folder = Folder::with(&[("main.tf", QUOTA), ("outputs.tf", ""), ("state.json", "\n")]);
    folder.run("check . --state state.json").ends(2).remarks("state.json: This is empty.");
    folder.run("check -").ends(2).remarks("standard input: This is empty.");
    folder.run("check .").ends(1);
}

#[test]
fn a_binary_plan_gets_the_command_that_converts_it() {
    let folder = Folder::with(&[]);
    folder.write("it's.plan", b"PK\x03\x04\x14\0\x08\0tfplan\xff\xfe");
    for place in ["", "--plan", "--state"] {
        folder
            .run(&format!("check {place} it's.plan"))
            .ends(2)
            .remarks(r"terraform show -json 'it'\''s.plan' > plan.json");
    }
}

#[test]
fn inputs_past_a_limit_are_refused_by_name() {
    let bomb: String = (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9))).collect();
    let cycle = "locals {\n  a = local.b\n  b = local.a\n}\n".to_owned() + &QUOTA.replace("\"1000m\"", "local.a");
    let folder = Folder::with(&[
        ("main.tf", QUOTA),
        ("deep.json", &"[".repeat(100_000)),
        ("bomb.yaml", &format!("a0: &a0 x\n{bomb}")),
        ("cycle.tf", &cycle),
    ]);
    std::fs::File::create(folder.path("huge.json")).unwrap().set_len(129 << 20).unwrap();
    folder.run("check --plan huge.json").ends(2).remarks("over the limit of 128 MB");
    folder.run("check main.tf --response deep.json").ends(2).remarks("more than 128 levels");
    folder.run("check main.tf --schema bomb.yaml").ends(2).remarks("aliases");
    let ran = folder.run("check cycle.tf");
    assert!((ran.out + &ran.err).to_lowercase().contains("cycle"));
}
