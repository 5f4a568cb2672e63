//! A manifest's nested blocks, as the values that the provider gets.

use std::collections::BTreeMap;

use morphscope_cty::{MadeUp, Type, Value};

use crate::assume::Shape;
use crate::eval::{Evaluator, Scope, entries};
use crate::hcl::ast::{Block, Body, ExprKind};

impl Evaluator<'_> {
    pub(super) fn settings(&mut self, resource: &Block, scope: &Scope) -> Value {
        let mut settings = BTreeMap::new();
        for kind in ["field_manager", "timeouts", "wait"] {
            let blocks = self.nested(&resource.body, kind, scope);
            if blocks.members().count() > 1 && blocks.made_up().is_none() {
                let detail = format!("No more than 1 \"{kind}\" blocks are allowed");
                self.error(resource.span, &format!("Too many {kind} blocks"), detail);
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
            let (Some(each), Some(content)) = (block.body.get("for_each"), block.body.blocks_of("content").next())
            else {
                continue;
            };
            let iterator = match block.body.get("iterator").map(|it| &it.kind) {
                Some(ExprKind::Name(name)) => name.clone(),
                _ => kind.into(),
            };
            let collection = self.eval_as(each, scope, Shape::Collection);
            made_up = made_up.and(collection.made_up_within());
            // What a made-up element would be asked for is anyone's guess.
            for (key, value) in entries(&collection).into_iter().filter(|_| made_up.is_none()) {
                let bound = Value::object([("key".into(), key), ("value".into(), value)].into());
                found.push(self.setting(&content.body, &scope.with(iterator.clone(), bound)));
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
