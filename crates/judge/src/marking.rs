//! Replaying an answer with each of a lesson's values, and holding each run against its goals.

use std::collections::BTreeSet;

use morphscope::model::{Path, Value};
use morphscope::{Analyzer, NextPlan, Options, Outcome, Provenance, Report, ResourceReport, Role, Scenario};
use morphscope_config::Declarations;
use morphscope_lesson::{Goal, GoalKind, Lesson, Mark, Trial, TrialMarks};
use morphscope_trace::words::{clipped, code};
use serde_json::Value as Json;

use crate::case::{scenario_of, with_answer};

const APPLIES: &str = "It applies, and the next plan is empty";
const LONGEST_VALUE: usize = 80;

pub fn mark(analyzer: &Analyzer, lesson: &Lesson, answer: &Scenario) -> Vec<TrialMarks> {
    let mut options = Options::default();
    (options.trace, options.fixes, options.sensitivity) = (false, false, false);
    // An excerpt may lack things from the start. An answer must add no gap of its own, such as a misspelt name.
    let mut start = with_answer(&lesson.case, &scenario_of(&lesson.case));
    start.is_whole_module = true;
    let known_gaps: BTreeSet<String> = gaps(&analyzer.analyze_with(&start, Options::verdict_only())).collect();
    // Where the root calls no module, the analysis would take one of the others for the root.
    let is_rootless = root_folder(answer) != root_folder(&start);
    let marks = |trial: &Trial<'_>| {
        let mut scenario = with_answer(&lesson.case, answer);
        scenario.is_whole_module = true;
        scenario.assumptions.extend(trial.values.iter().map(|it| (it.subject.clone(), it.value.clone())));
        let report = analyzer.analyze_with(&scenario, options);
        let rootless = is_rootless.then(|| "The root module is empty, or no longer calls its module.".to_owned());
        let trouble =
            rootless.or_else(|| trouble(&report)).or_else(|| gaps(&report).find(|gap| !known_gaps.contains(gap)));
        let goals = trial.goals.iter().map(|goal| {
            let missed = miss(goal, &report);
            Mark {
                goal: goal.sentence(),
                is_met: missed.is_none(),
                why: missed.filter(|_| trouble.is_none()).unwrap_or_default(),
            }
        });
        let applies =
            Mark { goal: APPLIES.to_owned(), is_met: trouble.is_none(), why: trouble.clone().unwrap_or_default() };
        let values =
            Vec::from_iter(trial.values.iter().map(|it| format!("{} as {}", code(&it.subject), code(&it.value))));
        TrialMarks {
            values: if values.is_empty() { String::new() } else { format!("With {}", values.join(" and ")) },
            marks: std::iter::once(applies).chain(goals).collect(),
        }
    };
    lesson.trials().iter().map(marks).collect()
}

/// The first goal that is not met, as a sentence.
pub fn first_miss(trials: &[TrialMarks]) -> Option<String> {
    trials.iter().find_map(|TrialMarks { values, marks }| {
        let Mark { goal, why, .. } = marks.iter().find(|mark| !mark.is_met)?;
        Some(format!("{values}{}“{goal}” is not met. {why}", if values.is_empty() { "" } else { ", " }))
    })
}

fn root_folder(scenario: &Scenario) -> String {
    let files = Vec::from_iter(scenario.sources(Role::Config).map(|source| morphscope_config::parse(&source)));
    Declarations::new(&files).folder(&[]).unwrap_or_default().to_owned()
}

fn trouble(report: &Report) -> Option<String> {
    let is_sound = |it: &ResourceReport| {
        it.outcome == Outcome::Applied && !matches!(it.next_plan, Some(NextPlan::Changes | NextPlan::Failed))
    };
    let unsound = || report.resources.iter().find(|resource| !is_sound(resource)).map(|it| it.headline.clone());
    let nothing = || report.resources.is_empty().then(|| "There is no resource.".to_owned());
    report.problems.first().map(ToString::to_string).or_else(unsound).or_else(nothing)
}

fn gaps(report: &Report) -> impl Iterator<Item = String> {
    let made_up = report.assumptions.iter().filter(|it| it.provenance == Provenance::Assumed);
    let made_up = made_up.map(|it| format!("Nothing gives {} a value.", code(&it.reference)));
    report.unchecked.iter().map(|it| it.message.clone()).chain(made_up)
}

/// Why a goal is not met. One resource that meets it is enough, except that none may send what is to be left out.
fn miss(goal: &Goal, report: &Report) -> Option<String> {
    let path = Path::parse(&goal.subject);
    let pointer = path.to_json_pointer();
    let wanted: Json = serde_json::from_str(&goal.value).unwrap_or_else(|_| goal.value.clone().into());
    let of = |resource: &ResourceReport| {
        let applied = || resource.values.applied.as_ref().filter(|_| resource.is_typed).map(Value::to_plan_json);
        let planned = resource.values.planned.as_ref();
        match goal.kind {
            GoalKind::Stores => resource.response.clone().or_else(applied)?.pointer(&pointer).cloned(),
            GoalKind::Computes | GoalKind::Knows => {
                let mask = planned?.unknown_mask();
                let is_unknown = |at: Path| mask.pointer(&at.to_json_pointer()) == Some(&Json::Bool(true));
                let is_set =
                    || planned.is_some_and(|it| it.to_plan_json().pointer(&pointer).is_some_and(|it| !it.is_null()));
                if path.ancestors().any(is_unknown) { Some(false.into()) } else { is_set().then(|| true.into()) }
            }
            _ => resource.request.clone().or_else(applied)?.pointer(&pointer).cloned(),
        }
    };
    let found = Vec::from_iter(report.resources.iter().filter_map(of).filter(|value| !value.is_null()));
    let is_met = match goal.kind {
        GoalKind::Omits => found.is_empty() && report.resources.iter().any(|it| it.outcome == Outcome::Applied),
        GoalKind::Includes => found.iter().any(|value| includes(value, &wanted)),
        GoalKind::Computes | GoalKind::Knows => found.contains(&(goal.kind == GoalKind::Knows).into()),
        _ => found.contains(&wanted),
    };
    (!is_met).then(|| match (found.first(), goal.kind) {
        (None, _) => "It is not there.".to_owned(),
        (Some(_), GoalKind::Computes) => "The plan fixes its value.".to_owned(),
        (Some(_), GoalKind::Knows) => "It is known only after apply.".to_owned(),
        (Some(value), _) => format!("It is {}.", code(clipped(value.to_string(), LONGEST_VALUE))),
    })
}

fn includes(value: &Json, wanted: &Json) -> bool {
    value == wanted
        || match value {
            Json::Array(elements) => elements.iter().any(|element| includes(element, wanted)),
            Json::Object(members) => members.values().any(|member| includes(member, wanted)),
            _ => false,
        }
}
