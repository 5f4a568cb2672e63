//! A block's body as the value that its schema makes of it.

use morphscope_cty::{MadeUp, Type, Value, convert};
use morphscope_syntax::Span;
use morphscope_terraform::{Attribute, Block as Schema, Member, NestedBlock, Nesting};
use morphscope_trace::words::code;

use crate::Extent;
use crate::assume::Shape;
use crate::eval::{Evaluator, STEP, Scope};
use crate::hcl::ast::{Block, Body, Expr, META_ARGUMENTS};

impl Evaluator<'_> {
    pub(super) fn decode(&mut self, schema: &Schema, block: &Block, scope: &Scope) -> Value {
        self.spend((schema.attributes.len() + schema.blocks.len()) * STEP, block.span);
        let value = schema.object(|name, member| match (member, block.body.get(name)) {
            (Member::Attribute(attribute), Some(expr)) => self.attribute(name, attribute, expr, scope),
            (Member::Attribute(_), None) => member.unset(),
            (Member::Blocks(nested), _) => self.blocks(name, nested, block, scope),
        });
        value.with_origin(Some(block.span))
    }

    fn attribute(&mut self, name: &str, schema: &Attribute, expr: &Expr, scope: &Scope) -> Value {
        let value = self.eval(expr, scope);
        let value = with_unset(Member::Attribute(schema), &self.fit(value, Shape::Typed(schema.ty.clone())));
        let converted = match convert(&value, &schema.ty) {
            Ok(converted) => converted.in_place_of(&value),
            Err(_) if !value.made_up_within().is_none() => {
                let guess = self.stand_in_for_expression(expr.span, scope);
                let guess = self.fit(guess, Shape::Typed(schema.ty.clone()));
                convert(&guess, &schema.ty).unwrap_or(Value::null(schema.ty.clone())).in_place_of(&guess)
            }
            Err(error) => {
                let detail = format!("Inappropriate value for attribute \"{name}\": {error}.");
                self.error(expr.span, "Incorrect attribute value type", detail);
                Value::unknown(schema.ty.clone())
            }
        };
        converted.with_origin(Some(expr.span))
    }

    /// The blocks of one kind in the order written. One `for_each` that is unknown makes all of them unknown.
    fn blocks(&mut self, kind: &str, schema: &NestedBlock, parent: &Block, scope: &Scope) -> Value {
        let (mut objects, mut is_known, mut made_up, mut origin) = (Vec::new(), true, MadeUp::NONE, None::<Span>);
        for block in parent.body.blocks.iter().filter(|block| block.makes() == kind) {
            let Some((each, content)) = block.dynamic() else {
                objects.push(self.decode(&schema.block, block, scope));
                continue;
            };
            let collection = self.dynamic_collection(each, scope);
            (made_up, origin) = (made_up.and(collection.made_up()), origin.or(Some(each.span)));
            if !collection.is_known() && schema.nesting == Nesting::Single {
                objects.push(all_unknown(&schema.block, content));
                continue;
            }
            is_known &= collection.is_known();
            for scope in self.dynamic_turns(block, &collection, scope) {
                objects.push(self.decode(&schema.block, content, &scope).sensitive_if(collection.is_sensitive()));
            }
        }
        let most = if schema.nesting == Nesting::Single { Some(1) } else { schema.max_items };
        if is_known && made_up.is_none() && self.context.extent != Extent::Excerpt {
            self.check_block_count(kind, objects.len(), (schema.min_items, most), parent.span);
        }
        let origin = origin.or(objects.first().and_then(Value::origin));
        let value = if is_known { schema.collect(objects) } else { Value::unknown(schema.implied_type()) };
        value.with_origin(origin).depending_on(made_up)
    }

    fn dynamic_collection(&mut self, each: &Expr, scope: &Scope) -> Value {
        const INVALID: &str = "Invalid dynamic for_each value";
        let collection = self.eval_as(each, scope, Shape::Collection);
        let ty = collection.ty();
        match () {
            _ if !collection.made_up().is_none() => collection,
            _ if ty.is_primitive() => {
                let ty = ty.friendly_name();
                self.error(
                    each.span,
                    INVALID,
                    format!("Cannot use a {ty} value in for_each. An iterable collection is required."),
                )
            }
            _ if collection.is_null() => self.error(each.span, INVALID, "Cannot use a null value in for_each."),
            _ => collection,
        }
    }
}

/// Where there is no list to be unknown, an unknown `for_each` gives one block in which each written argument is.
fn all_unknown(schema: &Schema, content: &Block) -> Value {
    schema.object(|name, member| match member {
        Member::Attribute(attribute) if content.body.get(name).is_some() => Value::unknown(attribute.ty.clone()),
        _ => member.unset(),
    })
}

/// Why a block does not fit a schema, which may be of another release than the user's.
pub(super) fn misfit(schema: &Schema, block: &Block) -> Option<String> {
    foreign_name(schema, &block.body, true).map(|name| format!("its schema here has no {}", code(name)))
}

/// The first argument or block that a schema lacks.
fn foreign_name(schema: &Schema, body: &Body, is_top: bool) -> Option<String> {
    let is_own = |name: &str| !is_top || !META_ARGUMENTS.contains(&name);
    let mut arguments = body.attributes.iter().map(|it| &*it.name).filter(|name| is_own(name));
    let in_block = |block: &Block| match schema.blocks.get(block.makes()).filter(|it| it.nesting != Nesting::Map) {
        Some(nested) => foreign_name(&nested.block, &block.dynamic().map_or(block, |(_, content)| content).body, false),
        None => Some(block.makes().to_owned()),
    };
    let argument = arguments.find(|name| !schema.attributes.contains_key(*name)).map(str::to_owned);
    argument.or_else(|| body.blocks.iter().filter(|block| is_own(block.makes())).find_map(in_block))
}

/// An object for a nested attribute may leave attributes out.
fn with_unset(member: Member<'_>, value: &Value) -> Value {
    let complete = |schema: &Schema, object: &Value| schema.map(object, with_unset);
    match (member.nested(), value.ty()) {
        (Some(nested), _) if nested.nesting == Nesting::Single => complete(&nested.block, value),
        (Some(nested), Type::Tuple(_) | Type::Object(_)) => value.map_members(|it| complete(&nested.block, it)),
        (Some(nested), _) if value.as_seq().is_some() => {
            Value::tuple(value.members().map(|it| complete(&nested.block, it)).collect()).in_place_of(value)
        }
        _ => value.clone(),
    }
}
