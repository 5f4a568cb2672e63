//! Links, stored drafts, replies and reproductions.

use morphscope::Snapshot;
use morphscope_protocol::{self as page, *};

use crate::{Answer, Session, draft};

const PENDING: &str = "This build cannot do that yet.";

impl Answer for Keep {
    fn answer(self, session: &mut Session) -> Kept {
        Kept { had_secrets: false, file: Snapshot::new(session.scenario.clone()).to_file(), title: "Draft".into() }
    }
}

impl Answer for ReadSnapshot {
    fn answer(self, _: &mut Session) -> Result<page::Snapshot, String> {
        let snapshot = Snapshot::read(&self.0).map_err(|error| error.to_string())?;
        Ok(page::Snapshot { draft: draft::of(&snapshot.scenario), step: snapshot.step })
    }
}

impl Answer for Share {
    fn answer(self, session: &mut Session) -> Sharing {
        let snapshot = Snapshot::new(session.scenario.clone()).at_step(self.step);
        let (link, file) = (Ok(snapshot.to_link(&self.base)), snapshot.to_file());
        Sharing { link, file, contents: Vec::new(), secrets: Vec::new(), same_verdict: true }
    }
}

impl Answer for WriteReply {
    fn answer(self, _: &mut Session) -> Replies {
        Replies { comment: PENDING.into(), bug_report: None }
    }
}

impl Answer for Minimise {
    fn answer(self, _: &mut Session) -> Result<Minimised, String> {
        Err(PENDING.into())
    }
}

impl Answer for Export {
    fn answer(self, _: &mut Session) -> Result<Exported, String> {
        Err(PENDING.into())
    }
}
