//! The refusals that manifests commonly meet. The real server has thousands of rules. One that is missing here
//! lets a request pass, so a rule is written only as strictly as the server is known to be.

mod container;
mod network;
mod objects;
mod pod;
mod probed;
mod storage;
mod update;
mod workload;

use std::collections::HashSet;

use morphscope_schema::Kubernetes;
use serde_json::Value as Json;

use super::BuiltIn;
use super::site::Site;
use crate::metadata;
use crate::names::{self, NameRule};
use crate::pointer::{self, Lenient};
use crate::refusal::Faults;
use crate::scalar::Quantity;

pub fn check(kind: &BuiltIn, faults: &mut Faults) {
    let mut patterns = probed::Patterns::default();
    let mut pending = vec![kind.root_site()];
    while let Some(site) = pending.pop() {
        let value = faults.at(&site.pointer);
        pending.extend(site.children(value).into_iter().rev());
        let mut here = Check { faults, site: &site, value, kind: kind.kind(), release: kind.apply.schemas.kubernetes };
        probed::check(&mut here, site.facts(kind.part), &mut patterns);
        for rules in [container::check, pod::check, workload::check, network::check, storage::check, objects::check] {
            rules(&mut here);
        }
    }
    update::check(kind.kind(), faults);
}

/// One struct under validation. A `field` is a path below it, such as `selector/matchLabels`.
struct Check<'a, 'b> {
    faults: &'a mut Faults<'b>,
    site: &'a Site<'a>,
    value: &'b Json,
    release: Kubernetes,
    /// The kind of the whole object.
    kind: &'a str,
}

impl<'b> Check<'_, 'b> {
    fn place(&self, field: &str) -> String {
        if field.is_empty() { self.site.pointer.clone() } else { self.site.field(field) }
    }

    fn at(&self, field: &str) -> &'b Json {
        self.value.at(&format!("/{field}"))
    }

    fn has(&self, field: &str) -> bool {
        self.at(field).is_set() && *self.at(field) != ""
    }

    fn require(&mut self, field: &str, detail: &str) {
        if !self.has(field) {
            self.faults.required(&self.place(field), detail);
        }
    }

    fn require_all(&mut self, fields: &[&str]) {
        fields.iter().for_each(|field| self.require(field, ""));
    }

    fn forbid(&mut self, field: &str, detail: &str) {
        if self.has(field) {
            self.faults.forbidden(&self.place(field), detail);
        }
    }

    fn invalid_if(&mut self, broken: bool, field: &str, detail: &str) {
        if broken {
            self.faults.invalid(&self.place(field), detail);
        }
    }

    fn one_of(&mut self, field: &str, words: &[&str]) {
        if !words.contains(&self.at(field).text()) {
            self.faults.unsupported(&self.place(field), words);
        }
    }

    fn name(&mut self, field: &str, rule: NameRule) {
        let place = self.place(field);
        metadata::check_text(self.faults, &place, rule);
    }

    fn labels(&mut self, field: &str) {
        let place = self.place(field);
        metadata::check_labels(self.faults, &place);
    }

    /// The fields among these that are set.
    fn set_among<'f>(&self, fields: &[&'f str]) -> Vec<&'f str> {
        fields.iter().copied().filter(|field| self.has(field)).collect()
    }

    /// No two elements of the list may share a value for `key`.
    fn unique(&mut self, list: &str, key: &str) {
        let mut seen = HashSet::new();
        for (index, element) in self.at(list).items().iter().enumerate() {
            if element[key].is_set() && !seen.insert(element[key].to_string()) {
                self.faults.duplicate(&format!("{}/{key}", pointer::item(&self.place(list), index)), &element[key]);
            }
        }
    }

    /// A port by number or by name.
    fn port(&mut self, field: &str) {
        match self.at(field) {
            Json::String(_) => self.name(field, names::port_name),
            number => self.invalid_if(!(1..=65535).contains(&number.integer()), field, PORT_RANGE),
        }
    }

    /// A count of Pods or a share of them, if it is set.
    fn count_or_percent(&mut self, field: &str, is_capped: bool) {
        const PERCENT: &str = "a valid percent string must be a numeric string followed by an ending '%' \
            (e.g. '1%',  or '93%', regex used for validation is '[0-9]+%')";
        match self.at(field) {
            Json::String(text) => match text.strip_suffix('%').and_then(|digits| digits.parse::<u64>().ok()) {
                Some(share) => self.invalid_if(is_capped && share > 100, field, "must not be greater than 100%"),
                None => self.invalid_if(true, field, PERCENT),
            },
            number => self.invalid_if(number.integer() < 0, field, NOT_NEGATIVE),
        }
    }
}

const PORT_RANGE: &str = "must be between 1 and 65535, inclusive";
const NOT_NEGATIVE: &str = "must be greater than or equal to 0";

/// A quantity in billionths.
fn amount(quantity: &Json) -> Option<i128> {
    Quantity::parse(quantity.as_str()?).map(|quantity| quantity.nanos)
}
