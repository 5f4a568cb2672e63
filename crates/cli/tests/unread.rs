//! Files that are there and cannot be used. Each is named, and there is no all-clear.

use crate::{Folder, QUOTA};

fn with_variable() -> String {
    QUOTA.replace("\"1000m\"", "var.cpu") + "variable \"cpu\" {\n  default = \"1\"\n}\n"
}

#[test]
fn values_are_used_whatever_their_file_is_called() {
    let files = [
        ("main.tf", &*with_variable()),
        ("prod.vars", "cpu = \"0.5\"\n"),
        ("prod.json", "{\"cpu\": \"0.5\"}"),
        ("a.yaml", "a: b\n"),
    ];
    let folder = Folder::with(&files);
    folder.run("check .").ends(0);
    folder.run("check . prod.vars").ends(1).prints("500m");
    folder.run("check . prod.json").ends(1).prints("500m");
    folder.pipe("cpu = \"0.5\"\n", "check . -").ends(1).prints("500m");
    folder.run("check . a.yaml").ends(3).prints("a.yaml: This was not used");
}

#[test]
fn a_file_of_a_called_module_that_is_no_text_is_named() {
    let folder =
        Folder::with(&[("main.tf", "module \"app\" {\n  source = \"./app\"\n}\n"), ("app/main.tf", &with_variable())]);
    folder.write("app/extra.tf", b"a\0\x01\x02\xff");
    folder.run("check .").ends(3).prints("extra.tf");
}

#[test]
fn a_stray_byte_in_a_log_is_passed_over() {
    let folder = Folder::with(&[]);
    let error = "Error: Provider produced inconsistent result after apply\n\nunexpected new value: .object.spec.a: was cty.False, but now null.\n";
    folder.write("run.log", [b"caf\xe9 \0\n", error.as_bytes()].concat());
    folder.run("explain run.log").ends(1).prints("empty-value-dropped");
}

#[cfg(unix)]
#[test]
fn links_and_colons_are_followed_as_far_as_they_lead() {
    use std::os::unix::fs::symlink;
    let reader = "resource \"kubernetes_manifest\" \"a\" {\n  manifest = yamldecode(file(\"system:a.yaml\"))\n}\n";
    let folder = Folder::with(&[
        ("main.tf", reader),
        ("system:a.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: a}}"),
    ]);
    folder.run("check .").ends(0);
    folder.write("call.tf", "module \"again\" {\n  source = \"./again\"\n}\n");
    symlink(".", folder.path("again")).unwrap();
    folder.run("check .").ends(3).prints("`module.again` was not checked");
    symlink("absent.tf", folder.path("common.tf")).unwrap();
    folder.run("check .").ends(2).remarks("common.tf");
}
