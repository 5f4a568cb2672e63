//! Every literal that can reach a secret place in a configuration, whichever branch a run takes.
//!
//! Nothing is evaluated. From each secret place, references are followed back by name, in all modules alike, with the
//! keys that are asked of them: `local.db.password` reaches one member of `local.db`, and `local.db[var.env]` all.

use std::collections::{HashSet, VecDeque};

use morphscope_config::File;
use morphscope_config::ast::{Access, Call, Expr, ExprKind, Part};
use morphscope_config::edit::Editor;
use morphscope_cty::{Data, Value};
use morphscope_syntax::{Span, read_documents};

use crate::credential::{is_credential, may_be_credential};
use crate::names::Names;
use crate::places::{Place, secret_places};
use crate::secret::{Found, Secrecy};
use crate::{probe, template};

/// The members that are asked of a value, the outermost first. `None` is any.
type Keys = Vec<Option<String>>;
const MOST_KEYS: usize = 8;
/// References that multiply their keys are followed only so far.
const MOST_STEPS: usize = 500_000;

struct Flow<'a, 'b> {
    files: &'a [File],
    names: &'b Names<'a>,
    pending: VecDeque<(&'a Expr, Keys, bool)>,
    found: &'b mut Vec<Found>,
    place: Place<'a>,
    is_referred_to: bool,
}

/// `find_in` gives the secrets of a text, and `evaluated` are the expressions that made Secrets' data.
pub fn find(files: &[File], find_in: &dyn Fn(&str) -> Vec<Found>, evaluated: &[(Span, &str)], found: &mut Vec<Found>) {
    let (names, editor) = (Names::of(files), Editor::new(files));
    let interpolated: Vec<_> =
        names.templates.iter().flat_map(|parts| probe::interpolated(parts, find_in, found)).collect();
    let mut places = secret_places(files, |name| names.definitions.get(name).cloned().unwrap_or_default());
    for (expr, Found { name, secrecy, .. }) in &interpolated {
        // A finder that goes by shape has no key to name.
        let is_named = *secrecy != Secrecy::Credential || may_be_credential(name);
        places.push(Place { expr, name: if is_named { name } else { "password" }, secrecy: *secrecy });
    }
    let made = evaluated.iter().filter_map(|&(span, name)| Some((editor.expression_at(span)?, name)));
    places.extend(made.map(|(expr, name)| Place { expr, name, secrecy: Secrecy::SecretData }));

    let mut seen = HashSet::new();
    for place in places {
        let pending = VecDeque::from([(place.expr, Keys::new(), false)]);
        let mut flow = Flow { files, names: &names, pending, found, place, is_referred_to: false };
        while let Some((expr, mut keys, is_referred_to)) = flow.pending.pop_front().filter(|_| seen.len() < MOST_STEPS)
        {
            keys.truncate(MOST_KEYS);
            if seen.insert((std::ptr::from_ref(expr), keys.clone(), place.secrecy as u8, is_referred_to)) {
                flow.is_referred_to = is_referred_to;
                flow.follow(expr, &keys);
            }
        }
    }
}

fn after(first: Option<&str>, keys: &[Option<String>]) -> Keys {
    [first.map(str::to_owned)].into_iter().chain(keys.iter().cloned()).collect()
}

impl<'a> Flow<'a, '_> {
    fn reach(&mut self, expr: &'a Expr, keys: &[Option<String>]) {
        self.pending.push_back((expr, keys.to_vec(), self.is_referred_to));
    }

    fn refer(&mut self, expr: &'a Expr, keys: Keys) {
        self.pending.push_back((expr, keys, true));
    }

    fn add(&mut self, value: &str) {
        let Place { name, secrecy, .. } = self.place;
        if secrecy != Secrecy::Credential || is_credential(name, value) {
            self.found.push(Found { is_referred_to: self.is_referred_to, ..Found::new(value, secrecy, name) });
        }
    }

    /// A name such as `auth` makes no secret of a whole object, and no manifest is read without its kind.
    fn wants_member(&self, keys: &[Option<String>], name: Option<&str>) -> bool {
        match (keys.first(), name) {
            (None, _) => self.place.secrecy != Secrecy::Credential && !matches!(name, Some("apiVersion" | "kind")),
            (Some(Some(key)), Some(name)) => key == name,
            _ => true,
        }
    }

