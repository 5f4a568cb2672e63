//! The entry to everything. Each method forwards to the crate that does the work.

use morphscope_replay::Cache;
use morphscope_triage::PasteCache;

use crate::{
    Explanation, Export, FirstDifference, Input, InputProblem, Keep, Minimised, Options, Report, Scenario, Share,
    Sweep, Unreproducible, Wanted, Why,
};

/// Analyses scenarios. It is deterministic and does no I/O.
///
/// It keeps the inputs that it has parsed, so reuse one analyzer for a scenario that is being edited.
#[derive(Default)]
pub struct Analyzer {
    cache: Cache,
    pastes: PasteCache,
}

impl Analyzer {
    /// An analyzer that has parsed nothing yet.
    pub fn new() -> Analyzer {
        Analyzer::default()
    }

    /// Replays each `kubernetes_manifest` and typed resource, with its trace, its causes and their fixes.
    pub fn analyze(&self, scenario: &Scenario) -> Report {
        self.analyze_with(scenario, Options::default())
    }

    /// As [`Analyzer::analyze`], with only the work that `options` ask for.
    pub fn analyze_with(&self, scenario: &Scenario, options: Options) -> Report {
        morphscope_diagnose::analyse(&self.cache, scenario, options).into_report()
    }

    /// Explains any scenario, using the text of each [`Role::Error`](crate::Role::Error) input as evidence.
    ///
    /// That text may be a whole bug report or log. Whatever it holds for a role that has no input yet is added to the
    /// scenario. Plans of other providers' resources are checked as by [`Analyzer::diff`].
    ///
    /// ```
    /// use morphscope::{Analyzer, Role, Scenario};
    ///
    /// let text = "unexpected new value: .object.spec.env: was cty.ListValEmpty(cty.String), but now null.";
    /// let explanation = Analyzer::new().explain(&Scenario::new().with(Role::Error, "issue.txt", text));
    /// assert_eq!(explanation.findings[0].cause, "empty-value-dropped");
    /// ```
    pub fn explain(&self, scenario: &Scenario) -> Explanation {
        self.explain_with(scenario, Options::default())
    }

    /// As [`Analyzer::explain`], with only the work that `options` ask for.
    pub fn explain_with(&self, scenario: &Scenario, options: Options) -> Explanation {
        morphscope_triage::explain(&self.cache, &self.pastes, scenario, options)
    }

    /// Checks the plan of any provider's resources against a second plan, which may be a state.
    ///
    /// Without one, it warns of what the plan alone shows to be at risk. The provider's schema makes the check exact,
    /// and the configuration lets a finding point at the line to change.
    pub fn diff(&self, scenario: &Scenario) -> Report {
        morphscope_diagnose::diff(&self.cache, scenario).into_report()
    }

    /// Why a value is not known until apply, or a resource is replaced: the chain back to the first cause.
    ///
    /// `place` is an address with a path, such as `aws_instance.web.ami`. An address alone, a local value and an output
    /// will do too. The plan is the scenario's, in JSON or as Terraform shows it. Without one, the configuration is
    /// replayed.
    pub fn why(&self, scenario: &Scenario, place: &str) -> Result<Why, Box<InputProblem>> {
        morphscope_triage::why(&self.cache, &self.pastes, scenario, place)
    }

    /// The places that [`Analyzer::why`] has a chain for: replacements and late reads first, then unknowns. At most 500.
    pub fn unknown_places(&self, scenario: &Scenario) -> Vec<String> {
        morphscope_triage::unknown_places(&self.cache, &self.pastes, scenario)
    }

    /// The outcome of each resource on every release.
    pub fn sweep(&self, scenario: &Scenario) -> Vec<Sweep> {
        morphscope_diagnose::sweep(&self.cache, scenario)
    }

    /// Where each resource's runs on two releases first differ. A release may be given as a constraint.
    pub fn compare_releases(
        &self,
        scenario: &Scenario,
        one: &str,
        other: &str,
    ) -> Result<Vec<FirstDifference>, Box<InputProblem>> {
        morphscope_diagnose::compare_releases(&self.cache, scenario, one, other)
    }

    /// Drops what cannot change the report, replaces secrets, and checks the verdict.
    pub fn share(&self, scenario: &Scenario, keep: &Keep) -> Share {
        morphscope_share::share(&self.cache, &self.pastes, scenario, keep)
    }

    /// Shrinks a scenario to the least that gives the failure of its first failing resource.
    pub fn minimise(&self, scenario: &Scenario) -> Result<Minimised, Unreproducible> {
        morphscope_share::minimise(&self.cache, &self.pastes, scenario)
    }

    /// Exports the first resource that fails or never settles, or else the first. Secrets are replaced as for a link.
    pub fn export(&self, scenario: &Scenario, keep: &Keep) -> Result<Export, Unreproducible> {
        morphscope_share::export(&self.cache, &self.pastes, scenario, keep)
    }

    /// The inputs to add for another field manager to have set a field of the chosen resource's object. `value` is JSON
    /// or plain text, and empty to remove the field. The error is a sentence.
    #[doc(hidden)]
    pub fn changed_by_other(
        &self,
        scenario: &Scenario,
        manager: &str,
        field: &str,
        value: &str,
    ) -> Result<Vec<Input>, String> {
        morphscope_replay::changed_by_other(&self.cache, scenario, manager, field, value)
    }

    /// The files that the configuration and the one before it ask for. Add what exists and ask again.
    pub fn wanted_files(&self, scenario: &Scenario) -> Vec<Wanted> {
        morphscope_replay::wanted_files(&self.cache, scenario)
    }

    /// The `apiVersion` and `kind` of each custom resource that has no schema, also in a pasted report.
    ///
    /// A caller with a catalogue adds its copies as inputs of [`Provenance::Catalogue`](crate::Provenance::Catalogue).
    pub fn wanted_schemas(&self, scenario: &Scenario) -> Vec<(String, String)> {
        let kinds = morphscope_triage::wanted_schemas(&self.cache, &self.pastes, scenario);
        kinds.into_iter().map(|name| (name.api_version, name.kind)).collect()
    }

    /// Adds a part of the facts about built-in kinds, as [`Report::needs`] names it.
    ///
    /// Only a WebAssembly build needs this: it leaves the facts out so that a page can fetch the few that it uses.
    pub fn supply_facts(&self, part: &str, text: &str) -> Result<(), Box<InputProblem>> {
        self.cache.supply_facts(part, text)
    }
}
