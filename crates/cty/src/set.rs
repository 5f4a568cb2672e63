//! The order of a set's elements, which shows in every list that is made from a set.
//!
//! Known elements come first, then unknown ones, then null. Primitives sort naturally. Other values sort by a
//! text that cty derives from them, so `[10]` comes before `[9]`.

use crate::{Data, Number, Type, Value, go_quote};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Number(Number),
    Text(String),
    Unknown,
    Null,
}

/// Sorts and removes duplicates. Elements that hold unknowns may yet differ, so they all stay.
pub(crate) fn normalise(elements: Vec<Value>) -> Vec<Value> {
    let mut ranked: Vec<_> = elements.into_iter().map(|element| (rank(&element), element)).collect();
    ranked.sort_by(|a, b| a.0.cmp(&b.0));
    let mut unique: Vec<Value> = Vec::with_capacity(ranked.len());
    for run in ranked.chunk_by(|a, b| a.0 == b.0) {
        let start = unique.len();
        for (_, element) in run {
            if !element.is_wholly_known() || !unique[start..].contains(element) {
                unique.push(element.clone());
            }
        }
    }
    unique
}

fn rank(value: &Value) -> Rank {
    match value.data() {
        Data::Null => Rank::Null,
        Data::Unknown => Rank::Unknown,
        Data::Number(number) => Rank::Number(number.clone()),
        Data::String(text) => Rank::Text(text.to_string()),
        _ => {
            let mut text = String::new();
            write_sort_text(value, &mut text);
            Rank::Text(text)
        }
    }
}

fn write_sort_text(value: &Value, out: &mut String) {
    match value.data() {
        Data::Null => out.push('~'),
        Data::Unknown => out.push('?'),
        Data::Bool(value) => out.push(if *value { 'T' } else { 'F' }),
        Data::Number(number) => out.push_str(&number.to_go_g(10)),
        Data::String(text) => out.push_str(&go_quote(text)),
        Data::Map(entries) if matches!(value.ty(), Type::Map(_)) => {
            out.push('{');
            for (key, element) in entries {
                out.push_str(&go_quote(key));
                out.push(':');
                write_sort_text(element, out);
                out.push(';');
            }
            out.push('}');
        }
        Data::Seq(_) | Data::Map(_) => {
            let (open, close) = if value.ty().is_collection() { ('[', ']') } else { ('<', '>') };
            out.push(open);
            for member in value.members() {
                write_sort_text(member, out);
                out.push(';');
            }
            out.push(close);
        }
    }
}
