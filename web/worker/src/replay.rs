//! One analysis of the draft, and the resource in it that the page shows.

use morphscope::{Analyzer, Explanation, NextPlan, Options, Outcome, Report, ResourceReport, Scenario, Span};
use morphscope_protocol::{Place, Position, Verdict};
use morphscope_syntax::last_line;

pub struct Replay {
    pub explanation: Explanation,
}

impl Replay {
    pub fn of(analyzer: &Analyzer, scenario: &Scenario, options: Options) -> Replay {
        let mut explanation = analyzer.explain_with(scenario, options);
        // An edit can rename the chosen resource, or leave it as the only one, and then there is no list to choose from.
        if scenario.resource.is_some() && explanation.report.resources.is_empty() {
            let mut all = scenario.clone();
            all.resource = None;
            explanation = analyzer.explain_with(&all, options);
        }
        Replay { explanation }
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

const START: Position = Position { line: 1, column: 0 };

fn after(start: Position, text: &str) -> Position {
    let (breaks, last) = last_line(text);
    let units = if last.is_ascii() { last.len() } else { last.encode_utf16().count() };
    Position { line: start.line + breaks, column: units + if breaks == 0 { start.column } else { 0 } }
}

pub fn verdict_of(resource: &ResourceReport) -> Verdict {
    verdict(resource.outcome, resource.panic.as_deref(), resource.next_plan)
}

pub fn verdict(outcome: Outcome, panic: Option<&str>, next_plan: Option<NextPlan>) -> Verdict {
    match (outcome, next_plan) {
        _ if panic.is_some_and(morphscope::is_terraform_panic) => Verdict::Crashes,
        _ if panic.is_some() => Verdict::Panics,
        (Outcome::PlanFailed, _) => Verdict::PlanFails,
        (Outcome::ApplyFailed, _) => Verdict::ApplyFails,
        (Outcome::Undetermined, _) => Verdict::Undetermined,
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
