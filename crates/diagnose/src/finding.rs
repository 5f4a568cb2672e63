//! One cause at one place.

use morphscope_cty::Path;
use morphscope_report::{Certainty, Fix, Owner, build};
use morphscope_syntax::Span;

use crate::cause::{Cause, issue_address};
use crate::remedy::Remedy;

/// What a cause does to a run, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Fatal,
    /// The apply succeeds, and the next plan has changes or fails.
    Unsettling,
    /// Something is lost or ignored, and nothing says so.
    Silent,
    /// Worth knowing, and not wrong.
    Remark,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub cause: &'static Cause,
    pub owner: Owner,
    pub weight: Weight,
    pub certainty: Certainty,
    pub path: Path,
    /// Other places of the manifest that the cause looks at, with all that they hold.
    pub(crate) reads: Vec<Path>,
    /// The made-up values or the catalogue's copy that it depends on, as a clause that can follow "if".
    pub condition: Option<String>,
    /// A clause, fit to follow "Apply fails: ".
    pub title: String,
    /// Where there is more to say than the cause's own explanation.
    pub(crate) explanation: Option<String>,
    pub evidence: Vec<String>,
    pub releases: Option<String>,
    /// One of the cause's issues.
    issue: Option<u32>,
    /// The address of another project's code that shows the cause, or of a known issue.
    pub(crate) source: Option<&'static str>,
    pub span: Option<Span>,
    pub step: Option<usize>,
    /// The narrowest first. They are guesses until a run has tried them, and then become fixes.
    pub(crate) remedies: Vec<Remedy>,
    pub fixes: Vec<Fix>,
    pub advice: Vec<String>,
}

impl Finding {
    /// A fatal, certain finding.
    pub fn new(cause: &'static Cause, path: &Path, title: impl Into<String>) -> Finding {
        Finding {
            cause,
            owner: cause.owner,
            weight: Weight::Fatal,
            certainty: Certainty::Certain,
            path: path.clone(),
            reads: Vec::new(),
            condition: None,
            title: title.into(),
            explanation: None,
            evidence: Vec::new(),
            releases: None,
            issue: None,
            source: None,
            span: None,
            step: None,
            remedies: Vec::new(),
            fixes: Vec::new(),
            advice: Vec::new(),
        }
    }

    /// A verdict such as "Apply fails", with this as its cause. It is for a cause that no replay has shown.
    pub fn headline(&self, verdict: &str) -> String {
        match self.certainty {
            Certainty::Certain => format!("{verdict}: {}.", self.title),
            Certainty::Likely => format!("{verdict}, probably because {}.", self.title),
            _ => format!("{verdict}. A guess: {}.", self.title),
        }
    }

    pub fn to_report(&self) -> morphscope_report::Finding {
        build!(morphscope_report::Finding {
            cause: self.cause.id.to_owned(),
            path: self.path.to_string(),
            title: self.full_title(),
            explanation: self.explanation.as_deref().unwrap_or(self.cause.explanation).to_owned(),
            owner: self.owner,
            certainty: self.certainty,
            fatal: self.is_fatal(),
            evidence: self.evidence.clone(),
            releases: self.releases.clone(),
            upstream: self.source.map(str::to_owned).or(self.issue.map(issue_address)),
            span: self.span,
            step: self.step,
            fixes: self.fixes.clone(),
            advice: self.advice.clone(),
        })
    }

    /// It keeps the run from applying cleanly and staying so.
    pub fn is_trouble(&self) -> bool {
        self.weight <= Weight::Unsettling && self.condition.is_none()
    }

    pub fn is_fatal(&self) -> bool {
        self.weight == Weight::Fatal && self.condition.is_none()
    }

    /// The title, after its condition.
    pub fn full_title(&self) -> String {
        self.condition
            .as_ref()
            .map_or_else(|| self.title.clone(), |condition| format!("if {condition}, {}", self.title))
    }

    pub(crate) fn reading(mut self, paths: impl IntoIterator<Item = Path>) -> Finding {
        self.reads.extend(paths);
        self
    }

    /// Gives it the cause's other owner, if that holds here.
    pub fn of_other_owner(self, holds: bool) -> Finding {
        Finding { owner: self.cause.other_owner.filter(|_| holds).map_or(self.owner, |(owner, _)| owner), ..self }
    }

    pub fn with_certainty(self, certainty: Certainty) -> Finding {
        Finding { certainty, ..self }
    }

    pub fn at(self, path: &Path) -> Finding {
        Finding { path: path.clone(), ..self }
    }

    pub fn weighing(self, weight: Weight) -> Finding {
        Finding { weight, ..self }
    }

    pub fn explained(self, explanation: impl Into<String>) -> Finding {
        Finding { explanation: Some(explanation.into()), ..self }
    }

    pub fn shown_by(mut self, sentence: impl Into<Option<String>>) -> Finding {
        self.evidence.extend(sentence.into());
        self
    }

    pub fn on_releases(self, releases: impl Into<String>) -> Finding {
        Finding { releases: Some(releases.into()), ..self }
    }

    pub fn reported_as(self, issue: impl Into<Option<u32>>) -> Finding {
        let issue = issue.into();
        debug_assert!(issue.is_none_or(|issue| self.cause.issues.contains(&issue)), "{} lacks an issue", self.cause.id);
        Finding { issue, ..self }
    }

    pub fn written_at(self, span: Option<Span>) -> Finding {
        Finding { span, ..self }
    }

    pub fn at_step(self, step: Option<usize>) -> Finding {
        Finding { step, ..self }
    }

    pub(crate) fn fixed_by(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Finding {
        self.remedies.extend(remedies);
        self
    }

    pub fn advising(mut self, advice: impl Into<String>) -> Finding {
        self.advice.push(advice.into());
        self
    }

    pub fn advising_any(mut self, advice: Option<String>) -> Finding {
        self.advice.extend(advice);
        self
    }
}
