//! What a block asks of Terraform itself: conditions to check, and changes to ignore.

use morphscope_cty::{Data, Value};

use crate::eval::{Evaluator, Key, Scope};
use crate::hcl::ast::{Block, Expr, ExprKind};

impl Evaluator<'_> {
    /// The message of a `validation` or a `precondition` that is known to fail, and owes that to no assumption.
    pub(super) fn broken_rule<'b>(&mut self, rule: &'b Block, scope: &Scope) -> Option<(&'b Expr, String)> {
        let condition = rule.body.get("condition")?;
        let (holds, errors) = self.eval_caught(condition, scope);
        if holds.as_bool() != Some(false) || !errors.is_empty() || !holds.made_up().is_none() {
            return None;
        }
        let message = self.eval_caught(rule.body.get("error_message")?, scope).0;
        Some((condition, message.as_str().filter(|_| !message.is_sensitive()).unwrap_or_default().trim().to_owned()))
    }

    pub(super) fn check_preconditions(&mut self, resource: &Block, scope: &Scope) {
        for rule in resource.body.blocks_of("lifecycle").flat_map(|it| it.body.blocks_of("precondition")) {
            if let Some((condition, message)) = self.broken_rule(rule, scope) {
                self.error(condition.span, "Resource precondition failed", message);
            }
        }
    }

    /// An argument's value, with the prior state's wherever `ignore_changes` says so.
    pub(super) fn ignoring_changes(&self, address: &str, resource: &Block, name: &str, mut value: Value) -> Value {
        let prior = self.context.prior.as_ref().and_then(|prior| prior.get(address)?.get(name));
        let (Some(prior), Some(ignored)) = (prior, ignored_changes(resource)) else { return value };
        if matches!(&ignored.kind, ExprKind::Name(word) if &**word == "all") {
            return prior.clone();
        }
        for reference in ignored.children() {
            let (root, accesses) = match &reference.kind {
                ExprKind::Traversal(root, accesses) => (&**root, &accesses[..]),
                _ => (reference, &[][..]),
            };
            if matches!(&root.kind, ExprKind::Name(root) if &**root == name) {
                value = restored(&value, prior, &accesses.iter().map_while(Key::written).collect::<Vec<_>>());
            }
        }
        value
    }
}

pub fn ignored_changes(resource: &Block) -> Option<&Expr> {
    resource.body.blocks_of("lifecycle").find_map(|lifecycle| lifecycle.body.get("ignore_changes"))
}

/// A value with the prior one's member at a path, if both have one there.
fn restored(value: &Value, prior: &Value, path: &[Key]) -> Value {
    let [key, rest @ ..] = path else { return prior.clone() };
    let (Ok(member), Ok(before)) = (key.apply(value), key.apply(prior)) else { return value.clone() };
    let position = match (value.data(), key) {
        (Data::Map(entries), _) => entries.keys().position(|name| Some(&**name) == key.name()),
        (_, Key::Index(index)) => index.as_number().and_then(|index| usize::try_from(index.to_i64()?).ok()),
        _ => None,
    };
    let mut positions = 0..;
    value.map_members(
        |other| if positions.next() == position { restored(&member, &before, rest) } else { other.clone() },
    )
}
