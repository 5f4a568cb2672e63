//! Paths, templates, and the files that were given. A file that was not given is an assumption.

use base64::Engine;
use morphscope_cty::{MadeUp, Type, Value, go_quote, hcl_quote, is_identifier};
use regex_lite::Regex;

use super::Body::{Contextual, Pure};
use super::crypto::{Algorithm, base64_digest, hex_digest};
use super::encoding::BASE64;
use super::{Definition, Failure, Outcome, Site, fail, refuse, string, text};
use crate::assume::Timing;
use crate::eval::{Evaluator, Scope, TextMap};
use crate::hcl::Text;
use crate::hcl::ast::{Expr, ExprKind};
use crate::project::join;
use crate::{Extent, File, Wanted};

pub const FUNCTIONS: &[Definition] = &[
    ("abspath(path string) string", Pure(|it| string(format!("/{}", join("", text(&it[0])))))),
    ("basename(path string) string", Pure(base_name)),
    ("dirname(path string) string", Pure(dir_name)),
    ("file(path string) string", Contextual(|it, path, site| Ok(content(it, &path[0], site)))),
    (
        "filebase64(path string) string",
        Contextual(|it, path, site| string(BASE64.encode(text(&content(it, &path[0], site))))),
    ),
    (
        "filebase64sha256(path string) string",
        Contextual(|it, path, site| base64_digest(Algorithm::Sha256, &content(it, &path[0], site))),
    ),
    (
        "filebase64sha512(path string) string",
        Contextual(|it, path, site| base64_digest(Algorithm::Sha512, &content(it, &path[0], site))),
    ),
    ("fileexists(path string) bool", Contextual(|it, path, _| Ok(Value::bool(open(it, text(&path[0])).is_some())))),
    (
        "filemd5(path string) string",
        Contextual(|it, path, site| hex_digest(Algorithm::Md5, &content(it, &path[0], site))),
    ),
    ("fileset(path string, pattern string) set(string)", Contextual(file_set)),
    (
        "filesha1(path string) string",
        Contextual(|it, path, site| hex_digest(Algorithm::Sha1, &content(it, &path[0], site))),
    ),
    (
        "filesha256(path string) string",
        Contextual(|it, path, site| hex_digest(Algorithm::Sha256, &content(it, &path[0], site))),
    ),
    (
        "filesha512(path string) string",
        Contextual(|it, path, site| hex_digest(Algorithm::Sha512, &content(it, &path[0], site))),
    ),
    ("pathexpand(path string) string", Pure(|it| Ok(it[0].clone()))),
    ("templatefile(path string, vars obj) any?", Contextual(template_file)),
    ("templatestring(template string, vars obj) string", Contextual(template_string)),
];

fn base_name(arguments: &[Value]) -> Outcome {
    let path = text(&arguments[0]);
    string(path.rsplit('/').find(|part| !part.is_empty()).unwrap_or(if path.is_empty() { "." } else { "/" }))
}

fn dir_name(arguments: &[Value]) -> Outcome {
    let path = text(&arguments[0]);
    match join("", path.rsplit_once('/').map_or("", |(folder, _)| folder)) {
        folder if path.starts_with('/') => string(format!("/{folder}")),
        folder => string(if folder.is_empty() { "." } else { &folder }),
    }
}

fn open<'a>(evaluator: &mut Evaluator<'a>, path: &str) -> Option<&'a File> {
    let project = evaluator.project;
    let file = project.find(path).or_else(|| {
        evaluator.wanted.insert(Wanted::File(join(&project.root, path)));
        project.find_loose(path)
    })?;
    evaluator.modules.files_read.insert(file.source().id);
    Some(file)
}

fn missing(evaluator: &mut Evaluator<'_>, function: &str, path: &str, site: &Site<'_>) -> Value {
    let value = evaluator.stand_in(format!("{function}({})", hcl_quote(&join("", path))), Timing::Known, site.span);
    let value = evaluator.used(value, site.span);
    // Under `try`, or in the other branch of a conditional, a file may be missing on purpose.
    if evaluator.catching == 0 && !value.made_up().is_none() && evaluator.basis.on_operands.is_none() {
        evaluator.leave_unchecked(
            site.span,
            format!("The file `{}` is not among the inputs.", path.trim_start_matches("./")),
        );
    }
    value
}

fn content(evaluator: &mut Evaluator<'_>, path: &Value, site: &Site<'_>) -> Value {
    let Some(file) = open(evaluator, text(path)) else { return missing(evaluator, "file", text(path), site) };
    let source = file.source();
    let value = Value::string(source.text.clone());
    evaluator.spend(value.size(), site.span);
    evaluator.text_maps.insert(value.identity(), TextMap::verbatim(&value, source.span(0..source.text.len())));
    value
}

