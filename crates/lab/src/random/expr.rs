//! The expressions that a generated manifest is made of, and how they are written in HCL.

use std::fmt::Write;

use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// A scalar or null.
    Literal(Value),
    Tuple(Vec<Expr>),
    Object(Vec<(String, Expr)>),
    /// A conversion such as `tolist`, which gives a literal another type.
    Call(&'static str, Box<Expr>),
    /// Known only at apply. Until then it has the value's type, or none.
    Unknown {
        typed: bool,
        value: Box<Expr>,
    },
}

impl Expr {
    pub fn null() -> Expr {
        Expr::Literal(Value::Null)
    }

    /// The value at apply.
    pub fn to_json(&self) -> Value {
        match self {
            Expr::Literal(value) => value.clone(),
            Expr::Tuple(items) => items.iter().map(Expr::to_json).collect(),
            Expr::Object(members) => members.iter().map(|(key, value)| (key.clone(), value.to_json())).collect(),
            Expr::Call(_, value) | Expr::Unknown { value, .. } => value.to_json(),
        }
    }

    /// Removes a field, given as the names that lead to it, with `*` for any element or key.
    pub fn remove(&mut self, field: &[String]) {
        match (self, field) {
            (Expr::Call(_, value) | Expr::Unknown { value, .. }, _) => value.remove(field),
            (Expr::Object(members), [name]) => members.retain(|(key, _)| key != name),
            (Expr::Object(members), [name, rest @ ..]) => {
                members.iter_mut().filter(|(key, _)| name == "*" || key == name).for_each(|(_, it)| it.remove(rest));
            }
            (Expr::Tuple(items), [_, rest @ ..]) => items.iter_mut().for_each(|item| item.remove(rest)),
            _ => {}
        }
    }

    /// The expressions that are one step simpler, the biggest steps first.
    pub fn simpler(&self) -> Vec<Expr> {
        match self {
            Expr::Literal(_) => Vec::new(),
            Expr::Tuple(items) => simpler_lists(items, Expr::simpler).into_iter().map(Expr::Tuple).collect(),
            Expr::Object(members) => {
                let member =
                    |(key, value): &(String, Expr)| value.simpler().into_iter().map(|it| (key.clone(), it)).collect();
                simpler_lists(members, member).into_iter().map(Expr::Object).collect()
            }
            Expr::Call(name, value) => {
                let inner = value.simpler().into_iter().map(|it| Expr::Call(name, it.into()));
                [(**value).clone()].into_iter().chain(inner).collect()
            }
            Expr::Unknown { typed, value } => {
                let inner = value.simpler().into_iter().map(|it| Expr::Unknown { typed: *typed, value: it.into() });
                [(**value).clone()].into_iter().chain(inner).collect()
            }
        }
    }
}

fn simpler_lists<T: Clone>(items: &[T], simpler: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
    let with = |index: usize, item: &[T]| [&items[..index], item, &items[index + 1..]].concat();
    let shorter = (0..items.len()).map(|index| with(index, &[]));
    let changed = (0..items.len()).flat_map(|index| simpler(&items[index]).into_iter().map(move |it| (index, it)));
    shorter.chain(changed.map(|(index, item)| with(index, &[item]))).collect()
}

/// Writes expressions, and collects the `terraform_data` resources that their unknowns come from.
pub struct Writer {
    /// Keeps the resources of an update apart from those that are already applied, and so known.
    prefix: &'static str,
    count: usize,
    pub resources: String,
}

impl Writer {
    pub fn new(prefix: &'static str) -> Writer {
        Writer { prefix, count: 0, resources: String::new() }
    }

    pub fn hcl(&mut self, expr: &Expr, depth: usize) -> String {
        let (outer, inner) = ("  ".repeat(depth), "  ".repeat(depth + 1));
        match expr {
            Expr::Literal(value) => value.to_string(),
            Expr::Tuple(items) => {
                format!("[{}]", items.iter().map(|it| self.hcl(it, depth)).collect::<Vec<_>>().join(", "))
            }
            Expr::Object(members) if members.is_empty() => "{}".into(),
            Expr::Object(members) => {
                let line = |(key, value): &(String, Expr)| {
                    let key = if key.chars().all(char::is_alphanumeric) { key.clone() } else { format!("{key:?}") };
                    format!("{inner}{key} = {}\n", self.hcl(value, depth + 1))
                };
                format!("{{\n{}{outer}}}", members.iter().map(line).collect::<String>())
            }
            Expr::Call(name, value) => format!("{name}({})", self.hcl(value, depth)),
            Expr::Unknown { typed, value } => {
                let input = self.hcl(value, 1);
                let input = if *typed { input } else { format!("jsonencode({input})") };
                self.count += 1;
                let name = format!("{}{}", self.prefix, self.count);
                let _ = write!(self.resources, "resource \"terraform_data\" \"{name}\" {{\n  input = {input}\n}}\n\n");
                if *typed {
                    format!("terraform_data.{name}.output")
                } else {
                    format!("jsondecode(terraform_data.{name}.output)")
                }
            }
        }
    }
}
