//! The members of a text's collections, and the text without some of them.
//!
//! What stands between two members (a comma, a dash, indentation) is kept with the later one, and what stands before
//! the first stays in place. That one rule leaves HCL, YAML and JSON well formed.

use std::ops::Range;

use crate::{Node, Style};

/// A list, a mapping, a block's body or a whole text.
#[derive(Clone, Debug)]
pub struct Collection {
    range: Range<usize>,
    /// What the whole range becomes when no member is left. Without it, only the members go.
    when_empty: Option<&'static str>,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub struct Member {
    /// A key, or a block's type and labels joined by dots. Empty in a list.
    pub name: String,
    pub range: Range<usize>,
    pub inner: Vec<Collection>,
    pub removed: bool,
}

impl Member {
    /// Collections that overlap or lie elsewhere, as those behind a YAML alias do, are left out.
    pub fn new(name: impl Into<String>, range: Range<usize>, mut inner: Vec<Collection>) -> Member {
        retain_in_order(&mut inner, &range, |collection| &collection.range);
        Member { name: name.into(), range, inner, removed: false }
    }

    fn of_node(name: &str, start: usize, after_key: Option<usize>, node: &Node) -> Member {
        let items = node.items().iter().map(|item| Member::of_node("", item.span.range().start, None, item));
        let entries = node.entries().iter().map(|entry| {
            let key = entry.key.span.range();
            Member::of_node(entry.name(), key.start, Some(key.end), &entry.value)
        });
        let members: Vec<Member> = items.chain(entries).collect();
        let Range { start: own_start, end } = node.span.range();
        let is_list = node.as_sequence().is_some();
        // A block that is emptied moves up to its key's line.
        let (from, empty) = match after_key.filter(|_| node.style == Style::Block) {
            Some(after_key) => (after_key, if is_list { ": []" } else { ": {}" }),
            None => (own_start, if is_list { "[]" } else { "{}" }),
        };
        let inner = (!members.is_empty()).then(|| Collection::new(from..end, Some(empty), members));
        Member::new(name, start..end.max(after_key.unwrap_or(0)), inner.into_iter().collect())
    }
}

fn retain_in_order<T>(parts: &mut Vec<T>, within: &Range<usize>, range_of: impl Fn(&T) -> &Range<usize>) {
    let mut reached = within.start;
    parts.retain(|part| {
        let range = range_of(part);
        let fits = reached <= range.start && range.start <= range.end && range.end <= within.end;
        reached = if fits { range.end } else { reached };
        fits
    });
}

impl Collection {
    pub fn new(range: Range<usize>, when_empty: Option<&'static str>, mut members: Vec<Member>) -> Collection {
        retain_in_order(&mut members, &range, |member| &member.range);
        Collection { range, when_empty, members }
    }

    /// The documents of a text of this length.
    pub fn of_documents(documents: &[Node], length: usize) -> Collection {
        let members = documents.iter().map(|node| Member::of_node("", node.span.range().start, None, node));
        Collection::new(0..length, None, members.collect())
    }

    /// This collection's part of the text, without the members that are marked as removed.
    pub fn render(&self, text: &str) -> String {
        let mut rendered = String::new();
        self.write(text, &mut rendered);
        rendered
    }

    fn write(&self, text: &str, out: &mut String) {
        let slice = |range: Range<usize>| text.get(range).unwrap_or_default();
        let (Some(first), Some(last)) = (self.members.first(), self.members.last()) else {
            return out.push_str(slice(self.range.clone()));
        };
        if let Some(empty) = self.when_empty.filter(|_| self.members.iter().all(|member| member.removed)) {
            return out.push_str(empty);
        }
        out.push_str(slice(self.range.start..first.range.start));
        let mut is_first = true;
        for (index, member) in self.members.iter().enumerate().filter(|(_, member)| !member.removed) {
            if !std::mem::take(&mut is_first) {
                out.push_str(slice(self.members[index - 1].range.end..member.range.start));
            }
            let mut copied = member.range.start;
            for inner in &member.inner {
                out.push_str(slice(copied..inner.range.start));
                inner.write(text, out);
                copied = inner.range.end;
            }
            out.push_str(slice(copied..member.range.end));
        }
        out.push_str(slice(last.range.end..self.range.end));
    }
}
