//! Edits that keep a value from being unknown while planning, or from being planned as empty.

use std::collections::BTreeMap;

use morphscope_config::INFERRED_CALLER;
use morphscope_config::ast::Block;
use morphscope_config::edit::{Editor, Splice};
use morphscope_cty::Path;
use morphscope_report::{Fix, build};
use morphscope_syntax::{Span, unified_diff};
use morphscope_terraform::{Address, TerraformData};
use morphscope_trace::words::{capital, code};

use super::chain::FirstCause;
use super::outline::Outline;

const MODULE_CAVEAT: &str = "The module then waits only for what its arguments refer to. To keep the order, pass it an \
    output of what `depends_on` named, and use that in the resources that must wait.";
const READ_CAVEAT: &str = "The data source is then read while planning, so what it reads must exist by then.";

#[derive(Clone, Debug, Default)]
pub struct Edit {
    /// A clause in the imperative.
    pub title: String,
    pub caveat: Option<String>,
    pub splices: Vec<Splice>,
}

impl Edit {
    fn new(title: String, caveat: impl Into<Option<&'static str>>, splices: impl IntoIterator<Item = Splice>) -> Edit {
        Edit { title, caveat: caveat.into().map(str::to_owned), splices: splices.into_iter().collect() }
    }

    /// All of these at once.
    pub fn all(edits: impl IntoIterator<Item = Edit>) -> Option<Edit> {
        edits.into_iter().reduce(|mut all, edit| {
            if !all.title.contains(&edit.title) {
                all.title = format!("{}, and {}", all.title, edit.title);
            }
            all.splices.extend(edit.splices);
            Edit { caveat: all.caveat.take().or(edit.caveat), ..all }
        })
    }

    /// It is not verified. `None` where the edit has no place in the files.
    pub fn to_fix(&self, outline: &Outline<'_>) -> Option<Fix> {
        let mut by_file: BTreeMap<_, Vec<Splice>> = BTreeMap::new();
        self.splices.iter().for_each(|splice| by_file.entry(splice.span.source).or_default().push(splice.clone()));
        let mut fix = build!(Fix { title: capital(&self.title), caveat: self.caveat.clone() });
        for splices in by_file.values() {
            let file =
                outline.file(splices[0].span).filter(|file| morphscope_syntax::is_native_name(&file.source().name))?;
            let (source, text) = (file.source(), Editor::edited(file, splices)?);
            fix.diff += &unified_diff(&source.name, &source.text, &text);
            fix.files.insert(source.name.to_string(), text);
        }
        Some(fix).filter(|fix| !fix.files.is_empty())
    }
}

