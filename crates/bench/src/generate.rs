//! Generated inputs, above all a CRD of any size, shaped like real ones: deep, repetitive, and with a manifest that sets little of it.

use morphscope_lab::Case;

pub const API_VERSION: &str = "bench.example.test/v1";
pub const READS_MANIFEST: &str =
    "resource \"kubernetes_manifest\" \"test\" {\n  manifest = yamldecode(file(\"${path.module}/manifest.yaml\"))\n}\n";
const DESCRIPTION: &str = "How the controller treats this part of the resource when it is set. It is optional, and \
                           without it the controller chooses a value that suits the cluster.";
/// The column of the names of `spec`'s fields.
const SPEC_INDENT: usize = 14;

#[derive(Clone, Copy, PartialEq)]
pub enum Descriptions {
    None,
    Everywhere,
}

pub fn repeated(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

pub fn resource(name: &str, api_version: &str, kind: &str, spec: &str) -> String {
    format!(
        "resource \"kubernetes_manifest\" \"{name}\" {{\n  manifest = {{\n    apiVersion = \"{api_version}\"\n    \
         kind = \"{kind}\"\n    metadata = {{ name = \"{name}\", namespace = \"default\" }}\n    spec = {spec}\n  }}\n}}\n"
    )
}

/// The CRD of `Widget`. `fields` is the YAML of its `spec`'s properties, not indented.
pub fn crd(fields: &str) -> String {
    let fields = indented(fields, SPEC_INDENT);
    format!(
        "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.bench.example.test
spec:
  group: bench.example.test
  scope: Namespaced
  names: {{kind: Widget, plural: widgets}}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
{fields}"
    )
}

/// A `Widget` in YAML. `spec` is not indented.
pub fn manifest(spec: &str) -> String {
    let spec = indented(spec, 2);
    format!("apiVersion: {API_VERSION}\nkind: Widget\nmetadata:\n  name: demo\n  namespace: default\nspec:\n{spec}")
}

/// A case whose CRD has at least this many bytes, to the next whole part.
pub fn large_case(bytes: usize, descriptions: Descriptions) -> Case {
    let part = object(3, descriptions);
    let parts = bytes.div_ceil(indented(&part, SPEC_INDENT + 2).len()).max(3);
    let fields: String = (0..parts).map(|index| field(&format!("part{index}"), &part)).collect();
    let set = "{name: web, port: 80, labels: {app: web}, nested: {count: 2}, entries: [{name: a}, {enabled: true}]}";
    let spec: String = (0..3).map(|index| format!("part{index}: {set}\n")).collect();
    let (manifest, crd) = (Some(manifest(&spec)), Some(crd(&fields)));
    Case { main: READS_MANIFEST.to_owned(), manifest, crd, ..Case::default() }
}

fn object(depth: usize, descriptions: Descriptions) -> String {
    let mut schemas = vec![
        ("count", "type: integer\nformat: int32\n".to_owned()),
        ("enabled", "type: boolean\n".to_owned()),
        ("labels", "type: object\nadditionalProperties:\n  type: string\n".to_owned()),
        ("name", "type: string\n".to_owned()),
        ("port", "x-kubernetes-int-or-string: true\n".to_owned()),
    ];
    if depth > 0 {
        let inner = object(depth - 1, descriptions);
        schemas.push(("entries", format!("type: array\n{}", field("items", &inner))));
        schemas.push(("nested", inner));
    }
    let description = match descriptions {
        Descriptions::Everywhere => format!("description: |-\n  {DESCRIPTION}\n"),
        Descriptions::None => String::new(),
    };
    let fields: String = schemas.iter().map(|(name, schema)| field(name, &format!("{description}{schema}"))).collect();
    format!("type: object\n{}", field("properties", &fields))
}

fn field(name: &str, value: &str) -> String {
    format!("{name}:\n{}", indented(value, 2))
}

fn indented(text: &str, columns: usize) -> String {
    text.lines().map(|line| format!("{:columns$}{line}\n", "")).collect()
}
