//! Why a value is unknown while planning: the chain of references back to its first cause.
//!
//! The classic chain starts at a module's `depends_on`. While anything that it names has a change pending, Terraform
//! puts off reading every data source in the module until apply, so all that is computed from one is unknown,
//! or else comes from a [`StandIn`].

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use morphscope_config::File;
use morphscope_cty::{Path, Step, Value};
use morphscope_terraform::read::{Module, Plan, ResourceChange, ResourceConfig};
use morphscope_terraform::{Action, Address, Mode};
use morphscope_trace::words::{clipped, code, list};

use super::outline::{Outline, depends_on, referred};
use super::stand_in::{Proof, StandIn};

/// Chains are followed this far. Real ones have three or four links.
const MAX_LINKS: usize = 24;

/// A module instance, as each call's name and key.
type Modules = [(String, String)];

/// A reference, and the module instance that it is written in.
type Reference = (Vec<(String, String)>, String);

#[derive(Clone, Debug, Default)]
pub struct Chain {
    /// A sentence for each link, from the first cause on.
    pub links: Vec<String>,
    /// The name of the module whose `depends_on` is the first cause.
    pub deferring_module: Option<String>,
    /// Whether a plan shows it. Otherwise it is what the configuration suggests.
    pub is_shown: bool,
    /// It ends in this, and not in an unknown.
    pub stand_in: Option<StandIn>,
}

impl Chain {
    fn shown(link: String) -> Chain {
        Chain { links: vec![link], is_shown: true, ..Chain::default() }
    }

    #[must_use]
    pub fn then(mut self, link: String) -> Chain {
        self.links.push(link);
        self
    }
}

/// All that is known of a configuration. Either part may be missing.
pub struct Context<'a> {
    pub plan: Option<&'a Plan>,
    pub outline: Outline<'a>,
    /// Without no-ops. Addresses sort by module, then data sources last, then by name and key.
    changes: BTreeMap<&'a Address, &'a ResourceChange>,
    known: RefCell<HashMap<Reference, Option<Chain>>>,
}