impl Outline<'_> {
    /// The edit that takes a first cause away.
    pub fn edit_for(&self, cause: &FirstCause) -> Option<Edit> {
        match cause {
            FirstCause::ModuleDependsOn(calls) => {
                let call = self.call(calls).filter(|call| call.body.get("depends_on").is_some());
                let name = call.map_or(&**calls.last()?, |call| call.label(0));
                let title = format!("remove `depends_on` from {}", code(format!("module \"{name}\"")));
                // A caller that is inferred stands for a call that was pasted beside the module's own text.
                let is_inferred =
                    |call: &Block| self.file(call.span).is_some_and(|it| it.source().name.starts_with(INFERRED_CALLER));
                let pasted =
                    self.declarations.calls().filter(|it| it.label(0) == name && call.is_some_and(is_inferred));
                let arguments = call.into_iter().chain(pasted).filter_map(|call| call.body.attribute("depends_on"));
                Some(Edit::new(title, MODULE_CAVEAT, arguments.filter_map(|it| self.removal(it.span()))))
            }
            FirstCause::DependsOn(read) => {
                let argument = self.resource(read).and_then(|block| block.body.attribute("depends_on"));
                let title = format!("remove `depends_on` from {}", code(read.local()));
                Some(Edit::new(title, READ_CAVEAT, argument.and_then(|it| self.removal(it.span()))))
            }
            FirstCause::Computed(address, attribute, span) if address.type_name == TerraformData::NAME => {
                attribute.starts_with(&Path::attrs(["output"])).then_some(())?;
                let title = format!("use the `input` of {} in place of its `output`", code(address.local()));
                Some(Edit::new(title, None, span.and_then(|span| self.rewriting(span, ".output", ".input"))))
            }
            FirstCause::Function(span) => {
                let splice = self.rewriting((*span)?, "timestamp()", "plantimestamp()")?;
                let caveat = "The value is then the time of the plan. It is still another in every run.";
                Some(Edit::new("call `plantimestamp()` in place of `timestamp()`".to_owned(), caveat, [splice]))
            }
            FirstCause::ForcingChange(address, path) => self.ignoring(address, path),
            _ => None,
        }
    }

    /// Has a module refer to a resource wherever it refers to the data source that reads that resource's object.
    pub fn referring_to(&self, writer: &Address, read: &Address) -> Option<Edit> {
        let block = self
            .resource(read)
            .filter(|_| writer.modules == read.modules && (read.key.is_empty() || read.key == writer.key))?;
        let (old, new) = (read.local(), writer.local() + if read.key.is_empty() { &writer.key } else { "" });
        let uses = self.declarations.expressions(&read.module_path()).into_iter().flat_map(|expr| expr.references());
        let is_use =
            |text: &str| text.strip_prefix(&old).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
        let uses = uses.filter(|(text, span)| is_use(text) && !block.span.contains(*span));
        let mut splices: Vec<Splice> = uses.map(|(_, span)| self.rewriting(span, &old, &new)).collect::<Option<_>>()?;
        // Its conditions are worth keeping.
        splices.extend(self.removal(block.span).filter(|_| block.body.blocks_of("lifecycle").next().is_none()));
        Some(Edit::new(format!("refer to {} in place of {}", code(&new), code(&old)), None, splices))
    }

    pub fn without_argument(&self, address: &Address, path: &Path) -> Option<Edit> {
        let written = self.written(address, path)?;
        let inside = path.steps()[written.path.steps().len()..].iter();
        let expr = inside.map(|step| step.name()).try_fold(written.expr, |expr, name| expr.get(name?))?;
        Some(Edit::new(format!("remove {}", code(path)), None, Editor::new(self.files).remove(expr.span)))
    }

    fn ignoring(&self, address: &Address, path: &Path) -> Option<Edit> {
        let splice =
            self.resource(address).filter(|it| it.body.blocks_of("lifecycle").next().is_none()).and_then(|block| {
                let (source, end) = (self.file(block.span)?.source(), block.span.end as usize - 1);
                let newline = if source.text[..end].ends_with("\r\n") { "\r\n" } else { "\n" };
                let text = format!("\n  lifecycle {{\n    ignore_changes = [{path}]\n  }}\n").replace('\n', newline);
                source.text[..end].ends_with('\n').then(|| Splice { span: source.span(end..end), text })
            });
        let title = format!("add {} to the `ignore_changes` of {}", code(path), code(address.local()));
        Some(Edit::new(
            title,
            "The object then keeps its old value. If you want the new one, it has to be replaced.",
            splice,
        ))
    }

    /// Replaces the first `old` in the text at a span.
    fn rewriting(&self, span: Span, old: &str, new: &str) -> Option<Splice> {
        let source = self.file(span)?.source();
        let start = span.start as usize + source.text.get(span.range())?.find(old)?;
        Some(Splice { span: source.span(start..start + old.len()), text: new.to_owned() })
    }

    /// Takes an argument or a block out, with its lines if it has them to itself.
    fn removal(&self, span: Span) -> Option<Splice> {
        let source = self.file(span)?.source();
        let (before, after) = (source.text.get(..span.start as usize)?, source.text.get(span.end as usize..)?);
        let (indented, mut lines) = (before.trim_end_matches([' ', '\t']), after.split_inclusive('\n'));
        let rest_of_line = lines.next().unwrap_or_default();
        if !(indented.is_empty() || indented.ends_with('\n')) || !rest_of_line.trim().is_empty() {
            return Some(Splice { span, text: String::new() });
        }
        // A blank line above it would be left at the end of a block, or beside another.
        let above = indented.lines().next_back().filter(|line| line.trim().is_empty());
        let is_last = lines.next().is_none_or(|line| ["", "}"].contains(&line.trim()));
        let start = above
            .filter(|_| is_last)
            .and_then(|_| indented[..indented.len() - 1].rfind('\n'))
            .map_or(indented.len(), |at| at + 1);
        Some(Splice { span: source.span(start..span.end as usize + rest_of_line.len()), text: String::new() })
    }
}
