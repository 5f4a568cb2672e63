//! References to other resources.
//!
//! `terraform_data` is modelled in full. Of any other resource only the configuration is known: an argument that is
//! set has its value, and every other attribute is an assumption.

use morphscope_cty::{Type, Value};
use morphscope_syntax::Span;
use morphscope_terraform::{PlanRequest, Planned, ResourceType, TerraformData};
use morphscope_trace::Trace;

use super::ModuleId;
use crate::assume::{Shape, Timing};
use crate::eval::{Evaluator, Phase, Scope};
use crate::functions::placeholder_uuid;
use crate::hcl::ast::{Block, Body};

/// Where the attributes of a module or a resource are looked up, before any is assumed.
#[derive(Clone)]
pub enum Backing<'a> {
    Module(ModuleId),
    Body(&'a Body, Scope),
    /// A manifest's `object`, or a part of it, which holds at least what the manifest does.
    Value(Value),
    /// A data source with a schema, or a block of it, as far as its arguments tell. The rest has the schema's types.
    Read(Value),
}

impl<'a> Evaluator<'a> {
    pub(super) fn resource(&mut self, id: ModuleId, address: &str, block: &'a Block) -> Value {
        // A data source is read while planning, unless it has to wait for something.
        let is_read_early = &*block.kind == "data" && block.body.get("depends_on").is_none();
        let timing = if is_read_early { Timing::Known } else { Timing::Later };
        self.repetition(address, block, id).collect(address, id, |address, scope| match block.label(0) {
            _ if self.whole.is_some() && &*block.kind != "ephemeral" => self.whole_instance(address, block, scope),
            TerraformData::NAME => self.terraform_data(address, block, &scope),
            _ => self.handle(address, timing, Backing::Body(&block.body, scope), block.span),
        })
    }

    /// An attribute that the configuration defines.
    pub fn backed(
        &mut self,
        backing: &Backing<'a>,
        name: &str,
        reference: &str,
        timing: Timing,
        span: Span,
    ) -> Option<Value> {
        let (body, scope) = match backing {
            Backing::Module(id) => return self.output(*id, name, span),
            Backing::Value(value) => return Some(self.open_value(value.get(name)?.clone(), reference, span)),
            Backing::Read(known) => return Some(self.member_of_read(known.get(name)?, reference, span)),
            Backing::Body(body, scope) => (*body, scope),
        };
        if let Some(expr) = body.get(name) {
            return Some(self.once(reference, span, |it| it.eval(expr, scope)));
        }
        if let Some(manifest) = body.get("manifest").filter(|_| name == "object") {
            let manifest = self.once(reference, span, |it| it.eval(manifest, scope));
            return Some(self.open_value(manifest, reference, span));
        }
        let nested = body.blocks_of(name).enumerate().map(|(index, block)| {
            self.handle(format!("{reference}[{index}]"), timing, Backing::Body(&block.body, scope.clone()), span)
        });
        Some(Value::tuple(nested.collect())).filter(|blocks| blocks.depth() > 0)
    }

    fn member_of_read(&mut self, known: &Value, reference: &str, span: Span) -> Value {
        match known.as_seq() {
            Some(blocks @ [first, ..]) if first.ty().attributes().is_some() => {
                let block = |(index, it): (usize, &Value)| {
                    self.handle(format!("{reference}[{index}]"), Timing::Known, Backing::Read(it.clone()), span)
                };
                Value::tuple(blocks.iter().enumerate().map(block).collect())
            }
            _ if known.is_wholly_known() && !known.is_null() && known.as_seq() != Some(&[]) => known.clone(),
            _ => {
                let guess = self.stand_in(reference.to_owned(), Timing::Known, span);
                self.fit(guess, Shape::Typed(known.ty().clone())).sensitive_if(known.is_sensitive())
            }
        }
    }

    /// The object and its `metadata` get more attributes from the cluster.
    fn open_value(&mut self, value: Value, reference: &str, span: Span) -> Value {
        match reference.ends_with(".object") || reference.ends_with(".metadata") {
            true => self.handle(reference.to_owned(), Timing::Later, Backing::Value(value), span),
            false => value,
        }
    }

    /// All the attributes that the configuration defines, for a use of a module or a resource as a whole.
    pub fn all_backed(&mut self, backing: &Backing<'a>, reference: &str, timing: Timing, span: Span) -> Value {
        let names: Vec<&str> = match backing {
            Backing::Value(value) => return value.clone(),
            Backing::Module(id) => {
                self.modules.instances[*id].module.blocks.keys().filter_map(|it| it.strip_prefix("output.")).collect()
            }
            Backing::Read(known) => known.as_map().into_iter().flatten().map(|(name, _)| &**name).collect(),
            Backing::Body(body, _) => body.attributes.iter().map(|attribute| &*attribute.name).collect(),
        };
        let is_meta = |name: &str| matches!(name, "count" | "for_each" | "depends_on" | "provider");
        let attributes = names.into_iter().filter(|name| !is_meta(name)).filter_map(|name| {
            Some((name.into(), self.backed(backing, name, &format!("{reference}.{name}"), timing, span)?))
        });
        Value::object(attributes.collect())
    }

    fn terraform_data(&mut self, address: String, block: &Block, scope: &Scope) -> Value {
        let mut argument = |name| block.body.get(name).map_or(Value::null(Type::Dynamic), |it| self.eval(it, scope));
        let names = ["input", "triggers_replace"];
        let arguments = Value::object(names.map(|name| (name.into(), argument(name))).into());
        let arguments = self.ignoring_changes(&address, block, arguments);
        let absent = Value::null(Type::Dynamic);
        let prior = self.context.prior.as_ref().and_then(|prior| prior.get(&address)).unwrap_or(&absent);
        let request = PlanRequest { prior, config: &arguments, proposed: &arguments };
        let Planned { value: planned, replace_paths } = TerraformData.plan(&request, &mut Trace::off());
        let (is_new, triggers) = (!replace_paths.is_empty(), arguments.get("triggers_replace").unwrap_or(&absent));
        // A prior state in JSON has lost the types that the arguments have.
        let value = TerraformData.schema().object(|name, member| match (&**name, member.of(&planned, name)) {
            ("id", _) if is_new && self.phase != Phase::Plan && triggers.is_wholly_known() => {
                placeholder_uuid(&format!("{address}{triggers}"))
            }
            ("id", id) => id.with_origin(None),
            ("output", output) if self.phase == Phase::Plan && !output.is_known() => output,
            ("output", _) => member.of(&arguments, "input"),
            _ => member.of(&arguments, name),
        });
        self.modules.invented_ids.extend(value.get("id").filter(|_| is_new).map(Value::identity));
        let why = if is_new { "is yet to be created" } else { "gets a new input" };
        for pending in ["output", "id"].into_iter().filter_map(|name| value.get(name)).filter(|value| !value.is_known())
        {
            self.notes.pending(pending, || format!("`{address}` {why}"));
        }
        self.modules.state.insert(address, value.clone());
        value
    }
}
