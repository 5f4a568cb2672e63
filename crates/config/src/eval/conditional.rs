//! `condition ? a : b`. Both results are evaluated, because the type of the whole comes from both.

use morphscope_cty::{Bound, Refinement, Type, Value, convert, go_quote, unify};
use morphscope_syntax::Span;

use super::equality::bounds;
use super::{Evaluator, Scope, never_null};
use crate::assume::Shape;
use crate::hcl::ast::Expr;

const INCONSISTENT: &str = "Inconsistent conditional result types";

impl Evaluator<'_> {
    pub(super) fn conditional(&mut self, [condition, yes, no]: &[Expr; 3], span: Span, scope: &Scope) -> Value {
        let test = self.condition(condition, scope);
        let choice = test.as_bool();
        let mut arm = |expr, taken| if taken { self.eval(expr, scope) } else { self.eval_caught(expr, scope).0 };
        let arms = [arm(yes, choice == Some(true)), arm(no, choice == Some(false))];
        self.choose(&test, arms, span)
    }

    /// A condition as a bool, which is unknown after an error.
    pub(super) fn condition(&mut self, expr: &Expr, scope: &Scope) -> Value {
        let value = self.eval_as(expr, scope, Shape::Bool);
        self.chosen_by(&value);
        if value.is_null() {
            let detail = "The condition value is null. Conditions must either be true or false.";
            return self.error(expr.span, "Null condition", detail);
        }
        match convert(&value, &Type::Bool) {
            Ok(test) => test,
            Err(_) if !value.is_known() => value,
            Err(_) => {
                self.error(expr.span, "Incorrect condition type", "The condition expression must be of type bool.")
            }
        }
    }

    fn choose(&mut self, test: &Value, [yes, no]: [Value; 2], span: Span) -> Value {
        let yes = self.fit_like(yes, no.ty());
        let no = self.fit_like(no, yes.ty());
        let size = yes.size() + no.size();
        self.spend(if yes.ty() == no.ty() || yes.is_null() || no.is_null() { size / 16 } else { size * 3 }, span);
        let Some(ty) = result_type(&yes, &no) else {
            let cause = describe_mismatch(yes.ty(), no.ty());
            let detail = format!("The true and false result expressions must have consistent types. {cause}.");
            return self.error(span, INCONSISTENT, detail);
        };
        let sensitive = test.is_sensitive() || yes.is_sensitive() || no.is_sensitive();
        let Some(choice) = test.as_bool() else {
            let value = either(&yes, &no, ty);
            self.notes.unknown_condition(span, &value);
            return value.sensitive_if(sensitive);
        };
        let taken = if choice { yes } else { no };
        match convert(&taken, &ty) {
            Ok(value) if value.ty() == taken.ty() => value.sensitive_if(sensitive),
            Ok(value) => {
                // A collection is now the conditional's doing, while a primitive is still best fixed where it stands.
                let value = if ty.is_primitive() { value } else { value.with_origin(Some(span)) };
                self.notes.unified(span, &taken, &value);
                value.sensitive_if(sensitive)
            }
            Err(error) => {
                self.error(span, INCONSISTENT, format!("The {choice} result value has the wrong type: {error}."));
                Value::unknown(ty)
            }
        }
    }
}

fn result_type(yes: &Value, no: &Value) -> Option<Type> {
    match (yes.ty(), no.ty()) {
        (Type::Dynamic, other) if yes.is_null() => Some(other.clone()),
        (other, Type::Dynamic) if no.is_null() => Some(other.clone()),
        (Type::Dynamic, _) | (_, Type::Dynamic) => Some(Type::Dynamic),
        (a, b) if a == b => Some(a.clone()),
        (a, b) => unify([a, b]),
    }
}

/// What is known of a value that will be one of two.
fn either(a: &Value, b: &Value, ty: Type) -> Value {
    if a.is_null() && b.is_null() {
        return Value::null(ty);
    }
    let mut known = Refinement { not_null: never_null(a) && never_null(b), ..Refinement::NONE };
    if a.ty() == b.ty() && !a.is_null() && !b.is_null() {
        if ty == Type::Number {
            let ((a_least, a_most), (b_least, b_most)) = (bounds(a), bounds(b));
            let limit = |bound: &Bound| bound.limit.clone();
            known.lower = a_least.zip(b_least).map(|(a, b)| std::cmp::min_by_key(a, b, limit));
            known.upper = a_most.zip(b_most).map(|(a, b)| std::cmp::max_by_key(a, b, limit));
        } else if ty.is_collection() {
            let ((a_least, a_most), (b_least, b_most)) = (length_range(a), length_range(b));
            known.min_length = a_least.min(b_least);
            known.max_length = a_most.zip(b_most).map(|(a, b)| a.max(b));
        }
    }
    Value::refined(ty, known)
}

/// The least and the most elements that a collection can have.
pub fn length_range(collection: &Value) -> (usize, Option<usize>) {
    let count = collection.as_seq().map(<[_]>::len).or(collection.as_map().map(|entries| entries.len()));
    match count {
        None => (collection.refinement().min_length, collection.refinement().max_length),
        // Unknown elements of a set may turn out equal.
        Some(count) if matches!(collection.ty(), Type::Set(_)) && !collection.is_wholly_known() => (1, Some(count)),
        Some(count) => (count, Some(count)),
    }
}

fn describe_mismatch(yes: &Type, no: &Type) -> String {
    let differ = |a: &Type, b: &Type| a != b && unify([a, b]).is_none();
    let found = match (yes, no) {
        (Type::Object(a), Type::Object(b)) => {
            let absent = |from: &str, to: &str, name: &str| {
                format!(
                    "The '{from}' value includes object attribute {}, which is absent in the '{to}' value",
                    go_quote(name)
                )
            };
            let in_yes = a.iter().find_map(|(name, a)| match b.get(name) {
                None => Some(absent("true", "false", name)),
                Some(b) => differ(a, b).then(|| {
                    format!("Type mismatch for object attribute {}: {}", go_quote(name), describe_mismatch(a, b))
                }),
            });
            in_yes.or_else(|| b.keys().find(|name| !a.contains_key(*name)).map(|name| absent("false", "true", name)))
        }
        (Type::Tuple(a), Type::Tuple(b)) if a.len() != b.len() => {
            Some(format!("The 'true' tuple has length {}, but the 'false' tuple has length {}", a.len(), b.len()))
        }
        (Type::Tuple(a), Type::Tuple(b)) => a.iter().zip(b.iter()).enumerate().find_map(|(index, (a, b))| {
            differ(a, b).then(|| format!("Type mismatch for tuple element {index}: {}", describe_mismatch(a, b)))
        }),
        (Type::List(a), Type::List(b)) | (Type::Set(a), Type::Set(b)) | (Type::Map(a), Type::Map(b))
            if a.kind() == b.kind() && matches!(**a, Type::Object(_) | Type::Tuple(_)) =>
        {
            Some(format!("Mismatched {} element types: {}", yes.kind(), describe_mismatch(a, b)))
        }
        _ => None,
    };
    found.unwrap_or_else(|| match (yes.friendly_name(), no.friendly_name()) {
        (a, b) if a == b => "At least one deeply-nested attribute or element is not compatible across both the 'true' \
                             and the 'false' value"
            .to_owned(),
        (a, b) => format!("The 'true' value is {a}, but the 'false' value is {b}"),
    })
}
