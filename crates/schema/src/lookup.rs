//! Finding a kind. As in the provider, a CRD wins over `/openapi/v2`, for which the catalogue stands in.

use std::sync::Arc;

use morphscope_syntax::Problem;

use crate::catalogue::CATALOGUE;
use crate::openapi::Document;
use crate::{Kind, KindName, Origin, Schema, SchemaInput, built_in_kinds};

pub(crate) const OBJECT_META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";

/// All that is known of one cluster's kinds. The default knows the built-in kinds only.
#[derive(Clone, Debug, Default)]
pub struct Schemas {
    inputs: Vec<Arc<SchemaInput>>,
}

impl Schemas {
    /// Where inputs describe the same kind, the later wins, as it would if they were applied in order.
    pub fn new(inputs: impl IntoIterator<Item = Arc<SchemaInput>>) -> Schemas {
        Schemas { inputs: inputs.into_iter().collect() }
    }

    pub fn inputs(&self) -> &[Arc<SchemaInput>] {
        &self.inputs
    }

    /// `None` if nothing describes this version of the kind. A fault inside a schema shows only here, on first use.
    pub fn find(&self, api_version: &str, kind: &str) -> Result<Option<Kind>, Problem> {
        let name = KindName::new(api_version, kind);
        if let Some(version) =
            self.inputs.iter().flat_map(|input| &input.versions).rfind(|version| version.name == name)
        {
            return version.kind().map(Some);
        }
        match self.documents().find(|document| document.listed(&name).is_some()) {
            Some(document) => document.find(&name),
            None => self.bare(name),
        }
    }

    /// The served versions of a kind, whatever the version in `api_version`. If there are some and
    /// [`find`](Schemas::find) gives nothing, the cluster has the kind but not that version.
    pub fn served_versions(&self, api_version: &str, kind: &str) -> Vec<&KindName> {
        let wanted = KindName::new(api_version, kind);
        let known = self.inputs.iter().flat_map(|input| input.kinds());
        let is_wanted = |name: &&KindName| name.kind == wanted.kind && name.group() == wanted.group();
        let mut served: Vec<_> = known.filter(is_wanted).collect();
        if served.is_empty() {
            served = built_in_kinds().filter(is_wanted).collect();
        }
        served.sort();
        served.dedup();
        served
    }

    /// The schema of `metadata`, which the provider takes from `/openapi/v2` even for a custom resource.
    pub fn object_meta(&self) -> Arc<Schema> {
        self.definition(OBJECT_META).unwrap_or_default()
    }

    /// A definition by its full name, from the first document in which it is sound.
    pub fn definition(&self, name: &str) -> Option<Arc<Schema>> {
        self.documents().find_map(|document| document.definitions.tree(name).ok().flatten())
    }

    fn documents(&self) -> impl Iterator<Item = &Document> {
        let pasted = self.inputs.iter().flat_map(|input| &input.documents).rev();
        pasted.chain(std::iter::once_with(|| &*CATALOGUE))
    }

    fn bare(&self, name: KindName) -> Result<Option<Kind>, Problem> {
        let Some((source, root)) = self.inputs.iter().rev().find_map(|input| Some((input.source, input.bare()?)))
        else {
            return Ok(None);
        };
        let root = root?;
        Ok(Some(Kind {
            plural: name.guessed_plural(),
            name,
            scope: None,
            origin: Origin::Bare(source),
            custom: true,
            status_subresource: root.property("status").is_some(),
            preserve_unknown_fields: false,
            span: root.key_span,
            root: Some(root),
        }))
    }
}
