//! The questions about fields that a report answers.

use std::cell::LazyCell;

use morphscope_cty::Path;
use morphscope_report::ResourceReport;

use crate::field::Field;
use crate::path::Places;
use crate::rows;
use crate::typing::{TypedField, add_typed_fields};

/// The fields of a resource in a report.
pub trait Fields {
    /// The life of a field, or `None` if neither a value nor the schema has it. Rows have steps, and most have reasons,
    /// only if the report has a trace.
    ///
    /// `path` is written as in HCL or in an error: `spec.ports[0].name`, `.object.metadata.labels["app"]`.
    fn field(&self, path: &str) -> Option<Field>;

    /// The path of the field that the verdict is about, if it is about one.
    fn field_at_fault(&self) -> Option<String>;

    /// The paths of at most `most` fields whose path holds every word of `words`, in any case. Those that have a value
    /// come first, then those that only the schema has.
    fn search_fields(&self, words: &str, most: usize) -> Vec<String>;

    /// The first `most` fields that the manifest sets, each before those inside it.
    fn typed_fields(&self, most: usize) -> Vec<TypedField>;
}

impl Fields for ResourceReport {
    fn field(&self, path: &str) -> Option<Field> {
        let places = Places::of(self);
        let path = places.find(path).filter(|path| !path.is_root())?;
        Some(Field {
            path: path.to_string(),
            rows: rows::of(self, &places, &path),
            parents: path.parent()?.prefixes().map(|parent| parent.to_string()).collect(),
            members: places.members(&path).iter().map(Path::to_string).collect(),
        })
    }

    fn field_at_fault(&self) -> Option<String> {
        let places = LazyCell::new(|| Places::of(self));
        let failed = self.failure_step.and_then(|step| self.trace.get(step)).map(|event| &event.path);
        let mut faults = self.values.faults.iter().map(|(path, _)| path).chain(failed).filter(|path| !path.is_root());
        Some(faults.find_map(|path| places.follow(path.steps()))?.to_string())
    }

    fn search_fields(&self, words: &str, most: usize) -> Vec<String> {
        Places::of(self).search(words, most)
    }

    fn typed_fields(&self, most: usize) -> Vec<TypedField> {
        let mut fields = Vec::new();
        if let Some(manifest) = &self.values.manifest {
            add_typed_fields(self, &Path::root(), manifest, self.values.object_type.as_ref(), most, &mut fields);
        }
        fields
    }
}
