//! A CRD written from a type.

use morphscope_cty::{Name, Type};
use morphscope_schema::KindName;

/// The default of a field as JSON, by the names that lead to it.
type Defaults = [(Vec<Name>, String)];

/// A CRD for which the provider derives `ty`.
pub fn crd(kind: &KindName, ty: &Type, defaults: &Defaults, is_namespaced: bool, source: &str) -> String {
    let [group, version, name, plural] = [kind.group(), kind.version(), &kind.kind, &kind.guessed_plural()].map(quoted);
    let full_name = quoted(&format!("{}.{}", kind.guessed_plural(), kind.group()));
    let scope = if is_namespaced { "Namespaced" } else { "Cluster" };
    let mut text = format!(
        "# Inferred from {source}. The real CRD has more, and would replace this one.\n\
         apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata:\n  name: {full_name}\n\
         spec:\n  group: {group}\n  scope: {scope}\n  names: {{kind: {name}, plural: {plural}}}\n  versions:\n\
         \x20   - name: {version}\n      served: true\n      storage: true\n      schema:\n        openAPIV3Schema:\n"
    );
    if ty.is_dynamic() {
        return text + "          type: object\n          x-kubernetes-preserve-unknown-fields: true\n";
    }
    let own = ty.attributes().into_iter().flatten().filter(|(name, _)| &***name != "metadata");
    write_schema(
        &mut text,
        &Type::object(own.map(|(name, ty)| (name.clone(), ty.clone()))),
        5,
        defaults,
        &mut Vec::new(),
    );
    text
}

fn quoted(text: &str) -> String {
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    let is_keyword =
        ["y", "n", "yes", "no", "on", "off", "true", "false", "null"].contains(&text.to_lowercase().as_str());
    if is_plain && !is_keyword { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}

fn write_schema(out: &mut String, ty: &Type, depth: usize, defaults: &Defaults, names: &mut Vec<Name>) {
    let line = |out: &mut String, extra: usize, text: &str| out.extend([&"  ".repeat(depth + extra), text, "\n"]);
    let (name, member) = match ty {
        Type::String => ("string", None),
        Type::Number => ("number", None),
        Type::Bool => ("boolean", None),
        Type::Dynamic => return line(out, 0, "x-kubernetes-preserve-unknown-fields: true"),
        Type::List(element) | Type::Set(element) => ("array", Some(("items:", &**element))),
        Type::Tuple(elements) => ("array", Some(("items:", elements.first().unwrap_or(&Type::Dynamic)))),
        Type::Map(element) => ("object", Some(("additionalProperties:", &**element))),
        Type::Object(_) => ("object", None),
    };
    line(out, 0, &format!("type: {name}"));
    if let Some((key, element)) = member {
        line(out, 0, key);
        write_schema(out, element, depth + 1, defaults, names);
    }
    for (index, (name, member)) in ty.attributes().into_iter().flatten().enumerate() {
        if index == 0 {
            line(out, 0, "properties:");
        }
        line(out, 1, &format!("{}:", quoted(name)));
        names.push(name.clone());
        write_schema(out, member, depth + 2, defaults, names);
        if let Some((_, default)) = defaults.iter().find(|(place, _)| place == names) {
            line(out, 2, &format!("default: {default}"));
        }
        names.pop();
    }
}
