//! Finding every `kubernetes_manifest` instance and evaluating its arguments.

use morphscope_cty::{MadeUp, Type, Value, convert};

use super::ModuleId;
use super::repetition::Repetition;
use crate::eval::{Evaluator, Scope};
use crate::hcl::ast::{Block, Body};
use crate::{Arguments, ConfigError, Instance, Lifecycle};

impl Arguments {
    fn unset() -> Arguments {
        Arguments {
            manifest: Value::dynamic(),
            computed_fields: Value::null(Type::list(Type::String)),
            settings: Value::object([].into()),
            errors: Vec::new(),
        }
    }
}

impl Instance {
    fn new(address: String, block: &Block, arguments: Arguments) -> Instance {
        let (planned, applied) = (arguments.clone(), arguments);
        Instance {
            address,
            span: block.span,
            planned,
            applied,
            afterwards: None,
            invented: false,
            undetermined: None,
            assumed: Vec::new(),
            made_up: MadeUp::NONE,
            lifecycle: Lifecycle::default(),
            is_bare: false,
            events: Vec::new(),
        }
    }
}

impl<'a> Evaluator<'a> {
    /// The instances, each with this phase's arguments for both phases.
    pub fn instances(&mut self) -> Vec<Instance> {
        let mut found = Vec::new();
        self.collect_instances(0, &mut found);
        found
    }

    fn collect_instances(&mut self, id: ModuleId, found: &mut Vec<Instance>) {
        let (module, prefix) = (self.modules.instances[id].module, self.modules.instances[id].prefix.clone());
        let context = self.context;
        self.read_history(id);
        for name in module.manifests.iter().filter(|name| context.may_choose(&format!("{prefix}{name}"))) {
            let block = module.blocks[name];
            self.note_use(block.span);
            for (address, scope) in self.expand(&format!("{prefix}{name}"), block, id, found) {
                found.push(self.instance(address, block, &scope));
            }
        }
        for name in module.calls.iter().filter(|name| context.may_choose(&format!("{prefix}{name}"))) {
            let block = module.blocks[name];
            let Some(callee) = self.callee(id, block) else {
                self.leave_module_unchecked(id, &format!("{prefix}{name}"), block);
                continue;
            };
            self.check_arguments(block, callee);
            if callee.manifests.is_empty() && callee.calls.is_empty() || !self.descend(block.span) {
                continue;
            }
            for (address, scope) in self.expand(&format!("{prefix}{name}"), block, id, found) {
                if let Some(child) = self.enter(&address, block, scope) {
                    self.collect_instances(child, found);
                }
            }
            self.ascend();
        }
    }

    /// The instances of a block. If they cannot be told, the block itself is listed, with the errors.
    pub(super) fn expand(
        &mut self,
        address: &str,
        block: &Block,
        id: ModuleId,
        found: &mut Vec<Instance>,
    ) -> Vec<(String, Scope)> {
        if !self.spend(crate::eval::STEP * 20, block.span) {
            return Vec::new();
        }
        let (repetition, errors) = self.apart(|it| it.repetition(address, block, id));
        let mut instances = repetition.instances(address, id);
        if !errors.is_empty() {
            let mut instance = Instance::new(address.to_owned(), block, Arguments { errors, ..Arguments::unset() });
            instance.made_up = self.existence(&Scope::of(id));
            found.push(self.explained(instance));
        } else if instances.is_empty() {
            let is_disabled = matches!(repetition, Repetition::Disabled | Repetition::Failed);
            let why = if is_disabled { "it is not `enabled`" } else { "its `count` or `for_each` is empty" };
            self.notice(format!("`{address}` has no instances: {why}."));
        }
        instances.retain(|(address, _)| self.context.may_choose(address));
        instances
    }

    fn instance(&mut self, address: String, block: &Block, scope: &Scope) -> Instance {
        let ((arguments, lifecycle), errors): (_, Vec<ConfigError>) =
            self.apart(|it| (it.arguments(&address, block, scope), it.lifecycle(block, scope)));
        self.spend(arguments.manifest.size(), block.span);
        let is_bare = self.project.is_bare(block);
        let mut instance =
            Instance { lifecycle, is_bare, ..Instance::new(address, block, Arguments { errors, ..arguments }) };
        if !instance.planned.manifest.made_up_within().is_none() && instance.planned.errors.is_empty() {
            instance.assumed = self.stand_ins.places_in(&instance.planned.manifest);
            instance.undetermined = self.stand_ins.why_undetermined(&instance.planned.manifest);
        }
        instance.made_up = self.existence(scope);
        self.explained(instance)
    }

    /// What the repetition of a block, and of each module around it, depends on.
    pub(super) fn existence(&self, scope: &Scope) -> MadeUp {
        let caller = |scope: &&Scope| self.modules.instances[scope.module?].call.as_ref().map(|(_, scope)| scope);
        std::iter::successors(Some(scope), caller).fold(MadeUp::NONE, |all, scope| all.and(scope.repetition))
    }

    fn explained(&mut self, mut instance: Instance) -> Instance {
        if let Some(error) = instance.planned.errors.first() {
            instance.made_up = instance.made_up.and(self.blame_blank_defaults(error));
        }
        instance.events = self.events(&instance.planned);
        instance
    }

    fn arguments(&mut self, address: &str, block: &Block, scope: &Scope) -> Arguments {
        let (body, mut arguments) = (&block.body, Arguments::unset());
        match body.get("manifest") {
            Some(expr) => {
                arguments.manifest = self.once(&format!("{address}.manifest"), expr.span, |it| it.eval(expr, scope))
            }
            None => {
                let detail = "The argument \"manifest\" is required, but no definition was found.";
                self.error(block.span, "Missing required argument", detail);
            }
        }
        self.check_preconditions(block, scope);
        if let Some(own) = &self.context.own {
            self.check_postconditions(block, own, scope);
        }
        if let Some(fields) = self.argument(body, "computed_fields", Type::list(Type::String), scope) {
            arguments.computed_fields = fields;
        }
        Arguments { settings: self.settings(block, scope), ..arguments }
    }

    pub(super) fn argument(&mut self, body: &Body, name: &str, ty: Type, scope: &Scope) -> Option<Value> {
        let expr = body.get(name)?;
        let value = self.eval(expr, scope);
        let value = self.fit_like(value, &ty);
        let refuse = |error| {
            let detail = format!("Inappropriate value for attribute \"{name}\": {error}.");
            self.error(expr.span, "Incorrect attribute value type", detail)
        };
        convert(&value, &ty).map_err(refuse).ok()
    }
}
