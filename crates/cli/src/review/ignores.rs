//! `# morphscope:ignore ID reason`

use std::ops::Range;

use morphscope::model::Source;
use morphscope::{Location, Report, ResourceReport, Role, Span};
use morphscope_trace::words::code;
use serde::Serialize;

use super::{AFTERMATH, Entry, Level, UNUSED_IGNORE, decides};
use crate::load::Loaded;

const MARK: &str = "morphscope:ignore";

/// One id of one comment.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Ignore {
    pub location: Location,
    pub cause: String,
    #[serde(skip)]
    pub is_used: bool,
}

struct Comment<'a> {
    span: Span,
    causes: &'a str,
    reason: &'a str,
    covers: Range<usize>,
}

/// Whether all that would fail the resource is ignored.
pub fn is_silenced(resource: &ResourceReport) -> bool {
    let mut fatal = resource.findings.iter().filter(|finding| decides(resource, finding)).peekable();
    fatal.peek().is_some() && fatal.all(|finding| finding.ignored.is_some())
}

/// Marks the findings that comments silence, and returns the comments of the user's own files.
///
/// A link is somebody else's text, so its comments silence nothing.
pub fn apply(loaded: &Loaded, report: &mut Report) -> Vec<Ignore> {
    let is_marked = |source: &Source| loaded.origin(source.id).is_some() && source.text.contains(MARK);
    let sources = Vec::from_iter(loaded.scenario.sources(Role::Config).filter(is_marked));
    // What was not analysed may be what a comment is for.
    let is_partial = loaded.scenario.resource.is_some() || !report.problems.is_empty();
    let mut ignores = Vec::new();
    for comment in sources.iter().flat_map(comments) {
        for cause in comment.causes.split(',').map(|id| id.trim_matches(['[', ']', '`', ':'])) {
            let mut is_used = is_partial;
            for resource in report.resources.iter_mut().filter(|resource| !resource.findings.is_empty()) {
                let around = [resource.span, loaded.root_call(&resource.address)];
                for finding in resource.findings.iter_mut().filter(|finding| finding.cause == cause) {
                    if around.into_iter().chain([finding.span]).flatten().any(|span| comment.is_above(span)) {
                        (finding.ignored, is_used) = (Some(comment.reason.to_owned()), true);
                    }
                }
            }
            let location = loaded.own_file(comment.span.source).and_then(|_| loaded.location(comment.span));
            ignores.extend(location.map(|location| Ignore { location, cause: cause.to_owned(), is_used }));
        }
    }
    for resource in report.resources.iter_mut().filter(|resource| is_silenced(resource)) {
        let aftermath = resource.findings.iter_mut().filter(|finding| finding.cause == AFTERMATH);
        aftermath.for_each(|finding| _ = finding.ignored.get_or_insert_default());
    }
    ignores
}

/// A comment in a module that several call is needed if any of them needs it.
pub fn unused(mut ignores: Vec<Ignore>) -> Vec<Ignore> {
    ignores.sort();
    let same = ignores.chunk_by(|one, other| (&one.location, &one.cause) == (&other.location, &other.cause));
    same.filter(|same| !same.iter().any(|ignore| ignore.is_used)).map(|same| same[0].clone()).collect()
}

impl Ignore {
    pub fn to_entry(&self) -> Entry {
        let id = code(&self.cause);
        let message = match (morphscope::cause(&self.cause), morphscope::similar_cause(&self.cause)) {
            _ if self.cause.is_empty() => format!("This comment names no cause. Write `# {MARK} ID reason`."),
            (Some(_), _) => format!("This comment silences nothing: no {id} was found there."),
            (None, Some(similar)) => format!("No cause has the id {id}. Did you mean `{}`?", similar.id),
            (None, None) => format!("No cause has the id {id}. `morphscope cause` lists them."),
        };
        Entry::new(Level::Warning, UNUSED_IGNORE.id, Some(self.location.clone()), message)
    }
}

impl Comment<'_> {
    fn is_above(&self, Span { source, start, .. }: Span) -> bool {
        source == self.span.source && self.covers.contains(&(start as usize))
    }
}

/// The same comments serve HCL, YAML and templates, so they are found by their lines.
fn comments(source: &Source) -> impl Iterator<Item = Comment<'_>> {
    let text = &*source.text;
    text.match_indices(MARK).filter_map(move |(mark, _)| {
        let line_start = text[..mark].rfind('\n').map_or(0, |newline| newline + 1);
        let opening = text[line_start..mark].trim_end();
        let code = ["#", "//", "/*"].iter().find_map(|sign| opening.strip_suffix(sign))?;
        let is_in_string = code.replace("\\\\", "").replace("\\\"", "").matches('"').count() % 2 == 1;
        let rest = text[mark + MARK.len()..].lines().next().unwrap_or_default();
        let words = rest.trim().trim_end_matches("*/");
        let (causes, reason) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
        let span = source.span(line_start + code.len()..mark + MARK.len() + rest.len());
        (!is_in_string).then(|| Comment { span, causes, reason: reason.trim(), covers: covered(text, line_start) })
    })
}

/// The first line of code from here on, and the lines after it that are indented further.
fn covered(text: &str, from: usize) -> Range<usize> {
    let (mut range, mut margin) = (from..from, None);
    for line in text[from..].split_inclusive('\n') {
        let code = line.trim_start();
        if !code.is_empty() && !["#", "//", "/*", "---"].iter().any(|sign| code.starts_with(sign)) {
            match (margin, line.len() - code.len()) {
                (None, own) => (margin, range.start) = (Some(own), range.end),
                (Some(margin), own) if own <= margin => break,
                _ => {}
            }
        }
        range.end += line.len();
    }
    range
}
