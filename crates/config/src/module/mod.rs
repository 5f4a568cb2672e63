//! Modules, and what references to their declarations mean.
//!
//! Nothing is evaluated until a manifest needs it, and then once. So a block that no manifest uses can neither fail
//! nor bring assumptions with it, and a cycle shows as a value that needs itself.

mod blocks;
mod call;
mod constraint;
mod history;
mod installers;
mod lifecycle;
mod manifest;
mod repetition;
mod resource;
mod settings;
mod variable;
mod whole;

use std::collections::{BTreeMap, HashMap, HashSet};

use morphscope_cty::Value;
use morphscope_syntax::{SourceId, Span};

pub use resource::Backing;
pub use whole::Whole;

use crate::assume::{Timing, WORKSPACE};
use crate::eval::{Evaluator, Key, STEP, Scope};
use crate::hcl::ast::{Access, Block};
use crate::project::{Module, Project};
use crate::{ConfigError, Extent, History};

/// An instance of a module. The root is 0.
pub type ModuleId = usize;

pub struct Modules<'a> {
    instances: Vec<ModuleInstance<'a>>,
    by_address: HashMap<String, ModuleId>,
    done: HashMap<String, Evaluated>,
    in_progress: Vec<String>,
    /// The instances of resources and modules so far.
    count: usize,
    /// The attributes of each `terraform_data`, by address.
    pub state: BTreeMap<String, Value>,
    /// The identities of the ids in `state` that were made up.
    pub invented_ids: HashSet<usize>,
    pub history: History,
    pub files_read: HashSet<SourceId>,
    /// The files of local charts, whether or not they hold a CRD.
    chart_files: HashSet<SourceId>,
    /// The root's variables that have their default, where that is null or empty.
    blank_defaults: Vec<(String, Value)>,
    lacks_values: Option<bool>,
}

struct ModuleInstance<'a> {
    module: &'a Module<'a>,
    /// What its addresses start with: `module.app["eu"].`, or nothing for the root.
    prefix: String,
    /// `path.module`
    path: String,
    /// The block that calls it, and the scope of its arguments.
    call: Option<(&'a Block, Scope)>,
}

struct Evaluated {
    value: Value,
    errors: Vec<ConfigError>,
}

impl<'a> Modules<'a> {
    pub fn new(project: &'a Project<'a>) -> Modules<'a> {
        let module = &project.modules[&project.root];
        Modules {
            instances: vec![ModuleInstance { module, prefix: String::new(), path: ".".to_owned(), call: None }],
            by_address: HashMap::new(),
            done: HashMap::new(),
            in_progress: Vec::new(),
            count: 0,
            state: BTreeMap::new(),
            invented_ids: HashSet::new(),
            history: History::default(),
            files_read: HashSet::new(),
            chart_files: HashSet::new(),
            blank_defaults: Vec::new(),
            lacks_values: None,
        }
    }

    pub fn declarations(&self, id: ModuleId) -> &'a Module<'a> {
        self.instances[id].module
    }

    pub fn prefix(&self, scope: &Scope) -> &str {
        scope.module.map_or("", |id| &self.instances[id].prefix)
    }
}

