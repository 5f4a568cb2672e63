//! A resource written from its values, for when the user's own text cannot run alone.
//!
//! Types matter as much as values here. So a list is wrapped in `tolist`, a null or an empty collection takes its type
//! from a conditional, and each unknown comes out of a `terraform_data` whose input is its value at apply.

use std::collections::BTreeMap;

use morphscope_cty::{Data, Name, Type, Value, hcl_quote, is_identifier};
use morphscope_provider::Arguments;

use crate::minimise::align;

const INDENT: &str = "  ";

pub(super) fn resource(name: &str, at_plan: &Arguments, at_apply: &Arguments) -> String {
    let mut writer = Writer::default();
    let mut body = format!("{INDENT}manifest = {}\n", writer.value(&at_plan.manifest, Some(&at_apply.manifest), 1));
    if !at_plan.computed_fields.is_null() {
        let listed = at_plan.computed_fields.as_seq().map(|paths| Value::tuple(paths.to_vec()));
        let paths =
            writer.value(listed.as_ref().unwrap_or(&at_plan.computed_fields), Some(&at_apply.computed_fields), 1);
        body += &format!("\n{INDENT}computed_fields = {paths}\n");
    }
    align(&format!("{}resource \"kubernetes_manifest\" {} {{\n{body}}}\n", writer.sources.concat(), hcl_quote(name)))
}

#[derive(Default)]
struct Writer {
    /// The `terraform_data` blocks so far.
    sources: Vec<String>,
}

impl Writer {
    fn value(&mut self, value: &Value, later: Option<&Value>, depth: usize) -> String {
        let text = self.unmarked(value, later, depth);
        if value.is_sensitive() { format!("sensitive({text})") } else { text }
    }

    fn unmarked(&mut self, value: &Value, later: Option<&Value>, depth: usize) -> String {
        let ty = value.ty();
        let members = match value.data() {
            Data::Unknown => return self.unknown(ty, later),
            Data::Null if ty.is_dynamic() => return "null".to_owned(),
            Data::Null if ty.is_primitive() => return format!("to{}(null)", ty.kind()),
            Data::Null => return format!("(true ? null : {})", self.value(&example(ty), None, depth)),
            Data::Bool(flag) => return flag.to_string(),
            Data::Number(number) => return number.to_string(),
            Data::String(text) => return hcl_quote(text),
            Data::Seq(elements) => self.elements(elements, later.and_then(Value::as_seq).unwrap_or_default(), depth),
            Data::Map(entries) => self.entries(entries, later, depth),
        };
        match ty.element() {
            None => members,
            Some(element) if value.members().next().is_none() && !element.is_dynamic() => {
                format!("(true ? {members} : {})", self.value(&example(ty), None, depth))
            }
            Some(_) => format!("to{}({members})", ty.kind()),
        }
    }

    fn elements(&mut self, elements: &[Value], later: &[Value], depth: usize) -> String {
        let written =
            elements.iter().enumerate().map(|(index, element)| self.value(element, later.get(index), depth + 1));
        let written: Vec<String> = written.collect();
        if written.iter().all(|element| !element.contains('\n')) && written.iter().map(String::len).sum::<usize>() < 60
        {
            return format!("[{}]", written.join(", "));
        }
        enclosed("[", written.into_iter().map(|element| element + ","), "]", depth)
    }

    fn entries(&mut self, entries: &BTreeMap<Name, Value>, later: Option<&Value>, depth: usize) -> String {
        if entries.is_empty() {
            return "{}".to_owned();
        }
        let mut entries: Vec<_> = entries.iter().collect();
        entries.sort_by_key(|(name, _)| {
            ["apiVersion", "kind", "metadata", "name"].iter().position(|first| *first == &***name).unwrap_or(usize::MAX)
        });
        let lines = entries.into_iter().map(|(name, member)| {
            let is_bare = is_identifier(name) && !["for", "null", "true", "false"].contains(&&**name);
            let key = if is_bare { name.to_string() } else { hcl_quote(name) };
            format!("{key} = {}", self.value(member, later.and_then(|later| later.get(name)), depth + 1))
        });
        enclosed("{", lines, "}", depth)
    }

    fn unknown(&mut self, ty: &Type, later: Option<&Value>) -> String {
        let at_apply = later.filter(|later| later.is_wholly_known()).cloned().unwrap_or_else(|| example(ty));
        let input = self.value(&at_apply, None, 1);
        let name = format!("unknown_{}", self.sources.len() + 1);
        self.sources.push(format!("resource \"terraform_data\" \"{name}\" {{\n{INDENT}input = {input}\n}}\n\n"));
        // An output has the type of its input, and `try` forgets the type of an unknown.
        if ty.is_dynamic() {
            format!("try(terraform_data.{name}.output, null)")
        } else {
            format!("terraform_data.{name}.output")
        }
    }
}

fn enclosed(open: &str, lines: impl Iterator<Item = String>, close: &str, depth: usize) -> String {
    let margin = INDENT.repeat(depth);
    let lines: String = lines.map(|line| format!("{margin}{INDENT}{line}\n")).collect();
    format!("{open}\n{lines}{margin}{close}")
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
