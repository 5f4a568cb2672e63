//! The arguments that say how to apply, and not what: `field_manager`, `timeouts`, `wait` and `wait_for`.

use std::collections::BTreeMap;

use morphscope_cty::{Name, Value, go_quote};
use morphscope_trace::Diagnostic;
use morphscope_trace::words::code;

use crate::call::Call;
use crate::fault::Fault;
use crate::release::Change;

/// The arguments as the state has them, where a block is a list of objects. What is unset or empty is left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings(Value);

impl Default for Settings {
    fn default() -> Settings {
        Settings(Value::object([].into()))
    }
}

impl Settings {
    pub const NAMES: [&str; 4] = ["field_manager", "timeouts", "wait", "wait_for"];

    /// Takes them from all the attributes of a resource.
    pub fn among(attributes: &Value) -> Settings {
        let own = Settings::NAMES.into_iter().filter_map(|name| Some((name.into(), attributes.get(name)?.clone())));
        Settings(without_unset(&Value::object(own.collect())))
    }

    pub fn value(&self) -> &Value {
        &self.0
    }

    fn block(&self, name: &str) -> Option<&Value> {
        self.0.get(name)?.members().next()
    }

    pub fn manager(&self) -> Option<&str> {
        self.block("field_manager")?.get("name")?.as_str()
    }

    pub fn forces(&self) -> bool {
        self.block("field_manager").and_then(|it| it.get("force_conflicts")?.as_bool()) == Some(true)
    }

    /// The names of those that differ. A made-up value proves no difference.
    pub fn changes_from(&self, earlier: &Settings) -> impl Iterator<Item = &'static str> {
        Settings::NAMES.into_iter().filter(|name| {
            let now = self.0.get(name);
            now.is_none_or(is_given) && now.map(Value::to_json) != earlier.0.get(name).map(Value::to_json)
        })
    }

    /// The entries of an object or a map that are known text.
    pub(crate) fn texts(holder: Option<&Value>) -> BTreeMap<Name, (&str, &Value)> {
        let entries = holder.and_then(Value::as_map).into_iter().flatten().filter(|(_, value)| is_given(value));
        entries.filter_map(|(name, value)| Some((name.clone(), (value.as_str()?, value)))).collect()
    }

    pub(crate) fn validate(&self, call: &mut Call<'_>) {
        for (name, (text, value)) in &Settings::texts(self.block("timeouts")) {
            if let Some(error) = duration_error(text) {
                call.blame_at(
                    value.origin(),
                    Fault::BadSetting(format!("the timeout {} is not a duration", code(name))),
                );
                call.print(Diagnostic::error(format!("Error parsing timeout for {}", go_quote(name)), error));
            }
        }
        let mut ways = self.block("wait").and_then(Value::as_map).cloned().unwrap_or_default();
        ways.retain(|_, way| is_given(way));
        let ways = call.order.of(&ways);
        if let [_, (_, second), ..] = ways[..] {
            let names: Vec<String> = ways.iter().map(|(name, _)| go_quote(name)).collect();
            call.blame_at(second.origin(), Fault::BadSetting("`wait` has more than one way to wait".to_owned()));
            let detail = format!("You may only set one of {}.", names.join(", "));
            call.print(Diagnostic::error("Invalid wait configuration", detail));
        }
        if self.0.get("wait_for").is_some() && call.has(Change::WaitForDeprecated) {
            let detail = r#"The "wait_for" attribute has been deprecated. Please use the "wait" block instead."#;
            call.print(Diagnostic::warning("Deprecated Attribute", detail));
        }
    }

    /// What the provider is to wait for.
    pub(crate) fn awaited(&self) -> Option<&Value> {
        self.0.get("wait_for").or(self.block("wait"))
    }

    /// The timeout of a create or an update, if it is over before it has begun.
    pub(crate) fn no_time_for(&self, operation: &str) -> Option<&Value> {
        let timeout = self.block("timeouts")?.get(operation).filter(|it| is_given(it))?;
        let is_over =
            |text: &str| text.starts_with('-') || text.contains('0') && !text.contains(|it| ('1'..='9').contains(&it));
        timeout.as_str().is_some_and(is_over).then_some(timeout)
    }
}

pub(crate) fn is_given(value: &Value) -> bool {
    value.made_up_within().is_none()
}

fn without_unset(value: &Value) -> Value {
    let value = value.map_members(without_unset);
    let is_set = |member: &Value| !member.is_null() && member.as_seq().is_none_or(|it| !it.is_empty());
    let Some(members) = value.as_map() else { return value };
    Value::object(members.clone().into_iter().filter(|(_, it)| is_set(it)).collect()).in_place_of(&value)
}

/// Why Go does not read a text as a duration. An empty timeout counts as unset.
fn duration_error(text: &str) -> Option<String> {
    let is_numeric = |letter: char| letter.is_ascii_digit() || letter == '.';
    let (quoted, mut rest) = (go_quote(text), text.strip_prefix(['-', '+']).unwrap_or(text));
    if text.is_empty() || rest == "0" {
        return None;
    }
    loop {
        let (number, after) = rest.split_at(rest.find(|it| !is_numeric(it)).unwrap_or(rest.len()));
        let (unit, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        match unit {
            _ if !number.contains(|it: char| it.is_ascii_digit()) => {
                return Some(format!("time: invalid duration {quoted}"));
            }
            _ if unit.is_empty() || number.matches('.').count() > 1 => {
                return Some(format!("time: missing unit in duration {quoted}"));
            }
            "ns" | "us" | "µs" | "μs" | "ms" | "s" | "m" | "h" if after.is_empty() => return None,
            "ns" | "us" | "µs" | "μs" | "ms" | "s" | "m" | "h" => rest = after,
            _ => return Some(format!("time: unknown unit {} in duration {quoted}", go_quote(unit))),
        }
    }
}
