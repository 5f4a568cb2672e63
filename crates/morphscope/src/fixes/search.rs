//! The search for edits that mend every cause together.
//!
//! An attempt starts from the user's text, and goes in rounds: take the first remedy for each cause, write them all,
//! and replay. A remedy whose cause comes back, or that leads to harm or to a dead end, is refuted, and the next
//! attempt does without it. A resource that runs out of remedies is left as it is.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

use morphscope_cty::Path;

use super::bench::{Bench, Trial, World};
use super::harm;
use super::writer::{Writer, Written};
use crate::Outcome;
use crate::causes::{Cause, Edit, Remedy, loosely};

/// A second fix doubles the cost, which is worth it only for a few resources.
const MOST_RESOURCES_FOR_ALTERNATIVE: usize = 10;

pub(super) struct Search<'a> {
    bench: &'a Bench<'a>,
    /// By address and [`key`].
    refuted: HashSet<(String, String)>,
    /// The resources that have no fix, and those that have one.
    hopeless: BTreeSet<String>,
    mended: BTreeSet<String>,
}

/// An edited configuration, and the remedies that made it.
#[derive(Clone)]
pub(super) struct Mended {
    pub world: Rc<World>,
    /// By address.
    pub remedies: BTreeMap<String, Vec<Step>>,
}

#[derive(Clone)]
pub(super) struct Step {
    cause: (&'static str, Path),
    pub remedy: Remedy,
    pub is_shared: bool,
    has_alternative: bool,
    round: usize,
}

#[derive(Clone, Copy, Default)]
struct Goal<'a> {
    /// A silent cause to mend, besides all that is trouble.
    silent: Option<&'a str>,
    /// Kinds of remedy to take only where there is no other.
    shunned: &'a [&'static str],
}

/// What an attempt has learnt, if it did not succeed.
#[derive(Default)]
struct Setback {
    refuted: Vec<(String, String)>,
    hopeless: Vec<String>,
    /// An edit that mends what the user saw, and so uncovers a failure that nothing mends.
    partial: Option<Mended>,
}

fn key(remedy: &Remedy) -> String {
    format!("{:?}", remedy.edits)
}

impl Goal<'_> {
    fn wants(&self, cause: &Cause) -> bool {
        cause.is_trouble() || self.silent == Some(cause.id)
    }
}

