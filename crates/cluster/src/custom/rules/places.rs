//! The places that a failed rule points at.

use std::collections::HashMap;

use morphscope_cty::{Path, Step};
use morphscope_schema::Schema;
use serde_json::Value as Json;

use crate::cel::Read;
use crate::pointer::Lenient;

/// Reads a rule's `fieldPath`, such as `.tls.secret` or `.labels['app.kubernetes.io/name']`.
pub fn field_path(mut text: &str, mut schema: &Schema) -> Option<Path> {
    let mut path = Path::root();
    while !text.is_empty() {
        let name;
        (name, text) = match text.strip_prefix("['") {
            Some(rest) => {
                rest.split_once("']").map(|(name, rest)| (name.replace("\\'", "'").replace("\\\\", "\\"), rest))?
            }
            None => {
                let rest = text.strip_prefix('.')?;
                let (name, rest) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
                (name.to_owned(), rest)
            }
        };
        let step = if schema.property(&name).is_some() { Step::Attr } else { Step::Key };
        schema = schema.member(&name)?;
        path.push(step(name.into()));
    }
    Some(path)
}

/// A place as the server names it for a rule: `spec.quotas[cpu].ports[0]`.
pub fn server_name(path: &Path) -> String {
    let mut name = String::new();
    for step in path.steps() {
        name += &match step {
            Step::Attr(field) if name.is_empty() => field.to_string(),
            Step::Attr(field) => format!(".{field}"),
            Step::Key(key) => format!("[{key}]"),
            Step::Index(index) => format!("[{index}]"),
        };
    }
    name
}

/// The paths of what was read within a value, which stands at `path`. What was read of the old object is left out.
pub fn of_reads(reads: &[Read], value: &Json, schema: &Schema, path: &Path) -> Vec<Path> {
    let mut wanted = Wanted::new();
    for read in reads {
        let (json, unset) = match *read {
            Read::Value(json) => (json, None),
            Read::Unset(object, field) => (object, Some(field)),
        };
        let fields = wanted.entry(json).or_default();
        if !fields.contains(&unset) {
            fields.push(unset);
        }
    }
    let mut found = Vec::new();
    collect(&wanted, value, Some(schema), &mut path.clone(), &mut found);
    found
}

/// By the address of a value: `None` for the value itself, or the name of a field that it lacks.
type Wanted<'a> = HashMap<*const Json, Vec<Option<&'a str>>>;

fn collect(wanted: &Wanted, value: &Json, schema: Option<&Schema>, path: &mut Path, found: &mut Vec<Path>) {
    let here = wanted.get(&std::ptr::from_ref(value)).map_or(&[][..], Vec::as_slice);
    if here.contains(&None) {
        return found.push(path.clone());
    }
    found.extend(here.iter().flatten().map(|field| path.join(&Path::attrs([*field]))));
    let is_map = schema.is_some_and(|schema| schema.values().is_some());
    let step = if is_map { Step::Key } else { Step::Attr };
    let members =
        value.members().map(|(name, it)| (step(name.as_str().into()), it, schema.and_then(|it| it.member(name))));
    let items = value.items().iter().enumerate();
    let items = items.map(|(index, it)| (Step::Index(index), it, schema.and_then(|it| it.items.as_ref())));
    for (step, value, schema) in members.chain(items) {
        path.push(step);
        collect(wanted, value, schema.map(|it| &**it), path, found);
        path.pop();
    }
}
