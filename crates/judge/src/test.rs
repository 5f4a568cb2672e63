//! The test that every lesson gets, ours and a teacher's alike.

use morphscope::{Analyzer, Fields, NextPlan, Options, Outcome, Report, ResourceReport, Scenario, SourceId, Span};
use morphscope_lesson::{Anchor, Answer, Case, Ending, Lesson};
use morphscope_trace::words::{clipped, code};

use crate::case::{OF_ONE_RUN, case_of, scenario_of};
use crate::marking::{first_miss, mark};

/// Where a note points in one run.
pub enum Target {
    Step(usize),
    Field(String),
    Text(Span),
}

pub fn target(anchor: &Anchor, scenario: &Scenario, resource: &ResourceReport) -> Option<Target> {
    match anchor {
        Anchor::Step { rule, path } => {
            let is_there = |at: String| path.as_ref().is_none_or(|path| *path == at);
            let mut trace = resource.trace.iter();
            trace.position(|event| event.rule == rule && is_there(event.path.to_string())).map(Target::Step)
        }
        Anchor::Field(path) => resource.field(path).map(|_| Target::Field(path.clone())),
        Anchor::Text(text) => (0..).zip(&scenario.inputs).find_map(|(index, input)| {
            let start = input.text.find(text.as_str())?;
            Some(Target::Text(Span::new(SourceId(index), start..start + text.len())))
        }),
    }
}

fn ending(resource: &ResourceReport) -> Option<Ending> {
    Some(match (resource.outcome, resource.next_plan) {
        (Outcome::Undetermined, _) => return None,
        _ if resource.panic.is_some() => Ending::Panics,
        (Outcome::PlanFailed, _) => Ending::PlanFails,
        (Outcome::ApplyFailed, _) => Ending::ApplyFails,
        (Outcome::Applied, Some(NextPlan::Changes | NextPlan::Failed)) => Ending::NeverSettles,
        (Outcome::Applied, _) => Ending::Applies,
    })
}

fn replayed(analyzer: &Analyzer, case: &Case) -> Report {
    let mut options = Options::default();
    (options.fixes, options.sensitivity) = (false, false);
    analyzer.analyze_with(&scenario_of(case), options)
}

/// The one that the page shows: the first of those that fare worst.
fn taught(report: &Report) -> Result<(&ResourceReport, Ending), String> {
    if let Some(problem) = report.problems.first() {
        return Err(format!("An input cannot be used: {problem}"));
    }
    let rank = |it: &&ResourceReport| (std::cmp::Reverse(ending(it).map(|it| it as u8)), it.findings.is_empty());
    let resource = report.resources.iter().min_by_key(rank).ok_or("The case has no resource that can be replayed.")?;
    Ok((resource, ending(resource).ok_or_else(|| format!("The case needs a verdict. {}", resource.headline))?))
}

/// A lesson with nothing but its case and what that does. The error is a sentence.
pub fn begin(analyzer: &Analyzer, scenario: &Scenario) -> Result<Lesson, String> {
    let case = case_of(scenario);
    let report = replayed(analyzer, &case);
    let (resource, verdict) = taught(&report)?;
    let cause = resource.findings.first().map(|finding| finding.cause.clone()).unwrap_or_default();
    Ok(Lesson { verdict, cause, case, ..Lesson::default() })
}

/// What keeps a lesson from being ready, a sentence each.
pub fn faults(analyzer: &Analyzer, lesson: &Lesson) -> Vec<String> {
    let report = replayed(analyzer, &lesson.case);
    let (resource, verdict) = match taught(&report) {
        Ok(found) => found,
        Err(fault) => return vec![fault],
    };
    let mut faults = Vec::new();
    let mut require = |holds: bool, fault: &str| faults.extend((!holds).then(|| fault.to_owned()));
    for (text, name) in [(&lesson.title, "title"), (&lesson.introduction, "introduction"), (&lesson.task, "task")] {
        require(!text.trim().is_empty(), &format!("The {name} is missing."));
    }
    let scenario = scenario_of(&lesson.case);
    let is_replayable = OF_ONE_RUN.into_iter().all(|role| scenario.sources(role).next().is_none());
    require(is_replayable, "An error, a response or a later plan would overrule every answer. Leave it out.");
    require(
        verdict == lesson.verdict,
        &format!("The verdict is not “{}”. {}", lesson.verdict.words(), resource.headline),
    );
    let has_cause = lesson.cause.is_empty() || resource.findings.iter().any(|finding| finding.cause == lesson.cause);
    require(has_cause, &format!("The case has no finding {}.", code(&lesson.cause)));
    for note in &lesson.notes {
        let fault = format!("The note “{}” is pinned to something that the case does not have.", note.title);
        require(target(&note.anchor, &scenario, resource).is_some(), &fault);
    }

    let miss = |answer: &Answer| first_miss(&mark(analyzer, lesson, &scenario_of(&lesson.case.with(answer))));
    require(miss(&Answer::default()).is_some(), "There is nothing to fix: the case meets every goal as it is.");
    require(!lesson.goals.is_empty(), "There is no goal, so deleting the field would count as a fix.");
    match miss(&lesson.solution) {
        _ if lesson.solution.files.is_empty() => require(false, "The solution is missing."),
        Some(miss) => require(false, &format!("The solution is refused. {miss}")),
        None => {}
    }
    for (number, wrong) in (1..).zip(&lesson.wrong_answers) {
        let fault = format!("Wrong answer {number} meets every goal. {}", clipped(&wrong.text, 100));
        require(miss(wrong).is_some(), fault.trim_end());
    }
    faults
}
