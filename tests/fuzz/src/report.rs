//! What every report promises.

use morphscope::{Report, Scenario, Span};

/// The page and the command slice the user's text by these.
pub fn check_span(scenario: &Scenario, span: Span) {
    let text = scenario.input(span.source).and_then(|input| input.text.get(span.range()));
    assert!(text.is_some(), "{span:?} is no place in its input");
}

pub fn check(scenario: &Scenario, report: &Report) {
    let mut spans: Vec<Option<Span>> = report.problems.iter().map(|problem| problem.span).collect();
    for resource in &report.resources {
        spans.push(resource.span);
        spans.extend(resource.trace.iter().flat_map(|event| [event.source, event.schema]));
        spans.extend(resource.differences.iter().map(|difference| difference.span));
        spans.extend(resource.findings.iter().map(|finding| finding.span));

        let steps = resource.findings.iter().map(|finding| finding.step);
        let mut steps = steps.chain([resource.failure_step, resource.cause_step]).flatten();
        assert!(steps.all(|step| step < resource.trace.len()), "a step is past the end of the trace");
        assert!(!resource.headline.is_empty(), "{} has no verdict", resource.address);
    }
    spans.into_iter().flatten().for_each(|span| check_span(scenario, span));
}
