//! Splitting a pasted issue or log into the inputs that it holds.
//!
//! Code is recognised by its own shape. Fences and headings are of no help: copying from a web page drops them.

mod documents;
mod from_log;
mod hcl;
mod prose;
mod repair;
mod written;

use std::sync::Arc;

use morphscope_config::{Context, Wanted, evaluate, parse};
use morphscope_report::{Provenance, Role};
use morphscope_syntax::{Problem, Source, SourceId, Span, exported_issue, issue_command, limits};
use morphscope_terraform::{Action, Address};
use morphscope_terraform_output::{Line, Log, Plain, PrintedError, ShownChange, ShownPlan, Version, errors, versions};
use morphscope_trace::words::{code, count};

use crate::explanation::Found;

/// Code and documents beyond this many are not looked for.
const MAX_PIECES: usize = 200;

/// So much of a text is searched for what its reporter says.
const LONGEST_PROSE: usize = 100_000;

/// All that one text holds.
#[derive(Debug, Default)]
pub struct Paste {
    pub errors: Vec<PrintedError>,
    pub versions: Vec<Version>,
    pub pieces: Vec<Piece>,
    /// What a log shows to have been sent for the manifests.
    pub requests: Vec<serde_json::Value>,
    /// The updates and replacements in a plan as Terraform shows it.
    pub changes: Vec<ShownChange>,
    /// Its start, without gutters and colours.
    pub text: String,
    /// Whether it says, outside its code, that something goes wrong.
    pub complains: bool,
    /// What was recognised and is of no use, each with the reason.
    pub left_out: Vec<Found>,
}

/// A part of a text that can be an input.
#[derive(Clone, Debug)]
pub struct Piece {
    pub role: Role,
    pub name: String,
    pub text: Arc<str>,
    pub what: String,
    pub lines: Option<[usize; 2]>,
    pub provenance: Provenance,
}

impl Piece {
    fn new(role: Role, name: &str, text: impl Into<Arc<str>>, what: impl Into<String>, lines: [usize; 2]) -> Piece {
        let (name, text, what) = (name.to_owned(), text.into(), what.into());
        Piece { role, name, text, what, lines: Some(lines), provenance: Provenance::Observed }
    }

    fn left_out(&self, reason: &str) -> Found {
        Found {
            lines: self.lines,
            ..Found::remark(format!("{}, left out: {reason}", self.what), None, Provenance::Observed)
        }
    }

    fn source(&self) -> Source {
        Source::new(Default::default(), self.name.as_str(), self.text.clone())
    }
}

/// The lines of a text, which a reader takes as many of as belong to what it reads.
type Lines<'a> = std::iter::Peekable<Box<dyn Iterator<Item = Line<'a>> + 'a>>;

impl Paste {
    pub fn read(source: &Source) -> Result<Paste, Problem> {
        limits::check_size(source, limits::INPUT_BYTES, "a log")?;
        if let Some(command) = issue_command(&source.text) {
            let message = format!(
                "This is the address of an issue, and Morphscope fetches nothing. Give it the output of {}.",
                code(command)
            );
            return Err(Problem::new(Span::new(source.id, 0..source.text.len()), message));
        }
        let plain = Plain::new(exported_issue(&source.text).as_deref().unwrap_or(&source.text));
        let text = plain.text()[..plain.text().floor_char_boundary(LONGEST_PROSE)].to_owned();
        let mut paste = Paste { errors: errors(&plain), versions: versions(&plain), text, ..Paste::default() };
        let (shown, log) = (ShownPlan::read(&plain), Log::read(&plain));
        let (code, documents) = scan(&plain, &shown, log.messages.is_empty(), &mut paste.left_out);
        paste.read_prose(&plain, &[&code[..], &documents].concat());
        let is_change = |change: &&ShownChange| change.action == Action::Update || change.action.is_replace();
        paste.changes = shown.changes.iter().filter(is_change).chain(&shown.drift).take(MAX_PIECES).cloned().collect();
        if shown.changes.is_empty() && shown.drift.is_empty() && paste.errors.is_empty() {
            paste.changes.extend(prose::first_type(&paste.text).and_then(|name| ShownPlan::excerpt(&plain, name)));
        }
        let (mut manifests, others): (Vec<_>, Vec<_>) =
            documents.into_iter().partition(|piece| piece.role == Role::Config);
        let (shown_manifests, typed): (Vec<_>, Vec<_>) =
            shown.changes.into_iter().partition(|change| is_manifest(&change.address));
        let wanted = name_after_wanted_files(&code, &mut manifests);
        let judged = paste.choose_configuration(code, manifests, wanted, &shown_manifests, &log);
        paste.pieces.extend(others);
        paste.pieces.extend(from_log::evidence(&log, &judged, &mut paste.requests));
        if shown_manifests.is_empty() && !paste.pieces.iter().any(|piece| piece.role == Role::Plan) {
            paste.pieces.extend(shown_plan(typed));
        }
        documents::pair_plans(&mut paste.pieces);
        number_names(&mut paste.pieces);
        Ok(paste)
    }

    /// Whether an error names this provider.
    pub fn accuses(&self, provider: &str) -> bool {
        self.errors.iter().any(|error| error.provider.as_deref().and_then(|it| it.rsplit('/').next()) == Some(provider))
    }

