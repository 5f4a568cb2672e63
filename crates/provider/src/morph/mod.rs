//! Morph: the manifest is converted to the schema's type.
//!
//! The walk gathers [`Complaint`]s and stops at the first error, to which each enclosing collection then adds a
//! link. How they are printed, which differs by release, is left to [`wording`].

mod scalar;
mod wording;

use std::collections::BTreeMap;

use morphscope_cty::{Data, Name, Path, Step, Type, Value};
use morphscope_trace::words::{a_type, capital, count};
use morphscope_trace::{Effect, Rule};
pub(crate) use wording::Occasion;

use crate::call::{Call, Outcome, Stop};
use crate::fault::Fault;
use crate::release::Change;
use crate::tftypes::{GoError, empty_tuple, entries_of, object_like, put};

/// Converts the value at the call's path. `None` means that it complained, in the words of the occasion.
pub(crate) fn morph(call: &mut Call<'_>, value: &Value, ty: &Type, occasion: Occasion) -> Outcome<Option<Value>> {
    let mut walk = Morph { complaints: Vec::new() };
    let morphed = match walk.value(call, value, ty) {
        Ok(morphed) if walk.complaints.is_empty() => return Ok(Some(morphed)),
        Err(Halt::Panic(message)) => return Err(Stop::Panic(message)),
        other => other.ok(),
    };
    // Warnings alone do not stop the check of a stored object. Elsewhere they do.
    let tolerated = morphed.clone().filter(|_| occasion == Occasion::StoredObject);
    if morphed.is_some() && tolerated.is_none() {
        call.at_path(walk.complaints[0].path.clone(), |call| call.blame(Fault::Undeclared));
    }
    wording::print(call, &walk.complaints, occasion)?;
    Ok(tolerated)
}

struct Complaint {
    path: Path,
    about: About,
}

enum About {
    Undeclared,
    /// The value itself, with what Go's `strconv` said of it if it was asked.
    Value {
        value: Value,
        wanted: Type,
        reason: Reason,
    },
    Misfit(GoError),
    /// An element of a collection of the first type did not convert for one of the second.
    Element(Type, Type),
}

enum Reason {
    Unknown,
    Incompatible,
    Unparsable(String),
    Length,
}

enum Halt {
    Complained,
    Panic(String),
}

type Morphed<T = Value> = Result<T, Halt>;

struct Morph {
    complaints: Vec<Complaint>,
}

impl Morph {
    fn value(&mut self, call: &mut Call<'_>, value: &Value, wanted: &Type) -> Morphed {
        let morphed = match value.data() {
            Data::Null if value.ty() == wanted || !call.has(Change::TypedNulls) => value.clone(),
            Data::Null => {
                keep(call, value, Value::null(wanted.clone()), Rule::NullTyped, "is null, and takes the schema's type")
            }
            Data::Unknown if value.ty().is_dynamic() => {
                let effect = if wanted.is_dynamic() { Effect::Kept } else { Effect::Warning };
                call.note(Rule::UntypedUnknownPassed, effect, |here, event| {
                    let sentence = format!(
                        "{here} is an unknown of no type. It is passed on without becoming {}.",
                        a_type(wanted)
                    );
                    event.says(capital(&sentence)).before(value).after(value)
                });
                value.clone()
            }
            _ if value.ty().is_primitive() && value.ty() == wanted => {
                keep(call, value, value.clone(), Rule::SameType, "has the schema's type already")
            }
            _ if is_same_collection(value.ty(), wanted) && !call.has(Change::TypedCollectionsMorphed) => keep(
                call,
                value,
                value.clone(),
                Rule::TypedCollectionPassed,
                "is a typed collection, and is passed on unchecked",
            ),
            Data::Unknown => return Err(self.refuse(call, value, wanted, Reason::Unknown)),
            _ if wanted.is_dynamic() => {
                keep(call, value, value.clone(), Rule::FreeFormPassed, "is free-form, and is passed on as written")
            }
            Data::Seq(_) if wanted.is_sequence() => self.collection(call, value, wanted)?,
            Data::Map(_) if wanted.is_mapping() => self.collection(call, value, wanted)?,
            _ => scalar::convert(call, value, wanted)?.map_err(|reason| self.refuse(call, value, wanted, reason))?,
        };
        Ok(morphed.with_origin(value.origin()))
    }

