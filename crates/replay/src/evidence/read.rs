//! Reading each role's inputs through the cache, and noting what cannot be read.

use std::sync::Arc;

use morphscope_cluster::Patch;
use morphscope_report::{InputProblem, Role, Scenario, build};
use morphscope_schema::{SchemaInput, Schemas};
use morphscope_syntax::{InputKind, Node, Problem, Source, read_documents, sniff};
use morphscope_terraform::read::{Plan, State};
use morphscope_trace::words::code;

use super::Unread;
use crate::cache::{Cache, Memo};

pub(super) struct Reader<'a> {
    pub cache: &'a Cache,
    pub scenario: &'a Scenario,
    pub problems: Vec<InputProblem>,
    pub notices: Vec<String>,
    pub unread: Vec<Unread>,
    pub unchecked: Vec<InputProblem>,
}

impl<'a> Reader<'a> {
    pub fn new(cache: &'a Cache, scenario: &'a Scenario) -> Reader<'a> {
        Reader { cache, scenario, problems: Vec::new(), notices: Vec::new(), unread: Vec::new(), unchecked: Vec::new() }
    }

    pub fn complain(&mut self, problem: Problem) {
        let input = self.scenario.input(problem.span.source);
        // Recognising a text costs as much as reading it, so only an input's first problem asks.
        let is_first =
            !self.problems.iter().any(|known| known.span.is_some_and(|span| span.source == problem.span.source));
        let belongs_in = input.filter(|_| is_first).and_then(|input| home_of(&input.text, input.role));
        self.unread
            .extend(input.filter(|_| is_first).map(|input| Unread { role: input.role, what: code(&input.name) }));
        self.problems.push(build!(InputProblem { belongs_in, ..InputProblem::in_text(problem, self.scenario) }));
    }

    pub fn ok<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.complain(problem)).ok()
    }

    pub fn schemas(&mut self) -> Schemas {
        let (scenario, cache) = (self.scenario, self.cache);
        let read =
            scenario.sources(Role::Schema).filter_map(|source| self.ok(cache.schemas.get(&source, SchemaInput::read)));
        let (copies, own): (Vec<_>, Vec<_>) = read.partition(|input| scenario.is_copy(input.source()));
        let mut schemas = Schemas::new(own);
        schemas.copies = if scenario.no_crd_installed { Vec::new() } else { copies };
        schemas.kubernetes = super::kubernetes::stated(scenario).and_then(Result::ok).unwrap_or_default();
        schemas
    }

    pub fn plan(&mut self) -> Option<Arc<Plan>> {
        self.single(Role::Plan, &self.cache.plans, |source| Plan::read(source).map(Arc::new))
    }

    pub fn state(&mut self) -> Option<Arc<State>> {
        self.single(Role::State, &self.cache.states, |source| State::read(source).map(Arc::new))
    }

    pub fn documents(&mut self, source: &Source) -> Arc<[Node]> {
        self.ok(self.cache.documents.get(source, documents)).unwrap_or_default()
    }

    pub fn webhook(&mut self) -> Option<Patch> {
        let documents = self.single(Role::Webhook, &self.cache.documents, documents)?;
        let document = documents.first()?;
        let patch = Patch::from_json(&document.to_json()).map_err(|error| {
            let operation = error.operation.and_then(|index| document.items().get(index));
            Problem::new(operation.unwrap_or(document).span, error.message)
        });
        let input = self.scenario.input(document.span.source);
        let is_given = input.is_some_and(|input| input.provenance.is_observed());
        self.ok(patch).map(|patch| patch.reporting_misses(is_given))
    }

    /// Reads a role that has room for one input.
    fn single<T: Clone>(
        &mut self,
        role: Role,
        memo: &Memo<Result<T, Problem>>,
        read: fn(&Source) -> Result<T, Problem>,
    ) -> Option<T> {
        let mut sources = self.scenario.sources(role);
        let source = sources.next()?;
        for other in sources {
            self.notices.push(format!(
                "{} is left out, as only one such input is read: {}.",
                code(&other.name),
                code(&source.name)
            ));
        }
        self.ok(memo.get(&source, read))
    }
}

fn documents(source: &Source) -> Result<Arc<[Node]>, Problem> {
    read_documents(source).map(Arc::from)
}

/// The role that a text would fit, unless that is the one it was given.
fn home_of(text: &str, given: Role) -> Option<Role> {
    let fitting: &[Role] = match sniff(text)? {
        InputKind::Configuration | InputKind::LockFile => &[Role::Config, Role::Before],
        InputKind::Manifest => &[Role::Config, Role::Before, Role::Response, Role::Live],
        InputKind::Response => &[Role::Response, Role::Live],
        InputKind::Crd => &[Role::Schema, Role::Config, Role::Before, Role::Response, Role::Live],
        InputKind::Schema => &[Role::Schema],
        InputKind::Plan => &[Role::Plan, Role::SecondPlan],
        InputKind::State => &[Role::State, Role::SecondPlan],
        InputKind::ProviderSchema => &[Role::ProviderSchema],
        InputKind::JsonPatch => &[Role::Webhook],
        InputKind::TerraformOutput => &[Role::Error],
        InputKind::BinaryPlan | InputKind::Link | InputKind::ScenarioFile => &[],
    };
    fitting.first().copied().filter(|_| !fitting.contains(&given))
}
