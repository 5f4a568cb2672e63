//! Calls of modules: where their files are, their instances, and their outputs.

use morphscope_cty::Value;
use morphscope_syntax::Span;
use morphscope_trace::words::{clipped, code};

use super::repetition::Repetition;
use super::{Backing, ModuleId, ModuleInstance, variable};
use crate::Wanted;
use crate::assume::{Shape, Timing};
use crate::eval::{Evaluator, Scope};
use crate::hcl::ast::Block;
use crate::project::{Module, join, local_source};

impl<'a> Evaluator<'a> {
    /// It may be written with locals and variables, as long as none of them is made up.
    fn source(&mut self, id: ModuleId, call: &Block) -> Option<String> {
        let expr = call.body.get("source")?;
        let outer = std::mem::take(&mut self.basis);
        let ((source, _), _) = self.apart(|it| it.eval_caught(expr, &Scope::of(id)));
        self.basis = outer;
        source.as_str().filter(|_| source.made_up().is_none()).map(str::to_owned)
    }

    pub(super) fn callee(&mut self, id: ModuleId, call: &Block) -> Option<&'a Module<'a>> {
        let (source, caller) = (self.source(id, call)?, self.modules.instances[id].module);
        let callee = self.project.called(caller, call, &source);
        let folder = self.project.folder_called(caller, call, &source);
        if folder.is_some() && local_source(&source).is_none() {
            self.modules.files_read.extend(self.project.downloads.map(|list| list.source().id));
        }
        self.wanted.extend(folder.filter(|_| callee.is_none()).map(Wanted::Module));
        callee
    }

    /// A module whose files are not here may hold any number of manifests.
    pub(super) fn leave_module_unchecked(&mut self, id: ModuleId, address: &str, call: &Block) {
        self.note_use(call.opening());
        let (repetition, _) = self.apart(|it| it.repetition(address, call, id));
        if !matches!(repetition, Repetition::Failed) && repetition.instances(address, id).is_empty() {
            return;
        }
        let why = match self.source(id, call) {
            None => "its `source` is not known".to_owned(),
            Some(source) if local_source(&source).is_some() => {
                format!("no Terraform file was read from {}", code(source))
            }
            Some(source) => {
                format!("it comes from {}, which `terraform init` has not downloaded here", code(clipped(source, 120)))
            }
        };
        self.leave_unchecked(call.span, format!("{} was not checked: {why}.", code(address)));
    }

    /// The instance of a module at an address, which is made on its first use.
    pub(super) fn enter(&mut self, address: &str, call: &'a Block, scope: Scope) -> Option<ModuleId> {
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
        let path = match local_source(&self.source(caller, call)?) {
            None if let Some(start) = module.folder.find(".terraform/") => module.folder[start..].to_owned(),
            source => join(&self.modules.instances[caller].path, &source.unwrap_or_default()),
        };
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

    pub(super) fn module_handles(&mut self, id: ModuleId, address: &str, call: &'a Block) -> Value {
        let repetition = self.repetition(address, call, id);
        repetition.collect(address, id, |address, scope| match self.enter(&address, call, scope) {
            Some(instance) => self.handle(address, Timing::Later, Backing::Module(instance), call.span),
            None => Value::dynamic(),
        })
    }

    pub(super) fn output(&mut self, id: ModuleId, name: &str, span: Span) -> Option<Value> {
        let instance = &self.modules.instances[id];
        let Some(block) = instance.module.blocks.get(&format!("output.{name}")) else {
            let module = code(instance.prefix.trim_end_matches('.'));
            self.note_refused(span, format!("{module} has no output {}", code(name)));
            return None;
        };
        let (expr, address) = (block.body.get("value")?, format!("{}{name}", instance.prefix));
        self.note_use(block.span);
        Some(self.once(&address, span, |it| {
            let mut value = it.eval(expr, &Scope::of(id));
            if let Some(constraint) = block.body.get("type").map(|ty| it.constraint(ty)) {
                value = it.fit(value, Shape::Typed(constraint.required_type()));
                value = match constraint.apply(&value) {
                    Ok(converted) => converted,
                    Err(_) if !value.made_up_within().is_none() => value,
                    Err(error) => {
                        let place = if error.path.is_root() { String::new() } else { format!("{}: ", error.path) };
                        let detail = format!(
                            "The value expression does not match this output value's type constraint: {place}{error}."
                        );
                        it.error(expr.span, "Invalid output value", detail)
                    }
                };
            }
            value.sensitive_if(variable::flag(&block.body, "sensitive") == Some(true))
        }))
    }
}
