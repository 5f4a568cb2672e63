//! Why a data source is not read until apply.
//!
//! The classic reason is a module's `depends_on`. While anything that it names has a change pending, Terraform puts off
//! reading every data source in the module. A replay knows the reason. A plan only hints at it.

use morphscope_config::{Wait, WaitsFor};
use morphscope_cty::Path;
use morphscope_terraform::read::ResourceChange;
use morphscope_terraform::{Address, Mode};
use morphscope_trace::words::{code, list};

use super::chain::{Chain, FirstCause};
use super::context::{Context, Modules, names};
use super::follow::MAX_LINKS;
use super::outline::referred;

impl Context<'_> {
    pub fn why_deferred(&self, read: &ResourceChange, depth: usize) -> Chain {
        let (address, name) = (&read.address, code(&read.address));
        let by_argument = || {
            let (chain, source) = self.unknown_at(address, &Path::root(), depth)?;
            let sentence = format!("{name} takes {} as an argument, so it is not read until apply.", code(source.text));
            Some(Chain { stand_in: None, ..chain }.then_at(sentence, source.span))
        };
        if let Some(wait) = self.record(address).and_then(|record| record.waits.first()) {
            let own = || {
                Chain::shown(FirstCause::of_wait(address, wait), wait.sentence(&address.to_string()), Some(wait.span))
            };
            return matches!(wait.waits_for, WaitsFor::UnknownArgument(_))
                .then(by_argument)
                .flatten()
                .unwrap_or_else(own);
        }
        let is_waiting = read.reason.as_deref() != Some("read_because_config_unknown");
        let block = self.outline.resource(address);
        if let Some(chain) = self.module_depends_on(&address.modules).filter(|_| is_waiting) {
            let sentence = format!("So {name}, like every data source in the module, is not read until apply.");
            return Chain { is_shown: true, ..chain }.then_at(sentence, block.map(|it| it.span));
        }
        if let Some(chain) = by_argument() {
            return chain;
        }
        let argument = block.and_then(|it| it.body.attribute("depends_on"));
        let written = argument.iter().flat_map(|it| it.value.references()).map(|(text, _)| text).collect();
        let own = self.planned_configuration(address).map_or(written, |it| it.depends_on.clone());
        let references = self.references(address, &Path::root()).into_iter();
        let mut direct = references.filter(|it| referred(&it.text).is_some_and(|(it, _)| it.mode == Mode::Managed));
        let direct = direct.find_map(|it| Some((self.pending_in(&address.modules, &it.text)?, it.span)));
        // A plan that is shown to people does not say whose `depends_on` it is. In a module, it is nearly always the module's.
        let is_open = block.is_none() && self.module(&address.modules).is_none_or(|module| module.resources.is_empty());
        let (first_cause, why, span) = match direct {
            _ if !is_waiting => (FirstCause::Other, "one of its arguments is unknown".to_owned(), None),
            _ if !own.is_empty() => {
                let why = format!("its `depends_on` names {}, with changes pending", list(own.iter().map(code)));
                (FirstCause::DependsOn(address.clone()), why, argument.map(|it| it.span()))
            }
            Some((pending, span)) => (
                FirstCause::PendingReference,
                format!("it refers to {}, which has a change pending", code(&pending.address)),
                span,
            ),
            None => {
                let cause = if is_open { in_module(address) } else { FirstCause::Other };
                (cause, "it depends on a resource or a module with changes pending".to_owned(), None)
            }
        };
        Chain::shown(
            first_cause,
            format!("{name} is not read until apply, because {why}."),
            span.or(block.map(|it| it.span)),
        )
    }

    /// The outermost `depends_on` of a module call around a resource.
    pub fn module_depends_on(&self, modules: &Modules) -> Option<Chain> {
        (0..modules.len()).find_map(|level| {
            let (parents, name, calls) = (&modules[..level], &modules[level].0, names(&modules[..=level]));
            let planned = self.module(parents).and_then(|module| module.calls.get(name));
            let written = self.outline.call(&calls).and_then(|call| call.body.attribute("depends_on"));
            let (named, pending) = match planned {
                Some(call) => {
                    let pending = call.depends_on.iter().find_map(|target| self.pending_in(parents, target))?;
                    let words = format!(", and {} has a change pending", code(&pending.address));
                    (format!("[{}]", call.depends_on.join(", ")), words)
                }
                None => (self.outline.text(written?.value.span), String::new()),
            };
            let argument = code(format!("depends_on = {}", named));
            let link = format!("{} has {argument}{pending}.", code(format!("module.{name}")));
            let chain = Chain::shown(FirstCause::ModuleDependsOn(calls), link, written.map(|it| it.span()));
            Some(Chain { is_shown: planned.is_some(), ..chain })
        })
    }

    /// With no plan to show it, why a data source would be read late.
    pub(super) fn suspect_deferral(&self, address: &Address) -> Chain {
        let name = code(address.local());
        if let Some(chain) = self.module_depends_on(&address.modules) {
            return chain.then(format!("While that has a change pending, {name} is not read until apply."));
        }
        let own = self.outline.resource(address).and_then(|block| block.body.attribute("depends_on"));
        let (why, first_cause) = match (own, address.modules.last()) {
            (Some(own), _) => {
                (format!("its own {}", code(self.outline.text(own.span()))), FirstCause::DependsOn(address.clone()))
            }
            (None, Some((module, _))) => (
                format!("a `depends_on` on {} or on a module around it", code(format!("module.{module}"))),
                in_module(address),
            ),
            (None, None) => ("a reference to something with a change pending".to_owned(), FirstCause::Other),
        };
        let link = format!("{name} was probably not read until apply. The usual reason is {why}.");
        Chain { first_cause, ..Chain::default() }.then_at(link, own.map(|it| it.span()))
    }

    /// The deferral of a data source in a resource's own module, for when references are not to be had.
    pub fn deferral_beside(&self, address: &Address) -> Option<Chain> {
        self.changes_in(&address.modules, Mode::Data).next().map(|read| self.why_deferred(read, MAX_LINKS - 2))
    }
}

fn in_module(address: &Address) -> FirstCause {
    if address.modules.is_empty() { FirstCause::Other } else { FirstCause::ModuleDependsOn(address.module_path()) }
}

impl FirstCause {
    pub fn of_wait(read: &Address, wait: &Wait) -> FirstCause {
        match &wait.waits_for {
            WaitsFor::UnknownArgument(_) | WaitsFor::Condition => FirstCause::Other,
            WaitsFor::ModuleDependsOn(module) => {
                let depth = Address::parse(&format!("{module}.a.b")).map_or(0, |inside| inside.modules.len());
                FirstCause::ModuleDependsOn(read.module_path().into_iter().take(depth).collect())
            }
            WaitsFor::DependsOn => FirstCause::DependsOn(read.clone()),
            WaitsFor::Reference => FirstCause::PendingReference,
        }
    }
}
