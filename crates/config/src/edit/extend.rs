//! Adding to a list, and finding the expression around which an edit is to be written.

use morphscope_cty::{Data, Value};
use morphscope_syntax::Span;

use super::layout::{ends_line, extent, indentation, line_end, line_ending, starts_line};
use super::locate::Syntax;
use super::{Editor, Splice, literal};
use crate::file::Role;
use crate::hcl::ast::{Block, Body, Expr};

/// A value that is wider than this is laid out over several lines.
const WIDEST: usize = 110;

impl<'a> Editor<'a> {
    /// Adds known values to the end of the list at a span.
    pub fn append(&self, span: Span, values: &[Value]) -> Option<Splice> {
        let file = self.file(span).filter(|_| values.iter().all(Value::is_wholly_known))?;
        let found = self.documents.locate(file, span)?;
        let list = found.own.as_ref().filter(|own| !own.is_mapping)?;
        let (text, newline) = (&*file.source().text, line_ending(&file.source().text));
        let splice = |start, end, text| Some(Splice { span: file.source().span(start..end), text });
        // Each value after its separator, at the indentation of the line that `anchor` is on.
        let written = |anchor, separator: &str, terminator: &str| -> String {
            let margin = format!("{newline}{}", indentation(text, anchor));
            let one = |value| found.escaped(laid_out(value, found.syntax, list.is_block, &margin));
            values
                .iter()
                .map(|value| format!("{}{}{terminator}", separator.replace('\n', &margin), one(value)))
                .collect()
        };
        let Some(last) = list.members.len().checked_sub(1).map(|index| extent(text, list, index)) else {
            let inside = list.range.start + 1;
            return splice(inside, inside, written(inside, ", ", "").get(2..)?.to_owned());
        };
        let end = line_end(text, last.end);
        let rest = &text[last.end..end];
        if list.is_block {
            splice(end, end, written(last.start, "\n- ", ""))
        } else if !starts_line(text, last.start) || !ends_line(text, last.end) {
            splice(last.end, last.end, written(last.start, ", ", ""))
        } else if rest.trim_start().starts_with(',') {
            splice(end, end, written(last.start, "\n", ","))
        } else {
            splice(last.end, end, format!(",{rest}{}", written(last.start, "\n", ",").trim_end_matches(',')))
        }
    }

    /// The HCL expression that has exactly this span.
    pub fn expression_at(&self, span: Span) -> Option<&'a Expr> {
        fn within(expr: &Expr, span: Span) -> Option<&Expr> {
            let inner =
                || expr.children().into_iter().filter(|it| it.span.contains(span)).find_map(|it| within(it, span));
            if expr.span == span { Some(expr) } else { inner() }
        }
        fn in_body(body: &Body, span: Span) -> Option<&Expr> {
            let mut values = body.attributes.iter().map(|it| &it.value).filter(|it| it.span.contains(span));
            let mut blocks = body.blocks.iter().filter(|it| it.span.contains(span));
            values.find_map(|value| within(value, span)).or_else(|| blocks.find_map(|it| in_body(&it.body, span)))
        }
        let content = self.file(span).filter(|file| file.is_hcl())?.content();
        in_body(&content.body, span).or_else(|| content.bare.iter().find_map(|block| in_body(&block.body, span)))
    }

    /// The top-level HCL block that holds a span.
    pub fn block_at(&self, span: Span) -> Option<&'a Block> {
        self.file(span).filter(|file| file.is_hcl())?.blocks().find(|block| block.span.contains(span))
    }

    /// Terraform calls no function in a variable's default or in a `.tfvars` file.
    pub fn allows_calls(&self, span: Span) -> bool {
        self.file(span).is_some_and(|file| file.role() != Role::Variables)
            && self.block_at(span).is_none_or(|block| &*block.kind != "variable")
    }
}

/// `margin` starts a new line at the indentation of the value's first.
fn laid_out(value: &Value, syntax: Syntax, is_block: bool, margin: &str) -> String {
    let flow = if matches!(syntax, Syntax::Yaml { .. }) { Syntax::Yaml { flow: !is_block } } else { syntax };
    let line = literal::write(value, flow, "");
    if line.len() + margin.len() <= WIDEST || value.depth() == 0 || syntax != Syntax::Hcl && !is_block {
        return line;
    }
    let deeper = format!("{margin}  ");
    match (value.data(), syntax) {
        (Data::Map(members), Syntax::Hcl) => {
            let items =
                members.iter().map(|(name, it)| (literal::key(name, syntax, ""), laid_out(it, syntax, false, &deeper)));
            let items: Vec<(String, String)> = items.collect();
            // As `terraform fmt` does, line up the `=` of neighbours that take one line each.
            let runs = items.chunk_by(|one, next| !one.1.contains('\n') && !next.1.contains('\n'));
            let lines = runs.flat_map(|run| {
                let (width, deeper) = (run.iter().map(|(key, _)| key.len()).max().unwrap_or(0), &deeper);
                run.iter().map(move |(key, text)| format!("{deeper}{key:width$} = {text}"))
            });
            format!("{{{}{margin}}}", lines.collect::<String>())
        }
        (_, Syntax::Hcl) => {
            let lines =
                value.members().map(|element| format!("{deeper}{},", laid_out(element, syntax, false, &deeper)));
            format!("[{}{margin}]", lines.collect::<String>())
        }
        // In YAML, the first member stays on the line of the dash or the key before it.
        (Data::Map(members), _) => {
            let entry = |(name, member): (&morphscope_cty::Name, &Value)| {
                let text = laid_out(member, syntax, true, &deeper);
                let gap =
                    if text.starts_with(['{', '[']) || member.depth() == 0 { " " } else { &format!("{deeper}  ") };
                format!("{}:{gap}{text}", literal::key(name, syntax, ""))
            };
            members.iter().map(entry).collect::<Vec<_>>().join(&deeper)
        }
        _ => value
            .members()
            .map(|it| format!("- {}", laid_out(it, syntax, true, &deeper)))
            .collect::<Vec<_>>()
            .join(&deeper),
    }
}
