//! The files as modules: which folder is the root, and what each one declares.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use morphscope_cty::Value;
use morphscope_syntax::{Problem, SourceId, Span};

use crate::ProviderVersion;
use crate::file::{File, Role};
use crate::hcl::ast::{Attribute, Block, Expr};
use crate::terragrunt::Inputs;

/// The folder for a root module that is not among the inputs and has been inferred. It calls the one that is.
pub const INFERRED_CALLER: &str = "inferred-caller";
/// The folder for the inferred contents of a module that is not downloaded, which has the call's name under this.
pub const INFERRED_MODULES: &str = "inferred-modules";

pub const MANIFEST: &str = "kubernetes_manifest";

#[derive(Default)]
pub struct Project<'a> {
    pub files: &'a [File],
    pub by_path: BTreeMap<String, &'a File>,
    /// By folder.
    pub modules: BTreeMap<String, Module<'a>>,
    bare: BTreeSet<Span>,
    pub root: String,
    /// The root module's variables, from `.tfvars` files.
    pub variables: HashMap<&'a str, &'a Expr>,
    pub terragrunt: Inputs<'a>,
    /// The list of the modules that are downloaded.
    pub downloads: Option<&'a File>,
    pub problems: Vec<Problem>,
    pub documents_are_manifests: bool,
    /// The files that OpenTofu passes over for a `.tofu` twin, each with that twin.
    pub shadowed: Vec<(&'a File, &'a File)>,
    /// Something in the files is for OpenTofu alone.
    pub is_for_opentofu: bool,
}

/// What the files of one folder declare.
#[derive(Default)]
pub struct Module<'a> {
    pub folder: String,
    pub locals: HashMap<&'a str, &'a Expr>,
    /// By the name that refers to them: `var.x`, `output.x`, `module.x`, `data.type.x`, `type.x`.
    pub blocks: BTreeMap<String, &'a Block>,
    /// The names of the manifests and of the module calls, in the order written.
    pub manifests: Vec<String>,
    pub calls: Vec<String>,
    /// The `moved`, `removed` and `import` blocks.
    pub history: Vec<&'a Block>,
    /// The blocks that an override file would change.
    pub overridden: Vec<&'a Block>,
    /// What `required_providers` calls the Kubernetes provider.
    pub kubernetes_names: Vec<&'a str>,
}

