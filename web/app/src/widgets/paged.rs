//! A list that may be very long, drawn a page at a time. Every key that is typed draws the page's lists again.

use yew::prelude::*;

use super::nothing;

const PAGE: usize = 50;

/// Draws the first items, and in an element named `tag` a button for more.
pub fn paged(count: usize, tag: &'static str, item: impl Fn(usize) -> Html + 'static) -> Html {
    html! { <Paged {count} {tag} item={Callback::from(item)} /> }
}

#[derive(PartialEq, Properties)]
struct PagedProps {
    count: usize,
    tag: &'static str,
    item: Callback<usize, Html>,
}

#[component]
fn Paged(PagedProps { count, tag, item }: &PagedProps) -> Html {
    let wanted = use_state(|| PAGE);
    let shown = *count.min(&wanted);
    html! {
        <>
            {nothing()}
            <>{for (0..shown).map(|index| item.emit(index))}</>
            if shown < *count {
                <@{*tag} class="more">
                    <button onclick={move |_| wanted.set(shown + PAGE)}>{format!("Show more ({shown} of {count})")}</button>
                </@>
            }
        </>
    }
}
