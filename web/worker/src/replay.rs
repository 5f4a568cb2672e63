//! One analysis of the draft, and the resource in it that the page shows.

use morphscope::{Analyzer, Explanation, NextPlan, Options, Outcome, Report, ResourceReport, Scenario, Span};
use morphscope_protocol::{Place, Position, Verdict};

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
        let (from, to) = (position(text, span.start), position(text, span.end.max(span.start)));
        Some(Place { document: span.source.0 as usize, from, to })
    }
}

fn position(text: &str, offset: u32) -> Position {
    let before = &text[..text.floor_char_boundary(offset as usize)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
    Position { line, column: before[line_start..].encode_utf16().count() }
}

pub fn verdict_of(resource: &ResourceReport) -> Verdict {
    verdict(resource.outcome, resource.panic.is_some(), resource.next_plan)
}

pub fn verdict(outcome: Outcome, panics: bool, next_plan: Option<NextPlan>) -> Verdict {
    match (outcome, next_plan) {
        _ if panics => Verdict::Panics,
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
        let text = "a\r\né😀 = 1";
        assert_eq!(position(text, text.find('=').unwrap() as u32), Position { line: 2, column: 4 });
        assert_eq!(position(text, u32::MAX), Position { line: 2, column: 7 });
    }
}