impl<'a> Project<'a> {
    pub fn new(files: &'a [File]) -> Project<'a> {
        let by_path = files.iter().map(|file| (join("", &file.source().name), file)).collect();
        let mut project = Project { files, by_path, ..Project::default() };
        project.shadowed = files.iter().filter_map(|file| Some((file, project.twin_of(file)?))).collect();
        project.is_for_opentofu = project.shows_opentofu();
        let mut sources: Vec<_> = project.with_role(Role::Configuration).collect();
        sources.sort_by_key(|file| is_override(file));
        for file in sources {
            let folder = folder_of(file);
            let module =
                project.modules.entry(folder.clone()).or_insert_with(|| Module { folder, ..Module::default() });
            project.problems.extend(file.content().problems.iter().cloned());
            module.declare(file, &mut project.problems);
        }
        project.downloads = project.with_role(Role::Downloads).next();
        project.problems.extend(project.downloads.iter().flat_map(|file| file.problems()).cloned());
        project.root = project.find_root();
        project.add_bare_manifests();
        project.read_variables();
        project
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = &'a File> + use<'a> {
        // Beside a configuration, a file that only might be HCL is something for `file` to read.
        let is_picky = role == Role::Configuration && self.files.iter().any(File::is_surely_configuration);
        let shadowed: HashSet<SourceId> = self.shadowed.iter().map(|(file, _)| file.source().id).collect();
        let files = self.files.iter().filter(move |file| !shadowed.contains(&file.source().id));
        files.filter(move |file| file.role() == role && (!is_picky || file.is_surely_configuration()))
    }

    pub fn has_several_clusters(&self) -> bool {
        let blocks = || self.with_role(Role::Configuration).flat_map(|file| &file.body().blocks);
        let chooses = |block: &Block| match &*block.kind {
            "module" => block.body.get("providers").is_some(),
            _ => block.label(0) == MANIFEST && block.body.get("provider").is_some(),
        };
        blocks().any(chooses)
            || blocks().filter(|it| &*it.kind == "provider" && it.label(0) == "kubernetes").count() > 1
    }

    /// Whether a block stands for a manifest that is written outside any resource.
    pub fn is_bare(&self, block: &Block) -> bool {
        self.bare.contains(&block.span)
    }

    /// The shallowest folder that no other calls, and by preference one that leads to a manifest.
    fn find_root(&self) -> String {
        let called: BTreeSet<_> = self.modules.values().flat_map(|module| self.callees(module)).collect();
        let rank = |module: &&Module<'_>| {
            let is_computed = |name| module.blocks[name].body.get("source").is_some_and(|it| it.as_str().is_none());
            let leads_nowhere = module.manifests.is_empty()
                && self.callees(module).next().is_none()
                && !module.calls.iter().any(is_computed);
            let depth = module.folder.split_terminator('/').count();
            (
                module.folder != INFERRED_CALLER,
                module.folder.starts_with(INFERRED_MODULES),
                leads_nowhere,
                depth > 0 && called.contains(module.folder.as_str()),
                depth,
            )
        };
        self.modules.values().min_by_key(rank).map(|module| module.folder.clone()).unwrap_or_default()
    }

    /// The folder for a call whose `source` is this, whether or not its files are here.
    pub fn folder_called(&self, caller: &Module<'_>, call: &Block, source: &str) -> Option<String> {
        if let Some(source) = local_source(source) {
            return Some(join(&caller.folder, &source));
        }
        let list = self.downloads?;
        let root = join(&folder_of(list), "../..");
        let caller = caller.folder.strip_prefix(&root).map_or(&*caller.folder, |way| way.trim_start_matches('/'));
        Some(join(&root, list.content().downloads.folder_of(caller, call, source)?))
    }

    /// The module of such a call.
    pub fn called(&self, caller: &Module<'_>, call: &Block, source: &str) -> Option<&Module<'a>> {
        let given = self.folder_called(caller, call, source).and_then(|folder| self.modules.get(&folder));
        given.or_else(|| self.modules.get(&join(INFERRED_MODULES, call.label(0))))
    }

    fn callees(&self, module: &Module<'a>) -> impl Iterator<Item = &str> {
        module.calls.iter().map(|name| module.blocks[name]).filter_map(|call| {
            let folder = self.folder_called(module, call, call.body.get("source")?.as_str()?)?;
            Some(self.modules.get(&folder)?.folder.as_str())
        })
    }

    /// Bare manifests join the root module. YAML and JSON count only where no resource could be reading them.
    fn add_bare_manifests(&mut self) {
        let mut bare: Vec<_> = self.with_role(Role::Configuration).flat_map(|file| &file.content().bare).collect();
        self.documents_are_manifests =
            bare.is_empty() && self.modules.values().all(|module| module.manifests.is_empty());
        if self.documents_are_manifests {
            for file in self.with_role(Role::Documents) {
                self.problems.extend(file.content().problems.iter().cloned());
                bare.extend(&file.content().bare);
            }
        }
        self.bare = bare.iter().map(|block| block.span).collect();
        let root = self.modules.entry(self.root.clone()).or_default();
        let mut uses = HashMap::new();
        for block in &bare {
            let stem = format!("{MANIFEST}.{}", if bare.len() == 1 { "this".to_owned() } else { name_for(block) });
            let count = uses.entry(stem.clone()).or_insert(0);
            let mut name = stem.clone();
            while root.blocks.contains_key(&name) {
                *count += 1;
                name = format!("{stem}_{}", *count + 1);
            }
            root.blocks.insert(name.clone(), block);
            root.manifests.push(name);
        }
    }

    pub fn file_at(&self, span: Span) -> Option<&'a File> {
        self.files.iter().find(|file| file.source().id == span.source)
    }

    /// The `required_version` of every module, joined by commas.
    pub fn terraform_version(&self) -> String {
        let settings = self.with_role(Role::Configuration).flat_map(|file| file.body().blocks_of("terraform"));
        let constraints = settings.filter_map(|block| block.body.get("required_version")?.as_str());
        Vec::from_iter(constraints.collect::<BTreeSet<_>>()).join(", ")
    }

    /// The file at a path from the root module.
    pub fn find(&self, path: &str) -> Option<&'a File> {
        self.by_path.get(&join(&self.root, path)).copied()
    }

