//! Holds the cluster model against a real API server, without Terraform: the same request goes to both, and the
//! answers must differ from it in the same places and in the same way.

mod merges;
mod mutate;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, anyhow};
use fastrand::Rng;
use morphscope_cluster::{Answer, Apply, Change, Facts, Rule, explain, simulate};
use morphscope_schema::{Kubernetes, SchemaInput, Schemas};
use morphscope_syntax::{Source, SourceId};
use serde_json::{Value, json};

use self::mutate::Mutator;
use crate::api::{Api, text};
use crate::random::Trial;
use crate::server::ApiServer;
use crate::specimens::{self, SPARE_NAMESPACE, Specimen};

const TABLE: &str = "crates/cluster/tests/answers.jsonl";
const UPDATES_OF_EACH: usize = 3;
/// One round in this many is of a random custom resource.
const CUSTOM_EVERY: usize = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    SameObject,
    SameRefusal,
    OtherWords,
    /// The server lacks something, such as a service account, that the model says it takes to exist.
    Assumed,
    MissedRefusal,
    FalseRefusal,
    OtherObject,
}

impl Verdict {
    fn label(self) -> &'static str {
        match self {
            Verdict::SameObject => "accepted by both, with the same changes",
            Verdict::SameRefusal => "refused by both, in the same words",
            Verdict::OtherWords => "refused by both, in other words",
            Verdict::Assumed => "refused by the server, against an assumption that the model states",
            Verdict::MissedRefusal => "refused by the server only",
            Verdict::FalseRefusal => "refused by the model only",
            Verdict::OtherObject => "accepted by both, with other changes",
        }
    }
}

struct Comparison<'a> {
    server: &'a ApiServer,
    facts: Facts,
    /// For each verdict, each distinct difference and how often it was met.
    found: BTreeMap<Verdict, BTreeMap<String, usize>>,
    table: String,
}

/// Sends at least `count` requests. With `keep`, those on which both agree become the model's test table.
/// Returns how many the model got wrong in an object, or refused wrongly.
pub fn compare(kubernetes: &str, count: usize, seed: u64, keep: bool) -> Result<usize> {
    let server = ApiServer::start(kubernetes)?;
    server.ensure_namespace(SPARE_NAMESPACE)?;
    let api = Api::discover(&server)?;
    let specimens = specimens::load(&api)?;
    let release = Kubernetes::parse(kubernetes).context("this is not a release of Kubernetes")?;
    let mut mutator = Mutator::new(&api, &specimens, Rng::with_seed(seed));
    let mut comparison = Comparison::new(&server);
    for (round, specimen) in specimens.iter().cycle().enumerate() {
        if comparison.total() >= count {
            break;
        }
        let base =
            if round < specimens.len() { specimen.object.clone() } else { mutator.vary(specimen, &specimen.object) };
        comparison.built_in(release, specimen, base, &mut mutator)?;
        if round % CUSTOM_EVERY == 0 {
            comparison.custom(seed.wrapping_add(round as u64))?;
        }
    }
    comparison.print();
    if keep {
        fs::write(crate::checkout().join(TABLE), &comparison.table)?;
    }
    Ok(comparison.faults())
}

/// Applies each of a set of small objects over each other. Returns the same count as [`compare`].
pub fn compare_merges(kubernetes: &str) -> Result<usize> {
    let server = ApiServer::start(kubernetes)?;
    let (crd, requests) = (merges::crd(), merges::requests());
    server.add_crd(&crd)?;
    let target = Target::custom(crate::widget::path(merges::GROUP), &crd)?;
    let mut comparison = Comparison::new(&server);
    for before in &requests {
        let live = comparison.send(&target, before, None, true)?.with_context(|| format!("{before} was refused"))?;
        for request in &requests {
            comparison.send(&target, request, Some((before, &live)), false)?;
        }
        server.remove(&target.path)?;
    }
    comparison.print();
    Ok(comparison.faults())
}

/// Where requests go, and by which schema.
struct Target<'a> {
    path: String,
    crd: Option<&'a Value>,
    schemas: Schemas,
}

impl<'a> Target<'a> {
    fn custom(path: String, crd: &'a Value) -> Result<Self> {
        let input =
            SchemaInput::read(&Source::new(SourceId(0), "crd", crd.to_string())).map_err(|it| anyhow!(it.message))?;
        Ok(Target { path, crd: Some(crd), schemas: Schemas::new([input]) })
    }
}

impl<'a> Comparison<'a> {
    fn new(server: &'a ApiServer) -> Self {
        Comparison { server, facts: Facts::default(), found: BTreeMap::new(), table: String::new() }
    }

    fn built_in(&mut self, release: Kubernetes, specimen: &Specimen, base: Value, mutator: &mut Mutator) -> Result<()> {
        let mut target = Target { path: specimen.path(), crd: None, schemas: Schemas::default() };
        target.schemas.kubernetes = release;
        let Some(live) = self.send(&target, &base, None, specimen.storable)?.filter(|_| specimen.storable) else {
            return Ok(());
        };
        for round in 0..UPDATES_OF_EACH {
            // The provider sends back the defaults that it has read, so one update starts from those.
            let start = if round == 0 { as_request(&live) } else { base.clone() };
            self.send(&target, &mutator.vary(specimen, &start), Some((&base, &live)), false)?;
        }
        self.server.remove(&target.path)
    }

    fn custom(&mut self, seed: u64) -> Result<()> {
        let trial = Trial::generate(seed);
        let crd = trial.crd();
        let target = Target::custom(trial.object_path(), &crd)?;
        let installed = self.server.add_crd(&crd)?;
        let mut stored = None;
        for request in trial.requests().take(12) {
            let live =
                self.send(&target, &request, stored.as_ref().map(|(sent, live)| (sent, live)), stored.is_none())?;
            stored = stored.or(live.map(|live| (request, live)));
        }
        self.server.remove(&installed)
    }

