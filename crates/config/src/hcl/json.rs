//! The JSON syntax of a `.tf.json` file: nested objects for blocks, and templates in strings.

use morphscope_cty::{Name, Value};
use morphscope_syntax::{Content, Node, Problem};

use super::Text;
use super::ast::{Attribute, Block, Body, Expr, ExprKind};
use crate::document::{decode, in_place};

/// Only a schema can tell a nested block from an argument. These are the blocks that evaluation looks into.
const NESTED_BLOCKS: [&str; 11] = [
    "required_providers",
    "field_manager",
    "wait",
    "lifecycle",
    "precondition",
    "postcondition",
    "timeouts",
    "encryption",
    "content",
    "validation",
    "metadata",
];

pub fn body(document: &Node) -> Result<Body, Problem> {
    let mut body = Body::default();
    for entry in document.entries() {
        let labels = match entry.name() {
            "resource" | "data" | "ephemeral" => 2,
            "variable" | "output" | "module" | "provider" => 1,
            _ => 0,
        };
        blocks(entry.name(), &[], labels, &entry.value, &mut body.blocks)?;
    }
    Ok(body)
}

fn blocks(kind: &str, labels: &[Name], wanted: usize, node: &Node, found: &mut Vec<Block>) -> Result<(), Problem> {
    if let Some(items) = node.as_sequence() {
        return items.iter().try_for_each(|item| blocks(kind, labels, wanted, item, found));
    }
    let mut body = Body::default();
    for entry in node.entries().iter().filter(|entry| entry.name() != "//") {
        let (name, value) = (entry.name(), &entry.value);
        if labels.len() < wanted {
            blocks(kind, &[labels, &[name.into()]].concat(), wanted, value, found)?;
        } else if is_block(kind, name) {
            blocks(name, &[], usize::from(name == "dynamic"), value, &mut body.blocks)?;
        } else {
            let value = match (kind, name, value.text()) {
                ("variable", "type", Some(text)) => Text::computed(text, value.span).expression()?,
                ("variable", ..) => Expr::literal(decode(value, &in_place)?, value.span),
                _ => expression(value)?,
            };
            body.attributes.push(Attribute { name: name.into(), name_span: entry.key.span, value });
        }
    }
    if labels.len() == wanted {
        found.push(Block { kind: kind.into(), labels: labels.to_vec(), body, span: node.span });
    }
    Ok(())
}

fn is_block(holder: &str, name: &str) -> bool {
    match holder {
        "locals" => false,
        "module" => name == "lifecycle",
        _ => {
            NESTED_BLOCKS.contains(&name)
                || matches!((holder, name), ("wait", "condition") | ("resource" | "wait", "dynamic"))
        }
    }
}

fn expression(node: &Node) -> Result<Expr, Problem> {
    let kind = match (&node.content, node.as_str()) {
        (Content::Sequence(items), _) => ExprKind::Tuple(items.iter().map(expression).collect::<Result<_, _>>()?),
        (Content::Mapping(entries), _) => {
            let items = entries.iter().map(|entry| Ok((expression(&entry.key)?, expression(&entry.value)?)));
            ExprKind::Object(items.collect::<Result<_, Problem>>()?)
        }
        (_, Some(text)) if text.contains("${") || text.contains("%{") => {
            return Text::computed(text, node.span).template();
        }
        (_, Some(text)) => return Ok(Expr::literal(Value::string(text), node.span)),
        _ => return Ok(Expr::literal(decode(node, &in_place)?, node.span)),
    };
    Ok(Expr { span: node.span, kind })
}
