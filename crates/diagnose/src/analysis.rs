//! What an analysis has found, as typed values. Triage amends it, and the report is built from it last.

use morphscope_cty::{Type, Value};
use morphscope_provider::release::Version;
use morphscope_provider::{Target, kind_name};
use morphscope_replay::{Resource, Run, TypedRun};
use morphscope_report::{Assumption, ChosenRelease, Difference, InputProblem, Missing, NextPlan, Outcome};
use morphscope_schema::KindName;
use morphscope_syntax::Span;
use morphscope_terraform::check::Check;
use morphscope_trace::{Event, Printed};

use crate::finding::Finding;

/// Its fields are those of [`morphscope_report::Report`].
#[derive(Clone, Default)]
pub struct Analysis {
    pub release: ChosenRelease,
    pub kubernetes: ChosenRelease,
    /// The inputs name this one release, and not a range.
    pub is_release_exact: bool,
    pub problems: Vec<InputProblem>,
    /// That one of the problems which says that the chosen resource does not exist.
    pub unknown_choice: Option<InputProblem>,
    pub unchecked: Vec<InputProblem>,
    pub nothing_to_check: bool,
    pub notices: Vec<String>,
    pub assumptions: Vec<Assumption>,
    pub addresses: Vec<String>,
    pub resources: Vec<Diagnosis>,
    pub needs: Vec<String>,
}

/// The verdict on one resource.
#[derive(Clone, Default)]
pub struct Diagnosis {
    pub address: String,
    pub span: Option<Span>,
    pub catalogue_schema: Option<String>,
    pub outcome: Outcome,
    pub headline: String,
    pub printed: Printed,
    pub alternatives: Vec<Printed>,
    pub findings: Vec<Finding>,
    pub notices: Vec<String>,
    pub missing: Vec<Missing>,
    pub cause_step: Option<usize>,
    /// The verdict is read from a pasted error or plan, and no replay bears it out.
    pub is_from_words: bool,
    pub(crate) basis: Basis,
}

/// What a verdict was worked out from.
#[derive(Clone, Default)]
pub enum Basis {
    /// A pasted error, or a plan alone.
    #[default]
    Nothing,
    Run(Box<Run>, Box<Resource>, Version),
    Typed(Box<TypedRun>),
    /// A typed resource's plan, and what came later.
    Comparison {
        check: Check,
        planned: Value,
        actual: Value,
        differences: Vec<Difference>,
    },
    /// A kind without a manifest, its type, and the trace of that.
    Schema(Box<Target>, Version, Option<Type>, Vec<Event>),
}

impl Diagnosis {
    pub fn new(address: String, span: Option<Span>) -> Diagnosis {
        Diagnosis { address, span, ..Diagnosis::default() }
    }

    /// Takes back what a replay has said. Its steps can still be looked at.
    pub fn forget_run(&mut self) {
        let basis = std::mem::take(&mut self.basis);
        *self = Diagnosis { basis, is_from_words: true, ..Diagnosis::new(self.address.clone(), self.span) };
    }

    pub fn run(&self) -> Option<&Run> {
        if let Basis::Run(run, ..) = &self.basis { Some(run) } else { None }
    }

    pub fn typed_run(&self) -> Option<&TypedRun> {
        if let Basis::Typed(run) = &self.basis { Some(run) } else { None }
    }

    /// As it is while planning.
    pub fn manifest(&self) -> Option<&Value> {
        if let Basis::Run(_, resource, _) = &self.basis { resource.manifest() } else { None }
    }

    /// The manifest, or all of a typed resource's arguments with what its schema calls sensitive marked.
    pub fn arguments(&self) -> Option<Value> {
        self.typed_run().map_or_else(|| self.manifest().cloned(), TypedRun::arguments)
    }

    pub fn kind(&self) -> Option<KindName> {
        match &self.basis {
            Basis::Schema(target, ..) => Some(target.kind.name.clone()),
            _ => kind_name(self.manifest()?).ok(),
        }
    }

    pub fn next_plan(&self) -> Option<NextPlan> {
        self.typed_run().map_or_else(|| Some(self.run()?.next.as_ref()?.verdict), TypedRun::next_plan)
    }
}
