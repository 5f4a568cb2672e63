//! Edits to the user's own text, which keep its comments and layout.
//!
//! An edit is addressed by a span that evaluation gave: a value's origin or an instance's block. It is written in the
//! syntax found there, be that HCL, YAML or JSON, or YAML within a heredoc or a template. It is `None` where nothing
//! of the right kind is written at that span.

mod align;
mod comments;
mod extend;
mod layout;
mod literal;
mod locate;

use morphscope_cty::{Value, hcl_quote};
use morphscope_syntax::Span;

use crate::File;
use crate::hcl::ast::{Block, Expr, ExprKind};
use comments::keeping_comments;
use layout::{line_ending, line_start};
use locate::{Documents, Syntax};

/// Text to put in the place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    pub span: Span,
    pub text: String,
}

/// Applies splices of one source to its text. `None` if two overlap, unless both only delete.
pub fn apply(text: &str, splices: &[Splice]) -> Option<String> {
    let mut ordered: Vec<_> = splices.iter().collect();
    ordered.sort_by_key(|splice| splice.span);
    ordered.dedup();
    let (mut edited, mut copied, mut deleting) = (String::new(), 0, false);
    for splice in ordered {
        let range = splice.span.range();
        if range.start >= copied || !deleting || !splice.text.is_empty() {
            edited += text.get(copied..range.start)?;
        }
        edited += &splice.text;
        (copied, deleting) = (range.end.max(copied), splice.text.is_empty());
    }
    Some(edited + text.get(copied..)?)
}

pub struct Editor<'a> {
    files: &'a [File],
    documents: Documents,
}

impl<'a> Editor<'a> {
    pub fn new(files: &'a [File]) -> Editor<'a> {
        Editor { files, documents: Documents::default() }
    }

    /// A file's text with some of its splices applied. One that was as `terraform fmt` writes it stays so.
    pub fn edited(file: &File, splices: &[Splice]) -> Option<String> {
        let (old, new) = (&file.source().text, apply(&file.source().text, splices)?);
        Some(if file.is_hcl() { align::realigned(old, new) } else { new })
    }

    fn file(&self, span: Span) -> Option<&'a File> {
        self.files.iter().find(|file| file.source().id == span.source)
    }

    /// Whether the value at a span is written out, so that replacing it loses no reference or computation.
    pub fn is_literal(&self, span: Span) -> bool {
        self.file(span).and_then(|file| self.documents.locate(file, span)).is_some_and(|found| found.is_literal)
    }

    /// Whether an HCL expression stands at a span, as opposed to YAML or JSON.
    pub fn is_expression(&self, span: Span) -> bool {
        self.file(span)
            .and_then(|file| self.documents.locate(file, span))
            .is_some_and(|found| found.syntax == Syntax::Hcl)
    }

    /// Writes a known value in the place of another.
    pub fn replace(&self, span: Span, value: &Value) -> Option<Splice> {
        let file = self.file(span).filter(|_| value.is_wholly_known())?;
        let (found, text) = (self.documents.locate(file, span)?, &*file.source().text);
        let written = found.escaped(literal::write(value, found.syntax, text.get(found.value.clone())?));
        let splice = layout::replace(file.source(), &found, written);
        // A `#` in a scalar is no comment.
        Some(if found.own.is_some() { keeping_comments(file.source(), found.syntax, splice) } else { splice })
    }

    /// Makes an HCL expression the argument of a function, such as `tostring`.
    pub fn wrap(&self, span: Span, function: &str) -> Option<Splice> {
        self.surround(span, &format!("{function}("), ")")
    }

    /// Puts text around an HCL expression, such as `[for item in ` and ` : item]`.
    pub fn surround(&self, span: Span, before: &str, after: &str) -> Option<Splice> {
        let text = &self.file(span).filter(|_| self.is_expression(span))?.source().text;
        let expression = text.get(span.range())?;
        // A heredoc's closing marker has to end its line.
        let gap = if expression.starts_with("<<") { line_ending(text) } else { "" };
        Some(Splice { span, text: format!("{before}{expression}{gap}{after}") })
    }

    /// Removes the attribute or the element whose value is at a span.
    pub fn remove(&self, span: Span) -> Option<Splice> {
        let file = self.file(span)?;
        let found = self.documents.locate(file, span)?;
        let (parent, index) = found.parent?;
        Some(keeping_comments(file.source(), found.syntax, layout::remove(file.source(), &parent, index)))
    }

    /// Gives another name to the attribute whose value is at a span.
    pub fn rename(&self, span: Span, name: &str) -> Option<Splice> {
        let file = self.file(span)?;
        let found = self.documents.locate(file, span)?;
        let (parent, index) = found.parent.as_ref()?;
        let key = parent.members[*index].key.clone()?;
        let text = found.escaped(literal::key(name, found.syntax, file.source().text.get(key.clone())?));
        Some(Splice { span: file.source().span(key), text })
    }

