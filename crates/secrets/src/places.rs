//! The expressions of a configuration whose results are secret.

use morphscope_config::File;
use morphscope_config::ast::{Block, Body, Expr, ExprKind};

use crate::credential::{is_credential_flag, may_be_credential};
use crate::named::SECRET_FIELDS;
use crate::secret::Secrecy;

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub expr: &'a Expr,
    pub name: &'a str,
    pub secrecy: Secrecy,
}

/// `definitions` gives all that a name such as `var.token` is set to.
pub fn secret_places<'a>(files: &'a [File], definitions: impl Fn(&str) -> Vec<&'a Expr>) -> Vec<Place<'a>> {
    let mut places = Vec::new();
    for file in files.iter().filter(|file| file.is_terraform()) {
        file.body().attributes.iter().for_each(|it| in_member(&it.name, &it.value, &mut places));
        for block in file.blocks() {
            let name = block.label(0);
            let marked = match &*block.kind {
                "variable" if is_sensitive(block) => definitions(&format!("var.{name}")),
                "output" if is_sensitive(block) => Vec::from_iter(block.body.get("value")),
                _ => Vec::new(),
            };
            places.extend(marked.into_iter().map(|expr| Place { expr, name, secrecy: Secrecy::Sensitive }));
            let data = block
                .body
                .attributes
                .iter()
                .filter(|it| name.starts_with("kubernetes_secret") && it.name.contains("data"));
            places.extend(data.map(|it| Place { expr: &it.value, name: &it.name, secrecy: Secrecy::SecretData }));
            in_body(&block.body, &mut places);
        }
    }
    places
}

fn is_sensitive(block: &Block) -> bool {
    ["sensitive", "ephemeral"]
        .iter()
        .any(|flag| block.body.get(flag).and_then(|it| it.as_literal()?.as_bool()) == Some(true))
}

fn in_body<'a>(body: &'a Body, places: &mut Vec<Place<'a>>) {
    body.attributes.iter().for_each(|it| in_member(&it.name, &it.value, places));
    add_named_value(body.get("name"), body.get("value"), places);
    for block in &body.blocks {
        let value = block.body.get("value").filter(|_| &*block.kind == "set_sensitive");
        places.extend(value.map(|expr| Place { expr, name: &block.kind, secrecy: Secrecy::Sensitive }));
        in_body(&block.body, places);
    }
}

/// As in an environment variable.
fn add_named_value<'a>(name: Option<&'a Expr>, value: Option<&'a Expr>, places: &mut Vec<Place<'a>>) {
    let named = name.and_then(Expr::as_str).filter(|name| may_be_credential(name)).zip(value);
    places.extend(named.map(|(name, expr)| Place { expr, name, secrecy: Secrecy::Credential }));
}

fn in_member<'a>(name: &'a str, expr: &'a Expr, places: &mut Vec<Place<'a>>) {
    if name == "stringData" {
        places.push(Place { expr, name, secrecy: Secrecy::SecretData });
    } else if may_be_credential(name) {
        places.push(Place { expr, name, secrecy: Secrecy::Credential });
    }
    match &expr.kind {
        ExprKind::Object(items) => {
            let is_secret = expr.get("kind").and_then(Expr::as_str) == Some("Secret") && expr.get("name").is_none();
            for (name, expr) in items.iter().map(|(key, value)| (key.as_str().unwrap_or_default(), value)) {
                let is_data = is_secret && !SECRET_FIELDS.contains(&name) && expr.as_literal().is_none();
                places.extend(is_data.then_some(Place { expr, name, secrecy: Secrecy::SecretData }));
                in_member(name, expr, places);
            }
            return add_named_value(expr.get("name"), expr.get("value"), places);
        }
        ExprKind::Tuple(elements) => {
            let flagged = elements
                .windows(2)
                .filter(|pair| pair[0].as_str().is_some_and(is_credential_flag) && pair[1].as_literal().is_none());
            flagged.for_each(|pair| add_named_value(pair.first(), pair.last(), places));
        }
        ExprKind::Call(call) if call.name == "sensitive" => {
            places.extend(call.arguments.iter().map(|expr| Place { expr, name, secrecy: Secrecy::Sensitive }));
        }
        _ => {}
    }
    expr.children().into_iter().for_each(|child| in_member("", child, places));
}
