//! Where a finding is shown among the files on disk.

use std::path::Path;

use morphscope::model::Source;
use morphscope::{Finding, Location, Report, ResourceReport, Role, SourceId, Span};

use super::{Loaded, Origin, paths};

impl Loaded {
    /// The origin of an input that is one of the user's own files: no pipe, option, link or download.
    pub fn own_file(&self, id: SourceId) -> Option<&Origin> {
        let is_downloaded = self.scenario.input(id)?.name.starts_with(".terraform/");
        self.origin(id).filter(|origin| !is_downloaded && origin.is_file)
    }

    pub fn location(&self, span: Span) -> Option<Location> {
        let source = self.scenario.source(span.source)?;
        let mut location = Location::default();
        location.file = match self.origin(span.source).filter(|origin| origin.is_file) {
            Some(origin) => paths::relative(Path::new("."), &origin.path),
            None => self.label(span.source),
        };
        (location.line, location.column) = self.positions.of(&source, span.start as usize);
        (location.end_line, location.end_column) = self.positions.of(&source, span.end as usize);
        Some(location)
    }

    /// The first of a resource's places that a pull request can show, or else the first.
    pub fn location_in(&self, resource: &ResourceReport, span: Option<Span>) -> Option<Location> {
        let places = || span.into_iter().chain(resource.span);
        let own = places().find(|span| self.own_file(span.source).is_some());
        self.location(own.or_else(|| self.root_call(&resource.address)).or(places().next())?)
    }

    /// The call in the root module through which an address is reached.
    pub fn root_call(&self, address: &str) -> Option<Span> {
        let name = address.strip_prefix("module.")?.split(['.', '[']).next()?;
        let calls = self.root_calls.get_or_init(|| {
            let may_call = |source: &Source| !source.name.contains('/') && source.text.contains("module");
            let files = self.scenario.sources(Role::Config).filter(may_call).map(|it| morphscope_config::parse(&it));
            let calls = |file: morphscope_config::File| {
                Vec::from_iter(file.body().blocks_of("module").map(|call| (call.label(0).to_owned(), call.opening())))
            };
            files.flat_map(calls).collect()
        });
        calls.get(name).copied()
    }

    /// After a fix has changed the texts.
    pub fn forget_places(&mut self) {
        self.root_calls.take();
    }

    pub fn locate_findings(&self, report: &mut Report) {
        for resource in &mut report.resources {
            let mut findings: Vec<Finding> = std::mem::take(&mut resource.findings);
            findings.iter_mut().for_each(|finding| finding.location = self.location_in(resource, finding.span));
            resource.findings = findings;
        }
    }
}
