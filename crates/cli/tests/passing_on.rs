//! `share`, `minimise` and `export`.

use crate::{Folder, QUOTA, WIDGET, WIDGET_CRD};

#[test]
fn a_link_and_a_file_replay_with_their_choices() {
    let folder = Folder::with(&[("widget.yaml", WIDGET), ("crd.yaml", WIDGET_CRD)]);
    let inputs = "widget.yaml --schema crd.yaml --webhook-behaviour omit-empty --provider-version 2.25.2 --step 2";
    let link = folder.run(&format!("share {inputs} --base https://example.test/app/")).ends(0).remarks("crd.yaml").out;
    assert!(link.starts_with("https://example.test/app/#v1.") && link.lines().count() == 1);
    folder.run(&format!("share {inputs} --output bug.json")).ends(0);

    let elsewhere = Folder::with(&[("bug.json", &folder.read("bug.json")), ("link.txt", &link)]);
    for given in [link.trim(), "bug.json", "link.txt"] {
        elsewhere.run(&format!("check {given} --trace")).ends(1).prints("Provider 2.25.2").prints("◀ the link's step");
    }
    elsewhere.run("check bug.json --provider-version 3.1.0").prints("Provider 3.1.0");
    elsewhere.run(&format!("check {}", &link[..200])).ends(2).remarks("the link: This link is cut off");
    folder.run(&format!("share {inputs} --output bug.json")).ends(2).remarks("This file exists");
}

#[test]
fn secrets_are_listed_and_replaced_unless_kept() {
    let config = QUOTA.replace("name = \"demo\"", "name = \"demo\", annotations = { token = \"hunter-2\" }");
    let folder = Folder::with(&[("main.tf", &config)]);
    let shared =
        folder.run("share main.tf -o -").ends(0).remarks("redacted-1  token (looks like a credential), in main.tf");
    assert!(!shared.out.contains("hunter-2") && !shared.err.contains("hunter-2"));
    folder.run("share main.tf -o - --keep redacted-1").prints("hunter-2").remarks("KEPT");
    folder.run("share main.tf --keep redacted-9").ends(2);
}

#[test]
fn minimise_prints_the_command_that_checks_what_it_wrote() {
    let folder = Folder::with(&[("widget.yaml", &format!("{WIDGET}  size: 3\n")), ("crd.yaml", WIDGET_CRD)]);
    let ran = folder.run("minimise widget.yaml --schema crd.yaml --webhook-behaviour omit-empty -o least").ends(0);
    assert_eq!(folder.read("least/widget.yaml"), WIDGET);
    assert!(!folder.read("least/crd.yaml").contains("size"));
    folder.run(ran.err.split_once("Check it with: morphscope ").unwrap().1).ends(1).prints(".object.spec.parts: was");

    folder.run("minimise widget.yaml --schema crd.yaml").ends(2).remarks("Nothing fails");
    folder.run("minimise widget.yaml").ends(3);
}

#[test]
fn export_writes_a_zip_and_replaces_none_unasked() {
    let folder = Folder::with(&[("main.tf", QUOTA)]);
    folder
        .run("export main.tf")
        .ends(0)
        .remarks("Wrote morphscope-resourcequota.zip: README.md, expected.txt, main.tf");
    folder.run("export main.tf --minimise").ends(2).remarks("--force");
    folder.run("export main.tf --minimise --force").ends(0);
    let zip =
        String::from_utf8_lossy(&std::fs::read(folder.path("morphscope-resourcequota.zip")).unwrap()).into_owned();
    assert!(zip.starts_with("PK") && zip.contains(r#"hard = { cpu = "1000m" }"#), "{zip}");
}