impl<'a> Evaluator<'a> {
    /// Resolves the start of a traversal, and returns the steps that are left.
    pub fn reference<'e>(
        &mut self,
        root: &str,
        accesses: &'e [Access],
        span: Span,
        scope: &Scope,
    ) -> (Value, &'e [Access]) {
        let Some(id) = scope.module else {
            let detail = format!("There is no variable named \"{root}\".");
            return (self.error_in_text(span, "Unknown variable", detail), &[]);
        };
        self.spend(STEP * 2, span);
        let prefix = self.modules.instances[id].prefix.clone();
        let length = if matches!(root, "data" | "ephemeral") { 2 } else { 1 };
        let steps: Vec<_> = accesses.iter().take(length).map_while(Key::written).collect();
        let name = steps.iter().fold(root.to_owned(), |name, step| format!("{name}.{}", step.name().unwrap_or("?")));
        if !self.is_unread(id, &name)
            && let Some((value, taken)) = self.chosen_for_traversal(&format!("{prefix}{root}"), accesses, span)
        {
            return (value, &accesses[taken..]);
        }
        (self.named(id, &name, span), &accesses[steps.len()..])
    }

    /// The value of a name such as `local.labels` or `data.aws_region.current`.
    fn named(&mut self, id: ModuleId, name: &str, span: Span) -> Value {
        let ModuleInstance { module, prefix, path, .. } = &self.modules.instances[id];
        let (module, address) = (*module, format!("{prefix}{name}"));
        let (root, rest) = name.split_once('.').unwrap_or((name, ""));
        if name == "path.module" {
            return Value::string(path.as_str());
        }
        let block = module.blocks.get(name).copied();
        block.inspect(|block| self.note_use(if root == "var" { block.span } else { block.opening() }));
        match (root, block) {
            ("path", _) if matches!(rest, "root" | "cwd") => Value::string("."),
            ("terraform" | "tofu", _) if rest == "workspace" => {
                self.stand_in(WORKSPACE.to_owned(), Timing::Known, span)
            }
            ("local", _) if module.locals.contains_key(rest) => {
                self.once(&address, span, |it| it.eval(module.locals[rest], &Scope::of(id)))
            }
            ("var", block) => {
                if block.is_none() {
                    self.note_refused(span, format!("`{name}` is not declared in this module"));
                }
                let value = self.once(&address, span, |it| it.variable(id, rest, block, span));
                if let Some(block) = block {
                    self.validate(id, &address, block, &value);
                }
                value
            }
            ("module", Some(block)) if self.callee(id, block).is_some() => {
                self.once(&address, span, |it| it.module_handles(id, &address, block))
            }
            ("module", Some(_)) => self.stand_in(address, Timing::Later, span),
            (_, Some(block)) => self.once(&address, span, |it| it.resource(id, &address, block)),
            _ if rest.is_empty() && !self.is_in_excerpt(span) => {
                let detail = "A reference to a resource type must be followed by at least one attribute access, \
                              specifying the resource name.";
                self.notice(format!("`{name}` is a bare word. If it is meant as text, write it in quotes."));
                self.error_in_text(span, "Invalid reference", detail)
            }
            _ => {
                self.note_refused(span, format!("`{name}` is not declared in this module"));
                let is_early =
                    rest.is_empty() || ["local", "data", "each", "count", "self", "path", "terraform"].contains(&root);
                self.stand_in(address, if is_early { Timing::Known } else { Timing::Later }, span)
            }
        }
    }

    /// Text that was cut out of a report or a resource may use any name.
    fn is_in_excerpt(&self, span: Span) -> bool {
        self.context.extent == Extent::Excerpt
            || self.project.file_at(span).is_none_or(|file| !file.content().bare.is_empty())
    }

    /// Evaluates a named thing on its first use. Its errors are its own, which no `try` around a use can catch.
    fn once(&mut self, name: &str, span: Span, evaluate: impl FnOnce(&mut Self) -> Value) -> Value {
        if !self.modules.done.contains_key(name) {
            if let Some(start) = self.modules.in_progress.iter().position(|other| other == name) {
                return self.cycle(start, span);
            }
            if !self.descend(span) {
                return Value::dynamic();
            }
            self.modules.in_progress.push(name.to_owned());
            let outer = (std::mem::take(&mut self.basis), std::mem::take(&mut self.catching));
            let (value, errors) = self.apart(evaluate);
            (self.basis, self.catching) = outer;
            self.modules.in_progress.pop();
            self.ascend();
            self.modules.done.insert(name.to_owned(), Evaluated { value, errors });
        }
        let done = &self.modules.done[name];

        for error in &done.errors {
            if self.upstream_errors.len() < MOST_ERRORS && !self.upstream_errors.contains(error) {
                self.upstream_errors.push(error.clone());
            }
        }
        if done.errors.is_empty() { done.value.clone() } else { Value::dynamic() }
    }

    /// Evaluates with a clean slate, and returns the errors that Terraform would print: it does not get as far as an
    /// expression whose references failed.
    fn apart<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> T) -> (T, Vec<ConfigError>) {
        let outer = (std::mem::take(&mut self.errors), std::mem::take(&mut self.upstream_errors));
        let value = evaluate(self);
        let own = std::mem::replace(&mut self.errors, outer.0);
        let mut errors = std::mem::replace(&mut self.upstream_errors, outer.1);
        if errors.is_empty() {
            errors = own;
            errors.truncate(MOST_ERRORS);
        }
        (value, errors)
    }

    fn cycle(&mut self, start: usize, span: Span) -> Value {
        let names = &self.modules.in_progress[start..];
        let what = if names.iter().all(|name| name.contains("local.")) { "locals" } else { "references" };
        let message = format!("These {what} form a cycle: {} → {}.", names.join(" → "), names[0]);
        self.refuse(span, message)
    }
}

/// Errors reported for one resource or value.
const MOST_ERRORS: usize = 20;
