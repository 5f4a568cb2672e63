//! One cause at one place.

use morphscope_cty::Path;
use morphscope_syntax::Span;

use super::Remedy;
use crate::Owner;

/// What a cause does to a run, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    Fatal,
    /// The apply succeeds, and the next plan has changes or fails.
    Unsettling,
    /// Something is lost or ignored, and nothing says so.
    Silent,
    /// Worth knowing, and not wrong.
    Remark,
}

#[derive(Clone, Debug)]
pub(crate) struct Cause {
    pub id: &'static str,
    pub owner: Owner,
    pub weight: Weight,
    pub path: Path,
    /// A clause, fit to follow "Apply fails: ".
    pub title: String,
    pub explanation: String,
    pub evidence: Vec<String>,
    /// For a cause that a sweep of outcomes cannot see.
    pub releases: Option<String>,
    /// The number of the provider's issue.
    pub issue: Option<u32>,
    /// Where it is not the place of the path.
    pub span: Option<Span>,
    pub step: Option<usize>,
    /// The narrowest first. They are guesses until a run has tried them.
    pub remedies: Vec<Remedy>,
    pub advice: Vec<String>,
}

impl Cause {
    pub fn new(id: &'static str, owner: Owner, path: &Path, title: impl Into<String>) -> Cause {
        Cause {
            id,
            owner,
            weight: Weight::Fatal,
            path: path.clone(),
            title: title.into(),
            explanation: String::new(),
            evidence: Vec::new(),
            releases: None,
            issue: None,
            span: None,
            step: None,
            remedies: Vec::new(),
            advice: Vec::new(),
        }
    }

    /// It keeps the run from applying cleanly and staying so.
    pub fn is_trouble(&self) -> bool {
        self.weight <= Weight::Unsettling
    }

    pub fn weighing(self, weight: Weight) -> Cause {
        Cause { weight, ..self }
    }

    pub fn explained(self, explanation: impl Into<String>) -> Cause {
        Cause { explanation: explanation.into(), ..self }
    }

    pub fn shown_by(mut self, sentence: impl Into<Option<String>>) -> Cause {
        self.evidence.extend(sentence.into());
        self
    }

    pub fn on_releases(self, releases: impl Into<String>) -> Cause {
        Cause { releases: Some(releases.into()), ..self }
    }

    pub fn reported_as(self, issue: impl Into<Option<u32>>) -> Cause {
        Cause { issue: issue.into(), ..self }
    }

    pub fn written_at(self, span: Option<Span>) -> Cause {
        Cause { span, ..self }
    }

    pub fn at_step(self, step: Option<usize>) -> Cause {
        Cause { step, ..self }
    }

    pub fn mended_by(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Cause {
        self.remedies.extend(remedies);
        self
    }

    pub fn advising(mut self, advice: impl Into<Option<String>>) -> Cause {
        self.advice.extend(advice.into());
        self
    }
}
