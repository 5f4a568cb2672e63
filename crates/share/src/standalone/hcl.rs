//! A resource written from its values, for when the user's own text cannot run alone.
//!
//! Types matter as much as values here. So a list is wrapped in `tolist`, a null or an empty collection takes its type
//! from a conditional, and each unknown comes out of a `terraform_data` whose input is its value at apply.

use std::collections::BTreeMap;

use morphscope_cty::{Data, Path, Type, Value, hcl_quote};
use morphscope_provider::Arguments;

use crate::align::align;

pub(super) fn resource(name: &str, at_plan: &Arguments, at_apply: &Arguments) -> String {
    let mut writer = Writer::default();
    let mut body = format!("  manifest = {}\n", writer.value(&at_plan.manifest, &at_apply.manifest, 1));
    if !at_plan.computed_fields.is_null() {
        let listed = at_plan.computed_fields.as_seq().map(|paths| Value::tuple(paths.to_vec()));
        let paths = writer.value(listed.as_ref().unwrap_or(&at_plan.computed_fields), &at_apply.computed_fields, 1);
        body += &format!("\n  computed_fields = {paths}\n");
    }
    align(&format!("{}resource \"kubernetes_manifest\" {} {{\n{body}}}\n", writer.sources.concat(), hcl_quote(name)))
}

#[derive(Default)]
struct Writer {
    /// The `terraform_data` blocks so far.
    sources: Vec<String>,
}

impl Writer {
    /// `later` is the same value at apply.
    fn value(&mut self, value: &Value, later: &Value, depth: usize) -> String {
        value.to_hcl(&Path::root(), depth, &mut |path, value, literal| {
            let text = self.typed(value, literal, later.at(path), depth + path.steps().len());
            if value.is_sensitive() { format!("sensitive({text})") } else { text }
        })
    }

    fn typed(&mut self, value: &Value, literal: String, later: Option<&Value>, depth: usize) -> String {
        let ty = value.ty();
        let is_hollow = value.members().next().is_none() && ty.element().is_some_and(|element| !element.is_dynamic());
        if !value.is_known() {
            self.unknown(ty, later)
        } else if value.is_null() && !ty.is_dynamic() && !ty.is_primitive() || is_hollow {
            let example = example(ty);
            format!("(true ? {literal} : {})", self.value(&example, &example, depth))
        } else if ty.is_collection() || value.is_null() && ty.is_primitive() {
            format!("to{}({literal})", ty.kind())
        } else {
            literal
        }
    }

    fn unknown(&mut self, ty: &Type, later: Option<&Value>) -> String {
        let at_apply = later.filter(|later| later.is_wholly_known()).cloned().unwrap_or_else(|| example(ty));
        let input = self.value(&at_apply, &at_apply, 1);
        let name = format!("unknown_{}", self.sources.len() + 1);
        self.sources.push(format!("resource \"terraform_data\" \"{name}\" {{\n  input = {input}\n}}\n\n"));
        // An output has the type of its input, and `try` forgets the type of an unknown.
        if ty.is_dynamic() {
            format!("try(terraform_data.{name}.output, null)")
        } else {
            format!("terraform_data.{name}.output")
        }
    }
}

/// Some value of a type.
fn example(ty: &Type) -> Value {
    let data = match ty {
        Type::Dynamic => Data::Null,
        Type::String => Data::String("example".into()),
        Type::Number => Data::Number(1.into()),
        Type::Bool => Data::Bool(true),
        Type::List(element) | Type::Set(element) => Data::Seq(vec![example(element)]),
        Type::Map(element) => Data::Map(BTreeMap::from([("example".into(), example(element))])),
        Type::Tuple(elements) => Data::Seq(elements.iter().map(example).collect()),
        Type::Object(attributes) => {
            Data::Map(attributes.iter().map(|(name, ty)| (name.clone(), example(ty))).collect())
        }
    };
    Value::new(ty.clone(), data)
}
