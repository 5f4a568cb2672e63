//! What a component draws when it has nothing to show.

use yew::prelude::*;

/// An empty text node. **Every component must draw at least one node**, so use this and not `Html::default()`.
///
/// Yew finds the place of a component without nodes by its next sibling, and learns too late when that sibling is
/// replaced. Whatever is then inserted before the component panics with "failed to insert node before next sibling".
pub fn nothing() -> Html {
    html! { {""} }
}
