//! What each module of a configuration declares, for following references without evaluating anything.

use crate::File;
use crate::hcl::ast::{Block, Expr};
use crate::project::{Module, Project};

/// A module is given by the names of the calls that lead to it.
pub struct Declarations<'a>(Project<'a>);

impl<'a> Declarations<'a> {
    pub fn new(files: &'a [File]) -> Declarations<'a> {
        Declarations(Project::new(files))
    }

    fn module(&self, calls: &[String]) -> Option<&Module<'a>> {
        calls.iter().try_fold(self.0.modules.get(&self.0.root)?, |module, name| {
            let call = module.blocks.get(&format!("module.{name}"))?;
            self.0.called(module, call, call.body.get("source")?.as_str()?)
        })
    }

    /// That module. An excerpt does not say which module it is from, so failing that, every module.
    fn candidates(&self, calls: &[String]) -> Vec<&Module<'a>> {
        self.module(calls).map_or_else(|| self.0.modules.values().collect(), |module| vec![module])
    }

    pub fn has_module(&self, calls: &[String]) -> bool {
        self.module(calls).is_some()
    }

    /// By the name that refers to it: `module.x`, `output.x`, `data.type.x`, `type.x`.
    pub fn block(&self, calls: &[String], name: &str) -> Option<&'a Block> {
        self.candidates(calls).into_iter().find_map(|module| module.blocks.get(name).copied())
    }

    pub fn local(&self, calls: &[String], name: &str) -> Option<&'a Expr> {
        self.candidates(calls).into_iter().find_map(|module| module.locals.get(name).copied())
    }

    /// Every module call, in any module.
    pub fn calls(&self) -> impl Iterator<Item = &'a Block> {
        self.0.modules.values().flat_map(|module| module.calls.iter().map(|name| module.blocks[name]))
    }

    /// Every expression in a module's local values and blocks.
    pub fn expressions(&self, calls: &[String]) -> Vec<&'a Expr> {
        let of = |module: &Module<'a>| {
            let in_blocks = module.blocks.values().flat_map(|&block| block.body.expressions());
            Vec::from_iter(module.locals.values().copied().chain(in_blocks))
        };
        self.candidates(calls).into_iter().flat_map(of).collect()
    }

    /// The folder of a module, from that of the inputs.
    pub fn folder(&self, calls: &[String]) -> Option<&str> {
        self.module(calls).map(|module| &*module.folder)
    }
}
