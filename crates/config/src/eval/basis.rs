//! How the mark of a made-up value passes from an expression's operands to its result, and to its errors.
//!
//! A result that is computed from a marked operand is marked, and so is one that a marked value chose. An expression
//! that only arranges its operands leaves each its own mark, so that one made-up name does not put a whole manifest in
//! doubt.

use morphscope_cty::{MadeUp, Value};

use morphscope_syntax::Span;
use morphscope_trace::words::{clipped, code};

use super::{Evaluator, Scope};
use crate::hcl::ast::{Expr, ExprKind};

/// These pass on the members of their arguments as they are, or do not look at them.
const ARRANGING_FUNCTIONS: [&str; 22] = [
    "can",
    "coalesce",
    "coalescelist",
    "concat",
    "convert",
    "element",
    "jsondecode",
    "keys",
    "length",
    "lookup",
    "manifest_decode",
    "manifest_decode_multi",
    "merge",
    "nonsensitive",
    "one",
    "sensitive",
    "templatefile",
    "tolist",
    "tomap",
    "try",
    "values",
    "yamldecode",
];

/// What the expression at hand has met so far.
#[derive(Clone, Copy, Default)]
pub struct Basis {
    /// Anywhere in its operands.
    pub within_operands: MadeUp,
    /// On its operands as wholes.
    pub on_operands: MadeUp,
    /// On what chose among them: a condition, a key, a collection.
    pub choices: MadeUp,
    /// On what chose the expression itself.
    branch: MadeUp,
}

impl Basis {
    pub(super) fn for_operand(self) -> Basis {
        Basis { branch: self.of_place(), ..Basis::default() }
    }

    /// What it depends on that the evaluation has come here.
    pub(super) fn of_place(self) -> MadeUp {
        self.branch.and(self.choices)
    }

    pub fn add_operand(&mut self, operand: &Value) {
        self.within_operands = self.within_operands.and(operand.made_up_within());
        self.on_operands = self.on_operands.and(operand.made_up());
    }

    pub(super) fn of_result(self, expr: &Expr, result: &Value) -> MadeUp {
        let is_null = |operand: &Expr| operand.as_literal().is_some_and(Value::is_null);
        let is_arranging = |name: &str| name.rsplit(':').next().is_some_and(|it| ARRANGING_FUNCTIONS.contains(&it));
        self.choices.and(match &expr.kind {
            _ if self.within_operands.is_none() => MadeUp::NONE,
            ExprKind::Call(call) if result.is_known() && !call.expands && is_arranging(&call.name) => self.on_operands,
            ExprKind::Binary(_, operands) if operands.iter().any(is_null) => self.on_operands,
            ExprKind::Call(_) | ExprKind::Binary(..) | ExprKind::Unary(..) | ExprKind::Template(_) => {
                self.within_operands
            }
            _ => MadeUp::NONE,
        })
    }

    pub(super) fn of_error(self, expr: &Expr) -> MadeUp {
        let operands = match expr.kind {
            ExprKind::Traversal(..) | ExprKind::Name(_) => MadeUp::NONE,
            _ => self.within_operands,
        };
        self.of_place().and(operands)
    }
}

impl Evaluator<'_> {
    /// Notes that this value decides what the expression at hand gives.
    pub fn chosen_by(&mut self, value: &Value) {
        self.basis.choices = self.basis.choices.and(value.made_up());
    }

    /// A made-up value must never be the cause of an error, so the result of the expression that failed is made up too.
    pub(super) fn assume_result(&mut self, expr: &Expr, error: &str, scope: &Scope) -> Value {
        let makes_document =
            |name: &str| name.starts_with("template") || name.contains("decode") && name != "base64decode";
        match &expr.kind {
            ExprKind::Call(call) if makes_document(&call.name) => {
                self.leave_unchecked(
                    expr.span,
                    format!("With the assumed values, `{}` fails here. {error}", call.name),
                );
            }
            _ if self.notices.len() < super::MOST_NOTICES => {
                let text = code(clipped(self.source_text(expr.span), 60));
                self.notice(format!("With the assumed values, {text} fails, so its result is assumed too. {error}"));
            }
            _ => {}
        }
        self.stand_in_for_expression(expr.span, scope)
    }

    /// As [`Evaluator::error`], for one that no made-up value is to be blamed for.
    pub fn error_in_text(&mut self, span: Span, summary: &str, detail: impl Into<String>) -> Value {
        let has_failed = self.failed;
        let value = self.error(span, summary, detail);
        self.failed = has_failed;
        value
    }
}