    /// The reporter's own HCL comes first. Where it holds no manifest, or one that it reads from elsewhere, the
    /// manifest is taken from YAML, else from a plan, else from a log. Returns the manifests.
    fn choose_configuration(
        &mut self,
        code: Vec<Piece>,
        manifests: Vec<Piece>,
        has_wanted: bool,
        shown: &[ShownChange],
        log: &Log<'_>,
    ) -> Vec<morphscope_cty::Value> {
        let with_data: Vec<Piece> = code.iter().chain(manifests.iter().filter(|_| has_wanted)).cloned().collect();
        let own = manifests_in(&with_data);
        let mut substitutes = Vec::new();
        if own.is_empty() {
            substitutes = manifests.clone();
            substitutes.extend(substitutes.is_empty().then(|| written::from_shown_plan(shown, &self.errors)).flatten());
            substitutes.extend(substitutes.is_empty().then(|| from_log::manifest(log, &self.errors)).flatten());
        }
        if substitutes.is_empty() {
            let unused = manifests.iter().filter(|_| !has_wanted);
            self.left_out.extend(unused.map(|piece| piece.left_out("the HCL has its own manifest")));
            self.pieces = with_data;
            return own;
        }
        let (superseded, kept): (Vec<_>, Vec<_>) =
            code.into_iter().partition(|piece| piece.text.contains("\"kubernetes_manifest\""));
        self.left_out.extend(
            superseded.iter().map(|piece| piece.left_out("its manifest comes from something that was not pasted")),
        );
        self.pieces = [kept, substitutes].concat();
        manifests_in(&self.pieces)
    }
}

fn is_manifest(address: &Address) -> bool {
    address.local().starts_with("kubernetes_manifest.")
}

/// The snippets of HCL, and the YAML and JSON documents.
fn scan(plain: &Plain, shown: &ShownPlan, reads_json: bool, left_out: &mut Vec<Found>) -> (Vec<Piece>, Vec<Piece>) {
    let mut plans = shown.changes.iter().map(|change| change.lines.clone()).collect::<Vec<_>>().into_iter().peekable();
    let outside_plans = plain.lines().filter(move |line| {
        while plans.next_if(|plan| *plan.end() < line.number).is_some() {}
        !plans.peek().is_some_and(|plan| plan.contains(&line.number))
    });
    let mut lines: Lines<'_> = (Box::new(outside_plans) as Box<dyn Iterator<Item = Line<'_>>>).peekable();
    let (mut snippets, mut documents) = (hcl::Snippets::default(), Vec::new());
    let mut attempts = 0;
    while let Some(line) = lines.next().filter(|_| attempts < MAX_PIECES) {
        if line.boxed {
            snippets.close();
        } else if snippets.read(line, &mut lines, left_out) {
            attempts += 1;
        } else if let Some(read) = documents::read(line, &mut lines, reads_json) {
            attempts += 1;
            documents.extend(read);
        }
    }
    (snippets.finish(left_out), documents)
}

fn evaluation(pieces: &[Piece]) -> morphscope_config::Evaluation {
    let source = |(id, piece): (u32, &Piece)| Source { id: SourceId(id), ..piece.source() };
    evaluate(&(0..).zip(pieces).map(|numbered| parse(&source(numbered))).collect::<Vec<_>>(), &Context::default())
}

/// The manifests that can be judged.
fn manifests_in(pieces: &[Piece]) -> Vec<morphscope_cty::Value> {
    let instances = evaluation(pieces).instances.into_iter();
    instances.filter(|instance| instance.undetermined.is_none()).map(|instance| instance.applied.manifest).collect()
}

/// YAML beside `yamldecode(file("app.yaml"))` is that file. Returns whether any was named so.
fn name_after_wanted_files(code: &[Piece], manifests: &mut [Piece]) -> bool {
    if code.is_empty() || manifests.is_empty() {
        return false;
    }
    let wanted = evaluation(code).wanted.into_iter().filter_map(|wanted| match wanted {
        Wanted::File(path) if [".yaml", ".yml", ".json", "tpl"].iter().any(|kind| path.contains(kind)) => {
            path.rsplit('/').next().map(str::to_owned)
        }
        _ => None,
    });
    manifests.iter_mut().zip(wanted).map(|(piece, name)| piece.name = name).count() > 0
}

fn shown_plan(changes: Vec<ShownChange>) -> Option<Piece> {
    let lines = [*changes.first()?.lines.start(), *changes.last()?.lines.end()];
    let what = match &changes[..] {
        [only] => format!("the plan of {}", code(&only.address)),
        _ => format!("a plan with {}", count(changes.len(), "change")),
    };
    Some(Piece::new(
        Role::Plan,
        "plan.json",
        format!("{:#}\n", ShownPlan { changes, ..ShownPlan::default() }.to_json()),
        what,
        lines,
    ))
}

/// `main.tf`, `main-2.tf` and so on.
fn number_names(pieces: &mut [Piece]) {
    let mut uses = std::collections::HashMap::new();
    for piece in pieces {
        let number = uses.entry((piece.role, piece.name.clone())).and_modify(|number| *number += 1).or_insert(1);
        if let Some((stem, extension)) = piece.name.rsplit_once('.').filter(|_| *number > 1) {
            piece.name = format!("{stem}-{number}.{extension}");
        }
    }
}
