//! What depends on the release of Kubernetes.

use crate::Folder;

const BUDGET: &str = "apiVersion: policy/v1beta1\nkind: PodDisruptionBudget\nmetadata: {name: a, namespace: b}\nspec: {minAvailable: 1}\n";

fn pod(field: &str) -> String {
    format!(
        "apiVersion: v1\nkind: PodTemplate\nmetadata: {{name: a, namespace: b}}\ntemplate:\n  spec:\n    \
         containers: [{{name: a, image: a}}]\n    {field}\n"
    )
}

fn check(manifest: &str, options: &str) -> crate::Ran {
    Folder::with(&[("a.yaml", manifest)]).run(&format!("check a.yaml {options}"))
}

#[test]
fn the_release_chooses_which_versions_are_served_and_is_named() {
    check(BUDGET, "").ends(1).prints("Kubernetes 1.34 does not serve").prints("is 1.24").prints("is assumed");
    check(BUDGET, "--kubernetes-version v1.24.17-eks-abc").ends(0).prints("Kubernetes 1.24");
    check(BUDGET, "--kubernetes-version 1.27").ends(1).prints("Kubernetes 1.27 does not serve").lacks("is assumed");
    let autoscaler = "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\nmetadata: {name: a, namespace: b}\n";
    check(autoscaler, "--kubernetes-version 1.22").ends(1).prints("It came in Kubernetes 1.23");
    for wrong in ["1.21", "latest", "2.23.0"] {
        check(BUDGET, &format!("--kubernetes-version {wrong}")).ends(2).remarks("from 1.22 on");
    }
}

#[test]
fn a_field_of_another_release_is_not_called_a_mistake() {
    check(&pod("hostUsers: true"), "--kubernetes-version 1.24")
        .ends(1)
        .prints("which later releases have")
        .lacks("typo");
    check(&pod("workloadRef: {name: a}"), "").ends(3).prints("it came in 1.35").lacks("Error");
    check(&pod("workloadRef: {name: a}"), "--kubernetes-version 1.35").ends(3).prints("/openapi/v2");
    check(&pod("workloadRef: {name: a}"), "--kubernetes-version 1.34").ends(1).prints("which later releases have");
    check(&pod("hostUser: true"), "--kubernetes-version 1.35").ends(1).prints("typo");
    check(&pod("hostnameOverride: a"), "").ends(1).prints("value-discarded");
    check(&pod("hostnameOverride: a"), "--kubernetes-version 1.35").ends(3).prints("may keep it");
    check(&pod("unheardOf: true"), "--kubernetes-version 1.50").ends(3);
}

#[test]
fn a_kind_that_is_newer_or_off_by_default_is_undetermined() {
    let object = |name: &str| format!("apiVersion: {}\nmetadata: {{name: a}}\n", name.replace(' ', "\nkind: "));
    check(&object("admissionregistration.k8s.io/v1 MutatingAdmissionPolicy"), "").ends(3).prints("/openapi/v2");
    check(&object("storage.k8s.io/v1beta1 VolumeAttributesClass"), "").ends(3);
    check(&object("apps/v1 Newer"), "--kubernetes-version 1.50").ends(3);
    check(&object("apps/v1 Newer"), "").ends(1).prints("Kubernetes 1.34");
}

#[test]
fn a_real_response_outranks_the_table() {
    let folder = Folder::with(&[("a.yaml", BUDGET), ("b.yaml", &pod("unheardOf: true"))]);
    for option in ["", "--kubernetes-version 1.30"] {
        folder.run(&format!("check a.yaml --response a.yaml {option}")).ends(0).prints("Kubernetes 1.24");
    }
    folder.run("check b.yaml --response b.yaml").ends(3).lacks("attribute-undeclared");
}

#[test]
fn a_report_states_the_release_and_a_link_keeps_it() {
    for line in [
        "Kubernetes version: 1.23.5",
        "Server Version: v1.23.5-gke.100",
        r#"Server Version: version.Info{Major:"1", GitVersion:"v1.23.5"}"#,
    ] {
        let folder = Folder::with(&[("issue.md", &format!("{line}\n\n```yaml\n{BUDGET}```\n"))]);
        let report = &folder.json("explain issue.md")["report"];
        assert_eq!(
            (&report["kubernetes"]["version"], &report["resources"][0]["outcome"]),
            (&"1.23".into(), &"applied".into())
        );
    }
    let link = Folder::with(&[("a.yaml", BUDGET)]).run("share a.yaml --kubernetes-version 1.24").ends(0).out;
    Folder::with(&[]).run(&format!("check {link}")).ends(0).prints("Kubernetes 1.24");
}
