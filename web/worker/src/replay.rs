//! One analysis of the draft, and the resource in it that the page shows.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use morphscope::{
    Analyzer, Explanation, Input, NextPlan, Options, Outcome, Provenance, Report, ResourceReport, Role, Scenario, Span,
};
use morphscope_protocol::{Edits, Place, Position, Verdict};
use morphscope_syntax::last_line;

pub struct Replay {
    pub explanation: Explanation,
    /// The name of an edited response that was left out, as it answers another request than this run's.
    pub outdated_response: Option<String>,
    /// What was explained.
    given: Scenario,
    others: OnceCell<Vec<ResourceReport>>,
}

impl Replay {
    pub fn of(analyzer: &Analyzer, scenario: &Scenario, edits: &Edits, options: Options) -> Replay {
        let replay = Replay::plain(analyzer, scenario.clone(), options);
        let is_edited = |input: &Input| input.role == Role::Response && input.provenance == Provenance::Assumed;
        let answered = edits.answered_request.as_ref();
        let Some((index, answered)) = scenario.inputs.iter().position(is_edited).zip(answered) else { return replay };
        let mut all = replay.report().resources.iter().chain(replay.others(analyzer));
        if all.any(|resource| request_id(resource).as_ref() == Some(answered)) {
            return replay;
        }
        let mut simulated = scenario.clone();
        simulated.inputs[index].text = "".into();
        let outdated_response = Some(scenario.inputs[index].name.clone());
        Replay { outdated_response, ..Replay::plain(analyzer, simulated, options) }
    }

    pub fn plain(analyzer: &Analyzer, mut given: Scenario, options: Options) -> Replay {
        let mut explanation = analyzer.explain_with(&given, options);
        // An edit can rename or remove the chosen resource.
        let is_gone = |chosen: &String| !explanation.report.addresses.iter().any(|it| it.starts_with(chosen));
        if given.resource.as_ref().is_some_and(|chosen| explanation.report.resources.is_empty() || is_gone(chosen)) {
            given.resource = None;
            explanation = analyzer.explain_with(&given, options);
        }
        Replay { explanation, outdated_response: None, given, others: OnceCell::new() }
    }

    /// The resources that the choice of one has left out of the report, without their traces.
    pub fn others(&self, analyzer: &Analyzer) -> &[ResourceReport] {
        self.others.get_or_init(|| {
            if self.scenario().resource.is_none() {
                return Vec::new();
            }
            let mut unchosen = self.given.clone();
            unchosen.resource = None;
            let Explanation { report, mut scenario, .. } = analyzer.explain_with(&unchosen, Options::verdict_only());
            let mut all = report.resources;
            // A webhook that is inferred for one resource chooses that one.
            if scenario.resource.take().is_some() {
                let inferred =
                    |input: &&mut Input| (input.role, input.provenance) == (Role::Webhook, Provenance::Inferred);
                scenario.inputs.iter_mut().filter(inferred).for_each(|input| input.text = "".into());
                all.extend(analyzer.analyze_with(&scenario, Options::verdict_only()).resources);
            }
            let mut seen: HashSet<_> = self.report().resources.iter().map(|it| it.address.clone()).collect();
            all.retain(|resource| seen.insert(resource.address.clone()));
            all
        })
    }

    pub fn report(&self) -> &Report {
        &self.explanation.report
    }

    /// The draft's inputs at the same indices, and whatever its error adds to them. Spans refer to this.
    pub fn scenario(&self) -> &Scenario {
        &self.explanation.scenario
    }

    /// The one that a pasted error is about, which the report puts first. Else the first of those that fare worst.
    pub fn resource(&self) -> Option<&ResourceReport> {
        let mut resources = self.report().resources.iter();
        match self.explanation.errors.is_empty() {
            true => resources.min_by_key(|resource| (verdict_of(resource), resource.findings.is_empty())),
            false => resources.next(),
        }
    }

    /// The scenario, narrowed to the resource on show.
    pub fn focused(&self) -> Scenario {
        let mut scenario = self.scenario().clone();
        if self.report().addresses.len() > 1 {
            scenario.resource = self.resource().map(|resource| resource.address.clone()).or(scenario.resource);
        }
        scenario
    }

    pub fn place(&self, span: Option<Span>) -> Option<Place> {
        let span = span?;
        let text = &self.scenario().input(span.source)?.text;
        let [start, end] = [span.start, span.end.max(span.start)].map(|at| text.floor_char_boundary(at as usize));
        let from = after(START, &text[..start]);
        let to = after(from, &text[start..end]);
        Some(Place { document: span.source.0 as usize, from, to })
    }
}

pub const START: Position = Position { line: 1, column: 0 };

pub fn after(start: Position, text: &str) -> Position {
    let (breaks, last) = last_line(text);
    let units = if last.is_ascii() { last.len() } else { last.encode_utf16().count() };
    Position { line: start.line + breaks, column: units + if breaks == 0 { start.column } else { 0 } }
}

/// The same in both workers, and for as long as the page is open.
pub fn request_id(resource: &ResourceReport) -> Option<String> {
    let mut hasher = DefaultHasher::new();
    resource.request.as_ref()?.to_string().hash(&mut hasher);
    Some(hasher.finish().to_string())
}

pub fn verdict_of(resource: &ResourceReport) -> Verdict {
    verdict(resource.outcome, resource.panic.as_deref(), resource.next_plan)
}

pub fn verdict(outcome: Outcome, panic: Option<&str>, next_plan: Option<NextPlan>) -> Verdict {
    match (outcome, next_plan) {
        (Outcome::Undetermined, _) => Verdict::Undetermined,
        _ if panic.is_some_and(morphscope::is_terraform_panic) => Verdict::Crashes,
        _ if panic.is_some() => Verdict::Panics,
        (Outcome::PlanFailed, _) => Verdict::PlanFails,
        (Outcome::ApplyFailed, _) => Verdict::ApplyFails,
        (Outcome::Applied, Some(NextPlan::Changes | NextPlan::Failed)) => Verdict::NeverSettles,
        (Outcome::Applied, _) => Verdict::Applies,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_as_the_editor_does() {
        let first = after(START, "a\r\né😀 ");
        assert_eq!(first, Position { line: 2, column: 4 });
        assert_eq!(after(first, "= 1"), Position { line: 2, column: 7 });
        assert_eq!(after(first, "\nb"), Position { line: 3, column: 1 });
    }
}
