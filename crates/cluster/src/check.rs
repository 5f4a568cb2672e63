//! What came of one CEL rule at one place, and its step in the trace.

use morphscope_cty::Path;
use morphscope_schema::CelRule;
use morphscope_trace::words::{clipped, code, count, place};
use morphscope_trace::{Effect, Event, Rule, Stage};

#[derive(Clone, Debug, PartialEq)]
pub struct RuleCheck {
    pub rule: CelRule,
    /// Where `self` is.
    pub path: Path,
    pub result: RuleResult,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RuleResult {
    /// It holds here, and at so many more places that have no check of their own.
    Passed {
        elsewhere: usize,
    },
    /// It compares with an old value, and there is none.
    Skipped,
    /// It does not hold, but the update leaves the value as it was.
    Ratcheted,
    Failed(Box<RuleFailure>),
    /// With a clause that says why.
    NotEvaluated(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RuleFailure {
    /// The cause in the server's refusal.
    pub field: String,
    pub message: String,
    /// That field, which the rule's `fieldPath` can put below `self`.
    pub path: Path,
    /// The error that the evaluation ended in, if it did not end in `false`.
    pub error: Option<String>,
    /// The fields that the rule read, set or not.
    pub reads: Vec<Path>,
    /// Whether it compared the value with an old one.
    pub is_transition: bool,
}

impl RuleCheck {
    pub fn failure(&self) -> Option<&RuleFailure> {
        if let RuleResult::Failed(failure) = &self.result { Some(failure) } else { None }
    }

    /// The rule on one line, as code.
    pub fn quoted(&self) -> String {
        code(clipped(self.rule.rule.split_whitespace().collect::<Vec<_>>().join(" "), 200))
    }

    pub(crate) fn event(&self) -> Event {
        let subject = format!("The rule {} on {}", self.quoted(), place(&self.path));
        let (rule, effect, predicate) = match &self.result {
            RuleResult::Passed { elsewhere: 0 } => (Rule::CelPassed, Effect::Kept, "holds.".into()),
            RuleResult::Passed { elsewhere } => {
                (Rule::CelPassed, Effect::Kept, format!("holds, as it does in {}.", count(*elsewhere, "more place")))
            }
            RuleResult::Skipped => {
                (Rule::CelSkipped, Effect::Kept, "is skipped: there is no old value to compare with.".into())
            }
            RuleResult::Ratcheted => {
                let predicate =
                    "does not hold. The API server allows that, since the update does not change the value.";
                (Rule::CelRatcheted, Effect::Warning, predicate.into())
            }
            RuleResult::NotEvaluated(why) => {
                (Rule::CelNotEvaluated, Effect::Warning, format!("was not evaluated: {why}."))
            }
            RuleResult::Failed(failure) => {
                let verb = if failure.error.is_some() { "ends in an error" } else { "does not hold" };
                let predicate = format!("{verb}, so the API server refuses the request. {}", failure.message);
                (Rule::Refused, Effect::Failure, predicate)
            }
        };
        let path = self.failure().map_or(&self.path, |failure| &failure.path).clone();
        Event::new(Stage::Cluster, rule, path, format!("{subject} {predicate}")).effect(effect).schema(self.rule.span)
    }
}