impl<'a> Search<'a> {
    pub fn new(bench: &'a Bench<'a>) -> Search<'a> {
        Search { bench, refuted: HashSet::new(), hopeless: BTreeSet::new(), mended: BTreeSet::new() }
    }

    /// The narrowest fix, and one that goes about it in another way.
    pub fn mend_troubles(&mut self) -> Vec<Mended> {
        let Some(first) = self.mend(Goal::default()) else { return Vec::new() };
        self.mended.extend(first.remedies.keys().cloned());
        let steps = |mended: &'_ Mended| mended.remedies.values().flatten().cloned().collect::<Vec<_>>();
        let shunned: Vec<&str> =
            steps(&first).iter().map(|step| step.remedy.kind).collect::<BTreeSet<_>>().into_iter().collect();
        let is_other = |other: &Mended| {
            // One that keeps all of the first fix only adds to it.
            let keys: HashSet<String> = steps(other).iter().map(|step| key(&step.remedy)).collect();
            other.remedies.len() == first.remedies.len()
                && steps(other).iter().any(|step| !shunned.contains(&step.remedy.kind))
                && steps(&first).iter().any(|step| !keys.contains(&key(&step.remedy)))
        };
        let has_alternative = first.remedies.len() <= MOST_RESOURCES_FOR_ALTERNATIVE
            && steps(&first).iter().any(|step| step.has_alternative);
        let second =
            has_alternative.then(|| self.mend(Goal { shunned: &shunned, silent: None })).flatten().filter(is_other);
        [first].into_iter().chain(second).collect()
    }

    pub fn mend_silent(&mut self, id: &str) -> Option<Mended> {
        let mended = self.mend(Goal { silent: Some(id), shunned: &[] })?;
        let is_for_it = |steps: &Vec<Step>| steps.iter().any(|step| step.cause.0 == id);
        mended.remedies.values().any(is_for_it).then_some(mended)
    }

    pub fn has_mended(&self, address: &str) -> bool {
        self.mended.contains(address)
    }

    pub fn has_refuted(&self, address: &str, remedy: &Remedy) -> bool {
        !self.refuted.is_empty() && self.refuted.contains(&(address.to_owned(), key(remedy)))
    }

    fn mend(&mut self, goal: Goal<'_>) -> Option<Mended> {
        let is_wanted = |causes: &[Cause]| causes.iter().any(|cause| goal.wants(cause) && !cause.remedies.is_empty());
        let chosen = self
            .bench
            .chosen
            .iter()
            .filter(|(address, (_, causes))| is_wanted(causes) && !self.hopeless.contains(**address));
        let mut party: BTreeSet<&str> = chosen.map(|(address, _)| *address).collect();
        let mut partial = None;
        while !party.is_empty() {
            match self.attempt(goal, &party) {
                Some(Ok(mended)) => return Some(mended).filter(|mended| !mended.remedies.is_empty()),
                Some(Err(setback)) if !setback.refuted.is_empty() || !setback.hopeless.is_empty() => {
                    self.refuted.extend(setback.refuted);
                    setback.hopeless.iter().for_each(|address| _ = party.remove(&**address));
                    self.hopeless.extend(setback.hopeless.into_iter().filter(|_| goal.silent.is_none()));
                    partial = partial.or(setback.partial);
                }
                _ => break,
            }
        }
        partial
    }

    /// `None` once the budget is spent.
    fn attempt(&self, goal: Goal<'_>, party: &BTreeSet<&str>) -> Option<Result<Mended, Setback>> {
        let mut state = Mended { world: self.bench.original.clone(), remedies: BTreeMap::new() };
        for round in 0.. {
            let (world, mut setback) = (state.world.clone(), Setback::default());
            self.blame_harm(&state, party, round, &mut setback);
            let (mut writer, mut steps) = (Writer::new(&world), Vec::new());
            for address in party.iter().take(if setback.refuted.is_empty() { party.len() } else { 0 }) {
                let trial = self.bench.trial(&world, address)?;
                self.mend_resource(
                    Round { goal, number: round, state: &state, address, trial: &trial },
                    &mut writer,
                    &mut steps,
                    &mut setback,
                );
            }
            if !setback.refuted.is_empty() || !setback.hopeless.is_empty() {
                return Some(Err(setback));
            } else if steps.is_empty() {
                break;
            }
            for (address, step) in steps {
                state.remedies.entry(address).or_default().push(step);
            }
            match writer.finish() {
                Some(texts) => state.world = self.bench.edited(&world, &texts)?,
                None => return Some(Err(Setback { refuted: state.latest(round).collect(), ..setback })),
            }
        }
        Some(Ok(state))
    }

    /// Refutes the remedies of the last round that can have done harm.
    fn blame_harm(&self, state: &Mended, party: &BTreeSet<&str>, round: usize, setback: &mut Setback) {
        let Some(last) = round.checked_sub(1) else { return };
        if harm::breaks_configuration(&self.bench.original, &state.world) {
            return setback.refuted.extend(state.latest(last));
        }
        let places = |steps: &[Step]| -> Vec<Path> {
            steps.iter().flat_map(|it| &it.remedy.edits).flat_map(Edit::places).map(|it| loosely(&it)).collect()
        };
        let anywhere: BTreeSet<Path> = state.remedies.values().flat_map(|steps| places(steps)).collect();
        let mut is_bystander_harmed = false;
        for address in self.bench.touched(&state.world) {
            match state.remedies.get(address).filter(|_| party.contains(address)) {
                Some(steps) => {
                    let edits: Vec<&Edit> = steps.iter().flat_map(|step| &step.remedy.edits).collect();
                    if let Some(path) = harm::to_mended(self.bench, &state.world, address, &anywhere, &edits) {
                        setback
                            .refuted
                            .extend(culprit(steps, &path).map(|step| (address.to_owned(), key(&step.remedy))));
                    }
                }
                None => is_bystander_harmed |= harm::to_bystander(self.bench, &state.world, address, &anywhere),
            }
        }
        if is_bystander_harmed {
            // An edit outside its own block is the likeliest to reach another resource.
            let shared =
                state.remedies.iter().flat_map(|(address, steps)| steps.iter().map(move |step| (address, step)));
            let shared: Vec<_> = shared
                .filter(|(_, step)| step.is_shared)
                .map(|(address, step)| (address.clone(), key(&step.remedy)))
                .collect();
            if shared.is_empty() { setback.refuted.extend(state.latest(last)) } else { setback.refuted.extend(shared) }
        }
    }

    fn mend_resource(
        &self,
        round: Round<'_>,
        writer: &mut Writer<'_>,
        steps: &mut Vec<(String, Step)>,
        setback: &mut Setback,
    ) {
        let Round { goal, state, address, trial, .. } = round;
        let taken = state.remedies.get(address).map_or(&[][..], Vec::as_slice);
        let by_cause: BTreeMap<_, _> = taken.iter().map(|step| (&step.cause, step)).collect();
        for cause in trial.causes.iter().filter(|cause| goal.wants(cause)) {
            let name = (cause.id, loosely(&cause.path));
            if let Some(step) = by_cause.get(&name) {
                setback.refuted.push((address.to_owned(), key(&step.remedy)));
                continue;
            }
            match self.write_first(&round, cause, writer) {
                Some((remedy, Written::Done { is_shared })) => {
                    let has_alternative = cause.remedies.iter().any(|other| other.kind != remedy.kind);
                    steps.push((
                        address.to_owned(),
                        Step { cause: name, remedy: remedy.clone(), is_shared, has_alternative, round: round.number },
                    ));
                }
                Some(_) => {}
                // A silent cause that nothing mends may stay.
                None if !cause.is_trouble() => {}
                None => {
                    match culprit(taken, &name.1) {
                        Some(step) => setback.refuted.push((address.to_owned(), key(&step.remedy))),
                        None => setback.hopeless.push(address.to_owned()),
                    }
                    if setback.partial.is_none() && self.is_further(&round) {
                        setback.partial = Some(state.clone());
                    }
                    return;
                }
            }
        }
    }

    fn write_first<'c>(
        &self,
        round: &Round<'_>,
        cause: &'c Cause,
        writer: &mut Writer<'_>,
    ) -> Option<(&'c Remedy, Written)> {
        let resource = round.state.world.resources.get(round.address)?;
        let mut remedies: Vec<&Remedy> =
            cause.remedies.iter().filter(|remedy| !self.has_refuted(round.address, remedy)).collect();
        remedies.sort_by_key(|remedy| round.goal.shunned.contains(&remedy.kind));
        remedies
            .into_iter()
            .map(|remedy| (remedy, writer.write(resource, remedy)))
            .find(|(_, written)| !matches!(written, Written::Never))
    }

    /// Whether a plan that failed now passes, and the apply fails somewhere that the edits have not been.
    fn is_further(&self, round: &Round<'_>) -> bool {
        let failed_plan = self
            .bench
            .trial(&self.bench.original, round.address)
            .is_some_and(|old| old.run.outcome() == Outcome::PlanFailed);
        let edited = || round.state.remedies.get(round.address).into_iter().flatten().map(|step| &step.cause.1);
        let is_elsewhere =
            |cause: &Cause| !cause.is_trouble() || !edited().any(|path| loosely(&cause.path).starts_with(path));
        failed_plan && round.trial.run.reached_apply && round.trial.causes.iter().all(is_elsewhere)
    }
}

/// One resource in one round.
struct Round<'a> {
    goal: Goal<'a>,
    number: usize,
    state: &'a Mended,
    address: &'a str,
    trial: &'a Trial,
}

impl Mended {
    fn latest(&self, round: usize) -> impl Iterator<Item = (String, String)> {
        self.remedies.iter().flat_map(move |(address, steps)| {
            steps.iter().filter(move |step| step.round == round).map(|step| (address.clone(), key(&step.remedy)))
        })
    }
}

/// The step most likely to have caused trouble at a path: the nearest to it, and among those the latest.
fn culprit<'a>(steps: &'a [Step], path: &Path) -> Option<&'a Step> {
    steps.iter().max_by_key(|step| {
        step.cause.1.steps().iter().zip(path.steps()).take_while(|(one, other)| one == other).count()
    })
}
