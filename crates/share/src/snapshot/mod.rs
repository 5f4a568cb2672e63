//! The stored form of a scenario. Links and files outlive releases, so it has types of its own: renaming a field of
//! [`Scenario`] must not change it. `docs/sharing.md` specifies it, and `tests/links` freezes it.

mod indentation;
mod link;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use morphscope_cluster::WebhookBehaviour;
use morphscope_report::{Input, Provenance, Role, Scenario, build};
use morphscope_syntax::{Tidy, limits};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

/// A scenario and the place in it that was on show: what a link or a scenario file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The inputs and the choices.
    pub scenario: Scenario,
    /// An index into the trace. Another release of Morphscope may take fewer steps, so check it before use.
    pub step: Option<usize>,
    /// The path of the chosen field, for `Fields::field`.
    pub field: Option<String>,
    /// The lesson that the scenario belongs to. Without inputs, the scenario is that lesson's own case.
    #[doc(hidden)]
    pub lesson: Option<StoredLesson>,
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredLesson {
    /// One of the site's own.
    Name(String),
    /// A teacher's Markdown.
    Text(String),
    /// The same, while the teacher is still writing it.
    Unfinished(String),
}

/// Why a link or a scenario file cannot be opened. It displays as a sentence or two for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpenError {
    /// The text is neither a link with a scenario nor a scenario file.
    Unrecognised,
    /// The link's end is missing.
    CutOff,
    /// The link's checksum does not fit.
    Damaged,
    /// It has this format version, which came after this release.
    Newer(u32),
    /// It is past the limit on size.
    TooLarge,
    /// It arrived whole, and its JSON has this fault.
    Malformed(String),
}

#[derive(Serialize, Deserialize)]
struct Stored {
    morphscope: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    release: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kubernetes: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    resource: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    assumptions: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    habits: BTreeSet<WebhookBehaviour>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    no_crd_installed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lesson: Option<StoredLesson>,
    #[serde(default)]
    inputs: Vec<StoredInput>,
}

#[derive(Serialize, Deserialize)]
struct StoredInput {
    role: Role,
    name: String,
    #[serde(default, skip_serializing_if = "Provenance::is_observed")]
    provenance: Provenance,
    /// Not a value of `provenance`, which a reader that does not know it would refuse.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    catalogue: bool,
    text: Arc<str>,
}

#[derive(Deserialize)]
struct Header {
    morphscope: u32,
}

impl Snapshot {
    /// Past this many characters, mail and chat programs are apt to cut a link. Offer a file instead.
    pub const LONGEST_LINK: usize = 16_000;
    /// How the name of a scenario file ends, by convention.
    pub const FILE_SUFFIX: &str = ".morphscope.json";

    /// With no step or field chosen.
    pub fn new(scenario: Scenario) -> Snapshot {
        Snapshot { scenario, step: None, field: None, lesson: None }
    }

    /// Chooses the step that a link opens on.
    #[must_use]
    pub fn at_step(self, step: Option<usize>) -> Snapshot {
        Snapshot { step, ..self }
    }

    /// Chooses the field that a link opens on.
    #[must_use]
    pub fn at_field(self, field: Option<String>) -> Snapshot {
        Snapshot { field, ..self }
    }

    /// Whether a text is meant as a link, a fragment or a scenario file, be it sound or not. This reads only its start.
    pub fn recognises(text: &str) -> bool {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let first_key = text.strip_prefix('{').map(str::trim_start);
        first_key.is_some_and(|rest| rest.starts_with("\"morphscope\"")) || link::fragment(text).is_some()
    }

    /// Opens a link, its fragment alone, or a scenario file.
    pub fn read(text: &str) -> Result<Snapshot, OpenError> {
        if text.len() > limits::INPUT_BYTES {
            return Err(OpenError::TooLarge);
        }
        // Tidying would also reach into the stored texts, so it is only for a file that cannot be read without it.
        if let Ok(stored) = Stored::parse(text.trim_start_matches('\u{feff}').as_bytes()) {
            return Ok(stored.into_snapshot());
        }
        let tidy = Tidy::new(text);
        let text = tidy.text().trim();
        if text.starts_with('{') {
            return Stored::parse(text.as_bytes()).map(Stored::into_snapshot);
        }
        let mut stored = Stored::parse(&link::unpack(text)?)?;
        let mut room = link::MOST_BYTES;
        for input in &mut stored.inputs {
            input.text = indentation::unfold(&input.text, room)?.into();
            room = room.saturating_sub(input.text.len());
        }
        Ok(stored.into_snapshot())
    }

