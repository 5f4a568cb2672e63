//! Blocks of HCL in prose. A block runs until its brackets close, or until the text plainly stops being code.

use std::collections::HashSet;

use morphscope_config::parse;
use morphscope_report::Role;
use morphscope_terraform_output::Line;
use morphscope_trace::words::{clipped, code, count, list};

use super::repair::{self, Repairer};
use super::{Lines, Piece};
use crate::explanation::Found;

const LABELLED: [&str; 6] = ["resource", "data", "variable", "module", "provider", "output"];

/// Blocks that follow one another make a snippet, and each snippet a file.
#[derive(Default)]
pub(super) struct Snippets {
    done: Vec<Piece>,
    open: Option<Snippet>,
    /// Comments and blank lines since the last block.
    gap: String,
    declared: HashSet<String>,
    /// The blocks that do not parse, each with the parser's complaint.
    broken: Vec<(Piece, String)>,
}

struct Snippet {
    text: String,
    names: Vec<String>,
    lines: [usize; 2],
    repairs: usize,
}

impl Snippets {
    /// Takes the block that starts on this line, if one does.
    pub fn read<'a>(&mut self, line: Line<'a>, lines: &mut Lines<'a>, left_out: &mut Vec<Found>) -> bool {
        let visible = line.text.trim();
        let Some(opening) = opening(visible) else {
            let is_comment = visible.starts_with("# ") || visible.starts_with("//");
            if self.open.is_some() && (is_comment || visible.is_empty()) && self.gap.len() < 4096 {
                self.gap.extend([visible, "\n"]);
            } else {
                self.close();
            }
            return false;
        };
        let (text, last, repaired) = take_block(line, opening, lines);
        let header = opening.split_once(" {").map_or(opening, |(header, _)| header);
        let what = code(clipped(header.trim_end_matches([' ', '=', '{']), 100));
        let piece = |text: &str| Piece::new(Role::Config, "main.tf", text, what.clone(), [line.number, last]);
        let is_lock = opening.starts_with("provider \"registry.");
        match repair::until_it_parses(text.clone()) {
            Err(message) => self.broken.push((piece(&text), message.trim_end_matches('.').to_owned())),
            Ok((text, _)) if is_lock => {
                self.done.push(Piece { name: ".terraform.lock.hcl".to_owned(), ..piece(&text) })
            }
            Ok((text, _)) if !self.declare(&piece(&text)) => {
                left_out.push(piece("").left_out("it repeats an earlier block"))
            }
            Ok((text, repairs)) => {
                let gap = std::mem::take(&mut self.gap);
                let empty = || Snippet { text: String::new(), names: Vec::new(), lines: [line.number; 2], repairs: 0 };
                let snippet = self.open.get_or_insert_with(empty);
                snippet.text.extend([gap, text]);
                snippet.names.push(what);
                (snippet.lines[1], snippet.repairs) = (last, snippet.repairs + repaired + repairs);
            }
        }
        true
    }

    /// Notes what a block declares, and tells whether all of it is new. A thread often has the same resource twice:
    /// as it failed, and as somebody repaired it.
    fn declare(&mut self, piece: &Piece) -> bool {
        let file = parse(&piece.source());
        let mut names: Vec<String> = Vec::new();
        for block in &file.body().blocks {
            match &*block.kind {
                "locals" => names.extend(block.body.attributes.iter().map(|local| format!("local.{}", local.name))),
                "import" | "moved" | "provider" | "removed" | "terraform" => {}
                kind => names.push(format!("{kind}.{}", block.labels.join("."))),
            }
        }
        // A `manifest` argument alone is an excerpt, which stands for a resource only if there is none.
        let is_excerpt = piece.text.starts_with("manifest");
        if is_excerpt && self.declared.contains("manifest") || names.iter().any(|name| self.declared.contains(name)) {
            return false;
        }
        let is_manifest = is_excerpt || piece.text.contains("\"kubernetes_manifest\"");
        self.declared.extend(names.into_iter().chain(is_manifest.then(|| "manifest".to_owned())));
        true
    }

    pub fn close(&mut self) {
        self.gap.clear();
        if let Some(Snippet { text, names, lines, repairs }) = self.open.take() {
            let repaired =
                if repairs > 0 { format!(", with {} repaired", count(repairs, "line")) } else { String::new() };
            self.done.push(Piece::new(Role::Config, "main.tf", text, list(names) + &repaired, lines));
        }
    }

    /// A broken resource is kept if there is no other, so that it can be repaired where the problem is shown.
    pub fn finish(mut self, left_out: &mut Vec<Found>) -> Vec<Piece> {
        self.close();
        for (piece, complaint) in self.broken {
            if piece.text.starts_with("resource") && !self.declared.iter().any(|name| name.starts_with("resource.")) {
                self.declared.insert("resource.".to_owned());
                self.done.push(Piece { what: format!("{}, which does not parse", piece.what), ..piece });
            } else {
                left_out.push(piece.left_out(&format!("it does not parse ({complaint})")));
            }
        }
        self.done
    }
}

