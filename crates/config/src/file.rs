//! One input, read on demand.
//!
//! What a file is depends on the others: a YAML file is a manifest on its own, and mere data beside a `.tf` that reads
//! it. So nothing is parsed until an evaluation asks, and then only once.

use std::sync::{Arc, OnceLock};

use morphscope_cty::Value;
use morphscope_syntax::{
    Node, Problem, Source, Tidy, is_configuration_name, is_json_name,
    limits::{MANIFEST_BYTES, check_size},
    read_documents,
};

use crate::downloads::{DOWNLOADS, Downloads};
use crate::hcl::ast::{Attribute, Block, Body, Expr};
use crate::hcl::{Text, json, starts_block};
use crate::terragrunt::TERRAGRUNT;
use crate::{document, limits};

/// A parsed input. Clones share the work.
#[derive(Clone, Debug)]
pub struct File(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    source: Source,
    role: Role,
    content: OnceLock<Content>,
    template: OnceLock<Result<Expr, Problem>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Blocks, or a bare manifest in HCL.
    Configuration,
    Variables,
    Lock,
    /// The list of downloaded modules.
    Downloads,
    /// YAML or JSON.
    Documents,
    /// A template, a script or the like, which only a function can read.
    Other,
}

#[derive(Debug, Default)]
pub(crate) struct Content {
    pub body: Body,
    /// Manifests that stand outside any resource, each as the block that it implies.
    pub bare: Vec<Block>,
    pub downloads: Downloads,
    pub problems: Vec<Problem>,
}

/// Takes a source in. The result is good for any number of evaluations, while the source's id, name and text stay.
pub fn parse(source: &Source) -> File {
    let role = role_of(source);
    File(Arc::new(Shared { source: source.clone(), role, content: OnceLock::new(), template: OnceLock::new() }))
}

fn role_of(source: &Source) -> Role {
    let name = source.name.rsplit('/').next().unwrap_or_default();
    match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
        _ if name.ends_with(".tfvars") || name.ends_with(".tfvars.json") || name == TERRAGRUNT => Role::Variables,
        _ if source.name.ends_with(DOWNLOADS) => Role::Downloads,
        _ if name.ends_with(".lock.hcl") => Role::Lock,
        _ if is_json_name(name) => Role::Configuration,
        // A pane keeps its name whatever is pasted into it, so among these the text decides.
        "tf" | "tofu" | "hcl" | "yaml" | "yml" | "json" | "txt" | "" => role_of_text(&source.text),
        _ => Role::Other,
    }
}

fn role_of_text(text: &str) -> Role {
    let tidy = Tidy::new(text);
    let lines = tidy.text().lines().map(|line| line.trim_start_matches(['{', '[', ' ', '\t']).trim_end());
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let name = line.trim_start_matches(|c: char| c.is_alphanumeric() || "_-./\"".contains(c)).trim_start();
        if line.starts_with("provider \"registry.") {
            return Role::Lock;
        } else if starts_block(line) || line.starts_with(['/', '*']) || name.starts_with(['=', '(', '{']) {
            return Role::Configuration;
        } else if name.starts_with(':') && !name.starts_with("::") || line.starts_with('-') {
            return Role::Documents;
        }
    }
    Role::Configuration
}

impl File {
    pub fn source(&self) -> &Source {
        &self.0.source
    }

    /// The blocks of an HCL text, as far as they could be read.
    pub fn body(&self) -> &Body {
        &self.content().body
    }