    /// A file of the same name that was given without a folder, as files dropped on the page are.
    pub fn find_loose(&self, path: &str) -> Option<&'a File> {
        self.by_path.get(path.rsplit('/').next()?).copied()
    }

    /// The paths of the files under a folder, from that folder.
    pub fn files_under(&self, folder: &str) -> Vec<&str> {
        let folder = join(&self.root, folder);
        let prefix = if folder.is_empty() { folder } else { folder + "/" };
        self.by_path.keys().filter_map(|path| path.strip_prefix(&prefix)).collect()
    }

    pub fn provider_version(&self) -> Option<ProviderVersion> {
        let blocks = |role| self.with_role(role).flat_map(|file| &file.content().body.blocks);
        let locks = blocks(Role::Lock).filter(|block| block.label(0).ends_with("/kubernetes"));
        if let Some(version) = locks.filter_map(|block| block.body.get("version")).next() {
            return Some(ProviderVersion {
                constraint: version.as_str()?.to_owned(),
                locked: true,
                span: version.span,
            });
        }
        let mut constraints: Vec<&Expr> = Vec::new();
        for block in blocks(Role::Configuration) {
            let mut required: Vec<_> = block.body.blocks_of("required_providers").collect();
            required.extend((&*block.kind == "required_providers").then_some(block));
            constraints.extend(required.iter().flat_map(|it| &it.body.attributes).filter_map(required_version));
            if &*block.kind == "provider" && block.label(0) == "kubernetes" {
                constraints.extend(block.body.get("version"));
            }
        }
        let mut seen = BTreeSet::new();
        let texts: Vec<_> = constraints.iter().filter_map(|it| it.as_str()).filter(|it| seen.insert(*it)).collect();
        let span = constraints.first().filter(|_| !texts.is_empty())?.span;
        Some(ProviderVersion { constraint: texts.join(", "), locked: false, span })
    }
}

pub fn is_kubernetes(provider: &Attribute) -> bool {
    let source = provider.value.get("source").and_then(Expr::as_str).unwrap_or(&provider.name);
    source.rsplit('/').next() == Some("kubernetes")
}

fn required_version(provider: &Attribute) -> Option<&Expr> {
    let version = provider.value.get("version").unwrap_or(&provider.value);
    (is_kubernetes(provider) && version.as_str().is_some()).then_some(version)
}

/// The path in a module's `source`, if that is a local one. It may be written with backslashes on any system.
pub fn local_source(source: &str) -> Option<String> {
    source.starts_with('.').then(|| source.replace('\\', "/"))
}

impl<'a> Module<'a> {
    fn declare(&mut self, file: &'a File, problems: &mut Vec<Problem>) {
        let body = &file.content().body;
        let mut twice = |name: &str, span| problems.push(Problem::new(span, format!("`{name}` is declared twice.")));
        // Assignments outside any block are what is left of a `locals` block in an excerpt.
        for local in body.blocks_of("locals").flat_map(|block| &block.body.attributes).chain(&body.attributes) {
            if self.locals.insert(&local.name, &local.value).is_some() && !is_override(file) {
                twice(&format!("local.{}", local.name), local.name_span);
            }
        }
        let providers = body.blocks_of("terraform").flat_map(|block| block.body.blocks_of("required_providers"));
        let providers = providers.flat_map(|block| &block.body.attributes).filter(|provider| is_kubernetes(provider));
        self.kubernetes_names.extend(providers.map(|provider| &*provider.name));
        for block in &body.blocks {
            let name = match &*block.kind {
                "resource" => block.labels.join("."),
                "variable" => format!("var.{}", block.label(0)),
                "data" | "ephemeral" | "module" | "output" => format!("{}.{}", block.kind, block.labels.join(".")),
                kind => {
                    self.history.extend(matches!(kind, "import" | "moved" | "removed").then_some(block));
                    continue;
                }
            };
            if self.blocks.contains_key(&name) {
                if is_override(file) {
                    self.overridden.push(block)
                } else {
                    twice(&name, block.span)
                }
                continue;
            }
            match &*block.kind {
                "resource" if block.label(0) == MANIFEST => self.manifests.push(name.clone()),
                "module" => self.calls.push(name.clone()),
                _ => {}
            }
            self.blocks.insert(name, block);
        }
    }
}

/// A name for one of several bare manifests, such as `configmap_settings`.
fn name_for(block: &Block) -> String {
    let manifest = block.body.get("manifest");
    let text = |keys: &[&str]| {
        let written = keys.iter().try_fold(manifest?, |expr, key| expr.get(key)).and_then(Expr::as_str);
        written.or_else(|| keys.iter().try_fold(manifest?.as_literal()?, |it, key| it.get(key)).and_then(Value::as_str))
    };
    let words: Vec<_> =
        [text(&["kind"]).or(Some("manifest")), text(&["metadata", "name"])].into_iter().flatten().collect();
    words.join("_").to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_")
}

fn is_override(file: &File) -> bool {
    let name = file.source().name.rsplit(['/', '_']).next().unwrap_or_default();
    name.starts_with("override.tf") || name.starts_with("override.tofu")
}

pub fn folder_of(file: &File) -> String {
    join(&file.source().name, "..")
}

/// A path from a folder, without `.` and with `..` resolved. The top folder is empty.
pub fn join(folder: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
