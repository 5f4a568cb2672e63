//! The search for edits that fix every cause together.
//!
//! An attempt starts from the user's text, and goes in rounds: take the first remedy for each cause, write them all,
//! and replay. A remedy whose cause comes back, or that leads to harm or to a dead end, is refuted, and the next
//! attempt does without it. A resource that runs out of remedies is left as it is.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use morphscope_cty::Path;
use morphscope_report::Outcome;

use super::harm;
use super::runner::{Runner, Trial, Variant};
use super::writer::{Writer, Written};
use crate::cause::Cause;
use crate::finding::Finding;
use crate::remedy::{Approach, Edit, Remedy};

/// A second fix doubles the cost, which is worth it only for a few resources.
const MOST_RESOURCES_FOR_ALTERNATIVE: usize = 10;

pub(super) struct Search<'a> {
    runner: &'a Runner<'a>,
    /// By address and [`key`].
    refuted: HashSet<(String, String)>,
    /// The resources that have no fix, and those that have one.
    unfixable: BTreeSet<String>,
    fixed: BTreeSet<String>,
}

/// An edited configuration, and the remedies that made it.
#[derive(Clone)]
pub(super) struct Candidate {
    pub variant: Rc<Variant>,
    /// By address.
    pub remedies: BTreeMap<String, Vec<Step>>,
}

#[derive(Clone)]
pub(super) struct Step {
    pub cause: (&'static Cause, Path),
    pub remedy: Remedy,
    pub is_shared: bool,
    has_alternative: bool,
    round: usize,
}

#[derive(Clone, Copy, Default)]
struct Goal<'a> {
    /// A silent cause to fix, besides all that is trouble.
    silent: Option<&'static Cause>,
    /// Approaches to take only where there is no other.
    avoided: &'a [Approach],
}

/// What an attempt has learnt, if it did not succeed.
#[derive(Default)]
struct Setback {
    refuted: Vec<(String, String)>,
    unfixable: Vec<String>,
    /// An edit that fixes what the user saw, and so uncovers a failure that nothing fixes.
    partial: Option<Candidate>,
}

fn key(remedy: &Remedy) -> String {
    format!("{:?}", remedy.edits)
}

impl Goal<'_> {
    fn wants(&self, finding: &Finding) -> bool {
        finding.is_trouble() || self.silent == Some(finding.cause) && finding.condition.is_none()
    }
}