    fn collection(&mut self, call: &mut Call<'_>, value: &Value, wanted: &Type) -> Morphed {
        if let Type::Tuple(types) = wanted {
            let is_stretched = types.len() == 1 && matches!(value.ty(), Type::Tuple(_));
            if types.len() != value.members().count() && !is_stretched {
                return Err(self.refuse(call, value, wanted, Reason::Length));
            }
        }
        let has_entries =
            matches!((value.ty(), wanted), (Type::Map(_), Type::Map(_))) && value.members().next().is_some();
        if has_entries && !call.has(Change::TypedMapsKeepEntries) {
            let emptied = Value::new(wanted.clone(), Data::Map(BTreeMap::new()));
            call.note(Rule::TypedMapEmptied, Effect::Warning, |here, event| {
                event
                    .says(format!("This release loses every entry of the typed map {here}."))
                    .before(value)
                    .after(&emptied)
            });
            return Ok(emptied);
        }
        let earlier = self.complaints.len();
        let members = self.members(call, value, wanted)?;
        let built = self.assemble(call, value, wanted, members);
        if let Err(error) = built {
            if !call.has(Change::MorphMisfitsReported) {
                return Err(Halt::Panic(error.text));
            }
            self.complaints.truncate(earlier);
            return Err(self.complain(call, About::Misfit(error)));
        }
        if self.complaints.len() > earlier && !passes_warnings_up(call, value.ty(), wanted) {
            for Complaint { path, .. } in self.complaints.drain(earlier..) {
                call.at_path(path, |call| {
                    call.note(Rule::UndeclaredDropped, Effect::Warning, |here, event| {
                        event.says(format!(
                            "The warning about {here} is thrown away here, so that value is lost without a message."
                        ))
                    });
                });
            }
        }
        built.map_err(|error| Halt::Panic(error.text)).inspect(|built| note_collection(call, value, built))
    }

    fn members(&mut self, call: &mut Call<'_>, value: &Value, wanted: &Type) -> Morphed<Data> {
        let mut data = if wanted.is_mapping() { Data::Map(BTreeMap::new()) } else { Data::Seq(Vec::new()) };
        for (step, member) in entries_of(value, &mut call.order) {
            let (step, ty) = match (step, wanted) {
                (Step::Attr(name) | Step::Key(name), Type::Map(element)) => (Step::Key(name), Some(&**element)),
                (Step::Index(index), Type::Tuple(types)) => (Step::Index(index), types.get(index).or(types.first())),
                (step, Type::Object(types)) => (step.clone(), step.name().and_then(|name| types.get(name))),
                (step, _) => (step, wanted.element()),
            };
            let morphed = call.at(step.clone(), |call| {
                let earlier = self.complaints.len();
                let morphed = match ty {
                    Some(ty) => self.value(call, member, ty).map(Some),
                    None => self.undeclared(call, member),
                };
                // One release takes a warning for an error, unless it is building an object.
                let is_alarmed = self.complaints.len() > earlier && wanted.attributes().is_none();
                match morphed {
                    Ok(_) if is_alarmed && !call.has(Change::UndeclaredWarns) => {
                        call.at_path(self.complaints[earlier].path.clone(), |call| call.blame(Fault::Undeclared));
                    }
                    Err(Halt::Complained) => {}
                    other => return other,
                }
                Err(self.complain(call, About::Element(value.ty().clone(), wanted.clone())))
            })?;
            if let Some(morphed) = morphed {
                put(&mut data, step, morphed);
            }
        }
        Ok(data)
    }

