//! One step of the trace, and the other steps that concern its field.

use std::cmp::Reverse;

use morphscope::model::{Path, Step as PathStep};
use morphscope::{Effect, Event, Stage};
use morphscope_protocol::{self as page, ShowStep, Step, StepDetail};

use crate::{Answer, Session};

const LONGEST_HISTORY: usize = 12;

impl Answer for ShowStep {
    fn answer(self, session: &mut Session) -> Option<StepDetail> {
        let replay = session.replay();
        let trace = &replay.resource()?.trace;
        let event = trace.get(self.0)?;
        session.landmark = Landmark::of(trace, self.0);
        Some(StepDetail {
            step: step(self.0, event),
            source: replay.place(event.source),
            schema: replay.place(event.schema),
            has_tree: event.before.is_some() || event.after.is_some(),
            history: history(trace, self.0).into_iter().map(|index| step(index, &trace[index])).collect(),
        })
    }
}

pub fn step(index: usize, event: &Event) -> Step {
    Step {
        index,
        stage: event.stage.title().to_owned(),
        rule: event.rule.to_owned(),
        path: event.path.to_string(),
        sentence: event.sentence.clone(),
        effect: effect(event.effect),
    }
}

pub fn effect(effect: Effect) -> page::Effect {
    match effect {
        Effect::Kept => page::Effect::Kept,
        Effect::Changed => page::Effect::Changed,
        Effect::Warning => page::Effect::Warning,
        Effect::Failure => page::Effect::Failure,
    }
}

/// Changes to the step's own field, and surprises inside it or around it. The weightiest, if there are many.
fn history(trace: &[Event], current: usize) -> Vec<usize> {
    let path = &trace[current].path;
    let matters = |&index: &usize| {
        let event = &trace[index];
        let is_typed = event.stage == Stage::ResolveType || trace[current].stage == Stage::ResolveType;
        let least = if event.path.steps().len() == path.steps().len() { Effect::Changed } else { Effect::Warning };
        index == current || event.effect >= least && lie_on_one_branch(path, &event.path, is_typed)
    };
    let mut steps: Vec<_> = (0..trace.len()).filter(matters).collect();
    steps.sort_by_key(|&index| (index != current, Reverse(trace[index].effect)));
    steps.truncate(LONGEST_HISTORY);
    steps.sort_unstable();
    steps
}

/// A place in a type stands for that place in every element.
fn lie_on_one_branch(one: &Path, other: &Path, is_typed: bool) -> bool {
    let agree = |(one, other): (&PathStep, &PathStep)| match (one.name(), other.name()) {
        (Some(one), Some(other)) => one == other || is_typed && (&**one == "*" || &**other == "*"),
        (None, None) => one == other || is_typed,
        _ => false,
    };
    !one.is_root() && !other.is_root() && one.steps().iter().zip(other.steps()).all(agree)
}

/// What identifies a step when its index may have changed.
pub struct Landmark {
    stage: Stage,
    rule: &'static str,
    path: Path,
    /// How many earlier steps have the same stage, rule and path.
    repeat: usize,
}

impl Landmark {
    pub fn of(trace: &[Event], index: usize) -> Option<Landmark> {
        let event = trace.get(index)?;
        let first = Landmark { stage: event.stage, rule: event.rule, path: event.path.clone(), repeat: 0 };
        Some(Landmark { repeat: first.matches(&trace[..index]).count(), ..first })
    }

    /// The same decision, or else another that the same stage took on the same field.
    pub fn find(&self, trace: &[Event]) -> Option<usize> {
        self.matches(trace).take(self.repeat + 1).last().or_else(|| trace.iter().position(|event| self.is_at(event)))
    }

    fn is_at(&self, event: &Event) -> bool {
        event.stage == self.stage && event.path == self.path
    }

    fn matches(&self, trace: &[Event]) -> impl Iterator<Item = usize> {
        (0..trace.len()).filter(|&index| self.is_at(&trace[index]) && trace[index].rule == self.rule)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn event(stage: Stage, effect: Effect, steps: &[&str]) -> Event {
        let step = |text: &&str| text.parse().map_or_else(|_| PathStep::Attr((*text).into()), PathStep::Index);
        Event::new(stage, morphscope::model::Rule::Action, steps.iter().map(step).collect(), "").effect(effect)
    }

    #[test]
    fn a_field_s_history_has_its_type_and_leaves_out_its_neighbours() {
        let trace = [
            event(Stage::ResolveType, Effect::Warning, &["volumes", "0", "free"]),
            event(Stage::Backfill, Effect::Changed, &["volumes", "1", "name"]),
            event(Stage::Cluster, Effect::Warning, &["volumes", "0"]),
            event(Stage::Cluster, Effect::Changed, &["volumes", "1"]),
            event(Stage::Cluster, Effect::Warning, &["containers"]),
            event(Stage::Compare, Effect::Failure, &["volumes", "1"]),
        ];
        assert_eq!(history(&trace, 5), [0, 3, 5]);
    }
}
