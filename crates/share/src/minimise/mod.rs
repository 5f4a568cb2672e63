//! The least that still fails in the same way.
//!
//! Whole inputs go first, then members of the schema and of the configuration, by turns, until none can. The user's
//! own text is cut, so what is left reads as it was written.

mod structural;

use std::cell::Cell;
use std::collections::BTreeSet;

use morphscope_config::Declarations;
use morphscope_diagnose::{Analysis, Diagnosis, analyse_as_assumed};
use morphscope_replay::{Cache, Evidence, TypedRun};
use morphscope_report::{Options, Role, Scenario};
use morphscope_schema::is_refusal;
use morphscope_syntax::{Collection, Source, SourceId, read_documents};
use morphscope_triage::PasteCache;
use serde::Serialize;

use crate::align::align;
use crate::failure::{Failure, Unreproducible, single_out};
use crate::shrink::Shrinker;
use crate::standalone::standalone;
use crate::trim::trim;

/// The work allowed, in bytes of candidate text. An analysis counts as some too.
const BUDGET: usize = 256 << 20;
const COST_OF_ANALYSIS: usize = 48 << 10;

/// The least that still fails in the same way.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Minimised {
    /// What is left of the inputs.
    pub scenario: Scenario,
    /// The resource whose failure was kept, as the given scenario names it.
    pub address: String,
    /// The size of all inputs.
    pub bytes_before: usize,
    /// The size of what is left.
    pub bytes_after: usize,
    /// What the reader should know, a sentence each.
    pub notices: Vec<String>,
}

/// Shrinks a scenario to the least that gives the failure of its first failing resource.
pub fn minimise(cache: &Cache, pastes: &PasteCache, scenario: &Scenario) -> Result<Minimised, Unreproducible> {
    let (alone, run) = single_out(cache, scenario)?;
    let failure = Failure::of(&run);
    if !failure.verdict.is_trouble() {
        return Err(Unreproducible::NoFailure);
    }
    let mut notices = Vec::new();
    let mut search = Search::new(cache, trim(cache, pastes, &alone), failure);
    search.drop_inputs();
    // A plan or a state repeats the manifest several times over, so no one cut of it holds.
    if search.has_recorded_evidence()
        && let Ok(standalone) = standalone(cache, &search.best)
        && standalone.is_faithful
    {
        notices.push("The evidence was rewritten as a configuration that needs no plan, state or response.".to_owned());
        search = Search::new(cache, standalone.scenario, search.failure);
    }
    search.shrink_role(Role::Schema, &structural::is_rule);
    while search.shrink_texts() | search.drop_inputs() {}
    search.lay_out();
    if search.spent > BUDGET {
        notices.push("The search stopped at its limit. Minimise the result again to go on.".to_owned());
    }

    let size = |scenario: &Scenario| scenario.inputs.iter().map(|input| input.text.len()).sum();
    let (bytes_before, bytes_after) = (size(scenario), size(&search.best));
    Ok(Minimised { scenario: search.best, address: run.address, bytes_before, bytes_after, notices })
}

struct Search<'a> {
    cache: &'a Cache,
    failure: Failure,
    best: Scenario,
    flaws: Flaws,
    spent: usize,
}

/// What would keep a scenario from running on the real tools. A cut may add none.
#[derive(Default)]
struct Flaws {
    assumed: Vec<String>,
    schema_faults: usize,
    rule_needs: Vec<(morphscope_schema::Name, usize)>,
    /// A given response hides that the API server would refuse the request.
    would_be_refused: bool,
    /// A typed replay looks only at what it needs, and takes the rest for granted.
    undeclared: BTreeSet<String>,
    is_in_doubt: bool,
}

