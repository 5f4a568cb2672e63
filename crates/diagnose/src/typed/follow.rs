//! Following references back, through local values and modules, to the resource or the data source that they end in.

use std::cmp::Reverse;

use morphscope_cty::{Path, Step, Value};
use morphscope_syntax::Span;
use morphscope_terraform::read::ResourceChange;
use morphscope_terraform::{Action, Address, Mode};
use morphscope_trace::words::{code, short};

use super::chain::{Chain, FirstCause};
use super::context::{Context, Modules, listed, names};
use super::outline::{Reference, references, referred};
use super::stand_in::StandIn;

/// Chains are followed this far. Real ones have three or four links.
pub(super) const MAX_LINKS: usize = 24;

/// What a chain is to end in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wanted {
    Unknown,
    StandIn,
}

impl Context<'_> {
    /// Why the expression at a place is unknown, and the reference that makes it so.
    pub fn why_unknown_at(&self, address: &Address, path: &Path) -> Option<(Chain, Reference)> {
        self.unknown_at(address, path, 0)
    }

    pub(super) fn unknown_at(&self, address: &Address, path: &Path, depth: usize) -> Option<(Chain, Reference)> {
        self.best(&address.modules, self.references(address, path), Wanted::Unknown, depth)
    }

    /// The best proven chain that ends in a stand-in, among all that is written at, around or within a place.
    pub fn stand_in_at(&self, address: &Address, path: &Path) -> Option<(Chain, Reference)> {
        let names =
            |path: &Path| path.steps().iter().filter(|step| step.name().is_some()).cloned().collect::<Path>().loose();
        let place = names(path);
        let written = self.outline.all_written(address).into_iter();
        let related = written.filter(|it| names(&it.path).starts_with(&place) || place.starts_with(&names(&it.path)));
        let mut references = self.references(address, path);
        references.extend(related.flat_map(|it| it.all_references()));
        self.best(&address.modules, references, Wanted::StandIn, 0)
    }

    fn best(
        &self,
        modules: &Modules,
        references: Vec<Reference>,
        wanted: Wanted,
        depth: usize,
    ) -> Option<(Chain, Reference)> {
        let mut chains =
            references.into_iter().filter_map(|it| Some((self.chain_of(modules, &it, wanted, depth + 1)?, it)));
        match wanted {
            Wanted::Unknown => chains.next(),
            Wanted::StandIn => chains.min_by_key(|(chain, _)| Reverse(chain.stand_in.as_ref().map(|it| it.proof))),
        }
    }

    fn chain_of(&self, modules: &Modules, reference: &Reference, wanted: Wanted, depth: usize) -> Option<Chain> {
        let key = (modules.to_vec(), reference.text.clone(), wanted);
        let known = self.known.borrow().get(&key).cloned();
        // A chain of one link may point at this very reference, and is quick to make again.
        if let Some(known) = known.filter(|chain| chain.as_ref().is_none_or(|it| it.links.len() > 1)) {
            return known;
        }
        // Whatever leads back here while this is being worked out is a cycle, and explains nothing.
        self.known.borrow_mut().insert(key.clone(), None);
        let chain = (depth < MAX_LINKS).then(|| self.follow(modules, reference, wanted, depth)).flatten();
        self.known.borrow_mut().insert(key, chain.clone());
        chain
    }

    fn follow(&self, modules: &Modules, reference: &Reference, wanted: Wanted, depth: usize) -> Option<Chain> {
        let (path, here) = (Path::parse(&reference.text), code(&reference.text));
        let hop = |modules: &Modules, references, say: &dyn Fn(String) -> String| {
            let (chain, source) = self.best(modules, references, wanted, depth)?;
            Some(chain.then_at(say(code(source.text)), source.span))
        };
        let declarations = &self.outline.declarations;
        match path.steps() {
            [Step::Attr(call)] if call.ends_with("()") => (wanted == Wanted::Unknown).then(|| {
                let sentence =
                    format!("{here} gives another value each time, so Terraform calls it only during apply.");
                Chain::shown(FirstCause::Function(reference.span), sentence, reference.span)
            }),
            [Step::Attr(root), Step::Attr(name), inside @ ..] if &**root == "local" => {
                let written = references(declarations.local(&names(modules), name)?, inside);
                hop(modules, written, &|source| format!("{} is made from {source}.", code(format!("local.{name}"))))
            }
            [Step::Attr(root), Step::Attr(name), inside @ ..] if &**root == "var" => {
                let ((call, _), parents) = modules.split_last()?;
                let given = self.given_to(modules, name, inside)?;
                let [module, variable] = [format!("module.{call}"), format!("var.{name}")].map(code);
                hop(parents, given, &|source| format!("{module} is given {source} as {variable}."))
            }
            [Step::Attr(root), Step::Attr(call), rest @ ..] if &**root == "module" => {
                let (key, rest) = rest.split_at(rest.iter().take_while(|it| !matches!(it, Step::Attr(_))).count());
                let inner = [modules, &[(call.to_string(), Path::from_iter(key.iter().cloned()).to_string())]].concat();
                hop(&inner, self.outputs(&inner, rest)?, &|source| format!("The output {here} comes from {source}."))
            }
            _ => self.ending_in(modules, reference, wanted, depth),
        }
    }

    /// What a module's call gives as a variable.
    fn given_to(&self, modules: &Modules, name: &str, inside: &[Step]) -> Option<Vec<Reference>> {
        let ((call, _), parents) = modules.split_last()?;
        if let Some(block) = self.outline.declarations.block(&names(parents), &format!("module.{call}")) {
            let mut given = references(block.body.get(name)?, inside);
            let each = block.body.get("for_each").filter(|_| given.iter().any(|it| it.text.starts_with("each.value")));
            given.extend(each.into_iter().flat_map(|each| references(each, &[])));
            return Some(given);
        }
        let arguments = &self.module(parents)?.calls.get(call)?.arguments;
        Some(listed(&arguments.iter().find(|it| it.path == Path::attrs([name]))?.references))
    }

    /// What an output of a module refers to.
    fn outputs(&self, modules: &Modules, path: &[Step]) -> Option<Vec<Reference>> {
        let ([Step::Attr(name), inside @ ..], calls) = (path, names(modules)) else { return None };
        let declarations = &self.outline.declarations;
        match declarations.block(&calls, &format!("output.{name}")).filter(|_| declarations.has_module(&calls)) {
            Some(output) => Some(references(output.body.get("value")?, inside)),
            None => Some(listed(self.module(modules)?.outputs.get(&**name)?)),
        }
    }

    fn ending_in(&self, modules: &Modules, reference: &Reference, wanted: Wanted, depth: usize) -> Option<Chain> {
        let (local, attribute) = referred(&reference.text)?;
        let (address, attribute) = (Address { modules: modules.to_vec(), ..local }, Path::parse(attribute));
        match (self.change(&address), address.mode, wanted) {
            (Some(read), Mode::Data, Wanted::StandIn) => {
                Some(Chain { stand_in: Some(StandIn::in_plan(read, &attribute)?), ..self.why_deferred(read, depth) })
            }
            (Some(read), Mode::Data, Wanted::Unknown) => {
                is_unknown(&read.after().ok()?, &attribute).then(|| self.why_deferred(read, depth))
            }
            (Some(change), Mode::Managed, Wanted::Unknown) => {
                self.why_pending(change, &attribute, reference.span, depth)
            }
            (None, Mode::Data, _) if self.plan.is_none() => Some(Chain {
                stand_in: Some(StandIn::suspected(&address, &attribute)),
                ..self.suspect_deferral(&address)
            }),
            _ => None,
        }
    }

    /// Why an attribute of a managed resource is unknown, if it is. `used_at` is the reference to it.
    pub fn why_pending(
        &self,
        change: &ResourceChange,
        attribute: &Path,
        used_at: Option<Span>,
        depth: usize,
    ) -> Option<Chain> {
        let after = change.after().ok()?;
        let is_new = change.action == Action::Create || change.action.is_replace();
        if !is_unknown(&after, attribute) || attribute.is_root() && !is_new {
            return None;
        }
        let (address, name) = (&change.address, code(&change.address));
        if let Some(chain) = self.why_argument_is_unknown(address, attribute, depth) {
            return Some(chain);
        }
        let argument = written_as(address, attribute);
        // Where a replay has no schema, only the text tells what is known.
        if !after.is_known() && self.outline.written(address, &argument).is_some() {
            return None;
        }
        let block = self.outline.resource(address).map(|block| block.span);
        let is_described = block.is_some() || self.planned_configuration(address).is_some();
        let hidden =
            self.references(address, &argument).into_iter().find(|it| block.is_none() && it.text.starts_with("local."));
        if let Some(local) = hidden.filter(|_| !attribute.is_root()) {
            let sentence = format!(
                "{name} takes its {} from {}, which a plan does not describe.",
                code(&argument),
                code(local.text)
            );
            return Some(self.guess_beside(address).then(sentence));
        }
        let what =
            if attribute.is_root() { "its attributes are".to_owned() } else { format!("its {} is", code(attribute)) };
        let computed = Chain {
            first_cause: FirstCause::Computed(address.clone(), attribute.clone(), used_at),
            is_shown: is_described,
            ..Chain::default()
        };
        Some(match change.action {
            Action::Create => computed.then_at(format!("{name} is created in this run, so {what} unknown."), block),
            Action::Update if !is_described && self.deferral_beside(address).is_some() => {
                self.guess_beside(address).then(format!("{name} probably takes its {} from that.", code(attribute)))
            }
            Action::Update => {
                let chain = self.why_updated(change, depth).unwrap_or(computed);
                chain.then_at(format!("{name} is updated in this run, so {what} unknown."), block)
            }
            _ => self.why_replaced(change, depth).then(format!("So {what} unknown.")),
        })
    }

    /// The chain behind an update in which nothing that is known changes.
    fn why_updated(&self, change: &ResourceChange, depth: usize) -> Option<Chain> {
        let (mut unknowns, mut has_known_change) = (Vec::new(), false);
        change.before().ok()?.each_difference(&change.after().ok()?, &mut |path, _, after| match after {
            Some(after) if !after.is_known() => unknowns.push(path.clone()),
            _ => has_known_change = true,
        });
        unknowns
            .iter()
            .filter(|_| !has_known_change)
            .find_map(|path| self.why_argument_is_unknown(&change.address, path, depth))
    }

    fn guess_beside(&self, address: &Address) -> Chain {
        Chain { is_shown: false, ..self.deferral_beside(address).unwrap_or_default() }
    }

    /// Why a local value, a variable or an output is unknown. A root module's own output is `output.NAME`.
    pub fn why_reference_is_unknown(&self, text: &str) -> Option<Chain> {
        match text.strip_prefix("output.") {
            Some(name) => {
                let (chain, source) =
                    self.best(&[], self.outputs(&[], Path::parse(name).steps())?, Wanted::Unknown, 0)?;
                Some(chain.then_at(format!("{} comes from {}.", code(text), code(source.text)), source.span))
            }
            None => self.chain_of(&[], &Reference { text: text.to_owned(), span: None }, Wanted::Unknown, 0),
        }
    }

    /// The chain behind an attribute that is unknown because it is set from something that is.
    pub fn why_argument_is_unknown(&self, address: &Address, path: &Path, depth: usize) -> Option<Chain> {
        let argument = written_as(address, path);
        let (chain, source) = self.unknown_at(address, &argument, depth).filter(|_| !path.is_root())?;
        Some(chain.then_at(
            format!("{} takes its {} from {}.", code(address), code(&argument), code(source.text)),
            source.span,
        ))
    }

    pub fn why_replaced(&self, change: &ResourceChange, depth: usize) -> Chain {
        let (address, name) = (&change.address, code(&change.address));
        let by_unknown = |path| Some((path, self.why_argument_is_unknown(address, path, depth)?));
        let [before, after] = [change.before(), change.after()].map(|it| it.unwrap_or_else(|_| Value::dynamic()));
        let unknown_paths = || change.replace_paths.iter().filter(|path| is_unknown(&after, path));
        if let Some((path, chain)) = unknown_paths().find_map(by_unknown) {
            return chain.then(format!(
                "An unknown {} counts as a change, which forces the replacement of {name}.",
                code(path)
            ));
        }
        let block = self.outline.resource(address).map(|block| block.span);
        let Some(path) = unknown_paths().chain(&change.replace_paths).next() else {
            let replayed = self.record(address).and_then(|it| it.replaced_because.clone());
            let (why, span) = replayed.map_or_else(
                || (reason_in_words(change.reason.as_deref()).to_owned(), block),
                |(why, span)| (why, Some(span)),
            );
            return Chain::shown(FirstCause::Other, format!("{name} is replaced, because {why}."), span);
        };
        let span = self.outline.written(address, path).map(|it| it.expr.span).or(block);
        let side = |value: &Value| value.shown_at(path).map_or("nothing".to_owned(), |it| short(&it));
        if is_unknown(&after, path) {
            let sentence = format!("The {} of {name} is unknown, which forces its replacement.", code(path));
            return self.guess_beside(address).then_at(sentence, span);
        }
        let sentence = format!(
            "The {} of {name} changes from {} to {}, which forces its replacement.",
            code(path),
            side(&before),
            side(&after)
        );
        Chain::shown(FirstCause::ForcingChange(address.clone(), path.clone()), sentence, span)
    }
}

/// The argument that an attribute repeats.
fn written_as(address: &Address, path: &Path) -> Path {
    let argument = match (&*address.type_name, path.steps().first().and_then(Step::name).map(|it| &**it)) {
        ("terraform_data", Some("output")) => "input",
        ("kubernetes_manifest", Some("object")) => "manifest",
        _ => return path.clone(),
    };
    Path::attrs([argument]).join(&path.tail())
}

fn reason_in_words(reason: Option<&str>) -> &'static str {
    match reason {
        Some("replace_because_tainted") => "it is tainted",
        Some("replace_by_request") => "`-replace` asks for that",
        Some("replace_by_triggers") => "something that its `replace_triggered_by` names changes",
        _ => "its provider cannot update it in place",
    }
}

/// Whether the value at a path, or above it, or anything in it, is unknown.
pub fn is_unknown(root: &Value, path: &Path) -> bool {
    let mut value = root;
    for step in path.steps() {
        match value.step(step) {
            Some(member) => value = member,
            None => return !value.is_known(),
        }
    }
    !value.is_wholly_known()
}
