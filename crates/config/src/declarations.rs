//! What each module of a configuration declares, for following references without evaluating anything.

use std::collections::BTreeSet;

use morphscope_cty::{Path, Step};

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
        self.candidates(calls).into_iter().flat_map(expressions_of).collect()
    }

    /// The names that a module refers to and does not declare. An iterator with an underscore is among them.
    pub fn undeclared(&self) -> BTreeSet<String> {
        let of = |module: &Module<'a>| {
            let names =
                expressions_of(module).into_iter().flat_map(Expr::references).filter_map(|(it, _)| subject(&it));
            let is_declared = |name: &str| match Vec::from_iter(name.split('.'))[..] {
                ["local", name] => module.locals.contains_key(name),
                ["module", call, _] => module.blocks.contains_key(&format!("module.{call}")),
                _ => module.blocks.contains_key(name),
            };
            Vec::from_iter(names.filter(|name| !is_declared(name)))
        };
        self.0.modules.values().flat_map(of).collect()
    }

    /// The folder of a module, from that of the inputs.
    pub fn folder(&self, calls: &[String]) -> Option<&str> {
        self.module(calls).map(|module| &*module.folder)
    }
}

fn expressions_of<'a>(module: &Module<'a>) -> Vec<&'a Expr> {
    let in_blocks = module.blocks.values().flat_map(|&block| block.body.expressions());
    module.locals.values().copied().chain(in_blocks).collect()
}

/// The declaration that a reference starts with. Of a module's output, that is the output.
pub fn subject(reference: &str) -> Option<String> {
    let path = Path::parse(reference);
    let names = Vec::from_iter(
        path.steps().iter().filter(|it| matches!(it, Step::Attr(_))).filter_map(|it| it.name()).map(|it| &**it),
    );
    match names[..] {
        ["data" | "module", _, _, ..] => Some(names[..3].join(".")),
        // Every provider's types have an underscore, and `each` and most iterators have none.
        [root, _, ..] if matches!(root, "local" | "var" | "module") || root.contains('_') => Some(names[..2].join(".")),
        _ => None,
    }
}
