//! A manifest's nested blocks, as the values that the provider gets.

use std::collections::BTreeMap;

use morphscope_cty::{MadeUp, Type, Value};

use crate::assume::Shape;
use crate::eval::{Evaluator, Scope};
use crate::hcl::ast::{Block, Body};

impl Evaluator<'_> {
    pub(super) fn settings(&mut self, resource: &Block, scope: &Scope) -> Value {
        let mut settings = BTreeMap::new();
        for kind in ["field_manager", "timeouts", "wait"] {
            let blocks = self.nested(&resource.body, kind, scope);
            if blocks.made_up().is_none() {
                self.check_block_count(kind, blocks.members().count(), (0, Some(1)), resource.span);
            }
            settings.insert(kind.into(), blocks);
        }
        settings.extend(resource.body.get("wait_for").map(|expr| ("wait_for".into(), self.eval(expr, scope))));
        Value::object(settings)
    }

    /// The blocks of one kind, whether they are written out or `dynamic`.
    fn nested(&mut self, body: &Body, kind: &str, scope: &Scope) -> Value {
        let mut found: Vec<Value> = body.blocks_of(kind).map(|block| self.setting(&block.body, scope)).collect();
        let mut made_up = MadeUp::NONE;
        for block in body.blocks_of("dynamic").filter(|block| block.label(0) == kind) {
            let Some((each, content)) = block.dynamic() else { continue };
            let collection = self.eval_as(each, scope, Shape::Collection);
            made_up = made_up.and(collection.made_up_within());
            // What a made-up element would be asked for is anyone's guess.
            for scope in self.dynamic_turns(block, &collection, scope).iter().filter(|_| made_up.is_none()) {
                found.push(self.setting(&content.body, scope));
            }
        }
        Value::tuple(found).depending_on(made_up)
    }

    fn setting(&mut self, body: &Body, scope: &Scope) -> Value {
        let mut members = BTreeMap::new();
        for name in body.attributes.iter().map(|attribute| &attribute.name) {
            let ty = match &**name {
                "force_conflicts" | "rollout" => Type::Bool,
                "fields" => Type::map(Type::String),
                "name" | "create" | "update" | "delete" | "type" | "status" => Type::String,
                _ => continue,
            };
            members.extend(self.argument(body, name, ty, scope).map(|value| (name.clone(), value)));
        }
        members.insert("condition".into(), self.nested(body, "condition", scope));
        Value::object(members)
    }
}
