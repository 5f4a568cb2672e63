//! Modules, and what references to their declarations mean.
//!
//! Nothing is evaluated until a manifest needs it, and then once. So a block that no manifest uses can neither fail
//! nor bring assumptions with it, and a cycle shows as a value that needs itself.

mod constraint;
mod lifecycle;
mod manifest;
mod repetition;
mod resource;
mod variable;

use std::collections::{BTreeMap, HashMap, HashSet};

use morphscope_cty::Value;
use morphscope_syntax::{SourceId, Span};

pub use resource::Backing;

use crate::assume::Timing;
use crate::eval::{Evaluator, Key, STEP, Scope};
use crate::hcl::ast::{Access, Block};
use crate::project::{Module, Project, join};
use crate::{ConfigError, Wanted};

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
    pub made_up: HashSet<usize>,
    pub files_read: HashSet<SourceId>,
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
    guessed: bool,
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
            made_up: HashSet::new(),
            files_read: HashSet::new(),
        }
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
            return (self.error(span, "Unknown variable", detail), &[]);
        };
        self.spend(STEP * 2, span);
        let prefix = self.modules.instances[id].prefix.clone();
        if let Some((value, taken)) = self.chosen_for_traversal(&format!("{prefix}{root}"), accesses, span) {
            return (value, &accesses[taken..]);
        }
        let length = if matches!(root, "data" | "ephemeral") { 2 } else { 1 };
        let steps: Vec<_> = accesses.iter().take(length).map_while(Key::written).collect();
        let name = steps.iter().fold(root.to_owned(), |name, step| format!("{name}.{}", step.name().unwrap_or("?")));
        (self.named(id, &name, span), &accesses[steps.len()..])
    }

    /// The value of a name such as `local.labels` or `data.aws_region.current`.
    fn named(&mut self, id: ModuleId, name: &str, span: Span) -> Value {
        let ModuleInstance { module, prefix, path, .. } = &self.modules.instances[id];
        let (module, address) = (*module, format!("{prefix}{name}"));
        let (root, rest) = name.split_once('.').unwrap_or((name, ""));
        match (root, module.blocks.get(name).copied()) {
            ("path", _) if rest == "module" => Value::string(path.as_str()),
            ("path", _) if matches!(rest, "root" | "cwd") => Value::string("."),
            ("terraform" | "tofu", _) if rest == "workspace" => Value::string("default"),
            ("local", _) if module.locals.contains_key(rest) => {
                self.once(&address, span, |it| it.eval(module.locals[rest], &Scope::of(id)))
            }
            ("var", block) => {
                let value = self.once(&address, span, |it| it.variable(id, rest, block, span));
                if let Some(block) = block {
                    self.validate(id, &address, block, &value);
                }
                value
            }
            ("module", Some(block)) if self.callee(id, block).is_some() => {
                self.once(&address, span, |it| it.module_handles(id, &address, block))
            }
            ("module", _) => self.stand_in(address, Timing::Later, span),
            (_, Some(block)) => self.once(&address, span, |it| it.resource(id, &address, block)),
            ("local" | "data" | "each" | "count" | "self" | "path" | "terraform", _) => {
                self.stand_in(address, Timing::Known, span)
            }
            _ => self.stand_in(address, if rest.is_empty() { Timing::Known } else { Timing::Later }, span),
        }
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
            let (guesses, catching) = (self.guesses, std::mem::take(&mut self.catching));
            let (value, errors) = self.apart(evaluate);
            self.catching = catching;
            self.modules.in_progress.pop();
            self.ascend();
            self.modules.done.insert(name.to_owned(), Evaluated { value, errors, guessed: self.guesses > guesses });
        }
        let done = &self.modules.done[name];
        self.guesses += usize::from(done.guessed);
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

    fn callee(&mut self, id: ModuleId, call: &Block) -> Option<&'a Module<'a>> {
        let caller = self.modules.instances[id].module;
        let callee = self.project.callee(caller, call);
        let source = call.body.get("source").and_then(|source| source.as_str());
        if let Some(source) = source.filter(|source| callee.is_none() && source.starts_with('.')) {
            self.wanted.insert(Wanted::Module(join(&caller.folder, source)));
        }
        callee
    }

    /// The instance of a module at an address, which is made on its first use.
    fn enter(&mut self, address: &str, call: &'a Block, scope: Scope) -> Option<ModuleId> {
        if let Some(&id) = self.modules.by_address.get(address) {
            return Some(id);
        }
        let caller = scope.module?;
        let module = self.callee(caller, call)?;
        let caller_of = |id: &ModuleId| self.modules.instances[*id].call.as_ref()?.1.module;
        let mut callers = std::iter::successors(Some(caller), caller_of);
        if callers.any(|id| std::ptr::eq(self.modules.instances[id].module, module)) {
            self.refuse(call.span, format!("These modules form a cycle: `{address}` calls a module that it is in."));
            return None;
        }
        let path = join(&self.modules.instances[caller].path, call.body.get("source")?.as_str()?);
        let id = self.modules.instances.len();
        self.modules.instances.push(ModuleInstance {
            module,
            prefix: format!("{address}."),
            path,
            call: Some((call, scope)),
        });
        self.modules.by_address.insert(address.to_owned(), id);
        Some(id)
    }

    fn module_handles(&mut self, id: ModuleId, address: &str, call: &'a Block) -> Value {
        let repetition = self.repetition(address, call, id);
        repetition.collect(address, id, |address, scope| match self.enter(&address, call, scope) {
            Some(instance) => self.handle(address, Timing::Later, Backing::Module(instance), call.span),
            None => Value::dynamic(),
        })
    }

    fn output(&mut self, id: ModuleId, name: &str, span: Span) -> Option<Value> {
        let instance = &self.modules.instances[id];
        let body = &instance.module.blocks.get(&format!("output.{name}"))?.body;
        let (value, address) = (body.get("value")?, format!("{}{name}", instance.prefix));
        Some(self.once(&address, span, |it| {
            it.eval(value, &Scope::of(id)).sensitive_if(variable::flag(body, "sensitive") == Some(true))
        }))
    }
}

/// Errors reported for one resource or value.
const MOST_ERRORS: usize = 20;
