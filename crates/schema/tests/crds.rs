use morphscope_schema::{Additional, Kind, Origin, SchemaType, Scope};
use serde_json::json;

use crate::{SOURCE, read};

const WIDGET: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Widget, plural: widgetry}
  scope: Cluster
  versions:
  - {name: v0, served: false}
  - {name: v1beta1, served: true}
  - name: v1
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        required: [size]
        x-kubernetes-validations: [{rule: self.size > 1, message: too small}]
        properties:
          size: {type: integer, default: 3, minimum: 1, exclusiveMinimum: true, enum: [2, 3]}
          port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
          open: {type: object, additionalProperties: true, properties: {}, default: null, title: Open}
          labels: {type: object, additionalProperties: {type: string, nullable: true}}
          rules:
            type: array
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [name]
            items: {x-kubernetes-preserve-unknown-fields: true}
";

fn widget(text: &str) -> Kind {
    read(text).unwrap().find("example.com/v1", "Widget").unwrap().unwrap()
}

fn indented(text: &str) -> String {
    text.replace('\n', "\n  ")
}

#[test]
fn a_crd_gives_its_names_and_keywords() {
    let kind = widget(WIDGET);
    assert_eq!(
        (kind.plural.as_str(), kind.scope, kind.origin),
        ("widgetry", Some(Scope::Cluster), Origin::Crd(SOURCE))
    );
    assert!(kind.custom && kind.status_subresource && !kind.preserve_unknown_fields);

    let root = kind.root.unwrap();
    assert_eq!(root.required, ["size".into()]);
    assert_eq!(&*root.validation.as_ref().unwrap().rules[0].rule, "self.size > 1");
    let size = &root.properties["size"];
    let bounds = size.validation.as_ref().unwrap();
    assert_eq!((size.ty, &size.default), (Some(SchemaType::Integer), &Some(json!(3))));
    assert_eq!((&bounds.minimum, bounds.exclusive_minimum, bounds.allowed.len()), (&Some(1.into()), true, 2));
    let port = &root.properties["port"];
    assert!(port.int_or_string && port.ty.is_none() && port.validation.as_ref().unwrap().any_of.len() == 2);
    let open = &root.properties["open"];
    assert_eq!((&open.additional, &open.default, &open.validation), (&Additional::Allowed(true), &None, &None));
    assert!(root.properties["labels"].member("any").unwrap().nullable);
    let rules = &root.properties["rules"];
    assert_eq!((rules.list_type.as_deref(), &rules.list_map_keys[..]), (Some("map"), &["name".into()][..]));
    assert_eq!(&WIDGET[rules.key_span.unwrap().range()], "rules");
    let items = rules.items.as_ref().unwrap();
    assert_eq!(&WIDGET[items.span.unwrap().range()], "items: {x-kubernetes-preserve-unknown-fields: true}");
    assert!(items.preserve_unknown_fields);
}

#[test]
fn versions_may_lack_a_schema_or_not_be_served() {
    let schemas = read(WIDGET).unwrap();
    assert_eq!(schemas.find("example.com/v1beta1", "Widget").unwrap().unwrap().root, None);
    assert_eq!(schemas.find("example.com/v0", "Widget").unwrap(), None);
    let served: Vec<_> =
        schemas.served_versions("example.com/v0", "Widget").iter().map(|name| name.version()).collect();
    assert_eq!(served, ["v1", "v1beta1"]);
    assert_eq!(schemas.inputs()[0].kinds().count(), 2);
}

#[test]
fn crds_are_found_in_bundles_and_lists() {
    let other = "apiVersion: v1\nkind: Secret\ntype: Opaque\n";
    for text in [format!("{other}---\n{WIDGET}"), format!("kind: List\nitems:\n- {}", indented(WIDGET))] {
        assert_eq!(widget(&text).root.unwrap().properties.len(), 5);
    }
    let replaced = format!("{WIDGET}---\n{}", WIDGET.replace("widgetry", "later"));
    assert_eq!(widget(&replaced).plural, "later");
}

#[test]
fn a_beta_crd_shares_its_schema_and_does_not_prune() {
    let kind = widget(
        "apiVersion: apiextensions.k8s.io/v1beta1\nkind: CustomResourceDefinition\n\
         spec: {group: example.com, version: v1, names: {kind: Widget}, subresources: {status: {}},\n  \
         validation: {openAPIV3Schema: {type: object}}}",
    );
    assert_eq!((kind.plural.as_str(), kind.scope), ("widgets", Some(Scope::Namespaced)));
    assert!(kind.preserve_unknown_fields && kind.status_subresource && kind.root.is_some());
}

#[test]
fn a_bare_schema_describes_any_kind_that_is_not_built_in() {
    let bare = "type: object\nproperties: {a: {type: string}}";
    let keyed = format!("openAPIV3Schema:\n  {}", indented(bare));
    for text in [bare, &keyed, &format!("- name: v1\n  schema:\n    {}", indented(&indented(&keyed)))] {
        let kind = widget(text);
        assert_eq!((kind.origin, kind.scope, kind.root.unwrap().properties.len()), (Origin::Bare(SOURCE), None, 1));
        assert_eq!(read(text).unwrap().find("v1", "Pod").unwrap().unwrap().origin, Origin::BuiltIn);
    }
}

#[test]
fn faults_are_named_and_placed() {
    for (from, to, place, cause) in [
        ("type: integer, default", "type: int, default", "int", "`type` must be one of"),
        ("required: [size]", "required: true", "true", "list of field names"),
        ("{type: string, nullable: true}", "{$ref: '#/a'}", "'#/a'", "does not accept `$ref`"),
        ("scope: Cluster", "scope: cluster", "cluster", "`Namespaced` or `Cluster`"),
        ("  group: example.com\n", "", "apiVersion", "no spec.group"),
        ("kind: CustomResourceDefinition", "kind: Widget", "apiVersion", "looks like a Kubernetes manifest"),
    ] {
        let text = WIDGET.replace(from, to);
        let problem = read(&text).and_then(|schemas| schemas.find("example.com/v1", "Widget")).unwrap_err();
        assert!(problem.message.contains(cause), "{problem:?}");
        assert_eq!(&text[problem.span.range()], place);
    }
}
