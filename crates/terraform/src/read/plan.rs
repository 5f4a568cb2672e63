//! The output of `terraform show -json` for a saved plan.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use morphscope_cty::{Path, Step, Value};
use morphscope_syntax::{InputKind, Node, Problem, Source, Span};

use super::json::{self, Json, Masks};
use super::{Module, State};
use crate::{Action, Address};

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub terraform_version: Option<String>,
    /// When it was made, in UTC as RFC 3339 writes it, so that two compare as text. Since Terraform 1.5.
    pub timestamp: Option<String>,
    /// The root module's input variables.
    pub variables: BTreeMap<String, Value>,
    /// Without the changes to deposed objects.
    pub changes: Vec<ResourceChange>,
    /// Planning failed, so the plan is incomplete and cannot be applied. This is where it says so.
    pub errored: Option<Span>,
    /// What the refresh found changed outside Terraform.
    pub drift: Vec<ResourceChange>,
    /// The state after refresh, which also holds the data sources that were read while planning.
    pub prior_state: State,
    pub providers: Vec<ProviderConfig>,
    pub configuration: Module,
    /// The attributes of other resources that the changes draw on. It is the only trace of `dynamic` blocks.
    pub relevant_attributes: Vec<(String, Path)>,
}

#[derive(Clone, Debug)]
pub struct ProviderConfig {
    /// The source address, such as `registry.terraform.io/hashicorp/kubernetes`.
    pub source: String,
    pub version_constraint: Option<String>,
}

#[derive(Clone, Debug)]
pub struct ResourceChange {
    pub address: Address,
    /// The provider's source address.
    pub provider: String,
    pub action: Action,
    /// Terraform's `action_reason`, such as `read_because_dependency_pending`.
    pub reason: Option<String>,
    /// The address from which a `moved` block brings it.
    pub moved_from: Option<String>,
    pub is_importing: bool,
    /// The attributes that force replacement.
    pub replace_paths: Vec<Path>,
    /// The whole entry in the plan's text.
    pub span: Span,
    values: Values,
}

#[derive(Clone, Debug)]
enum Values {
    /// The entry's `change`.
    Written(Node),
    Replayed {
        before: Value,
        after: Value,
    },
}

impl Plan {
    /// What writes a plan in this form.
    pub const COMMAND: &str = "terraform plan -out=tfplan && terraform show -json tfplan > plan.json";

    pub fn read(source: &Source) -> Result<Plan, Problem> {
        Plan::from_document(&json::open(source, InputKind::Plan, Plan::COMMAND)?)
    }

    pub fn from_document(document: &Node) -> Result<Plan, Problem> {
        let root = Json::of(document);
        let (changes, configuration) = (root.get("resource_changes"), root.get("configuration"));
        if changes.exists() && !changes.is_list() {
            return Err(changes.problem("`resource_changes` must be a list."));
        }
        json::check_readable(root)?;
        // OpenTofu lists ephemeral resources too. They are in no state, and no check looks at them.
        let is_current =
            |entry: &Json<'_>| !entry.get("deposed").exists() && entry.get("mode").str() != Some("ephemeral");
        let (current, drift) =
            (changes.items().filter(is_current), root.get("resource_drift").items().filter(is_current));
        Ok(Plan {
            terraform_version: root.get("terraform_version").string(),
            timestamp: root.get("timestamp").string(),
            variables: variables(root.get("variables"), configuration.get("root_module").get("variables"))?,
            changes: current.map(ResourceChange::read).collect::<Result<_, _>>()?,
            errored: Some(root.get("errored")).filter(|it| it.is_true()).map(|it| it.span),
            drift: drift.map(ResourceChange::read).collect::<Result<_, _>>()?,
            prior_state: State::from_root(root.get("prior_state"))?,
            providers: configuration.get("provider_config").entries().map(ProviderConfig::read).collect(),
            configuration: Module::read(configuration.get("root_module")),
            relevant_attributes: (root.get("relevant_attributes").items())
                .filter_map(|entry| Some((entry.get("resource").string()?, path(entry.get("attribute")))))
                .collect(),
        })
    }

    /// What to tell of a plan that is errored.
    pub fn failure(&self) -> Option<Problem> {
        let problem = Problem::new(
            self.errored?,
            "This plan is errored: planning failed, so it is incomplete and cannot be applied.",
        );
        Some(problem.with_hint("Give the error that `terraform plan` printed, or the configuration."))
    }

