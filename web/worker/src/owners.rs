//! The field managers of the resource on show.

use morphscope::FieldOwners;
use morphscope_protocol::{ChangeByOther, Document, OwnedField, ShowOwners};
use morphscope_trace::Rule;

use crate::{Answer, Session, draft};

impl Answer for ShowOwners {
    fn answer(self, session: &mut Session) -> Vec<OwnedField> {
        let replay = session.replay();
        let Some(resource) = replay.resource() else { return Vec::new() };
        let conflicts = resource.trace.iter().filter(|event| event.applied == Rule::Conflict);
        let conflicts: Vec<String> = conflicts.map(|event| event.path.to_string()).collect();
        let field = |FieldOwners { path, managers, .. }: &FieldOwners| OwnedField {
            path: path.clone(),
            managers: managers.clone(),
            is_in_conflict: conflicts.contains(path),
        };
        let mut fields: Vec<OwnedField> = resource.values.field_owners.iter().map(field).collect();
        fields.sort_by_key(|field| (!field.is_in_conflict, field.managers == ["Terraform"]));
        fields
    }
}

impl Answer for ChangeByOther {
    fn answer(self, session: &mut Session) -> Result<Vec<Document>, String> {
        let scenario = session.replay().focused();
        let inputs = session.analyzer.changed_by_other(&scenario, &self.manager, &self.field, &self.value)?;
        Ok(inputs.iter().map(draft::document).collect())
    }
}
