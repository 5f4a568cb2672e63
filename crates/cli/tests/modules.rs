//! Several modules in one run.

use crate::{Folder, QUOTA, WIDGET_CRD, call, quota_of_variable, widget};

fn repository() -> Folder {
    Folder::with(&[
        ("modules/quota/main.tf", &quota_of_variable("default = \"0.1\"")),
        ("live/north/main.tf", &call("../../modules/quota", "1")),
        ("live/south/main.tf", &call("../../modules/quota", "0.5")),
        ("network/main.tf", "resource \"aws_vpc\" \"main\" {}\n"),
        (".gitignore", "build/\n"),
        ("build/main.tf", QUOTA),
        ("live/north/.terraform/modules/old/main.tf", QUOTA),
    ])
}

#[test]
fn a_called_module_is_checked_through_its_callers_and_ignored_folders_are_not() {
    let folder = repository();
    let ran = folder.run("check --recursive").ends(1).prints("✓ live/north").prints("✗ live/south").lacks("\"0.1\"");
    assert!(ran.out.ends_with("\n3 modules, 2 resources: 1 failing, 1 applied.\n"), "{}", ran.out);
    assert_eq!(ran.err, "");
    let json = folder.json("check -r");
    let folders = Vec::from_iter(json["modules"].as_array().unwrap().iter().map(|it| it["folder"].as_str().unwrap()));
    assert_eq!(folders, ["live/north", "live/south", "network"]);
    assert_eq!([&json["resources"][1]["module"], &json["resources"][1]["outcome"]], ["live/south", "apply-failed"]);
    folder.run("check -r live/north network").ends(0);
}

#[test]
fn one_bad_module_does_not_stop_the_rest() {
    let folder = repository();
    folder.write("broken/main.tf", "resource {{");
    folder.write("binary/main.tf", b"PK\x03\x04\0\0");
    folder.write("loop/a/main.tf", call("../b", "1"));
    folder.write("loop/b/main.tf", call("../a", "1"));
    folder
        .run("check -r")
        .ends(2)
        .prints("✗ live/south")
        .remarks("broken/main.tf")
        .remarks("binary/main.tf")
        .remarks("cycle");
    folder.run("check -r --format github").ends(2).prints("::error file=broken/main.tf,line=1,");
    folder.run("check live/north absent live/south").ends(2).prints("2 resources").remarks("absent");
}

#[test]
fn options_reach_every_module_that_has_a_use_for_them() {
    let folder = Folder::with(&[
        ("a/main.tf", &quota_of_variable("default = 1")),
        ("b/main.tf", &widget("size = 1")),
        ("crd.yaml", WIDGET_CRD),
        ("all.tfvars", "cpu = \"2\""),
    ]);
    folder.run("check a b a/").ends(3).prints("2 modules");
    folder.run("check a b --schema crd.yaml --var-file all.tfvars").ends(0);
    folder.run("check a b --schema crd.yaml --var cpu=0.5").ends(1);
    folder.run("check a b --var other=1").ends(2).remarks("--var other");
    folder.run("check a b --state crd.yaml").ends(2).remarks("--state: This is for one module");
    folder.run("check -r all.tfvars").ends(2).remarks("--var-file");
}

#[test]
fn fixes_are_written_before_any_module_is_judged() {
    let folder = Folder::with(&[("a/main.tf", QUOTA), ("b/main.tf", QUOTA)]);
    folder.run("check -r --fix").ends(0).remarks("Wrote a/main.tf").remarks("Wrote b/main.tf");
}

#[test]
fn what_is_ignored_above_the_repository_does_not_count() {
    let folder = Folder::with(&[(".gitignore", "*\n"), ("clone/.git/HEAD", ""), ("clone/live/main.tf", QUOTA)]);
    folder.run("check -r clone --format json -r --format short").ends(1).prints("clone/live/main.tf:7:22");
}
