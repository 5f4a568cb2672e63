//! From the command line to a [`Scenario`].
//!
//! Only files that the user named, and those that their configuration reads, are opened. A link or a scenario file is
//! somebody else's text: it brings its own inputs, and never causes a file to be read.

pub mod file;
mod locations;
mod masking;
mod module;
mod paths;
mod positions;
pub mod repository;
mod schemas;
mod variables;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use file::{Origin, is_standard_input};
pub use module::LOCK_FILE;
use morphscope::{Analyzer, Input, Mask, Role, Scenario, Snapshot, SourceId, Span};
pub use variables::require_taken;

use crate::args::{Evidence, Given, Inputs};
use crate::catalogue::Catalogue;
use crate::error::Error;

#[derive(Default)]
pub struct Loaded {
    pub scenario: Scenario,
    /// The step that a link had selected.
    pub step: Option<usize>,
    /// The field that a link had chosen.
    pub field: Option<String>,
    /// For each input. One from a link or a catalogue has none.
    origins: Vec<Option<Origin>>,
    /// Files that were named or that the configuration reads, and that could not be used.
    pub skipped: Vec<Error>,
    /// There is no catalogue, and the user has not said that they want none.
    pub lacks_catalogue: bool,
    pub positions: positions::Positions,
    pub mask: Option<Rc<Mask>>,
    secret_places: RefCell<HashMap<SourceId, Vec<Range<usize>>>>,
    has_read_standard_input: bool,
    /// Each `--var` and `--var-file` that the module has a use for.
    pub taken: Vec<Given>,
    root_calls: OnceCell<HashMap<String, Span>>,
}

/// What is read once for many modules.
pub struct Shared {
    schemas: Vec<(Input, Origin)>,
    catalogue: Option<Catalogue>,
}

impl Shared {
    pub fn read(evidence: &Evidence) -> Result<Shared, Error> {
        let mut loaded = Loaded::default();
        loaded.add_schemas(evidence)?;
        evidence.provider_schema.iter().try_for_each(|path| loaded.add_file(Role::ProviderSchema, path))?;
        let schemas = loaded.scenario.inputs.into_iter().zip(loaded.origins.into_iter().flatten()).collect();
        Ok(Shared { schemas, catalogue: Catalogue::chosen(evidence)? })
    }
}

impl Loaded {
    /// The inputs of `check`. With none at all, the current folder is the configuration.
    pub fn from_arguments(analyzer: &Analyzer, inputs: &Inputs) -> Result<Loaded, Error> {
        let Inputs { config, evidence, error } = inputs;
        let here = [PathBuf::from(".")];
        let has_none = config.is_empty() && error.is_none() && named_files(evidence).is_empty();
        Loaded::new(analyzer, if has_none { &here } else { config }, evidence, error.as_deref())
    }

    pub fn new(
        analyzer: &Analyzer,
        config: &[PathBuf],
        evidence: &Evidence,
        error: Option<&Path>,
    ) -> Result<Loaded, Error> {
        let mut loaded = Loaded::default();
        loaded.choose(evidence);
        loaded.add_module(analyzer, Role::Config, config, evidence)?;
        if let Some(path) = error {
            loaded.forget_linked(Role::Error);
            loaded.add_file(Role::Error, path)?;
        }
        loaded.add_schemas(evidence)?;
        // An option takes the place of what a link holds in that role.
        for (role, path) in single_files(evidence) {
            loaded.forget_linked(role);
            loaded.add_file(role, path)?;
        }
        loaded.add_module(analyzer, Role::Before, &evidence.before, evidence)?;
        // Once more, over the choices of a link.
        loaded.choose(evidence);
        require_taken(&evidence.variables, &loaded.taken)?;
        loaded.add_copies(analyzer, evidence, Catalogue::chosen(evidence)?.as_ref())?;
        Ok(loaded)
    }

    /// One of several modules. The schemas come first, where an analyzer that has parsed them for another finds them.
    pub fn one_of_many(
        analyzer: &Analyzer,
        folder: &Path,
        evidence: &Evidence,
        shared: &Shared,
    ) -> Result<Loaded, Error> {
        let mut loaded = Loaded::default();
        loaded.choose(evidence);
        shared.schemas.iter().for_each(|(input, origin)| loaded.add(input.clone(), origin.clone()));
        loaded.add_module(analyzer, Role::Config, &[folder.to_owned()], evidence)?;
        loaded.add_copies(analyzer, evidence, shared.catalogue.as_ref())?;
        Ok(loaded)
    }

