//! Replaying edited configurations, against the cluster that the scenario shows, within a budget.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use morphscope_cluster::Patch;
use morphscope_config::File;

use super::observed;
use crate::causes::{Case, Cause, diagnose};
use crate::evidence::{Evidence, Resource};
use crate::run::Run;
use crate::{Analyzer, NextPlan, Role, Scenario};

/// A replay costs one for each resource and for each 4 KB of configuration. This is what all of them may cost,
/// though every scenario gets the fewest that a fix and its alternative take, which keeps the whole linear.
const BUDGET: usize = 400;
const REPLAYS: std::ops::RangeInclusive<usize> = 4..=60;

pub(super) struct Bench<'a> {
    analyzer: &'a Analyzer,
    /// The resources that the user chose, as they were diagnosed.
    pub chosen: BTreeMap<&'a str, (&'a Resource, &'a [Cause])>,
    /// What a pasted response shows the cluster to do. It stands in for that response, which answered the old request.
    webhooks: HashMap<&'a str, Patch>,
    pub original: Rc<World>,
    replays_left: Cell<usize>,
    needs: RefCell<Vec<String>>,
}

/// One version of the configuration, with all its resources, chosen or not.
pub(super) struct World {
    pub scenario: Scenario,
    pub evidence: Evidence,
    pub resources: BTreeMap<String, Resource>,
    pub files: Vec<File>,
    trials: RefCell<HashMap<String, Rc<Trial>>>,
}

pub(super) struct Trial {
    pub run: Run,
    pub causes: Vec<Cause>,
}

impl Trial {
    pub fn settles(&self) -> bool {
        settles(&self.run)
    }
}

pub(super) fn settles(run: &Run) -> bool {
    run.next.as_ref().is_some_and(|next| next.verdict == NextPlan::NoChanges)
}

impl<'a> Bench<'a> {
    pub fn new(
        analyzer: &'a Analyzer,
        scenario: &Scenario,
        evidence: &'a Evidence,
        diagnoses: &'a [Vec<Cause>],
    ) -> Bench<'a> {
        let diagnosed = evidence.resources.iter().zip(diagnoses);
        let chosen: BTreeMap<_, _> =
            diagnosed.map(|(resource, causes)| (&*resource.address, (resource, &causes[..]))).collect();
        let pasted = evidence.resources.iter().filter(|resource| resource.response.is_some());
        let webhooks = pasted.filter_map(|resource| {
            let run = Run::of(analyzer, evidence, resource, evidence.version, false);
            Some((&*resource.address, observed::as_webhook(run.request.as_ref()?, run.answer.as_ref()?)))
        });
        let webhooks = webhooks.collect();
        let whole = Scenario { resource: None, ..scenario.clone() };
        let original = match scenario.resource {
            Some(_) => World::new(analyzer, Evidence::gather(analyzer, &whole, true), whole),
            None => World::new(analyzer, evidence.clone(), whole),
        };
        let cost = 1 + original.resources.len() + original.bytes() / 4096;
        let replays_left = Cell::new((BUDGET / cost).clamp(*REPLAYS.start(), *REPLAYS.end()));
        Bench { analyzer, chosen, webhooks, original: Rc::new(original), replays_left, needs: RefCell::default() }
    }

    /// `None` once the budget is spent.
    pub fn edited(&self, world: &World, texts: &BTreeMap<String, String>) -> Option<Rc<World>> {
        self.replays_left.set(self.replays_left.get().checked_sub(1)?);
        let scenario = world.scenario.clone().with_texts(texts);
        Some(Rc::new(World::new(self.analyzer, Evidence::gather(self.analyzer, &scenario, true), scenario)))
    }

    pub fn trial(&self, world: &World, address: &str) -> Option<Rc<Trial>> {
        if let Some(trial) = world.trials.borrow().get(address) {
            return Some(trial.clone());
        }
        let trial = Rc::new(self.replay(world, self.resource(world, address)?));
        world.trials.borrow_mut().insert(address.to_owned(), trial.clone());
        Some(trial)
    }

    /// A resource of a world, with what the cluster was seen to hold for it.
    pub fn resource(&self, world: &World, address: &str) -> Option<Resource> {
        let mut resource = world.resources.get(address)?.clone();
        if let Some((chosen, _)) = self.chosen.get(address) {
            resource.live.clone_from(&chosen.live);
            resource.response = chosen.response.clone().filter(|_| !self.stands_in(address));
        }
        Some(resource)
    }

    pub fn replay(&self, world: &World, resource: Resource) -> Trial {
        let patched = self
            .webhooks
            .get(&*resource.address)
            .map(|patch| Evidence { webhook: Some(patch.clone()), ..world.evidence.clone() });
        let evidence = patched.as_ref().unwrap_or(&world.evidence);
        let mut run = Run::of(self.analyzer, evidence, &resource, evidence.version, true);
        let causes = diagnose(&Case::new(&world.scenario, evidence, &resource, &run));
        self.needs.borrow_mut().append(&mut run.needs);
        run.events = Vec::new();
        Trial { run, causes }
    }

    /// Whether a webhook stands in for this resource's pasted response.
    pub fn stands_in(&self, address: &str) -> bool {
        self.webhooks.contains_key(address)
    }

    /// The resources whose arguments an edit has changed. No other can run differently.
    pub fn touched<'b>(&self, world: &'b World) -> BTreeSet<&'b str> {
        let is_touched = |resource: &&Resource| {
            self.original
                .resources
                .get(&resource.address)
                .is_none_or(|old| old.at_plan != resource.at_plan || old.at_apply != resource.at_apply)
        };
        world.resources.values().filter(is_touched).map(|resource| &*resource.address).collect()
    }

    pub fn needs(&self) -> Vec<String> {
        self.needs.take()
    }
}

impl World {
    fn new(analyzer: &Analyzer, mut evidence: Evidence, scenario: Scenario) -> World {
        let resources = evidence.resources.drain(..).map(|resource| (resource.address.clone(), resource)).collect();
        evidence.addresses = Vec::new();
        let files = scenario
            .sources(Role::Config)
            .map(|source| analyzer.cache.files.get(&source, morphscope_config::parse))
            .collect();
        World { scenario, evidence, resources, files, trials: RefCell::default() }
    }

    pub fn bytes(&self) -> usize {
        self.files.iter().map(|file| file.source().text.len()).sum()
    }
}
