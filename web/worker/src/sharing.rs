//! Links, stored drafts, replies and reproductions.

use morphscope::{Input, Reply, Scenario, Snapshot};
use morphscope_protocol::{
    self as page, Export, Exported, HandOver, InLesson, Keep, Kept, Minimise, Minimised, ReadSnapshot, Replies, Secret,
    Share, Sharing, Shrunk, WriteReply,
};

use crate::replay::Replay;
use crate::step::Landmark;
use crate::{Answer, Session, draft, lesson, quick_options};

impl Answer for Keep {
    fn answer(self, session: &mut Session) -> Kept {
        let replay = session.replay();
        let scenario = session.scenario.without_secrets(Some(replay.report()));
        let resource = replay.resource().filter(|resource| !resource.address.is_empty());
        // The headline would say more, but it can quote a secret.
        let title = match resource.map(|resource| (&resource.kind, &resource.address)) {
            Some((Some(kind), address)) => format!("{kind} `{address}`"),
            Some((None, address)) => format!("`{address}`"),
            None => "Unfinished draft".to_owned(),
        };
        let title = match &self.0 {
            None => title,
            Some(InLesson::Ours(name)) => format!("Lesson `{name}`"),
            Some(InLesson::Theirs(lesson)) => format!("Lesson: {}", lesson.title),
            Some(InLesson::Writing(lesson)) => format!("Your lesson: {}", lesson.title),
        };
        Kept { had_secrets: scenario != session.scenario, file: lesson::snapshot(scenario, self.0).to_file(), title }
    }
}

impl Answer for HandOver {
    fn answer(self, session: &mut Session) -> String {
        let replay = session.replay();
        lesson::snapshot(session.scenario.without_secrets(Some(replay.report())), self.0).to_fragment()
    }
}

impl Answer for ReadSnapshot {
    fn answer(self, _: &mut Session) -> Result<page::Snapshot, String> {
        let snapshot = Snapshot::read(&self.0).map_err(|error| error.to_string())?;
        Ok(page::Snapshot { draft: lesson::draft_of(&snapshot)?, step: snapshot.step, field: snapshot.field })
    }
}

impl Answer for Share {
    fn answer(self, session: &mut Session) -> Sharing {
        let replay = session.replay();
        let share = session.analyzer.share(replay.scenario(), &morphscope::Keep::Only(self.revealed));
        let step = self.step.and_then(|step| step_in(session, &replay, step, &share.scenario));
        let original_bytes = |input: &Input| {
            let original =
                replay.scenario().inputs.iter().find(|old| (old.role, &old.name) == (input.role, &input.name));
            original.map_or(0, |original| original.text.len())
        };
        let shrunk = |input: &Input| Shrunk { document: draft::document(input), original_bytes: original_bytes(input) };
        let contents = share.scenario.inputs.iter().map(shrunk).collect();
        let snapshot = Snapshot::new(share.scenario).at_step(step).at_field(self.field);
        Sharing {
            link: link(&snapshot, &self.base),
            file: snapshot.to_file(),
            contents,
            secrets: share.secrets.into_iter().map(secret).collect(),
            same_verdict: share.same_verdict,
        }
    }
}

/// What a link leaves out of a schema takes its steps with it, so the step may have another index there.
fn step_in(session: &Session, replay: &Replay, step: usize, shared: &Scenario) -> Option<usize> {
    let landmark = Landmark::of(&replay.resource()?.trace, step)?;
    landmark.find(&Replay::plain(&session.analyzer, shared.clone(), quick_options()).resource()?.trace)
}

pub fn link(snapshot: &Snapshot, base: &str) -> Result<String, usize> {
    let link = snapshot.to_link(base);
    if link.len() <= Snapshot::LONGEST_LINK { Ok(link) } else { Err(link.len()) }
}

fn secret(secret: morphscope::Secret) -> Secret {
    let description = format!("`{}` ({}, in {})", secret.name, secret.reason.description(), secret.inputs.join(", "));
    Secret { placeholder: secret.placeholder, description, decides: secret.decides }
}

impl Answer for WriteReply {
    fn answer(self, session: &mut Session) -> Replies {
        let replay = session.thorough_replay();
        let mut reply = Reply::new(replay.scenario(), replay.report());
        if let Some(base) = self.base {
            let share = session.analyzer.share(replay.scenario(), &morphscope::Keep::None);
            reply = match link(&Snapshot::new(share.scenario), &base) {
                Ok(link) => reply.with_link(link),
                Err(_) => reply.without_link("it would be too long"),
            };
        }
        Replies { comment: reply.to_markdown(), bug_report: reply.upstream_report() }
    }
}

impl Answer for Minimise {
    fn answer(self, session: &mut Session) -> Result<Minimised, String> {
        let scenario = session.replay().focused();
        let least = session.analyzer.minimise(&scenario).map_err(|reason| reason.to_string())?;
        Ok(Minimised {
            draft: draft::of(&least.scenario),
            bytes_before: least.bytes_before,
            bytes_after: least.bytes_after,
            notices: least.notices,
        })
    }
}

impl Answer for Export {
    fn answer(self, session: &mut Session) -> Result<Exported, String> {
        let scenario = session.replay().focused();
        let export =
            session.analyzer.export(&scenario, &morphscope::Keep::None).map_err(|reason| reason.to_string())?;
        let (name, zip) = (format!("{}.zip", export.name), export.to_zip());
        Ok(Exported { name, zip, files: export.files.into_iter().collect(), notices: export.notices })
    }
}
