//! The one table of what changed from release to release.
//!
//! A stage never compares versions: it asks [`Behaviour::has`] about a named [`Change`]. Each question is
//! remembered, so a run knows which changes it depended on, and its result holds for every release that agrees on
//! those. Ask last, once everything else says that the answer matters.

use std::cell::Cell;

use super::Version;

macro_rules! changes {
    ($($name:ident $version:tt $sentence:literal)*) => {
        /// Something that a release does differently from all earlier ones.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Change {
            $(#[doc = $sentence] $name,)*
        }

        const TABLE: &[(Change, Version, &str)] = &[$((Change::$name, Version $version, $sentence),)*];
    };
}

changes! {
    ComputedFields (2, 5, 0) "`computed_fields` exists, and labels and annotations are computed by default."
    AbsentPriorStaysUnknown (2, 5, 0) "A path that the prior object lacks stays unknown instead of failing an update."
    ExistenceCheck (2, 5, 0) "A create first checks that the object does not exist."
    ConflictAdvice (2, 5, 0) "A conflict between field managers has a message of its own."
    StandardMetadata (2, 5, 1) "The standard ObjectMeta replaces a CRD's own schema of `metadata`."
    BareRootErrors (2, 5, 1) "An error at the root no longer starts with a colon."
    EmptyObjectsSent (2, 6, 0) "An object or list that is configured with only nulls in it is sent, not dropped."
    FreeFormStatusSubresource (2, 6, 0) "A CRD's `subresources.status` is free-form instead of a map of strings."
    TypedNulls (2, 7, 0) "A null takes the schema's type."
    TypedCollectionsMorphed (2, 7, 0) "Typed lists and maps are converted instead of passed on, and typed maps lose their entries."
    TypedMapsKeepEntries (2, 7, 1) "Typed maps keep their entries again."
    IntOrStringHint (2, 8, 0) "An int-or-string is a string that is sent as a number where it can be, instead of free-form."
    FreeFormTuples (2, 8, 0) "An array whose items hold anything free-form is a tuple instead of a list."
    StateMorphed (2, 8, 0) "The stored object is checked against the schema before each plan."
    ReadBackDiagnostic (2, 8, 0) "A response that does not fit the type gives a diagnostic instead of a plugin error."
    LooseTypeChecks (2, 8, 0) "A member that does not fit is named with its whole type, and is an error instead of a panic while planning."
    EmptyTuplesEqual (2, 8, 0) "A free-form `[]` in the first element of a list or a map no longer panics."
    RenamesReplace (2, 9, 0) "A new `apiVersion`, `kind`, name or namespace replaces the object."
    WaitForDeprecated (2, 10, 0) "`wait_for` gives a warning."
    FreeFormChangesNoticed (2, 11, 0) "A change to a preserve-unknown-fields node replaces the object."
    IntOrStringByFormat (2, 11, 0) "An int-or-string is recognised by its format instead of its definition's name."
    FractionsSent (2, 11, 0) "A fraction that no double holds exactly is rounded instead of refused."
    ImportsKept (2, 12, 0) "The first apply after an import updates the object instead of replacing it."
    TuplesTakeMemberTypes (2, 12, 1) "A converted tuple takes the types of its elements, so nested tuples may have any length."
    DiagnosticChains (2, 13, 0) "A manifest that does not fit gives a chain of diagnostics instead of one long error."
    UndeclaredWarns (2, 13, 1) "An attribute that the schema lacks is a warning, which still stops the plan."
    ExactIntegers (2, 14, 0) "Integers above 2^53 are no longer rounded."
    MorphMisfitsReported (2, 19, 0) "A member that does not fit its collection is an error instead of a panic."
    CollectionsDropWarnings (2, 19, 0) "An attribute that the schema lacks is dropped without a warning below a list or a map."
    ActualTypeNamed (2, 19, 0) "A collection where something else belongs is named with its type, and no longer panics."
    UnknownsTakeSchemaType (2, 19, 0) "An unknown of no type takes the schema's type at an attribute."
    UnevenTuples (2, 22, 0) "A tuple whose length is not one is backfilled with its own types, so siblings may differ."
    ConcreteObjects (2, 30, 0) "A backfilled object takes the types of its members, which makes a tuple of one panic over a nested tuple of another length."
    UnknownKindReworded (2, 31, 0) "The error for a kind that the cluster lacks is reworded."
    HugeIntegersExact (2, 31, 0) "A whole number beyond 64 bits is handed back exactly instead of as a double."
    FreeFormChangesWarn (2, 33, 0) "A change to a preserve-unknown-fields node warns instead of replacing the object."
    ProtocolSix (3, 0, 0) "The provider speaks protocol 6, which shows in the text of plugin errors."
}

impl Change {
    /// Oldest first.
    pub fn all() -> impl Iterator<Item = Change> {
        TABLE.iter().map(|row| row.0)
    }

    /// The first release that has it.
    pub fn since(self) -> Version {
        TABLE[self as usize].1
    }

    /// What is different from that release on, as a sentence.
    pub fn sentence(self) -> &'static str {
        TABLE[self as usize].2
    }
}

/// A set of changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes(u64);

impl Changes {
    fn made_by(version: Version) -> Changes {
        let made = TABLE.iter().filter(|(_, since, _)| *since <= version);
        made.fold(Changes::default(), |set, (change, ..)| set.with(*change))
    }

    fn with(self, change: Change) -> Changes {
        Changes(self.0 | 1 << change as u32)
    }

    fn contains(self, change: Change) -> bool {
        self == self.with(change)
    }

    #[must_use]
    pub fn union(self, other: Changes) -> Changes {
        Changes(self.0 | other.0)
    }

    /// Those of this set that one release has and the other lacks.
    #[must_use]
    pub fn between(self, one: Version, other: Version) -> Changes {
        Changes(self.0 & (Changes::made_by(one).0 ^ Changes::made_by(other).0))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Oldest first.
    pub fn iter(self) -> impl Iterator<Item = Change> {
        Change::all().filter(move |change| self.contains(*change))
    }
}

/// One release, for one run.
#[derive(Debug)]
pub struct Behaviour {
    version: Version,
    made: Changes,
    consulted: Cell<Changes>,
}

impl Behaviour {
    pub fn of(version: Version) -> Behaviour {
        Behaviour { version, made: Changes::made_by(version), consulted: Cell::default() }
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn has(&self, change: Change) -> bool {
        self.consulted.update(|consulted| consulted.with(change));
        self.made.contains(change)
    }

    /// The changes that were asked about so far.
    pub fn consulted(&self) -> Changes {
        self.consulted.get()
    }

    /// Takes over the questions behind a result that was worked out elsewhere.
    pub(crate) fn depend_on(&self, changes: Changes) {
        self.consulted.update(|consulted| consulted.union(changes));
    }
}
