//! Secrets among typed values: what a plan or a state marks sensitive, and what a configuration evaluates to.

use morphscope_cty::{Data, Value};
use morphscope_syntax::{Source, Span};
use morphscope_terraform::Address;
use morphscope_terraform::read::{Plan, State};

use crate::credential::gives_secret;
use crate::secret::{Found, Secrecy};

/// The input may be a plan, a state or neither.
pub fn find_in_input(source: &Source, found: &mut Vec<Found>) {
    let state = match Plan::read(source) {
        Ok(plan) => {
            plan.variables.iter().for_each(|(name, value)| walk(value, name, None, found));
            for change in &plan.changes {
                [change.before(), change.after()]
                    .iter()
                    .flatten()
                    .for_each(|side| find_in_resource(&change.address, side, found));
            }
            plan.prior_state
        }
        Err(_) => State::read(source).unwrap_or_default(),
    };
    for resource in &state.resources {
        resource.values().iter().for_each(|values| find_in_resource(&resource.address, values, found));
    }
}

/// A state need not mark what its provider's schema calls sensitive.
fn find_in_resource(address: &Address, values: &Value, found: &mut Vec<Found>) {
    find_in_value(values, found);
    for (name, value) in
        values.as_map().into_iter().flatten().filter(|(name, _)| gives_secret(&address.type_name, name))
    {
        walk(value, name, Some(Secrecy::Sensitive), found);
    }
}

/// The expressions that made a Secret's data.
pub fn data_origins(manifest: &Value) -> impl Iterator<Item = (Span, &str)> {
    let data = ["data", "stringData"]
        .into_iter()
        .filter(|_| is_secret(manifest))
        .filter_map(|key| manifest.get(key)?.as_map());
    data.flatten().filter_map(|(name, value)| Some((value.origin()?, &**name)))
}

pub fn find_in_value(value: &Value, found: &mut Vec<Found>) {
    walk(value, "", None, found);
}

/// The strings in a Secret's `data`, which an API server takes only as base64.
pub fn encoded_values(manifest: &Value) -> impl Iterator<Item = String> {
    let data = manifest.get("data").filter(|_| is_secret(manifest));
    data.into_iter().flat_map(Value::members).filter_map(Value::as_str).map(str::to_owned)
}

fn is_secret(object: &Value) -> bool {
    object.get("kind").and_then(Value::as_str) == Some("Secret")
}

fn walk(value: &Value, name: &str, inherited: Option<Secrecy>, found: &mut Vec<Found>) {
    let secrecy = inherited.or(value.is_sensitive().then_some(Secrecy::Sensitive));
    match (value.data(), secrecy) {
        (Data::String(text), Some(secrecy)) => found.push(Found::new(text, secrecy, name)),
        (Data::Number(number), Some(secrecy)) => found.push(Found::new(&number.to_string(), secrecy, name)),
        (Data::Seq(elements), _) => elements.iter().for_each(|element| walk(element, name, secrecy, found)),
        (Data::Map(members), _) => {
            for (key, member) in members {
                match &**key {
                    // One sensitive part can mark a whole manifest, which cannot be replayed without these.
                    "apiVersion" | "kind" => {}
                    "data" | "stringData" if is_secret(value) => walk(member, key, Some(Secrecy::SecretData), found),
                    _ => walk(member, key, secrecy, found),
                }
            }
        }
        _ => {}
    }
}
