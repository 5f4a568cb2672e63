//! `morphscope why`

use serde_json::json;

use crate::Folder;

const MAIN: &str = r#"resource "terraform_data" "seed" {
  input = "a"
}

resource "kubernetes_secret_v1" "app" {
  metadata {
    name = terraform_data.seed.output
  }
  data = { password = "hunter2-4711" }
}
"#;

const NAME: &str = "kubernetes_secret_v1.app.metadata[0].name";

#[test]
fn the_chain_has_source_lines_and_an_edit() {
    let folder = Folder::with(&[("main.tf", MAIN)]);
    let ran = folder.run(&format!("why {NAME}"));
    assert_eq!(ran.status, 0, "{ran:?}");
    for part in [
        "is not known until apply",
        "main.tf:1",
        "main.tf:7",
        "Fix (verified)",
        "+    name = terraform_data.seed.input",
    ] {
        assert!(ran.out.contains(part), "{part} in {}", ran.out);
    }
    let answer = folder.json(&format!("why {NAME}"));
    assert_eq!((&answer["planned"], &answer["chain"][1]["location"]), (&json!("unknown"), &json!("main.tf:7")));
    assert_eq!(folder.json("why")["places"][0], NAME);
}

#[test]
fn a_secret_is_hidden_unless_it_is_asked_for() {
    let folder = Folder::with(&[("main.tf", MAIN)]);
    for question in [NAME, "kubernetes_secret_v1.app.data.password"] {
        for format in ["text", "json"] {
            let ran = folder.run(&format!("why {question} --format {format}"));
            assert!(ran.status == 0 && !ran.out.contains("hunter2"), "{ran:?}");
        }
    }
    assert!(folder.run(&format!("why {NAME} --show-sensitive")).out.contains("hunter2"));
}

#[test]
fn a_place_that_does_not_exist_is_bad_input() {
    let ran = Folder::with(&[("main.tf", MAIN)]).run("why kubernetes_secret_v1.ap.id");
    assert!(ran.status == 2 && ran.err.contains("The nearest are `kubernetes_secret_v1.app`"), "{ran:?}");
}
