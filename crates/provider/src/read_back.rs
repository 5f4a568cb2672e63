//! Read back: from the API server's object to the value that goes into the state.

use std::collections::BTreeMap;

use morphscope_cty::{Data, Name, Number, Step, Type, Value};
use morphscope_trace::words::{a_type, capital, short};
use morphscope_trace::{Effect, Rule};
use serde_json::Value as Json;

use crate::backfill::backfill;
use crate::call::{Call, Outcome, Stop};
use crate::fault::Fault;
use crate::plan::resolved;
use crate::release::Change;
use crate::resolve::{Hint, Target};
use crate::tftypes::{GoError, Misfit, entries_of, object_like, put, type_text, unknowns_to_null, wire};

/// The fields of `metadata` that change with every write, and are never stored.
const SERVER_FIELDS: [&str; 6] =
    ["uid", "creationTimestamp", "resourceVersion", "generation", "selfLink", "managedFields"];

/// An object without `status` and without the metadata that the provider never stores.
pub fn without_server_fields(object: &Json) -> Json {
    let mut object = object.clone();
    if let Some(fields) = object.as_object_mut() {
        fields.remove("status");
    }
    if let Some(metadata) = object.get_mut("metadata").and_then(Json::as_object_mut) {
        metadata.retain(|name, _| !SERVER_FIELDS.contains(&name.as_str()));
    }
    object
}

/// `after_apply` is false for a refresh, which words its errors differently.
pub(crate) fn read_back(call: &mut Call<'_>, target: &Target, object: &Json, after_apply: bool) -> Outcome<Value> {
    let ty = resolved(call, target)?;
    let answer = Value::from_json(&without_server_fields(object));
    let mut converted = Reader { target }.value(call, &answer, ty);
    if after_apply && converted.is_err() && call.has(Change::ReadBackDiagnostic) {
        converted = call.word(converted, "Conversion from Unstructured to tftypes.Value failed");
    }
    let converted = converted?;
    let filled = call.quietly(|call| backfill(call, &converted, ty, false))?;
    // Only a pinned type can leave a member that does not fit, and this is where the provider finds out.
    if filled.ty() != converted.ty() && !call.has(Change::ConcreteObjects) {
        recheck(call, &filled)?;
    }
    let stored = wire::send(call, &unknowns_to_null(&filled))?;
    call.note(Rule::ObjectRead, Effect::Changed, |_, event| {
        let sentence = if target.is_structured() {
            "The object takes the schema's type. What it lacks is null, and `status` and the server's own metadata are dropped."
        } else {
            "Without a schema, the object's type is read off its JSON. `status` and the server's own metadata are dropped."
        };
        event.says(sentence).before(&answer).after(&stored)
    });
    Ok(stored)
}

fn recheck(call: &mut Call<'_>, value: &Value) -> Outcome<()> {
    for (step, member) in entries_of(value, &mut call.order) {
        call.at(step, |call| recheck(call, member))?;
    }
    call.check_members(value.ty(), value.data()).map_err(|error| Stop::Panic(error.text))
}

struct Reader<'a> {
    target: &'a Target,
}

