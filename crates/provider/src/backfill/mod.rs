//! Backfill: whatever is null becomes unknown, so that the cluster may fill it in.
//!
//! A null object is not made unknown as a whole. It unfolds into a known object of unknown leaves.

mod leak;
mod pinning;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub(crate) use leak::leak;
use morphscope_cty::{Data, Name, Path, Step, Type, Value};
use morphscope_trace::words::{a_type, capital, count, list};
use morphscope_trace::{Effect, Rule};

use crate::call::{Call, Outcome, Stop};
use crate::fault::Fault;
use crate::release::Change;
use crate::tftypes::{GoError, empty_tuple, entries_of, object_like, put, type_text};
use crate::validate::not_a_mapping;

/// The most nodes that a backfilled object may have. Terraform itself takes minutes over a tenth of that.
pub const MAX_OBJECT_NODES: usize = 2_000_000;

/// While planning, the value came from Terraform, and errors count their paths from `object`.
pub(crate) fn backfill(call: &mut Call<'_>, value: &Value, ty: &Type, is_planning: bool) -> Outcome<Value> {
    Backfill { is_planning, blanks: HashMap::new() }.value(call, value, ty)
}

struct Backfill {
    is_planning: bool,
    /// What a null of each object type unfolds into. The type is kept so that its address stays its own.
    blanks: HashMap<*const BTreeMap<Name, Type>, (Type, Value)>,
}

impl Backfill {
    fn value(&mut self, call: &mut Call<'_>, value: &Value, ty: &Type) -> Outcome<Value> {
        let filled = match (value.data(), ty) {
            (Data::Null, _) => self.blank(ty),
            (Data::Unknown, _) if value.ty() == ty || !call.has(Change::UnknownsTakeSchemaType) => {
                return Ok(value.clone());
            }
            (Data::Unknown, _) => {
                let typed = Value::unknown(ty.clone());
                call.note(Rule::UnknownTyped, Effect::Changed, |here, event| {
                    event.says(format!("The unknown at {here} takes the schema's type.")).before(value).after(&typed)
                });
                typed
            }
            (_, Type::Dynamic | Type::String | Type::Number | Type::Bool) => return Ok(value.clone()),
            (Data::Map(members), Type::Object(types)) => self.object(call, value, members, types)?,
            (Data::Seq(elements), Type::Tuple(types)) if matches!(value.ty(), Type::Tuple(_)) => {
                self.tuple(call, value, elements, types)?
            }
            (Data::Seq(_), Type::List(element) | Type::Set(element)) | (Data::Map(_), Type::Map(element)) => {
                if self.is_planning {
                    empty_tuple::check_built(call, value.data(), element).map_err(|error| Stop::Panic(error.text))?;
                }
                let (element, members) = self.elements(call, value, element)?;
                call.build(&pinning::with_element(ty, element), members)?
            }
            _ => return Err(self.wrong_shape(call, value, ty)),
        };
        if filled.size() > MAX_OBJECT_NODES {
            return Err(Stop::TooLarge);
        }
        Ok(filled.with_origin(value.origin()))
    }

    fn blank(&mut self, ty: &Type) -> Value {
        let Type::Object(types) = ty else { return Value::unknown(ty.clone()) };
        if let Some((_, blank)) = self.blanks.get(&Arc::as_ptr(types)) {
            return blank.clone();
        }
        let members = types.iter().map(|(name, ty)| (name.clone(), self.blank(ty))).collect();
        let blank = Value::new(ty.clone(), Data::Map(members));
        self.blanks.insert(Arc::as_ptr(types), (ty.clone(), blank.clone()));
        blank
    }

    fn object(
        &mut self,
        call: &mut Call<'_>,
        value: &Value,
        members: &BTreeMap<Name, Value>,
        types: &Arc<BTreeMap<Name, Type>>,
    ) -> Outcome<Value> {
        let mut filled = BTreeMap::new();
        for (name, ty) in call.order.of(types) {
            let member = match members.get(name) {
                Some(member) => call.at(Step::Attr(name.clone()), |call| self.value(call, member, ty))?,
                None => self.blank(ty),
            };
            filled.insert(name.clone(), member);
        }
        let ty = Type::Object(types.clone());
        let mut object = object_like(&ty, filled);
        if *object.ty() != ty && !call.has(Change::ConcreteObjects) {
            object = call.build(&pinning::pinned(types, &object), object.data().clone())?;
        }
        note_unset(call, value, &object);
        Ok(object)
    }

