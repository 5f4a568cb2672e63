//! One schema input, in whichever of the accepted forms it came.

use std::fmt;
use std::sync::Arc;

use morphscope_syntax::{InputKind, Node, Problem, Source, SourceId, limits, read_documents};

use crate::bare::FileName;
use crate::crd::{self, LazySchema, Version};
use crate::{KindName, openapi};

const HOW_TO_FETCH: &str = "Fetch a CRD with: kubectl get crd PLURAL.GROUP -o yaml";

/// A parsed input. It is costly to make and free to share, so callers cache it.
pub struct SchemaInput {
    pub(crate) source: SourceId,
    pub(crate) file: FileName,
    pub(crate) versions: Vec<Version>,
    pub(crate) documents: Vec<openapi::Document>,
    pub(crate) bare: Option<LazySchema>,
}

impl SchemaInput {
    /// Reads CRDs (alone, among other objects, or in a `List`), a bare schema, or `/openapi/v2`.
    pub fn read(source: &Source) -> Result<Arc<SchemaInput>, Problem> {
        limits::check_size(source, limits::INPUT_BYTES, "a schema")?;
        let documents = read_documents(source)?;
        let mut input = SchemaInput::empty(source.id, &source.name);
        let mut found = false;
        for document in &documents {
            found |= input.add(document)?;
        }
        if found { Ok(Arc::new(input)) } else { Err(no_schema(source, documents.first())) }
    }

    /// A CRD that is no file of its own. `None` for another object, and for a CRD that an API server would refuse.
    pub fn of_crd(crd: &Node) -> Option<Arc<SchemaInput>> {
        let versions = crd::versions(Some(crd).filter(|crd| is_crd(crd))?).ok()?;
        Some(Arc::new(SchemaInput { versions, ..SchemaInput::empty(crd.span.source, "") }))
    }

    fn empty(source: SourceId, name: &str) -> SchemaInput {
        SchemaInput { source, file: FileName::of(name), versions: Vec::new(), documents: Vec::new(), bare: None }
    }

    pub fn source(&self) -> SourceId {
        self.source
    }

    /// The served versions of the kinds that this input describes, in its own order.
    pub fn kinds(&self) -> impl Iterator<Item = &KindName> {
        let listed = self.documents.iter().flat_map(|document| &document.kinds).map(|listed| &listed.name);
        self.versions.iter().filter(|version| version.is_served).map(|version| &version.name).chain(listed)
    }

    /// The schema, if this input is one that names no kind.
    pub fn bare(&self) -> Option<Result<Arc<crate::Schema>, Problem>> {
        self.bare.as_ref().map(LazySchema::get)
    }

    /// Whether the document held any schema.
    fn add(&mut self, document: &Node) -> Result<bool, Problem> {
        if is_crd(document) {
            self.versions.extend(crd::versions(document)?);
        } else if let Some(items) = listed_objects(document) {
            return items.iter().try_fold(false, |found, item| Ok(self.add(item)? || found));
        } else if document.get("definitions").is_some() && !is_schema(document) {
            self.documents.push(openapi::Document::read(document));
        } else if let Some(version) = document.entry("openapi") {
            return Err(Problem::new(version.span(), "This is an OpenAPI v3 document, and the provider reads v2.")
                .with_hint("Fetch that with: kubectl get --raw /openapi/v2"));
        } else if let Some(schema) = bare_schema(document) {
            if self.bare.replace(schema).is_some() {
                return Err(
                    Problem::new(document.span, "This is a second schema that names no kind.").with_hint(HOW_TO_FETCH)
                );
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

/// The items of a `CustomResourceDefinitionList` do not repeat their kind.
pub(crate) fn is_crd(document: &Node) -> bool {
    match document.get_str("kind") {
        Some(kind) => kind == "CustomResourceDefinition",
        None => document.at(&["spec", "names", "kind"]).is_some(),
    }
}

pub(crate) fn listed_objects(document: &Node) -> Option<&[Node]> {
    document.as_sequence().or_else(|| document.get("items")?.as_sequence())
}

pub(crate) fn is_schema(document: &Node) -> bool {
    let keywords = ["type", "properties", "x-kubernetes-preserve-unknown-fields"];
    document.get("kind").is_none() && keywords.iter().any(|keyword| document.get(keyword).is_some())
}

/// People cut a schema out of its CRD at any of several levels.
fn bare_schema(document: &Node) -> Option<LazySchema> {
    let holders = [Some(document), document.get("schema"), document.get("validation")];
    match holders.into_iter().flatten().find_map(|holder| holder.entry("openAPIV3Schema")) {
        Some(entry) => Some(LazySchema::under_key(entry)),
        None => is_schema(document).then(|| LazySchema::whole(document)),
    }
}

fn no_schema(source: &Source, first: Option<&Node>) -> Problem {
    let span = first.and_then(|document| document.entries().first()).map_or(source.span(0..0), |entry| entry.key.span);
    let message = match first.and_then(InputKind::of_document) {
        Some(kind) => format!("This looks like {}, and holds no CRD or OpenAPI schema.", kind.description()),
        None => "This input holds no CRD or OpenAPI schema.".to_owned(),
    };
    Problem::new(span, message).with_hint(HOW_TO_FETCH)
}

impl fmt::Debug for SchemaInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.kinds()).finish()
    }
}