fn file_set(evaluator: &mut Evaluator<'_>, arguments: &[Value], site: &Site<'_>) -> Outcome {
    let (folder, pattern) = (text(&arguments[0]), join("", text(&arguments[1])));
    let Ok(regex) = Regex::new(&glob_to_regex(&pattern)) else {
        return fail(format!("failed to glob pattern {}: syntax error in pattern", go_quote(&pattern)));
    };
    let project = evaluator.project;
    evaluator.spend(2_000 + project.files.len() * pattern.len(), site.span);
    let found: Vec<_> =
        project.files_under(folder).into_iter().filter(|path| regex.is_match(path)).map(Value::string).collect();
    if found.is_empty() {
        let sentence = format!("None of the files given matches `{}`.", join(folder, &pattern));
        match evaluator.context.extent {
            Extent::Module => evaluator.notice(sentence),
            _ => evaluator.leave_unchecked(site.span, sentence),
        }
    }
    evaluator.wanted.insert(Wanted::Set { folder: join(&project.root, folder), pattern });
    Ok(Value::set(Type::String, found))
}

/// Whether `fileset` finds a path, which starts at its folder, with a pattern.
pub fn glob_matches(pattern: &str, path: &str) -> bool {
    Regex::new(&glob_to_regex(&join("", pattern))).is_ok_and(|regex| regex.is_match(path))
}

fn glob_to_regex(mut glob: &str) -> String {
    const SPECIAL: [(&str, &str); 10] = [
        ("**/", "(?:.*/)?"),
        ("**", ".*"),
        ("*", "[^/]*"),
        ("?", "[^/]"),
        ("{", "(?:"),
        ("}", ")"),
        ("[!", "[^"),
        ("[^", "[^"),
        ("[", "["),
        ("]", "]"),
    ];
    let (mut regex, mut braces) = ("^".to_owned(), 0);
    while let Some(c) = glob.chars().next() {
        braces += i32::from(c == '{') - i32::from(c == '}');
        let special = SPECIAL.iter().find(|(written, _)| glob.starts_with(written));
        match (special, c) {
            (Some((_, meaning)), _) => regex += meaning,
            (_, ',') if braces > 0 => regex.push('|'),
            (_, '-') => regex.push(c),
            _ => regex += &regex_lite::escape(&c.to_string()),
        }
        glob = &glob[special.map_or(c.len_utf8(), |(written, _)| written.len())..];
    }
    regex + "$"
}

fn template_file(evaluator: &mut Evaluator<'_>, arguments: &[Value], site: &Site<'_>) -> Outcome {
    let path = text(&arguments[0]);
    match open(evaluator, path).map(File::template) {
        Some(Ok(template)) => render(evaluator, template, &arguments[1]),
        Some(Err(problem)) => {
            // No variable has a part in an error of syntax.
            evaluator.basis.within_operands = arguments[0].made_up();
            fail(format!("{}: {}", evaluator.place(problem.span), problem.message.trim_end_matches('.')))
        }
        None => Ok(missing(evaluator, "templatefile", path, site)),
    }
}

fn template_string(evaluator: &mut Evaluator<'_>, arguments: &[Value], site: &Site<'_>) -> Outcome {
    let source = text(&arguments[0]);
    if source.len() > crate::limits::HCL_BYTES || !evaluator.spend(source.len() * 4, site.span) {
        return Err(Failure::TooLarge);
    } else if evaluator.stand_ins.reference_of(&arguments[0]).is_some() {
        return Ok(arguments[0].clone());
    }
    match Text::computed(source, site.span).template() {
        Ok(template) => Ok(morphscope_cty::convert(&render(evaluator, &template, &arguments[1])?, &Type::String)?),
        Err(problem) => refuse(0, format!("invalid template: {}", problem.message.trim_end_matches('.'))),
    }
}

fn render(evaluator: &mut Evaluator<'_>, template: &Expr, variables: &Value) -> Outcome {
    let Some(names) = variables.as_map() else { return refuse(1, "invalid vars value: must be a map") };
    if let Some(name) = names.keys().find(|name| name.is_ascii() && !is_identifier(name)) {
        let rule = "must start with a letter, followed by zero or more letters, digits, and underscores";
        return refuse(1, format!("invalid template variable name {}: {rule}", go_quote(name)));
    }
    evaluator.chosen_by(variables);
    let earlier = evaluator.errors.len();
    let value = evaluator.eval(template, &Scope::for_template(variables.clone()));
    let errors = evaluator.errors.split_off(earlier);
    let Some(first) = errors.first() else { return Ok(value) };
    // An error that a made-up variable causes has not come this far.
    evaluator.basis.within_operands = MadeUp::NONE;
    let (diagnostic, place) = (&first.diagnostic, evaluator.place(first.span));
    if let Some(name) = name_at(template, first.span).filter(|_| diagnostic.summary == "Unknown variable") {
        let place =
            evaluator.place(morphscope_syntax::Span { end: first.span.start + name.len() as u32, ..first.span });
        return refuse(1, format!("vars map does not contain key {}, referenced at {place}", go_quote(name)));
    }
    let others =
        if errors.len() > 1 { format!(", and {} other diagnostic(s)", errors.len() - 1) } else { String::new() };
    fail(format!("{place}: {}; {}{others}", diagnostic.summary, diagnostic.detail))
}

fn name_at(expr: &Expr, span: morphscope_syntax::Span) -> Option<&str> {
    match &expr.kind {
        ExprKind::Name(name) if expr.span.start == span.start => Some(name),
        _ => expr.children().into_iter().find_map(|child| name_at(child, span)),
    }
}
