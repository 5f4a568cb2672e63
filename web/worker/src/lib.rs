//! The Web Worker in which the page runs its analyses: a thin layer that turns reports into what the page draws.
//!
//! `web/glue/worker.ts` drives a [`Session`]. Each query of `morphscope-protocol` has its `Answer` in the module of
//! the same name.

mod analysis;
mod catalogue;
mod draft;
mod field;
mod intake;
mod joining;
mod lesson;
mod owners;
mod printed;
mod releases;
mod replay;
mod repository;
mod sharing;
mod step;
mod tree;
mod types;
mod why;

use std::collections::BTreeSet;
use std::rc::Rc;

use morphscope::{Analyzer, Options, Scenario};
use morphscope_protocol::{self as protocol, DraftUpdate, Edits, Query, pack, unpack};
use replay::Replay;
use step::Landmark;
use wasm_bindgen::prelude::wasm_bindgen;

trait Answer: Query {
    fn answer(self, session: &mut Session) -> Self::Reply;
}

/// The page's draft, and what has been worked out from it.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    analyzer: Analyzer,
    catalogue: catalogue::Catalogue,
    scenario: Scenario,
    edits: Edits,
    replay: Option<Rc<Replay>>,
    /// The step that was last on show, to be found again after an edit.
    landmark: Option<Landmark>,
    /// The bytes that came with the request at hand, and those that go with its reply.
    attachment: Vec<u8>,
    reply_attachment: Vec<u8>,
    /// Parts that could not be fetched. The analysis does without them until the next edit.
    unobtainable: BTreeSet<String>,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Session {
        #[cfg(target_arch = "wasm32")]
        std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
        Session::default()
    }

    /// Takes the JSON of a [`protocol::DraftUpdate`].
    pub fn update(&mut self, draft_update: &str) {
        let update: DraftUpdate = unpack(draft_update, &mut self.attachment).expect("the page sends a draft update");
        self.edits = update.edits.clone();
        self.scenario = draft::updated(&self.scenario, update);
        self.replay = None;
        self.unobtainable.clear();
    }

    /// Takes the bytes of the next update and query: their long texts, or a file.
    pub fn attach(&mut self, bytes: Vec<u8>) {
        self.attachment = bytes;
    }

    /// Ends a request, and gives the long texts of its reply.
    pub fn detach(&mut self) -> Vec<u8> {
        self.attachment = Vec::new();
        std::mem::take(&mut self.reply_attachment)
    }

    /// The JSON of the reply to a query, which is provisional while [`Session::needs`] names anything.
    pub fn answer(&mut self, name: &str, query: &str) -> String {
        let (_, answer) = ANSWERS.iter().find(|(known, _)| *known == name).expect("every query is in `ANSWERS`");
        answer(self, query)
    }

    /// The parts of the cluster's facts, and of the catalogue, to fetch.
    pub fn needs(&self) -> Vec<String> {
        let needs = self.replay.iter().flat_map(|replay| &replay.report().needs).chain(&self.catalogue.needs);
        needs.filter(|part| !self.unobtainable.contains(*part)).cloned().collect()
    }

    pub fn supply(&mut self, part: String, bytes: Option<Vec<u8>>) {
        let is_taken = |bytes: Vec<u8>| match part.starts_with(catalogue::PART) {
            true => self.catalogue.supply(&part, &bytes),
            false => self.analyzer.supply_facts(&part, &String::from_utf8_lossy(&bytes)).is_ok(),
        };
        if bytes.is_some_and(is_taken) {
            self.catalogue.needs.remove(&part);
            self.replay = None;
        } else {
            self.unobtainable.insert(part);
        }
    }
}

impl Session {
    /// The latest analysis of the draft, or else a quick one.
    fn replay(&mut self) -> Rc<Replay> {
        self.replay.clone().unwrap_or_else(|| self.replay_with(quick_options()))
    }

    fn thorough_replay(&mut self) -> Rc<Replay> {
        self.replay_with(Options::default())
    }

    fn replay_with(&mut self, options: Options) -> Rc<Replay> {
        let scenario = self.catalogue.complete(&self.analyzer, &self.scenario);
        self.replay.insert(Rc::new(Replay::of(&self.analyzer, &scenario, &self.edits, options))).clone()
    }
}

/// All that one run can tell.
fn quick_options() -> Options {
    let mut options = Options::default();
    (options.fixes, options.sensitivity) = (false, false);
    options
}

type Route = (&'static str, fn(&mut Session, &str) -> String);

const ANSWERS: &[Route] = &[
    route::<protocol::Analyse>(),
    route::<protocol::AnalyseThoroughly>(),
    route::<protocol::AskWhy>(),
    route::<protocol::BeginLesson>(),
    route::<protocol::ChangeByOther>(),
    route::<protocol::CompareReleases>(),
    route::<protocol::Decode>(),
    route::<protocol::Export>(),
    route::<protocol::FindAnchors>(),
    route::<protocol::FindFields>(),
    route::<protocol::HandOver>(),
    route::<protocol::Keep>(),
    route::<protocol::ListUnknowns>(),
    route::<protocol::MarkAnswer>(),
    route::<protocol::Minimise>(),
    route::<protocol::ReadSnapshot>(),
    route::<protocol::ResponseText>(),
    route::<protocol::Share>(),
    route::<protocol::ShowField>(),
    route::<protocol::ShowOwners>(),
    route::<protocol::ShowStep>(),
    route::<protocol::ShowTree>(),
    route::<protocol::ShowTypes>(),
    route::<protocol::SumUp>(),
    route::<protocol::SweepReleases>(),
    route::<protocol::TakeIn>(),
    route::<protocol::TestLesson>(),
    route::<protocol::WriteReply>(),
];

const fn route<Q: Answer>() -> Route {
    (Q::NAME, |session, json| {
        let query: Q = unpack(json, &mut session.attachment).expect("the page sends the query that it names");
        let reply = query.answer(session);
        session.reply_attachment.clear();
        pack(&reply, &mut session.reply_attachment)
    })
}

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}
