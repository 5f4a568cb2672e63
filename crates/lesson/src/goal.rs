//! What a fix has to do. Every goal is about a replay, and none about the text.

use serde::{Deserialize, Serialize};

use crate::Lesson;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    pub kind: GoalKind,
    /// The path of a field or, for `With`, a reference.
    pub subject: String,
    /// JSON, or plain text for a string. For `With`, as for `--assume`.
    pub value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GoalKind {
    /// No goal itself: those after it are tried with this value.
    With,
    Sends,
    Includes,
    Omits,
    Stores,
    Computes,
    Knows,
}

/// One replay of an answer, which must apply and settle.
#[derive(Default)]
pub struct Trial<'a> {
    pub values: Vec<&'a Goal>,
    pub goals: Vec<&'a Goal>,
}

/// How an answer did in one trial.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrialMarks {
    /// Such as "With `var.env` as `[]`". Empty for the case as it is.
    pub values: String,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub goal: String,
    pub is_met: bool,
    /// What happens instead. Empty where an earlier mark tells that.
    pub why: String,
}

impl GoalKind {
    pub const ALL: [GoalKind; 7] = [
        GoalKind::Sends,
        GoalKind::Includes,
        GoalKind::Omits,
        GoalKind::Stores,
        GoalKind::Computes,
        GoalKind::Knows,
        GoalKind::With,
    ];

    /// Its key in the Markdown, and what follows its subject in a sentence.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            GoalKind::With => ("With", "is tried as"),
            GoalKind::Sends => ("Sends", "is sent as"),
            GoalKind::Includes => ("Includes", "includes"),
            GoalKind::Omits => ("Omits", "is not sent"),
            GoalKind::Stores => ("Stores", "ends up in the cluster as"),
            GoalKind::Computes => ("Computes", "is left to the cluster to decide"),
            GoalKind::Knows => ("Knows", "is known while planning"),
        }
    }

    pub fn has_value(self) -> bool {
        !matches!(self, GoalKind::Omits | GoalKind::Computes | GoalKind::Knows)
    }
}

impl Goal {
    pub fn sentence(&self) -> String {
        let value = if self.kind.has_value() { format!(" `{}`", self.value) } else { String::new() };
        format!("`{}` {}{value}", self.subject, self.kind.words().1)
    }
}

impl Lesson {
    /// The case as it is, and then one for each run of `With`.
    pub fn trials(&self) -> Vec<Trial<'_>> {
        let (mut trials, mut trial) = (Vec::new(), Trial::default());
        for goal in &self.goals {
            if goal.kind != GoalKind::With {
                trial.goals.push(goal);
                continue;
            }
            let is_set = trial.values.iter().any(|value| value.subject == goal.subject);
            if trial.values.is_empty() || !trial.goals.is_empty() || is_set {
                trials.push(std::mem::take(&mut trial));
            }
            trial.values.push(goal);
        }
        trials.push(trial);
        trials
    }
}
