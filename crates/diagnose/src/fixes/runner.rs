//! Replaying edited configurations, against the cluster that the scenario shows, within a budget.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use morphscope_cluster::Patch;
use morphscope_config::File;
use morphscope_replay::{Cache, Evidence, Resource, Run};
use morphscope_report::{Fix, Role, Scenario, build};

use super::observed;
use crate::case::Case;
use crate::finding::Finding;
use crate::recognise::in_run;

/// A replay costs one for each resource and for each 4 KB of configuration. This is what all of them may cost,
/// though every scenario gets the fewest that a fix and its alternative take, which keeps the whole linear.
const BUDGET: usize = 400;
const REPLAYS: std::ops::RangeInclusive<usize> = 4..=60;

pub(super) struct Runner<'a> {
    cache: &'a Cache,
    /// The resources that the user chose, as they were diagnosed.
    pub chosen: BTreeMap<&'a str, (&'a Resource, &'a [Finding])>,
    /// What a pasted response shows the cluster to do. It stands in for that response, which answered the old request.
    webhooks: HashMap<&'a str, Patch>,
    pub original: Rc<Variant>,
    replays_left: Cell<usize>,
    needs: RefCell<Vec<String>>,
}

/// One version of the configuration, with all its resources, chosen or not.
pub(super) struct Variant {
    pub scenario: Scenario,
    pub evidence: Evidence,
    pub resources: BTreeMap<String, Resource>,
    pub files: Vec<File>,
    trials: RefCell<HashMap<String, Rc<Trial>>>,
}

pub(super) struct Trial {
    pub run: Run,
    pub findings: Vec<Finding>,
}

impl Trial {
    pub fn settles(&self) -> bool {
        self.run.settles()
    }
}

impl<'a> Runner<'a> {
    pub fn new(
        cache: &'a Cache,
        scenario: &Scenario,
        evidence: &'a Evidence,
        diagnoses: &'a [Vec<Finding>],
    ) -> Runner<'a> {
        let diagnosed = evidence.resources.iter().zip(diagnoses);
        let chosen: BTreeMap<_, _> =
            diagnosed.map(|(resource, findings)| (&*resource.address, (resource, &findings[..]))).collect();
        let pasted = evidence.resources.iter().filter(|resource| resource.response.is_some());
        let webhooks = pasted.filter_map(|resource| {
            let run = Run::of(cache, evidence, resource, evidence.version, false);
            Some((&*resource.address, observed::as_webhook(run.request.as_ref()?, run.answer.as_ref()?)))
        });
        let webhooks = webhooks.collect();
        let whole = build!(Scenario { resource: None, ..scenario.clone() });
        let original = match scenario.resource {
            Some(_) => Variant::new(cache, Evidence::gather(cache, &whole, true), whole),
            None => Variant::new(cache, evidence.clone(), whole),
        };
        let cost = 1 + original.resources.len() + original.bytes() / 4096;
        let replays_left = Cell::new((BUDGET / cost).clamp(*REPLAYS.start(), *REPLAYS.end()));
        Runner { cache, chosen, webhooks, original: Rc::new(original), replays_left, needs: RefCell::default() }
    }

    /// `None` once the budget is spent.
    pub fn edited(&self, variant: &Variant, files: BTreeMap<String, String>) -> Option<Rc<Variant>> {
        self.replays_left.set(self.replays_left.get().checked_sub(1)?);
        let scenario = variant.scenario.clone().with_fix(&build!(Fix { files }));
        Some(Rc::new(Variant::new(self.cache, Evidence::gather(self.cache, &scenario, true), scenario)))
    }

    pub fn trial(&self, variant: &Variant, address: &str) -> Option<Rc<Trial>> {
        if let Some(trial) = variant.trials.borrow().get(address) {
            return Some(trial.clone());
        }
        let trial = Rc::new(self.replay(variant, self.resource(variant, address)?));
        variant.trials.borrow_mut().insert(address.to_owned(), trial.clone());
        Some(trial)
    }

    /// A resource of a variant, with what the cluster was seen to hold for it.
    pub fn resource(&self, variant: &Variant, address: &str) -> Option<Resource> {
        let mut resource = variant.resources.get(address)?.clone();
        if let Some((chosen, _)) = self.chosen.get(address) {
            resource.live.clone_from(&chosen.live);
            resource.is_known_to_fail = chosen.is_known_to_fail;
            resource.response = chosen.response.clone().filter(|_| !self.replaces_response(address));
        }
        Some(resource)
    }

    pub fn replay(&self, variant: &Variant, resource: Resource) -> Trial {
        let patched = self
            .webhooks
            .get(&*resource.address)
            .map(|patch| Evidence { webhook: Some(patch.clone()), ..variant.evidence.clone() });
        let evidence = patched.as_ref().unwrap_or(&variant.evidence);
        let mut run = Run::of(self.cache, evidence, &resource, evidence.version, true);
        let findings = in_run(&Case::new(self.cache, &variant.scenario, evidence, &resource, &run));
        self.needs.borrow_mut().append(&mut run.needs);
        run.events = Vec::new();
        Trial { run, findings }
    }

    /// Whether a webhook stands in for this resource's pasted response.
    pub fn replaces_response(&self, address: &str) -> bool {
        self.webhooks.contains_key(address)
    }

    /// The resources whose arguments an edit has changed. No other can run differently.
    pub fn touched<'b>(&self, variant: &'b Variant) -> BTreeSet<&'b str> {
        let is_touched = |resource: &&Resource| {
            self.original
                .resources
                .get(&resource.address)
                .is_none_or(|old| old.at_plan != resource.at_plan || old.at_apply != resource.at_apply)
        };
        variant.resources.values().filter(is_touched).map(|resource| &*resource.address).collect()
    }

    pub fn needs(&self) -> Vec<String> {
        self.needs.take()
    }
}

impl Variant {
    fn new(cache: &Cache, mut evidence: Evidence, scenario: Scenario) -> Variant {
        let resources = evidence.resources.drain(..).map(|resource| (resource.address.clone(), resource)).collect();
        evidence.addresses = Vec::new();
        let files = cache.files(&scenario, Role::Config);
        Variant { scenario, evidence, resources, files, trials: RefCell::default() }
    }

    pub fn bytes(&self) -> usize {
        self.files.iter().map(|file| file.source().text.len()).sum()
    }
}
