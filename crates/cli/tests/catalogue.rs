//! The catalogue of CRDs: getting one, and what its copies may prove.

use std::path::Path;

use crate::loopback::{archive, serve};
use crate::{Folder, WIDGET_CRD, widget};

const COPY: &str = "owner/shop/example.test/v1/widgets.yaml";
const BARE: &str = r#"{"type": "object", "additionalProperties": false, "properties": {"spec": {"type": "object",
  "additionalProperties": false, "properties": {"size": {"type": "integer", "minimum": 0.0}}}}}"#;

fn with_tree(main: &str) -> Folder {
    Folder::with(&[
        ("main.tf", main),
        (&format!("tree/{COPY}"), WIDGET_CRD),
        ("tree/example.test/widget_v2.json", BARE),
    ])
}

#[test]
fn a_download_is_packed_into_the_cache_and_used_from_then_on() {
    let folder = Folder::with(&[("main.tf", &widget("size = 1"))]);
    folder.run("check").ends(3).prints("morphscope catalog update");
    folder.run("catalog list").ends(2).remarks("morphscope catalog update");
    let url = serve(archive(&[(COPY, WIDGET_CRD), ("owner/LICENSE", "The terms.")]));
    folder.run(&format!("catalog update --from {url}?token=hunter2")).ends(0).prints("1 schema of 1 API group");
    folder.run("check").ends(0).prints("catalogue's copy").prints(COPY);
    folder.run("check --no-catalog").ends(3).lacks("catalog update");
    folder.run("catalog list").ends(0).prints("1  example.test").prints(&url).lacks("hunter2");
    folder.run("catalog list example.test").ends(0).prints(COPY);
    assert!(folder.read(".cache/morphscope/catalogue/NOTICES.txt").contains("The terms."));
}

#[test]
fn an_update_that_fails_leaves_the_catalogue_as_it_was() {
    let folder = with_tree(&widget("size = 1"));
    folder.run("catalog update --from tree").ends(0);
    let whole = archive(&[("other.test/widget_v1.json", BARE)]);
    let mut altered = whole.clone();
    altered[whole.len() - 6] ^= 1;
    for (body, cause) in [
        (Vec::new(), "404"),
        (whole[..whole.len() / 2].to_vec(), "not a whole"),
        (altered, "not a whole"),
        (b"<html>Sign in</html>".to_vec(), "not a whole"),
        (archive(&[("README.md", "")]), "holds no CRD"),
    ] {
        folder.run(&format!("catalog update --from {}", serve(body))).ends(2).remarks(cause);
        folder.run("check").ends(0);
    }
    folder.run(&format!("catalog update --from {}", serve(whole))).ends(0);
    folder.run("check").ends(3);
    assert_eq!(folder.path(".cache/morphscope/catalogue").read_dir().unwrap().count(), 3);
}

#[test]
fn a_plain_tree_and_its_packed_form_give_one_report_in_both_layouts() {
    for version in ["v1", "v2"] {
        let folder = with_tree(&widget("size = 1").replace("/v1", &format!("/{version}")));
        folder.run("catalog update --from tree --into packed").ends(0);
        let report = folder.json("check --catalog tree");
        assert_eq!(report["resources"][0]["outcome"], "applied");
        assert_eq!(report, folder.json("check --catalog packed"));
        assert_eq!(
            folder.command("check").env("MORPHSCOPE_CATALOG", "packed").output().unwrap().status.code(),
            Some(0)
        );
    }
    with_tree(&widget("")).run("check --catalog nowhere").ends(2).remarks("no such folder");
}

#[test]
fn what_another_release_may_allow_is_no_failure_and_is_not_fixed() {
    for (main, says) in [
        (widget("sise = 1"), "Fails if your CRD is as the catalogue's copy"),
        (widget(r#"size = "big""#), "kubectl get crd widgets.example.test"),
        (widget("size = 1").replace("/v1", "/v3"), "and not in `v3`"),
    ] {
        let folder = with_tree(&main);
        folder.run("check --catalog tree --fix").ends(3).prints(says).lacks("Fix (");
        assert_eq!(folder.read("main.tf"), main);
    }
    let folder = with_tree(&widget("size = 1"));
    folder.write(&format!("tree/{COPY}"), WIDGET_CRD.replace("served: true", "served: false"));
    folder.run("check --catalog tree").ends(0).prints("no longer serves");
}

#[test]
fn what_no_release_would_allow_fails() {
    for (from, to, cause) in
        [(r#", namespace = "default""#, "", "namespace-missing"), (r#""demo""#, r#""Not A Name""#, "request-refused")]
    {
        with_tree(&widget("size = 1").replace(from, to)).run("check --catalog tree").ends(1).prints(cause);
    }
}

#[test]
fn the_users_schema_and_the_users_error_outrank_a_copy() {
    let folder = with_tree(&widget("size = 1"));
    folder.write("own.yaml", WIDGET_CRD.replace("size:", "weight:"));
    folder.run("check main.tf --catalog tree --schema own.yaml").ends(1).lacks("catalogue");
    let error = "Error: Provider produced inconsistent result after apply\n\nWhen applying changes to \
                 kubernetes_manifest.test, provider \"kubernetes\" produced an unexpected new value: .object.spec.FIELD: was \
                 cty.ListValEmpty(cty.String), but now null.\n";
    for (field, has_copy) in [("parts", true), ("newer", false)] {
        folder.write(
            "issue.md",
            format!("```hcl\n{}```\n\n{}", widget(&format!("{field} = []")), error.replace("FIELD", field)),
        );
        let resource = &folder.json("explain issue.md --catalog tree")["report"]["resources"][0];
        assert_eq!(
            (&resource["outcome"], &resource["findings"][0]["cause"]),
            (&"apply-failed".into(), &"empty-value-dropped".into())
        );
        assert_eq!(resource["catalogue_schema"].is_string(), has_copy);
    }
}

#[test]
fn a_copy_travels_in_a_link_and_is_still_a_copy() {
    let link = with_tree(&widget("sise = 1")).run("share --catalog tree").ends(0).out;
    Folder::with(&[]).run(&format!("check {link}")).ends(3).prints("Fails if").prints(COPY);
}

/// The browser tests serve this one.
#[test]
fn the_packed_catalogue_of_the_tests_is_current() {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/catalogue");
    let folder = Folder::with(&[]);
    let into = if std::env::var_os("MORPHSCOPE_BLESS").is_some() { kept.join("packed") } else { folder.path("packed") };
    let mut update = folder.command("catalog update --from");
    assert!(update.arg(kept.join("tree")).arg("--into").arg(&into).output().unwrap().status.success());
    let index = |packed: &Path| std::fs::read_to_string(packed.join("morphscope-catalogue.json")).unwrap();
    assert_eq!(index(&into), index(&kept.join("packed")));
}
