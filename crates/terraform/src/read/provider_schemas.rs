//! The output of `terraform providers schema -json`. It runs to tens of megabytes, so a resource type is read only
//! when it is asked for.

use std::collections::BTreeMap;

use morphscope_syntax::{InputKind, Node, Problem, Source};

use super::json::{self, Json};
use crate::{Attribute, Block, NestedBlock, Nesting};

#[derive(Clone, Debug)]
pub struct ProviderSchemas {
    /// For each resource type, the providers that have it: `google` and `google-beta` share their names.
    types: BTreeMap<String, Vec<(String, Node)>>,
}

impl ProviderSchemas {
    /// What writes them.
    pub const COMMAND: &str = "terraform providers schema -json > schema.json";

    pub fn read(source: &Source) -> Result<ProviderSchemas, Problem> {
        let document = json::open(source, InputKind::ProviderSchema, ProviderSchemas::COMMAND)?;
        let mut types: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (provider, schemas) in Json::of(&document).get("provider_schemas").entries() {
            for (name, schema) in schemas.get("resource_schemas").entries() {
                let block = schema.get("block").node().map(|block| (provider.to_owned(), block.clone()));
                types.entry(name.to_owned()).or_default().extend(block);
            }
        }
        Ok(ProviderSchemas { types })
    }

    /// The schema of a managed resource type, from `provider` if several have it.
    pub fn resource(&self, provider: &str, type_name: &str) -> Result<Option<Block>, Problem> {
        let candidates = self.types.get(type_name).map_or(&[][..], Vec::as_slice);
        let chosen = candidates.iter().find(|(name, _)| name == provider).or(candidates.first());
        chosen.map(|(_, schema)| block(Json::of(schema))).transpose()
    }
}

fn block(schema: Json<'_>) -> Result<Block, Problem> {
    let mut read = Block::default();
    for (name, entry) in schema.get("attributes").entries() {
        read.attributes.insert(name.into(), attribute(name, entry)?);
    }
    for (name, entry) in schema.get("block_types").entries() {
        read.blocks.insert(name.into(), NestedBlock { nesting: nesting(entry)?, block: block(entry.get("block"))? });
    }
    Ok(read)
}

/// Nested attributes are compared as plain values, so all that matters of them is the type that they imply.
fn attribute(name: &str, entry: Json<'_>) -> Result<Attribute, Problem> {
    let (nested, ty) = (entry.get("nested_type"), entry.get("type"));
    let ty = if nested.exists() {
        nesting(nested)?.wrap(block(nested)?.implied_type())
    } else {
        ty.ty().ok_or_else(|| ty.problem(format!("The attribute `{name}` has no valid `type`.")))?
    };
    let [optional, computed, sensitive] = ["optional", "computed", "sensitive"].map(|flag| entry.get(flag).is_true());
    Ok(Attribute { ty, optional, computed, sensitive })
}

fn nesting(entry: Json<'_>) -> Result<Nesting, Problem> {
    let mode = entry.get("nesting_mode");
    match mode.str() {
        Some("single" | "group") => Ok(Nesting::Single),
        Some("list") => Ok(Nesting::List),
        Some("set") => Ok(Nesting::Set),
        Some("map") => Ok(Nesting::Map),
        _ => Err(mode.problem("`nesting_mode` must be single, group, list, set or map.")),
    }
}