    /// The top-level blocks, with one for each manifest that stands outside any.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.body().blocks.iter().chain(&self.content().bare)
    }

    /// Whether it is written in Terraform's language, as opposed to data for a function to read.
    pub fn is_terraform(&self) -> bool {
        matches!(self.role(), Role::Configuration | Role::Variables)
    }

    pub fn gives_values(&self) -> bool {
        self.role() == Role::Variables
    }

    pub fn problems(&self) -> &[Problem] {
        &self.content().problems
    }

    pub(crate) fn role(&self) -> Role {
        self.0.role
    }

    /// Whether the text is HCL, as opposed to YAML or JSON.
    pub(crate) fn is_hcl(&self) -> bool {
        let is_json = is_json_name(&self.source().name) || self.source().name.ends_with(".tfvars.json");
        !matches!(self.role(), Role::Documents | Role::Downloads | Role::Other) && !is_json
    }

    /// Whether the name or a block shows beyond doubt that this is for Terraform itself to read.
    pub(crate) fn is_surely_configuration(&self) -> bool {
        let Source { name, text, .. } = self.source();
        let is_named_so = is_configuration_name(name);
        self.role() == Role::Configuration && (is_named_so || text.lines().any(|line| starts_block(line.trim_start())))
    }

    pub(crate) fn content(&self) -> &Content {
        self.0.content.get_or_init(|| {
            let content = match self.role() {
                Role::Downloads => {
                    Downloads::read(self.source()).map(|downloads| Content { downloads, ..Content::default() })
                }
                _ if self.is_hcl() => self.read_hcl(),
                _ => self.read_documents(),
            };
            content.unwrap_or_else(|problem| Content { problems: vec![problem], ..Content::default() })
        })
    }

    /// The text as `templatefile` reads it.
    pub fn template(&self) -> &Result<Expr, Problem> {
        self.0.template.get_or_init(|| {
            check_size(self.source(), limits::HCL_BYTES, "a template")?;
            Text::exact(self.source().id, &self.source().text, 0).template()
        })
    }

    fn read_hcl(&self) -> Result<Content, Problem> {
        check_size(self.source(), limits::HCL_BYTES, "an HCL file")?;
        let tidy = Tidy::new(&self.source().text);
        let text = Text::tidied(self.source().id, &tidy);
        let (mut body, problems) = text.body();
        if self.role() != Role::Configuration {
            return Ok(Content { body, problems, ..Content::default() });
        }
        if !problems.is_empty() && body.blocks.is_empty() && starts_as_expression(tidy.text()) {
            return Ok(Content { bare: vec![implied_block(text.expression()?)], ..Content::default() });
        }
        let bare = bare_manifest(&mut body).into_iter().collect();
        Ok(Content { body, bare, problems, ..Content::default() })
    }

    fn read_documents(&self) -> Result<Content, Problem> {
        check_size(self.source(), MANIFEST_BYTES, "a file of manifests")?;
        let documents = read_documents(self.source())?;
        let mut content = Content::default();
        for document in &documents {
            match self.role() {
                Role::Variables => content.body.attributes.extend(variables(document)?),
                Role::Configuration if is_json_name(&self.source().name) => content.body.append(json::body(document)?),
                _ => {
                    for manifest in document.objects() {
                        match manifest_of(manifest) {
                            Ok(manifest) => content.bare.push(implied_block(manifest)),
                            Err(problem) => content.problems.push(problem),
                        }
                    }
                }
            }
        }
        Ok(content)
    }
}

fn starts_as_expression(text: &str) -> bool {
    let mut code = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['#', '/', '*']));
    let first = code.next().unwrap_or_default();
    first.starts_with('{')
        || first.trim_start_matches(|c: char| c.is_alphanumeric() || "_:".contains(c)).starts_with('(')
}

/// Takes the inside of a resource (`manifest = …`) or of a manifest (`apiVersion = …`) out of a file's top level.
fn bare_manifest(body: &mut Body) -> Option<Block> {
    let (first, last) = (body.attributes.first()?, body.attributes.last()?);
    let span = morphscope_syntax::Span { end: last.value.span.end, ..first.name_span };
    if body.get("manifest").is_some() {
        let blocks = body
            .blocks
            .extract_if(.., |block| matches!(&*block.kind, "field_manager" | "lifecycle" | "timeouts" | "wait"))
            .collect();
        return Some(resource_block(Body { attributes: std::mem::take(&mut body.attributes), blocks }, span));
    }
    body.get("apiVersion").or(body.get("kind"))?;
    let items = body.attributes.drain(..).map(|it| (Expr::literal(Value::string(it.name), it.name_span), it.value));
    Some(implied_block(Expr { span, kind: crate::hcl::ast::ExprKind::Object(items.collect()) }))
}

fn implied_block(manifest: Expr) -> Block {
    let span = manifest.span;
    let attributes = vec![Attribute { name: "manifest".into(), name_span: span, value: manifest }];
    resource_block(Body { attributes, blocks: Vec::new() }, span)
}

fn resource_block(body: Body, span: morphscope_syntax::Span) -> Block {
    Block { kind: "resource".into(), labels: vec!["kubernetes_manifest".into(), "this".into()], body, span }
}

fn manifest_of(node: &Node) -> Result<Expr, Problem> {
    if node.as_mapping().is_none() {
        let hint = "A manifest has `apiVersion`, `kind` and `metadata`.";
        return Err(Problem::new(node.span, "This is neither HCL nor a YAML or JSON object.").with_hint(hint));
    }
    Ok(Expr::literal(document::decode(node, &document::in_place)?, node.span))
}

fn variables(document: &Node) -> Result<Vec<Attribute>, Problem> {
    let variable = |entry: &morphscope_syntax::Entry| {
        let value = Expr::literal(document::decode(&entry.value, &document::in_place)?, entry.value.span);
        Ok(Attribute { name: entry.name().into(), name_span: entry.key.span, value })
    };
    document.entries().iter().map(variable).collect()
}
