//! Finding the entry of a plan, a state or a response that belongs to a resource.
//!
//! A snippet has lost its module's address, and bare YAML and a response never had one.

use std::collections::HashMap;
use std::fmt;

use morphscope_cty::{Path, Value};
use morphscope_terraform::Address;
use morphscope_trace::words::code;

use super::Resource;

/// An object's kind, name and namespace, as far as they are known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Identity {
    pub kind: Option<String>,
    pub name: Option<String>,
    pub namespace: Option<String>,
}

impl Identity {
    /// `text` gives the string below some keys.
    pub fn read(text: impl Fn(&[&str]) -> Option<String>) -> Identity {
        Identity {
            kind: text(&["kind"]),
            name: text(&["metadata", "name"]),
            namespace: text(&["metadata", "namespace"]),
        }
    }

    pub fn of(object: &Value) -> Identity {
        Identity::read(|keys| object.at(&Path::attrs(keys.iter().copied()))?.as_str().map(str::to_owned))
    }

    pub fn of_resource(resource: &Resource) -> Identity {
        resource.at_apply.as_ref().map(|arguments| Identity::of(&arguments.manifest)).unwrap_or_default()
    }

    fn key(&self) -> Option<(String, String)> {
        self.kind.clone().zip(self.name.clone())
    }
}

/// As "ConfigMap `default/settings`".
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = Vec::from_iter(self.namespace.as_deref().into_iter().chain(self.name.as_deref())).join("/");
        write!(f, "{} {}", self.kind.as_deref().unwrap_or("a refusal of"), code(name))
    }
}

pub(super) struct Index<T> {
    entries: Vec<(Identity, T)>,
    by_address: HashMap<String, usize>,
    /// By address without the modules.
    by_local_address: HashMap<String, Vec<usize>>,
    by_name: HashMap<(String, String), Vec<usize>>,
}

impl<T> Index<T> {
    pub fn new(entries: impl IntoIterator<Item = (Option<String>, Identity, T)>) -> Index<T> {
        let mut index = Index {
            entries: Vec::new(),
            by_address: HashMap::new(),
            by_local_address: HashMap::new(),
            by_name: HashMap::new(),
        };
        for (position, (address, identity, entry)) in entries.into_iter().enumerate() {
            if let Some(address) = address {
                index.by_local_address.entry(without_modules(&address).to_owned()).or_default().push(position);
                index.by_address.insert(address, position);
            }
            if let Some(key) = identity.key() {
                index.by_name.entry(key).or_default().push(position);
            }
            index.entries.push((identity, entry));
        }
        index
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn first(&self) -> Option<&(Identity, T)> {
        self.entries.first()
    }

    /// The entry at an address, or in a module of which the address knows nothing.
    pub fn find_by_address(&self, address: &str, identity: &Identity) -> Option<&T> {
        let in_module = || match &self.by_local_address.get(address)?[..] {
            [position] => Some(position),
            positions => positions.iter().rfind(|position| self.entries[**position].0 == *identity),
        };
        Some(&self.entries[*self.by_address.get(address).or_else(in_module)?].1)
    }

    /// By address, or else by kind and name. `is_alone` says that there is no other resource, so that a lone entry of
    /// the same kind must be meant.
    pub fn find(&self, address: &str, identity: &Identity, is_alone: bool) -> Option<&T> {
        let by_name = || {
            let fits = |position: &&usize| agree(&self.entries[**position].0.namespace, &identity.namespace);
            self.by_name.get(&identity.key()?)?.iter().rfind(fits).copied()
        };
        let lone = || (is_alone && self.len() == 1 && agree(&self.entries[0].0.kind, &identity.kind)).then_some(0);
        self.find_by_address(address, identity).or_else(|| Some(&self.entries[by_name().or_else(lone)?].1))
    }
}

fn agree(one: &Option<String>, other: &Option<String>) -> bool {
    one.is_none() || other.is_none() || one == other
}

fn without_modules(address: &str) -> &str {
    let start = Address::parse(address).and_then(|parsed| address.rfind(&parsed.local()));
    &address[start.unwrap_or(0)..]
}

pub(super) fn is_manifest(address: &Address) -> bool {
    address.local().starts_with("kubernetes_manifest.")
}
