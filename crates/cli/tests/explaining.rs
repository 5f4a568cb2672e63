//! `explain` and `diff`.

use serde_json::json;

use crate::{Folder, QUOTA, utf16};

const ERROR: &str = r#"╷
│ Error: Provider produced inconsistent result after apply
│
│ When applying changes to kubernetes_manifest.test, provider
│ "provider[\"registry.terraform.io/hashicorp/kubernetes\"]" produced an
│ unexpected new value: .object.spec.hard["cpu"]: was cty.StringVal("1000m"),
│ but now cty.StringVal("1").
╵
"#;

#[test]
fn a_report_is_split_and_replayed() {
    let issue = format!("It fails for me:\n\n```hcl\n{QUOTA}```\n\n```\n{ERROR}```\n");
    let folder = Folder::with(&[("issue.md", &issue), ("error.txt", ERROR), ("main.tf", QUOTA)]);
    folder.run("explain issue.md").ends(1).prints("Found in the text:").prints("✓ The replay prints the same.");
    folder.pipe(ERROR, "explain - --config main.tf").ends(1).prints("┌─ main.tf:7:22");
    folder.write("saved.txt", utf16(&issue.replace('\n', "\r\n")));
    assert_eq!(folder.json("explain saved.txt")["errors"][0]["path"], r#".object.spec.hard["cpu"]"#);
    folder.write("recorded.txt", issue.replace('\n', "\r"));
    folder.run("explain recorded.txt").ends(1).prints("✓ The replay prints the same.");

    let link = folder.run("share --error issue.md").ends(0).out;
    folder.run(&format!("check {link}")).ends(1).prints("ResourceQuota");
}

#[test]
fn two_plans_of_any_provider_are_compared() {
    let plan = |size| {
        let change = json!({"actions": ["create"], "after": {"size": size}, "after_unknown": {}});
        let provider = "registry.terraform.io/hashicorp/example";
        json!({"resource_changes": [{"address": "example_disk.a", "provider_name": provider, "change": change}]})
    };
    let folder = Folder::with(&[("a.json", &plan(1).to_string()), ("b.json", &plan(2).to_string())]);
    folder.run("diff a.json b.json").ends(1).prints(".size: was cty.NumberIntVal(1), but now cty.NumberIntVal(2).");
    folder.run("diff a.json a.json").ends(0);
    let link = folder.run("share --plan a.json --second-plan b.json").ends(0).out;
    folder.run(&format!("check {link}")).ends(1).prints("inconsistent final plan");
}

#[test]
fn a_cause_is_looked_up_by_the_id_that_a_finding_shows() {
    let folder = Folder::with(&[("error.txt", ERROR)]);
    folder.run("explain error.txt").ends(1).prints("[value-normalised]");
    folder.run("cause [value-normalised]").ends(0).prints("canonical spelling").prints("Whose: the cluster");
    assert_eq!(folder.json("cause untyped-unknown")["issues"], json!([1610]));
    folder.run("cause").ends(0).prints("wrong-type");
    folder.run("cause value-normalized").ends(2).remarks("Did you mean `value-normalised`?");
}
