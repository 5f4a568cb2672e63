//! Following a lesson: where its notes point in the present trace, and which of its goals are met.

use morphscope::{Role, SourceId, Span};
use morphscope_protocol::{Anchor, FollowLesson, Goal, LessonTarget, Progress, Verdict};
use serde_json::Value as Json;

use crate::replay::{Replay, verdict_of};
use crate::{Answer, Session};

impl Answer for FollowLesson {
    fn answer(self, session: &mut Session) -> Progress {
        progress(&self, &session.replay())
    }
}

fn progress(lesson: &FollowLesson, replay: &Replay) -> Progress {
    Progress {
        targets: lesson.anchors.iter().map(|anchor| target(anchor, replay)).collect(),
        met: lesson.goals.iter().map(|goal| replay.report().problems.is_empty() && is_met(goal, replay)).collect(),
    }
}

fn target(anchor: &Anchor, replay: &Replay) -> Option<LessonTarget> {
    match anchor {
        Anchor::Step { rule, path } => {
            let mut trace = replay.resource()?.trace.iter();
            let is_there = |at: String| path.as_ref().is_none_or(|path| *path == at);
            trace.position(|event| event.rule == rule && is_there(event.path.to_string())).map(LessonTarget::Step)
        }
        Anchor::Text(text) => (0..).zip(&replay.scenario().inputs).find_map(|(index, input)| {
            let start = input.text.find(text.as_str())?;
            replay.place(Some(Span::new(SourceId(index), start..start + text.len()))).map(LessonTarget::Text)
        }),
    }
}

fn is_met(goal: &Goal, replay: &Replay) -> bool {
    let has = |text: &str| {
        let is_code = |line: &&str| !line.trim_start().starts_with(['#', '/']);
        replay
            .scenario()
            .sources(Role::Config)
            .any(|file| file.text.lines().filter(is_code).any(|line| line.contains(text)))
    };
    match goal {
        Goal::Applies => replay.resource().is_some_and(|resource| verdict_of(resource) == Verdict::Applies),
        Goal::Sends { pointer, json } => {
            let sent = replay.resource().and_then(|resource| resource.request.as_ref()?.pointer(pointer));
            sent.is_some() && sent == serde_json::from_str::<Json>(json).ok().as_ref()
        }
        Goal::Has(text) => has(text),
        Goal::Lacks(text) => !has(text),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use morphscope::{Analyzer, Scenario};
    use morphscope_protocol::{Document, Draft, Lesson, Pane, Solution};

    use super::*;

    fn lessons() -> Vec<Lesson> {
        let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../lessons")).unwrap();
        let paths = files.map(|file| file.unwrap().path());
        let read =
            |path| fs::read_to_string(&path).unwrap().parse().unwrap_or_else(|error| panic!("{path:?}: {error}"));
        let lessons: Vec<Lesson> = paths.map(read).collect();
        assert!(lessons.len() >= 12);
        lessons
    }

    fn replayed(draft: &Draft) -> Replay {
        let scenario = crate::draft::updated(&Scenario::new(), draft.update_from(&Draft::default()));
        Replay::plain(&Analyzer::new(), scenario, crate::quick_options())
    }

    fn solved(draft: &Draft, Solution { file, diff, .. }: &Solution) -> Draft {
        let without = |sign| {
            diff.split_inclusive('\n').filter(|line| !line.starts_with(sign)).map(|line| &line[1..]).collect::<String>()
        };
        let text = &draft.documents[draft.position(Pane::Manifest, file).unwrap()].text;
        assert_eq!(text.matches(&without('+')).count(), 1, "the solution must fit one place:\n{diff}");
        let mut draft = draft.clone();
        draft.put(Document::new(Pane::Manifest, file, text.replace(&without('+'), &without('-'))));
        draft
    }

    #[test]
    fn every_lesson_goes_as_it_says() {
        let mut faults = Vec::new();
        for lesson in lessons() {
            let mut check =
                |holds: bool, what: String| faults.extend((!holds).then(|| format!("{}: {what}", lesson.title)));
            let start = replayed(&lesson.draft);
            let resource = start.resource().unwrap();
            check(verdict_of(resource) == lesson.verdict, resource.headline.clone());
            let causes: Vec<&str> = resource.findings.iter().map(|finding| finding.cause.as_str()).collect();
            check(causes.contains(&lesson.cause.as_str()), format!("the causes are {causes:?}"));

            let Progress { targets, met } = progress(&lesson.query(), &start);
            check(!targets.is_empty() && !targets.contains(&None), format!("the notes point at {targets:?}"));
            check(met.contains(&false), "there is nothing to fix".into());

            let Progress { met, .. } = progress(&lesson.query(), &replayed(&solved(&lesson.draft, &lesson.solution)));
            check(!met.contains(&false), format!("the solution meets {met:?}"));
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }

    #[test]
    fn deleting_the_configuration_is_no_fix() {
        for lesson in lessons() {
            let mut draft = lesson.draft.clone();
            draft.documents.retain(|document| document.pane != Pane::Manifest);
            assert!(progress(&lesson.query(), &replayed(&draft)).met.contains(&false), "{}", lesson.title);
        }
    }

    #[test]
    fn a_faulty_lesson_says_where() {
        let error = "# Title\n> Group: G\n> Verdict: explodes\n## Task\n### Solution\n".parse::<Lesson>().unwrap_err();
        assert_eq!(error.to_string(), "Under “Title”: there is no verdict `explodes`.");
    }
}
