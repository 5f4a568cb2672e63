//! Each field's type, and each finding, at the place in the user's text where the editor shows it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use morphscope::{Fields, ResourceReport, Span, TypedField};
use morphscope_protocol::{Position, ShowTypes, TypedText};

use crate::replay::{START, after};
use crate::{Answer, Session};

/// In one document, and for one resource.
const MOST_FIELDS: usize = 3000;
/// The instances of a `for_each` share their text, so more would add little.
const MOST_RESOURCES: usize = 200;
/// How far before a value its key is looked for, in bytes.
const LONGEST_KEY: usize = 400;

impl Answer for ShowTypes {
    fn answer(self, session: &mut Session) -> Vec<TypedText> {
        let replay = session.replay();
        let Some(input) = replay.scenario().inputs.get(self.0) else { return Vec::new() };
        let all =
            replay.resource().into_iter().chain(&replay.report().resources).chain(replay.others(&session.analyzer));
        typed_texts(&input.text, self.0, all.take(MOST_RESOURCES))
    }
}

/// Where several fields come from one piece of text, it stands for the first resource's outermost.
fn typed_texts<'a>(text: &str, document: usize, resources: impl Iterator<Item = &'a ResourceReport>) -> Vec<TypedText> {
    let is_here = |span: &Span| span.source.0 as usize == document;
    let mut seen = BTreeSet::new();
    let fields =
        resources.flat_map(|resource| resource.typed_fields(MOST_FIELDS).into_iter().map(move |it| (resource, it)));
    let located = fields.filter_map(|(resource, field)| {
        let span = field.span.filter(is_here).or(field.schema.filter(is_here))?;
        let value = trimmed(text, span).filter(|value| seen.insert((value.start, value.end)))?;
        let key = key_of(text, value.start, &field.path).map(|key| key.start);
        let hint = field.ty.as_ref().filter(|_| !field.is_element).map(|_| hint_offset(text, &value));
        Some((resource, field, key.unwrap_or(value.start)..value.end, hint))
    });
    let located: Vec<_> = located.take(MOST_FIELDS).collect();
    let offsets = located.iter().flat_map(|(.., range, hint)| [range.start, range.end].into_iter().chain(*hint));
    let positions = positions(text, offsets.collect());
    let typed =
        |(resource, field, range, hint): (&ResourceReport, TypedField, Range<usize>, Option<usize>)| TypedText {
            address: resource.address.clone(),
            path: field.path,
            from: positions[&range.start],
            to: positions[&range.end],
            hint: hint.map(|hint| positions[&hint]),
            ty: field.ty,
            reason: field.reason,
        };
    located.into_iter().map(typed).collect()
}

/// A block of YAML ends at the start of the line after it.
fn trimmed(text: &str, span: Span) -> Option<Range<usize>> {
    let start = span.start as usize;
    Some(start..start + text.get(span.range())?.trim_end().len())
}

/// The text to underline for a finding about the field at `path`, whose value is at `span`. The mistake may be in the
/// key, so that is included. Of a collection, the key is enough.
pub fn underlined(text: &str, span: Span, path: &str) -> Span {
    let Some((value, key)) = trimmed(text, span).zip(key_of(text, span.start as usize, path)) else { return span };
    let is_collection = text[value.clone()].starts_with(['[', '{']) || text[key.end..value.end].contains('\n');
    Span::new(span.source, key.start..if is_collection { key.end } else { value.end })
}

/// The field's own name with its quotes, if `name =` or `name:` stands before its value.
fn key_of(text: &str, value: usize, path: &str) -> Option<Range<usize>> {
    let near = text.ceil_char_boundary(value.saturating_sub(LONGEST_KEY));
    let before = text.get(near..value)?.trim_end().strip_suffix(['=', ':'])?.trim_end();
    let name = match path.strip_suffix("\"]") {
        Some(path) => path.rsplit("[\"").next()?,
        None => path.rsplit('.').next().filter(|name| !name.is_empty())?,
    };
    let rest = before.trim_end_matches(['"', '\'']).strip_suffix(name)?;
    Some(near + rest.trim_end_matches(['"', '\'']).len()..near + before.len())
}

/// After a value of one line. For a longer one, at the end of the line that has its key.
fn hint_offset(text: &str, value: &Range<usize>) -> usize {
    let before = text[..value.start].trim_end();
    if before.ends_with(':') && text[before.len()..value.start].contains('\n') {
        return before.len();
    }
    let first_line = text[value.clone()].lines().next().unwrap_or_default();
    value.start + first_line.trim_end().len()
}

/// In one pass over the text, which may be megabytes long.
fn positions(text: &str, offsets: BTreeSet<usize>) -> BTreeMap<usize, Position> {
    let (mut done, mut position) = (0, START);
    let next = |offset: usize| {
        (position, done) = (after(position, &text[done..offset]), offset);
        (offset, position)
    };
    offsets.into_iter().map(next).collect()
}

#[cfg(test)]
mod tests {
    use morphscope::{Analyzer, Options, Role, Scenario};

    use super::*;

    /// The text with each hint put in, and each field's start marked.
    fn hinted(name: &str, text: &str) -> String {
        let scenario = Scenario::new().with(Role::Config, name, text);
        let report = Analyzer::new().analyze_with(&scenario, Options::verdict_only());
        let typed = typed_texts(text, 0, report.resources.iter());
        let hints = typed.iter().filter_map(|it| Some((it.hint?, format!("‹{}›", it.ty.as_ref()?))));
        let mut marks: Vec<_> = hints.chain(typed.iter().map(|it| (it.from, "|".to_owned()))).collect();
        marks.sort_by_key(|(at, _)| std::cmp::Reverse((at.line, at.column)));
        let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
        marks.iter().for_each(|(at, mark)| lines[at.line - 1].insert_str(at.column, mark));
        lines.join("\n")
    }

    #[test]
    fn hints_follow_values_in_yaml() {
        let text = "kind: Service\napiVersion: v1\nmetadata: {}\nspec:\n  ports:\n  - port: 80 # web\n  selector: {\"a.b\": c}\n";
        let expected = "|kind: Service‹string›\n|apiVersion: v1‹string›\n|metadata: {}‹object›\n|spec:‹object›\n  |ports:‹list(object)›\n  \
                        - ||port: 80‹number› # web\n  |selector: {|\"a.b\": c‹string›}‹map(string)›";
        assert_eq!(hinted("a.yaml", text), expected);
    }

    #[test]
    fn hints_follow_values_in_hcl() {
        let text = "{\n  kind = \"Service\", apiVersion = \"v1\", metadata = {}\n  spec = {\n    externalIPs = [\n    ]\n    typo = 1\n  }\n}";
        let expected = "{\n  |kind = \"Service\"‹string›, |apiVersion = \"v1\"‹string›, |metadata = {}‹object›\n  |spec = {‹object›\n    \
                        |externalIPs = [‹list(string)›\n    ]\n    |typo = 1\n  }\n}";
        assert_eq!(hinted("main.tf", text), expected);
    }
}
