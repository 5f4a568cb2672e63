//! A scenario without what cannot change its report. Each cut is kept only if the report does come out the same.

pub mod configuration;
mod terraform;

use std::collections::BTreeSet;

use morphscope_diagnose::{Analysis, Diagnosis};
use morphscope_replay::Cache;
use morphscope_report::{Options, Role, Scenario, build};
use morphscope_schema::KindName;
use morphscope_syntax::Source;
use morphscope_terraform::Address;
use morphscope_triage::{PasteCache, judge};
use serde_json::Value as Json;

use self::terraform::Relevance;
use crate::verdict::Verdict;

/// The inputs keep their places; one of which nothing is needed becomes blank.
pub fn trim(cache: &Cache, pastes: &PasteCache, scenario: &Scenario) -> Scenario {
    let scenario = &cut_configuration(cache, pastes, scenario);
    let analysis = traced(cache, pastes, scenario);
    let mut trimmer = Trimmer { cache, pastes, scenario: scenario.clone(), wanted: essence(analysis.clone()) };

    let kinds: BTreeSet<_> = analysis.resources.iter().filter_map(Diagnosis::kind).collect();
    if !kinds.is_empty()
        && trimmer.cut(&[Role::Schema], |source| morphscope_schema::trim(source, &kinds)) == Cut::Refused
    {
        // An update may start from another version or kind, which the report does not name.
        let all = kinds_of_schemas(scenario);
        let is_related = |name: &KindName| kinds.iter().any(|kind| kind.group() == name.group());
        let related = all.into_iter().filter(is_related).collect();
        trimmer.cut(&[Role::Schema], |source| morphscope_schema::trim(source, &related));
    }

    let mut reported: Vec<_> = analysis.resources.iter().filter_map(|run| Address::parse(&run.address)).collect();
    reported.sort();
    let said = trimmer.wanted.to_string();
    let configuration = scenario.inputs.iter().filter(|input| matches!(input.role, Role::Config | Role::Before));
    let mut relevance = Relevance::new(reported, configuration.map(|input| &*input.text).chain([&*said]));
    for roles in [&[Role::Plan, Role::SecondPlan][..], &[Role::State], &[Role::ProviderSchema]] {
        for keeps_all in [false, true] {
            relevance.keeps_all = keeps_all;
            if trimmer.cut(roles, |source| terraform::trim(source, &relevance)) != Cut::Refused {
                break;
            }
        }
    }
    trimmer.scenario
}

fn traced(cache: &Cache, pastes: &PasteCache, scenario: &Scenario) -> Analysis {
    judge(cache, pastes, scenario, build!(Options { trace: true, ..Options::causes_only() }))
}

/// The deepest cut that leaves each resource's run as it is. What is said of the rest of the configuration goes with it.
fn cut_configuration(cache: &Cache, pastes: &PasteCache, scenario: &Scenario) -> Scenario {
    let runs = |scenario: &Scenario| {
        let analysis = judge(cache, pastes, scenario, Options::causes_only());
        let run =
            |it: &Diagnosis| (Verdict::of(it), it.arguments(), Vec::from_iter(it.findings.iter().map(|it| it.cause)));
        let are_replayed = !analysis.resources.is_empty()
            && analysis.resources.iter().all(|it| it.run().is_some() || it.typed_run().is_some());
        (
            are_replayed,
            analysis.problems.len(),
            analysis.release.version.clone(),
            Vec::from_iter(analysis.resources.iter().map(run)),
        )
    };
    let wanted = runs(scenario);
    let deepest = wanted.0.then(|| configuration::only_used(cache, scenario));
    let mut cuts =
        deepest.into_iter().chain(std::iter::once_with(|| configuration::without_provider_settings(cache, scenario)));
    cuts.find(|cut| cut == scenario || runs(cut) == wanted).unwrap_or_else(|| scenario.clone())
}

fn kinds_of_schemas(scenario: &Scenario) -> Vec<KindName> {
    let inputs = scenario.sources(Role::Schema).flat_map(|source| morphscope_schema::SchemaInput::read(&source));
    inputs.flat_map(|input| input.kinds().cloned().collect::<Vec<_>>()).collect()
}

struct Trimmer<'a> {
    cache: &'a Cache,
    pastes: &'a PasteCache,
    scenario: Scenario,
    wanted: Json,
}

#[derive(PartialEq)]
enum Cut {
    Needless,
    Made,
    Refused,
}

impl Trimmer<'_> {
    fn cut(&mut self, roles: &[Role], trim: impl Fn(&Source) -> Option<String>) -> Cut {
        let mut candidate = self.scenario.clone();
        for source in roles.iter().flat_map(|&role| self.scenario.sources(role)) {
            let input = &mut candidate.inputs[source.id.0 as usize];
            if let Some(text) = trim(&source) {
                input.text = text.into();
            }
        }
        if candidate == self.scenario {
            return Cut::Needless;
        }
        if essence(traced(self.cache, self.pastes, &candidate)) != self.wanted {
            return Cut::Refused;
        }
        self.scenario = candidate;
        Cut::Made
    }
}

/// A report without what trimming is bound to change: places in texts, and the list of resources that were not chosen.
/// A step keeps its sentence and loses its values, which repeat the whole type at every level.
fn essence(analysis: Analysis) -> Json {
    let mut report = analysis.into_report();
    report.addresses.clear();
    report.assumptions.iter_mut().for_each(|assumption| assumption.span = None);
    for problem in report.problems.iter_mut().chain(&mut report.unchecked) {
        (problem.span, problem.line, problem.column) = (None, None, None);
    }
    for run in &mut report.resources {
        run.span = None;
        run.findings.iter_mut().for_each(|finding| finding.span = None);
        let differences = [&mut run.differences, &mut run.plan_differences, &mut run.next_plan_differences];
        differences.into_iter().flatten().for_each(|difference| difference.span = None);
        for event in &mut run.trace {
            (event.before, event.after, event.source, event.schema) = (None, None, None, None);
        }
    }
    serde_json::to_value(report).unwrap_or_default()
}
