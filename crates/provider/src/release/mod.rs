//! The provider's releases, and what tells them apart.

mod behaviour;
mod constraint;

use std::fmt;

pub use behaviour::{Behaviour, Change, Changes};
pub use constraint::{Constraint, ConstraintError};

/// A release's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Version(pub u32, pub u32, pub u32);

/// For each minor release in order: its major and minor numbers, and its last patch.
#[rustfmt::skip]
const MINORS: &[(u32, u32, u32)] = &[
    (2, 4, 1), (2, 5, 1), (2, 6, 1), (2, 7, 1), (2, 8, 0), (2, 9, 0), (2, 10, 0), (2, 11, 0), (2, 12, 1), (2, 13, 1),
    (2, 14, 0), (2, 15, 0), (2, 16, 1), (2, 17, 0), (2, 18, 1), (2, 19, 0), (2, 20, 0), (2, 21, 1), (2, 22, 0),
    (2, 23, 0), (2, 24, 0), (2, 25, 2), (2, 26, 0), (2, 27, 0), (2, 28, 1), (2, 29, 0), (2, 30, 0), (2, 31, 0),
    (2, 32, 0), (2, 33, 0), (2, 34, 0), (2, 35, 1), (2, 36, 0), (2, 37, 1), (2, 38, 0),
    (3, 0, 1), (3, 1, 0), (3, 2, 1),
];

impl Version {
    /// The first release with `kubernetes_manifest`.
    pub const FIRST: Version = Version(MINORS[0].0, MINORS[0].1, 0);
    pub const NEWEST: Version = {
        let (major, minor, patch) = MINORS[MINORS.len() - 1];
        Version(major, minor, patch)
    };
    /// The newest release of which a build was run. Later ones are known from their source.
    pub const NEWEST_RECORDED: Version = Version(3, 1, 0);

    /// Every release, oldest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Version> {
        MINORS.iter().flat_map(|&(major, minor, last)| (0..=last).map(move |patch| Version(major, minor, patch)))
    }

    pub fn is_source_only(self) -> bool {
        self > Version::NEWEST_RECORDED
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}.{}", self.0, self.1, self.2)
    }
}
