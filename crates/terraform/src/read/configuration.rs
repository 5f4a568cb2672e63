//! The `configuration` of plan JSON: which argument refers to what.
//!
//! Terraform leaves out local values, function calls and `dynamic` blocks, so this is an outline and no more.

use std::collections::BTreeMap;

use morphscope_cty::{Path, Step};
use morphscope_syntax::Span;

use super::json::Json;

#[derive(Clone, Debug, Default)]
pub struct Module {
    /// By address within the module, such as `data.aws_region.current`.
    pub resources: BTreeMap<String, ResourceConfig>,
    pub calls: BTreeMap<String, ModuleCall>,
    /// What each output refers to.
    pub outputs: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Debug)]
pub struct ResourceConfig {
    pub arguments: Vec<Argument>,
    /// The nested blocks that are written out, such as `spec[0].egress[0]`.
    pub blocks: Vec<Path>,
    /// What `count` or `for_each` refers to.
    pub repetition: Vec<String>,
    pub depends_on: Vec<String>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct ModuleCall {
    pub arguments: Vec<Argument>,
    pub depends_on: Vec<String>,
    pub module: Module,
    /// Of `depends_on`, if there is one.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub path: Path,
    /// Each in full, without the shorter forms that Terraform lists after it. None for a constant.
    pub references: Vec<String>,
    pub span: Span,
}

impl Module {
    pub(super) fn read(module: Json<'_>) -> Module {
        let resource = |entry: Json<'_>| {
            let Body { arguments, blocks } = Body::read(entry);
            let repetition =
                ["count_expression", "for_each_expression"].map(|name| references(entry.get(name))).concat();
            let depends_on = entry.get("depends_on").strings();
            Some((
                entry.get("address").string()?,
                ResourceConfig { arguments, blocks, repetition, depends_on, span: entry.span },
            ))
        };
        let call = |(name, entry): (&str, Json<'_>)| {
            let call = ModuleCall {
                arguments: Body::read(entry).arguments,
                depends_on: entry.get("depends_on").strings(),
                module: Module::read(entry.get("module")),
                span: entry.get("depends_on").span,
            };
            (name.to_owned(), call)
        };
        let output = |(name, entry): (&str, Json<'_>)| (name.to_owned(), references(entry.get("expression")));
        Module {
            resources: module.get("resources").items().filter_map(resource).collect(),
            calls: module.get("module_calls").entries().map(call).collect(),
            outputs: module.get("outputs").entries().map(output).collect(),
        }
    }

    /// The module that a chain of calls leads to.
    pub fn descend(&self, calls: &[String]) -> Option<&Module> {
        calls.iter().try_fold(self, |module, name| Some(&module.calls.get(name)?.module))
    }
}

#[derive(Default)]
struct Body {
    arguments: Vec<Argument>,
    blocks: Vec<Path>,
}

impl Body {
    fn read(owner: Json<'_>) -> Body {
        let mut body = Body::default();
        body.add(&Path::root(), owner.get("expressions"));
        body
    }

    fn add(&mut self, parent: &Path, expressions: Json<'_>) {
        for (name, expression) in expressions.entries() {
            let path = parent.child(Step::Attr(name.into()));
            if expression.is_list() {
                for (index, block) in expression.items().enumerate() {
                    self.add_block(path.child(Step::Index(index)), block);
                }
            } else if expression.entries().all(|(name, _)| matches!(name, "constant_value" | "references")) {
                self.arguments.push(Argument { path, references: references(expression), span: expression.span });
            } else {
                self.add_block(path, expression);
            }
        }
    }

    fn add_block(&mut self, path: Path, expressions: Json<'_>) {
        self.add(&path, expressions);
        self.blocks.push(path);
    }
}

fn references(expression: Json<'_>) -> Vec<String> {
    let mut references = expression.get("references").strings();
    references.dedup_by(|shorter, longer| {
        longer.strip_prefix(shorter.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    });
    references
}
