//! Secrets among typed values: what a plan or a state marks sensitive, and what a configuration evaluates to.

use morphscope_cty::{Data, Value};
use morphscope_syntax::Source;
use morphscope_terraform::read::{Plan, State};

use crate::secret::{Found, Secrecy};

/// The input may be a plan, a state or neither.
pub fn find_in_input(source: &Source, found: &mut Vec<Found>) {
    let state = match Plan::read(source) {
        Ok(plan) => {
            plan.variables.iter().for_each(|(name, value)| walk(value, name, None, found));
            let sides = plan.changes.iter().flat_map(|change| [change.before(), change.after()]);
            sides.flatten().for_each(|value| find_in_value(&value, found));
            plan.prior_state
        }
        Err(_) => State::read(source).unwrap_or_default(),
    };
    state.resources.iter().flat_map(|resource| resource.values()).for_each(|value| find_in_value(&value, found));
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