/// The line from where a top-level block starts on it.
fn opening(line: &str) -> Option<&str> {
    let line = line.trim_start_matches('`').trim_start_matches("hcl ").trim_start();
    let (word, rest) = line.split_at(line.find([' ', '{', '='])?);
    let rest = rest.trim_start();
    let is_opening = match word {
        "locals" | "terraform" => rest.starts_with('{'),
        // Other languages have `import {` too, with names in the braces or a path after them.
        "import" | "moved" | "removed" => rest == "{" || rest.starts_with('{') && rest.contains('='),
        "manifest" => rest.strip_prefix('=').is_some_and(|value| value.trim() == "{"),
        _ => LABELLED.contains(&word) && rest.starts_with(['"', '“']) && has_only_labels(rest),
    };
    is_opening.then_some(line)
}

fn has_only_labels(text: &str) -> bool {
    let mut outside = text.split(['"', '“', '”']).step_by(2).take(3).map(str::trim);
    outside.find(|between| !between.is_empty()).is_some_and(|next| next.starts_with('{'))
}

/// The block's text, its last line, and how many lines had to be repaired.
fn take_block<'a>(first: Line<'a>, opening: &str, lines: &mut Lines<'a>) -> (String, usize, usize) {
    let margin = &first.text[..first.text.len() - first.text.trim_start().len()];
    let (mut repairer, mut last) = (Repairer::default(), first.number);
    let mut text = repairer.take(opening);
    while repairer.is_open() && text.len() < morphscope_config::limits::HCL_BYTES {
        let goes_on =
            |line: &Line<'_>| !line.is_edge() && (repairer.is_in_text() || !has_left_code(line, margin.len()));
        let Some(line) = lines.next_if(goes_on) else { break };
        text.push_str(&repairer.take(line.text.strip_prefix(margin).unwrap_or(line.text)));
        last = if line.is_blank() { last } else { line.number };
    }
    text.truncate(text.trim_end().len());
    text.push('\n');
    let closing = repairer.closing();
    let repaired = repairer.repaired + usize::from(!closing.is_empty());
    (text + &closing, last, repaired)
}

/// Whether a line cannot be inside a block that starts at this column, though that has not been closed.
fn has_left_code(line: &Line<'_>, column: usize) -> bool {
    let visible = line.text.trim();
    if line.boxed || visible.starts_with("## ") || visible.starts_with("### ") || visible.starts_with("Error: ") {
        return true;
    }
    let is_at_margin = line.text.len() - line.text.trim_start().len() <= column;
    let is_prose =
        visible.starts_with(char::is_uppercase) && visible.contains(' ') && !visible.contains(['=', '{', '[']);
    let is_next_block = opening(visible).is_some_and(|opening| !opening.starts_with("manifest"));
    is_at_margin && (is_prose || is_next_block)
}
