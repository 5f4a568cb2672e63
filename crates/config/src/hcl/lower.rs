//! From hcl-rs's tree to ours.

use std::ops::Range;

use hcl::edit::expr::{Array, Expression, ForExpr, FuncCall, TraversalOperator};
use hcl::edit::structure::{self, Structure};
use hcl::edit::{Ident, Span as Spanned};
use morphscope_cty::{Number, Type, Value};
use morphscope_syntax::Problem;

use super::Text;
use super::ast::{Access, Attribute, Block, Body, Call, Expr, ExprKind, For, Loop};
use super::template::Form;

pub fn range_of(node: &impl Spanned) -> Range<usize> {
    node.span().unwrap_or_default()
}

impl Text<'_> {
    pub(super) fn source_of(&self, range: Range<usize>) -> &str {
        self.text.get(range).unwrap_or_default()
    }

    pub(super) fn lower_body(&self, body: &structure::Body) -> Result<Body, Problem> {
        let mut lowered = Body::default();
        for structure in body {
            match structure {
                Structure::Attribute(attribute) => lowered.attributes.push(Attribute {
                    name: attribute.key.as_str().into(),
                    name_span: self.span(range_of(&attribute.key)),
                    value: self.lower(&attribute.value)?,
                }),
                Structure::Block(block) => lowered.blocks.push(Block {
                    kind: block.ident.as_str().into(),
                    labels: block.labels.iter().map(|label| label.as_str().into()).collect(),
                    body: self.lower_body(&block.body)?,
                    span: self.span(range_of(block)),
                }),
            }
        }
        Ok(lowered)
    }

    pub(super) fn lower(&self, expression: &Expression) -> Result<Expr, Problem> {
        let range = range_of(expression);
        let span = self.span(range.clone());
        let literal = |value| Ok(Expr::literal(value, span));
        let kind = match expression {
            Expression::Null(_) => return literal(Value::null(Type::Dynamic)),
            Expression::Bool(value) => return literal(Value::bool(*value.value())),
            Expression::String(text) => return literal(Value::string(text.as_str())),
            Expression::Number(_) => {
                let digits: String = self.source_of(range).split_whitespace().collect();
                let number = Number::parse(&digits).ok_or_else(|| Problem::new(span, "This number is too long."))?;
                return literal(Value::number(number));
            }
            Expression::Array(items) if self.source_of(range.clone()).starts_with('{') => self.lower_object(items)?,
            Expression::Array(elements) => ExprKind::Tuple(self.lower_all(elements.iter())?),
            Expression::Object(_) => return Err(Problem::new(span, "HCL does not allow an object here.")),
            Expression::StringTemplate(template) => self.lower_template(template, Form::Quoted)?,
            Expression::HeredocTemplate(heredoc) => {
                let text = self.source_of(range.clone());
                let start = range.start + text.find('\n').map_or(0, |end| end + 1);
                self.lower_template(&heredoc.template, Form::Heredoc { start, flush: text.starts_with("<<-") })?
            }
            Expression::Parenthesis(inner) => ExprKind::Wrapped(Box::new(self.lower(inner.inner())?)),
            Expression::Variable(name) => ExprKind::Name(name.as_str().into()),
            Expression::Conditional(it) => {
                ExprKind::Conditional(self.lower_array([&it.cond_expr, &it.true_expr, &it.false_expr])?)
            }
            Expression::FuncCall(call) => self.lower_call(call)?,
            Expression::Traversal(it) => {
                let accesses = it.operators.iter().map(|operator| self.lower_access(operator));
                ExprKind::Traversal(Box::new(self.lower(&it.expr)?), accesses.collect::<Result<_, _>>()?)
            }
            Expression::UnaryOp(it) => ExprKind::Unary(*it.operator.value(), Box::new(self.lower(&it.expr)?)),
            Expression::BinaryOp(it) => {
                ExprKind::Binary(*it.operator.value(), self.lower_array([&it.lhs_expr, &it.rhs_expr])?)
            }
            Expression::ForExpr(it) => self.lower_for(it)?,
        };
        Ok(Expr { span, kind })
    }

    fn lower_all<'e>(&self, expressions: impl Iterator<Item = &'e Expression>) -> Result<Vec<Expr>, Problem> {
        expressions.map(|expression| self.lower(expression)).collect()
    }

    fn lower_array<const N: usize>(&self, expressions: [&Expression; N]) -> Result<Box<[Expr; N]>, Problem> {
        let lowered = self.lower_all(expressions.into_iter())?.try_into();
        lowered.map_err(|_| Problem::new(self.span(0..0), "An operand is missing."))
    }

    /// Reads the tuple of keys and values that an object was prepared into.
    fn lower_object(&self, items: &Array) -> Result<ExprKind, Problem> {
        let mut items = self.lower_all(items.iter())?.into_iter();
        let mut pairs = Vec::with_capacity(items.len() / 2);
        while let (Some(key), Some(value)) = (items.next(), items.next()) {
            let key = match &key.kind {
                ExprKind::Name(name) => Expr::literal(Value::string(name.clone()), key.span),
                ExprKind::Literal(word) if word.is_null() => Expr::literal(Value::string("null"), key.span),
                _ => key,
            };
            pairs.push((key, value));
        }
        Ok(ExprKind::Object(pairs))
    }

    fn lower_call(&self, call: &FuncCall) -> Result<ExprKind, Problem> {
        let parts: Vec<_> = call.name.namespace.iter().chain([&call.name.name]).map(|part| part.as_str()).collect();
        let arguments = self.lower_all(call.args.iter())?;
        Ok(ExprKind::Call(Box::new(Call { name: parts.join("::"), arguments, expands: call.args.expand_final() })))
    }

    fn lower_access(&self, operator: &TraversalOperator) -> Result<Access, Problem> {
        Ok(match operator {
            TraversalOperator::AttrSplat(_) => Access::AttrSplat,
            TraversalOperator::FullSplat(_) => Access::FullSplat,
            TraversalOperator::GetAttr(name) => Access::Attr(name.as_str().into()),
            TraversalOperator::Index(index) => Access::Index(self.lower(index)?),
            TraversalOperator::LegacyIndex(index) => Access::LegacyIndex(*index.value()),
        })
    }

    fn lower_for(&self, it: &ForExpr) -> Result<ExprKind, Problem> {
        Ok(ExprKind::For(Box::new(For {
            each: self.lower_loop(it.intro.key_var.as_deref(), &it.intro.value_var, &it.intro.collection_expr)?,
            key: it.key_expr.as_ref().map(|key| self.lower(key)).transpose()?,
            value: self.lower(&it.value_expr)?,
            groups: it.grouping,
            condition: it.cond.as_ref().map(|condition| self.lower(&condition.expr)).transpose()?,
        })))
    }

    pub(super) fn lower_loop(&self, key: Option<&Ident>, value: &Ident, over: &Expression) -> Result<Loop, Problem> {
        Ok(Loop {
            key: key.map(|key| key.as_str().into()),
            value: value.as_str().into(),
            collection: self.lower(over)?,
        })
    }
}