    fn add_file(&mut self, role: Role, path: &Path) -> Result<(), Error> {
        let (mut text, origin) = self.read(path)?;
        file::require_text(path, &text)?;
        if !text.contains('\n') {
            // Some terminal recorders end lines with a carriage return alone.
            text = text.replace('\r', "\n");
        }
        let name = if is_standard_input(path) { "stdin".to_owned() } else { paths::file_name(path) };
        self.add(Input::new(role, name, text), origin);
        Ok(())
    }

    pub fn origin(&self, id: SourceId) -> Option<&Origin> {
        self.origins.get(id.0 as usize)?.as_ref()
    }

    /// Whether it came as a link or a scenario file, and so may be somebody else's.
    pub fn is_shared(&self) -> bool {
        self.origins.iter().zip(0..).any(|(origin, id)| origin.is_none() && !self.scenario.is_copy(SourceId(id)))
    }

    /// What to call an input: its path as the user would type it, unless it came inside a link or a pasted text.
    pub fn label(&self, id: SourceId) -> String {
        let name = self.scenario.input(id).map_or("", |input| &input.name);
        match self.origins.get(id.0 as usize) {
            Some(Some(origin)) => file::label(&origin.path),
            Some(None) if self.scenario.is_copy(id) => format!("catalogue {name}"),
            Some(None) => format!("shared {name}"),
            None => format!("pasted {name}"),
        }
    }

    fn choose(&mut self, evidence: &Evidence) {
        let scenario = &mut self.scenario;
        if evidence.provider_version.is_some() {
            scenario.release.clone_from(&evidence.provider_version);
        }
        if evidence.kubernetes_version.is_some() {
            scenario.kubernetes.clone_from(&evidence.kubernetes_version);
        }
        if evidence.resource.is_some() {
            scenario.resource.clone_from(&evidence.resource);
        }
        scenario.assumptions.extend(evidence.assume.iter().cloned());
        scenario
            .habits
            .extend(evidence.webhook_behaviour.iter().map(|&behaviour| morphscope::WebhookBehaviour::from(behaviour)));
        scenario.no_crd_installed |= evidence.no_crd_installed;
    }

    fn read(&mut self, path: &Path) -> Result<(String, Origin), Error> {
        if is_standard_input(path) && std::mem::replace(&mut self.has_read_standard_input, true) {
            return Err(Error::new("Only one input can be `-`, as there is only one standard input."));
        }
        file::read(path)
    }

    fn add(&mut self, input: Input, origin: Origin) {
        self.scenario.inputs.push(input);
        self.origins.push(Some(origin));
    }

    fn open(&mut self, label: &str, text: &str) -> Result<(), Error> {
        let snapshot = Snapshot::read(text).map_err(|error| Error::about(label, error))?;
        if snapshot.lesson.is_some() && snapshot.scenario.inputs.is_empty() {
            return Err(Error::about(label, "This is a lesson.").with_hint("`morphscope lesson check` tests it."));
        }
        self.origins = vec![None; snapshot.scenario.inputs.len()];
        self.scenario = snapshot.scenario;
        (self.step, self.field) = (snapshot.step, snapshot.field);
        Ok(())
    }

    fn forget_linked(&mut self, role: Role) {
        self.forget(|input, origin| input.role == role && origin.is_none());
    }

    fn forget(&mut self, is_unwanted: impl Fn(&Input, &Option<Origin>) -> bool) {
        let inputs = self.scenario.inputs.drain(..).zip(self.origins.drain(..));
        let kept = inputs.filter(|(input, origin)| !is_unwanted(input, origin));
        (self.scenario.inputs, self.origins) = kept.unzip();
    }
}

fn single_files(evidence: &Evidence) -> impl Iterator<Item = (Role, &PathBuf)> {
    let options = [
        (Role::Plan, &evidence.plan),
        (Role::SecondPlan, &evidence.second_plan),
        (Role::ProviderSchema, &evidence.provider_schema),
        (Role::State, &evidence.state),
        (Role::Live, &evidence.live),
        (Role::Response, &evidence.response),
        (Role::Webhook, &evidence.webhook),
    ];
    options.into_iter().filter_map(|(role, path)| Some((role, path.as_ref()?)))
}

/// What the options name. Those files are no part of a configuration's folder, even if they lie in it.
fn named_files(evidence: &Evidence) -> Vec<PathBuf> {
    let paths = evidence.schema.iter().chain(&evidence.before).chain(single_files(evidence).map(|(_, path)| path));
    paths.map(|path| path.canonicalize().unwrap_or_else(|_| path.clone())).collect()
}
