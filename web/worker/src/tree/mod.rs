//! The trees of the page: which two things each sets side by side, and with what notes.

mod node;
mod rows;

use morphscope::model::{Path, Step, Subject, Value, dumps};
use morphscope::{ResourceReport, Stage};
use morphscope_protocol::{ShowTree, Tree, TreeId};
use rows::{Layout, Reading};

use crate::releases::first_difference;
use crate::{Answer, Session, draft};

/// Fields of every response, for which the report lists no change.
const STAMPS: [&str; 6] = [
    "metadata.creationTimestamp",
    "metadata.generation",
    "metadata.managedFields",
    "metadata.resourceVersion",
    "metadata.uid",
    "status",
];

/// What a tree shows.
struct Subjects {
    /// Each heading, with what stands under it.
    columns: Vec<(String, Option<Subject>)>,
    root: Path,
    reading: Reading,
    typed: bool,
    /// As [`Layout::notes`].
    notes: Vec<(String, Option<String>)>,
}

impl Answer for ShowTree {
    fn answer(self, session: &mut Session) -> Option<Tree> {
        let replay = session.replay();
        let subjects = match &self.tree {
            TreeId::Step(index) => of_step(replay.resource()?, *index)?,
            TreeId::PlanAndResult => of_plan(replay.resource()?)?,
            TreeId::RequestAndResponse => of_cluster(replay.resource()?)?,
            TreeId::FirstDifference(versions) => of_first_difference(first_difference(session, versions)?)?,
            TreeId::Dump(text, _) => Subjects::new([("Dump", Some(dumps(text).into_iter().next()?.subject))]),
        };
        let field = match &self.tree {
            TreeId::Dump(_, field) => field.clone(),
            _ => Some(subjects.root.to_string()),
        };
        let flat = |path: &str| path.replace("[\"", ".").replace("\"]", "");
        let notes = subjects.notes.into_iter().map(|(path, sentence)| (flat(&path), sentence)).collect();
        let root = flat(&subjects.root.to_string());
        let layout =
            Layout { reading: subjects.reading, typed: subjects.typed, folds: &self.folds, root, field, notes };
        let (columns, sides) = subjects.columns.into_iter().unzip();
        Some(Tree { columns, rows: layout.rows(label(&subjects.root), sides) })
    }
}

impl Subjects {
    fn new<const N: usize>(columns: [(&str, Option<Subject>); N]) -> Subjects {
        let columns: Vec<_> = columns.into_iter().map(|(heading, subject)| (heading.to_owned(), subject)).collect();
        let kinds: Vec<_> = columns.iter().filter_map(|(_, subject)| subject.as_ref().map(kind)).collect();
        let are_alike = N == 2 && kinds.windows(2).all(|pair| pair[0] == pair[1]);
        let reading = if are_alike { Reading::Changes } else { Reading::Alongside };
        Subjects { columns, root: Path::root(), reading, typed: true, notes: Vec::new() }
    }
}

fn kind(subject: &Subject) -> &'static str {
    match subject {
        Subject::Value(_) => "Value",
        Subject::Type(_) => "Type",
        Subject::Schema(_) => "Schema",
    }
}

/// The last name of a path, and the indices after it.
fn label(path: &Path) -> Option<String> {
    let from = path.steps().iter().rposition(|step| !matches!(step, Step::Index(_))).unwrap_or(0);
    (!path.is_root()).then(|| path.steps()[from..].iter().cloned().collect::<Path>().to_string())
}

fn of_step(resource: &ResourceReport, index: usize) -> Option<Subjects> {
    let event = resource.trace.get(index)?;
    let (before, after) = (event.before.clone(), event.after.clone());
    let subjects = match (&before, &after) {
        (Some(one), Some(other)) if kind(one) != kind(other) => {
            Subjects::new([(kind(one), before.clone()), (kind(other), after.clone())])
        }
        // A value that appears or vanishes is a change; a type, or a value that merely is, stands alone.
        (Some(only), None) | (None, Some(only)) if event.path.is_root() || event.stage < Stage::Morph => {
            Subjects::new([(kind(only), Some(only.clone()))])
        }
        _ if event.stage == Stage::Compare => {
            let mut subjects = against_plan(resource, [("Plan", before), ("After apply", after)]);
            subjects.notes.extend((!event.path.is_root()).then(|| (event.path.to_string(), None)));
            subjects
        }
        _ => Subjects::new([("Before", before), ("After", after)]),
    };
    Some(Subjects { root: event.path.clone(), typed: event.stage != Stage::Cluster, ..subjects })
}

/// What the planned object is compared with, and its heading.
pub fn outcome_of_plan(resource: &ResourceReport) -> Option<(&'static str, &Value)> {
    let values = &resource.values;
    let second_plan = values.final_plan.as_ref().filter(|_| !resource.differences.is_empty());
    values.applied.as_ref().map(|applied| ("After apply", applied)).or(second_plan.map(|plan| ("Final plan", plan)))
}

fn of_plan(resource: &ResourceReport) -> Option<Subjects> {
    let planned = ("Plan", Some(resource.values.planned.as_ref()?.into()));
    let Some((heading, later)) = outcome_of_plan(resource) else { return Some(Subjects::new([planned])) };
    Some(against_plan(resource, [planned, (heading, Some(later.into()))]))
}

fn against_plan(resource: &ResourceReport, columns: [(&str, Option<Subject>); 2]) -> Subjects {
    let notes = resource.differences.iter().map(|difference| (difference.path.clone(), None)).collect();
    Subjects { reading: Reading::AgainstPlan, notes, ..Subjects::new(columns) }
}

fn of_cluster(resource: &ResourceReport) -> Option<Subjects> {
    let subject = |json| Some(Value::from_json(json).into());
    let request = ("Request", subject(resource.request.as_ref()?));
    let subjects = match resource.response.as_ref().zip(resource.response_provenance) {
        None => Subjects::new([request]),
        Some((response, provenance)) => {
            let heading = format!("Response ({})", draft::provenance(provenance).word());
            Subjects::new([request, (&heading, subject(response))])
        }
    };
    let stamps = STAMPS.map(|path| (path.to_owned(), Some("The API server keeps this for itself.".to_owned())));
    let changes = resource.cluster_changes.iter().map(|change| (change.path.clone(), Some(change.reason.clone())));
    Some(Subjects { typed: false, notes: stamps.into_iter().chain(changes).collect(), ..subjects })
}

fn of_first_difference(difference: morphscope::FirstDifference) -> Option<Subjects> {
    let [one, other] = difference.events.map(|event| event.and_then(|event| Some((event.path, event.after?))));
    let ((root, one), (other_root, other)) = one.zip(other)?;
    let [first, second] = &difference.versions;
    (root == other_root).then(|| Subjects { root, ..Subjects::new([(first, Some(one)), (second, Some(other))]) })
}
