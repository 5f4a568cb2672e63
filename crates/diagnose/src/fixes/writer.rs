//! One round of remedies, written into the text.

use std::collections::{BTreeMap, HashMap, HashSet};

use morphscope_config::ast::ExprKind;
use morphscope_config::edit::{Editor, Splice};
use morphscope_cty::{Name, Path, Value};
use morphscope_provider::{DEFAULT_COMPUTED_FIELDS, parse_computed_field};
use morphscope_replay::Resource;
use morphscope_syntax::Span;

use super::runner::Variant;
use super::site::{origin, site};
use crate::remedy::{Edit, Remedy};

/// Each entry is compared with all the others, and nobody would keep a longer list.
const MOST_COMPUTED_FIELDS: usize = 200;
/// An expression is written twice only if it is as short as a reference.
const LONGEST_REPEATED: usize = 40;

pub(super) struct Writer<'a> {
    variant: &'a Variant,
    editor: Editor<'a>,
    splices: BTreeMap<Span, Vec<Splice>>,
    /// The attributes that are being added, by their object.
    added: HashSet<(Span, Name)>,
    /// By resource block, as all its instances share one list.
    computed: BTreeMap<Span, Computed>,
    /// Instances of one block ask for the same edit.
    known: HashMap<(Span, String), Option<Splice>>,
}

struct Computed {
    before: Vec<String>,
    after: Vec<String>,
}

pub(super) enum Written {
    /// Whether it lies in a local, a variable or the like, which other things may use.
    Done {
        is_shared: bool,
    },
    /// It overlaps another edit of this round.
    Later,
    Never,
}

