//! What happens to one instance of a resource or a data source in one phase of a whole run.

use std::sync::Arc;

use morphscope_cty::{MadeUp, Path, Type, Value};
use morphscope_syntax::Span;
use morphscope_terraform::{Action, Breach, Mode, RemoteObject, ResourceType};
use morphscope_trace::Event;
use morphscope_trace::words::code;

use crate::ConfigError;

/// A value that the phase did not get to is null.
#[derive(Clone, Debug)]
pub struct Record {
    pub address: String,
    pub mode: Mode,
    /// Its block.
    pub span: Span,
    /// `None` where it has no schema, or does not fit the one that it has.
    pub ty: Option<Arc<dyn ResourceType>>,
    /// Why a type that has a schema is not modelled here, as a clause.
    pub left_out: Option<String>,
    /// For a data source, `Read` if that waits until apply.
    pub action: Action,
    pub config: Value,
    /// After the refresh.
    pub prior: Value,
    /// During apply, by the plan that is made then.
    pub planned: Value,
    pub replace_paths: Vec<Path>,
    /// What else has it replaced, as a clause, and where that is written.
    pub replaced_because: Option<(String, Span)>,
    /// What a reference to it gives.
    pub value: Value,
    pub object: Option<RemoteObject>,
    pub errors: Vec<ConfigError>,
    pub breach: Option<Breach>,
    /// The resource whose failure keeps Terraform from getting here.
    pub blocked_by: Option<String>,
    /// What it depends on that it exists, and has this action.
    pub made_up: MadeUp,
    /// What its failure depends on.
    pub doubt: MadeUp,
    /// Why a data source is not read until apply.
    pub waits: Vec<Wait>,
    /// What a data source finds when it is read.
    pub found: Found,
    /// The data sources that a resource's arguments draw on.
    pub reads: Vec<String>,
    pub events: Vec<Event>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wait {
    pub waits_for: WaitsFor,
    /// The argument or the block that makes it wait.
    pub span: Span,
    /// What has a change pending. Empty for an unknown argument.
    pub pending: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WaitsFor {
    /// The `depends_on` of the call of this module.
    ModuleDependsOn(String),
    DependsOn,
    Reference,
    /// With a precondition or a postcondition, it waits for all that it depends on.
    Condition,
    UnknownArgument(Path),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Found {
    /// It has not been read, or the configuration does not decide.
    #[default]
    Unknown,
    /// The object of this resource.
    Object(String),
    /// Nothing, because this resource has yet to make the object.
    NothingYet(String),
}

impl Record {
    pub(crate) fn new(address: String, mode: Mode, span: Span) -> Record {
        let null = || Value::null(Type::Dynamic);
        Record {
            address,
            mode,
            span,
            ty: None,
            left_out: None,
            action: Action::NoOp,
            config: null(),
            prior: null(),
            planned: null(),
            replace_paths: Vec::new(),
            replaced_because: None,
            value: null(),
            object: None,
            errors: Vec::new(),
            breach: None,
            blocked_by: None,
            made_up: MadeUp::NONE,
            doubt: MadeUp::NONE,
            waits: Vec::new(),
            found: Found::Unknown,
            reads: Vec::new(),
            events: Vec::new(),
        }
    }

    /// The places at which its plan changes the prior state, or forces its replacement.
    pub fn changed_places(&self) -> Vec<Path> {
        let mut places = self.replace_paths.clone();
        let is_blank =
            |side: Option<&Value>| side.is_some_and(|it| it.is_known() && it.depth() == 0 && !it.ty().is_primitive());
        if !self.action.is_replace() {
            self.prior.each_difference(&self.planned, &mut |path, before, after| {
                places.extend((!is_blank(before) || !is_blank(after)).then(|| path.clone()));
            });
        }
        places
    }

    pub fn has_failed(&self) -> bool {
        !self.errors.is_empty() || self.breach.is_some()
    }
}

impl Wait {
    /// Why the data source at an address is not read until apply.
    pub fn sentence(&self, address: &str) -> String {
        let pending = format!("{}, which has a change pending", code(&self.pending));
        let why = match &self.waits_for {
            WaitsFor::ModuleDependsOn(module) => format!("the `depends_on` of {} leads to {pending}", code(module)),
            WaitsFor::DependsOn => format!("its `depends_on` leads to {pending}"),
            WaitsFor::Reference => format!("it refers to {pending}"),
            WaitsFor::Condition => format!("it has a condition, and depends on {pending}"),
            WaitsFor::UnknownArgument(path) => format!("its {} is unknown", code(path)),
        };
        format!("{} is not read until apply, because {why}.", code(address))
    }
}
