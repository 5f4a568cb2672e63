//! Finding a kind. As in the provider, a CRD wins over `/openapi/v2`, for which the built-in kinds stand in.

use std::sync::Arc;

use morphscope_syntax::Problem;

use crate::crd::Version;
use crate::openapi::Document;
use crate::{Kind, KindName, Kubernetes, Origin, Schema, SchemaInput};

pub(crate) const OBJECT_META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";

/// All that is known of one cluster's kinds. The default knows the built-in kinds only.
#[derive(Clone, Debug, Default)]
pub struct Schemas {
    inputs: Vec<Arc<SchemaInput>>,
    /// What the configuration installs, for the kinds that the inputs do not name.
    pub installed: Vec<Arc<SchemaInput>>,
    /// A catalogue's copies, for the kinds that nothing else describes.
    pub copies: Vec<Arc<SchemaInput>>,
    pub kubernetes: Kubernetes,
}

impl Schemas {
    /// Where inputs describe the same kind, the later wins, as it would if they were applied in order.
    pub fn new(inputs: impl IntoIterator<Item = Arc<SchemaInput>>) -> Schemas {
        Schemas { inputs: inputs.into_iter().collect(), ..Schemas::default() }
    }

    pub fn inputs(&self) -> &[Arc<SchemaInput>] {
        &self.inputs
    }

    /// `None` if nothing describes this version of the kind. A fault inside a schema shows only here, on first use.
    pub fn find(&self, api_version: &str, kind: &str) -> Result<Option<Kind>, Problem> {
        let name = KindName::new(api_version, kind);
        if let Some(version) = version_in(&self.inputs, &name).filter(|version| version.is_served) {
            return version.kind().map(Some);
        } else if let Some(document) = self.documents().find(|document| document.listed(&name).is_some()) {
            return document.find(&name);
        } else if let Some(input) = named_for(&self.inputs, &name) {
            return bare(input, name);
        }
        let installed = version_in(&self.installed, &name).filter(|version| version.is_served);
        if let Some(version) = installed.filter(|_| versions_in(&self.inputs, &name).is_empty()) {
            return Ok(Some(Kind { origin: Origin::Installed, ..version.kind()? }));
        }
        match self.for_any_kind() {
            Some(input) if Kubernetes::serving(&name).is_none() => bare(input, name),
            _ if self.served_versions(api_version, kind).is_empty() => self.copy(name),
            _ => Ok(None),
        }
    }

    /// The served versions of a kind, whatever the version in `api_version`. If there are some and
    /// [`find`](Schemas::find) gives nothing, the cluster has the kind but not that version. A catalogue has no say.
    pub fn served_versions(&self, api_version: &str, kind: &str) -> Vec<&KindName> {
        let wanted = KindName::new(api_version, kind);
        let built_in = self.kubernetes.document().kinds.iter().map(|listed| &listed.name);
        let built_in = built_in.filter(|name| name.is_version_of(&wanted)).collect();
        let sources = [versions_in(&self.inputs, &wanted), versions_in(&self.installed, &wanted), built_in];
        let mut served = sources.into_iter().find(|names| !names.is_empty()).unwrap_or_default();
        served.sort();
        served.dedup();
        served
    }

    /// The versions of a kind that the catalogue's copies describe.
    pub fn copied_versions(&self, name: &KindName) -> Vec<&str> {
        let of_crds = self.copies.iter().flat_map(|input| &input.versions).map(|version| &version.name);
        let files = self.copies.iter().filter(|input| input.bare.is_some()).map(|input| &input.file);
        let files = files
            .filter(|file| file.group.as_deref() == Some(name.group()) && name.kind.eq_ignore_ascii_case(&file.kind));
        let of_crds = of_crds.filter(|other| other.is_version_of(name)).map(KindName::version);
        of_crds.chain(files.filter_map(|file| file.version.as_deref())).collect()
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
        pasted.chain(std::iter::once_with(|| self.kubernetes.document()))
    }

    /// A bare schema that was given by itself. Of those in folders, only one that is alone, names no version and
    /// describes an object: the others are there for other kinds.
    fn for_any_kind(&self) -> Option<&SchemaInput> {
        let bare = self.inputs.iter().filter(|input| input.bare.is_some());
        let (in_folders, alone): (Vec<_>, Vec<_>) = bare.partition(|input| input.file.is_in_folder);
        let is_object = |root: Arc<Schema>| ["apiVersion", "spec"].iter().any(|name| root.property(name).is_some());
        match (&alone[..], &in_folders[..]) {
            ([.., last], _) => Some(last),
            (_, [only]) if only.file.version.is_none() && only.bare()?.map_or(true, is_object) => Some(only),
            _ => None,
        }
    }

    fn copy(&self, name: KindName) -> Result<Option<Kind>, Problem> {
        let (kind, is_served) = match (version_in(&self.copies, &name), named_for(&self.copies, &name)) {
            (Some(version), _) => (Some(version.kind()?), version.is_served),
            (None, Some(input)) => (bare(input, name)?, true),
            (None, None) => return Ok(None),
        };
        Ok(kind.and_then(|kind| {
            Some(Kind { origin: Origin::Catalogue { source: kind.origin.source()?, is_served }, ..kind })
        }))
    }
}

/// One that is served comes before one that is not.
fn version_in<'a>(inputs: &'a [Arc<SchemaInput>], name: &KindName) -> Option<&'a Version> {
    let versions = inputs.iter().flat_map(|input| &input.versions).filter(|version| version.name == *name);
    versions.max_by_key(|version| version.is_served)
}

fn versions_in<'a>(inputs: &'a [Arc<SchemaInput>], name: &KindName) -> Vec<&'a KindName> {
    inputs.iter().flat_map(|input| input.kinds()).filter(|other| other.is_version_of(name)).collect()
}

fn named_for<'a>(inputs: &'a [Arc<SchemaInput>], name: &KindName) -> Option<&'a Arc<SchemaInput>> {
    inputs.iter().rfind(|input| input.bare.is_some() && input.file.names(name))
}

fn bare(input: &SchemaInput, name: KindName) -> Result<Option<Kind>, Problem> {
    Ok(input.bare().transpose()?.map(|root| Kind {
        plural: name.guessed_plural(),
        name,
        scope: None,
        origin: Origin::Bare(input.source),
        custom: true,
        status_subresource: root.property("status").is_some(),
        preserve_unknown_fields: false,
        span: root.key_span,
        root: Some(root),
    }))
}
