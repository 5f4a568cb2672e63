//! Two trees side by side as one table. The worker holds them, and sends only the rows that are unfolded.

use std::collections::BTreeMap;

use morphscope_protocol::{Cell, Row, RowChange, ShowTree, Tone, TreeId};
use yew::prelude::*;

use super::{FieldLink, Icon, nothing, prose};
use crate::state::use_query;

#[derive(PartialEq, Properties)]
pub struct TreeViewProps {
    pub tree: TreeId,
    pub label: AttrValue,
}

#[component]
pub fn TreeView(props: &TreeViewProps) -> Html {
    let chosen = use_state(|| None::<ShowTree>);
    // Folds belong to the tree in which they were made.
    let query = (*chosen).clone().filter(|query| query.tree == props.tree);
    let query = query.unwrap_or_else(|| ShowTree { tree: props.tree.clone(), folds: BTreeMap::new() });
    let reply = use_query(Some(query.clone()));
    let Some(Some(tree)) = reply.value() else { return nothing() };

    let fold = Callback::from(move |(key, open): (String, bool)| {
        let mut query = query.clone();
        query.folds.insert(key, open);
        chosen.set(Some(query));
    });
    html! {
        <div class="tree" aria-busy={(!reply.is_current).to_string()}>
            <table aria-label={&props.label}>
                <thead>
                    <tr>
                        <th scope="col">{"Field"}</th>
                        {for tree.columns.iter().map(|column| html! { <th scope="col">{column}</th> })}
                    </tr>
                </thead>
                <tbody>{for tree.rows.iter().map(|row| view_row(row, tree.columns.len(), &fold))}</tbody>
            </table>
        </div>
    }
}

fn view_row(row: &Row, columns: usize, fold: &Callback<(String, bool)>) -> Html {
    let (class, mark, meaning) = match row.change {
        RowChange::None => (None, "", ""),
        RowChange::Inside => (Some("inside"), "", ""),
        RowChange::Altered => (Some("altered"), "~", "changed"),
        RowChange::Added => (Some("added"), "+", "added"),
        RowChange::Removed => (Some("removed"), "−", "removed"),
    };
    let is_group = row.cells.is_empty();
    let name = html! { <FieldLink path={row.field.clone()}>{&row.label}</FieldLink> };
    let label = match row.open {
        Some(open) => {
            let key = row.key.clone();
            let (expanded, onclick) = (open.to_string(), fold.reform(move |_| (key.clone(), !open)));
            html! {
                if is_group {
                    <button class="tree-group" aria-expanded={expanded} {onclick}>{Icon::Right}<span>{&row.label}</span></button>
                } else {
                    <button class="tree-fold" aria-label={format!("Inside {}", row.label)} aria-expanded={expanded} {onclick}>
                        {Icon::Right}
                    </button>
                    {name}
                }
            }
        }
        None => html! { <><span class="tree-fold"></span>{name}</> },
    };
    let whole_width = (columns + 1).to_string();
    html! {
        <key={row.key.as_str()}>
            <tr class={classes!(class, is_group.then_some("group"))}>
                <th scope="row" colspan={is_group.then(|| whole_width.clone())}>
                    <div class="tree-name">
                        <span class="tree-mark" aria-hidden="true">{mark}</span>
                        {indent(row.depth)}
                        {label}
                        <span class="unseen">{meaning}</span>
                    </div>
                </th>
                {for row.cells.iter().map(|cell| view_cell(cell.as_ref()))}
            </tr>
            if let Some(note) = &row.note {
                <tr class={classes!(class, "note")}>
                    <td colspan={whole_width}>
                        <div class="tree-name">
                            <span class="tree-mark"></span>{indent(row.depth)}<p>{prose(note)}</p>
                        </div>
                    </td>
                </tr>
            }
        </>
    }
}

/// An element for each level, as the security policy forbids a `style` attribute.
fn indent(depth: usize) -> Html {
    (0..depth).map(|_| html! { <span class="tree-indent"></span> }).collect()
}

fn view_cell(cell: Option<&Cell>) -> Html {
    let Some(cell) = cell else { return html! { <td class="absent"><span class="value-null">{"absent"}</span></td> } };
    let class = match cell.tone {
        Tone::Plain => "value-plain",
        Tone::String => "value-string",
        Tone::Literal => "value-literal",
        Tone::Null => "value-null",
        Tone::Unknown => "value-unknown",
    };
    html! {
        <td>
            if !cell.text.is_empty() {
                <span {class}>{&cell.text}</span>{" "}
            }
            if let Some(ty) = &cell.ty {
                <span class="type-chip">{ty}</span>
            }
        </td>
    }
}
