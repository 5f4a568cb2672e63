//! All that is known of a configuration: its text, a plan of it, or both.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use morphscope_config::{File, Record};
use morphscope_cty::Path;
use morphscope_terraform::read::{Module, Plan, ResourceChange, ResourceConfig};
use morphscope_terraform::{Action, Address, Mode};

use super::chain::Chain;
use super::follow::Wanted;
use super::outline::{Outline, Reference, references, referred};

/// A module instance, as each call's name and key.
pub type Modules = [(String, String)];

/// A module instance, a reference in it, and what its chain is to end in.
type Question = (Vec<(String, String)>, String, Wanted);

pub struct Context<'a> {
    pub plan: Option<&'a Plan>,
    pub outline: Outline<'a>,
    /// Without no-ops. Addresses sort by module, then data sources last, then by name and key.
    changes: BTreeMap<&'a Address, &'a ResourceChange>,
    /// Where the plan is a replay's, what that knows besides.
    records: HashMap<&'a str, &'a Record>,
    /// The chain of each reference, by the module instance that it is written in.
    pub(super) known: RefCell<HashMap<Question, Option<Chain>>>,
}

impl<'a> Context<'a> {
    pub fn new(plan: Option<&'a Plan>, files: &'a [File]) -> Context<'a> {
        let changes = plan.iter().flat_map(|plan| &plan.changes).filter(|change| change.action != Action::NoOp);
        let changes = changes.map(|change| (&change.address, change)).collect();
        Context { plan, outline: Outline::new(files), changes, records: HashMap::new(), known: RefCell::default() }
    }

    pub fn of_replay(plan: &'a Plan, records: &'a [Record], files: &'a [File]) -> Context<'a> {
        Context { records: records.iter().map(|it| (&*it.address, it)).collect(), ..Context::new(Some(plan), files) }
    }

    pub fn record(&self, address: &Address) -> Option<&'a Record> {
        self.records.get(&*address.to_string()).copied()
    }

    pub(super) fn module(&self, modules: &Modules) -> Option<&'a Module> {
        modules.iter().try_fold(&self.plan?.configuration, |module, (name, _)| Some(&module.calls.get(name)?.module))
    }

    pub fn planned_configuration(&self, address: &Address) -> Option<&'a ResourceConfig> {
        self.module(&address.modules)?.resources.get(&address.local())
    }

    /// The change to an instance or, where a key is left out, to the first instance.
    pub fn change(&self, address: &Address) -> Option<&'a ResourceChange> {
        let is_it = |found: &Address| found.key == address.key || address.key.is_empty();
        let same_block =
            |found: &Address| found.module_path() == address.module_path() && found.local() == address.local();
        let exact = self.changes_from(address.clone()).next().filter(|it| it.address.modules == address.modules);
        let lacks_key = address.modules.iter().any(|(_, key)| key.is_empty());
        let in_any_instance =
            || self.changes_in_module(&address.modules).filter(|_| lacks_key).find(|it| same_block(&it.address));
        exact.or_else(in_any_instance).filter(|it| same_block(&it.address) && is_it(&it.address))
    }

    fn changes_from(&self, address: Address) -> impl Iterator<Item = &'a ResourceChange> + use<'a, '_> {
        self.changes.range::<Address, _>(address..).map(|(_, change)| *change)
    }

    /// The changes to the resources, or to the data sources, of one module instance.
    pub fn changes_in(&self, modules: &Modules, mode: Mode) -> impl Iterator<Item = &'a ResourceChange> {
        self.changes_from(start_of(modules.to_vec(), mode))
            .take_while(move |it| it.address.modules == modules && it.address.mode == mode)
    }

    /// The changes in every instance of a module and in the modules inside it, from this instance on.
    fn changes_in_module(&self, modules: &Modules) -> impl Iterator<Item = &'a ResourceChange> {
        let is_inside = move |it: &&ResourceChange| {
            it.address.modules.len() >= modules.len() && it.address.modules.iter().zip(modules).all(|(a, b)| a.0 == b.0)
        };
        self.changes_from(start_of(modules.to_vec(), Mode::Managed)).take_while(is_inside)
    }

    /// A change to the resource, or anywhere in the module, that a reference names.
    pub(super) fn pending_in(&self, modules: &Modules, target: &str) -> Option<&'a ResourceChange> {
        let Some(call) = target.strip_prefix("module.") else {
            return self.change(&Address { modules: modules.to_vec(), ..referred(target)?.0 });
        };
        let call = call.split(['.', '[']).next()?;
        self.changes_in_module(&[modules, &[(call.to_owned(), String::new())]].concat()).next()
    }

    /// What the argument or the `dynamic` block at `path` refers to. At a block, what all in it does.
    pub fn references(&self, address: &Address, path: &Path) -> Vec<Reference> {
        let mut found = match self.outline.written(address, path) {
            Some(written) => written.references(path),
            None if self.outline.resource(address).is_some() => {
                let inside = self.outline.all_written(address).into_iter().filter(|it| it.path.starts_with(path));
                inside.flat_map(|it| it.all_references()).collect()
            }
            None => {
                let arguments = self.planned_configuration(address).into_iter().flat_map(|it| &it.arguments);
                let related = arguments.filter(|it| path.starts_with(&it.path) || it.path.starts_with(path));
                listed(related.flat_map(|argument| &argument.references))
            }
        };
        if found.iter().any(|it| it.text.starts_with("each.value")) {
            let written = self.outline.resource(address).and_then(|block| block.body.get("for_each"));
            let planned = || listed(self.planned_configuration(address).into_iter().flat_map(|it| &it.repetition));
            found.extend(written.map_or_else(planned, |each| references(each, &[])));
        }
        found
    }
}

/// The references that a plan lists.
pub(super) fn listed<'r>(texts: impl IntoIterator<Item = &'r String>) -> Vec<Reference> {
    texts.into_iter().map(|text| Reference { text: text.clone(), span: None }).collect()
}

pub(super) fn names(modules: &Modules) -> Vec<String> {
    modules.iter().map(|(name, _)| name.clone()).collect()
}

/// An address that sorts before every other of its module and mode.
fn start_of(modules: Vec<(String, String)>, mode: Mode) -> Address {
    Address { modules, mode, type_name: String::new(), name: String::new(), key: String::new() }
}
