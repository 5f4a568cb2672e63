//! What the error of a typed resource proves about the parts of its configuration that were not pasted.
//!
//! A report has the resource or the module's call, and seldom both. Each sketch is the least that the error needs
//! around what there is. It is kept only if its replay gives the error.

use std::collections::BTreeMap;

use morphscope_config::ast::{Access, Block, Body, ExprKind, META_ARGUMENTS};
use morphscope_config::{Declarations, INFERRED_CALLER, INFERRED_MODULES};
use morphscope_cty::{Path, Step, hcl_quote, is_identifier};
use morphscope_replay::{Cache, has_built_in_schema};
use morphscope_report::{Role, Scenario};
use morphscope_terraform::check::Check;
use morphscope_terraform::{Address, Mode};
use morphscope_terraform_output::{ParsedMessage, PrintedError};
use morphscope_trace::words::{code, list};
use serde_json::{Value as Json, json};

use super::inferred;
use crate::split::Piece;

const PENDING: &str = "# It stands for whatever had a change pending.\nresource \"terraform_data\" \"inferred\" {}\n";
const DEPENDS_ON: &str = "  depends_on = [terraform_data.inferred]\n";

/// How a schema would have to be for an error to arise. Other errors do not tell that.
#[derive(Clone, Copy)]
enum Mechanism<'a> {
    /// Blocks are made from a data source's blocks, which are planned as empty.
    EmptyBlocks,
    /// A set that is optional and computed is planned with this element of its prior value.
    PriorSet(&'a str),
}

struct Sketch<'a> {
    cache: &'a Cache,
    error: &'a PrintedError,
    address: Address,
    path: Path,
    mechanism: Option<Mechanism<'a>>,
}

pub(super) fn sketch(cache: &Cache, scenario: &Scenario, error: &PrintedError) -> Option<Vec<Piece>> {
    let address = Address::parse(error.address.as_deref().filter(|_| error.check == Some(Check::FinalPlan))?)?;
    let path = Path::parse(error.path.as_deref().unwrap_or_default());
    let mechanism = match &error.parsed {
        ParsedMessage::BlockCountChanged { .. } => Some(Mechanism::EmptyBlocks),
        ParsedMessage::PlannedElementUnmatched(Some(it)) if path.steps().len() == 1 => {
            it.as_str().map(Mechanism::PriorSet)
        }
        _ => None,
    };
    let files = cache.files(scenario, Role::Config);
    let (declarations, sketch) = (Declarations::new(&files), Sketch { cache, error, address, path, mechanism });
    let has = |role| scenario.sources(role).next().is_some();
    let mut pieces = match declarations.block(&sketch.address.module_path(), &sketch.address.local()) {
        Some(resource) => sketch.around(resource, &declarations)?,
        None => sketch.inside_call(&declarations)?,
    };
    pieces.retain(|piece| piece.role == Role::Config || !has(piece.role));
    Some(pieces).filter(|pieces| !pieces.is_empty())
}

