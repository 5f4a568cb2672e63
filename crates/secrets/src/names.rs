//! The names in a configuration, and everything that each may stand for. Modules are not told apart.

use std::collections::HashMap;

use morphscope_config::File;
use morphscope_config::ast::{Body, Call, Expr, ExprKind, Loop, Part};
use morphscope_syntax::Span;

#[derive(Default)]
pub struct Names<'a> {
    /// By `var.x`, `local.x`, `output.x` or `type.name.argument`.
    pub definitions: HashMap<String, Vec<&'a Expr>>,
    /// Each loop, with the text in which its variables hold.
    pub loops: HashMap<&'a str, Vec<(Span, &'a Loop)>>,
    pub template_calls: Vec<&'a Call>,
    pub templates: Vec<&'a [Part]>,
}

impl<'a> Names<'a> {
    pub fn of(files: &'a [File]) -> Names<'a> {
        let mut names = Names::default();
        for file in files {
            if !file.is_terraform() {
                let template = file.source().text.contains("${").then(|| file.template().as_ref().ok());
                template.flatten().into_iter().for_each(|template| names.add_within(template));
                continue;
            }
            if file.gives_values() {
                file.values().into_iter().for_each(|(name, value)| names.define(format!("var.{name}"), value));
                continue;
            }
            names.add_body("local", file.body());
            for block in file.blocks() {
                let own = |argument, name: String| block.body.get(argument).map(|expr| (name, expr));
                let (prefix, named) = match &*block.kind {
                    "locals" => ("local".to_owned(), None),
                    "module" => ("var".to_owned(), None),
                    "variable" => (String::new(), own("default", format!("var.{}", block.label(0)))),
                    "output" => (String::new(), own("value", format!("output.{}", block.label(0)))),
                    _ => (block.labels.join("."), own("input", format!("{}.output", block.labels.join(".")))),
                };
                named.into_iter().for_each(|(name, expr)| names.definitions.entry(name).or_default().push(expr));
                names.add_body(&prefix, &block.body);
            }
        }
        names
    }

    fn add_body(&mut self, prefix: &str, body: &'a Body) {
        body.attributes.iter().for_each(|it| self.define(format!("{prefix}.{}", it.name), &it.value));
    }

    fn define(&mut self, name: String, value: &'a Expr) {
        self.definitions.entry(name).or_default().push(value);
        self.add_within(value);
    }

    fn add_within(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::For(it) => self.loops.entry(&it.each.value).or_default().push((expr.span, &it.each)),
            ExprKind::Call(call) if call.name.starts_with("template") => self.template_calls.push(call),
            ExprKind::Template(parts) => {
                self.templates.push(parts);
                self.add_parts(parts, expr.span);
            }
            _ => {}
        }
        expr.children().into_iter().for_each(|child| self.add_within(child));
    }

    fn add_parts(&mut self, parts: &'a [Part], template: Span) {
        for part in parts {
            match part {
                Part::Text(..) | Part::Interpolation(..) => {}
                Part::If(_, then, otherwise) => {
                    [then, otherwise].into_iter().for_each(|it| self.add_parts(it, template))
                }
                Part::For(each, body) => {
                    self.loops.entry(&each.value).or_default().push((template, each));
                    self.add_parts(body, template);
                }
            }
        }
    }
}