impl<'a> Search<'a> {
    fn new(cache: &'a Cache, best: Scenario, failure: Failure) -> Search<'a> {
        let flaws = Flaws::of(cache, &best, &analyse_as_assumed(cache, &best, Options::verdict_only()));
        Search { cache, failure, best, flaws, spent: 0 }
    }

    fn has_recorded_evidence(&self) -> bool {
        self.best
            .inputs
            .iter()
            .any(|input| matches!(input.role, Role::Plan | Role::State | Role::Live | Role::Response))
    }

    fn adopt(&mut self, candidate: Scenario, bytes: usize) -> bool {
        self.spent += COST_OF_ANALYSIS + bytes;
        let analysis = (self.spent <= BUDGET).then(|| self.failure.shown_by(self.cache, &candidate)).flatten();
        let Some(flaws) = analysis.map(|analysis| Flaws::of(self.cache, &candidate, &analysis)) else { return false };
        let is_sound = flaws.is_within(&self.flaws);
        if is_sound {
            (self.best, self.flaws) = (candidate, flaws);
        }
        is_sound
    }

    fn drop_inputs(&mut self) -> bool {
        let before = self.best.clone();
        for index in (0..before.inputs.len()).rev() {
            self.try_with(|scenario| _ = scenario.inputs.remove(index));
        }
        before.habits.iter().for_each(|behaviour| self.try_with(|scenario| _ = scenario.habits.remove(behaviour)));
        let used = self.flaws.assumed.clone();
        for reference in before.assumptions.keys().filter(|reference| !used.contains(reference)) {
            self.try_with(|scenario| _ = scenario.assumptions.remove(reference));
        }
        self.best != before
    }

    fn lay_out(&mut self) {
        self.try_with(|scenario| {
            let files = scenario.inputs.iter_mut().filter(|input| morphscope_syntax::is_native_name(&input.name));
            files.for_each(|input| input.text = align(&input.text).into());
        });
    }

    fn try_with(&mut self, edit: impl FnOnce(&mut Scenario)) {
        let mut candidate = self.best.clone();
        edit(&mut candidate);
        self.adopt(candidate, 0);
    }

    fn shrink_texts(&mut self) -> bool {
        let mut has_shrunk = self.shrink_role(Role::Schema, &structural::may_remove);
        for role in [Role::Config, Role::Before, Role::Response, Role::Live] {
            has_shrunk |= self.shrink_role(role, &is_not_identity);
        }
        has_shrunk | self.shrink_role(Role::Webhook, &|names| names.len() == 2)
    }

    fn shrink_role(&mut self, role: Role, may_remove: &dyn Fn(&[&str]) -> bool) -> bool {
        let mut has_shrunk = false;
        for source in self.best.sources(role).collect::<Vec<_>>() {
            let Some(root) = members(&source, role) else { continue };
            // Past the budget not even a candidate is written out.
            let has_budget = Cell::new(self.spent <= BUDGET);
            let may_remove = &|names: &[&str]| has_budget.get() && may_remove(names);
            let accepts = &mut |text| {
                let is_adopted = self.adopt_text(source.id, text);
                has_budget.set(self.spent <= BUDGET);
                is_adopted
            };
            has_shrunk |= Shrinker { text: &source.text, root, may_remove, accepts }.shrink();
        }
        has_shrunk
    }

    fn adopt_text(&mut self, id: SourceId, text: String) -> bool {
        let (mut candidate, bytes) = (self.best.clone(), text.len());
        let input = &mut candidate.inputs[id.0 as usize];
        let is_smaller = bytes < input.text.len();
        input.text = text.into();
        is_smaller && self.adopt(candidate, bytes)
    }
}

fn members(source: &Source, role: Role) -> Option<Collection> {
    match role {
        Role::Config | Role::Before => morphscope_config::parse(source).members(),
        _ => Some(Collection::of_documents(&read_documents(source).ok()?, source.text.len())),
    }
}

/// An object without these fails before most failures are reached, and reads as a mistake.
fn is_not_identity(names: &[&str]) -> bool {
    let metadata = names.iter().position(|name| *name == "metadata");
    let is_own = metadata
        .is_some_and(|at| !names[..at].contains(&"spec") && matches!(names[at + 1..], [] | ["name" | "namespace"]));
    !is_own && names.last() != Some(&"manifest")
}

impl Flaws {
    fn of(cache: &Cache, scenario: &Scenario, analysis: &Analysis) -> Flaws {
        let name = analysis.resources.first().and_then(Diagnosis::kind);
        let schemas = Evidence::gather(cache, scenario, false).schemas;
        let kind = name.and_then(|name| schemas.find(&name.api_version, &name.kind).ok()?);
        let mut simulated = scenario.clone();
        simulated
            .inputs
            .iter_mut()
            .filter(|input| input.role == Role::Response)
            .for_each(|input| input.text = "".into());
        let is_refused = |analysis: Analysis| {
            analysis
                .resources
                .iter()
                .filter_map(|it| it.run()?.answer.as_ref())
                .any(|answer| is_refusal(&answer.response))
        };
        let root = kind.filter(|kind| kind.custom).and_then(|kind| kind.root);
        let typed = analysis.resources.first().and_then(Diagnosis::typed_run);
        let undeclared = |role| Declarations::new(&cache.files(scenario, role)).undeclared();
        Flaws {
            undeclared: typed.iter().flat_map(|_| [Role::Config, Role::Before]).flat_map(undeclared).collect(),
            is_in_doubt: typed.is_some_and(TypedRun::is_in_doubt),
            assumed: analysis.assumptions.iter().map(|assumption| assumption.reference.clone()).collect(),
            schema_faults: root.as_deref().map_or(0, structural::faults),
            rule_needs: root.map(|root| structural::rule_needs(&root, 0)).unwrap_or_default(),
            would_be_refused: simulated != *scenario
                && is_refused(analyse_as_assumed(cache, &simulated, Options::verdict_only())),
        }
    }

    fn is_within(&self, allowed: &Flaws) -> bool {
        self.assumed.iter().all(|reference| allowed.assumed.contains(reference))
            && self.schema_faults <= allowed.schema_faults
            && self.rule_needs.iter().all(|needs| allowed.rule_needs.contains(needs))
            && self.undeclared.is_subset(&allowed.undeclared)
            && (allowed.is_in_doubt || !self.is_in_doubt)
            && (allowed.would_be_refused || !self.would_be_refused)
    }
}