impl<'a> Context<'a> {
    pub fn new(plan: Option<&'a Plan>, files: &'a [File]) -> Context<'a> {
        let changes = plan.iter().flat_map(|plan| &plan.changes).filter(|change| change.action != Action::NoOp);
        let changes = changes.map(|change| (&change.address, change)).collect();
        Context { plan, outline: Outline::new(files), changes, known: RefCell::default() }
    }

    fn module(&self, modules: &Modules) -> Option<&'a Module> {
        modules.iter().try_fold(&self.plan?.configuration, |module, (name, _)| Some(&module.calls.get(name)?.module))
    }

    pub fn planned_configuration(&self, address: &Address) -> Option<&'a ResourceConfig> {
        self.module(&address.modules)?.resources.get(&address.local())
    }

    /// The change to an instance or, for an address without a key, to the first instance.
    pub fn change(&self, address: &Address) -> Option<&'a ResourceChange> {
        let is_it = |found: &Address| {
            found == address
                || address.key.is_empty() && *found == Address { key: found.key.clone(), ..address.clone() }
        };
        self.changes_from(address.clone()).next().filter(|change| is_it(&change.address))
    }

    fn changes_from(&self, address: Address) -> impl Iterator<Item = &'a ResourceChange> + use<'a, '_> {
        self.changes.range::<Address, _>(address..).map(|(_, change)| *change)
    }

    /// The changes to the resources, or to the data sources, of one module instance.
    pub fn changes_in(&self, modules: &Modules, mode: Mode) -> impl Iterator<Item = &'a ResourceChange> {
        self.changes_from(start_of(modules.to_vec(), mode))
            .take_while(move |it| it.address.modules == modules && it.address.mode == mode)
    }

    /// What the argument or the `dynamic` block at `path` refers to.
    pub fn references(&self, address: &Address, path: &Path) -> Vec<String> {
        if let Some(written) = self.outline.written(address, path) {
            return self.outline.references(written.expr);
        }
        let arguments = self.planned_configuration(address).into_iter().flat_map(|it| &it.arguments);
        let related = arguments.filter(|it| path.starts_with(&it.path) || it.path.starts_with(path));
        related.flat_map(|argument| argument.references.iter().cloned()).collect()
    }

    /// Why the expression at a place is unknown, and the reference that makes it so.
    pub fn why_unknown_at(&self, address: &Address, path: &Path) -> Option<(Chain, String)> {
        let is_unknown = |chain: &Chain| chain.stand_in.as_ref().is_none_or(|it| it.proof != Proof::Plan);
        self.chains(&address.modules, self.references(address, path), 0).find(|(chain, _)| is_unknown(chain))
    }

    /// The best proven chain that ends in a stand-in, among all that is written at, around or within a place.
    pub fn stand_in_at(&self, address: &Address, path: &Path) -> Option<(Chain, String)> {
        let names =
            |path: &Path| path.steps().iter().filter(|step| step.name().is_some()).cloned().collect::<Path>().loose();
        let place = names(path);
        let written = self.outline.all_written(address).into_iter();
        let related = written.filter(|it| names(&it.path).starts_with(&place) || place.starts_with(&names(&it.path)));
        let mut references = self.references(address, path);
        references.extend(related.flat_map(|it| self.outline.references(it.expr)));
        let chains = self.chains(&address.modules, references, 0).filter(|(chain, _)| chain.stand_in.is_some());
        chains.min_by_key(|(chain, _)| Reverse(chain.stand_in.as_ref().map(|it| it.proof)))
    }

    fn chains(
        &self,
        modules: &Modules,
        references: Vec<String>,
        depth: usize,
    ) -> impl Iterator<Item = (Chain, String)> {
        references
            .into_iter()
            .filter_map(move |reference| Some((self.why_unknown(modules, &reference, depth + 1)?, reference)))
    }

    fn first_unknown(&self, modules: &Modules, references: Vec<String>, depth: usize) -> Option<(Chain, String)> {
        self.chains(modules, references, depth).next()
    }

    fn why_unknown(&self, modules: &Modules, reference: &str, depth: usize) -> Option<Chain> {
        let key = (modules.to_vec(), reference.to_owned());
        if let Some(known) = self.known.borrow().get(&key) {
            return known.clone();
        }
        // Whatever leads back here while this is being worked out is a cycle, and explains nothing.
        self.known.borrow_mut().insert(key.clone(), None);
        let chain = (depth < MAX_LINKS).then(|| self.follow(modules, reference, depth)).flatten();
        self.known.borrow_mut().insert(key, chain.clone());
        chain
    }

    fn follow(&self, modules: &Modules, reference: &str, depth: usize) -> Option<Chain> {
        let steps = Path::parse(reference);
        let name = |index: usize| steps.steps().iter().filter(|it| matches!(it, Step::Attr(_))).nth(index)?.name();
        match &**name(0)? {
            "var" => {
                let ((call, _), parents) = modules.split_last()?;
                let arguments = &self.module(parents)?.calls.get(call)?.arguments;
                let given = arguments.iter().find(|it| it.path.steps().first().and_then(Step::name) == name(1))?;
                let (chain, source) = self.first_unknown(parents, given.references.clone(), depth)?;
                Some(chain.then(format!(
                    "{} is given {} as {}.",
                    code(format!("module.{call}")),
                    code(source),
                    code(reference)
                )))
            }
            "module" => {
                let key = reference.split_once('[').filter(|(call, _)| call.matches('.').count() == 1);
                let key = key.and_then(|(_, rest)| rest.split_once(']')).map(|(key, _)| format!("[{key}]"));
                let inner = [modules, &[(name(1)?.to_string(), key.unwrap_or_default())]].concat();
                let references = self.module(&inner)?.outputs.get(&**name(2)?)?.clone();
                let (chain, source) = self.first_unknown(&inner, references, depth)?;
                Some(chain.then(format!("The output {} comes from {}.", code(reference), code(source))))
            }
            _ => {
                let (local, attribute) = referred(reference)?;
                let (address, attribute) = (Address { modules: modules.to_vec(), ..local }, Path::parse(attribute));
                match (self.change(&address), address.mode) {
                    (Some(change), Mode::Data) => Some(Chain {
                        stand_in: StandIn::in_plan(change, &attribute),
                        ..self.why_deferred(change, depth)
                    }),
                    (Some(change), Mode::Managed) => {
                        self.why_pending(change, &attribute, depth).map(|chain| Chain { stand_in: None, ..chain })
                    }
                    (None, Mode::Data) if self.plan.is_none() => Some(Chain {
                        stand_in: Some(StandIn::suspected(&address, &attribute)),
                        ..self.suspect_deferral(&address)
                    }),
                    (None, _) => None,
                }
            }
        }
    }

    pub fn why_deferred(&self, read: &ResourceChange, depth: usize) -> Chain {
        let (address, name) = (&read.address, code(&read.address));
        let unknown_argument = || self.first_unknown(&address.modules, self.references(address, &Path::root()), depth);
        let is_waiting = read.reason.as_deref() != Some("read_because_config_unknown");
        if let Some(chain) = self.module_depends_on(&address.modules).filter(|_| is_waiting) {
            let chain = Chain { is_shown: true, ..chain };
            return chain.then(format!("So {name}, like every data source in the module, is not read until apply."));
        }
        if let Some((chain, source)) = unknown_argument() {
            return Chain { stand_in: None, ..chain }
                .then(format!("{name} takes {} as an argument, so it is not read until apply.", code(source)));
        }
        let own = self.planned_configuration(address).map(|it| &it.depends_on[..]).unwrap_or_default();
        let why = match own {
            [] if is_waiting => "it depends on a resource or a module with changes pending".to_owned(),
            [] => "one of its arguments is unknown".to_owned(),
            _ => format!("its `depends_on` names {}, with changes pending", list(own.iter().map(code))),
        };
        // A plan that is shown to people does not say whose `depends_on` it is. In a module, it is nearly always the module's.
        let is_open = is_waiting && self.module(&address.modules).is_none_or(|module| module.resources.is_empty());
        let deferring_module = address.modules.last().filter(|_| is_open).map(|(name, _)| name.clone());
        Chain { deferring_module, ..Chain::shown(format!("{name} is not read until apply, because {why}.")) }
    }

    /// The outermost `depends_on` of a module call around a resource.
    pub fn module_depends_on(&self, modules: &Modules) -> Option<Chain> {
        (0..modules.len()).find_map(|level| {
            let (parents, name) = (&modules[..level], &modules[level].0);
            let planned = self.module(parents).and_then(|module| module.calls.get(name));
            let (named, pending) = match planned {
                Some(call) => {
                    let pending = call.depends_on.iter().find_map(|target| self.pending_in(parents, target))?;
                    let words = format!(", and {} has a change pending", code(&pending.address));
                    (format!("[{}]", call.depends_on.join(", ")), words)
                }
                None => (self.outline.text(depends_on(self.outline.call(name)?)?.value.span), String::new()),
            };
            let argument = code(format!("depends_on = {}", clipped(named, 100)));
            let link = format!("{} has {argument}{pending}.", code(format!("module.{name}")));
            Some(Chain {
                links: vec![link],
                deferring_module: Some(name.clone()),
                is_shown: planned.is_some(),
                stand_in: None,
            })
        })
    }

    /// A change to the resource, or anywhere in the module, that `depends_on` names.
    fn pending_in(&self, modules: &Modules, target: &str) -> Option<&'a ResourceChange> {
        let Some(call) = target.strip_prefix("module.") else {
            return self.change(&Address { modules: modules.to_vec(), ..referred(target)?.0 });
        };
        let call = call.split(['.', '[']).next()?;
        let is_inside =
            |inner: &Modules| inner.strip_prefix(modules).and_then(<[_]>::first).is_some_and(|it| it.0 == call);
        let first = start_of([modules, &[(call.to_owned(), String::new())]].concat(), Mode::Managed);
        self.changes_from(first).next().filter(|change| is_inside(&change.address.modules))
    }

    /// With no plan to show it, why a data source would be read late.
    fn suspect_deferral(&self, address: &Address) -> Chain {
        let name = code(address.local());
        if let Some(chain) = self.module_depends_on(&address.modules) {
            return chain.then(format!("While that has a change pending, {name} is not read until apply."));
        }
        let own = self.outline.resource(address).and_then(depends_on);
        let (why, deferring_module) = match (own, address.modules.last()) {
            (Some(own), _) => {
                (format!("its own {}", code(format!("depends_on = {}", self.outline.text(own.value.span)))), None)
            }
            (None, Some((module, _))) => (
                format!("a `depends_on` on {} or on a module around it", code(format!("module.{module}"))),
                Some(module.clone()),
            ),
            (None, None) => ("a reference to something with a change pending".to_owned(), None),
        };
        let link = format!("{name} was probably not read until apply. The usual reason is {why}.");
        Chain { links: vec![link], deferring_module, ..Chain::default() }
    }

    /// Why an attribute of a managed resource is unknown, if it is.
    pub fn why_pending(&self, change: &ResourceChange, attribute: &Path, depth: usize) -> Option<Chain> {
        let after = change.after().ok()?;
        let is_new = change.action == Action::Create || change.action.is_replace();
        if !is_unknown(&after, attribute) || attribute.is_root() && !is_new {
            return None;
        }
        let (address, name) = (&change.address, code(&change.address));
        let what =
            if attribute.is_root() { "its attributes are".to_owned() } else { format!("its {} is", code(attribute)) };
        let cause = |path: &Path| self.first_unknown(&address.modules, self.references(address, path), depth);
        if change.action == Action::Create {
            return Some(Chain::shown(format!("{name} is created in this run, so {what} unknown.")));
        }
        let paths = if is_new { &change.replace_paths[..] } else { std::slice::from_ref(attribute) };
        let Some((path, (chain, source))) = paths.iter().find_map(|path| Some((path, cause(path)?))) else {
            let verb = if is_new { "replaced" } else { "updated" };
            let link = format!("{name} is {verb} in this run, so {what} unknown.");
            let is_forced_by_unknown = paths.iter().any(|path| is_new && is_unknown(&after, path));
            return Some(
                self.deferral_beside(address)
                    .filter(|_| is_forced_by_unknown)
                    .unwrap_or(Chain { is_shown: true, ..Chain::default() })
                    .then(link),
            );
        };
        let taken = format!("{name} takes its {} from {}, which is unknown", code(path), code(source));
        Some(chain.then(if is_new {
            format!("{taken}. That forces its replacement, so {what} unknown too.")
        } else {
            taken + "."
        }))
    }

    /// The deferral of a data source in a resource's own module, for when references are not to be had.
    pub fn deferral_beside(&self, address: &Address) -> Option<Chain> {
        self.changes_in(&address.modules, Mode::Data).next().map(|read| self.why_deferred(read, MAX_LINKS - 2))
    }
}

/// An address that sorts before every other of its module and mode.
fn start_of(modules: Vec<(String, String)>, mode: Mode) -> Address {
    Address { modules, mode, type_name: String::new(), name: String::new(), key: String::new() }
}

/// Whether the value at a path, or above it, or anything in it, is unknown.
fn is_unknown(root: &Value, path: &Path) -> bool {
    let mut value = root;
    for step in path.steps() {
        match value.step(step) {
            Some(member) => value = member,
            None => return !value.is_known(),
        }
    }
    !value.is_wholly_known()
}