    fn tuple(&mut self, call: &mut Call<'_>, value: &Value, elements: &[Value], types: &[Type]) -> Outcome<Value> {
        let is_stretched = elements.len() != types.len();
        if is_stretched && types.len() != 1 {
            call.blame(Fault::SiblingPinnedType { value: value.clone(), pinned: Type::tuple(types.iter().cloned()) });
            return Err(Stop::Error(GoError::twice_at(
                &self.error_path(call),
                "incompatible tuple types",
                call.behaviour,
            )));
        }
        let uses_own_types = is_stretched && call.has(Change::UnevenTuples);
        if !uses_own_types && let Some(first) = types.first().filter(|first| types.iter().all(|ty| ty == *first)) {
            let (element, members) = self.elements(call, value, first)?;
            return call.build(&Type::tuple(elements.iter().map(|_| element.clone())), members);
        }
        let (mut declared, mut filled) = (Vec::new(), Vec::new());
        for (index, element) in elements.iter().enumerate() {
            let ty = if uses_own_types { element.ty() } else { &types[index] };
            let member = call.at(Step::Index(index), |call| self.element(call, element, ty))?;
            declared.push(pinning::left_behind(call, ty, &member));
            filled.push(member);
        }
        call.build(&Type::tuple(declared), Data::Seq(filled))
    }

    /// Fills the members of a collection that share one type, and gives that type as they leave it.
    fn elements(&mut self, call: &mut Call<'_>, value: &Value, ty: &Type) -> Outcome<(Type, Data)> {
        let (mut shared, mut data) = (ty.clone(), value.data().clone());
        for (step, element) in entries_of(value, &mut call.order) {
            let member = call.at(step.clone(), |call| self.element(call, element, &shared))?;
            shared = pinning::left_behind(call, &shared, &member);
            put(&mut data, step, member);
        }
        if shared != *ty {
            pinning::redeclare_members(call, &mut data, &shared);
        }
        Ok((shared, data))
    }

    fn element(&mut self, call: &mut Call<'_>, element: &Value, ty: &Type) -> Outcome<Value> {
        let filled = self.value(call, element, ty)?;
        if element.is_null() {
            call.note(Rule::NullElementToUnknown, Effect::Warning, |here, event| {
                event
                    .says(format!("{here} is null, so it becomes unknown, and will not be sent."))
                    .before(element)
                    .after(&filled)
            });
        }
        Ok(filled)
    }

    /// Morph gave every value its type's shape, so this is reached only through a pinned type or an unchecked value.
    fn wrong_shape(&self, call: &mut Call<'_>, value: &Value, ty: &Type) -> Stop {
        let (value, wanted) = (value.clone(), ty.clone());
        let message = match ty {
            Type::Tuple(_) => {
                let found = if value.ty().is_primitive() { "primitive".to_owned() } else { capital(value.ty().kind()) };
                call.blame(Fault::SiblingPinnedType { value, pinned: wanted });
                return Stop::Panic(format!(
                    "interface conversion: tftypes.Type is tftypes.{found}, not tftypes.Tuple"
                ));
            }
            _ if ty.is_mapping() => not_a_mapping(&value),
            _ => format!("can't unmarshal {} into *[]tftypes.Value expected []tftypes.Value", type_text(value.ty())),
        };
        call.blame(Fault::Incompatible { value, wanted });
        Stop::Error(GoError::at(&self.error_path(call), message, call.behaviour))
    }

    fn error_path(&self, call: &Call<'_>) -> Path {
        let start = (self.is_planning && call.has(Change::DiagnosticChains)).then(|| Step::Attr("object".into()));
        start.into_iter().chain(call.path.steps().iter().cloned()).collect()
    }
}

fn note_unset(call: &mut Call<'_>, before: &Value, after: &Value) {
    if !before.members().any(Value::is_null) {
        return;
    }
    call.note(Rule::UnsetToUnknown, Effect::Changed, |here, event| {
        let members = before.as_map().into_iter().flatten();
        let unset: Vec<&Name> = members.filter(|(_, member)| member.is_null()).map(|(name, _)| name).collect();
        let sentence = match unset[..] {
            [name] => {
                let ty = after.get(name).map_or(&Type::Dynamic, Value::ty);
                format!("`{name}` is unset in {here}. It is planned as {} that the cluster may fill in.", a_type(ty))
            }
            _ => format!(
                "In {here}, {} are unset: {}. They become unknown, for the cluster to fill in.",
                count(unset.len(), "attribute"),
                list(unset.iter().map(|name| format!("`{name}`")))
            ),
        };
        event.says(sentence).before(before).after(after)
    });
}
