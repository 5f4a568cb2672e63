//! YAML and JSON documents in prose, each given the role that its content calls for.

use morphscope_report::Role;
use morphscope_syntax::{InputKind, Node, Source, SourceId, read_document};
use morphscope_terraform::read::Plan;
use morphscope_terraform_output::Line;
use morphscope_trace::words::code;

use super::{Lines, Piece};

/// `None` if no document starts on this line, and `Some(None)` if one does that is of no use.
pub(super) fn read<'a>(first: Line<'a>, lines: &mut Lines<'a>, reads_json: bool) -> Option<Option<Piece>> {
    let visible = first.text.trim_start();
    let is_json = ["{", "["].contains(&visible.trim_end())
        || ["{\"", "{ \"", "[{"].iter().any(|start| visible.starts_with(start));
    // Other tools' logs have a JSON object on every line.
    let is_log_line =
        visible.trim_end().ends_with('}') && !["\"apiVersion\"", "_version\""].iter().any(|key| visible.contains(key));
    let ((text, last), extension) = if visible.starts_with("apiVersion:") || visible.starts_with("kind:") {
        (yaml(first, lines), "yaml")
    } else if is_json && reads_json && !is_log_line {
        (json(first, lines), "json")
    } else {
        return None;
    };
    let document = read_document(&Source::new(Default::default(), "", text.as_str())).ok();
    Some(document.and_then(|document| {
        let (role, stem, what) = role_of(&document)?;
        Some(Piece::new(role, &format!("{stem}.{extension}"), text, what, [first.number, last]))
    }))
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn yaml<'a>(first: Line<'a>, lines: &mut Lines<'a>) -> (String, usize) {
    let column = indentation(first.text);
    let key_of = |line: &'a str| {
        line.trim_start().split_once(':').filter(|(_, rest)| rest.is_empty() || rest.starts_with(' ')).map(|it| it.0)
    };
    let mut keys: Vec<&str> = Vec::from_iter(key_of(first.text));
    let (mut text, mut last) = (format!("{}\n", &first.text[column..]), first.number);
    let is_elision =
        |line: &Line<'_>| matches!(line.text.trim().trim_matches(['[', ']', '(', ')']), "..." | "...." | "…");
    let belongs = |line: &Line<'a>, keys: &[&str]| {
        let is_new_key = key_of(line.text).is_some_and(|key| {
            key.starts_with(|c: char| c.is_ascii_lowercase())
                && key.chars().all(char::is_alphanumeric)
                && !keys.contains(&key)
        });
        let is_top_level = is_new_key || line.text.trim_start().starts_with("- ") && keys.len() > 2 || is_elision(line);
        let is_inside = indentation(line.text) > column || indentation(line.text) == column && is_top_level;
        !line.boxed && !line.is_edge() && (line.is_blank() || is_inside)
    };
    while let Some(line) = lines.next_if(|line| belongs(line, &keys) && keys.len() < 64) {
        keys.extend(key_of(line.text).filter(|_| indentation(line.text) == column));
        let inside = line.text.get(column..).unwrap_or_default();
        text.extend([if is_elision(&line) { "# " } else { "" }, inside, "\n"]);
        last = if line.is_blank() { last } else { line.number };
    }
    (format!("{}\n", text.trim_end()), last)
}

fn json<'a>(first: Line<'a>, lines: &mut Lines<'a>) -> (String, usize) {
    let (mut text, mut last, mut depth) = (String::new(), first.number, 0_isize);
    let mut next = Some(first);
    while let Some(line) = next {
        let (mut in_string, mut escaped) = (false, false);
        for byte in line.text.bytes() {
            depth +=
                if in_string { 0 } else { isize::from(b"{[".contains(&byte)) - isize::from(b"}]".contains(&byte)) };
            in_string ^= byte == b'"' && !escaped;
            escaped = byte == b'\\' && !escaped;
        }
        text.extend([line.text, "\n"]);
        last = line.number;
        let could_be_json =
            |line: &Line<'_>| line.text.trim_start().chars().next().is_none_or(|c| "\"{}[]-0123456789tfn".contains(c));
        next = lines.next_if(|line| depth > 0 && could_be_json(line));
    }
    (text, last)
}

fn role_of(document: &Node) -> Option<(Role, &'static str, String)> {
    let name = document
        .at(&["metadata", "name"])
        .and_then(Node::as_str)
        .map(|name| format!(" {}", code(name)))
        .unwrap_or_default();
    let object = format!("{}{name}", document.get_str("kind").unwrap_or_default());
    let kind = InputKind::of_document(document)?;
    let described = |role, stem| (role, stem, kind.description().to_owned());
    Some(match kind {
        InputKind::Manifest if document.get("metadata").is_some() => {
            (Role::Config, "manifest", format!("the manifest of {object}"))
        }
        InputKind::Response => (Role::Response, "response", format!("{object}, as the cluster returned it")),
        InputKind::Crd => (Role::Schema, "crd", format!("the CRD{name}")),
        InputKind::Plan => described(Role::Plan, "plan"),
        InputKind::State if ["resources", "values", "encrypted_data"].iter().any(|key| document.get(key).is_some()) => {
            described(Role::State, "state")
        }
        InputKind::ProviderSchema => described(Role::ProviderSchema, "provider-schema"),
        InputKind::JsonPatch => described(Role::Webhook, "webhook"),
        _ => return None,
    })
}

/// A second plan is there to be compared with the first. So is a state beside a plan that has no manifest to replay.
pub(super) fn pair_plans(pieces: &mut [Piece]) {
    let Some(first) = pieces.iter().position(|piece| piece.role == Role::Plan) else { return };
    let is_typed = !pieces[first].text.contains("\"kubernetes_manifest\"");
    let is_partner = |piece: &Piece| piece.role == Role::Plan || is_typed && piece.role == Role::State;
    let Some(second) = (first + 1..pieces.len()).find(|&index| is_partner(&pieces[index])) else { return };
    let plan = |index: usize| Plan::read(&Source::new(SourceId(0), "", pieces[index].text.clone())).ok();
    let is_swapped = plan(second).zip(plan(first)).is_some_and(|(second, first)| second.is_earlier_than(&first));
    let later = &mut pieces[if is_swapped { first } else { second }];
    (later.role, later.name) = (Role::SecondPlan, format!("later-{}", later.name));
}