    /// By their timestamps, or else by what they know: a later plan has fewer unknowns and more in its state.
    pub fn is_earlier_than(&self, other: &Plan) -> bool {
        if let (Some(ours), Some(theirs)) = (&self.timestamp, &other.timestamp)
            && ours != theirs
        {
            return ours < theirs;
        }
        let knowledge = |plan: &Plan| {
            let masks = plan.changes.iter().filter_map(|change| match &change.values {
                Values::Written(change) => Some(Json::of(change).get("after_unknown")),
                Values::Replayed { .. } => None,
            });
            (Reverse(masks.map(count_unknowns).sum::<usize>()), plan.prior_state.resources.len())
        };
        knowledge(self) < knowledge(other)
    }

    pub fn change(&self, address: &str) -> Option<&ResourceChange> {
        let address = Address::parse(address)?;
        self.changes.iter().find(|change| change.address == address)
    }

    /// The constraint on the provider whose source address ends in `name`, such as `kubernetes`.
    pub fn version_constraint(&self, name: &str) -> Option<&str> {
        let mut named = self.providers.iter().filter(|provider| provider.source.rsplit('/').next() == Some(name));
        named.find_map(|provider| provider.version_constraint.as_deref())
    }
}

fn count_unknowns(mask: Json<'_>) -> usize {
    let members = mask.items().chain(mask.entries().map(|(_, member)| member));
    usize::from(mask.is_true()) + members.map(count_unknowns).sum::<usize>()
}

fn variables(given: Json<'_>, declared: Json<'_>) -> Result<BTreeMap<String, Value>, Problem> {
    let sensitive: BTreeSet<&str> =
        declared.entries().filter(|(_, entry)| entry.get("sensitive").is_true()).map(|(name, _)| name).collect();
    let variable = |(name, entry): (&str, Json<'_>)| {
        Ok((name.to_owned(), entry.get("value").value(Masks::default())?.sensitive_if(sensitive.contains(name))))
    };
    given.entries().map(variable).collect()
}

impl ProviderConfig {
    fn read((key, entry): (&str, Json<'_>)) -> ProviderConfig {
        let source = entry.get("full_name").str().or(entry.get("name").str()).unwrap_or(key).to_owned();
        ProviderConfig { source, version_constraint: entry.get("version_constraint").string() }
    }
}

impl ResourceChange {
    fn read(entry: Json<'_>) -> Result<ResourceChange, Problem> {
        let address = entry.get("address").str().and_then(Address::parse);
        let address = address.ok_or_else(|| entry.get("address").problem("This change has no valid `address`."))?;
        let change = entry.get("change");
        let action = Action::from_words(&change.get("actions").items().filter_map(Json::str).collect::<Vec<_>>());
        let (Some(action), Some(node)) = (action, change.node()) else {
            return Err(change
                .get("actions")
                .problem(format!("{address} has no `change.actions` that Terraform plans.")));
        };
        Ok(ResourceChange {
            provider: entry.get("provider_name").string().unwrap_or_default(),
            reason: entry.get("action_reason").string(),
            moved_from: entry.get("previous_address").string(),
            is_importing: change.get("importing").exists(),
            replace_paths: change.get("replace_paths").items().map(path).collect(),
            span: entry.span,
            values: Values::Written(node.clone()),
            address,
            action,
        })
    }

    /// A change that was worked out here. `span` is the resource's block.
    pub fn replayed(address: Address, action: Action, [before, after]: [Value; 2], span: Span) -> ResourceChange {
        let (provider, reason, moved_from, is_importing, replace_paths) = Default::default();
        let values = Values::Replayed { before, after };
        ResourceChange { address, provider, action, reason, moved_from, is_importing, replace_paths, span, values }
    }

    /// The resource's attributes before the change: null for a create.
    pub fn before(&self) -> Result<Value, Problem> {
        match &self.values {
            Values::Written(change) => {
                Json::of(change).get("before").value(Masks { unknown: None, sensitive: change.get("before_sensitive") })
            }
            Values::Replayed { before, .. } => Ok(before.clone()),
        }
    }

    /// The planned attributes, with their unknowns: null for a delete.
    pub fn after(&self) -> Result<Value, Problem> {
        match &self.values {
            Values::Written(change) => {
                let masks = Masks { unknown: change.get("after_unknown"), sensitive: change.get("after_sensitive") };
                Json::of(change).get("after").value(masks)
            }
            Values::Replayed { after, .. } => Ok(after.clone()),
        }
    }
}

fn path(steps: Json<'_>) -> Path {
    let step = |step: Json<'_>| step.str().map(|name| Step::Attr(name.into())).or(step.index().map(Step::Index));
    steps.items().map_while(step).fold(Path::root(), |path, step| path.child(step))
}
