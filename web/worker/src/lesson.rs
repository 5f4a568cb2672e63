//! Lessons: where their notes point, judging an answer, and a teacher's own.

use std::rc::Rc;

use morphscope::{Scenario, Snapshot, StoredLesson};
use morphscope_judge::{self as judge, Target};
use morphscope_protocol::{
    Anchor, BeginLesson, Draft, FindAnchors, InLesson, Lesson, LessonTarget, MarkAnswer, Marked, TestLesson, Tested,
};
use morphscope_syntax::unified_diff;

use crate::sharing::link;
use crate::{Answer, Session, draft};

impl Answer for FindAnchors {
    fn answer(self, session: &mut Session) -> Vec<Option<LessonTarget>> {
        let replay = session.replay();
        let find = |anchor: &Anchor| match judge::target(anchor, replay.scenario(), replay.resource()?)? {
            Target::Step(step) => Some(LessonTarget::Step(step)),
            Target::Field(path) => Some(LessonTarget::Field(path)),
            Target::Text(span) => replay.place(Some(span)).map(LessonTarget::Text),
        };
        self.0.iter().map(find).collect()
    }
}

impl Answer for MarkAnswer {
    fn answer(self, session: &mut Session) -> Marked {
        // The draft's own replay names the facts to fetch.
        session.replay();
        let Lesson { case, solution, .. } = &*self.0;
        let diff = |(name, text): (&String, &String)| unified_diff(name, case.text_of(name).unwrap_or_default(), text);
        Marked {
            trials: judge::mark(&session.analyzer, &self.0, &session.scenario),
            keeps_the_rest: judge::keeps_the_rest(case, &session.scenario),
            solution: solution.files.iter().map(diff).collect(),
        }
    }
}

impl Answer for BeginLesson {
    fn answer(self, session: &mut Session) -> Result<Lesson, String> {
        let replay = session.replay();
        let mut scenario = replay.scenario().without_secrets(Some(replay.report()));
        // Other resources that fail would keep every answer from applying.
        if replay.report().resources.iter().filter(|it| it.outcome != morphscope::Outcome::Applied).count() > 1 {
            scenario.resource = replay.focused().resource;
        }
        judge::begin(&session.analyzer, &scenario)
    }
}

impl Answer for TestLesson {
    fn answer(self, session: &mut Session) -> Tested {
        session.replay();
        let sent = snapshot(Scenario::new(), Some(InLesson::Theirs(self.lesson.clone())));
        Tested { faults: judge::faults(&session.analyzer, &self.lesson), link: link(&sent, &self.base) }
    }
}

pub fn snapshot(scenario: Scenario, lesson: Option<InLesson>) -> Snapshot {
    let mut snapshot = Snapshot::new(scenario);
    snapshot.lesson = lesson.map(|lesson| match lesson {
        InLesson::Ours(name) => StoredLesson::Name(name),
        InLesson::Theirs(lesson) => StoredLesson::Text(lesson.to_string()),
        InLesson::Writing(lesson) => StoredLesson::Unfinished(lesson.to_string()),
    });
    snapshot
}

/// The draft of a snapshot, with its lesson.
pub fn draft_of(snapshot: &Snapshot) -> Result<Draft, String> {
    let read = |text: &str| text.parse().map(Rc::new).map_err(|error| format!("This lesson cannot be read. {error}"));
    let lesson = match &snapshot.lesson {
        None => None,
        Some(StoredLesson::Name(name)) => Some(InLesson::Ours(name.clone())),
        Some(StoredLesson::Text(text)) => Some(InLesson::Theirs(read(text)?)),
        Some(StoredLesson::Unfinished(text)) => Some(InLesson::Writing(read(text)?)),
    };
    Ok(match lesson {
        Some(InLesson::Theirs(lesson)) if snapshot.scenario.inputs.is_empty() => {
            Draft::of_case(&lesson.case, InLesson::Theirs(lesson.clone()))
        }
        lesson => Draft { lesson, ..draft::of(&snapshot.scenario) },
    })
}

/// A lesson's Markdown, as a link to it would open.
pub fn draft_of_markdown(text: &str) -> Result<Draft, String> {
    let mut snapshot = Snapshot::new(Scenario::new());
    snapshot.lesson = Some(StoredLesson::Text(text.to_owned()));
    draft_of(&snapshot)
}
