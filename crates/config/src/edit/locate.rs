//! What is written at a span, and what surrounds it, told in the same terms for every syntax.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use morphscope_syntax::{Content, Node, Source, Span, Style, read_documents};

use crate::File;
use crate::file::Role;
use crate::hcl::ast::{Body, Expr, ExprKind, Part};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Hcl,
    Json,
    /// Within braces or brackets, fewer strings can go unquoted.
    Yaml {
        flow: bool,
    },
}

pub struct Found {
    pub syntax: Syntax,
    pub value: Range<usize>,
    pub is_literal: bool,
    /// The YAML or JSON is the text of a template.
    in_template: bool,
    /// The value's own members, if it is written as a collection.
    pub own: Option<Container>,
    /// The collection that it is a member of, and its position there.
    pub parent: Option<(Container, usize)>,
}

pub struct Container {
    pub range: Range<usize>,
    pub is_mapping: bool,
    /// Laid out by YAML's indentation, without brackets.
    pub is_block: bool,
    pub allows_trailing_comma: bool,
    pub members: Vec<Member>,
}

pub struct Member {
    pub key: Option<Range<usize>>,
    pub value: Range<usize>,
}

impl Found {
    /// New text as it has to be written here.
    pub fn escaped(&self, text: String) -> String {
        if self.in_template { text.replace("${", "$${").replace("%{", "%%{") } else { text }
    }
}

/// The YAML and JSON that an editor has read, so that a thousand edits to one file read it once.
#[derive(Default)]
pub struct Documents {
    /// By the span of the template that is their text. That of a whole file is empty.
    read: RefCell<HashMap<Span, Option<Rc<Read>>>>,
    bytes_read: Cell<usize>,
}

struct Read {
    text: Arc<str>,
    documents: Vec<Node>,
}

/// Each heredoc is read in its place in its file, which costs a pass over all that stands before it.
const MOST_BYTES_READ: usize = 512 << 20;

impl Documents {
    pub fn locate(&self, file: &File, span: Span) -> Option<Found> {
        let source = file.source();
        if file.is_hcl() {
            let bare = file.content().bare.iter().map(|block| &block.body);
            return [file.body()].into_iter().chain(bare).find_map(|body| self.in_body(source, body, span));
        }
        let in_template = file.role() != Role::Documents && file.role() != Role::Variables;
        let whole = self.once(source.span(0..0), || Some(source.text.clone()));
        whole.and_then(|whole| in_documents(source, &whole, span, in_template)).or_else(|| {
            let template = file.template().as_ref().ok()?;
            let as_expression = template.children().into_iter().find_map(|it| self.in_expression(source, it, span));
            as_expression.or_else(|| self.in_template(source, template, span))
        })
    }

    fn once(&self, key: Span, text: impl FnOnce() -> Option<Arc<str>>) -> Option<Rc<Read>> {
        let read = || {
            let text = (self.bytes_read.get() < MOST_BYTES_READ).then(text)??;
            self.bytes_read.set(self.bytes_read.get() + text.len());
            let documents = read_documents(&Source::new(key.source, "", text.clone())).ok()?;
            Some(Rc::new(Read { text, documents }))
        };
        self.read.borrow_mut().entry(key).or_insert_with(read).clone()
    }

    fn in_template(&self, source: &Source, template: &Expr, span: Span) -> Option<Found> {
        in_documents(source, &*self.once(template.span, || text_as_yaml(source, template))?, span, true)
    }

    fn in_body(&self, source: &Source, body: &Body, span: Span) -> Option<Found> {
        let in_attribute = body.attributes.iter().find_map(|it| self.in_expression(source, &it.value, span));
        in_attribute.or_else(|| {
            body.blocks.iter().filter(|it| it.span.contains(span)).find_map(|it| self.in_body(source, &it.body, span))
        })
    }

    fn in_expression(&self, source: &Source, expr: &Expr, span: Span) -> Option<Found> {
        if expr.span == span {
            let (value, is_literal, own) = (span.range(), is_literal(expr), container_of(expr));
            return Some(Found { syntax: Syntax::Hcl, value, is_literal, in_template: false, own, parent: None });
        } else if !expr.span.contains(span) {
            return None;
        }
        let Some(mut found) = expr.children().into_iter().find_map(|it| self.in_expression(source, it, span)) else {
            return self.in_template(source, expr, span);
        };
        // `(a)` and `"${a}"` are members wherever `a` seems to be one.
        let holds = |member: &Expr| {
            matches!(&member.kind, ExprKind::Wrapped(inner) if inner.span == span) || member.span == span
        };
        let position = match &expr.kind {
            ExprKind::Tuple(elements) => elements.iter().position(holds),
            ExprKind::Object(items) => items.iter().position(|(_, value)| holds(value)),
            _ => None,
        };
        found.parent = found.parent.or_else(|| Some((container_of(expr)?, position?)));
        Some(found)
    }
}

