//! Where the schema of a typed resource comes from.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use morphscope_cty::{Path, Step};
use morphscope_report::Provenance;
use morphscope_sdk::SchemaOnly;
use morphscope_terraform::read::{Plan, ProviderSchemas};
use morphscope_terraform::{Action, Block, Mode, Providers, ResourceType, TerraformData};

use crate::cache::Cache;

type Found = Option<Arc<dyn ResourceType>>;

pub(super) struct Types<'a> {
    cache: &'a Cache,
    given: Option<(Arc<ProviderSchemas>, Provenance)>,
    plan: Option<&'a Plan>,
    read: RefCell<HashMap<(Mode, String), Found>>,
}

impl<'a> Types<'a> {
    pub fn new(
        cache: &'a Cache,
        given: Option<(Arc<ProviderSchemas>, Provenance)>,
        plan: Option<&'a Plan>,
    ) -> Types<'a> {
        Types { cache, given, plan, read: RefCell::default() }
    }

    /// `None` for a schema that is built in.
    pub fn provenance(&self, name: &str) -> Option<Provenance> {
        self.built_in(Mode::Managed, name).is_none().then_some(self.given.as_ref()?.1)
    }

    fn built_in(&self, mode: Mode, name: &str) -> Found {
        match name {
            TerraformData::NAME if mode == Mode::Managed => Some(Arc::new(TerraformData)),
            _ => self.cache.kubernetes_type(mode, name),
        }
    }

    fn given(&self, mode: Mode, name: &str) -> Found {
        let changes = || self.plan.into_iter().flat_map(|plan| &plan.changes).filter(|it| it.address.type_name == name);
        let provider = changes().next().map_or("", |change| &change.provider);
        // A manifest has a model of its own.
        let schemas = &self.given.as_ref().filter(|_| name != "kubernetes_manifest")?.0;
        let (provider, mut schema) = schemas.find(mode, provider, name).ok()??;
        self.plan.into_iter().filter(|_| mode == Mode::Managed).for_each(|plan| learn(&mut schema, plan, name));
        Some(Arc::new(SchemaOnly::new(provider, schema)))
    }
}

impl Providers for Types<'_> {
    fn resource_type(&self, mode: Mode, name: &str) -> Found {
        let read = || self.built_in(mode, name).or_else(|| self.given(mode, name));
        self.read.borrow_mut().entry((mode, name.to_owned())).or_insert_with(read).clone()
    }
}

/// Adds what a plan shows and a schema does not: what forces a replacement, and the default of what is not written.
fn learn(schema: &mut Block, plan: &Plan, name: &str) {
    for change in plan.changes.iter().filter(|it| it.address.type_name == name && it.address.mode == Mode::Managed) {
        for path in &change.replace_paths {
            let Some((block, name)) = holder(schema, path) else { continue };
            block.attributes.get_mut(name).into_iter().for_each(|it| it.forces_replacement = true);
            block.blocks.get_mut(name).into_iter().for_each(|it| it.forces_replacement = true);
        }
        let module = plan.configuration.descend(&change.address.module_path());
        let written = module.and_then(|module| module.resources.get(&change.address.local()));
        let Some((written, after)) = written.zip(change.after().ok()).filter(|_| change.action != Action::Delete)
        else {
            continue;
        };
        for object in [&Path::root()].into_iter().chain(&written.blocks) {
            for (step, value) in after.at(object).into_iter().flat_map(|it| it.children()) {
                let path = object.child(step);
                let Some(attribute) = holder(schema, &path).and_then(|(block, name)| block.attributes.get_mut(name))
                else {
                    continue;
                };
                let is_default = value.is_known()
                    && *value.ty() == attribute.ty
                    && value.as_str() != Some("")
                    && !attribute.computed;
                if is_default && written.arguments.iter().all(|argument| argument.path != path) {
                    attribute.default = Some(value.clone().with_origin(None));
                }
            }
        }
    }
}

/// The innermost block on a path, and the name in it that the path goes on with.
fn holder<'a, 'p>(mut block: &'a mut Block, path: &'p Path) -> Option<(&'a mut Block, &'p str)> {
    let mut names = path.steps().iter().filter_map(Step::name).peekable();
    loop {
        let name = names.next()?;
        if names.peek().is_none() || !block.blocks.contains_key(name) {
            return Some((block, name));
        }
        block = &mut block.blocks.get_mut(name)?.block;
    }
}