impl<'a> Writer<'a> {
    pub fn new(variant: &'a Variant) -> Writer<'a> {
        Writer {
            variant,
            editor: Editor::new(&variant.files),
            splices: BTreeMap::new(),
            added: HashSet::new(),
            computed: BTreeMap::new(),
            known: HashMap::new(),
        }
    }

    pub fn write(&mut self, resource: &Resource, remedy: &Remedy) -> Written {
        let (lists, others): (Vec<_>, Vec<_>) =
            remedy.edits.iter().partition(|edit| matches!(edit, Edit::Compute(_) | Edit::Uncompute(_)));
        let mut added = Vec::new();
        let splices: Option<Vec<Splice>> = others.iter().map(|edit| self.splice(resource, edit, &mut added)).collect();
        let (Some(splices), Some(list)) = (splices, self.relisted(resource, &lists)) else { return Written::Never };
        let is_new = |splice: &&Splice| !self.splices.get(&splice.span).is_some_and(|known| known.contains(splice));
        let new: Vec<&Splice> = splices.iter().filter(is_new).collect();
        if new.iter().any(|splice| self.overlaps(splice.span))
            || !new.is_empty() && added.iter().any(|it| self.added.contains(it))
        {
            return Written::Later;
        }
        for splice in new {
            self.splices.entry(splice.span).or_default().push(splice.clone());
        }
        self.added.extend(added);
        self.computed.extend(list);
        let is_elsewhere = |span: Span| !resource.span.is_some_and(|block| block.contains(span)) && self.is_hcl(span);
        Written::Done { is_shared: splices.iter().any(|splice| is_elsewhere(splice.span)) }
    }

    /// The new text of each edited file. `None` if edits clash after all.
    pub fn finish(self) -> Option<BTreeMap<String, String>> {
        let mut splices: Vec<Splice> = self.splices.values().flatten().cloned().collect();
        for (block, list) in self.computed.iter().filter(|(_, list)| list.before != list.after) {
            splices.push(self.list_splice(*block, list)?);
        }
        let mut texts = BTreeMap::new();
        for file in &self.variant.files {
            let source = file.source();
            let own: Vec<Splice> = splices.iter().filter(|splice| splice.span.source == source.id).cloned().collect();
            if !own.is_empty() {
                texts.insert(source.name.to_string(), Editor::edited(file, &own)?);
            }
        }
        Some(texts)
    }

    fn is_hcl(&self, span: Span) -> bool {
        self.editor.block_at(span).is_some() || !self.editor.allows_calls(span)
    }

    /// Insertions at one place do not overlap: they follow each other.
    fn overlaps(&self, span: Span) -> bool {
        let before = self.splices.range(..=span).next_back().map(|(known, _)| known);
        let after = self.splices.range(span..).next().map(|(known, _)| known);
        before
            .into_iter()
            .chain(after)
            .any(|known| known.source == span.source && known.start < span.end && span.start < known.end)
    }

    fn splice(&mut self, resource: &Resource, edit: &Edit, added: &mut Vec<(Span, Name)>) -> Option<Splice> {
        let manifest = resource.manifest()?;
        let variant = self.variant;
        let site = |editor: &Editor<'a>, path| site(editor, resource, path).map(|expr| expr.span);
        match edit {
            Edit::Set(path, value) if manifest.at(path).is_some() => {
                self.once(origin(manifest, path)?, ("set", value), |editor, span| {
                    editor.replace(span, value).filter(|_| editor.is_literal(span))
                })
            }
            Edit::Set(path, value) => {
                let (holder, name, value) = nested(manifest, path, value)?;
                let span = origin(manifest, &holder)?;
                added.push((span, name.clone()));
                self.once(span, ("insert", &name, &value), |editor, span| editor.insert(span, &name, &value)).or_else(
                    || {
                        let addition = Value::object([(name, value)].into());
                        wrapped(
                            variant,
                            &self.editor,
                            site(&self.editor, &holder)?,
                            &format!("merge({}, {addition})", Edit::HOLE),
                        )
                    },
                )
            }
            Edit::Append(path, values) => self
                .once(origin(manifest, path)?, ("append", values), |editor, span| editor.append(span, values))
                .or_else(|| {
                    let template =
                        format!("concat([for item in {} : item], {})", Edit::HOLE, Value::tuple(values.clone()));
                    wrapped(variant, &self.editor, site(&self.editor, path)?, &template)
                }),
            Edit::Remove(path) => self.once(origin(manifest, path)?, "remove", |editor, span| {
                editor.remove(span).filter(|_| editor.is_literal(span))
            }),
            Edit::Drop(path) => {
                self.once(site(&self.editor, path).or(origin(manifest, path))?, "drop", |editor, span| {
                    editor.remove(span)
                })
            }
            Edit::Rename(path, name) => {
                self.once(site(&self.editor, path).or(origin(manifest, path))?, name, |editor, span| {
                    editor.rename(span, name)
                })
            }
            Edit::Wrap(path, template) => {
                // An unknown is made by an expression even where the object around it is not written out.
                let made_at =
                    origin(manifest, path).filter(|_| manifest.at(path).is_some_and(|value| !value.is_known()));
                self.once(site(&self.editor, path).or(made_at)?, template, |editor, span| {
                    wrapped(variant, editor, span, template)
                })
            }
            Edit::Rewrite(_, span, text) => Some(Splice { span: *span, text: text.clone() }),
            Edit::Cut(span) => self.editor.remove(*span),
            Edit::Compute(_) | Edit::Uncompute(_) => None,
        }
    }

    fn once(
        &mut self,
        span: Span,
        what: impl std::fmt::Debug,
        make: impl FnOnce(&Editor<'a>, Span) -> Option<Splice>,
    ) -> Option<Splice> {
        let key = (span, format!("{what:?}"));
        if !self.known.contains_key(&key) {
            self.known.insert(key.clone(), make(&self.editor, span));
        }
        self.known[&key].clone()
    }

    /// The block's `computed_fields` after some edits. The outer `None` means that it cannot be written.
    fn relisted(&mut self, resource: &Resource, edits: &[&Edit]) -> Option<Option<(Span, Computed)>> {
        if edits.is_empty() {
            return Some(None);
        } else if self.computed.get(&resource.span?).is_some_and(|list| list.after.len() >= MOST_COMPUTED_FIELDS) {
            return None;
        }
        let (block, argument) = (resource.span?, &resource.at_plan.as_ref().ok()?.computed_fields);
        let before: Vec<String> = match argument.as_seq() {
            Some(entries) => entries.iter().map(|entry| entry.as_str().map(str::to_owned)).collect::<Option<_>>()?,
            None if argument.is_null() => DEFAULT_COMPUTED_FIELDS.map(str::to_owned).into(),
            None => return None,
        };
        let mut after = self.computed.get(&block).map_or(&before, |known| &known.after).clone();
        for edit in edits {
            match edit {
                Edit::Uncompute(entry) => after.retain(|known| known != entry),
                Edit::Compute(path) => {
                    // An entry inside the new one has nothing more to say, and may be what kept a value from being sent.
                    let is_inside = |entry: &str| {
                        parse_computed_field(entry).is_ok_and(|it| it != *path && it.loose().starts_with(path))
                    };
                    after.retain(|entry| !is_inside(entry));
                    let covers = |entry: &String| parse_computed_field(entry).is_ok_and(|it| path.starts_with(&it));
                    after.extend((!after.iter().any(covers)).then(|| path.to_string()));
                }
                _ => {}
            }
        }
        let list = Computed { before, after };
        if !self.computed.contains_key(&block) {
            self.list_splice(block, &list)?;
        }
        Some(Some((block, list)))
    }

    /// A list that only grows keeps its text, be that a literal or any other expression.
    fn list_splice(&self, block: Span, Computed { before, after }: &Computed) -> Option<Splice> {
        let written = self.editor.block_at(block).and_then(|block| block.body.get("computed_fields"));
        let more = after
            .strip_prefix(&before[..])
            .map(|more| more.iter().map(|entry| Value::string(entry.as_str())).collect::<Vec<_>>());
        match (written, more) {
            (Some(written), Some(more)) if matches!(written.kind, ExprKind::Tuple(_)) && !more.is_empty() => {
                self.editor.append(written.span, &more)
            }
            (Some(written), more) if !self.editor.is_literal(written.span) => {
                self.editor.surround(written.span, "concat(", &format!(", {})", Value::tuple(more?)))
            }
            _ => self.editor.set_computed_fields(block, after),
        }
    }
}

/// For a path that the manifest lacks: the object to add to, and the attribute that leads to the value.
fn nested(manifest: &Value, path: &Path, value: &Value) -> Option<(Path, Name, Value)> {
    let (parent, name) = (path.parent()?, path.last()?.name()?.clone());
    match manifest.at(&parent) {
        Some(holder) => holder.as_map().map(|_| (parent, name, value.clone())),
        None => nested(manifest, &parent, &Value::object([(name, value.clone())].into())),
    }
}

fn wrapped(variant: &Variant, editor: &Editor<'_>, span: Span, template: &str) -> Option<Splice> {
    let (before, after) = template.split_once(Edit::HOLE).filter(|_| editor.allows_calls(span))?;
    if !after.contains(Edit::HOLE) {
        return editor.surround(span, before, after);
    }
    let is_reference = matches!(editor.expression_at(span)?.kind, ExprKind::Traversal(..) | ExprKind::Name(_));
    let text = variant.scenario.input(span.source)?.text.get(span.range())?;
    (is_reference && text.len() <= LONGEST_REPEATED).then(|| Splice { span, text: template.replace(Edit::HOLE, text) })
}
