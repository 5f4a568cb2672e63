//! A manifest that is known only as a value, written out as a resource so that it can be read and edited.

use std::collections::HashSet;

use morphscope_cty::{Data, Value, hcl_quote, is_identifier};
use morphscope_terraform::output::{PrintedError, ShownChange};
use morphscope_trace::words::{code, list};

use super::Piece;
use crate::Role;

/// The manifests that a plan shows in full: those that an error names, or else all.
pub(super) fn from_shown_plan(changes: &[ShownChange], errors: &[PrintedError]) -> Option<Piece> {
    let accused: HashSet<&str> = errors.iter().filter_map(|error| error.address.as_deref()).collect();
    let is_whole = |change: &&ShownChange| {
        change.after.get("manifest").is_some_and(|manifest| manifest.get("kind").is_some())
            && !change.partial.iter().any(|name| name == "manifest")
    };
    let mut whole: Vec<&ShownChange> = changes.iter().filter(is_whole).collect();
    let is_accused = |change: &&ShownChange| accused.contains(change.address.to_string().as_str());
    if whole.iter().any(is_accused) {
        whole.retain(is_accused);
    }
    let mut names = HashSet::new();
    whole.retain(|change| names.insert(&change.address.name));
    let lines = [*whole.first()?.lines.start(), *whole.last()?.lines.end()];
    let text = |change: &&ShownChange| {
        let arguments = ["manifest", "computed_fields"].map(|name| Some((name, change.after.get(name)?)));
        resource(&change.address.name, arguments.into_iter().flatten())
    };
    let what = format!("the manifest in the plan of {}", list(whole.iter().map(|change| code(&change.address))));
    Some(Piece::new(Role::Config, "main.tf", whole.iter().map(text).collect::<Vec<_>>().join("\n"), what, lines))
}

pub(super) fn resource<'a>(name: &str, arguments: impl IntoIterator<Item = (&'a str, &'a Value)>) -> String {
    let mut writer = Writer { text: format!("resource \"kubernetes_manifest\" {} {{\n", hcl_quote(name)), unknowns: 0 };
    arguments.into_iter().for_each(|(name, value)| writer.member(name, value, 1));
    writer.text + "}\n"
}

struct Writer {
    text: String,
    unknowns: usize,
}

impl Writer {
    fn member(&mut self, name: &str, value: &Value, depth: usize) {
        let key = if is_identifier(name) && name != "for" { name.to_owned() } else { hcl_quote(name) };
        self.text.extend([&"  ".repeat(depth), &key, " = "]);
        self.value(value, depth);
        self.text.push('\n');
    }

    fn value(&mut self, value: &Value, depth: usize) {
        match value.data() {
            // An attribute of a resource that is not there is assumed to be unknown while planning.
            Data::Unknown => {
                self.unknowns += 1;
                self.text.push_str(&format!("known_after.apply.value_{}", self.unknowns));
            }
            Data::Map(members) if !members.is_empty() => {
                self.text.push_str("{\n");
                members.iter().for_each(|(name, member)| self.member(name, member, depth + 1));
                self.text.extend([&"  ".repeat(depth), "}"]);
            }
            Data::Seq(elements) if !elements.is_empty() => {
                self.text.push_str("[\n");
                for element in elements {
                    self.text.push_str(&"  ".repeat(depth + 1));
                    self.value(element, depth + 1);
                    self.text.push_str(",\n");
                }
                self.text.extend([&"  ".repeat(depth), "]"]);
            }
            _ => self.text.push_str(&value.without_sensitive().to_string()),
        }
    }
}