    /// What follows the `#` of a link.
    pub fn to_fragment(&self) -> String {
        let stored = Stored::of(self, |text| indentation::fold(text).into());
        link::pack(&serde_json::to_vec(&stored).unwrap_or_default())
    }

    /// A link to the page at `base`, whose own fragment is left out.
    pub fn to_link(&self, base: &str) -> String {
        let page = base.split_once('#').map_or(base, |(page, _)| page);
        format!("{page}#{}", self.to_fragment())
    }

    /// The text of a scenario file.
    pub fn to_file(&self) -> String {
        serde_json::to_string_pretty(&Stored::of(self, Arc::clone)).unwrap_or_default() + "\n"
    }
}

impl Stored {
    fn of(snapshot: &Snapshot, spell: impl Fn(&Arc<str>) -> Arc<str>) -> Stored {
        let Scenario { inputs, release, kubernetes, resource, assumptions, habits, no_crd_installed, .. } =
            snapshot.scenario.clone();
        let store = |Input { role, name, text, provenance, .. }| {
            let catalogue = provenance == Provenance::Catalogue;
            let provenance = if catalogue { Provenance::Assumed } else { provenance };
            StoredInput { role, name, provenance, catalogue, text: spell(&text) }
        };
        let inputs = inputs.into_iter().map(store).collect();
        let (step, field) = (snapshot.step, snapshot.field.clone());
        Stored {
            morphscope: FORMAT,
            release,
            kubernetes,
            resource,
            assumptions,
            habits,
            no_crd_installed,
            step,
            field,
            lesson: snapshot.lesson.clone(),
            inputs,
        }
    }

    fn parse(json: &[u8]) -> Result<Stored, OpenError> {
        // The version is read first, because a later format may give any other field another shape.
        match serde_json::from_slice::<Header>(json) {
            Ok(Header { morphscope: FORMAT }) => {}
            Ok(Header { morphscope: 0 }) => return Err(OpenError::Malformed("there is no format 0".to_owned())),
            Ok(Header { morphscope }) => return Err(OpenError::Newer(morphscope)),
            Err(error) if error.is_data() => return Err(OpenError::Unrecognised),
            Err(error) => return Err(OpenError::Malformed(error.to_string())),
        }
        serde_json::from_slice(json).map_err(|error| OpenError::Malformed(error.to_string()))
    }

    fn into_snapshot(self) -> Snapshot {
        let Stored {
            release,
            kubernetes,
            resource,
            assumptions,
            habits,
            no_crd_installed,
            step,
            field,
            lesson,
            inputs,
            ..
        } = self;
        let restore = |StoredInput { role, name, provenance, catalogue, text }| {
            let provenance = if catalogue { Provenance::Catalogue } else { provenance };
            build!(Input { provenance, ..Input::new(role, name, text) })
        };
        let inputs = inputs.into_iter().map(restore).collect();
        Snapshot {
            scenario: build!(Scenario { inputs, release, kubernetes, resource, assumptions, habits, no_crd_installed }),
            step,
            field,
            lesson,
        }
    }
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const ASK_AGAIN: &str = "Copy the whole link again, or ask its sender for a scenario file.";
        match self {
            OpenError::Unrecognised => f.write_str("This is neither a Morphscope link nor a scenario file."),
            OpenError::CutOff => write!(f, "This link is cut off: its end is missing. {ASK_AGAIN}"),
            OpenError::Damaged => write!(f, "This link is damaged: some of its characters have changed. {ASK_AGAIN}"),
            OpenError::Newer(format) => {
                write!(f, "This scenario has format {format}, which needs a newer Morphscope than this one.")
            }
            OpenError::TooLarge => write!(
                f,
                "This scenario is too large: the limit is {} MB for a link once unpacked, and {} MB for a file.",
                link::MOST_BYTES >> 20,
                limits::INPUT_BYTES >> 20
            ),
            OpenError::Malformed(fault) => write!(f, "This scenario cannot be read: {fault}."),
        }
    }
}

impl std::error::Error for OpenError {}
