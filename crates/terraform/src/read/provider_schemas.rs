//! The output of `terraform providers schema -json`. It runs to tens of megabytes, so a resource type is read only
//! when it is asked for.
//!
//! An attribute or a block type may also have keys that Terraform does not write: `default`, `force_new`,
//! `zero_when_unset`, and on a block type `computed`.

use std::collections::BTreeMap;

use morphscope_cty::Value;
use morphscope_syntax::{InputKind, Node, Problem, Source};

use super::json::{self, Json, Masks};
use crate::{Attribute, Block, Mode, NestedBlock, Nesting};

#[derive(Clone, Debug)]
pub struct ProviderSchemas {
    /// For each type, the providers that have it: `google` and `google-beta` share their names.
    types: BTreeMap<(Mode, String), Vec<(String, Node)>>,
}

impl ProviderSchemas {
    /// What writes them.
    pub const COMMAND: &str = "terraform providers schema -json > schema.json";

    pub fn read(source: &Source) -> Result<ProviderSchemas, Problem> {
        let document = json::open(source, InputKind::ProviderSchema, ProviderSchemas::COMMAND)?;
        let mut types: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (provider, schemas) in Json::of(&document).get("provider_schemas").entries() {
            for (mode, section) in [(Mode::Managed, "resource_schemas"), (Mode::Data, "data_source_schemas")] {
                for (name, schema) in schemas.get(section).entries() {
                    let block = schema.get("block").node().map(|block| (provider.to_owned(), block.clone()));
                    types.entry((mode, name.to_owned())).or_default().extend(block);
                }
            }
        }
        Ok(ProviderSchemas { types })
    }

    /// The schema of a type and the provider that it is of, which is `provider` if several have it.
    pub fn find(&self, mode: Mode, provider: &str, type_name: &str) -> Result<Option<(&str, Block)>, Problem> {
        let candidates = self.types.get(&(mode, type_name.to_owned())).map_or(&[][..], Vec::as_slice);
        let chosen = candidates.iter().find(|(name, _)| name == provider).or(candidates.first());
        chosen.map(|(provider, schema)| Ok((provider.as_str(), read_block(schema)?))).transpose()
    }
}

/// Reads one `block` of such a document.
pub fn read_block(schema: &Node) -> Result<Block, Problem> {
    block(Json::of(schema))
}

fn block(schema: Json<'_>) -> Result<Block, Problem> {
    let mut read = Block::default();
    for (name, entry) in schema.get("attributes").entries() {
        read.attributes.insert(name.into(), attribute(name, entry)?);
    }
    for (name, entry) in schema.get("block_types").entries() {
        read.blocks.insert(name.into(), nested(entry, entry.get("block"))?);
    }
    Ok(read)
}

fn attribute(name: &str, entry: Json<'_>) -> Result<Attribute, Problem> {
    let (inner, ty, default) = (entry.get("nested_type"), entry.get("type"), entry.get("default"));
    let nested = inner.exists().then(|| nested(inner, inner)).transpose()?;
    let ty = (nested.as_ref().map(NestedBlock::implied_type).or_else(|| ty.ty()))
        .ok_or_else(|| ty.problem(format!("The attribute `{name}` has no valid `type`.")))?;
    let default: Option<Value> = default.exists().then(|| default.value(Masks::default())).transpose()?;
    let flag = |name| entry.get(name).is_true();
    Ok(Attribute {
        required: flag("required"),
        optional: flag("optional"),
        computed: flag("computed"),
        sensitive: flag("sensitive"),
        write_only: flag("write_only"),
        forces_replacement: flag("force_new"),
        zero_when_unset: flag("zero_when_unset"),
        default: default.filter(|it| *it.ty() == ty).map(|it| it.with_origin(None)),
        nested,
        ty,
    })
}

fn nested(entry: Json<'_>, contents: Json<'_>) -> Result<NestedBlock, Problem> {
    let mode = entry.get("nesting_mode");
    let nesting = match mode.str() {
        Some("single" | "group") => Nesting::Single,
        Some("list") => Nesting::List,
        Some("set") => Nesting::Set,
        Some("map") => Nesting::Map,
        _ => return Err(mode.problem("`nesting_mode` must be single, group, list, set or map.")),
    };
    Ok(NestedBlock {
        min_items: entry.get("min_items").index().unwrap_or_default(),
        max_items: entry.get("max_items").index(),
        computed: entry.get("computed").is_true(),
        forces_replacement: entry.get("force_new").is_true(),
        ..NestedBlock::of(nesting, block(contents)?)
    })
}
