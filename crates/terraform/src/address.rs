//! Resource instance addresses, such as `module.app["eu"].kubernetes_manifest.route[0]`.

use std::fmt;

use morphscope_cty::quoted::quoted_length;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mode {
    Managed,
    Data,
}

/// Instance keys are kept as written, brackets included, and are empty where there is none.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Address {
    /// Each module call's name and instance key, from the root down.
    pub modules: Vec<(String, String)>,
    pub mode: Mode,
    pub type_name: String,
    pub name: String,
    pub key: String,
}

impl Address {
    pub fn parse(text: &str) -> Option<Address> {
        Address::parse_prefix(text).and_then(|(address, rest)| rest.is_empty().then_some(address))
    }

    /// Reads the address at the start of `text`, and returns what follows it.
    pub fn parse_prefix(text: &str) -> Option<(Address, &str)> {
        let mut modules = Vec::new();
        let mut rest = text;
        while let Some(call) = rest.strip_prefix("module.") {
            let (name, after) = placeholder(call).or_else(|| identifier(call))?;
            let (key, after) = instance_key(after);
            modules.push((name.to_owned(), key.to_owned()));
            rest = after.strip_prefix('.')?;
        }
        let (mode, rest) = rest.strip_prefix("data.").map_or((Mode::Managed, rest), |rest| (Mode::Data, rest));
        let (type_name, rest) = identifier(rest)?;
        let (name, rest) = identifier(rest.strip_prefix('.')?)?;
        let (key, rest) = instance_key(rest);
        Some((Address { modules, mode, type_name: type_name.into(), name: name.into(), key: key.into() }, rest))
    }

    /// How the resource is referred to inside its own module: `data.aws_region.current`.
    pub fn local(&self) -> String {
        let prefix = if self.mode == Mode::Data { "data." } else { "" };
        format!("{prefix}{}.{}", self.type_name, self.name)
    }

    /// The names of the module calls that lead to the resource.
    pub fn module_path(&self) -> Vec<String> {
        self.modules.iter().map(|(name, _)| name.clone()).collect()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, key) in &self.modules {
            write!(out, "module.{name}{key}.")?;
        }
        write!(out, "{}{}", self.local(), self.key)
    }
}

fn identifier(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|c: char| !(c.is_alphanumeric() || c == '_' || c == '-')).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

/// People paste the templates that their modules are generated from: `module "{{.name}}"`.
fn placeholder(text: &str) -> Option<(&str, &str)> {
    Some(text.split_at(text.strip_prefix("{{")?.find("}}")? + 4))
}

fn instance_key(text: &str) -> (&str, &str) {
    let length = match text.as_bytes() {
        [b'[', b'"', ..] => quoted_length(&text[1..]).map(|length| length + 1),
        [b'[', ..] => text[1..].find(|c: char| !c.is_ascii_digit()).map(|digits| digits + 1),
        _ => None,
    };
    match length {
        Some(length) if text[length..].starts_with(']') => text.split_at(length + 1),
        _ => ("", text),
    }
}
