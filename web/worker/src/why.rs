//! The chain behind an unknown or a replacement.

use morphscope::{Provenance, Scenario};
use morphscope_protocol::{AskWhy, ListUnknowns, Why};

use crate::analysis::fix;
use crate::replay::Replay;
use crate::{Answer, Session};

impl Answer for ListUnknowns {
    fn answer(self, session: &mut Session) -> Vec<String> {
        let replay = session.replay();
        session.analyzer.unknown_places(&on_show(&replay))
    }
}

impl Answer for AskWhy {
    fn answer(self, session: &mut Session) -> Result<Why, String> {
        let replay = session.replay();
        let why = session.analyzer.why(&on_show(&replay), &self.0);
        let why = why.map_err(|problem| format!("{} {}", problem.message, problem.hint.unwrap_or_default()))?;
        Ok(Why {
            headline: why.headline,
            chain: why.chain.into_iter().map(|link| (link.sentence, replay.place(link.span))).collect(),
            fix: why.fix.as_ref().map(fix),
            advice: why.advice,
            notices: why.notices,
        })
    }
}

/// The inputs as the page shows them. What is marked as inferred would be left out.
fn on_show(replay: &Replay) -> Scenario {
    let mut scenario = replay.scenario().clone();
    let inferred = scenario.inputs.iter_mut().filter(|input| input.provenance == Provenance::Inferred);
    inferred.for_each(|input| input.provenance = Provenance::Assumed);
    scenario
}
