//! What the commands do to files.

use std::fs;

use crate::{Folder, QUOTA};

const POD: &str = r#"resource "kubernetes_manifest" "test" {
  manifest = {
    apiVersion = "v1"
    kind       = "PodTemplate"
    metadata   = { name = "a", namespace = "default" }
    template = {
      spec = {
        hostNetwork = false # must stay off
        tolerations = [
          # { key = "gpu" },
        ]
        containers = [{
          name       = "a" # short
          image      = "a:1"
          workingDir = ""
        }]
      }
    }
  }
}
"#;

#[test]
fn a_fix_keeps_comments_and_columns() {
    let folder = Folder::with(&[("main.tf", POD)]);
    folder.run("check . --fix").ends(0);
    let (start, end) = (POD.find("        hostNetwork").unwrap(), POD.find("        }]").unwrap());
    let fixed = "        # must stay off\n        # { key = \"gpu\" },\n        containers = [{\n          name  = \"a\" # short\n          image = \"a:1\"\n";
    assert_eq!(folder.read("main.tf"), [&POD[..start], fixed, &POD[end..]].concat());
}

#[test]
fn a_fix_of_two_files_writes_both_or_neither() {
    let other = QUOTA.replace("\"test\"", "\"other\"");
    let folder = Folder::with(&[("a.tf", QUOTA), ("b.tf", &other)]);
    let mut permissions = fs::metadata(folder.path("b.tf")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("b.tf"), permissions).unwrap();
    folder.run("check . --fix").ends(2).remarks("b.tf").remarks("No file was changed");
    assert_eq!((folder.read("a.tf"), fs::read_dir(folder.path(".")).unwrap().count()), (QUOTA.to_owned(), 2));
}

#[cfg(unix)]
#[test]
fn a_fixed_file_keeps_its_owner_and_mode() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let folder = Folder::with(&[("main.tf", QUOTA)]);
    fs::set_permissions(folder.path("main.tf"), fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give a file away. For anyone else, this is a test of the mode.
    _ = chown(folder.path("main.tf"), Some(1234), Some(1234));
    let facts = || fs::metadata(folder.path("main.tf")).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    let before = facts();
    folder.run("check . --fix").ends(0);
    assert_eq!(facts(), before);
}

#[test]
fn a_hidden_file_of_a_shared_scenario_is_not_written() {
    let main = "resource \"kubernetes_manifest\" \"a\" {\n  manifest = yamldecode(file(\".git/config\"))\n}\n";
    let input = |name: &str, text: &str| serde_json::json!({"role": "config", "name": name, "text": text});
    let inputs = [input("main.tf", main), input(".git/config", "{apiVersion: v1, kind: Secret, metadata: {name: a}}")];
    let folder =
        Folder::with(&[("given.json", &format!("{{\"morphscope\": 1, \"inputs\": {}}}", serde_json::json!(inputs)))]);
    folder.run("minimise given.json -o out").ends(2).remarks(".git/config");
    assert!(!folder.path("out").exists());
}

#[test]
fn every_document_of_a_long_file_is_fixed() {
    let document = |number| {
        format!(
            "---\n# {}\n{{apiVersion: v1, kind: ResourceQuota, metadata: {{name: a{number}, namespace: a}}, spec: {{hard: {{cpu: 1000m}}}}}}\n",
            "x".repeat(20_000)
        )
    };
    let folder = Folder::with(&[("all.yaml", &(0..40).map(document).collect::<String>())]);
    folder.run("check all.yaml --fix").ends(0).prints("40 applied");
}
