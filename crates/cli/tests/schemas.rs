//! Schemas that are already there, and what can be told without one.

use crate::{Folder, WIDGET_CRD, widget};

const BARE: &str =
    r#"{"type": "object", "properties": {"spec": {"type": "object", "properties": {"size": {"type": "integer"}}}}}"#;
const CHART: &str = "resource \"helm_release\" \"operator\" {\n  chart = \"${path.module}/chart\"\n}\n";

fn installers() -> Vec<(&'static str, Vec<(&'static str, String)>)> {
    let block = |ty: &str, argument: &str| format!("resource \"{ty}\" \"crd\" {{\n  {argument}\n}}\n");
    let template = format!("{{{{- if .Values.crds }}}}\n{WIDGET_CRD}{{{{- end }}}}\n");
    let file = ("widget.yaml", WIDGET_CRD.to_owned());
    let call = "module \"base\" {\n  source = \"./base\"\n}\n".to_owned();
    let other = ("chart/templates/secret.yaml", "kind: Secret\nname: {{ .Values.name }}\n".to_owned());
    vec![
        (
            "kubernetes_manifest.crd",
            vec![
                ("crd.tf", block("kubernetes_manifest", r#"manifest = yamldecode(file("widget.yaml"))"#)),
                file.clone(),
            ],
        ),
        (
            "kubectl_manifest.crd",
            vec![("crd.tf", block("kubectl_manifest", r#"yaml_body = file("widget.yaml")"#)), file],
        ),
        ("helm_release.operator", vec![("crd.tf", CHART.into()), ("chart/crds/widget.yaml", WIDGET_CRD.into()), other]),
        ("helm_release.operator", vec![("crd.tf", CHART.into()), ("chart/templates/crds/widget.yaml", template)]),
        (
            "module.base.helm_release.operator",
            vec![
                ("crd.tf", call),
                ("base/main.tf", CHART.into()),
                ("base/chart/charts/sub/crds/w.yml", WIDGET_CRD.into()),
            ],
        ),
    ]
}

#[test]
fn a_crd_that_the_configuration_installs_is_the_schema_and_comes_too_late_for_the_first_plan() {
    for (address, files) in installers() {
        let folder = Folder::with(&[("main.tf", &widget("size = 1"))]);
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
            .run("check --full")
            .ends(0)
            .prints("the first plan fails")
            .prints(&format!("-target={address}"))
            .lacks("left out");
        folder.run("check --no-crd-installed").ends(1).prints("in this same run");
        folder.run("check . --before .").ends(0).lacks("first plan");
        let link = folder.run("share --resource kubernetes_manifest.test").ends(0).out;
        Folder::with(&[]).run(&format!("check {link}")).ends(0).prints("the first plan fails");
        folder.write("main.tf", widget("sise = 1"));
        folder.run("check").ends(1).prints("attribute-undeclared");
    }
}

#[test]
fn a_chart_that_is_remote_or_skips_its_crds_gives_no_schema() {
    for argument in [r#"repository = "https://charts.example.test""#, "skip_crds = true"] {
        let main = CHART.replace("chart\"\n", &format!("chart\"\n  {argument}\n")) + &widget("size = 1");
        Folder::with(&[("main.tf", &main), ("chart/crds/widget.yaml", WIDGET_CRD)])
            .run("check")
            .ends(3)
            .prints("is needed");
    }
}

#[test]
fn a_schema_folder_is_read_with_its_subfolders_and_without_its_strays() {
    let folder = Folder::with(&[
        ("main.tf", &widget("size = 1")),
        ("crds/kustomization.yaml", "resources: [shop/widget.yaml]"),
        ("crds/patch.yaml", "kind: CustomResourceDefinition\nspec: {conversion: {strategy: None}}"),
        ("crds/template.yaml", "name: {{ .Values.name }}: {"),
        ("crds/values.schema.json", r#"{"type": "object", "properties": {"replicas": {"type": "integer"}}}"#),
    ]);
    folder.run("check . --schema crds").ends(3);
    folder.write("crds/shop/widget.yaml", WIDGET_CRD);
    folder.run("check . --schema crds").ends(0);
    folder.write("crds/shop/widget.yaml", WIDGET_CRD.replace("{type: integer}", "{type: integer"));
    folder.run("check . --schema crds").ends(2).remarks("widget.yaml");
}

#[test]
fn a_bare_schema_in_a_folder_is_for_the_kind_in_its_name() {
    let zebra = BARE.replace("size", "stripes");
    for (name, status) in
        [("widget_v1.json", 0), ("widget-example-v1.json", 0), ("widget_v2.json", 3), ("yak_v1.json", 3)]
    {
        let files =
            [("main.tf", &*widget("size = 1")), (&format!("schemas/{name}"), BARE), ("schemas/zebra_v1.json", &zebra)];
        Folder::with(&files).run("check . --schema schemas").ends(status);
    }
    let folder = Folder::with(&[("main.tf", &widget("size = 1")), ("a/schema.json", BARE), ("yak_v1.json", BARE)]);
    folder.run("check main.tf --schema a").ends(0);
    folder.run("check main.tf --schema yak_v1.json").ends(0);
}

#[test]
fn what_holds_for_every_schema_is_told_without_one() {
    let with_entry = |entry: &str| {
        let main = widget(r#"parts = ["a"], size = 1"#).replacen(
            "{\n",
            &format!("{{\n  computed_fields = [\"{entry}\"]\n"),
            1,
        );
        Folder::with(&[("main.tf", &main)]).run("check")
    };
    for entry in [
        "object.spec.size",
        "spec.parts[1]",
        "spec.parts.name",
        "spec.size.x",
        "metadata.labels.app",
        "metadata.lables",
    ] {
        with_entry(entry).ends(3).prints("computed-field-unmatched");
    }
    for entry in ["spec.other", "spec.parts[0]", "metadata.finalizers", "spec.other[3].name"] {
        with_entry(entry).ends(3).lacks("computed-field-unmatched");
    }
    with_entry("spec.parts[*]").ends(1).prints("computed-field-invalid");
    let with_status = widget("").replace("spec =", "status =");
    Folder::with(&[("main.tf", &with_status)]).run("check").ends(1).prints("status-set");
}
