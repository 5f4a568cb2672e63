//! The blocks that tie resources to a state: `moved`, `removed` and `import`.

use super::ModuleId;
use super::lifecycle::{flag, written_reference};
use crate::Import;
use crate::eval::{Evaluator, Key, Scope};
use crate::hcl::ast::{Access, Block};
use crate::project::MANIFEST;

impl Evaluator<'_> {
    pub(super) fn read_history(&mut self, id: ModuleId) {
        let (module, scope) = (self.modules.instances[id].module, Scope::of(id));
        for (position, block) in module.history.iter().enumerate() {
            match &*block.kind {
                "moved" => {
                    let addresses = self.address_in(block, "from", &scope).zip(self.address_in(block, "to", &scope));
                    self.use_if_of_manifests(block, addresses.as_ref().map(|(_, to)| &**to));
                    self.modules.history.moves.extend(addresses);
                }
                "removed" => {
                    let address = self.address_in(block, "from", &scope);
                    self.use_if_of_manifests(block, address.as_deref());
                    let is_kept = flag(block, "destroy", false).is_some();
                    self.modules.history.forgotten.extend(address.filter(|_| is_kept));
                }
                _ => self.read_import(block, position, id),
            }
        }
    }

    fn use_if_of_manifests(&mut self, block: &Block, address: Option<&str>) {
        if address.is_some_and(|address| address.contains(MANIFEST) || address.starts_with("module.")) {
            self.note_use(block.span);
        }
    }

    /// Errors and assumptions that only another resource's import would bring are left out.
    fn read_import(&mut self, block: &Block, position: usize, id: ModuleId) {
        if !block.body.get("to").is_some_and(|to| self.source_text(to.span).contains(MANIFEST)) {
            return;
        }
        self.apart(|it| {
            let name = format!("import[{position}]");
            for (_, scope) in it.repetition(&name, block, id).instances(&name, id) {
                let Some(address) = it.address_in(block, "to", &scope) else { continue };
                if it.context.may_choose(&address) {
                    it.note_use(block.span);
                    let value = block.body.get("id").map(|id| it.eval(id, &scope));
                    let id = value.filter(|id| id.made_up().is_none()).and_then(|id| Some(id.as_str()?.to_owned()));
                    it.modules.history.imports.insert(address, Import { id, span: Some(block.span) });
                }
            }
        });
    }

    fn address_in(&mut self, block: &Block, name: &str, scope: &Scope) -> Option<String> {
        written_reference(block.body.get(name)?, |root, accesses| {
            let keys = self.keys(accesses, scope);
            self.address(root, &keys, scope)
        })
    }

    pub(super) fn address(&self, start: &str, keys: &[Key], scope: &Scope) -> String {
        format!("{}{start}{}", self.modules.prefix(scope), String::from_iter(keys.iter().map(Key::text)))
    }

    /// The steps of a reference, in which an index may be an expression such as `each.key`.
    pub(super) fn keys(&mut self, accesses: &[Access], scope: &Scope) -> Vec<Key> {
        let key = |access: &Access| match access {
            Access::Index(index) => Some(Key::Index(self.eval(index, scope))),
            _ => Key::written(access),
        };
        accesses.iter().map_while(key).collect()
    }
}
