//! Moving through the trace: buttons, a slider, play, and the arrow keys.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use morphscope_protocol::Effect;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::{rail, step};
use crate::state::{Action, State, Store, use_latest, use_store};
use crate::widgets::{Checkbox, Icon, nothing};

const PLAY_MS: u32 = 1400;
/// These use the arrow keys themselves.
const OWN_ARROWS: &str =
    "input:not([type=checkbox]), textarea, select, dialog, .editor, .terminal, [role=tablist], [role=toolbar]";

/// The steps that can be moved to, and the place of the current one among them.
struct Route {
    steps: Vec<usize>,
    at: usize,
}

impl Route {
    fn of(state: &State) -> Option<Route> {
        let current = state.current_step()?;
        let is_stop =
            |&(step, effect): &(usize, &Effect)| state.show_all_steps || *effect > Effect::Kept || step == current;
        let steps: Vec<_> = state.resource()?.steps.iter().enumerate().filter(is_stop).map(|(step, _)| step).collect();
        Some(Route { at: steps.binary_search(&current).ok()?, steps })
    }

    fn moved(&self, by: isize) -> Option<usize> {
        self.steps.get(self.at.checked_add_signed(by)?).copied()
    }
}

#[component]
pub fn Stepper() -> Html {
    let store = use_store();
    let route = Route::of(&store);
    use_arrow_keys(&store);
    use_effect_with((store.is_playing, route.as_ref().and_then(|route| route.moved(1))), {
        let store = store.clone();
        move |&(is_playing, next)| {
            if is_playing && next.is_none() {
                store.dispatch(Action::Play(false));
            }
            let next = next.filter(|_| is_playing);
            let timer = next.map(|next| Timeout::new(PLAY_MS, move || store.dispatch(Action::GoToStep(next))));
            move || drop(timer)
        }
    });
    let Some((route, resource)) = route.zip(store.resource()) else { return nothing() };

    // Not `disabled`, which would take the focus away from someone who is stepping by keyboard.
    let move_button = |icon: Icon, label: &'static str, target: Option<usize>| {
        let onclick = target.map(|step| store.on(move |_| Action::GoToStep(step)));
        html! {
            <button class="icon" aria-label={label} title={label} aria-disabled={onclick.is_none().to_string()} {onclick}>
                {icon}
            </button>
        }
    };
    let toggle_play = {
        let (store, first, is_at_end) = (store.clone(), route.steps[0], route.moved(1).is_none());
        move |_| {
            if is_at_end {
                store.dispatch(Action::GoToStep(first));
            }
            store.dispatch(Action::Play(!store.is_playing));
        }
    };
    let (play_icon, play_label) = if store.is_playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    let slide = {
        let steps = route.steps.clone();
        store.on(move |event: InputEvent| {
            let position: usize = event.target_unchecked_into::<HtmlInputElement>().value().parse().unwrap_or(1);
            Action::GoToStep(steps[position.clamp(1, steps.len()) - 1])
        })
    };
    let (position, count) = ((route.at + 1).to_string(), route.steps.len().to_string());
    html! {
        <>
            {rail::view(&store, resource)}
            <div class="stepper">
                <div class="stepper-buttons">
                    {move_button(Icon::Left, "Previous step (←)", route.moved(-1))}
                    <button class="icon" aria-label={play_label} title={play_label} onclick={toggle_play}>{play_icon}</button>
                    {move_button(Icon::Right, "Next step (→)", route.moved(1))}
                </div>
                <span class="stepper-position">{format!("Step {position} of {count}")}</span>
                <Slider {position} {count} oninput={slide} />
                <Checkbox checked={!store.show_all_steps} onchange={store.on(|only: bool| Action::ShowAllSteps(!only))}>
                    {"Only changes"}
                </Checkbox>
                if let Some(failure) = resource.failure_step {
                    <button onclick={store.on(move |_| Action::GoToStep(failure))}>{"Jump to failure"}</button>
                }
            </div>
            if let Some(detail) = &store.step_detail {
                {step::view_detail(&store, detail)}
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct SliderProps {
    position: String,
    count: String,
    oninput: Callback<InputEvent>,
}

#[component]
fn Slider(props: &SliderProps) -> Html {
    let node = use_node_ref();
    // A value that is set before the new maximum would be cut to the old one.
    use_effect({
        let (node, position) = (node.clone(), props.position.clone());
        move || node.cast::<HtmlInputElement>().iter().for_each(|slider| slider.set_value(&position))
    });
    html! { <input ref={node} type="range" aria-label="Step" min="1" max={props.count.clone()} oninput={&props.oninput} /> }
}

#[hook]
fn use_arrow_keys(store: &Store) {
    let latest = use_latest(store);
    use_effect_with((), |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&gloo::utils::document(), "keydown", options, move |event| {
            let store = latest.borrow().clone();
            let target = direction(event.unchecked_ref()).and_then(|by| Route::of(&store)?.moved(by));
            if let Some(step) = target {
                event.prevent_default();
                store.dispatch(Action::GoToStep(step));
            }
        });
        move || drop(listener)
    });
}

fn direction(event: &KeyboardEvent) -> Option<isize> {
    let is_taken =
        event.target_dyn_into::<Element>().is_some_and(|target| matches!(target.closest(OWN_ARROWS), Ok(Some(_))));
    match event.key().as_str() {
        _ if is_taken || event.alt_key() || event.ctrl_key() || event.meta_key() || event.shift_key() => None,
        "ArrowLeft" => Some(-1),
        "ArrowRight" => Some(1),
        _ => None,
    }
}