impl<'a> Search<'a> {
    pub fn new(runner: &'a Runner<'a>) -> Search<'a> {
        Search { runner, refuted: HashSet::new(), unfixable: BTreeSet::new(), fixed: BTreeSet::new() }
    }

    /// The narrowest fix, and one that goes about it in another way.
    pub fn fix_troubles(&mut self) -> Vec<Candidate> {
        let Some(first) = self.fix(Goal::default()) else { return Vec::new() };
        self.fixed.extend(first.remedies.keys().cloned());
        let steps = |candidate: &'_ Candidate| candidate.remedies.values().flatten().cloned().collect::<Vec<_>>();
        let mut avoided: Vec<Approach> = steps(&first).iter().map(|step| step.remedy.approach).collect();
        avoided.dedup();
        let is_other = |other: &Candidate| {
            // One that keeps all of the first fix only adds to it.
            let keys: HashSet<String> = steps(other).iter().map(|step| key(&step.remedy)).collect();
            other.remedies.len() == first.remedies.len()
                && steps(other).iter().any(|step| !avoided.contains(&step.remedy.approach))
                && steps(&first).iter().any(|step| !keys.contains(&key(&step.remedy)))
        };
        let has_alternative = first.remedies.len() <= MOST_RESOURCES_FOR_ALTERNATIVE
            && steps(&first).iter().any(|step| step.has_alternative);
        let second =
            has_alternative.then(|| self.fix(Goal { avoided: &avoided, silent: None })).flatten().filter(is_other);
        [first].into_iter().chain(second).collect()
    }

    pub fn fix_silent(&mut self, cause: &'static Cause) -> Option<Candidate> {
        let candidate = self.fix(Goal { silent: Some(cause), avoided: &[] })?;
        let is_for_it = |steps: &Vec<Step>| steps.iter().any(|step| step.cause.0 == cause);
        candidate.remedies.values().any(is_for_it).then_some(candidate)
    }

    pub fn has_fixed(&self, address: &str) -> bool {
        self.fixed.contains(address)
    }

    pub fn has_refuted(&self, address: &str, remedy: &Remedy) -> bool {
        !self.refuted.is_empty() && self.refuted.contains(&(address.to_owned(), key(remedy)))
    }

    fn fix(&mut self, goal: Goal<'_>) -> Option<Candidate> {
        let is_wanted =
            |findings: &[Finding]| findings.iter().any(|finding| goal.wants(finding) && !finding.remedies.is_empty());
        let chosen = self
            .runner
            .chosen
            .iter()
            .filter(|(address, (_, findings))| is_wanted(findings) && !self.unfixable.contains(**address));
        let mut addresses: BTreeSet<&str> = chosen.map(|(address, _)| *address).collect();
        let mut partial = None;
        while !addresses.is_empty() {
            match self.attempt(goal, &addresses) {
                Some(Ok(candidate)) => return Some(candidate).filter(|candidate| !candidate.remedies.is_empty()),
                Some(Err(setback)) if !setback.refuted.is_empty() || !setback.unfixable.is_empty() => {
                    self.refuted.extend(setback.refuted);
                    setback.unfixable.iter().for_each(|address| _ = addresses.remove(&**address));
                    self.unfixable.extend(setback.unfixable.into_iter().filter(|_| goal.silent.is_none()));
                    partial = partial.or(setback.partial);
                }
                _ => break,
            }
        }
        partial
    }

    /// `None` once the budget is spent.
    fn attempt(&self, goal: Goal<'_>, addresses: &BTreeSet<&str>) -> Option<Result<Candidate, Setback>> {
        let mut state = Candidate { variant: self.runner.original.clone(), remedies: BTreeMap::new() };
        for round in 0.. {
            let (variant, mut setback) = (state.variant.clone(), Setback::default());
            self.blame_harm(&state, addresses, round, &mut setback);
            let (mut writer, mut steps) = (Writer::new(&variant), Vec::new());
            for address in addresses.iter().take(if setback.refuted.is_empty() { addresses.len() } else { 0 }) {
                let trial = self.runner.trial(&variant, address)?;
                self.fix_resource(
                    Round { goal, number: round, state: &state, address, trial: &trial },
                    &mut writer,
                    &mut steps,
                    &mut setback,
                );
            }
            if !setback.refuted.is_empty() || !setback.unfixable.is_empty() {
                return Some(Err(setback));
            } else if steps.is_empty() {
                break;
            }
            for (address, step) in steps {
                state.remedies.entry(address).or_default().push(step);
            }
            match writer.finish() {
                Some(texts) => state.variant = self.runner.edited(&variant, texts)?,
                None => return Some(Err(Setback { refuted: state.latest(round).collect(), ..setback })),
            }
        }
        Some(Ok(state))
    }

    /// Refutes the remedies of the last round that can have done harm.
    fn blame_harm(&self, state: &Candidate, addresses: &BTreeSet<&str>, round: usize, setback: &mut Setback) {
        let Some(last) = round.checked_sub(1) else { return };
        if harm::breaks_configuration(&self.runner.original, &state.variant) {
            return setback.refuted.extend(state.latest(last));
        }
        let places = |steps: &[Step]| -> Vec<Path> {
            steps.iter().flat_map(|it| &it.remedy.edits).flat_map(Edit::places).map(|it| it.loose()).collect()
        };
        let anywhere: BTreeSet<Path> = state.remedies.values().flat_map(|steps| places(steps)).collect();
        let mut is_bystander_harmed = false;
        for address in self.runner.touched(&state.variant) {
            match state.remedies.get(address).filter(|_| addresses.contains(address)) {
                Some(steps) => {
                    let edits: Vec<&Edit> = steps.iter().flat_map(|step| &step.remedy.edits).collect();
                    if let Some(path) = harm::to_fixed(self.runner, &state.variant, address, &anywhere, &edits) {
                        setback
                            .refuted
                            .extend(culprit(steps, &path).map(|step| (address.to_owned(), key(&step.remedy))));
                    }
                }
                None => is_bystander_harmed |= harm::to_bystander(self.runner, &state.variant, address, &anywhere),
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

    fn fix_resource(
        &self,
        round: Round<'_>,
        writer: &mut Writer<'_>,
        steps: &mut Vec<(String, Step)>,
        setback: &mut Setback,
    ) {
        let Round { goal, state, address, trial, .. } = round;
        let taken = state.remedies.get(address).map_or(&[][..], Vec::as_slice);
        let by_cause: HashMap<_, _> = taken.iter().map(|step| (&step.cause, step)).collect();
        for finding in trial.findings.iter().filter(|finding| goal.wants(finding)) {
            let name = (finding.cause, finding.path.loose());
            if let Some(step) = by_cause.get(&name) {
                setback.refuted.push((address.to_owned(), key(&step.remedy)));
                continue;
            }
            match self.write_first(&round, finding, writer) {
                Some((remedy, Written::Done { is_shared })) => {
                    let has_alternative = finding.remedies.iter().any(|other| other.approach != remedy.approach);
                    steps.push((
                        address.to_owned(),
                        Step { cause: name, remedy: remedy.clone(), is_shared, has_alternative, round: round.number },
                    ));
                }
                Some(_) => {}
                // A silent cause that nothing fixes may stay.
                None if !finding.is_trouble() => {}
                None => {
                    match culprit(taken, &name.1) {
                        Some(step) => setback.refuted.push((address.to_owned(), key(&step.remedy))),
                        None => setback.unfixable.push(address.to_owned()),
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
        finding: &'c Finding,
        writer: &mut Writer<'_>,
    ) -> Option<(&'c Remedy, Written)> {
        let resource = round.state.variant.resources.get(round.address)?;
        let mut remedies: Vec<&Remedy> =
            finding.remedies.iter().filter(|remedy| !self.has_refuted(round.address, remedy)).collect();
        remedies.sort_by_key(|remedy| round.goal.avoided.contains(&remedy.approach));
        remedies
            .into_iter()
            .map(|remedy| (remedy, writer.write(resource, remedy)))
            .find(|(_, written)| !matches!(written, Written::Never))
    }

    /// Whether a plan that failed now passes, and the apply fails somewhere that the edits have not been.
    fn is_further(&self, round: &Round<'_>) -> bool {
        let failed_plan = self
            .runner
            .trial(&self.runner.original, round.address)
            .is_some_and(|old| old.run.outcome() == Outcome::PlanFailed);
        let edited = || round.state.remedies.get(round.address).into_iter().flatten().map(|step| &step.cause.1);
        let is_elsewhere =
            |finding: &Finding| !finding.is_trouble() || !edited().any(|path| finding.path.loose().starts_with(path));
        failed_plan && round.trial.run.reached_apply && round.trial.findings.iter().all(is_elsewhere)
    }
}

/// One resource in one round.
struct Round<'a> {
    goal: Goal<'a>,
    number: usize,
    state: &'a Candidate,
    address: &'a str,
    trial: &'a Trial,
}

impl Candidate {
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
