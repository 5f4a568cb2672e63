//! A plan, a state or a provider's schema without the resources that nothing mentions.

use std::collections::BTreeSet;

use morphscope_syntax::{InputKind, Node, Source, Span, read_document};
use morphscope_terraform::Address;
use morphscope_terraform::read::{Plan, State};

/// What is worth keeping.
pub(super) struct Relevance<'a> {
    /// The resources in the report.
    reported: Vec<Address>,
    /// Each `a.b` in the configuration and in the report, such as `aws_iam_role.app` and `var.region`.
    mentioned: BTreeSet<(&'a str, &'a str)>,
    /// Every resource stays, and only sections that are never read go.
    pub keeps_all: bool,
}

impl<'a> Relevance<'a> {
    pub fn new(reported: Vec<Address>, texts: impl Iterator<Item = &'a str>) -> Relevance<'a> {
        let is_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '.');
        let paths = texts.flat_map(|text| text.split(move |letter| !is_name(letter)));
        let mentioned = paths.flat_map(|path| path.split('.').zip(path.split('.').skip(1))).collect();
        Relevance { reported, mentioned, keeps_all: false }
    }

    fn mentions(&self, first: &str, second: &str) -> bool {
        self.keeps_all || self.mentioned.contains(&(first, second))
    }

    /// The other instances of a reported resource go, although its name is mentioned.
    fn keeps(&self, address: &Address) -> bool {
        let is_sibling = |other: &Address| (&other.type_name, &other.name) == (&address.type_name, &address.name);
        let is_other_instance =
            || self.reported.iter().any(is_sibling) && self.reported.binary_search(address).is_err();
        self.keeps_all || (self.mentions(&address.type_name, &address.name) && !is_other_instance())
    }

    fn keeps_entry(&self, resource: &Node) -> bool {
        self.mentions(resource.get_str("type").unwrap_or_default(), resource.get_str("name").unwrap_or_default())
    }
}

/// The input as JSON, or `None` if it has nothing to lose or cannot be read.
pub(super) fn trim(source: &Source, relevance: &Relevance) -> Option<String> {
    let document = read_document(source).ok()?;
    let trimmed = match InputKind::of_document(&document)? {
        InputKind::Plan => trim_plan(&document, relevance)?,
        InputKind::State => trim_state(&document, &kept_in_state(&State::from_document(&document).ok()?, relevance)),
        InputKind::ProviderSchema => trim_provider_schemas(&document, relevance),
        _ => return None,
    };
    (trimmed != document).then(|| trimmed.to_json_text())
}

fn kept_in_state(state: &State, relevance: &Relevance) -> BTreeSet<Span> {
    state.resources.iter().filter(|resource| relevance.keeps(&resource.address)).map(|resource| resource.span).collect()
}

fn keep_items(list: &Node, kept: &BTreeSet<Span>) -> Node {
    list.edit_items(|item| kept.contains(&item.span).then(|| item.clone()))
}

fn trim_plan(document: &Node, relevance: &Relevance) -> Option<Node> {
    let plan = Plan::from_document(document).ok()?;
    let changes =
        plan.changes.iter().filter(|change| relevance.keeps(&change.address)).map(|change| change.span).collect();
    let is_relevant = |attribute: &Node| {
        attribute.get_str("resource").and_then(Address::parse).is_some_and(|it| relevance.keeps(&it))
    };
    Some(document.edit_entries(|key, value| match key {
        "format_version" | "terraform_version" => Some(value.clone()),
        "variables" => Some(mentioned_variables(value, relevance)),
        "resource_changes" => Some(keep_items(value, &changes)),
        "prior_state" => Some(trim_state(value, &kept_in_state(&plan.prior_state, relevance))),
        "relevant_attributes" => Some(value.edit_items(|attribute| is_relevant(attribute).then(|| attribute.clone()))),
        "configuration" => Some(value.edit_entries(|key, value| match key {
            // A provider's arguments are where its credentials are.
            "provider_config" => Some(value.edit_entries(|_, provider| Some(provider.without(&["expressions"])))),
            _ => Some(trim_module(value, relevance)),
        })),
        _ => None,
    }))
}

fn mentioned_variables(variables: &Node, relevance: &Relevance) -> Node {
    variables.edit_entries(|name, variable| relevance.mentions("var", name).then(|| variable.without(&["description"])))
}

fn trim_module(module: &Node, relevance: &Relevance) -> Node {
    module.edit_entries(|key, value| match key {
        "resources" => Some(value.edit_items(|resource| relevance.keeps_entry(resource).then(|| resource.clone()))),
        "variables" => Some(mentioned_variables(value, relevance)),
        "outputs" => {
            Some(value.edit_entries(|_, output| {
                output.at(&["expression", "references"]).map(|_| output.only(&["expression"]))
            }))
        }
        "module_calls" => Some(value.edit_entries(|name, call| {
            relevance.mentions("module", name).then(|| {
                call.edit_entries(|key, value| {
                    Some(if key == "module" { trim_module(value, relevance) } else { value.clone() })
                })
            })
        })),
        _ => Some(value.clone()),
    })
}

/// Either form of state, at any level down to its resources.
fn trim_state(level: &Node, kept: &BTreeSet<Span>) -> Node {
    let trim_resource = |resource: &Node| match resource.get("instances").map(|instances| keep_items(instances, kept)) {
        None => kept.contains(&resource.span).then(|| resource.clone()),
        Some(instances) if instances.items().is_empty() => None,
        Some(instances) => {
            Some(resource.edit_entries(|key, value| Some(if key == "instances" { &instances } else { value }.clone())))
        }
    };
    let has_any = |module: &Node| {
        ["resources", "child_modules"].iter().any(|key| module.get(key).is_some_and(|list| !list.items().is_empty()))
    };
    level.edit_entries(|key, value| match key {
        "version" | "format_version" | "terraform_version" | "address" => Some(value.clone()),
        "values" | "root_module" => Some(trim_state(value, kept)),
        "child_modules" => Some(value.edit_items(|module| Some(trim_state(module, kept)).filter(has_any))),
        "resources" => Some(value.edit_items(trim_resource)),
        _ => None,
    })
}

fn trim_provider_schemas(document: &Node, relevance: &Relevance) -> Node {
    let types: BTreeSet<&str> = relevance.mentioned.iter().map(|(type_name, _)| *type_name).collect();
    let trim_provider = |provider: &Node| {
        provider.only(&["resource_schemas", "data_source_schemas"]).edit_entries(|_, schemas| {
            Some(schemas.edit_entries(|name, schema| {
                (relevance.keeps_all || types.contains(name)).then(|| without_prose(schema))
            }))
        })
    };
    document.edit_entries(|_, providers| Some(providers.edit_entries(|_, provider| Some(trim_provider(provider)))))
}

/// An attribute that is named `description` is a mapping, and types are lists, so both stay.
fn without_prose(node: &Node) -> Node {
    node.edit_entries(|key, value| match key {
        "description" | "description_kind" if value.text().is_some() => None,
        _ => Some(without_prose(value)),
    })
}
