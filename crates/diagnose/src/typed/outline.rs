//! What the configuration's own text says about a resource. Plan JSON leaves out `dynamic` blocks and local values,
//! and a bug report has no plan JSON at all.

use std::collections::{BTreeSet, HashMap};

use morphscope_config::File;
use morphscope_config::ast::{Access, Attribute, Block, Body, Expr, ExprKind};
use morphscope_cty::{Path, Step};
use morphscope_syntax::Span;
use morphscope_terraform::{Address, Mode};

/// Blocks are found by their names alone, since a pasted excerpt does not say which module it is from.
pub struct Outline<'a> {
    files: &'a [File],
    blocks: HashMap<String, &'a Block>,
    locals: HashMap<&'a str, &'a Expr>,
}

/// The expression that decides a place of a resource.
pub struct Written<'a> {
    pub path: Path,
    pub expr: &'a Expr,
    /// It is the `for_each` of a `dynamic` block.
    pub is_dynamic: bool,
}

impl<'a> Outline<'a> {
    pub fn new(files: &'a [File]) -> Outline<'a> {
        let (mut blocks, mut locals) = (HashMap::new(), HashMap::new());
        let is_code = |file: &&File| morphscope_syntax::is_native_name(&file.source().name);
        for block in files.iter().filter(is_code).flat_map(|file| &file.body().blocks) {
            match &*block.kind {
                "locals" => locals.extend(block.body.attributes.iter().map(|it| (&*it.name, &it.value))),
                "resource" => _ = blocks.entry(block.labels.join(".")).or_insert(block),
                kind => _ = blocks.entry(format!("{kind}.{}", block.labels.join("."))).or_insert(block),
            }
        }
        Outline { files, blocks, locals }
    }

    pub fn resource(&self, address: &Address) -> Option<&'a Block> {
        self.blocks.get(&address.local()).copied()
    }

    /// The call of a module. Reporters rename things, so the only call there is will do.
    pub fn call(&self, name: &str) -> Option<&'a Block> {
        let only = || {
            let mut calls = self.blocks.values().filter(|block| &*block.kind == "module");
            calls.next().filter(|_| calls.next().is_none())
        };
        self.blocks.get(&format!("module.{name}")).or_else(only).copied()
    }

    pub fn file(&self, span: Span) -> Option<&'a File> {
        self.files.iter().find(|file| file.source().id == span.source)
    }

    pub fn text(&self, span: Span) -> String {
        let text = self.file(span).and_then(|file| file.source().text.get(span.range()));
        text.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The argument or the `dynamic` block that `path` lies in.
    pub fn written(&self, address: &Address, path: &Path) -> Option<Written<'a>> {
        let mut body = &self.resource(address)?.body;
        let mut steps = path.steps().iter().enumerate().peekable();
        while let Some((position, step)) = steps.next() {
            let name = step.name()?;
            let here = || path.steps()[..=position].iter().cloned().collect();
            if let Some(expr) = body.get(name) {
                return Some(Written { path: here(), expr, is_dynamic: false });
            }
            if let Some(dynamic) = body.blocks_of("dynamic").find(|block| block.label(0) == &**name) {
                return Some(Written { path: here(), expr: dynamic.body.get("for_each")?, is_dynamic: true });
            }
            let index = match steps.next_if(|(_, step)| matches!(step, Step::Index(_))) {
                Some((_, Step::Index(index))) => *index,
                _ => 0,
            };
            body = &body.blocks_of(name).nth(index)?.body;
        }
        None
    }

    /// Every argument and every outermost `dynamic` block of a resource.
    pub fn all_written(&self, address: &Address) -> Vec<Written<'a>> {
        let mut found = Vec::new();
        if let Some(block) = self.resource(address) {
            gather(&block.body, &Path::root(), &mut found);
        }
        found
    }

    /// What an expression refers to, through any local values.
    pub fn references(&self, expr: &'a Expr) -> Vec<String> {
        let (mut found, mut seen, mut waiting) = (Vec::new(), BTreeSet::new(), vec![expr]);
        while let Some(expr) = waiting.pop() {
            waiting.extend(expr.children().into_iter().rev());
            let Some(reference) = reference(expr).filter(|reference| seen.insert(reference.clone())) else { continue };
            let local =
                reference.strip_prefix("local.").and_then(|rest| self.locals.get(rest.split(['.', '[']).next()?));
            match local {
                Some(local) => waiting.push(local),
                None => found.push(reference),
            }
        }
        found
    }
}

fn gather<'a>(body: &'a Body, parent: &Path, found: &mut Vec<Written<'a>>) {
    const META: [&str; 6] = ["count", "for_each", "depends_on", "provider", "lifecycle", "provisioner"];
    let is_meta = |name: &str| parent.is_root() && META.contains(&name);
    let child = |name: &str| parent.child(Step::Attr(name.into()));
    for attribute in body.attributes.iter().filter(|it| !is_meta(&it.name)) {
        found.push(Written { path: child(&attribute.name), expr: &attribute.value, is_dynamic: false });
    }
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for block in body.blocks.iter().filter(|block| !is_meta(&block.kind)) {
        if &*block.kind == "dynamic" {
            found.extend(block.body.get("for_each").map(|expr| Written {
                path: child(block.label(0)),
                expr,
                is_dynamic: true,
            }));
        } else {
            let count = counts.entry(&block.kind).or_default();
            gather(&block.body, &child(&block.kind).child(Step::Index(*count)), found);
            *count += 1;
        }
    }
}

/// A traversal as far as it is static, such as `data.a.b[0].c`.
fn reference(expr: &Expr) -> Option<String> {
    let ExprKind::Traversal(root, accesses) = &expr.kind else { return None };
    let ExprKind::Name(root) = &root.kind else { return None };
    let steps = accesses.iter().map_while(|access| match access {
        Access::Attr(name) => Some(format!(".{name}")),
        Access::Index(index) => index.as_literal().map(|key| format!("[{key}]")),
        Access::LegacyIndex(index) => Some(format!("[{index}]")),
        Access::AttrSplat | Access::FullSplat => None,
    });
    Some(steps.fold(root.to_string(), |reference, step| reference + &step))
}

pub fn depends_on(block: &Block) -> Option<&Attribute> {
    block.body.attributes.iter().find(|attribute| &*attribute.name == "depends_on")
}

/// The resource or the data source that a reference starts with, and what follows.
pub fn referred(reference: &str) -> Option<(Address, &str)> {
    let (address, rest) = Address::parse_prefix(reference).filter(|_| !reference.starts_with("module."))?;
    // Every provider's types have an underscore, and `var`, `each` and most iterators have none.
    (address.mode == Mode::Data || address.type_name.contains('_')).then_some((address, rest))
}
