//! The field view.

use morphscope::model::{Path, Rule};
use morphscope::{FieldStage, Fields, ResourceReport};
use morphscope_protocol::{Field, FieldRow, FindFields, Place, ShowField};

use crate::step::effect;
use crate::{Answer, Session};

const MOST_FOUND: usize = 12;

impl Answer for ShowField {
    fn answer(self, session: &mut Session) -> Option<Field> {
        let replay = session.replay();
        let resource = replay.resource()?;
        let chosen = self.0.and_then(|path| resource.field(&path));
        let field = chosen.or_else(|| resource.field(&resource.field_at_fault().or_else(|| main_field(resource))?))?;
        let row = |row: &morphscope::FieldRow| FieldRow {
            title: row.stage.title().to_owned(),
            ty: row.ty.clone(),
            value: row.value.clone(),
            blank: row.blank().map(str::to_owned),
            rule: row.rule.map(str::to_owned),
            reason: row.reason.clone(),
            place: replay.place(row.span).map(first_line),
            step: row.step,
            goes_wrong: row.goes_wrong.map(effect),
            why: (row.stage == FieldStage::Planned && has_reason(resource, &field.path)).then(|| {
                format!("{}.{}{}", resource.address, if resource.is_typed { "" } else { "object." }, field.path)
            }),
        };
        let rows: Vec<_> = field.rows.iter().map(row).collect();
        let texts = field
            .rows
            .iter()
            .zip(&rows)
            .filter(|(row, _)| matches!(row.stage, FieldStage::Written | FieldStage::Schema));
        let places = texts.filter_map(|(_, row)| row.place).collect();
        Some(Field { path: field.path, parents: field.parents, members: field.members, rows, places })
    }
}

impl Answer for FindFields {
    fn answer(self, session: &mut Session) -> Vec<String> {
        session.replay().resource().map(|resource| resource.search_fields(&self.0, MOST_FOUND)).unwrap_or_default()
    }
}

/// Whether the plan has an unknown at a field or around it, or is a replacement because of it.
fn has_reason(resource: &ResourceReport, path: &str) -> bool {
    let (path, planned) = (Path::parse(path), resource.values.planned.as_ref());
    path.ancestors().any(|place| planned.and_then(|it| it.at(&place)).is_some_and(|it| !it.is_known()))
        || resource.trace.iter().any(|event| event.applied == Rule::ForcesReplacement && event.path == path)
}

/// `spec`, `data` or whatever else is particular to the kind.
fn main_field(resource: &ResourceReport) -> Option<String> {
    let values = &resource.values;
    let names: Vec<_> = match &values.manifest {
        Some(manifest) => manifest
            .as_map()?
            .iter()
            .filter(|(_, it)| !resource.is_typed || it.origin().is_some())
            .map(|(name, _)| name)
            .collect(),
        None => values.object_type.as_ref()?.attributes()?.keys().collect(),
    };
    let rank =
        |name: &str| ["apiVersion", "kind", "metadata", "", "spec"].iter().position(|it| *it == name).unwrap_or(3);
    names.into_iter().rev().max_by_key(|name| rank(name)).map(|name| name.to_string())
}

/// A field such as `spec` may fill the file, and highlighting all of it would show nothing.
fn first_line(place: Place) -> Place {
    if place.from.line == place.to.line { place } else { Place { to: place.from, ..place } }
}