    fn assemble(&self, call: &mut Call<'_>, value: &Value, wanted: &Type, members: Data) -> Result<Value, GoError> {
        match (members, wanted) {
            // Only an object is completed with nulls. A map that stands for an object must have every attribute.
            (Data::Map(mut members), Type::Object(types)) if value.ty().attributes().is_some() => {
                let absent = |(name, _): &(&Name, &Type)| !members.contains_key(*name);
                let nulls: Vec<_> =
                    types.iter().filter(absent).map(|(name, ty)| (name.clone(), Value::null(ty.clone()))).collect();
                members.extend(nulls);
                Ok(object_like(wanted, members))
            }
            (Data::Seq(elements), Type::Tuple(types)) if matches!(value.ty(), Type::Tuple(_)) => {
                let declared = Type::tuple(types.iter().cycle().take(elements.len()).cloned());
                let own = Value::tuple(elements);
                if *own.ty() == declared || call.has(Change::TuplesTakeMemberTypes) {
                    return Ok(own);
                }
                call.try_build(&declared, own.data().clone())
            }
            (members, Type::List(element) | Type::Map(element)) => {
                empty_tuple::check_built(call, &members, element)?;
                call.try_build(wanted, members)
            }
            (members, _) => call.try_build(wanted, members),
        }
    }

    fn undeclared(&mut self, call: &mut Call<'_>, member: &Value) -> Morphed<Option<Value>> {
        let halt = self.complain(call, About::Undeclared);
        if !call.has(Change::DiagnosticChains) {
            call.blame(Fault::Undeclared);
            return Err(halt);
        }
        call.note(Rule::UndeclaredAttribute, Effect::Warning, |here, event| {
            event.says(format!("The schema has no attribute {here}, so it is dropped with a warning.")).before(member)
        });
        Ok(None)
    }

    fn refuse(&mut self, call: &mut Call<'_>, value: &Value, wanted: &Type, reason: Reason) -> Halt {
        let subjects = || (value.clone(), wanted.clone());
        let (value, wanted) = subjects();
        call.blame(match reason {
            Reason::Unknown => Fault::TypedUnknown { value, wanted },
            Reason::Incompatible => Fault::Incompatible { value, wanted },
            Reason::Unparsable(_) => Fault::Unparsable { value, wanted },
            Reason::Length => Fault::TupleLength { value, wanted },
        });
        let (value, wanted) = subjects();
        // Some releases crash while they word this error.
        let is_typed_collection = matches!(reason, Reason::Incompatible) && value.ty().is_collection();
        if is_typed_collection && call.has(Change::DiagnosticChains) && !call.has(Change::ActualTypeNamed) {
            return Halt::Panic("runtime error: invalid memory address or nil pointer dereference".to_owned());
        }
        self.complain(call, About::Value { value, wanted, reason })
    }

    fn complain(&mut self, call: &Call<'_>, about: About) -> Halt {
        self.complaints.push(Complaint { path: call.path.clone(), about });
        Halt::Complained
    }
}

fn is_same_collection(one: &Type, other: &Type) -> bool {
    one.is_collection() && one.kind() == other.kind()
}

/// Whether a collection that converts well hands on the warnings of its members.
fn passes_warnings_up(call: &Call<'_>, from: &Type, to: &Type) -> bool {
    match (from, to) {
        (Type::Object(_), Type::Object(_)) => true,
        (Type::List(_), _) => false,
        _ => call.has(Change::UndeclaredWarns) && !call.has(Change::CollectionsDropWarnings),
    }
}

fn keep(call: &mut Call<'_>, value: &Value, kept: Value, rule: Rule, predicate: &str) -> Value {
    call.note(rule, Effect::Kept, |here, event| {
        event.says(capital(&format!("{here} {predicate}."))).before(value).after(&kept)
    });
    kept
}

fn note_collection(call: &mut Call<'_>, value: &Value, built: &Value) {
    let (from, to) = (value.ty().kind(), built.ty().kind());
    let filled = built.members().count().saturating_sub(value.members().count());
    let (rule, effect) =
        if from == to { (Rule::MembersConverted, Effect::Kept) } else { (Rule::CollectionConverted, Effect::Changed) };
    call.note(rule, effect, |here, event| {
        let sentence = match built.ty() {
            _ if from != to => {
                format!("{here} is written as {}, and becomes {}.", a_type(value.ty()), a_type(built.ty()))
            }
            Type::Tuple(_) => format!("{here} stays {}, each element with a type of its own.", a_type(built.ty())),
            _ if filled > 0 => format!("{here} is completed with {}.", count(filled, "null attribute")),
            _ => format!("{here} stays {}.", a_type(built.ty())),
        };
        event.says(capital(&sentence)).before(value).after(built)
    });
}
