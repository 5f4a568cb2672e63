//! State, as a state file (format 4) or as `terraform show -json` prints it.
//!
//! Only a state file keeps the types of dynamic attributes such as `manifest` and `object`, as `{value, type}`.

use std::collections::BTreeMap;

use std::sync::OnceLock;

use morphscope_cty::{Data, Step, Value, hcl_quote};
use morphscope_syntax::{InputKind, Node, Problem, Source, Span};

use super::json::{self, Json, Masks};
use super::with_type;
use crate::Address;

#[derive(Clone, Debug, Default)]
pub struct State {
    pub terraform_version: Option<String>,
    /// Without deposed objects.
    pub resources: Vec<StateResource>,
}

#[derive(Clone, Debug)]
pub struct StateResource {
    pub address: Address,
    /// The provider's source address.
    pub provider: String,
    pub tainted: bool,
    /// Whether dynamic attributes have their true types, which is so in a state file.
    pub typed: bool,
    /// The whole entry in the state's text.
    pub span: Span,
    entry: Node,
    values: OnceLock<Result<Value, Problem>>,
}

impl State {
    /// What writes state in the form that keeps types.
    pub const COMMAND: &str = "terraform state pull > state.json";

    pub fn read(source: &Source) -> Result<State, Problem> {
        State::from_document(&json::open(source, InputKind::State, State::COMMAND)?)
    }

    pub fn from_document(document: &Node) -> Result<State, Problem> {
        json::check_readable(Json::of(document))?;
        let version = Json::of(document).get("version");
        if version.exists() && version.index() != Some(4) {
            let problem = version.problem("Only state files of format 4, from Terraform 0.12 on, can be read.");
            return Err(problem.with_hint("Write it with: terraform show -json > state.json"));
        }
        State::from_root(Json::of(document))
    }

    pub(super) fn from_root(root: Json<'_>) -> Result<State, Problem> {
        let mut state = State { terraform_version: root.get("terraform_version").string(), resources: Vec::new() };
        state.add_shown_module(root.get("values").get("root_module"))?;
        root.get("resources").items().try_for_each(|resource| state.add_stored(resource))?;
        Ok(state)
    }

    pub fn resource(&self, address: &str) -> Option<&StateResource> {
        let address = Address::parse(address)?;
        self.resources.iter().find(|resource| resource.address == address)
    }

    fn add_shown_module(&mut self, module: Json<'_>) -> Result<(), Problem> {
        for entry in module
            .get("resources")
            .items()
            .filter(|entry| !entry.get("deposed_key").exists() && entry.get("mode").str() != Some("ephemeral"))
        {
            let [address, provider] =
                ["address", "provider_name"].map(|name| entry.get(name).str().unwrap_or_default());
            self.resources.push(StateResource::new(entry, address, provider, false)?);
        }
        module.get("child_modules").items().try_for_each(|child| self.add_shown_module(child))
    }

    fn add_stored(&mut self, resource: Json<'_>) -> Result<(), Problem> {
        let part = |name| resource.get(name).str();
        let parts = [part("module"), part("mode").filter(|mode| *mode == "data"), part("type"), part("name")];
        let name = parts.into_iter().flatten().collect::<Vec<_>>().join(".");
        // The provider is given by its configuration's address: `provider["registry.terraform.io/…"].alias`.
        let provider = part("provider").and_then(|configuration| configuration.rsplit('"').nth(1)).unwrap_or_default();
        for entry in resource.get("instances").items().filter(|entry| !entry.get("deposed").exists()) {
            let key = entry.get("index_key");
            let key = key.str().map(hcl_quote).or(key.index().map(|index| index.to_string()));
            let address = key.map_or_else(|| name.clone(), |key| format!("{name}[{key}]"));
            self.resources.push(StateResource::new(entry, &address, provider, true)?);
        }
        Ok(())
    }
}

impl StateResource {
    fn new(entry: Json<'_>, address: &str, provider: &str, typed: bool) -> Result<StateResource, Problem> {
        let (Some(address), Some(node)) = (Address::parse(address), entry.node()) else {
            return Err(entry.problem("This resource has no valid address."));
        };
        let tainted = entry.get("tainted").is_true() || entry.get("status").str() == Some("tainted");
        Ok(StateResource {
            address,
            provider: provider.to_owned(),
            tainted,
            typed,
            span: entry.span,
            entry: node.clone(),
            values: OnceLock::new(),
        })
    }

    /// The resource's attributes, as an object.
    pub fn values(&self) -> Result<Value, Problem> {
        self.values.get_or_init(|| self.read_values()).clone()
    }

    fn read_values(&self) -> Result<Value, Problem> {
        let entry = Json::of(&self.entry);
        let name = if self.typed { "attributes" } else { "values" };
        let stored = entry.get(name);
        if stored.node().and_then(Node::as_mapping).is_none() {
            return Err(stored.problem(format!("{} has no `{name}`.", self.address)));
        }
        let mut value = stored.value(Masks { unknown: None, sensitive: self.entry.get("sensitive_values") })?;
        if self.typed {
            value = unwrap_dynamic(&value, stored);
        }
        let paths = entry.get("sensitive_attributes").items().map(|path| path.items().filter_map(step).collect());
        let paths: Vec<Vec<Step>> = paths.collect();
        Ok(mark_sensitive(&value, &paths.iter().map(Vec::as_slice).collect::<Vec<_>>()))
    }
}

fn unwrap_dynamic(attributes: &Value, stored: Json<'_>) -> Value {
    let unwrapped = attributes.as_map().into_iter().flatten().map(|(name, attribute)| {
        let wrapped = attribute.as_map().filter(|members| members.len() == 2).and_then(|members| members.get("value"));
        let typed = wrapped.and_then(|value| Some(with_type(value, &stored.get(name).get("type").ty()?)));
        (name.clone(), typed.unwrap_or_else(|| attribute.clone()))
    });
    Value::object(unwrapped.collect()).with_origin(attributes.origin())
}

/// Reads `{"type": "get_attr", "value": "name"}` or `{"type": "index", "value": {"value": 0, …}}`.
fn step(stored: Json<'_>) -> Option<Step> {
    let key = stored.get("value");
    let key = if key.get("value").exists() { key.get("value") } else { key };
    key.str().map(|name| Step::Attr(name.into())).or(key.index().map(Step::Index))
}

fn mark_sensitive(value: &Value, paths: &[&[Step]]) -> Value {
    let mut below: BTreeMap<&Step, Vec<&[Step]>> = BTreeMap::new();
    for (first, rest) in paths.iter().filter_map(|path| path.split_first()) {
        below.entry(first).or_default().push(rest);
    }
    let mut data = value.data().clone();
    for (step, rests) in below {
        let member = match (&mut data, step) {
            (Data::Map(members), Step::Attr(name)) => members.get_mut(name),
            (Data::Seq(elements), Step::Index(index)) => elements.get_mut(*index),
            _ => None,
        };
        if let Some(member) = member {
            *member = mark_sensitive(member, &rests);
        }
    }
    Value::new(value.ty().clone(), data)
        .with_origin(value.origin())
        .sensitive_if(paths.iter().any(|path| path.is_empty()))
}
