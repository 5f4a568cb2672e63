//! The CRDs that a configuration installs.
//!
//! The blocks that install them are evaluated apart from the manifests, so that what they lack or get wrong is no
//! assumption and no error of any manifest.

use std::collections::{BTreeSet, HashSet};

use morphscope_cty::Value;
use morphscope_syntax::{Source, SourceId, Span, read_documents};

use super::ModuleId;
use crate::eval::{Evaluator, Phase, Scope};
use crate::hcl::ast::Block;
use crate::project::{MANIFEST, join};
use crate::{Context, Installed, Installer, Instance, Wanted, document, glob_matches};

const CRD: &str = "CustomResourceDefinition";
/// Helm installs what is in `crds` first. Many charts have their CRDs among the templates instead.
const CHART_FILES: &str = "{,charts/*/}{crds,templates}/**/*.{yaml,yml,json}";

impl Evaluator<'_> {
    /// Adds to this evaluation what the installers want and use. It also returns every file that was looked into.
    pub fn installers(&mut self, instances: &[Instance]) -> (Vec<Installer>, HashSet<SourceId>) {
        let has_group = |it: &Instance| text(&it.planned.manifest, "apiVersion").is_some_and(|it| it.contains('.'));
        if !instances.iter().any(has_group) {
            return Default::default();
        }
        // With a chosen resource, the other manifests are not among the instances.
        let is_narrowed = self.context.only.is_some();
        let context = Context { only: None, trace: false, ..self.context.clone() };
        let project = self.project;
        let search = |is_wanted: &dyn Fn(&Block) -> bool| {
            let (mut apart, mut found) = (Evaluator::new(project, &context, Phase::Plan), Vec::new());
            if project.modules.values().flat_map(|module| module.blocks.values()).any(|block| is_wanted(block)) {
                apart.check_choices();
                apart.collect_installers(0, is_wanted, &mut found);
            }
            (apart, found)
        };
        let (apart, mut found) = search(&|block| {
            &*block.kind == "resource"
                && (["helm_release", "kubectl_manifest"].contains(&block.label(0))
                    || is_narrowed && block.label(0) == MANIFEST)
        });
        self.wanted.extend(apart.wanted);
        if self.context.notes_use {
            let blocks: BTreeSet<Span> = found.iter().map(|installer| installer.span).collect();
            let (alone, _) = search(&|block| blocks.contains(&block.span));
            self.used.extend(alone.used);
            self.modules.files_read.extend(alone.modules.files_read);
        }
        let own =
            instances.iter().filter(|it| !is_narrowed && is_crd(&it.planned.manifest) && it.planned.errors.is_empty());
        found.extend(own.map(|it| Installer {
            address: it.address.clone(),
            span: it.span,
            installs: Installed::Crd(it.planned.manifest.clone()),
        }));
        (found, apart.modules.files_read.into_iter().chain(apart.modules.chart_files).collect())
    }

    fn collect_installers(&mut self, id: ModuleId, is_wanted: &dyn Fn(&Block) -> bool, found: &mut Vec<Installer>) {
        let (module, prefix) = (self.modules.instances[id].module, self.modules.instances[id].prefix.clone());
        for (name, block) in module.blocks.iter().filter(|(_, block)| is_wanted(block)) {
            self.note_use(block.opening());
            for (address, scope) in self.expand(&format!("{prefix}{name}"), block, id, &mut Vec::new()) {
                let (installed, _) = self.apart(|it| it.installed_by(block, &scope));
                let installer = |installs| Installer { address: address.clone(), span: block.span, installs };
                found.extend(installed.into_iter().flatten().map(installer));
            }
        }
        for name in &module.calls {
            let block = module.blocks[name];
            let may_install = self
                .callee(id, block)
                .is_some_and(|callee| !callee.calls.is_empty() || callee.blocks.values().any(|it| is_wanted(it)));
            if may_install && self.descend(block.span) {
                for (address, scope) in self.expand(&format!("{prefix}{name}"), block, id, &mut Vec::new()) {
                    if let Some(child) = self.enter(&address, block, scope) {
                        self.collect_installers(child, is_wanted, found);
                    }
                }
                self.ascend();
            }
        }
    }

    fn installed_by(&mut self, block: &Block, scope: &Scope) -> Option<Vec<Installed>> {
        let mut argument = |name| block.body.get(name).map(|expr| (self.eval(expr, scope), expr.span));
        let objects = match block.label(0) {
            MANIFEST => vec![argument("manifest")?.0],
            "kubectl_manifest" => {
                let (yaml, span) = argument("yaml_body")?;
                let documents =
                    read_documents(&Source::new(span.source, "", yaml.as_str().filter(|it| it.contains(CRD))?));
                let decode = |node| document::decode(node, &|value, _| value.with_origin(Some(span))).ok();
                documents.ok()?.iter().take(1).filter_map(decode).collect()
            }
            _ => {
                let is_remote = argument("repository").is_some_and(|(it, _)| !it.is_null() && it.as_str() != Some(""));
                let skips_crds = argument("skip_crds").is_some_and(|(it, _)| it.as_bool() == Some(true));
                let (chart, _) = argument("chart").filter(|(it, _)| !is_remote && it.made_up().is_none())?;
                return Some(self.chart(chart.as_str().filter(|it| !it.contains("://"))?, skips_crds));
            }
        };
        Some(objects.into_iter().filter(is_crd).map(Installed::Crd).collect())
    }

    fn chart(&mut self, folder: &str, skips_crds: bool) -> Vec<Installed> {
        let project = self.project;
        self.wanted.insert(Wanted::Set { folder: join(&project.root, folder), pattern: CHART_FILES.to_owned() });
        let mut installed = Vec::new();
        for path in project.files_under(folder).into_iter().filter(|path| glob_matches(CHART_FILES, path)) {
            let Some(source) = project.find(&join(folder, path)).map(|file| file.source()) else { continue };
            self.modules.chart_files.insert(source.id);
            if source.text.contains(CRD) && (!skips_crds || path.contains("templates/")) {
                self.modules.files_read.insert(source.id);
                installed.push(Installed::ChartFile(source.clone()));
            }
        }
        installed
    }
}

fn text<'a>(object: &'a Value, key: &str) -> Option<&'a str> {
    object.get(key)?.as_str()
}

fn is_crd(object: &Value) -> bool {
    text(object, "kind") == Some(CRD)
}
