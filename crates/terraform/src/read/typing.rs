//! Giving types back to values that were read from JSON.

use std::collections::{BTreeMap, BTreeSet};

use morphscope_cty::{Data, Name, Type, Value};

/// Gives an untyped value the type `ty`. Where `ty` is dynamic, or the value has another shape, the value stays as
/// it is. Attributes that the value lacks become null, and those that the type lacks are dropped.
pub fn with_type(value: &Value, ty: &Type) -> Value {
    let each =
        |elements: &[Value], ty: &Type| elements.iter().map(|element| with_type(element, ty)).collect::<Vec<_>>();
    let typed = match (value.data(), ty) {
        (_, Type::Dynamic) => return value.clone(),
        (Data::Null, _) => Value::null(ty.clone()),
        (Data::Unknown, _) => Value::unknown(ty.clone()),
        (Data::Seq(elements), Type::List(element)) => Value::list((**element).clone(), each(elements, element)),
        (Data::Seq(elements), Type::Set(element)) => Value::set((**element).clone(), each(elements, element)),
        (Data::Seq(elements), Type::Tuple(types)) if elements.len() == types.len() => Value::tuple(
            elements.iter().zip(types.iter()).map(|(element, ty)| with_type(element, ty)).collect::<Vec<_>>(),
        ),
        (Data::Map(members), Type::Map(element)) => {
            let members = members.iter().map(|(key, member)| (key.clone(), with_type(member, element)));
            Value::map((**element).clone(), members.collect::<BTreeMap<_, _>>())
        }
        (Data::Map(members), Type::Object(types)) => {
            let member = |name: &Name, ty: &Type| {
                members.get(name).map_or_else(|| Value::null(ty.clone()), |member| with_type(member, ty))
            };
            Value::object(types.iter().map(|(name, ty)| (name.clone(), member(name, ty))).collect::<BTreeMap<_, _>>())
        }
        _ => return value.clone(),
    };
    typed.with_origin(value.origin()).with_sensitive(value.is_sensitive())
}

/// The likeliest type for untyped values that all had the same one. Sequences are taken for lists. Objects are
/// taken for maps only if their keys differ, since an object's attributes are always all present.
pub fn common_type(values: &[&Value]) -> Type {
    let present: Vec<&Value> = values.iter().copied().filter(|value| value.is_known() && !value.is_null()).collect();
    let Some(first) = present.first() else { return Type::Dynamic };
    if !same_shape(&present) {
        return Type::Dynamic;
    }
    match first.data() {
        Data::Seq(_) => {
            let elements: Vec<&Value> = present.iter().filter_map(|value| value.as_seq()).flatten().collect();
            if same_shape(&elements) { Type::list(common_type(&elements)) } else { Type::Dynamic }
        }
        Data::Map(_) => mapping_type(&present.iter().filter_map(|value| value.as_map()).collect::<Vec<_>>()),
        _ => first.ty().clone(),
    }
}

fn mapping_type(mappings: &[&BTreeMap<Name, Value>]) -> Type {
    let names: BTreeSet<&Name> = mappings.iter().flat_map(|members| members.keys()).collect();
    if mappings.iter().all(|members| members.len() == names.len()) {
        let column = |name: &Name| mappings.iter().map(|members| &members[name]).collect::<Vec<_>>();
        return Type::object(names.into_iter().map(|name| (name.clone(), common_type(&column(name)))));
    }
    let members: Vec<&Value> = mappings.iter().flat_map(|members| members.values()).collect();
    if same_shape(&members) { Type::map(common_type(&members)) } else { Type::Dynamic }
}

fn same_shape(values: &[&Value]) -> bool {
    let present = values.iter().filter(|value| value.is_known() && !value.is_null());
    let mut shapes = present.map(|value| std::mem::discriminant(value.data()));
    shapes.next().is_none_or(|first| shapes.all(|shape| shape == first))
}
