//! What all nested blocks have in common.

use morphscope_cty::Value;
use morphscope_syntax::Span;

use super::lifecycle::written_reference;
use crate::eval::{Evaluator, STEP, Scope, entries};
use crate::hcl::ast::Block;

impl Evaluator<'_> {
    /// The scope of each block that a `dynamic` block makes.
    pub(super) fn dynamic_turns(&mut self, block: &Block, collection: &Value, scope: &Scope) -> Vec<Scope> {
        let named = block.body.get("iterator").and_then(|it| written_reference(it, |name, _| name.to_owned()));
        let iterator = named.as_deref().unwrap_or(block.label(0));
        let turn = |(key, value): (Value, Value)| {
            let bound = Value::object([("key".into(), key), ("value".into(), value)].into());
            scope.with(iterator.into(), bound.depending_on(collection.made_up()))
        };
        match self.spend(collection.members().count() * STEP, block.span) {
            true => entries(collection).into_iter().map(turn).collect(),
            false => Vec::new(),
        }
    }

    pub(super) fn check_block_count(
        &mut self,
        kind: &str,
        count: usize,
        (least, most): (usize, Option<usize>),
        parent: Span,
    ) {
        if count < least {
            self.error(
                parent,
                &format!("Insufficient {kind} blocks"),
                format!("At least {least} \"{kind}\" blocks are required."),
            );
        } else if let Some(most) = most.filter(|most| count > *most) {
            self.error(
                parent,
                &format!("Too many {kind} blocks"),
                format!("No more than {most} \"{kind}\" blocks are allowed"),
            );
        }
    }
}