    /// `stored` is the earlier request and its answer. Returns the object, if the server accepts it.
    fn send(
        &mut self,
        target: &Target,
        request: &Value,
        stored: Option<(&Value, &Value)>,
        store: bool,
    ) -> Result<Option<Value>> {
        let reply = self.server.apply(&target.path, request, !store)?;
        let real = reply.json();
        let kind = target
            .schemas
            .find(text(&request["apiVersion"]), text(&request["kind"]))
            .map_err(|it| anyhow!(it.message))?;
        let kind =
            kind.context("the table of built-in kinds lacks one that the server has: run `cargo xtask kinds`")?;
        let judged = |live, previous| {
            let apply = Apply { live, previous, ..Apply::new(&kind, &target.schemas, request) };
            anyhow::Ok(judge(&simulate(&apply, &self.facts)?, &explain(&apply, &real, &self.facts)?))
        };
        // The model learns what the manager owns from `managedFields`, or else from the earlier request.
        let (earlier, live) = stored.unzip();
        let bare = live.map(without_managers);
        let mut worst = judged(live, None)?;
        if stored.is_some() {
            worst = worst.max(judged(bare.as_ref(), earlier)?);
        }
        let (verdict, mut difference) = worst;
        if verdict >= Verdict::FalseRefusal {
            write!(difference, "\n        request: {request}\n        earlier: {}", json!(earlier))?;
        }
        let verb = if stored.is_some() { "update" } else { "create" };
        *self
            .found
            .entry(verdict)
            .or_default()
            .entry(format!("{verb} {}: {difference}", kind.name.kind))
            .or_default() += 1;
        if verdict <= Verdict::SameRefusal {
            let answer = if reply.is_success() { as_request(&real) } else { real["message"].clone() };
            let before = earlier.map(|before| json!({"request": before, "response": bare}));
            writeln!(
                self.table,
                "{}",
                json!({"crd": target.crd, "before": before, "request": request, "answer": answer})
            )?;
        }
        Ok(reply.is_success().then_some(real))
    }

    fn count(&self, verdict: Verdict) -> usize {
        self.found.get(&verdict).map_or(0, |differences| differences.values().sum())
    }

    fn faults(&self) -> usize {
        self.count(Verdict::FalseRefusal) + self.count(Verdict::OtherObject)
    }

    fn total(&self) -> usize {
        self.found.keys().map(|verdict| self.count(*verdict)).sum()
    }

    fn print(&self) {
        for (verdict, differences) in self.found.range(Verdict::OtherWords..) {
            println!("\n{}:", verdict.label());
            differences.iter().for_each(|(difference, times)| println!("{times:5} {difference}"));
        }
        println!("\nOf {} requests:", self.total());
        self.found.keys().for_each(|verdict| println!("{:6} {}", self.count(*verdict), verdict.label()));
    }
}

fn judge(ours: &Answer, real: &Answer) -> (Verdict, String) {
    let message =
        |answer: &Answer| text(&answer.response["message"]).replace('\n', " ").chars().take(400).collect::<String>();
    match (ours.is_refusal(), real.is_refusal()) {
        (true, true) if ours.response["message"] == real.response["message"] => (Verdict::SameRefusal, String::new()),
        (true, true) => (Verdict::OtherWords, format!("{}\n        ours: {}", message(real), message(ours))),
        (true, false) => (Verdict::FalseRefusal, message(ours)),
        (false, true) if real.response["reason"] == "Forbidden" && !ours.notices.is_empty() => {
            (Verdict::Assumed, message(real))
        }
        (false, true) => (Verdict::MissedRefusal, message(real)),
        (false, false) => {
            let is_in = |changes: &[Change], change: &Change| changes.iter().any(|it| it.path == change.path);
            let wrong = real.changes.iter().find(|it| it.rule == Rule::Unexplained || !is_in(&ours.changes, it));
            let Some(change) = wrong.or_else(|| ours.changes.iter().find(|it| !is_in(&real.changes, it))) else {
                return (Verdict::SameObject, String::new());
            };
            let after = |answer: &Answer| {
                let made = answer.changes.iter().find(|it| it.path == change.path);
                made.map_or("unchanged".into(), |it| json!(it.after).to_string())
            };
            let sent = json!(change.before);
            (Verdict::OtherObject, format!("{}: sent {sent}, real {}, ours {}", change.path, after(real), after(ours)))
        }
    }
}

fn without_managers(object: &Value) -> Value {
    let mut object = object.clone();
    object["metadata"].as_object_mut().and_then(|metadata| metadata.remove("managedFields"));
    object
}

/// An object as the provider reads it, and would send it back.
fn as_request(object: &Value) -> Value {
    let mut object = without_managers(object);
    object.as_object_mut().and_then(|members| members.remove("status"));
    if let Some(metadata) = object["metadata"].as_object_mut() {
        metadata
            .retain(|key, _| !["uid", "creationTimestamp", "resourceVersion", "generation"].contains(&key.as_str()));
    }
    drop_nulls(&mut object);
    object
}

pub(crate) fn drop_nulls(value: &mut Value) {
    match value {
        Value::Array(items) => items.retain(|item| !item.is_null()),
        Value::Object(members) => members.retain(|_, member| !member.is_null()),
        _ => {}
    }
    value.as_array_mut().into_iter().flatten().for_each(drop_nulls);
    value.as_object_mut().into_iter().flat_map(|members| members.values_mut()).for_each(drop_nulls);
}
