//! What came before: a state, or the previous configuration.

use morphscope_cty::{Type, Value};
use morphscope_provider::Stored;
use morphscope_terraform::read::{State, StateResource, with_type};

use super::matching::{Identity, Index, is_manifest};
use super::read::Reader;
use super::{Earlier, Recorded, Resource};

/// A state is a record of what happened, and so wins over a configuration that was applied.
pub(super) fn join(reader: &mut Reader<'_>, state: Option<&State>, before: Vec<Resource>, resources: &mut [Resource]) {
    let stored = state.iter().flat_map(|state| &state.resources).filter(|resource| is_manifest(&resource.address));
    let recorded = Index::new(stored.filter_map(|resource| {
        let recorded = recorded(resource, &reader.ok(resource.values())?)?;
        Some((Some(resource.address.to_string()), Identity::of(&recorded.stored.object), recorded))
    }));
    let before = Index::new(
        before.into_iter().map(|resource| (Some(resource.address.clone()), Identity::of_resource(&resource), resource)),
    );
    let is_alone = resources.len() == 1;
    for resource in resources {
        let identity = Identity::of_resource(resource);
        let in_state = recorded.find(&resource.address, &identity, false).cloned().map(Earlier::Recorded);
        let configured =
            || before.find(&resource.address, &identity, is_alone).cloned().map(Box::new).map(Earlier::Configured);
        resource.earlier = in_state.or_else(configured);
        if matches!(&resource.earlier, Some(Earlier::Recorded(recorded)) if !recorded.is_typed) {
            let notice = "The prior state is plain JSON, so its types are taken from the schema and the new manifest. \
                          `terraform state pull` keeps them.";
            resource.notices.push(notice.to_owned());
        }
    }
}

fn recorded(resource: &StateResource, values: &Value) -> Option<Recorded> {
    let attribute = |name| values.get(name).cloned().unwrap_or_else(|| Value::null(Type::Dynamic));
    let stored = Stored { manifest: attribute("manifest"), object: attribute("object") };
    let computed_fields = computed_fields(values);
    (!stored.object.is_null()).then_some(Recorded {
        stored,
        computed_fields,
        is_typed: resource.typed,
        is_tainted: resource.tainted,
    })
}

/// The argument among a resource's attributes, with its type.
pub(super) fn computed_fields(attributes: &Value) -> Value {
    let ty = Type::list(Type::String);
    attributes.get("computed_fields").map_or_else(|| Value::null(ty.clone()), |argument| with_type(argument, &ty))
}
