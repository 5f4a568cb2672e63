//! A configuration without what its manifests do not use, for passing it on.

use std::collections::BTreeSet;

use morphscope_syntax::{Collection, Source, Span};

use crate::file::Role;
use crate::hcl::ast::Block;
use crate::hcl::lexer::{Lexer, Token};
use crate::project::is_kubernetes;
use crate::{Context, File, WholeRun, evaluate};

/// Each file's text with only what the chosen manifests and some typed resources use, and the assumptions that they use.
pub fn only_what_is_used(files: &[File], context: Context, typed: Vec<WholeRun>) -> (Vec<String>, BTreeSet<String>) {
    let mut evaluation = evaluate(files, &Context { notes_use: true, ..context });
    for run in typed {
        evaluation.used.extend(run.used);
        evaluation.files_read.extend(run.files_read);
        evaluation.assumptions.extend(run.assumptions);
    }
    let mut kept = evaluation.used;
    for block in files.iter().filter(|file| file.role() == Role::Configuration).flat_map(|file| &file.body().blocks) {
        if kept.contains(&block.opening()) {
            // These decide when its attributes are known.
            kept.extend(block.body.get("depends_on").filter(|_| &*block.kind == "data").map(|it| it.span));
            kept.extend(block.body.blocks_of("lifecycle").map(|it| it.span));
        }
    }
    let text = |file: &File| match file.role() {
        _ if evaluation.files_read.contains(&file.source().id) => file.source().text.to_string(),
        Role::Other => String::new(),
        _ => pruned(file, &kept),
    };
    (files.iter().map(text).collect(), evaluation.assumptions.into_iter().map(|it| it.reference).collect())
}

/// A milder cut, which needs no manifest. Only the settings of providers and backends go, and values that nothing uses.
pub fn without_settings(files: &[File]) -> Vec<String> {
    let is_setting = |block: &&Block| matches!(&*block.kind, "provider" | "terraform");
    let is_used = |name: &str| files.iter().any(|file| file.source().text.contains(&format!("var.{name}")));
    let text = |file: &File| match file.role() {
        Role::Variables => {
            pruned(file, &file.values().iter().filter(|(name, _)| is_used(name)).map(|(_, value)| value.span).collect())
        }
        Role::Configuration if file.content().bare.is_empty() => {
            let blocks = file.body().blocks.iter().filter(|block| !is_setting(block)).map(|block| block.span);
            pruned(file, &blocks.chain(file.body().attributes.iter().map(|it| it.value.span)).collect())
        }
        _ => file.source().text.to_string(),
    };
    files.iter().map(text).collect()
}

/// A file that cannot be read stays as it is, since nothing tells what it holds.
fn pruned(file: &File, kept: &BTreeSet<Span>) -> String {
    let source = file.source();
    let is_unreadable = file.role() != Role::Documents && !file.problems().is_empty();
    let mut own: BTreeSet<Span> =
        kept.range(source.span(0..0)..).take_while(|it| it.source == source.id).copied().collect();
    if file.role() != Role::Documents {
        file.body().blocks.iter().for_each(|block| add_versions(block, &mut own));
    }
    match file.members().filter(|_| !is_unreadable) {
        _ if own.is_empty() && !is_unreadable => String::new(),
        Some(mut members) => {
            prune(&mut members, source, &own);
            let rendered = members.render(&source.text);
            match file.is_hcl() && (file.gives_values() || rendered != *source.text) {
                true => without_blanks(&members.render(&with_loose_comments_blanked(&source.text, &own))),
                false => rendered,
            }
        }
        None => source.text.to_string(),
    }
}

/// What chooses the releases of Terraform and of the Kubernetes provider.
fn add_versions(block: &Block, kept: &mut BTreeSet<Span>) {
    let value = |name| block.body.get(name).map(|it| it.span);
    match &*block.kind {
        "provider" if block.label(0).rsplit('/').next() == Some("kubernetes") => kept.extend(value("version")),
        "required_providers" => {
            kept.extend(block.body.attributes.iter().filter(|it| is_kubernetes(it)).map(|it| it.value.span));
        }
        "terraform" => {
            kept.extend(value("required_version"));
            block.body.blocks.iter().for_each(|inner| add_versions(inner, kept));
        }
        _ => {}
    }
}

/// A member stays whole if a kept span runs to its end, and in part if one lies inside it.
fn prune(collection: &mut Collection, source: &Source, kept: &BTreeSet<Span>) {
    for member in &mut collection.members {
        let (start, end) = (member.range.start, member.range.end);
        let inside = || kept.range(source.span(start..start)..source.span(end..end));
        member.removed = inside().next().is_none();
        if !inside().any(|span| span.range().end >= end) {
            member.inner.iter_mut().for_each(|inner| prune(inner, source, kept));
        }
    }
}

/// What stands for a byte of a comment, so that every span still holds.
const BLANK: char = '\0';

/// A comment outside what is kept may be about what is not, or be an old value itself.
fn with_loose_comments_blanked(text: &str, kept: &BTreeSet<Span>) -> String {
    let (mut blanked, mut lexer) = (text.as_bytes().to_vec(), Lexer::default());
    let (mut spans, mut kept_until, mut start) = (kept.iter().map(|span| span.range()).peekable(), 0, 0);
    while start < text.len() {
        let (token, length) = lexer.take(&text.as_bytes()[start..]);
        while let Some(span) = spans.next_if(|span| span.start <= start) {
            kept_until = span.end.max(kept_until);
        }
        if token == Token::Comment && start >= kept_until {
            blanked[start..start + length].fill(BLANK as u8);
        }
        start += length;
    }
    String::from_utf8_lossy(&blanked).into_owned()
}

fn without_blanks(text: &str) -> String {
    let line = |line: &str| match line.contains(BLANK).then(|| line.replace(BLANK, "")) {
        None => line.to_owned(),
        Some(rest) if rest.trim().is_empty() => String::new(),
        Some(rest) => format!("{}\n", rest.trim_end()),
    };
    text.split_inclusive('\n').map(line).collect()
}