    /// Adds an attribute with a known value to the end of the object at a span.
    pub fn insert(&self, span: Span, name: &str, value: &Value) -> Option<Splice> {
        let file = self.file(span).filter(|_| value.is_wholly_known())?;
        let found = self.documents.locate(file, span)?;
        let object = found.own.as_ref().filter(|own| own.is_mapping)?;
        let (key, value) = (literal::key(name, found.syntax, ""), literal::write(value, found.syntax, ""));
        Some(layout::append(file.source(), object, found.syntax, &found.escaped(key), &found.escaped(value)))
    }

    /// Sets `computed_fields` on the resource at an [`Instance::span`](crate::Instance::span). A bare manifest has no
    /// place for it, and a list that is computed is left alone.
    pub fn set_computed_fields(&self, resource: Span, paths: &[String]) -> Option<Splice> {
        const NAME: &str = "computed_fields";
        let file = self.file(resource)?;
        let content = file.content();
        let inside =
            content.bare.iter().filter(|block| block.body.attributes.iter().all(|it| it.name_span != it.value.span));
        let block = content.body.blocks.iter().chain(inside).find(|block| block.span == resource)?;
        let existing = block.body.attributes.iter().find(|attribute| &*attribute.name == NAME);
        if !file.is_hcl() {
            let list = Value::tuple(paths.iter().map(|path| Value::string(path.as_str())).collect());
            return existing
                .map_or_else(|| self.insert(resource, NAME, &list), |it| self.replace(it.value.span, &list));
        }
        let text = &*file.source().text;
        let anchor = existing.or(block.body.attributes.iter().find(|attribute| &*attribute.name == "manifest"))?;
        let start = anchor.name_span.start as usize;
        let indent = layout::indentation(text, start);
        let (list, newline) = (hcl_list(paths, indent, line_ending(text)), line_ending(text));
        Some(match existing {
            Some(existing) => self.relisted(&existing.value, paths, list)?,
            None if start > line_start(text, start) + indent.len() => {
                unfolded(block, text, start, &format!("{NAME} = {list}"))?
            }
            None => {
                let at = layout::above_comments(text, start);
                Splice { span: file.source().span(at..at), text: format!("{indent}{NAME} = {list}{newline}{newline}") }
            }
        })
    }

    /// Puts a new list in the place of a literal one. One with comments is changed entry by entry instead.
    fn relisted(&self, old: &Expr, paths: &[String], list: String) -> Option<Splice> {
        let text = &*self.file(old.span).filter(|_| self.is_literal(old.span))?.source().text;
        let entries = if let ExprKind::Tuple(entries) = &old.kind { &entries[..] } else { &[] };
        let written = text.get(old.span.range())?;
        if !written.contains('\n') || !written.contains('#') && !written.contains("//") {
            return Some(Splice { span: old.span, text: list });
        }
        let is_listed = |path: &&String| entries.iter().any(|entry| entry.as_str() == Some(path));
        let (kept, dropped): (Vec<_>, Vec<_>) =
            entries.iter().partition(|it| paths.iter().any(|path| it.as_str() == Some(path)));
        let Some(first) =
            kept.first().map(|it| it.span.start as usize).filter(|&start| layout::starts_line(text, start))
        else {
            return Some(Splice { span: old.span, text: list });
        };
        let (indent, at) = (layout::indentation(text, first), layout::above_comments(text, first));
        let added = paths
            .iter()
            .filter(|path| !is_listed(path))
            .map(|it| format!("{indent}{},{}", hcl_quote(it), line_ending(text)));
        let mut splices: Vec<_> = dropped.iter().map(|entry| self.remove(entry.span)).collect::<Option<_>>()?;
        splices.push(Splice { span: Span::new(old.span.source, at..at), text: added.collect() });
        let edited = apply(text.get(..old.span.end as usize)?, &splices)?;
        Some(Splice { span: old.span, text: edited.get(old.span.start as usize..)?.to_owned() })
    }
}

fn hcl_list(paths: &[String], indent: &str, newline: &str) -> String {
    const WIDEST: usize = 80;
    let quoted: Vec<_> = paths.iter().map(|path| hcl_quote(path)).collect();
    match format!("[{}]", quoted.join(", ")) {
        line if line.len() <= WIDEST => line,
        _ => format!(
            "[{newline}{}{indent}]",
            quoted.iter().map(|it| format!("{indent}  {it},{newline}")).collect::<String>()
        ),
    }
}

/// A block on one line can hold only one argument, so it is opened up for a second.
fn unfolded(block: &Block, text: &str, start: usize, argument: &str) -> Option<Splice> {
    let (head, newline) = (text[..start].trim_end().len(), line_ending(text));
    let only = text.get(start..block.span.end as usize)?.strip_suffix('}')?.trim_end();
    let text = format!("{newline}  {argument}{newline}{newline}  {only}{newline}}}");
    Some(Splice { span: Span { start: head as u32, ..block.span }, text })
}
