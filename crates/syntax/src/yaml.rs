//! YAML events into nodes. An alias shares its anchor's node and is charged for all that it stands for.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use granit_parser::{ErrorKind, Event, Options, Parser, ScalarKind, ScalarStyle, ScanError, StructureStyle, Tag};

use crate::builder::{Builder, Shape};
use crate::limits::Excess;
use crate::{Node, Problem, SourceId, Span, Style, Tidy, limits};

/// Reads every document of a YAML stream, strictly. An empty document is an empty plain scalar.
pub fn parse_yaml(source: SourceId, text: &str) -> Result<Vec<Node>, Problem> {
    documents(source, &Tidy::untouched(text))
}

pub(crate) fn documents(source: SourceId, tidy: &Tidy) -> Result<Vec<Node>, Problem> {
    let text = tidy.text();
    let mut reader = Reader {
        text,
        builder: Builder::new(source, tidy),
        open: Vec::new(),
        anchors: HashMap::new(),
        aliased: Size::default(),
        documents: Vec::new(),
    };
    let mut parser = Parser::new_from_str_with_options(text, libyaml_options());
    while let Some(event) = parser.next_event() {
        let (event, span) = event.map_err(|error| reader.syntax_problem(&error))?;
        reader.accept(event, &span)?;
    }
    Ok(reader.documents)
}

/// Terraform and Kubernetes both read YAML with ports of libyaml.
fn libyaml_options() -> Options {
    let mut options = Options::default();
    options.block_scalar_eof_without_line_feed = true;
    options.block_scalar_indent_at_least_one = true;
    options
}

/// How much a node stands for once its aliases are expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

impl Size {
    fn include(&mut self, member: Size) {
        self.nodes += member.nodes;
        self.bytes += member.bytes;
        self.depth = self.depth.max(member.depth + 1);
    }
}

/// The parser's number for an anchor.
type AnchorId = usize;
const NO_ANCHOR: AnchorId = 0;

struct Reader<'a> {
    text: &'a str,
    builder: Builder<'a>,
    /// The anchor and the size so far of each open collection.
    open: Vec<(AnchorId, Size)>,
    anchors: HashMap<AnchorId, (Node, Size)>,
    aliased: Size,
    documents: Vec<Node>,
}

impl Reader<'_> {
    fn accept(&mut self, event: Event, span: &granit_parser::Span) -> Result<(), Problem> {
        let range = span.byte_range().unwrap_or_default();
        match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                // The parser spells a missing value as `~`.
                let missing = style.is_plain() && value == "~" && self.text.get(range.clone()) != Some("~");
                let (text, range) =
                    if missing { ("", range.start..range.start) } else { (&*value, self.extent(style, span, range)) };
                let node = self.builder.scalar(text, scalar_style(style), range);
                let size = Size { nodes: 1, bytes: text.len(), depth: 0 };
                self.finish(Node { tag: tag.as_deref().map(tag_name), ..node }, anchor_id, size)
            }
            Event::SequenceStart { style, anchor_id, tag, .. } => {
                self.start(Shape::Sequence, style, anchor_id, tag.as_deref(), range.start)
            }
            Event::MappingStart { style, anchor_id, tag, .. } => {
                self.start(Shape::Mapping, style, anchor_id, tag.as_deref(), range.start)
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                match (self.builder.close(range.end), self.open.pop()) {
                    (Some(node), Some((anchor, size))) => self.finish(node, anchor, size),
                    _ => Ok(()),
                }
            }
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, self.builder.span(range)),
            _ => Ok(()),
        }
    }

    /// A block scalar runs from its `|` or `>` to its last visible character.
    fn extent(&self, style: ScalarStyle, span: &granit_parser::Span, range: Range<usize>) -> Range<usize> {
        match style.block_syntax().and_then(|syntax| syntax.header_byte_range(span)) {
            Some(header) => {
                let written = self.text.get(header.start..range.end).unwrap_or_default();
                header.start..header.start + written.trim_end().len()
            }
            None => range,
        }
    }

    fn start(
        &mut self,
        shape: Shape,
        style: StructureStyle,
        anchor: AnchorId,
        tag: Option<&Tag>,
        mut start: usize,
    ) -> Result<(), Problem> {
        let style = if style == StructureStyle::Flow { Style::Flow } else { Style::Block };
        if (shape, style) == (Shape::Sequence, Style::Block) && !self.text[start..].starts_with('-') {
            // The parser may place a list after its first dash.
            start = self.text[..start].trim_end().strip_suffix('-').map_or(start, str::len);
        }
        self.open.push((anchor, Size { nodes: 1, bytes: 0, depth: 1 }));
        self.builder.open(shape, style, tag.map(tag_name), start)
    }

    fn alias(&mut self, anchor: AnchorId, span: Span) -> Result<(), Problem> {
        let Some((node, size)) = self.anchors.get(&anchor).cloned() else {
            return Err(Problem::new(span, "This alias is recursive: it stands inside the value that it refers to."));
        };
        self.aliased.include(size);
        if self.aliased.nodes > limits::ALIAS_NODES || self.aliased.bytes > limits::ALIAS_BYTES {
            let message = format!(
                "The aliases in this input expand to more than {} values or {} MB.",
                limits::ALIAS_NODES,
                limits::ALIAS_BYTES >> 20
            );
            return Err(Problem::new(span, message));
        }
        if self.builder.depth() + size.depth > limits::DEPTH {
            return Err(Excess::Depth.problem(span));
        }
        self.finish(Node { span, ..node }, NO_ANCHOR, size)
    }

    fn finish(&mut self, node: Node, anchor: AnchorId, size: Size) -> Result<(), Problem> {
        if anchor != NO_ANCHOR {
            self.anchors.insert(anchor, (node.clone(), size));
        }
        if let Some((_, parent)) = self.open.last_mut() {
            parent.include(size);
        }
        self.documents.extend(self.builder.add(node)?);
        Ok(())
    }

    fn syntax_problem(&self, error: &ScanError) -> Problem {
        let start = self.text.floor_char_boundary(error.marker().byte_offset().unwrap_or(0));
        let span = self.builder.span(start..self.text.ceil_char_boundary(start + 1));
        if matches!(error.kind(), ErrorKind::RecursionLimitExceeded) {
            return Excess::Depth.problem(span);
        }
        let problem = Problem::new(span, format!("This is not valid YAML: {}.", error.info().trim_end_matches('.')));
        let line_start = self.text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        match self.text[line_start..].lines().next().unwrap_or_default() {
            line if line.contains("{{") => {
                problem.with_hint("If this is a Helm template, give the output of `helm template` instead.")
            }
            line if line.trim_start_matches(' ').starts_with('\t') => {
                problem.with_hint("YAML is indented with spaces, not tabs.")
            }
            _ => problem,
        }
    }
}

fn scalar_style(style: ScalarStyle) -> Style {
    match style.kind() {
        ScalarKind::Plain => Style::Plain,
        ScalarKind::SingleQuoted => Style::SingleQuoted,
        ScalarKind::Literal => Style::Literal,
        ScalarKind::Folded => Style::Folded,
        _ => Style::DoubleQuoted,
    }
}

fn tag_name(tag: &Tag) -> Arc<String> {
    Arc::new(format!("{}{}", tag.handle(), tag.suffix()))
}
