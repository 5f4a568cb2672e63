//! The values that Terraform makes by itself from a configuration, before or in place of asking a provider.

use morphscope_cty::{Name, Value};

use crate::{Block, Member, NestedBlock, Nesting};

/// The proposed new state: the configuration, with the prior value of each computed attribute that it leaves unset.
pub fn proposed_state(schema: &Block, prior: &Value, config: &Value) -> Value {
    if prior.as_map().is_none() || config.as_map().is_none() {
        return config.clone();
    }
    let member = |name: &Name, member: Member<'_>| {
        let (before, written) = (member.of(prior, name), member.of(config, name));
        match (member, member.nested()) {
            (Member::Attribute(it), _) if it.computed && written.is_null() => before.depending_on(written.made_up()),
            (_, Some(nested)) => proposed_objects(nested, &before, &written),
            _ => written,
        }
    };
    schema.object(member).in_place_of(config)
}

/// A list's objects are paired by position, and a set's by what is written in them.
fn proposed_objects(nested: &NestedBlock, prior: &Value, config: &Value) -> Value {
    let mut left: Vec<&Value> = prior.members().collect();
    let (mut steps, schema) = (config.children().map(|(step, _)| step), &nested.block);
    Member::Blocks(nested).map_objects(config, |_, written| {
        let before = match nested.nesting {
            Nesting::Single => Some(prior),
            Nesting::List | Nesting::Map => steps.next().and_then(|step| prior.step(&step)),
            Nesting::Set => {
                let is_its = |before: &&Value| proposed_state(schema, before, written) == **before;
                left.iter().position(is_its).map(|index| left.remove(index))
            }
        };
        before.map_or_else(|| written.clone(), |before| proposed_state(schema, before, written))
    })
}

/// What a data source is planned as when it is not read until apply. Only its computed attributes become unknown. Its
/// blocks stay as they are written, and its other attributes null.
pub fn deferred_read(schema: &Block, config: &Value) -> Value {
    schema.map(config, |member, value| match member {
        Member::Attribute(it) if it.computed && value.is_null() => Value::unknown(it.ty.clone()),
        _ => member.map_objects(value, deferred_read),
    })
}
