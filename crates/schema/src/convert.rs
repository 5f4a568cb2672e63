//! A document's nodes into a schema tree. Keywords that change nothing, such as `description`, are passed over.

use std::sync::Arc;

use morphscope_syntax::{Entry, Node, Problem, Span, limits};

use crate::definitions::Definitions;
use crate::{Additional, CelRule, Name, Schema, SchemaType, Validation};

/// Schemas in one tree, counting a definition once for each `$ref` to it.
const MOST_SCHEMAS: usize = 1_000_000;

/// How much a tree holds with its `$ref`s written out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    pub schemas: usize,
    pub depth: usize,
}

/// Builds one tree.
pub(crate) struct Converter<'a> {
    /// What `$ref`s may name. A CRD has none.
    definitions: Option<&'a Definitions>,
    /// The definitions being converted, outermost first.
    pub following: Vec<Name>,
    pub depth: usize,
    /// The schemas so far, and the deepest level reached.
    pub extent: Extent,
}

impl<'a> Converter<'a> {
    pub fn new(definitions: Option<&'a Definitions>) -> Converter<'a> {
        Converter { definitions, following: Vec::new(), depth: 0, extent: Extent::default() }
    }

    pub fn under_key(&mut self, entry: &Entry) -> Result<Arc<Schema>, Problem> {
        self.shared(&entry.value, Some(entry))
    }

    pub fn shared(&mut self, node: &Node, entry: Option<&Entry>) -> Result<Arc<Schema>, Problem> {
        match node.get("$ref").filter(|reference| !reference.is_null()) {
            Some(reference) => self.follow(reference, node),
            None => self.schema(node, entry).map(Arc::new),
        }
    }

    pub fn schema(&mut self, node: &Node, entry: Option<&Entry>) -> Result<Schema, Problem> {
        if node.as_mapping().is_none() && !node.is_null() {
            return Err(Problem::new(node.span, "A schema must be a mapping, such as `{type: string}`."));
        }
        self.charge(Extent { schemas: 1, depth: 1 }, node.span)?;
        let mut schema = Schema {
            span: self.place(entry.map_or(node.span, Entry::span)),
            key_span: entry.and_then(|entry| self.place(entry.key.span)),
            ..Schema::default()
        };
        self.depth += 1;
        for keyword in node.entries().iter().filter(|keyword| !keyword.value.is_null()) {
            self.structure(&mut schema, keyword)?;
        }
        self.depth -= 1;
        Ok(schema)
    }

    /// Accounts for a tree that hangs at the current depth.
    pub fn charge(&mut self, added: Extent, span: Span) -> Result<(), Problem> {
        self.extent.schemas += added.schemas;
        self.extent.depth = self.extent.depth.max(self.depth + added.depth);
        if self.extent.depth > limits::DEPTH {
            return Err(Problem::new(span, format!("This schema is nested more than {} levels deep.", limits::DEPTH)));
        }
        if self.extent.schemas > MOST_SCHEMAS {
            return Err(Problem::new(span, format!("This schema expands to more than {MOST_SCHEMAS} fields.")));
        }
        Ok(())
    }

    fn place(&self, span: Span) -> Option<Span> {
        self.definitions.is_none_or(Definitions::has_text).then_some(span)
    }

    /// Extensions written beside a `$ref` describe the field, and so are laid over the definition.
    fn follow(&mut self, reference: &Node, node: &Node) -> Result<Arc<Schema>, Problem> {
        let Some(definitions) = self.definitions else {
            return Err(Problem::new(reference.span, "The API server does not accept `$ref` in a CRD's schema.")
                .with_hint("Write the schema out in its place."));
        };
        let name = reference.text().and_then(|target| target.rsplit('/').next()).unwrap_or_default();
        let mut schema = definitions.link(name, reference.span, self)?;
        for keyword in node.entries().iter().filter(|keyword| keyword.name().starts_with("x-kubernetes-")) {
            self.structure(Arc::make_mut(&mut schema), keyword)?;
        }
        Ok(schema)
    }

    fn structure(&mut self, schema: &mut Schema, keyword: &Entry) -> Result<(), Problem> {
        match keyword.name() {
            "description" => {}
            "type" => schema.ty = schema_type(keyword)?,
            "format" => schema.format = Some(name(keyword)?),
            "properties" => {
                for property in keyword.value.as_mapping().ok_or_else(|| must_be(keyword, "a mapping"))? {
                    let name = property.key.text().cloned().unwrap_or_default();
                    schema.properties.insert(name, self.under_key(property)?);
                }
            }
            "additionalProperties" => {
                schema.additional = match keyword.value.as_bool() {
                    Some(allowed) => Additional::Allowed(allowed),
                    None => Additional::Schema(self.under_key(keyword)?),
                }
            }
            "items" => schema.items = Some(self.under_key(keyword)?),
            "required" => schema.required = names(keyword)?,
            "nullable" => schema.nullable = flag(keyword)?,
            "default" => schema.default = Some(keyword.value.to_json()),
            "x-kubernetes-preserve-unknown-fields" => schema.preserve_unknown_fields = flag(keyword)?,
            "x-kubernetes-int-or-string" => schema.int_or_string = flag(keyword)?,
            "x-kubernetes-embedded-resource" => schema.embedded_resource = flag(keyword)?,
            "x-kubernetes-list-type" => schema.list_type = Some(name(keyword)?),
            "x-kubernetes-list-map-keys" => schema.list_map_keys = names(keyword)?,
            "x-kubernetes-map-type" => schema.map_type = Some(name(keyword)?),
            "x-kubernetes-patch-strategy" => schema.patch_strategy = Some(name(keyword)?),
            "x-kubernetes-patch-merge-key" => schema.patch_merge_key = Some(name(keyword)?),
            _ => self.validation(&mut schema.validation, keyword)?,
        }
        Ok(())
    }

    fn validation(&mut self, slot: &mut Option<Box<Validation>>, keyword: &Entry) -> Result<(), Problem> {
        let mut validation = slot.take().unwrap_or_default();
        match keyword.name() {
            "enum" => validation.allowed = list(keyword)?.iter().map(Node::to_json).collect(),
            "pattern" => validation.pattern = Some(name(keyword)?),
            "minimum" => validation.minimum = Some(number(keyword)?),
            "maximum" => validation.maximum = Some(number(keyword)?),
            "exclusiveMinimum" => validation.exclusive_minimum = flag(keyword)?,
            "exclusiveMaximum" => validation.exclusive_maximum = flag(keyword)?,
            "multipleOf" => validation.multiple_of = Some(number(keyword)?),
            "minLength" => validation.min_length = Some(count(keyword)?),
            "maxLength" => validation.max_length = Some(count(keyword)?),
            "minItems" => validation.min_items = Some(count(keyword)?),
            "maxItems" => validation.max_items = Some(count(keyword)?),
            "minProperties" => validation.min_properties = Some(count(keyword)?),
            "maxProperties" => validation.max_properties = Some(count(keyword)?),
            "allOf" => validation.all_of = self.alternatives(keyword)?,
            "anyOf" => validation.any_of = self.alternatives(keyword)?,
            "oneOf" => validation.one_of = self.alternatives(keyword)?,
            "not" => validation.not = Some(self.under_key(keyword)?),
            "x-kubernetes-validations" => {
                validation.rules = list(keyword)?.iter().filter_map(|rule| self.cel_rule(rule)).collect();
            }
            _ => {}
        }
        *slot = Some(validation).filter(|validation| **validation != Validation::default());
        Ok(())
    }

    fn alternatives(&mut self, keyword: &Entry) -> Result<Vec<Arc<Schema>>, Problem> {
        list(keyword)?.iter().map(|alternative| self.shared(alternative, None)).collect()
    }

    fn cel_rule(&self, node: &Node) -> Option<CelRule> {
        let text = |key| node.get(key).and_then(Node::text).cloned();
        Some(CelRule {
            rule: text("rule")?,
            message: text("message"),
            message_expression: text("messageExpression"),
            reason: text("reason"),
            field_path: text("fieldPath"),
            optional_old_self: node.get("optionalOldSelf").and_then(Node::as_bool).unwrap_or_default(),
            span: self.place(node.span),
        })
    }
}

fn must_be(keyword: &Entry, what: &str) -> Problem {
    Problem::new(keyword.value.span, format!("In a schema, `{}` must be {what}.", keyword.name()))
}

fn schema_type(keyword: &Entry) -> Result<Option<SchemaType>, Problem> {
    let written = keyword.value.text().map(|text| &**text);
    match SchemaType::ALL.into_iter().find(|ty| Some(ty.name()) == written) {
        None if written != Some("") => {
            Err(must_be(keyword, "one of object, array, string, integer, number and boolean"))
        }
        ty => Ok(ty),
    }
}

fn name(keyword: &Entry) -> Result<Name, Problem> {
    keyword.value.text().cloned().ok_or_else(|| must_be(keyword, "a string"))
}

fn list(keyword: &Entry) -> Result<&[Node], Problem> {
    keyword.value.as_sequence().ok_or_else(|| must_be(keyword, "a list"))
}

fn names(keyword: &Entry) -> Result<Vec<Name>, Problem> {
    let names = keyword.value.as_sequence().and_then(|items| items.iter().map(|item| item.text().cloned()).collect());
    names.ok_or_else(|| must_be(keyword, "a list of field names"))
}

fn flag(keyword: &Entry) -> Result<bool, Problem> {
    keyword.value.as_bool().ok_or_else(|| must_be(keyword, "true or false"))
}

fn number(keyword: &Entry) -> Result<serde_json::Number, Problem> {
    keyword.value.as_number().ok_or_else(|| must_be(keyword, "a number"))
}

/// Some tools write every number with a fraction.
fn count(keyword: &Entry) -> Result<u64, Problem> {
    let whole = |number: serde_json::Number| {
        number.as_u64().or_else(|| number.as_f64().filter(|it| it.fract() == 0.0 && *it >= 0.0).map(|it| it as u64))
    };
    keyword.value.as_number().and_then(whole).ok_or_else(|| must_be(keyword, "a whole number"))
}
