//! Secrets that their surroundings give away: a Secret's data, a sensitive variable, a key such as `password`.

use std::collections::BTreeSet;

use crate::outline::{Group, Outline, Pair};
use crate::secret::{Found, Secrecy};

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

    /// An error names a path, and no kind. So `data` is a Secret's unless all that we see is a ConfigMap.
    fn is_secret_path(&self, key: &str) -> bool {
        let has = |field: &str| key.split(['.', '[']).skip_while(|step| *step != "object").nth(1) == Some(field);
        has("stringData") || (has("data") && (self.has_secret || !self.has_config_map))
    }

    fn is_sensitive_variable(&self, key: &str) -> bool {
        self.sensitive_variables.contains(key.strip_prefix("var.").unwrap_or(key))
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
        scopes.push(group.parent.map_or(Scope::Open, |parent| scope_under(&scopes, parent, &group.key)));
    }
    for pair in outline.pairs.iter().filter(|pair| !matches!(&*pair.key, "apiVersion" | "kind")) {
        let name = name_of(pair, &outline.groups[pair.group], facts[pair.group]);
        let secrecy = match scope_under(&scopes, pair.group, &pair.key) {
            Scope::Secret(secrecy) => secrecy,
            Scope::Open if pair.sensitive => Secrecy::Sensitive,
            Scope::Open if is_credential(name, &pair.value) => Secrecy::Credential,
            Scope::Open | Scope::Description => continue,
        };
        found.extend(literal_pieces(&pair.value).into_iter().map(|piece| Found::new(piece, secrecy, name)));
    }
}

fn scope_of_key(key: &str, holder: &Group, facts: Facts, context: &Context) -> Scope {
    let is_secret = facts.is_secret || holder.key.contains("\"kubernetes_secret");
    match key {
        "type" | "openAPIV3Schema" => Scope::Description,
        "stringData" => Scope::Secret(Secrecy::SecretData),
        "data" | "data_wo" | "binary_data" | "binary_data_wo" if is_secret => Scope::Secret(Secrecy::SecretData),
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

/// Judges by the last words of the name: `dbPassword` holds one, and `passwordFile` and `secretName` do not.
fn is_credential(name: &str, value: &str) -> bool {
    const KEYS: [&str; 13] = [
        "access",
        "account",
        "admin",
        "api",
        "app",
        "auth",
        "client",
        "encryption",
        "license",
        "master",
        "private",
        "shared",
        "signing",
    ];
    let mut words =
        words_from_the_end(name).skip_while(|word| ["data", "base64", "b64", "pem", "wo"].contains(&&**word));
    let (Some(last), owner) = (words.next(), words.next().unwrap_or_default()) else { return false };
    let is_owned = KEYS.contains(&&*owner);
    // Such keys more often hold the name of a Secret than a secret.
    let is_no_name = || !value.bytes().all(|byte| byte.is_ascii_lowercase() || b"-._/".contains(&byte));
    let is_named = match &*last {
        "pass" | "pwd" | "passwd" | "passphrase" | "apikey" | "authorization" => true,
        "key" => is_owned || (owner == "secret" && is_no_name()),
        "secret" | "credential" | "credentials" | "auth" => is_owned || is_no_name(),
        _ => last.ends_with("password") || last.ends_with("token"),
    };
    let is_place = value.starts_with("http") && value.contains("://") || value.starts_with('/') && !is_no_name();
    is_named && !is_place
}

/// Splits `DB_PASSWORD`, `db-password` and `dbPassword` alike.
fn words_from_the_end(name: &str) -> impl Iterator<Item = String> {
    let mut rest = name;
    std::iter::from_fn(move || {
        let whole = rest.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric());
        let lower = whole.trim_end_matches(|letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit());
        let capital = |letter: char| letter.is_ascii_uppercase();
        rest = if lower.len() < whole.len() {
            lower.strip_suffix(capital).unwrap_or(lower)
        } else {
            whole.trim_end_matches(capital)
        };
        (!whole.is_empty()).then(|| whole[rest.len()..].to_ascii_lowercase())
    })
}

/// What a template has between its `${…}` and `%{…}`, leaving out mere glue. Any other text is one piece.
fn literal_pieces(text: &str) -> Vec<&str> {
    const SHORTEST_PIECE: usize = 8;
    let mut pieces = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    for (offset, brace) in text.match_indices(['{', '}']) {
        let before = &text[..offset];
        let opens = before.ends_with(['$', '%']) && !before.ends_with("$$") && !before.ends_with("%%");
        match (brace, depth) {
            ("{", 0) if opens => {
                pieces.push(&text[start..offset - 1]);
                depth = 1;
            }
            (_, 0) => {}
            ("{", _) => depth += 1,
            _ => (start, depth) = (offset + 1, depth - 1),
        }
    }
    if start == 0 {
        return vec![text];
    }
    pieces.extend((depth == 0).then(|| &text[start..]));
    pieces.retain(|piece| piece.bytes().filter(u8::is_ascii_alphanumeric).count() >= SHORTEST_PIECE);
    pieces
}