impl Sketch<'_> {
    /// For a resource that was pasted: its data sources, the reason for them to be read late, and the schemas.
    fn around(&self, resource: &Block, declarations: &Declarations<'_>) -> Option<Vec<Piece>> {
        let calls = self.address.module_path();
        let is_in_root = !declarations.has_module(&calls);
        let reads = data_sources(declarations, &calls);
        let mut pieces = Vec::new();
        let undeclared =
            Vec::from_iter(reads.keys().filter(|read| declarations.block(&calls, &read.local()).is_none()));
        if !undeclared.is_empty() {
            let wait = if calls.is_empty() { DEPENDS_ON } else { "" };
            let declare = |read: &&Address| {
                let name = format!("  metadata {{\n    name = {}\n  }}\n", hcl_quote(&read.name.replace('_', "-")));
                let name = if has_built_in_schema(self.cache, Mode::Data, &read.type_name) { &name } else { "" };
                format!("data \"{}\" \"{}\" {{\n{name}{wait}}}\n", read.type_name, read.name)
            };
            let blocks = Vec::from_iter(
                calls.is_empty().then(|| PENDING.to_owned()).into_iter().chain(undeclared.iter().map(declare)),
            );
            let folder =
                declarations.folder(&calls).filter(|it| !it.is_empty()).map(|it| format!("{it}/")).unwrap_or_default();
            let what =
                format!("{}, which the resource refers to", list(undeclared.iter().map(|read| code(read.local()))));
            pieces.push(inferred(Role::Config, &format!("{folder}inferred-reads.tf"), blocks.join("\n"), what));
        }
        if let Some(call) = calls.last().filter(|_| is_in_root && !reads.is_empty()) {
            let text = format!("{PENDING}\nmodule \"{call}\" {{\n  source     = \"..\"\n{DEPENDS_ON}}}\n");
            let what = format!(
                "a call of {} with `depends_on`, the usual reason for a late read",
                code(format!("module.{call}"))
            );
            pieces.push(inferred(Role::Config, &format!("{INFERRED_CALLER}/main.tf"), text, what));
        }
        let is_built_in = |address: &Address| has_built_in_schema(self.cache, address.mode, &address.type_name);
        if self.mechanism.is_none() && !is_built_in(&self.address) {
            return None;
        }
        let read_schema = |(read, used): (&Address, &Vec<String>)| {
            let mut schema = shape_of(declarations.block(&calls, &read.local()).map(|it| &it.body));
            for name in used.iter().filter(|name| *name != "id") {
                match self.mechanism? {
                    _ if ["attributes", "block_types"].iter().any(|part| schema[part].get(name).is_some()) => {}
                    Mechanism::EmptyBlocks => {
                        schema["block_types"][name] =
                            json!({"nesting_mode": "list", "block": any_block(declarations, &calls)})
                    }
                    Mechanism::PriorSet(_) => schema["attributes"][name] = json!({"type": "dynamic", "computed": true}),
                }
            }
            Some((read.type_name.clone(), json!({"block": schema})))
        };
        let of_reads: serde_json::Map<_, _> =
            reads.iter().filter(|(read, _)| !is_built_in(read)).filter_map(read_schema).collect();
        if !is_built_in(&self.address) || !of_reads.is_empty() {
            pieces.push(self.schemas(shape_of(Some(&resource.body)), of_reads.into()));
        }
        let name = calls.last().map(|call| format!("module.{call}"));
        pieces.extend(self.state(name).filter(|_| !is_built_in(&self.address)));
        Some(pieces)
    }

    /// For a module of which only the call was pasted, with a `depends_on`: what it would have to hold.
    fn inside_call(&self, declarations: &Declarations<'_>) -> Option<Vec<Piece>> {
        let (Some(Mechanism::PriorSet(_)), Some(name)) = (self.mechanism, self.address.modules.first()) else {
            return None;
        };
        let mut calls = declarations.calls();
        let only = calls.next().filter(|_| calls.next().is_none());
        let call = declarations.block(&[], &format!("module.{}", name.0)).or(only)?;
        let label =
            Some(call.label(0)).filter(|label| !label.contains('/') && call.body.get("depends_on").is_some())?;
        let Address { type_name, name, .. } = &self.address;
        let text = format!(
            "# The module was not pasted. This is the least that gives the error.\n\ndata \"inferred_source\" \"this\" {{}}\n\n\
             resource \"{type_name}\" \"{name}\" {{\n  {} = data.inferred_source.this.values\n\n  \
             # With no other change, the resource would not be planned again.\n  \
             another_argument = data.inferred_source.this.id\n}}\n",
            self.path
        );
        let mut resource = shape_of(None);
        resource["attributes"]["another_argument"] = json!({"type": "string", "optional": true});
        let mut read = shape_of(None);
        read["attributes"]["values"] = json!({"type": ["set", "string"], "computed": true});
        let what = format!("the contents of {}, as far as the error needs them", code(format!("module \"{label}\"")));
        let module = inferred(Role::Config, &format!("{INFERRED_MODULES}/{label}/main.tf"), text, what);
        let schemas = self.schemas(resource, json!({"inferred_source": {"block": read}}));
        Some(vec![module, schemas, self.state(Some(format!("module.{label}")))?])
    }

    fn schemas(&self, mut resource: Json, reads: Json) -> Piece {
        if let Some(Mechanism::PriorSet(_)) = self.mechanism {
            resource["attributes"][self.path.to_string()] =
                json!({"type": ["set", "string"], "optional": true, "computed": true});
        }
        let schemas =
            json!({"resource_schemas": {&self.address.type_name: {"block": resource}}, "data_source_schemas": reads});
        let text = json!({"format_version": "1.0", "provider_schemas": {self.provider(): schemas}});
        let what = format!("a schema for {}, from the error and the configuration", code(&self.address.type_name));
        inferred(Role::ProviderSchema, "inferred-provider-schema.json", format!("{text:#}\n"), what)
    }

    /// A set that is planned as it was makes the run an update.
    fn state(&self, module: Option<String>) -> Option<Piece> {
        let Mechanism::PriorSet(element) = self.mechanism? else { return None };
        let Address { type_name, name, .. } = &self.address;
        let instance = json!({"attributes": {"id": name, self.path.to_string(): [element]}});
        let provider = format!("provider[\"{}\"]", self.provider());
        let resource = json!({"module": module, "mode": "managed", "type": type_name, "name": name, "provider": provider, "instances": [instance]});
        let text = json!({"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "inferred", "resources": [resource]});
        let what = format!("a state in which {} has {}", code(&self.path), code(hcl_quote(element)));
        Some(inferred(Role::State, "inferred-state.json", format!("{text:#}\n"), what))
    }

    fn provider(&self) -> &str {
        self.error.provider.as_deref().unwrap_or("unknown")
    }
}

/// The data sources that a module refers to, each with the attributes that are used.
fn data_sources(declarations: &Declarations<'_>, calls: &[String]) -> BTreeMap<Address, Vec<String>> {
    let mut found: BTreeMap<Address, Vec<String>> = BTreeMap::new();
    for (reference, _) in declarations.expressions(calls).into_iter().flat_map(|expr| expr.references()) {
        if let Some((read, rest)) =
            Address::parse_prefix(&reference).filter(|(it, _)| it.mode == Mode::Data && it.modules.is_empty())
        {
            let name = Path::parse(rest).steps().first().and_then(Step::name).map(ToString::to_string);
            found
                .entry(Address { key: String::new(), ..read })
                .or_default()
                .extend(name.filter(|it| is_identifier(it)));
        }
    }
    found
}

/// Which attributes a data source's block has is not known, so it gets each that ends a reference in the module.
fn any_block(declarations: &Declarations<'_>, calls: &[String]) -> Json {
    let (mut attributes, mut waiting) = (json!({}), declarations.expressions(calls));
    while let Some(expr) = waiting.pop() {
        waiting.extend(expr.children());
        let ExprKind::Traversal(_, accesses) = &expr.kind else { continue };
        if let Some(Access::Attr(name)) = accesses.last() {
            attributes[&**name] = json!({"type": "dynamic", "computed": true});
        }
    }
    json!({"attributes": attributes})
}

/// A schema that a body fits, in the form that Terraform prints: any argument takes any value, and blocks are lists.
fn shape_of(body: Option<&Body>) -> Json {
    let mut schema = json!({"attributes": {}, "block_types": {}});
    add_shape(&mut schema, body, true);
    schema["attributes"]["id"] = json!({"type": "string", "optional": true, "computed": true});
    schema
}

fn add_shape(schema: &mut Json, body: Option<&Body>, is_top: bool) {
    let is_own = |name: &str| !is_top || !META_ARGUMENTS.contains(&name);
    for attribute in body.iter().flat_map(|body| &body.attributes).filter(|it| is_own(&it.name)) {
        schema["attributes"][&*attribute.name] = json!({"type": "dynamic", "optional": true});
    }
    for block in body.iter().flat_map(|body| &body.blocks).filter(|it| is_own(it.makes())) {
        let nested = &mut schema["block_types"][block.makes()];
        nested["nesting_mode"] = "list".into();
        add_shape(&mut nested["block"], Some(&block.dynamic().map_or(block, |(_, content)| content).body), false);
    }
}
