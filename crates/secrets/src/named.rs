//! Secrets that their surroundings give away: a Secret's data, a sensitive variable, a key such as `password`.

use std::collections::BTreeSet;

use crate::credential::{gives_secret, is_credential};
use crate::outline::{Group, Outline, Pair};
use crate::secret::{Found, Secrecy};
use crate::template;

/// What a Secret has besides its data.
pub const SECRET_FIELDS: [&str; 6] = ["apiVersion", "immutable", "kind", "metadata", "status", "type"];

/// What is known about the scenario as a whole.
#[derive(Default)]
pub struct Context {
    sensitive_variables: BTreeSet<String>,
    has_config_map: bool,
    has_secret: bool,
}

/// What a group's own pairs say about it.
#[derive(Clone, Copy, Default)]
struct Facts<'a> {
    is_secret: bool,
    is_sensitive: bool,
    /// As in an environment variable or an operation of a JSON Patch.
    name: Option<&'a str>,
}

/// What holds for everything inside a group.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Open,
    /// A type or a schema, whose keys name fields and whose values are keywords.
    Description,
    Secret(Secrecy),
}

impl Context {
    pub fn learn(&mut self, outline: &Outline) {
        for pair in &outline.pairs {
            match (&*pair.key, pair.value.as_str()) {
                ("kind", "ConfigMap") => self.has_config_map = true,
                ("kind", "Secret") => self.has_secret = true,
                ("sensitive" | "ephemeral", "true") => {
                    let header = outline.groups[pair.group].key.strip_prefix("variable ");
                    self.sensitive_variables.extend(header.map(|name| name.trim_matches('"').to_owned()));
                }
                _ => {}
            }
        }
    }

    pub fn has_sensitive_variables(&self) -> bool {
        !self.sensitive_variables.is_empty()
    }

    /// An error names a path, and no kind. So `data` is a Secret's unless all that we see is a ConfigMap.
    fn is_secret_path(&self, key: &str) -> bool {
        let has = |field: &str| key.split(['.', '[']).skip_while(|step| *step != "object").nth(1) == Some(field);
        has("stringData") || (has("data") && (self.has_secret || !self.has_config_map))
    }

    fn is_sensitive_variable(&self, key: &str) -> bool {
        let name = key.rsplit_once("var.").map_or(key, |(_, name)| name);
        self.sensitive_variables.contains(name.split(['.', '[']).next().unwrap_or(name))
    }
}

pub fn find(outline: &Outline, context: &Context, found: &mut Vec<Found>) {
    let mut facts = vec![Facts::default(); outline.groups.len()];
    for pair in &outline.pairs {
        match (&*pair.key, pair.value.as_str()) {
            ("kind", "Secret") => facts[pair.group].is_secret = true,
            ("sensitive" | "ephemeral", "true") => facts[pair.group].is_sensitive = true,
            ("name" | "path", name) => facts[pair.group].name = Some(name),
            _ => {}
        }
    }
    let mut scopes: Vec<Scope> = Vec::with_capacity(outline.groups.len());
    let scope_under = |scopes: &[Scope], holder: usize, key: &str| match scopes[holder] {
        Scope::Open => scope_of_key(key, &outline.groups[holder], facts[holder], context),
        inherited => inherited,
    };
    for group in &outline.groups {
        // A Secret has no other mapping, so one under any other key is its data, misspelt.
        let is_data =
            |parent: usize| facts[parent].is_secret && is_word(&group.key) && !SECRET_FIELDS.contains(&&*group.key);
        scopes.push(match group.parent.map(|parent| (parent, scope_under(&scopes, parent, &group.key))) {
            Some((parent, Scope::Open)) if is_data(parent) => Scope::Secret(Secrecy::SecretData),
            Some((_, scope)) => scope,
            None => Scope::Open,
        });
    }
    for pair in outline.pairs.iter().filter(|pair| !matches!(&*pair.key, "apiVersion" | "kind")) {
        let name = name_of(pair, &outline.groups[pair.group], facts[pair.group]);
        let secrecy = match scope_under(&scopes, pair.group, &pair.key) {
            Scope::Secret(secrecy) => secrecy,
            Scope::Open if pair.sensitive => Secrecy::Sensitive,
            Scope::Open if is_credential(name, &pair.value) => Secrecy::Credential,
            Scope::Open | Scope::Description => continue,
        };
        let runs = template::runs(&pair.value);
        found.extend(template::secret_pieces(&runs).into_iter().map(|piece| Found::new(piece, secrecy, name)));
    }
}

fn scope_of_key(key: &str, holder: &Group, facts: Facts, context: &Context) -> Scope {
    let is_secret = facts.is_secret || holder.key.contains("\"kubernetes_secret");
    match key {
        "type" | "openAPIV3Schema" => Scope::Description,
        "stringData" => Scope::Secret(Secrecy::SecretData),
        "data" | "data_wo" | "binary_data" | "binary_data_wo" if is_secret => Scope::Secret(Secrecy::SecretData),
        "value" | "value_wo" if holder.key.starts_with("set_sensitive") => Scope::Secret(Secrecy::Sensitive),
        _ if holder.parent.is_none() && is_secret_reference(key) => Scope::Secret(Secrecy::Sensitive),
        "default" | "value" if facts.is_sensitive => Scope::Secret(Secrecy::Sensitive),
        _ if key.contains("object.") && context.is_secret_path(key) => Scope::Secret(Secrecy::SecretData),
        _ if holder.parent.is_none() && context.is_sensitive_variable(key) => Scope::Secret(Secrecy::Sensitive),
        _ => Scope::Open,
    }
}

/// A key such as `value` says nothing, and leaves the naming to what is around it.
fn name_of<'a>(pair: &'a Pair, group: &'a Group, facts: Facts<'a>) -> &'a str {
    match &*pair.key {
        "value" | "default" | "constant_value" if facts.name.is_some() || !group.key.is_empty() => {
            facts.name.unwrap_or_else(|| group.key.trim_start_matches("variable ").trim_matches('"'))
        }
        key => key,
    }
}

fn is_word(key: &str) -> bool {
    !key.is_empty() && key.chars().all(crate::literal::is_word)
}

/// Such as `random_password.db.result`, as the key of an assumption.
fn is_secret_reference(key: &str) -> bool {
    let steps: Vec<&str> = key.split('.').map(|step| step.split('[').next().unwrap_or(step)).collect();
    steps.windows(3).any(|steps| gives_secret(steps[0], steps[2]))
}
