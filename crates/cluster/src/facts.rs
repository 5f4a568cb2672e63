//! What `cargo xtask probe` learnt about each field of each built-in kind, in one part for each API group.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use morphscope_schema::Kind;
use serde::Deserialize;
use serde_json::Value as Json;

const FORMAT: u32 = 1;

macro_rules! parts {
    ($($name:literal,)*) => {
        /// The names of the parts. Each is the file `data/<name>.json` of this crate.
        pub const PARTS: &[&str] = &[$($name,)*];

        #[cfg(feature = "embedded-facts")]
        const EMBEDDED: &[(&str, &str)] = &[$(($name, include_str!(concat!("../data/", $name, ".json"))),)*];
        #[cfg(not(feature = "embedded-facts"))]
        const EMBEDDED: &[(&str, &str)] = &[];
    };
}

include!("../data/parts.in");

/// The parts at hand. With the `embedded-facts` feature that is all of them, each read on first use.
#[derive(Debug, Default)]
pub struct Facts {
    parts: Mutex<HashMap<String, Arc<Part>>>,
}

/// A part that must be [supplied](Facts::supply) before this kind can be modelled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingFacts {
    pub part: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FactsError {
    UnknownPart(String),
    Unreadable { part: String, cause: String },
}

#[derive(Debug, Default, Deserialize)]
pub(crate) struct Part {
    format: u32,
    /// Kinds such as TokenReview, which refuse a server-side apply.
    pub unstored: Vec<String>,
    definitions: HashMap<String, HashMap<String, Field>>,
    /// By place, as in `batch/v1/CronJob.spec.jobTemplate.spec`. An entry replaces the definition's.
    exceptions: HashMap<String, HashMap<String, Field>>,
}

/// A field without facts drops its zero value and has no default.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Field {
    pub keeps_zero: bool,
    pub default: Option<Json>,
    /// Quantities are rounded up to thousandths.
    pub milli: bool,
    pub discarded: bool,
    /// The server's complaints when the field is unset.
    pub required: Vec<String>,
    /// Its complaints about a zero value, for a field that keeps one and may also be unset.
    pub zero_refused: Vec<String>,
    pub one_of: Vec<String>,
    /// A regular expression for the whole text, and the server's complaint.
    pub pattern: Option<(String, String)>,
    /// The least and the greatest value, and the server's complaint.
    pub range: Option<(i64, Option<i64>, String)>,
}

impl Facts {
    pub fn supply(&self, part: &str, text: &str) -> Result<(), FactsError> {
        if !PARTS.contains(&part) {
            return Err(FactsError::UnknownPart(part.to_owned()));
        }
        let unreadable = |cause: String| FactsError::Unreadable { part: part.to_owned(), cause };
        let read: Part = serde_json::from_str(text).map_err(|error| unreadable(error.to_string()))?;
        if read.format != FORMAT {
            return Err(unreadable(format!("it is in format {}, and this build reads format {FORMAT}", read.format)));
        }
        self.lock().insert(part.to_owned(), Arc::new(read));
        Ok(())
    }

    /// A group that was never probed has an empty part.
    pub(crate) fn part_for(&self, kind: &Kind) -> Result<Arc<Part>, MissingFacts> {
        let name = Some(kind.name.group()).filter(|group| !group.is_empty()).unwrap_or("core");
        if !PARTS.contains(&name) {
            return Ok(Arc::default());
        }
        let held = || self.lock().get(name).cloned();
        let embedded = || {
            let (_, text) = EMBEDDED.iter().find(|(part, _)| *part == name)?;
            self.supply(name, text).ok().and_then(|()| held())
        };
        held().or_else(embedded).ok_or_else(|| MissingFacts { part: name.to_owned() })
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, Arc<Part>>> {
        self.parts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The facts of one struct at one place.
#[derive(Clone, Copy)]
pub(crate) struct StructFacts<'a>([Option<&'a HashMap<String, Field>>; 2]);

impl Part {
    pub fn of_struct(&self, definition: &str, place: &str) -> StructFacts<'_> {
        StructFacts([self.exceptions.get(place), self.definitions.get(definition)])
    }
}

impl<'a> StructFacts<'a> {
    pub fn field(self, name: &str) -> Option<&'a Field> {
        self.0.into_iter().flatten().find_map(|fields| fields.get(name))
    }
}

impl fmt::Display for MissingFacts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the facts about the `{}` API group are not loaded", self.part)
    }
}

impl fmt::Display for FactsError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            FactsError::UnknownPart(part) => write!(f, "the cluster's facts have no part named `{part}`"),
            FactsError::Unreadable { part, cause } => write!(f, "the facts about `{part}` cannot be read: {cause}"),
        }
    }
}

impl std::error::Error for MissingFacts {}
impl std::error::Error for FactsError {}
