//! The parts of a file that can be taken out of it, for shrinking a reproduction.

use std::ops::Range;

use morphscope_syntax::{Collection, Member, read_documents};

use crate::File;
use crate::hcl::ast::{Body, Expr, ExprKind};

impl File {
    /// Blocks, arguments, and the members of objects and lists, at every depth. `None` if the file has none.
    pub fn members(&self) -> Option<Collection> {
        let length = self.source().text.len();
        if !self.is_hcl() {
            return Some(Collection::of_documents(&read_documents(self.source()).ok()?, length));
        }
        let content = self.content();
        let mut members = of_body(&content.body);
        for manifest in content.bare.iter().filter_map(|block| block.body.get("manifest")) {
            members.push(Member::new("manifest", manifest.span.range(), collections(manifest)));
        }
        members.sort_by_key(|member| member.range.start);
        Some(Collection::new(0..length, None, members))
    }
}

fn of_body(body: &Body) -> Vec<Member> {
    let arguments = body.attributes.iter().map(|attribute| {
        let range = attribute.name_span.range().start..attribute.value.span.range().end;
        Member::new(&*attribute.name, range, collections(&attribute.value))
    });
    let blocks = body.blocks.iter().map(|block| {
        let name = [std::slice::from_ref(&block.kind), &block.labels].concat().join(".");
        Member::new(name, block.span.range(), vec![Collection::new(block.span.range(), None, of_body(&block.body))])
    });
    let mut members: Vec<Member> = arguments.chain(blocks).collect();
    members.sort_by_key(|member| member.range.start);
    members
}

/// The outermost objects and lists in an expression.
fn collections(expr: &Expr) -> Vec<Collection> {
    let whole = |empty, members| vec![Collection::new(expr.span.range(), Some(empty), members)];
    let member = |name: &str, range: Range<usize>, value: &Expr| Member::new(name, range, collections(value));
    match &expr.kind {
        ExprKind::Tuple(elements) => whole("[]", elements.iter().map(|it| member("", it.span.range(), it)).collect()),
        ExprKind::Object(items) => {
            let item = |(key, value): &(Expr, Expr)| {
                member(key.as_str().unwrap_or_default(), key.span.range().start..value.span.range().end, value)
            };
            whole("{}", items.iter().map(item).collect())
        }
        _ => {
            let mut children = expr.children();
            children.sort_by_key(|child| child.span.start);
            children.into_iter().flat_map(collections).collect()
        }
    }
}