impl Reader<'_> {
    /// `json` is plain JSON as a value: tuples, objects and nulls of no type.
    fn value(&self, call: &mut Call<'_>, json: &Value, ty: &Type) -> Outcome<Value> {
        match (json.data(), ty) {
            (Data::Null, _) => Ok(Value::null(ty.clone())),
            (Data::Number(number), Type::Number | Type::Dynamic) => Ok(Value::number(as_go_reads(number))),
            (Data::Number(number), Type::String) => self.number_as_string(call, json, number),
            (Data::String(_), Type::String | Type::Dynamic) | (Data::Bool(_), Type::Bool | Type::Dynamic) => {
                Ok(json.clone())
            }
            (Data::String(text), Type::Number) => text.parse::<i64>().map(Value::number).map_err(|_| {
                call.blame(Fault::Unreadable { value: json.clone(), wanted: Type::Number });
                let quoted = morphscope_cty::go_quote(text);
                Stop::Error(GoError::plain(format!("strconv.Atoi: parsing {quoted}: invalid syntax")))
            }),
            (Data::Seq(_) | Data::Map(_), Type::Dynamic) => Ok(free_form(json)),
            (Data::Seq(elements), Type::Tuple(types)) => self.tuple(call, elements, types),
            (Data::Seq(_), Type::List(element)) | (Data::Map(_), Type::Map(element)) => {
                self.uniform(call, json, element)
            }
            (Data::Map(members), Type::Object(types)) => self.object(call, members, ty, types),
            _ => Err(unreadable(call, json, ty)),
        }
    }

    fn number_as_string(&self, call: &mut Call<'_>, json: &Value, number: &Number) -> Outcome<Value> {
        if number.to_i64().is_none() || self.target.hint(&call.path, call.behaviour) != Some(Hint::IntOrString) {
            return Err(unreadable(call, json, &Type::String));
        }
        let text = Value::string(number.to_string());
        call.note(Rule::ReadAsString, Effect::Changed, |here, event| {
            event
                .says(capital(&format!("{here} is an int-or-string, so it is stored as {}.", short(&text))))
                .before(json)
                .after(&text)
        });
        Ok(text)
    }

    fn tuple(&self, call: &mut Call<'_>, elements: &[Value], types: &[Type]) -> Outcome<Value> {
        let typed = elements.iter().zip(types.iter().cycle()).enumerate();
        let read = typed.map(|(index, (element, ty))| {
            self.member(call, Step::Index(index), element, ty, |error| {
                format!("cannot convert list element [{index}] to '{}': {error}", type_text(ty))
            })
        });
        let tuple = Value::tuple(read.collect::<Outcome<_>>()?);
        call.note(Rule::ReadAsTuple, Effect::Changed, |here, event| {
            event.says(capital(&format!("{here} comes back as {}.", a_type(tuple.ty())))).after(&tuple)
        });
        Ok(tuple)
    }

    /// A list or a map, which takes the type of whichever element is read first.
    fn uniform(&self, call: &mut Call<'_>, json: &Value, element: &Type) -> Outcome<Value> {
        let is_map = json.ty().is_mapping();
        let (mut data, mut first) = (json.data().clone(), None::<Type>);
        for (step, member) in entries_of(json, &mut call.order) {
            let step = match step {
                Step::Attr(key) if call.has(Change::IntOrStringHint) => Step::Key(key),
                other => other,
            };
            let read = self.member(call, step.clone(), member, element, |error| match is_map {
                true => format!("cannot convert map element '{}' to '{error}': err", type_text(element)),
                false => format!("cannot convert list element value: {error}"),
            })?;
            let first = first.get_or_insert_with(|| read.ty().clone());
            if first != read.ty() && (first.kind() != read.ty().kind() || !call.has(Change::LooseTypeChecks)) {
                let text = format!(
                    "conflicting {} element type: {}",
                    if is_map { "map" } else { "list" },
                    type_text(read.ty())
                );
                return Err(call.at(step.clone(), |call| {
                    call.blame(Fault::Misfit(Misfit::Mixed { step, member: read, first: first.clone() }));
                    Stop::Error(GoError::twice_at(&call.path, text, call.behaviour))
                }));
            }
            put(&mut data, step, read);
        }
        let element = first.unwrap_or_else(|| element.clone());
        call.build(&if is_map { Type::map(element) } else { Type::list(element) }, data)
    }

    fn object(
        &self,
        call: &mut Call<'_>,
        members: &BTreeMap<Name, Value>,
        ty: &Type,
        types: &BTreeMap<Name, Type>,
    ) -> Outcome<Value> {
        let mut read = BTreeMap::new();
        for (name, ty) in call.order.of(types) {
            let word = |error| format!("cannot convert map element value: {error}");
            let member = members.get(name).map(|member| self.member(call, Step::Attr(name.clone()), member, ty, word));
            read.insert(name.clone(), member.transpose()?.unwrap_or_else(|| Value::null(ty.clone())));
        }
        for (name, member) in members.iter().filter(|(name, _)| !types.contains_key(*name)) {
            call.at(Step::Attr(name.clone()), |call| {
                call.note(Rule::UndeclaredNotRead, Effect::Changed, |here, event| {
                    event.says(format!("The schema has no attribute {here}, so it is not stored.")).before(member)
                });
            });
        }
        Ok(object_like(ty, read))
    }

    fn member(
        &self,
        call: &mut Call<'_>,
        step: Step,
        json: &Value,
        ty: &Type,
        word: impl FnOnce(GoError) -> String,
    ) -> Outcome<Value> {
        call.at(step, |call| {
            self.value(call, json, ty).map_err(|stop| match stop {
                Stop::Error(error) => Stop::Error(GoError::twice_at(&call.path, word(error), call.behaviour)),
                other => other,
            })
        })
    }
}

/// Go reads a JSON number as an `int64` if it can, and else as a `float64`.
fn as_go_reads(number: &Number) -> Number {
    number.to_i64().map_or_else(|| Number::from_f64(number.to_f64().0), Number::from_i64)
}

fn free_form(json: &Value) -> Value {
    json.as_number().map_or_else(|| json.map_members(free_form), |number| Value::number(as_go_reads(number)))
}

fn unreadable(call: &mut Call<'_>, json: &Value, ty: &Type) -> Stop {
    let go_type = match json.data() {
        Data::Number(number) if number.to_i64().is_none() => "float64",
        // Old releases misspell it, and for a while did so only for a string.
        Data::Number(_) if !call.has(Change::IntOrStringHint) => "in64",
        Data::Number(_) if *ty == Type::String && !call.has(Change::IntOrStringByFormat) => "in64",
        Data::Number(_) => "int64",
        Data::Seq(_) => "[]interface{}",
        Data::Map(_) => "map[string]interface{}",
        _ => json.ty().kind(),
    };
    call.blame(Fault::Unreadable { value: json.clone(), wanted: ty.clone() });
    let text = format!("cannot convert payload from \"{go_type}\" to \"{}\"", type_text(ty));
    Stop::Error(GoError::twice_at(&call.path, text, call.behaviour))
}