    fn follow(&mut self, expr: &'a Expr, keys: &[Option<String>]) {
        let inner = keys.get(1..).unwrap_or_default();
        match &expr.kind {
            ExprKind::Literal(value) => self.take(value, keys),
            ExprKind::Tuple(elements) if self.wants_member(keys, None) => {
                elements.iter().for_each(|it| self.reach(it, inner))
            }
            ExprKind::Object(items) => {
                for (key, value) in items {
                    if self.wants_member(keys, key.as_str()) {
                        self.reach(value, inner);
                    }
                }
            }
            ExprKind::For(it) if self.wants_member(keys, None) => {
                self.reach(&it.value, if it.groups { inner.get(1..).unwrap_or_default() } else { inner });
            }
            ExprKind::Template(parts) => self.template(parts),
            ExprKind::Wrapped(wrapped) => self.reach(wrapped, keys),
            ExprKind::Conditional(parts) => parts[1..].iter().for_each(|arm| self.reach(arm, keys)),
            ExprKind::Call(call) => self.call(call, keys),
            ExprKind::Name(name) => self.resolve(name, expr.span, keys),
            ExprKind::Traversal(root, accesses) => {
                let key = |access: &Access| match access {
                    Access::Attr(name) => Some(name.to_string()),
                    Access::Index(index) => index.as_str().map(str::to_owned),
                    _ => None,
                };
                self.reach(root, &Vec::from_iter(accesses.iter().map(key).chain(keys.iter().cloned())));
            }
            _ => {}
        }
    }

    fn take(&mut self, value: &Value, keys: &[Option<String>]) {
        match value.data() {
            Data::String(text) => self.add(text),
            Data::Number(number) => self.add(&number.to_string()),
            _ => {
                for (step, member) in value.children() {
                    if self.wants_member(keys, step.name().map(|name| &**name)) {
                        self.take(member, keys.get(1..).unwrap_or_default());
                    }
                }
            }
        }
    }

    fn template(&mut self, parts: &'a [Part]) {
        let mut runs = vec![String::new()];
        for part in parts {
            match (part, runs.last_mut()) {
                (Part::Text(text, _), Some(run)) => run.push_str(text),
                _ => runs.push(String::new()),
            }
            match part {
                Part::Text(..) => {}
                Part::Interpolation(expr, _) => self.reach(expr, &[]),
                Part::If(_, then, otherwise) => [then, otherwise].into_iter().for_each(|it| self.template(it)),
                Part::For(_, body) => self.template(body),
            }
        }
        // What is marked sensitive may be a whole manifest, whose values are found one by one.
        if self.place.secrecy != Secrecy::Sensitive || runs.len() == 1 || !runs[0].contains('\n') {
            template::secret_pieces(&Vec::from_iter(runs.iter().map(String::as_str)))
                .into_iter()
                .for_each(|it| self.add(it));
        }
    }

    fn call(&mut self, call: &'a Call, keys: &[Option<String>]) {
        let any_first = if keys.is_empty() { Keys::new() } else { after(None, &keys[1..]) };
        match (call.name.rsplit(':').next().unwrap_or_default(), &call.arguments[..]) {
            ("can" | "contains" | "keys" | "length" | "fileexists" | "fileset" | "formatdate" | "timeadd", _) => {}
            ("file" | "filebase64", [path]) => self.files_at(path).for_each(|file| self.add(&file.source().text)),
            ("templatefile", [path, _]) => {
                self.files_at(path).filter_map(|file| file.template().as_ref().ok()).for_each(|it| self.reach(it, &[]));
            }
            ("yamldecode" | "jsondecode", [Expr { kind: ExprKind::Call(read), .. }]) if read.name == "file" => {
                let files: Vec<&File> = read.arguments.iter().flat_map(|path| self.files_at(path)).collect();
                let documents = files.into_iter().flat_map(|file| read_documents(file.source()).unwrap_or_default());
                documents.for_each(|document| self.take(&Value::from_json(&document.to_json()), keys));
            }
            // One member of a document says nothing of the rest of its text.
            ("yamldecode" | "jsondecode", _) if !keys.is_empty() || self.place.secrecy == Secrecy::Sensitive => {}
            ("format" | "formatlist", [pattern, values @ ..]) => {
                let runs = pattern.as_str().unwrap_or_default().split('%').enumerate();
                let runs =
                    runs.map(
                        |(index, run)| {
                            if index == 0 { run } else { run.split_once(char::is_alphabetic).map_or("", |it| it.1) }
                        },
                    );
                template::secret_pieces(&Vec::from_iter(runs)).into_iter().for_each(|piece| self.add(piece));
                values.iter().for_each(|value| self.reach(value, &[]));
            }
            ("lookup", [map, key, default @ ..]) => {
                self.reach(map, &after(key.as_str(), keys));
                default.iter().for_each(|default| self.reach(default, keys));
            }
            ("element" | "one", [list, ..]) => self.reach(list, &after(None, keys)),
            ("flatten", [list]) => [keys.to_vec(), after(None, keys), after(None, &after(None, keys))]
                .iter()
                .for_each(|it| self.reach(list, it)),
            ("join", [_, lists @ ..]) => lists.iter().for_each(|list| self.reach(list, &[None])),
            ("values", [collection]) | ("zipmap", [_, collection]) => self.reach(collection, &any_first),
            ("split" | "indent" | "regex" | "regexall", [_, text]) => self.reach(text, &[]),
            ("replace", [text, _, replacement]) => [text, replacement].into_iter().for_each(|it| self.reach(it, &[])),
            (
                "substr" | "slice" | "trim" | "trimprefix" | "trimsuffix" | "textencodebase64" | "bcrypt" | "convert"
                | "templatestring",
                [first, ..],
            ) => {
                self.reach(first, keys);
            }
            (_, [arguments @ .., last]) if call.expands => {
                arguments.iter().for_each(|argument| self.reach(argument, keys));
                self.reach(last, &after(None, keys));
            }
            (_, arguments) => arguments.iter().for_each(|argument| self.reach(argument, keys)),
        }
    }

