//! What a reporter says in their own sentences: an error with nothing to mark it as one, or only that something fails.
//!
//! Only words that a cause or a known issue has are taken for an error.

use morphscope_cty::is_identifier;
use morphscope_diagnose::recognise::{Symptom, in_errors};
use morphscope_diagnose::{Context, Reported, known_issues};
use morphscope_report::Certainty;
use morphscope_terraform_output::{Plain, PrintedError};
use morphscope_trace::Severity;
use morphscope_trace::words::clipped;

use super::{Paste, Piece};

/// A longer text is a log, and a longer paragraph is no quotation.
const MOST_LINES: usize = 2000;
const LONGEST_PARAGRAPH: usize = 4000;

/// A paragraph within so many lines of an error's summary belongs to it.
const NEAR: usize = 15;
const COMPLAINTS: [&str; 15] = [
    "expected behavio",
    "a diff",
    "drift",
    "a bug",
    "recreat",
    "re-creat",
    "fail",
    "an error",
    "the error",
    "this error",
    "crash",
    "not work",
    "n't work",
    "hangs",
    "stuck",
];

impl Paste {
    /// An error that is quoted in a sentence counts only where no marked one is known.
    pub(super) fn read_prose(&mut self, plain: &Plain, pieces: &[Piece]) {
        let is_known = |it: &PrintedError| {
            it.check.is_some() || it.is_panic() || it.severity == Severity::Error && Symptom::of(it).is_some()
        };
        let is_title = |it: &PrintedError| plain.title().is_some_and(|title| title.number == it.line);
        let lower = self.text.to_lowercase();
        let has_whole = self
            .errors
            .iter()
            .any(|it| is_known(it) && !is_title(it) && (it.check.is_none() || !it.message.is_empty()));
        let has_other =
            self.errors.iter().any(|it| it.severity == Severity::Error && !is_title(it) && it.check.is_none());
        let quoted =
            (!has_whole).then(|| quoted_error(plain, pieces, |name| !has_other && lower.contains(name))).flatten();
        if let Some(quoted) = quoted.filter(|it| self.errors.iter().all(|known| known.line != it.line)) {
            self.errors.retain(|it| !is_title(it));
            // A line that stands apart from the error above it is the rest of that.
            match self
                .errors
                .iter_mut()
                .rfind(|it| it.severity == Severity::Error && it.check.is_none() && it.line < quoted.line)
            {
                Some(above) if quoted.line - above.line < NEAR && !above.says(&quoted.message) => {
                    above.message = format!("{} {}", above.message, quoted.message).trim().to_owned()
                }
                _ => self.errors.insert(0, quoted),
            }
        }
        let mut prose = (1..).zip(lower.lines()).filter(|(number, _)| !is_code(pieces, *number));
        self.complains = prose.any(|(_, line)| COMPLAINTS.iter().any(|word| line.contains(word)));
    }
}

/// The first paragraph with such words outside the pasted code. The title counts only if there is no other.
fn quoted_error(plain: &Plain, pieces: &[Piece], mentions: impl Fn(&str) -> bool) -> Option<PrintedError> {
    let mut paragraphs: Vec<(usize, String)> = Vec::new();
    let mut is_open = false;
    for line in plain.lines().take(MOST_LINES) {
        let is_text = !line.is_blank() && !line.is_edge() && !is_code(pieces, line.number);
        // Each line of a log stands by itself.
        let is_heading = line.text.starts_with('#') || line.text.contains("[ERROR]");
        match paragraphs.last_mut().filter(|_| is_open && !is_heading) {
            _ if !is_text => {}
            Some((_, text)) if text.len() < LONGEST_PARAGRAPH => text.extend([" ", line.text.trim()]),
            _ => paragraphs.push((line.number, clipped(line.text.trim(), LONGEST_PARAGRAPH))),
        }
        is_open = is_text && !is_heading;
    }
    let title = plain.title().map(|line| line.number);
    paragraphs.retain(|(_, text)| !text.starts_with("Warning: "));
    paragraphs.sort_by_key(|(line, _)| Some(*line) == title);
    paragraphs.into_iter().find_map(|(line, text)| {
        let is_type_error = || PrintedError::quoted(text.clone(), line).type_error().map(|_| 0);
        // The words of the rarer errors are common in prose too.
        let is_marked = Some(line) == title || text.to_lowercase().contains("error");
        let is_other =
            || (is_marked && has_cause(&PrintedError::quoted(text.clone(), line), plain.text())).then_some(0);
        let offset = Symptom::find_phrase(&text)
            .or_else(is_type_error)
            .or_else(|| known_issues::find_quoted(&text, &mentions))
            .or_else(is_other)?;
        let is_warning = text.to_lowercase().contains("warn") && !text.to_lowercase().contains("error");
        Some(PrintedError {
            severity: if is_warning { Severity::Warning } else { Severity::Error },
            ..PrintedError::quoted(quotation(&text, offset), line)
        })
    })
}

fn has_cause(error: &PrintedError, report: &str) -> bool {
    let context = Context::new(None, &[]);
    let text = &report[..report.floor_char_boundary(LONGEST_PARAGRAPH)];
    in_errors(&Reported { text, ..Reported::new([error], &context) })
        .iter()
        .any(|it| it.certainty > Certainty::Possible)
}

/// What stands between the backticks around an offset, or else the whole paragraph.
fn quotation(text: &str, offset: usize) -> String {
    let (before, after) = text.split_at(offset);
    let inside = before.rsplit_once('`').zip(after.split_once('`')).filter(|_| before.matches('`').count() % 2 == 1);
    let words = inside.map_or(text.to_owned(), |((_, start), (end, _))| format!("{start}{end}"));
    words.trim_start_matches(['#', ' ']).trim_end_matches('.').to_owned()
}

fn is_code(pieces: &[Piece], line: usize) -> bool {
    pieces.iter().filter_map(|piece| piece.lines).any(|[first, last]| (first..=last).contains(&line))
}

/// The type of the first resource block, or else the first word that looks like a type of a common provider.
pub(super) fn first_type(text: &str) -> Option<&str> {
    let of_block =
        text.split_once("resource \"").and_then(|(_, rest)| rest.split('"').next()).filter(|it| is_identifier(it));
    let mut words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    of_block.or_else(|| {
        words.find(|word| {
            ["kubernetes_", "helm_", "kubectl_", "aws_", "google_", "azurerm_"].iter().any(|it| word.starts_with(it))
        })
    })
}
