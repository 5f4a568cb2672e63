//! What a value loses on its way between Terraform and the provider.

use morphscope_cty::{Data, Name, Number, Refinement, Type, Value};

use super::{Misfit, Order, are_as_declared, entries_of, object_like, rebuilt};
use crate::call::{Call, Outcome, Stop};
use crate::fault::Fault;
use crate::release::{Behaviour, Change};

/// A value as the provider receives it: not sensitive, and with nothing known about its unknowns.
pub(crate) fn receive(value: &Value, behaviour: &Behaviour) -> Value {
    let received = match value.data() {
        Data::Unknown if value.is_sensitive() || *value.refinement() != Refinement::NONE => {
            Value::unknown(value.ty().clone())
        }
        Data::Number(number) => Value::number(receive_number(number, behaviour)),
        _ if value.contains_sensitive() => return receive(&value.without_sensitive(), behaviour),
        _ => return rebuilt(value, |member| receive(member, behaviour)),
    };
    received.with_origin(value.origin())
}

fn receive_number(number: &Number, behaviour: &Behaviour) -> Number {
    let number = number.through_msgpack();
    match number.to_f64() {
        (float, false) if number.to_i64().is_some() && !behaviour.has(Change::ExactIntegers) => Number::from_f64(float),
        _ => number,
    }
}

/// A value as Terraform receives it. It travels under its declared type, and arrives with its members' own.
pub(crate) fn send(call: &mut Call<'_>, value: &Value) -> Outcome<Value> {
    let sent = send_as(value, value.ty(), call.behaviour);
    check_arrival(call, &sent, Some(value))?;
    Ok(sent)
}

/// Elements that were declared alike can arrive with different types, and Terraform crashes as it collects them.
fn check_arrival(call: &mut Call<'_>, sent: &Value, given: Option<&Value>) -> Outcome<()> {
    if given.is_some_and(|given| given.ptr_eq(sent)) {
        return Ok(());
    }
    let is_map = matches!(sent.ty(), Type::Map(_));
    let mut sorted = Order::Sorted;
    let members = entries_of(sent, if is_map { &mut call.order } else { &mut sorted });
    for (step, member) in &members {
        call.at(step.clone(), |call| check_arrival(call, member, given.and_then(|given| given.step(step))))?;
    }
    let (Some((_, first)), Type::Map(_) | Type::List(_) | Type::Set(_)) = (members.first(), sent.ty()) else {
        return Ok(());
    };
    let Some((step, other)) = members.iter().find(|(_, member)| member.ty() != first.ty()) else { return Ok(()) };
    let misfit = Misfit::Mixed { step: step.clone(), member: Value::clone(other), first: first.ty().clone() };
    call.at(step.clone(), |call| call.blame(Fault::Misfit(misfit)));
    let (kind, first, other) = (sent.ty().kind(), first.ty().go_string(), other.ty().go_string());
    Err(Stop::TerraformPanic(format!("inconsistent {kind} element types ({first} then {other})")))
}

fn send_as(value: &Value, declared: &Type, behaviour: &Behaviour) -> Value {
    let declared = if declared.is_dynamic() { value.ty() } else { declared };
    let sent = match (value.data(), declared) {
        (Data::Null | Data::Unknown, _) if declared != value.ty() => Value::new(declared.clone(), value.data().clone()),
        (Data::Number(number), _) => Value::number(send_number(number, behaviour)),
        (Data::Seq(elements), Type::Tuple(types)) if types.len() == elements.len() => Value::tuple(
            elements.iter().zip(types.iter()).map(|(element, ty)| send_as(element, ty, behaviour)).collect(),
        ),
        (Data::Seq(elements), Type::List(element) | Type::Set(element)) => {
            let (element, elements) = send_elements(elements.iter(), element, behaviour);
            let collection = if matches!(declared, Type::Set(_)) { Value::set } else { Value::list };
            collection(element, elements)
        }
        (Data::Map(entries), Type::Map(element)) => {
            let (element, elements) = send_elements(entries.values(), element, behaviour);
            Value::map(element, entries.keys().cloned().zip(elements).collect())
        }
        (Data::Map(entries), Type::Object(types)) if declared == value.ty() && are_as_declared(types, entries) => {
            // Most of a large object is unset fields, which travel unchanged and so can stay shared.
            let sent = rebuilt(value, |member| send_as(member, member.ty(), behaviour));
            match sent.as_map() {
                Some(members) if !sent.ptr_eq(value) && !are_as_declared(types, members) => {
                    Value::object(members.clone())
                }
                _ => sent,
            }
        }
        (Data::Map(entries), Type::Object(types)) => {
            let member = |(name, ty): (&Name, &Type)| Some((name.clone(), send_as(entries.get(name)?, ty, behaviour)));
            object_like(declared, types.iter().filter_map(member).collect())
        }
        _ => return value.clone(),
    };
    sent.with_origin(value.origin())
}

fn send_number(number: &Number, behaviour: &Behaviour) -> Number {
    let is_huge = number.is_integer() && number.to_i64().is_none();
    match number.to_f64() {
        (float, true) if is_huge && !behaviour.has(Change::HugeIntegersExact) => Number::from_f64(float),
        _ => number.through_msgpack(),
    }
}

/// A collection arrives with the type of its first element that has one, and the others take that too.
fn send_elements<'a>(
    elements: impl Iterator<Item = &'a Value>,
    declared: &Type,
    behaviour: &Behaviour,
) -> (Type, Vec<Value>) {
    let mut elements: Vec<Value> = elements.map(|element| send_as(element, declared, behaviour)).collect();
    let ty = elements.iter().map(Value::ty).find(|ty| !ty.is_dynamic()).unwrap_or(declared).clone();
    for element in elements.iter_mut().filter(|element| element.ty().is_dynamic()) {
        *element = send_as(element, &ty, behaviour);
    }
    (ty, elements)
}