    /// The files that a path may name: those that start and end as the written parts of its last step do.
    fn files_at(&self, path: &'a Expr) -> impl Iterator<Item = &'a File> + use<'a> {
        let name = |text: &'a str| text.rsplit('/').next().unwrap_or(text);
        let (ending, is_whole) = match &path.kind {
            ExprKind::Template(parts) if let Some(Part::Text(text, _)) = parts.last() => {
                (Some(name(text)), text.contains('/'))
            }
            _ => (path.as_str().map(name), true),
        };
        let folder = match &path.kind {
            ExprKind::Template(parts) if !is_whole => parts.iter().rev().skip(1).find_map(|part| match part {
                Part::Text(text, _) => Some(text.trim_start_matches(['.', '/'])),
                _ => None,
            }),
            _ => None,
        };
        self.files.iter().filter(move |file| {
            let whole = &*file.source().name;
            let fits = |ending| {
                if is_whole {
                    name(whole) == ending
                } else {
                    whole.ends_with(ending) && folder.is_some_and(|it| !it.is_empty() && whole.contains(it))
                }
            };
            ending.is_some_and(fits)
        })
    }

    fn resolve(&mut self, root: &str, span: Span, keys: &[Option<String>]) {
        let names = self.names;
        let loops = names.loops.get(root).into_iter().flatten().filter(|(scope, _)| scope.contains(span));
        if let Some((_, each)) =
            loops.filter(|(_, each)| !each.collection.span.contains(span)).min_by_key(|(scope, _)| scope.range().len())
        {
            return self.refer(&each.collection, after(None, keys));
        }
        let key = |index: usize| keys.get(index).cloned().flatten().unwrap_or_default();
        // An instance's key may stand between a block's name and its attribute.
        let attributes = |name: String, from: usize| {
            (from..keys.len().min(from + 2)).map(move |at| (format!("{name}.{}", key(at)), at + 1))
        };
        let defined: Vec<(String, usize)> = match root {
            "var" | "local" => vec![(format!("{root}.{}", key(0)), 1)],
            "module" => attributes("output".to_owned(), 1).collect(),
            "data" => attributes(format!("{}.{}", key(0), key(1)), 2).collect(),
            "each" if key(0) == "value" => {
                let collection = Editor::new(self.files).block_at(span).and_then(|block| block.body.get("for_each"));
                return collection.into_iter().for_each(|collection| self.refer(collection, after(None, &keys[1..])));
            }
            _ => attributes(format!("{root}.{}", key(0)), 1).collect(),
        };
        for (name, taken) in defined {
            let rest = keys.get(taken..).unwrap_or_default();
            names.definitions.get(&name).into_iter().flatten().for_each(|expr| self.refer(expr, rest.to_vec()));
        }
        if self.files.iter().any(|file| file.source().id == span.source && !file.is_terraform()) {
            let variables = names.template_calls.iter().filter_map(|call| call.arguments.get(1));
            variables.for_each(|variables| self.refer(variables, after(Some(root), keys)));
        }
    }
}
