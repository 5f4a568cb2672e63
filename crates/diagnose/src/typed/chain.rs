//! The way from a first cause to a value that is unknown while planning, or that is planned as something it is not.

use morphscope_cty::Path;
use morphscope_syntax::Span;
use morphscope_terraform::Address;

use super::stand_in::StandIn;

#[derive(Clone, Debug, Default)]
pub struct Chain {
    /// From the first cause on.
    pub links: Vec<Link>,
    pub first_cause: FirstCause,
    /// Whether a plan shows it. Otherwise it is what the configuration suggests.
    pub is_shown: bool,
    /// It ends in this, and not in an unknown.
    pub stand_in: Option<StandIn>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub sentence: String,
    pub span: Option<Span>,
}

/// Where a chain can be broken.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum FirstCause {
    #[default]
    Other,
    /// The `depends_on` of the last of these module calls.
    ModuleDependsOn(Vec<String>),
    /// The `depends_on` of this data source.
    DependsOn(Address),
    /// A data source refers to a resource that has a change pending.
    PendingReference,
    /// This attribute is computed by a resource that is created or changed, and is referred to here.
    Computed(Address, Path, Option<Span>),
    /// The call of an impure function.
    Function(Option<Span>),
    /// A known change at this place forces a replacement.
    ForcingChange(Address, Path),
}

impl Chain {
    pub fn shown(first_cause: FirstCause, sentence: String, span: Option<Span>) -> Chain {
        Chain { first_cause, is_shown: true, ..Chain::default() }.then_at(sentence, span)
    }

    #[must_use]
    pub fn then(self, sentence: String) -> Chain {
        self.then_at(sentence, None)
    }

    #[must_use]
    pub fn then_at(mut self, sentence: String, span: Option<Span>) -> Chain {
        self.links.push(Link { sentence, span });
        self
    }

    pub fn sentences(&self) -> Vec<String> {
        self.links.iter().map(|link| link.sentence.clone()).collect()
    }
}