fn is_literal(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Tuple(_) | ExprKind::Object(_) => expr.children().into_iter().all(is_literal),
        ExprKind::Template(parts) => parts.iter().all(|part| matches!(part, Part::Text(..))),
        _ => false,
    }
}

fn container_of(expr: &Expr) -> Option<Container> {
    let member =
        |key: Option<&Expr>, value: &Expr| Member { key: key.map(|key| key.span.range()), value: value.span.range() };
    let (is_mapping, members) = match &expr.kind {
        ExprKind::Tuple(elements) => (false, elements.iter().map(|element| member(None, element)).collect()),
        ExprKind::Object(items) => (true, items.iter().map(|(key, value)| member(Some(key), value)).collect()),
        _ => return None,
    };
    Some(Container { range: expr.span.range(), is_mapping, is_block: false, allows_trailing_comma: true, members })
}

/// A template's text as YAML, in place: all else is blanked, and each interpolation becomes a word.
fn text_as_yaml(source: &Source, template: &Expr) -> Option<Arc<str>> {
    fn reveal(parts: &[Part], original: &[u8], masked: &mut [u8]) {
        for part in parts {
            match part {
                Part::Text(_, span) => masked[span.range()].copy_from_slice(&original[span.range()]),
                Part::Interpolation(_, span) => masked[span.range()].fill(b'x'),
                Part::If(_, then, otherwise) => {
                    [then, otherwise].into_iter().for_each(|it| reveal(it, original, masked))
                }
                Part::For(_, body) => reveal(body, original, masked),
            }
        }
    }
    let ExprKind::Template(parts) = &template.kind else { return None };
    let original = &source.text.as_bytes()[..template.span.range().end];
    let mut masked: Vec<u8> = original.iter().map(|&byte| if byte == b'\n' { byte } else { b' ' }).collect();
    reveal(parts, original, &mut masked);
    Some(String::from_utf8(masked).ok()?.into())
}

fn in_documents(source: &Source, readable: &Read, span: Span, in_template: bool) -> Option<Found> {
    let documents = &readable.documents;
    let trimmed =
        |span: Span| Some(span.start as usize..span.start as usize + readable.text.get(span.range())?.trim_end().len());
    let wanted = trimmed(span)?;
    let root =
        documents.iter().find(|it| it.span.range().start <= wanted.start && wanted.end <= it.span.range().end)?;
    let container = |node: &Node| {
        let members: Option<_> = match &node.content {
            Content::Scalar(_) => None,
            Content::Sequence(items) => {
                items.iter().map(|it| Some(Member { key: None, value: trimmed(it.span)? })).collect()
            }
            Content::Mapping(entries) => {
                let written = entries.iter().filter(|it| node.span.contains(it.key.span));
                written
                    .map(|it| Some(Member { key: Some(it.key.span.range()), value: trimmed(it.value.span)? }))
                    .collect()
            }
        };
        let (is_mapping, is_block) = (node.as_mapping().is_some(), node.style == Style::Block);
        Some(Container {
            range: trimmed(node.span)?,
            is_mapping,
            is_block,
            allows_trailing_comma: false,
            members: members?,
        })
    };
    let (mut node, mut parent) = (root, None);
    while trimmed(node.span)? != wanted {
        let mut members = node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
        let holds = |member: &&Node| member.span.range().start <= wanted.start && wanted.end <= member.span.range().end;
        (node, parent) = (members.find(holds)?, Some(node));
    }
    let is_json =
        root.style == Style::Flow && root.entries().iter().all(|entry| entry.key.style == Style::DoubleQuoted);
    let syntax =
        if is_json { Syntax::Json } else { Syntax::Yaml { flow: parent.is_some_and(|it| it.style == Style::Flow) } };
    let parent = parent.and_then(container).and_then(|parent| {
        let position = parent.members.iter().position(|member| member.value == wanted)?;
        Some((parent, position))
    });
    let is_literal = !["${", "%{"].iter().any(|mark| in_template && source.text[wanted.clone()].contains(mark));
    Some(Found { syntax, value: wanted, is_literal, in_template, own: container(node), parent })
}
