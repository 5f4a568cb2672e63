//! Arithmetic, comparison and logic.

use morphscope_cty::{Number, Type, Value, convert};
use morphscope_syntax::Span;

use super::equality::{equals, less};
use super::{Evaluator, STEP, Scope, printing_cost, unknown_result};
use crate::assume::Shape;
use crate::hcl::ast::{BinaryOperator as Binary, Expr, UnaryOperator};

const NULL_OPERAND: &str = "argument must not be null";

impl Evaluator<'_> {
    pub(super) fn unary(&mut self, operator: UnaryOperator, operand: &Expr, span: Span, scope: &Scope) -> Value {
        let ty = if operator == UnaryOperator::Not { Type::Bool } else { Type::Number };
        let Some(value) = self.operand(operand, &ty, "unary", scope) else { return Value::unknown(ty) };
        let result = match (value.as_bool(), value.as_number()) {
            _ if value.is_null() => self.failed(span, NULL_OPERAND, ty),
            (Some(truth), _) => Value::bool(!truth),
            (_, Some(number)) => Value::number(number.negated()),
            _ => unknown_result(ty),
        };
        result.sensitive_if(value.is_sensitive())
    }

    pub(super) fn binary(&mut self, operator: Binary, operands: &[Expr; 2], span: Span, scope: &Scope) -> Value {
        let result = match operator {
            Binary::And | Binary::Or => return self.logic(operator == Binary::Or, operands, span, scope),
            Binary::Eq | Binary::NotEq => return self.equality(operator == Binary::Eq, operands, span, scope),
            Binary::Less | Binary::LessEq | Binary::Greater | Binary::GreaterEq => Type::Bool,
            _ => Type::Number,
        };
        let left = self.operand(&operands[0], &Type::Number, "left", scope);
        let right = self.operand(&operands[1], &Type::Number, "right", scope);
        let (Some(left), Some(right)) = (left, right) else { return Value::unknown(result) };
        let value = match (left.as_number(), right.as_number()) {
            _ if left.is_null() || right.is_null() => self.failed(span, NULL_OPERAND, result),
            _ if result == Type::Bool => truth(compare(operator, &left, &right)),
            (Some(a), Some(b)) => match arithmetic(operator, a, b) {
                Ok(number) => Value::number(number),
                Err(cause) => self.failed(span, cause, result),
            },
            _ => unknown_result(result),
        };
        self.spend(STEP + printing_cost(&value), span);
        value.sensitive_if(left.is_sensitive() || right.is_sensitive())
    }

    fn equality(&mut self, wanted: bool, [left, right]: &[Expr; 2], span: Span, scope: &Scope) -> Value {
        let (left, right) = (self.eval(left, scope), self.eval(right, scope));
        let (left, right) = (self.fit_like(left, right.ty()), right);
        self.spend(left.size().min(right.size()), span);
        truth(equals(&left, &right).map(|equal| equal == wanted))
            .sensitive_if(left.contains_sensitive() || right.contains_sensitive())
    }

    /// `||` when `decisive` is true, and `&&` when it is false. An operand that decides hides the other's errors.
    fn logic(&mut self, decisive: bool, operands: &[Expr; 2], span: Span, scope: &Scope) -> Value {
        let (left, left_errors) = self.eval_caught(&operands[0], scope);
        let (right, right_errors) = self.eval_caught(&operands[1], scope);
        let left = self.converted_operand(left, operands[0].span, &Type::Bool, "left");
        let right = self.converted_operand(right, operands[1].span, &Type::Bool, "right");
        let (Some(left), Some(right)) = (left, right) else { return Value::unknown(Type::Bool) };
        // Beside an unknown or a deciding operand, null counts as false.
        let decides = |operand: &Value| operand.is_known() && operand.as_bool().unwrap_or(false) == decisive;
        let (value, errors) = if decides(&left) {
            (Value::bool(decisive), left_errors)
        } else if decides(&right) {
            (Value::bool(decisive), right_errors)
        } else if !left.is_known() && left_errors.is_empty() {
            (unknown_result(Type::Bool), left_errors)
        } else if !left_errors.is_empty() || !right_errors.is_empty() {
            (Value::unknown(Type::Bool), [left_errors, right_errors].concat())
        } else if !right.is_known() {
            (unknown_result(Type::Bool), Vec::new())
        } else if left.is_null() || right.is_null() {
            (self.failed(span, NULL_OPERAND, Type::Bool), Vec::new())
        } else {
            (Value::bool(!decisive), Vec::new())
        };
        self.failed |= !errors.is_empty();
        self.errors.extend(errors);
        value.sensitive_if(left.is_sensitive() || right.is_sensitive())
    }

    fn operand(&mut self, expr: &Expr, ty: &Type, side: &str, scope: &Scope) -> Option<Value> {
        let value = self.eval(expr, scope);
        self.converted_operand(value, expr.span, ty, side)
    }

    fn converted_operand(&mut self, value: Value, span: Span, ty: &Type, side: &str) -> Option<Value> {
        let value = self.fit(value, if *ty == Type::Bool { Shape::Bool } else { Shape::Number });
        let refuse =
            |error| self.error(span, "Invalid operand", format!("Unsuitable value for {side} operand: {error}."));
        convert(&value, ty).map_err(refuse).ok()
    }

    fn failed(&mut self, span: Span, cause: &str, ty: Type) -> Value {
        self.error(span, "Operation failed", format!("Error during operation: {cause}."));
        Value::unknown(ty)
    }
}

fn truth(known: Option<bool>) -> Value {
    known.map_or_else(|| unknown_result(Type::Bool), Value::bool)
}

fn compare(operator: Binary, left: &Value, right: &Value) -> Option<bool> {
    let strictly = match operator {
        Binary::Less | Binary::LessEq => less(left, right),
        _ => less(right, left),
    };
    match (operator, strictly) {
        (Binary::Less | Binary::Greater, _) | (_, Some(true)) => strictly,
        _ => equals(left, right).filter(|&equal| equal || strictly.is_some()),
    }
}

fn arithmetic(operator: Binary, a: &Number, b: &Number) -> Result<Number, &'static str> {
    match operator {
        Binary::Plus => a.checked_add(b).ok_or("can't compute sum of opposing infinities"),
        Binary::Minus => a.checked_sub(b).ok_or("can't subtract infinity from itself"),
        Binary::Mul => a.checked_mul(b).ok_or("can't multiply zero by infinity"),
        Binary::Div => a.checked_div(b).ok_or("can't divide zero by zero or infinity by infinity"),
        _ => a.checked_rem(b).ok_or("can't use modulo with zero and infinity"),
    }
}
