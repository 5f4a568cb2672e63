//! How the plugin framework plans.

use morphscope_cty::{Path, Value};
use morphscope_terraform::{Block, Member, PlanRequest, Planned};

/// With any change, each computed attribute that is not set becomes unknown.
pub fn plan(schema: &Block, &PlanRequest { prior, config, proposed }: &PlanRequest<'_>) -> Planned {
    let value = if proposed == prior { prior.clone() } else { with_unknowns(schema, config) };
    let mut replace_paths = Vec::new();
    value.walk(&Path::root(), &mut |path, _| {
        let forces = schema.at(path).is_some_and(Member::forces_replacement);
        replace_paths.extend(forces.then(|| path.clone()));
        !forces
    });
    Planned { value, replace_paths }
}

fn with_unknowns(schema: &Block, config: &Value) -> Value {
    schema.map(config, |member, value| match member {
        Member::Attribute(it) if it.write_only => member.unset(),
        Member::Attribute(it) if it.computed && value.is_null() => {
            it.default.clone().unwrap_or_else(|| Value::unknown(it.ty.clone())).in_place_of(value)
        }
        _ => member.map_objects(value, with_unknowns),
    })
}
