//! What a plan says will happen to one resource instance.

use std::fmt;

/// Displays as Terraform names it in error messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NoOp,
    Create,
    Read,
    Update,
    DeleteThenCreate,
    CreateThenDelete,
    Delete,
    Forget,
    CreateThenForget,
    ForgetThenCreate,
}

const SPELLINGS: [(Action, &str, &[&str]); 10] = [
    (Action::NoOp, "NoOp", &["no-op"]),
    (Action::Create, "Create", &["create"]),
    (Action::Read, "Read", &["read"]),
    (Action::Update, "Update", &["update"]),
    (Action::DeleteThenCreate, "DeleteThenCreate", &["delete", "create"]),
    (Action::CreateThenDelete, "CreateThenDelete", &["create", "delete"]),
    (Action::Delete, "Delete", &["delete"]),
    (Action::Forget, "Forget", &["forget"]),
    (Action::CreateThenForget, "CreateThenForget", &["create", "forget"]),
    (Action::ForgetThenCreate, "ForgetThenCreate", &["forget", "create"]),
];

impl Action {
    /// Reads the `actions` of plan JSON.
    pub fn from_words(words: &[&str]) -> Option<Action> {
        SPELLINGS.iter().find(|spelling| spelling.2 == words).map(|spelling| spelling.0)
    }

    /// Reads the name that error messages use.
    pub fn from_name(name: &str) -> Option<Action> {
        SPELLINGS.iter().find(|spelling| spelling.1 == name).map(|spelling| spelling.0)
    }

    /// The `actions` of plan JSON.
    pub fn words(self) -> &'static [&'static str] {
        SPELLINGS[self as usize].2
    }

    pub fn is_replace(self) -> bool {
        self.words().len() == 2
    }
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(SPELLINGS[*self as usize].1)
    }
}
