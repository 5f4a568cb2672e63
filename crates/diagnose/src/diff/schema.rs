//! Types for the values of plan JSON, from the provider's schema or guessed from the values themselves.

use std::collections::{BTreeMap, BTreeSet};

use morphscope_cty::{Name, Step, Type, Value};
use morphscope_terraform::read::{ResourceConfig, common_type, with_type};
use morphscope_terraform::{Attribute, Block, NestedBlock, Nesting};

pub(super) const GUESSED: &str = "There is no provider schema for this resource, so one was guessed from its values: \
                                  a list of objects is read as nested blocks, and strings that are always in order \
                                  for a set. Terraform's wording may differ, and so may its verdict on a set.";

/// A schema that fits several values of one resource.
pub(super) fn guess(values: &[&Value], configuration: Option<&ResourceConfig>) -> Block {
    let names = |path: &morphscope_cty::Path| path.steps().iter().filter_map(Step::name).cloned().collect::<Vec<_>>();
    let arguments = configuration.iter().flat_map(|it| &it.arguments).map(|argument| names(&argument.path));
    block(values, &mut Vec::new(), &arguments.collect())
}

/// What is written as an argument is no block, whatever it looks like.
fn block(objects: &[&Value], place: &mut Vec<Name>, arguments: &BTreeSet<Vec<Name>>) -> Block {
    let mut columns: BTreeMap<&Name, Vec<&Value>> = BTreeMap::new();
    for (name, member) in objects.iter().filter_map(|object| object.as_map()).flatten() {
        columns.entry(name).or_default().push(member);
    }
    let mut guessed = Block::default();
    for (name, column) in columns {
        place.push(name.clone());
        let elements: Vec<&Value> = column.iter().filter_map(|value| value.as_seq()).flatten().collect();
        let is_never_null = column.iter().all(|value| !value.is_null());
        let has_objects = !elements.is_empty() && elements.iter().all(|element| element.as_map().is_some());
        if has_objects && is_never_null && !arguments.contains(place) {
            let nested = NestedBlock::of(Nesting::List, block(&elements, place, arguments));
            guessed.blocks.insert(name.clone(), nested);
        } else {
            guessed.attributes.insert(name.clone(), Attribute::of(attribute_type(&column)));
        }
        place.pop();
    }
    guessed
}

fn attribute_type(column: &[&Value]) -> Type {
    let sequences = || column.iter().filter_map(|value| value.as_seq());
    let is_in_order =
        |elements: &[Value]| elements.is_sorted_by(|a, b| a.as_str().is_some() && a.as_str() < b.as_str());
    match common_type(column) {
        Type::List(element) if sequences().all(is_in_order) && sequences().any(|it| it.len() > 1) => Type::Set(element),
        // A resource's own attributes are maps far more often than objects.
        Type::Object(members) if members.values().all(|ty| matches!(ty, Type::String | Type::Dynamic)) => {
            Type::map(Type::String)
        }
        ty => ty,
    }
}

/// Both values with the schema's types. An attribute of any type gets the likeliest one that fits both.
pub(super) fn typed(schema: &Block, values: [&Value; 2]) -> [Value; 2] {
    let ty = settled(&schema.implied_type(), &values);
    values.map(|value| with_type(value, &ty))
}

fn settled(ty: &Type, values: &[&Value]) -> Type {
    let members = || values.iter().flat_map(|value| value.members()).collect::<Vec<_>>();
    match ty {
        Type::Dynamic => common_type(values),
        _ if !ty.has_dynamic() => ty.clone(),
        Type::Object(attributes) => Type::object(attributes.iter().map(|(name, ty)| {
            (name.clone(), settled(ty, &values.iter().filter_map(|value| value.get(name)).collect::<Vec<_>>()))
        })),
        Type::List(element) => Type::list(settled(element, &members())),
        Type::Set(element) => Type::set(settled(element, &members())),
        Type::Map(element) => Type::map(settled(element, &members())),
        _ => ty.clone(),
    }
}
