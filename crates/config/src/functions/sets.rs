//! Functions of sets.

use std::collections::HashSet;

use morphscope_cty::{Refinement, Type, Value, convert, unify};

use super::Body::Pure;
use super::{Definition, Failure, Outcome, elements, fail, refuse};
use crate::eval::length_range;
use crate::limits;

pub const FUNCTIONS: &[Definition] = &[
    ("setintersection(first_set set(any)~*, other_sets set(any)~*...) any", Pure(|sets| filtered(sets, true))),
    ("setproduct(sets seq~!...) any", Pure(product)),
    ("setsubtract(a set(any)~*, b set(any)~*) any", Pure(|sets| filtered(sets, false))),
    ("setunion(first_set set(any)~*, other_sets set(any)~*...) any", Pure(union)),
];

/// The sets with one element type, which an empty set of no type has no say in.
fn unified(sets: &[Value]) -> Result<(Type, Vec<Value>), Failure> {
    let has_say = |set: &&Value| !(set.is_known() && set.depth() == 0 && set.ty().element() == Some(&Type::Dynamic));
    let types: Vec<_> = sets.iter().filter(has_say).filter_map(|set| set.ty().element()).collect();
    let element = if types.is_empty() { Some(Type::Dynamic) } else { unify(types) };
    let Some(element) = element else { return fail("given sets must all have compatible element types") };
    let converted = sets.iter().map(|set| convert(set, &Type::set(element.clone())));
    Ok((element.clone(), converted.collect::<Result<_, _>>()?))
}

fn union(sets: &[Value]) -> Outcome {
    let (element, sets) = unified(sets)?;
    if !sets.iter().all(Value::is_known) {
        return Ok(Value::unknown(Type::set(element)));
    }
    Ok(Value::set(element, sets.iter().flat_map(elements).cloned().collect()))
}

/// The elements of the first set that are in all the others, or in none.
fn filtered(sets: &[Value], present: bool) -> Outcome {
    let (element, sets) = unified(sets)?;
    if !sets.iter().all(Value::is_wholly_known) {
        return Ok(Value::unknown(Type::set(element)));
    }
    let mut kept = elements(&sets[0]).to_vec();
    for other in &sets[1..] {
        let other: HashSet<_> = other.members().map(Value::to_string).collect();
        kept.retain(|member| other.contains(&member.to_string()) == present);
    }
    Ok(Value::set(element, kept))
}

fn product(arguments: &[Value]) -> Outcome {
    if arguments.len() < 2 {
        return fail("at least two arguments are required");
    }
    let mut types = Vec::new();
    for (index, argument) in arguments.iter().enumerate() {
        types.push(match argument.ty() {
            Type::List(element) | Type::Set(element) => (**element).clone(),
            Type::Tuple(members) if members.is_empty() => Type::Dynamic,
            Type::Tuple(members) => match unify(members.iter()) {
                Some(element) => element,
                None => return refuse(index, "all elements must be of the same type"),
            },
            _ => return refuse(index, "a set or a list is required"),
        });
    }
    let is_set = arguments.iter().any(|argument| matches!(argument.ty(), Type::Set(_)));
    let row_type = Type::tuple(types.iter().cloned());
    if arguments.iter().any(|it| !it.is_known() || length_range(it).1 != Some(length_range(it).0)) {
        let ty = if is_set { Type::set(row_type) } else { Type::list(row_type) };
        let most = |it: &Value| if let Type::Tuple(types) = it.ty() { Some(types.len()) } else { length_range(it).1 };
        // Terraform gives up on bounding a large product.
        let bounded =
            |product: usize, it| Some(product * most(it).filter(|&most| most <= 1024)?).filter(|&it| it <= 2048);
        let max_length = arguments.iter().try_fold(1, bounded);
        let min_length = max_length.unwrap_or(0).min(1);
        return Ok(Value::refined(ty, Refinement { min_length, max_length, ..Refinement::NOT_NULL }));
    }
    let count = arguments.iter().fold(1, |count: usize, it| count.saturating_mul(elements(it).len()));
    let row_size: usize = arguments.iter().map(|it| it.size() / elements(it).len().max(1)).sum();
    if count.saturating_mul(row_size + 1) > limits::VALUE_SIZE {
        return Err(Failure::TooLarge);
    }
    let mut rows = Vec::with_capacity(count);
    for mut rest in 0..count {
        let mut row = Vec::with_capacity(arguments.len());
        for (choices, ty) in arguments.iter().map(elements).zip(&types).rev() {
            row.push(convert(&choices[rest % choices.len()], ty)?);
            rest /= choices.len();
        }
        row.reverse();
        rows.push(Value::tuple(row));
    }
    let product = if is_set { Value::set(row_type, rows) } else { Value::list(row_type, rows) };
    Ok(product.sensitive_if(arguments.iter().any(Value::is_sensitive)))
}
