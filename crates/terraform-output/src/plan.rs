//! The plan as Terraform shows it to people. It hides what does not change, and says nothing of references.

use std::ops::RangeInclusive;

use morphscope_cty::{Path, Type, Value};
use serde_json::{Value as Json, json};

use super::plain::Plain;
use super::plan_values::{Reader, split_sign};
use morphscope_terraform::{Action, Address, Mode};

#[derive(Clone, Debug, Default)]
pub struct ShownPlan {
    pub changes: Vec<ShownChange>,
    /// What it lists as changed outside Terraform.
    pub drift: Vec<ShownChange>,
}

#[derive(Clone, Debug)]
pub struct ShownChange {
    pub address: Address,
    pub action: Action,
    /// As plan JSON's `action_reason` puts it.
    pub reason: Option<&'static str>,
    /// Objects and tuples, without what the plan hides. Null where the resource is absent.
    pub before: Value,
    pub after: Value,
    /// The places that force a replacement, by their names alone.
    pub forced_at: Vec<Path>,
    /// The attributes and blocks of which a part is hidden or was cut off.
    pub partial: Vec<String>,
    pub lines: RangeInclusive<usize>,
}

const HEADERS: [(&str, Option<Action>); 9] = [
    (" will be created", Some(Action::Create)),
    (" will be updated in-place", Some(Action::Update)),
    (" will be read during apply", Some(Action::Read)),
    (" will be destroyed", Some(Action::Delete)),
    (" must be replaced", Some(Action::DeleteThenCreate)),
    (" will be replaced", Some(Action::DeleteThenCreate)),
    // Drift and moves are shown like changes.
    (" has changed", None),
    (" has been ", None),
    (" has moved to", None),
];

const REASONS: [(&str, &str); 4] = [
    ("depends on a resource or a module with changes pending", "read_because_dependency_pending"),
    ("config refers to values not yet known", "read_because_config_unknown"),
    ("is tainted", "replace_because_tainted"),
    ("as requested", "replace_by_request"),
];

/// An excerpt starts at most this far above its first changed value.
const MOST_LINES_ABOVE: usize = 12;

impl ShownPlan {
    pub fn read(plain: &Plain) -> ShownPlan {
        let mut plan = ShownPlan::default();
        let mut reader = Reader::new(plain.lines());
        let (mut header, mut reason) = (None, None);
        while let Some(line) = reader.next_line() {
            let (sign, text) = split_sign(line.text);
            if let Some(comment) = text.strip_prefix("# ") {
                let named = Address::parse_prefix(comment).and_then(|(address, rest)| {
                    Some((address, HEADERS.iter().find(|(words, _)| rest.contains(words))?.1, line.number))
                });
                if named.is_some() {
                    (header, reason) = (named, None);
                }
                reason = reason.or(REASONS.iter().find(|(words, _)| comment.contains(words)).map(|reason| reason.1));
                continue;
            }
            let opened = opening(text);
            let header = if text.is_empty() { continue } else { header.take() };
            let Some(local) = opened else { continue };
            let (address, action, start) = match header.filter(|(address, ..)| address.local() == local.local()) {
                Some(header) => header,
                None if sign.is_empty() => continue,
                None => (local, action_of(sign), line.number),
            };
            let body = reader.resource();
            let is_drift = action.is_none();
            let list = if is_drift { &mut plan.drift } else { &mut plan.changes };
            let action = if sign == "+/-" { Action::CreateThenDelete } else { action.unwrap_or(Action::Update) };
            let absent = || Value::null(Type::Dynamic);
            list.push(ShownChange {
                before: if matches!(action, Action::Create | Action::Read) { absent() } else { body.before },
                after: if action == Action::Delete { absent() } else { body.after },
                reason: if is_drift { Some(ShownChange::DRIFT) } else { reason.take() },
                forced_at: body.forced_at,
                partial: body.partial,
                lines: start..=body.last_line.max(line.number),
                address,
                action,
            });
        }
        plan
    }

    /// Lines of a change that were quoted without their resource. It is given this type, and no name.
    pub fn excerpt(plain: &Plain, type_name: &str) -> Option<ShownChange> {
        let is_telling = |text: &str| {
            text.contains("# forces replacement") || text.contains(" -> ") || text.ends_with("(known after apply)")
        };
        let signed = plain.lines().filter(|line| !split_sign(line.text).0.is_empty() && line.text.contains(['=', '{']));
        let first = signed.clone().find(|line| is_telling(line.text))?.number;
        let start = signed.map(|line| line.number).find(|number| number + MOST_LINES_ABOVE >= first)?;
        let body = Reader::new(plain.lines().skip_while(|line| line.number < start)).resource();
        Some(ShownChange {
            address: Address {
                modules: Vec::new(),
                mode: Mode::Managed,
                type_name: type_name.to_owned(),
                name: String::new(),
                key: String::new(),
            },
            action: if body.forced_at.is_empty() { Action::Update } else { Action::DeleteThenCreate },
            reason: None,
            before: body.before,
            after: body.after,
            forced_at: body.forced_at,
            partial: body.partial,
            lines: start..=body.last_line,
        })
    }

    /// What was shown, in the form of `terraform show -json`. Of a resource that is shown twice, the first counts.
    pub fn to_json(&self) -> Json {
        let mut seen = std::collections::HashSet::new();
        let changes = self.changes.iter().filter(|change| seen.insert(&change.address));
        json!({"format_version": "1.2", "resource_changes": changes.map(ShownChange::to_json).collect::<Vec<_>>()})
    }
}

impl ShownChange {
    /// The reason of a change that was made outside Terraform, and is no part of the plan.
    pub const DRIFT: &str = "drift";

    fn to_json(&self) -> Json {
        let mut forcing =
            Vec::from_iter(self.forced_at.iter().filter_map(|path| Some([&**path.steps().first()?.name()?])));
        forcing.dedup();
        json!({
            "address": self.address.to_string(),
            "mode": if self.address.mode == Mode::Data { "data" } else { "managed" },
            "type": self.address.type_name,
            "name": self.address.name,
            "action_reason": self.reason,
            "change": {
                "actions": self.action.words(),
                "before": self.before.to_plan_json(),
                "after": self.after.to_plan_json(),
                "after_unknown": self.after.unknown_mask(),
                "replace_paths": forcing,
            },
        })
    }
}

/// Reads `resource "type" "name" {`.
fn opening(text: &str) -> Option<Address> {
    let prefix = if text.starts_with("data \"") { "data." } else { text.starts_with("resource \"").then_some("")? };
    let mut parts = text.split('"').skip(1);
    let (type_name, name, rest) = (parts.next()?, parts.nth(1)?, parts.next()?);
    rest.trim_start().starts_with('{').then(|| Address::parse(&format!("{prefix}{type_name}.{name}")))?
}

fn action_of(sign: &str) -> Option<Action> {
    Some(match sign {
        "+" => Action::Create,
        "-" => Action::Delete,
        "<=" => Action::Read,
        "-/+" | "+/-" => Action::DeleteThenCreate,
        _ => Action::Update,
    })
}
