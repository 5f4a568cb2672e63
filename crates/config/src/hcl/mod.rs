//! HCL text to a syntax tree with spans.
//!
//! hcl-rs does the parsing. It differs from Terraform on line breaks, duplicate keys and heredocs, so it is given a
//! [`prepare`]d text of the same length in which those cannot arise, and literal text is read from the original.

pub mod ast;
pub mod json;
pub mod lexer;
mod lower;
mod prepare;
mod template;

use std::ops::Range;

use hcl::edit::parser;
use morphscope_syntax::{Problem, SourceId, Span, Tidy};

use ast::{Body, Expr};
use prepare::{Start, prepare};

/// Top-level blocks, at which reading resumes after a syntax error.
const BLOCK_STARTS: [&str; 8] =
    ["resource \"", "data \"", "variable \"", "module \"", "provider \"", "output \"", "locals {", "terraform {"];

/// A text to parse, and where it stands in an input.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    text: &'a str,
    place: Place<'a>,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    /// From this offset of an input, which may have been tidied.
    Input(SourceId, Option<&'a Tidy<'a>>, usize),
    /// The text was computed, so all of it is put down to one place.
    Within(Span),
}

impl<'a> Text<'a> {
    pub fn tidied(source: SourceId, tidy: &'a Tidy<'a>) -> Text<'a> {
        Text { text: tidy.text(), place: Place::Input(source, Some(tidy), 0) }
    }

    pub fn exact(source: SourceId, text: &'a str, offset: usize) -> Text<'a> {
        Text { text, place: Place::Input(source, None, offset) }
    }

    pub fn computed(text: &'a str, span: Span) -> Text<'a> {
        Text { text, place: Place::Within(span) }
    }

    fn span(&self, range: Range<usize>) -> Span {
        match self.place {
            Place::Input(source, Some(tidy), offset) => tidy.span(source, range.start + offset..range.end + offset),
            Place::Input(source, None, offset) => Span::new(source, range.start + offset..range.end + offset),
            Place::Within(span) => span,
        }
    }

    fn slice(&self, range: Range<usize>) -> Text<'a> {
        let place = match self.place {
            Place::Input(source, tidy, offset) => Place::Input(source, tidy, offset + range.start),
            within => within,
        };
        Text { text: &self.text[range], place }
    }

    /// Reads a file. A block with a syntax error is left out, and the others are kept.
    pub fn body(&self) -> (Body, Vec<Problem>) {
        const MOST_PROBLEMS: usize = 20;
        let whole = match self.strict_body() {
            Ok(body) => return (body, Vec::new()),
            Err(problem) => problem,
        };
        let (mut body, mut problems) = (Body::default(), Vec::new());
        for section in self.sections() {
            match self.slice(section).strict_body() {
                Ok(more) => body.append(more),
                Err(problem) => problems.push(problem),
            }
        }
        problems.truncate(MOST_PROBLEMS);
        (body, if problems.is_empty() { vec![whole] } else { problems })
    }

    fn sections(&self) -> Vec<Range<usize>> {
        let (mut starts, mut offset) = (vec![0], 0);
        for line in self.text.split_inclusive('\n') {
            if offset > 0 && starts_block(line) {
                starts.push(offset);
            }
            offset += line.len();
        }
        starts.push(offset);
        starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    fn strict_body(&self) -> Result<Body, Problem> {
        let body = parser::parse_body(&prepare(self, Start::Body)?).map_err(|error| self.problem(&error, 0))?;
        self.lower_body(&body)
    }

    pub fn expression(&self) -> Result<Expr, Problem> {
        let prepared = prepare(self, Start::Expression)?;
        let start = prepared.len() - prepared.trim_start().len();
        let expression = parser::parse_expr(prepared.trim()).map_err(|error| self.problem(&error, start))?;
        self.slice(start..self.text.len()).lower(&expression)
    }

    /// Reads the text of a template file.
    pub fn template(&self) -> Result<Expr, Problem> {
        let prepared = prepare(self, Start::Template)?;
        let template = parser::parse_template(&prepared).map_err(|error| self.problem(&error, 0))?;
        let kind = self.lower_template(&template, template::Form::Bare)?;
        Ok(Expr { span: self.span(0..self.text.len()), kind })
    }

    fn problem(&self, error: &parser::Error, shift: usize) -> Problem {
        let start = self.text.floor_char_boundary(error.location().offset() + shift);
        let rest = &self.text[start..];
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.').unwrap_or(rest.len());
        let token = &rest[..rest.ceil_char_boundary(word.clamp(1, 40))];
        let span = self.span(start..start + token.len());
        let message = match token {
            _ if error.message().contains("nesting depth") => "This is nested more than 64 levels deep.".into(),
            _ if error.message().contains("chained binary") => "This chains more than 128 operators.".into(),
            _ if error.message().contains("redefined") => format!("`{token}` is set twice in this block."),
            _ if error.message().contains("escape sequence") => {
                let hint = r#"The escapes are \n, \r, \t, \", \\ and \uNNNN. Write a backslash itself as \\."#;
                return Problem::new(span, "This backslash starts no valid escape.").with_hint(hint);
            }
            "" => "The text ends in the middle of an expression or a block.".into(),
            "\n" | "\r" => "This line ends in the middle of an expression.".into(),
            _ if error.message().contains("invalid expression") => format!("A value is expected here, not `{token}`."),
            _ => format!("HCL does not allow `{token}` here."),
        };
        Problem::new(span, message)
    }
}

/// Whether a line opens one of Terraform's top-level blocks.
pub fn starts_block(line: &str) -> bool {
    BLOCK_STARTS.iter().any(|start| line.starts_with(start))
}
