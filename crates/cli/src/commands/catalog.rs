//! `morphscope catalog`

use std::collections::BTreeMap;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use morphscope_catalogue::{Collection, Group};
use morphscope_trace::words::count;
use serde_json::json;

use crate::args::{Catalog, CatalogList, CatalogUpdate, DataFormat};
use crate::catalogue::packed::Index;
use crate::catalogue::{Catalogue, download, in_cache, tree};
use crate::error::Error;
use crate::output;

pub fn catalog(command: &Catalog) -> Result<u8, Error> {
    match command {
        Catalog::Update(arguments) => update(arguments),
        Catalog::List(arguments) => list(arguments),
    }
    .map(|()| 0)
}

fn update(arguments: &CatalogUpdate) -> Result<(), Error> {
    let nowhere = || Error::new("There is no cache folder on this machine.").with_hint("Name a folder with --into.");
    let folder = arguments.into.clone().or_else(in_cache).ok_or_else(nowhere)?;
    let (mut collection, mut sources) = (Collection::default(), Vec::new());
    for pinned in download::PINNED.iter().filter(|_| arguments.from.is_empty()) {
        pinned.add_to(&mut collection)?;
        sources.push(format!("https://github.com/{} at {}", pinned.repository, pinned.commit));
    }
    for source in &arguments.from {
        sources.push(add(&mut collection, source)?);
    }
    let packed = collection.pack();
    if packed.groups.is_empty() {
        let message = "This holds no CRD under a permissive licence, so the catalogue was not changed.";
        return Err(Error::about(arguments.from.join(", "), message));
    }
    let index = Index::write(&folder, &packed, sources)?;
    match arguments.format {
        DataFormat::Json => output::print_json(
            &json!({"folder": folder, "sources": index.sources, "groups": index.groups, "left_out": packed.left_out}),
        ),
        DataFormat::Text => {
            let left_out = (!packed.left_out.is_empty()).then(|| {
                format!(
                    "Left out, as their licences are not permissive: {}.\n",
                    count(packed.left_out.len(), "API group")
                )
            });
            output::print_text(&format!(
                "Packed {} into {}.\n{}",
                size(&index.groups),
                folder.display(),
                left_out.unwrap_or_default()
            ))
        }
    }
}

/// Returns what to call the source. A site publishes that, so it has no path of this machine and no credentials.
fn add(collection: &mut Collection, source: &str) -> Result<String, Error> {
    if let Some((scheme, rest)) = source.split_once("://") {
        download::add(collection, source, None)?;
        let address = rest.split(['?', '#']).next().unwrap_or_default();
        return Ok(format!("{scheme}://{}", address.rsplit('@').next().unwrap_or_default()));
    }
    let folder = Path::new(source).canonicalize().map_err(|error| Error::io(Path::new(source), "read it", &error))?;
    let style = ProgressStyle::with_template("Reading {spinner} {pos} files").map_err(Error::new)?;
    let bar = ProgressBar::new_spinner().with_style(style);
    tree::add_all(collection, Path::new(source), || bar.inc(1))?;
    bar.finish_and_clear();
    Ok(format!("the folder {}", folder.file_name().unwrap_or_default().display()))
}

fn list(arguments: &CatalogList) -> Result<(), Error> {
    let none = || Error::new("There is no catalogue yet.").with_hint("`morphscope catalog update` downloads one.");
    let Catalogue { folder, .. } = Catalogue::find(arguments.catalog.as_deref())?.ok_or_else(none)?;
    let chosen = arguments.group.as_deref();
    let (sources, sizes, groups) = match Index::read(&folder)? {
        Some(index) => {
            let groups = index.groups_named(&folder, chosen.into_iter())?;
            (index.sources, index.groups, groups)
        }
        None => {
            let mut collection = Collection::default();
            tree::add_all(&mut collection, &folder, || ())?;
            let packed = collection.pack();
            (Vec::new(), packed.sizes(), packed.groups)
        }
    };
    match (chosen.map(|name| (name, groups.get(name))), arguments.format) {
        (Some((name, None)), _) => Err(Error::about(name, "The catalogue has no such API group.")),
        (Some((_, Some(group))), format) => list_kinds(group, format),
        (None, DataFormat::Json) => output::print_json(&json!({"folder": folder, "sources": sources, "groups": sizes})),
        (None, DataFormat::Text) => {
            let rows: String = sizes.iter().map(|(name, schemas)| format!("{schemas:>5}  {name}\n")).collect();
            let sources: String = sources.iter().map(|source| format!("From {source}\n")).collect();
            output::print_text(&format!("{rows}\n{} in {}\n{sources}", size(&sizes), folder.display()))
        }
    }
}

fn list_kinds(group: &Group, format: DataFormat) -> Result<(), Error> {
    if format == DataFormat::Json {
        let rows =
            group.contents().map(|[kind, version, source]| json!({"kind": kind, "version": version, "source": source}));
        return output::print_json(&json!({"schemas": Vec::from_iter(rows)}));
    }
    let width = group.contents().map(|[kind, ..]| kind.len()).max().unwrap_or_default();
    let rows = group.contents().map(|[kind, version, source]| format!("{kind:<width$}  {version:<9}  {source}\n"));
    output::print_text(&rows.collect::<String>())
}

fn size(groups: &BTreeMap<String, usize>) -> String {
    format!("{} of {}", count(groups.values().sum(), "schema"), count(groups.len(), "API group"))
}
