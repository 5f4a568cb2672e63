//! Types and values as Go's `%#v` prints cty's. Terraform's consistency errors quote them this way.

use std::collections::BTreeMap;

use crate::{Data, Name, Number, Refinement, Type, Value};

/// A string as Go's `%q` prints it.
pub fn go_quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\x07' => out.push_str("\\a"),
            '\x08' => out.push_str("\\b"),
            '\x0c' => out.push_str("\\f"),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            '\x0b' => out.push_str("\\v"),
            _ if is_printable(c) => out.push(c),
            '\0'..='\x7f' => out.push_str(&format!("\\x{:02x}", u32::from(c))),
            '\u{80}'..='\u{ffff}' => out.push_str(&format!("\\u{:04x}", u32::from(c))),
            _ => out.push_str(&format!("\\U{:08x}", u32::from(c))),
        }
    }
    out.push('"');
    out
}

/// Go prints letters, marks, numbers, punctuation, symbols and the ASCII space. Rust's `escape_debug` has the same
/// table, provided that the character does not open the string (where it escapes combining marks too).
fn is_printable(c: char) -> bool {
    if c.is_ascii() {
        return !c.is_ascii_control();
    }
    String::from_iter(['a', c]).escape_debug().nth(1) == Some(c)
}

trait GoSyntax {
    const NAME: &str;
    fn write(&self, out: &mut String);
}

fn write_call(out: &mut String, function: &str, argument: impl FnOnce(&mut String)) {
    out.extend(["cty.", function, "("]);
    argument(out);
    out.push(')');
}

fn write_slice<T: GoSyntax>(out: &mut String, elements: &[T]) {
    out.extend(["[]", T::NAME, "{"]);
    for (index, element) in elements.iter().enumerate() {
        out.push_str(if index == 0 { "" } else { ", " });
        element.write(out);
    }
    out.push('}');
}

fn write_map<T: GoSyntax>(out: &mut String, entries: &BTreeMap<Name, T>) {
    out.extend(["map[string]", T::NAME, "{"]);
    for (index, (name, member)) in entries.iter().enumerate() {
        out.extend([if index == 0 { "" } else { ", " }, &go_quote(name), ":"]);
        member.write(out);
    }
    out.push('}');
}

impl GoSyntax for Type {
    const NAME: &str = "cty.Type";

    fn write(&self, out: &mut String) {
        match self {
            Type::Dynamic => out.push_str("cty.DynamicPseudoType"),
            Type::String => out.push_str("cty.String"),
            Type::Number => out.push_str("cty.Number"),
            Type::Bool => out.push_str("cty.Bool"),
            Type::List(element) => write_call(out, "List", |out| element.write(out)),
            Type::Set(element) => write_call(out, "Set", |out| element.write(out)),
            Type::Map(element) => write_call(out, "Map", |out| element.write(out)),
            Type::Tuple(elements) if elements.is_empty() => out.push_str("cty.EmptyTuple"),
            Type::Tuple(elements) => write_call(out, "Tuple", |out| write_slice(out, elements)),
            Type::Object(attributes) if attributes.is_empty() => out.push_str("cty.EmptyObject"),
            Type::Object(attributes) => write_call(out, "Object", |out| write_map(out, attributes)),
        }
    }
}

impl GoSyntax for Value {
    const NAME: &str = "cty.Value";

    fn write(&self, out: &mut String) {
        let ty = self.ty();
        match self.data() {
            Data::Null => write_call(out, "NullVal", |out| ty.write(out)),
            Data::Unknown if ty.is_dynamic() => out.push_str("cty.DynamicVal"),
            Data::Unknown => {
                write_call(out, "UnknownVal", |out| ty.write(out));
                write_refinement(out, self.refinement());
            }
            Data::Bool(value) => out.push_str(if *value { "cty.True" } else { "cty.False" }),
            Data::Number(number) => out.push_str(&go_number(number)),
            Data::String(text) => write_call(out, "StringVal", |out| out.push_str(&go_quote(text))),
            Data::Seq(elements) => match (ty, elements.is_empty()) {
                (Type::List(element), true) => write_call(out, "ListValEmpty", |out| element.write(out)),
                (Type::List(_), false) => write_call(out, "ListVal", |out| write_slice(out, elements)),
                (Type::Set(element), true) => write_call(out, "SetValEmpty", |out| element.write(out)),
                (Type::Set(_), false) => write_call(out, "SetVal", |out| write_slice(out, elements)),
                (_, true) => out.push_str("cty.EmptyTupleVal"),
                (_, false) => write_call(out, "TupleVal", |out| write_slice(out, elements)),
            },
            Data::Map(entries) => match (ty, entries.is_empty()) {
                (Type::Map(element), true) => write_call(out, "MapValEmpty", |out| element.write(out)),
                (Type::Map(_), false) => write_call(out, "MapVal", |out| write_map(out, entries)),
                (_, true) => out.push_str("cty.EmptyObjectVal"),
                (_, false) => write_call(out, "ObjectVal", |out| write_map(out, entries)),
            },
        }
        if self.is_sensitive() {
            out.push_str(".Mark(marks.Sensitive)");
        }
    }
}

fn go_number(number: &Number) -> String {
    match number.to_f64() {
        _ if number.is_integer() => format!("cty.NumberIntVal({})", number.to_go_shortest()),
        (float, true) => format!("cty.NumberFloatVal({})", Number::from_f64(float).to_go_shortest()),
        _ => format!("cty.MustParseNumberVal(\"{number}\")"),
    }
}

fn write_refinement(out: &mut String, refinement: &Refinement) {
    if *refinement == Refinement::NONE {
        return;
    }
    if *refinement == Refinement::NOT_NULL {
        return out.push_str(".RefineNotNull()");
    }
    out.push_str(".Refine()");
    if refinement.not_null {
        out.push_str(".NotNull()");
    }
    if let Some(prefix) = &refinement.prefix {
        out.push_str(&format!(".StringPrefixFull({})", go_quote(prefix)));
    }
    for (side, bound) in [("Lower", &refinement.lower), ("Upper", &refinement.upper)] {
        if let Some(bound) = bound {
            out.push_str(&format!(".Number{side}Bound({}, {})", go_number(&bound.limit), bound.inclusive));
        }
    }
    if refinement.min_length > 0 {
        out.push_str(&format!(".CollectionLengthLowerBound({})", refinement.min_length));
    }
    if let Some(max_length) = refinement.max_length {
        out.push_str(&format!(".CollectionLengthUpperBound({max_length})"));
    }
    out.push_str(".NewValue()");
}

impl Type {
    /// For example `cty.List(cty.String)`.
    pub fn go_string(&self) -> String {
        let mut out = String::new();
        self.write(&mut out);
        out
    }
}

impl Value {
    /// For example `cty.ListVal([]cty.Value{cty.StringVal("a")})`.
    pub fn go_string(&self) -> String {
        let mut out = String::new();
        self.write(&mut out);
        out
    }
}
