//! The CRDs that the configuration installs, as schemas.

use std::sync::Arc;

use morphscope_config::{Installed, Installer, Instance};
use morphscope_cty::{Data, Value};
use morphscope_provider::kind_name;
use morphscope_schema::{KindName, SchemaInput};
use morphscope_syntax::{Content, Entry, Node, Source, Span, Style};

use crate::cache::Cache;

/// A resource that installs CRDs.
#[derive(Clone, Debug)]
pub struct Installation {
    pub address: String,
    pub span: Span,
    pub crds: Arc<SchemaInput>,
}

impl Installation {
    pub fn brings(&self, name: &KindName) -> bool {
        self.crds.kinds().any(|own| own.is_version_of(name))
    }
}

/// Those that some instance needs. A CRD that cannot be read counts as absent.
pub(super) fn read(cache: &Cache, installers: &[Installer], instances: &[Instance]) -> Vec<Installation> {
    let kinds: Vec<KindName> = instances.iter().filter_map(|it| kind_name(&it.planned.manifest).ok()).collect();
    let is_needed = |kind: &str| kinds.iter().any(|name| name.kind == kind);
    let read = |Installer { address, span, installs }: &Installer| {
        let crds = match installs {
            Installed::Crd(crd) => {
                crd.get("spec")?.get("names")?.get("kind")?.as_str().filter(|kind| is_needed(kind))?;
                SchemaInput::of_crd(&node(crd, *span))
            }
            Installed::ChartFile(source) => {
                cache.schemas.get(source, |it| SchemaInput::read(&without_actions(it))).ok()
            }
        };
        Some(Installation { address: address.clone(), span: *span, crds: crds? })
    };
    installers.iter().filter_map(read).collect()
}

/// A template's actions that have a line to themselves mostly switch the whole CRD on, or add labels. They become
/// comments, so that every place in the text still holds.
fn without_actions(source: &Source) -> Source {
    let line = |line: &str| match line.trim().starts_with("{{") && line.trim().ends_with("}}") {
        true => line.replacen('{', "#", 1),
        false => line.to_owned(),
    };
    let is_template = source.name.contains("templates/");
    let text = is_template.then(|| source.text.split_inclusive('\n').map(line).collect::<String>());
    Source { text: text.map_or(source.text.clone(), Arc::from), ..source.clone() }
}

/// With the places where its parts are written. An unknown counts as unset.
fn node(value: &Value, holder: Span) -> Node {
    let span = value.origin().unwrap_or(holder);
    let text = |span, text: &str| Node::new(span, Style::DoubleQuoted, Content::Scalar(text.into()));
    let entry = |(name, member): (&Arc<str>, &Value)| {
        let value = node(member, span);
        Entry { key: text(Span { end: value.span.start, ..value.span }, name), value }
    };
    match value.data() {
        Data::String(string) => text(span, string),
        Data::Seq(items) => {
            Node::new(span, Style::Flow, Content::Sequence(items.iter().map(|it| node(it, span)).collect()))
        }
        Data::Map(members) => Node::new(span, Style::Flow, Content::Mapping(members.iter().map(entry).collect())),
        _ => Node::new(span, Style::JsonLiteral, Content::Scalar(value.to_json().to_string().into())),
    }
}
