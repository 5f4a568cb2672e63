//! From a value to the JSON that is sent.

use morphscope_cty::{Data, Number, Type, Value};
use morphscope_trace::words::{capital, short};
use morphscope_trace::{Effect, Rule};
use serde_json::{Map, Value as Json};

use crate::call::Call;
use crate::fault::Fault;
use crate::release::Change;
use crate::resolve::{Hint, Target};
use crate::tftypes::{GoError, entries_of, find, path_text, type_text};

/// The request for a planned object. `manifest` tells the empty objects that were meant from those of backfill.
pub(crate) fn request(call: &mut Call<'_>, target: &Target, object: &Value, manifest: &Value) -> Result<Json, GoError> {
    Ok(Payload { planned: Some((target, manifest)) }.value(call, object)?.unwrap_or_else(|| Map::new().into()))
}

/// The request for a manifest as it is written, as a dry run sends it.
pub(crate) fn literal(call: &mut Call<'_>, manifest: &Value) -> Result<Json, GoError> {
    Ok(call.quietly(|call| Payload { planned: None }.value(call, manifest))?.unwrap_or_default())
}

struct Payload<'a> {
    planned: Option<(&'a Target, &'a Value)>,
}

impl Payload<'_> {
    /// `None` is left out of its parent.
    fn value(&self, call: &mut Call<'_>, value: &Value) -> Result<Option<Json>, GoError> {
        match value.data() {
            Data::Null | Data::Unknown => {
                self.note_left_out(call, value);
                Ok(None)
            }
            Data::Bool(flag) => Ok(Some(Json::Bool(*flag))),
            Data::Number(number) => number_json(call, number).map(Some).map_err(|why| refuse(call, value, why)),
            Data::String(text) => Ok(Some(self.string(call, value, text))),
            Data::Seq(_) if matches!(value.ty(), Type::Set(_)) => {
                Err(refuse(call, value, &format!("cannot convert value of unknown type ({})", type_text(value.ty()))))
            }
            Data::Seq(_) | Data::Map(_) => self.collection(call, value),
        }
    }

    fn string(&self, call: &mut Call<'_>, value: &Value, text: &str) -> Json {
        let is_hinted = |(target, _): (&Target, _)| target.hint(&call.path, call.behaviour) == Some(Hint::IntOrString);
        let Some(integer) = text.parse::<i64>().ok().filter(|_| self.planned.is_some_and(is_hinted)) else {
            return text.into();
        };
        let effect = if integer.to_string() == text { Effect::Changed } else { Effect::Warning };
        call.note(Rule::SentAsInteger, effect, |here, event| {
            let sentence =
                format!("{here} is an int-or-string, so {} is sent as the number `{integer}`.", short(value));
            event.says(capital(&sentence)).before(value).after(Value::number(integer))
        });
        integer.into()
    }

    fn collection(&self, call: &mut Call<'_>, value: &Value) -> Result<Option<Json>, GoError> {
        let (mut elements, mut entries) = (Vec::new(), Map::new());
        for (step, member) in entries_of(value, &mut call.order) {
            let name = step.name().cloned();
            let json = call.at(step, |call| {
                self.value(call, member).map_err(|error| {
                    let part = if name.is_some() { ": cannot convert map" } else { " cannot convert list" };
                    let text = format!("[{}]{part} element to Unstructured: {error}", path_text(&call.path));
                    GoError::at(&call.path, text, call.behaviour)
                })
            })?;
            match name {
                Some(name) => entries.extend(json.map(|json| (name.to_string(), json))),
                None => elements.extend(json),
            }
        }
        let is_empty = elements.is_empty() && entries.is_empty();
        let json = if value.ty().is_mapping() { entries.into() } else { elements.into() };
        Ok((!is_empty || self.keeps_empty(call, value)).then_some(json))
    }

    /// Whether a collection with nothing to send in it is sent itself.
    fn keeps_empty(&self, call: &mut Call<'_>, value: &Value) -> bool {
        let configured = self.planned.map(|(_, manifest)| find(manifest, &call.path));
        let is_meant = value.ty().is_sequence() || configured.is_none_or(|configured| configured.is_some());
        let has_no_members = value.members().next().is_none();
        let is_kept =
            if is_meant == has_no_members || !call.has(Change::EmptyObjectsSent) { has_no_members } else { is_meant };
        let Some(written) = self.written(call).filter(|_| value.ty().is_mapping()) else { return is_kept };
        let (rule, effect, fate) = match (is_kept, written.is_null()) {
            (true, true) => (
                Rule::NullSentAsEmpty,
                Effect::Warning,
                "is an explicit null where an object belongs, and is sent as `{}`",
            ),
            (true, false) => (
                Rule::EmptyObjectSent,
                Effect::Kept,
                "has no member set, and is sent as `{}` since the manifest has it",
            ),
            (false, true) => (Rule::NullNotSent, Effect::Kept, "is null, so it is not sent"),
            (false, false) => (
                Rule::EmptyObjectNotSent,
                Effect::Warning,
                "has no member set, and is left out although the manifest has it",
            ),
        };
        call.note(rule, effect, |here, event| event.says(capital(&format!("{here} {fate}."))).before(written));
        is_kept
    }

    fn note_left_out(&self, call: &mut Call<'_>, value: &Value) {
        let Some(written) = self.written(call) else { return };
        let is_element = call.path.last().is_some_and(|step| step.name().is_none());
        let (rule, effect, fate) = match written.is_null() {
            true if is_element => {
                (Rule::NullElementNotSent, Effect::Warning, "is null, so the list is sent without it")
            }
            true => (Rule::NullNotSent, Effect::Changed, "is null, so it is not sent"),
            false => (
                Rule::ConfiguredValueNotSent,
                Effect::Warning,
                "is configured, but is not sent: the plan has no value for it",
            ),
        };
        call.note(rule, effect, |here, event| {
            event.says(capital(&format!("{here} {fate}."))).before(written).after(value)
        });
    }

    /// What the user wrote at the present path, for the trace alone.
    fn written(&self, call: &Call<'_>) -> Option<&Value> {
        self.planned.filter(|_| call.is_traced())?.1.at(&call.path)
    }
}

fn number_json(call: &Call<'_>, number: &Number) -> Result<Json, &'static str> {
    if number.is_integer() {
        return number.to_i64().map(Json::from).ok_or("inexact integer approximation when converting number value at:");
    }
    match number.to_f64() {
        (_, false) if !call.has(Change::FractionsSent) => {
            Err("inexact float approximation when converting number value")
        }
        // Go writes a whole double without a fraction, and the server then reads an integer.
        (float, _) if float.fract() == 0.0 && float.abs() < 1e18 => Ok(Json::from(float as i64)),
        (float, _) => serde_json::Number::from_f64(float).map(Json::Number).ok_or("json: unsupported value: +Inf"),
    }
}

fn refuse(call: &mut Call<'_>, value: &Value, why: &str) -> GoError {
    call.blame(Fault::Unsendable(value.clone()));
    GoError::twice_at(&call.path, why, call.behaviour)
}
