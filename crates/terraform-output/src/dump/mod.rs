//! Values and types, read back from the Go syntax in which errors and logs quote them.
//!
//! Terraform prints `cty.ListVal([]cty.Value{cty.StringVal("a")})`, and a provider prints
//! `tftypes.List[tftypes.String]<tftypes.String<"a">>`. People shorten both. Reading stops at the first thing that
//! cannot belong to the dump and keeps what came before; a part that is missing becomes an unknown of no type.

mod cty;
mod cursor;
mod tftypes;

use std::ops::Range;

use morphscope_cty::{Type, Value};

use cursor::Cursor;

#[derive(Clone, Debug, PartialEq)]
pub struct Dump {
    pub range: Range<usize>,
    pub content: Content,
    /// False if it is cut off, or has `...` in the place of some members.
    pub complete: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Value(Value),
    Type(Type),
}

/// The provider's diagnostics leave out `tftypes.`, so a collection's name alone can open a dump.
const OPENINGS: [&str; 7] = ["cty.", "tftypes.", "Object[", "Tuple[", "List[", "Set[", "Map["];

impl Dump {
    /// Reads the dump that `text` starts with.
    pub fn read(text: &str) -> Option<Dump> {
        let mut cursor = Cursor::new(text);
        let content = if cursor.eat("cty.") { cty::content(&mut cursor) } else { tftypes::content(&mut cursor) }?;
        Some(Dump { range: 0..cursor.offset(), content, complete: cursor.is_complete() })
    }

    /// Every dump in a text.
    pub fn find_all(text: &str) -> Vec<Dump> {
        let mut found: Vec<Dump> = Vec::new();
        let mut previous = ' ';
        for (offset, character) in text.char_indices() {
            let starts_word = !std::mem::replace(&mut previous, character).is_alphanumeric();
            let is_free = found.last().is_none_or(|last| last.range.end <= offset);
            if starts_word && is_free && OPENINGS.iter().any(|opening| text[offset..].starts_with(opening)) {
                found.extend(
                    Dump::read(&text[offset..]).map(|dump| Dump { range: offset..offset + dump.range.end, ..dump }),
                );
            }
        }
        found
    }

    pub fn value(&self) -> Option<&Value> {
        match &self.content {
            Content::Value(value) => Some(value),
            Content::Type(_) => None,
        }
    }

    /// The type that was dumped, or that of the value.
    pub fn ty(&self) -> &Type {
        match &self.content {
            Content::Value(value) => value.ty(),
            Content::Type(ty) => ty,
        }
    }
}
