//! hashicorp/kubernetes' typed resources and data sources: their schemas, and what its own code adds to a plan.

mod schemas;

use morphscope_cluster::Quantity;
use morphscope_cty::{Data, Path, Step, Value};
use morphscope_terraform::{Block, Mode, PlanRequest, Planned, RemoteObject, ResourceType};
use morphscope_trace::{Diagnostic, Trace};
pub use schemas::PROBED_RELEASE;

use crate::generic::SchemaOnly;
use crate::result;
use crate::zero::equivalent;

const PROVIDER: &str = "registry.terraform.io/hashicorp/kubernetes";

/// The attributes in which two spellings of one quantity are no difference.
const QUANTITIES: [&str; 6] = ["limits", "requests", "hard", "capacity", "size_limit", "divisor"];

#[derive(Debug)]
pub struct KubernetesType {
    sdk: SchemaOnly,
    /// Its name without the provider's, the version and any underscore: `configmap`.
    kind: String,
    reads_missing: bool,
}

impl KubernetesType {
    pub fn find(mode: Mode, name: &str) -> Option<KubernetesType> {
        let is_version = |word: &&str| word.starts_with('v') && word[1..].starts_with(|it: char| it.is_ascii_digit());
        let kind = name.strip_prefix("kubernetes_")?.split('_').filter(|word| !is_version(word)).collect();
        let schemas::Listed { schema, reads_missing } = schemas::find(mode, name)?;
        Some(KubernetesType { sdk: SchemaOnly::comparing(PROVIDER, schema, is_same_quantity), kind, reads_missing })
    }

    /// `namespace/name`, or the name alone. It is the `id` too.
    fn id(&self, value: &Value) -> Option<Value> {
        let metadata = value.get("metadata")?;
        let metadata = metadata.step(&Step::Index(0)).unwrap_or(metadata);
        let name = metadata.get("name")?.as_str().filter(|name| !name.is_empty())?;
        let id = match metadata.get("namespace").map(Value::data) {
            Some(Data::Unknown) => return None,
            Some(Data::String(namespace)) if !namespace.is_empty() => format!("{namespace}/{name}"),
            _ if self.default_namespace().is_some() => format!("default/{name}"),
            _ => name.to_owned(),
        };
        let parts = ["name", "namespace"].into_iter().filter_map(|part| metadata.get(part));
        Some(parts.fold(Value::string(id), |id, part| id.depending_on(part.made_up())))
    }

    fn default_namespace(&self) -> Option<&Value> {
        self.schema().blocks.get("metadata")?.block.attributes.get("namespace")?.default.as_ref()
    }

    /// The places that its own code makes force a replacement: in an immutable object, and where a claim shrinks.
    fn own_replace_paths(&self, prior: &Value, planned: &Value) -> Vec<Path> {
        let is_immutable = prior.get("immutable").and_then(Value::as_bool) == Some(true);
        let differs = |path: &Path| prior.at(path).zip(planned.at(path)).is_some_and(|(a, b)| !equivalent(a, b));
        let paths = ["data", "binary_data", "immutable"].map(|name| Path::attrs([name]));
        let storage = Path::parse("spec[0].resources[0].requests.storage");
        let [before, after] = [prior, planned].map(|it| amount(it.at(&storage)?.as_str()?));
        let shrinks = self.kind == "persistentvolumeclaim" && after.is_some() && after < before;
        paths.into_iter().filter(|path| is_immutable && differs(path)).chain(shrinks.then_some(storage)).collect()
    }
}

fn amount(quantity: &str) -> Option<i128> {
    Quantity::parse(quantity).map(|it| it.nanos)
}

fn is_same_quantity(path: &Path, old: &str, new: &str) -> bool {
    let attribute = path.steps().iter().rev().find(|step| matches!(step, Step::Attr(_))).and_then(Step::name);
    attribute.is_some_and(|name| QUANTITIES.contains(&&**name))
        && amount(old).is_some_and(|old| Some(old) == amount(new))
}

impl ResourceType for KubernetesType {
    fn schema(&self) -> &Block {
        self.sdk.schema()
    }

    fn provider(&self) -> &str {
        PROVIDER
    }

    fn is_legacy(&self) -> bool {
        self.sdk.is_legacy()
    }

    fn validate(&self, config: &Value) -> Vec<Diagnostic> {
        self.sdk.validate(config)
    }

    fn refresh(&self, stored: &Value) -> Value {
        self.sdk.refresh(stored)
    }

    fn plan(&self, request: &PlanRequest<'_>, trace: &mut Trace) -> Planned {
        let mut planned = self.sdk.plan(request, trace);
        planned.replace_paths.extend(self.own_replace_paths(request.prior, &planned.value));
        planned
    }

    fn apply(&self, prior: &Value, planned: &Value) -> Value {
        let mut result = self.sdk.apply(prior, planned);
        if let Some(id) = self.id(planned).filter(|_| result.get("id").is_some_and(|id| !id.is_known())) {
            result = result.with_at(Path::attrs(["id"]).steps(), Some(id));
        }
        // The API server counts generations itself, whatever is written. Only the framework's types let that be written.
        let generation = Path::attrs(["metadata", "generation"]);
        if prior.is_null() && result.at(&generation).is_some() {
            result = result.with_at(generation.steps(), Some(Value::number(1)));
        }
        result
    }

    fn object(&self, value: &Value) -> Option<RemoteObject> {
        // `kubernetes_labels` and its like name the kind that they change.
        let named = value.get("api_version").and(value.get("kind")).and_then(Value::as_str).map(str::to_lowercase);
        let part_of = named.as_deref().or(self.kind.strip_suffix("data")).or(self.kind.strip_prefix("default"));
        let key = format!("{} {}", part_of.unwrap_or(&self.kind), self.id(value)?.as_str()?);
        Some(RemoteObject { key, is_part: part_of.is_some() })
    }

    fn read(&self, config: &Value, stored: Option<&Value>) -> Option<Value> {
        let Some(stored) = stored else {
            let (nothing, id) = (result::read_of_nothing(self.schema(), config), self.id(config)?);
            return self.reads_missing.then(|| nothing.with_at(Path::attrs(["id"]).steps(), Some(id)));
        };
        let read = result::read_from(self.schema(), config, stored);
        // A namespace's resource hides the label that the API server gives it, and its data source does not.
        let name = read.at(&Path::parse("metadata[0].name")).filter(|_| self.kind == "namespace").cloned();
        let label = Path::parse(r#"metadata[0].labels["kubernetes.io/metadata.name"]"#);
        Some(name.map_or(read.clone(), |name| read.with_at(label.steps(), Some(name))))
    }
}
