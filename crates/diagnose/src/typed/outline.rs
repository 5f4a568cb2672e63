//! What the configuration's own text says about a resource. Plan JSON leaves out `dynamic` blocks and local values,
//! and a bug report has no plan JSON at all.

use std::collections::HashMap;

use morphscope_config::ast::{Access, Block, Body, Expr, ExprKind, META_ARGUMENTS};
use morphscope_config::{Declarations, File};
use morphscope_cty::{Path, Step};
use morphscope_syntax::Span;
use morphscope_terraform::check::path_text;
use morphscope_terraform::{Address, Mode};

/// The functions that give another result in every run, and so are unknown while planning.
const IMPURE: [&str; 3] = ["timestamp", "uuid", "bcrypt"];

pub struct Outline<'a> {
    pub files: &'a [File],
    pub declarations: Declarations<'a>,
}

/// The expression that decides a place of a resource.
pub struct Written<'a> {
    pub path: Path,
    pub expr: &'a Expr,
    /// The `content` of a `dynamic` block, whose `for_each` the expression is.
    pub content: Option<&'a Body>,
}

/// A traversal as far as it is static, or the call of an impure function: `data.a.b[0].c`, `uuid()`.
#[derive(Clone, Debug)]
pub struct Reference {
    pub text: String,
    /// `None` for one that only a plan lists.
    pub span: Option<Span>,
}

impl<'a> Outline<'a> {
    pub fn new(files: &'a [File]) -> Outline<'a> {
        Outline { files, declarations: Declarations::new(files) }
    }

    pub fn resource(&self, address: &Address) -> Option<&'a Block> {
        self.declarations.block(&address.module_path(), &address.local())
    }

    /// The call of the last of these modules. Reporters rename things, so the only call there is will do.
    pub fn call(&self, calls: &[String]) -> Option<&'a Block> {
        let (name, parents) = calls.split_last()?;
        let only = || {
            let mut calls = self.declarations.calls();
            calls.next().filter(|_| calls.next().is_none())
        };
        self.declarations.block(parents, &format!("module.{name}")).or_else(only)
    }

    /// Whether the root module has the local value, the variable or the output that a reference starts with.
    pub fn declares(&self, reference: &str) -> bool {
        match Vec::from_iter(reference.split(['.', '[']))[..] {
            ["local", name, ..] => self.declarations.local(&[], name).is_some(),
            ["module", call, output] => {
                self.declarations.block(&[call.to_owned()], &format!("output.{output}")).is_some()
            }
            [root @ ("var" | "output"), name, ..] => self.declarations.block(&[], &format!("{root}.{name}")).is_some(),
            _ => false,
        }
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
        written_in(&self.resource(address)?.body, path.steps())
    }

    /// Every argument and every outermost `dynamic` block of a resource.
    pub fn all_written(&self, address: &Address) -> Vec<Written<'a>> {
        let mut found = Vec::new();
        if let Some(block) = self.resource(address) {
            gather(&block.body, &Path::root(), &mut found);
        }
        found
    }
}

impl Written<'_> {
    /// What decides a place at or inside this one.
    pub fn references(&self, path: &Path) -> Vec<Reference> {
        let inside = path.steps().get(self.path.steps().len()..).unwrap_or_default();
        let Some(content) = self.content else { return references(self.expr, inside) };
        let inside = if let [Step::Index(_), rest @ ..] = inside { rest } else { inside };
        let inner = written_in(content, inside).map(|it| it.references(&inside.iter().cloned().collect()));
        [references(self.expr, &[]), inner.unwrap_or_default()].concat()
    }

    pub fn all_references(&self) -> Vec<Reference> {
        let content = self.content.map(Body::expressions).unwrap_or_default();
        [self.expr].into_iter().chain(content).flat_map(|expr| references(expr, &[])).collect()
    }
}

fn written_in<'a>(mut body: &'a Body, path: &[Step]) -> Option<Written<'a>> {
    let mut steps = path.iter().enumerate().peekable();
    while let Some((position, step)) = steps.next() {
        let (name, here) = (step.name()?, || path[..=position].iter().cloned().collect());
        if let Some(expr) = body.get(name) {
            return Some(Written { path: here(), expr, content: None });
        }
        if let Some((expr, content)) = body.blocks.iter().filter(|it| it.makes() == &**name).find_map(Block::dynamic) {
            return Some(Written { path: here(), expr, content: Some(&content.body) });
        }
        let index = match steps.next_if(|(_, step)| matches!(step, Step::Index(_))) {
            Some((_, Step::Index(index))) => *index,
            _ => 0,
        };
        body = &body.blocks_of(name).nth(index)?.body;
    }
    None
}

fn gather<'a>(body: &'a Body, parent: &Path, found: &mut Vec<Written<'a>>) {
    let is_meta = |name: &str| parent.is_root() && META_ARGUMENTS.contains(&name);
    let child = |name: &str| parent.child(Step::Attr(name.into()));
    for attribute in body.attributes.iter().filter(|it| !is_meta(&it.name)) {
        found.push(Written { path: child(&attribute.name), expr: &attribute.value, content: None });
    }
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for block in body.blocks.iter().filter(|block| !is_meta(&block.kind)) {
        if let Some((expr, content)) = block.dynamic() {
            found.push(Written { path: child(block.makes()), expr, content: Some(&content.body) });
        } else {
            let count = counts.entry(&block.kind).or_default();
            gather(&block.body, &child(&block.kind).child(Step::Index(*count)), found);
            *count += 1;
        }
    }
}

/// What the part of an expression's value at these steps is made from, as narrowly as its text shows.
pub fn references(expr: &Expr, inside: &[Step]) -> Vec<Reference> {
    let is_static = |access: &Access| match access {
        Access::Index(index) => index.as_literal().is_some(),
        _ => !matches!(access, Access::AttrSplat | Access::FullSplat),
    };
    let within = |inside| expr.children().into_iter().flat_map(|it| references(it, inside)).collect();
    let own = |text| vec![Reference { text, span: Some(expr.span) }];
    match (&expr.kind, inside) {
        (ExprKind::Object(items), [step, rest @ ..]) if items.iter().all(|(key, _)| key.as_str().is_some()) => {
            step.name().and_then(|name| expr.get(name)).map(|it| references(it, rest)).unwrap_or_default()
        }
        (ExprKind::Tuple(elements), [Step::Index(index), rest @ ..]) if *index < elements.len() => {
            references(&elements[*index], rest)
        }
        (ExprKind::Wrapped(_), _) => within(inside),
        (ExprKind::Call(call), _) if call.name == "merge" && !call.expands => within(inside),
        (ExprKind::Call(call), _) if IMPURE.contains(&&*call.name) => own(format!("{}()", call.name)),
        (ExprKind::Traversal(_, accesses), _) if let Some(text) = expr.reference() => {
            let inside = inside.iter().filter(|_| accesses.iter().all(is_static)).cloned().collect();
            [own(text + &path_text(&inside)), within(&[])].concat()
        }
        _ => within(&[]),
    }
}

/// The resource or the data source that a reference starts with, and what follows.
pub fn referred(reference: &str) -> Option<(Address, &str)> {
    let (address, rest) = Address::parse_prefix(reference).filter(|_| !reference.starts_with("module."))?;
    // Every provider's types have an underscore, and `var`, `each` and most iterators have none.
    (address.mode == Mode::Data || address.type_name.contains('_')).then_some((address, rest))
}
