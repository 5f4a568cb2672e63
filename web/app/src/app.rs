//! The frame of the page, and the loop that keeps the analysis up with the draft.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use morphscope_protocol::{Analyse, AnalyseThoroughly, Analysis, Draft, InLesson, Query, ShowField, ShowStep};
use yew::prelude::*;

use crate::address::is_embedded;
use crate::details::Details;
use crate::dialogs::Dialogs;
use crate::examples::use_examples;
use crate::glue::{bring_on_screen, hides_types};
use crate::header::{EmbedBar, Header};
use crate::inputs::{Inputs, Note, PasteBox};
use crate::lessons::{LessonCard, Schooling, Writer, use_lesson};
use crate::state::{Action, Region, Shared, State, Store, Tab};
use crate::toast::Toasts;
use crate::undo::use_undo_keys;
use crate::verdict::VerdictCard;
use crate::visits::{use_history, use_saving};
use crate::worker::{Client, Ticket};

/// The pause in typing after which the slow work starts.
const IDLE_MS: u32 = 250;
const FIELD_PAUSE_MS: u32 = 40;

#[component]
pub fn App() -> Html {
    let state = use_reducer(|| State::new(hides_types()));
    let client = use_memo((), |()| Client::default());
    let store = Store::new(&state, (*client).clone());
    let examples = use_examples();
    use_history(&store, &examples);
    use_saving(&store);
    use_analysis(&store);
    let Schooling { sitting, hides_verdict } = use_lesson(&store);
    use_step(&store, hides_verdict);
    use_field(&store, hides_verdict);
    use_scrolling(&store);
    use_undo_keys(&store);

    html! {
        <ContextProvider<Store> context={store.clone()}>
            if is_embedded() {
                <EmbedBar />
            } else {
                <Header examples={examples.unwrap_or_default()} />
            }
            <main class={classes!("workspace", is_embedded().then_some("embedded"))}>
                <div class="workspace-inputs">
                    if let Some(sitting) = sitting {
                        <LessonCard key={store.visit.clone()} {sitting} {hides_verdict} />
                    } else if let Some(InLesson::Writing(lesson)) = &store.draft.lesson {
                        <Writer key={store.visit.clone()} lesson={lesson.clone()} />
                    } else if !is_embedded() {
                        <PasteBox />
                    }
                    <Note />
                    <Inputs {hides_verdict} />
                </div>
                <div class="workspace-results" aria-busy={store.is_stale().to_string()}>
                    if hides_verdict {
                        <p class="card awaiting-guess">{"The verdict appears here once you have predicted it."}</p>
                    } else {
                        <VerdictCard />
                        <Details />
                    }
                    if !is_embedded() {
                        <p class="colophon small">
                            <a href="causes.html">{"All causes"}</a>{" · "}
                            <a href="THIRD-PARTY-NOTICES.txt">{"Licence notices"}</a>
                        </p>
                    }
                </div>
            </main>
            <Dialogs />
            <Toasts />
        </ContextProvider<Store>>
    }
}

/// Asks for the verdict at once, and for the slow parts when the user pauses after it. A newer draft cancels both.
#[hook]
fn use_analysis(store: &Store) {
    use_effect_with(Shared(store.draft.clone()), {
        let store = store.clone();
        move |_| {
            let ticket = (!store.visit.is_empty() && store.is_stale()).then(|| analyse(&store, &Analyse));
            move || drop(ticket)
        }
    });
    let is_quick = !store.is_stale() && store.analysis.as_ref().is_some_and(|analysis| !analysis.thorough);
    let store = store.clone();
    use_effect_with((Shared(store.draft.clone()), is_quick), move |_| {
        let ticket = Rc::new(RefCell::new(None));
        let pause = is_quick.then(|| {
            let ticket = ticket.clone();
            Timeout::new(IDLE_MS, move || drop(ticket.replace(Some(analyse(&store, &AnalyseThoroughly)))))
        });
        move || drop((pause, ticket))
    });
}

fn analyse(store: &Store, query: &impl Query<Reply = Analysis>) -> Ticket {
    let (client, draft, store) = (store.client(), &store.draft, store.clone());
    client.ask(draft, query, move |reply| {
        store.dispatch(match reply {
            Ok(analysis) => Action::Analysed(store.draft.clone(), Rc::new(analysis)),
            Err(failure) => Action::AnalysisFailed(store.draft.clone(), failure),
        });
    })
}

#[hook]
fn use_step(store: &Store, is_secret: bool) {
    let step = store.current_step().filter(|_| !store.is_stale() && !is_secret && store.view() == Some(Tab::Steps));
    let store = store.clone();
    use_effect_with((step, Shared(store.draft.clone())), move |(step, draft)| {
        let ticket = step.map(|step| {
            store.client().clone().ask(&draft.0, &ShowStep(step), move |reply| {
                store.dispatch(Action::StepLoaded(reply.ok().flatten().map(Rc::new)));
            })
        });
        move || drop(ticket)
    });
}

/// The editor highlights the field beside every view but the stepper.
#[hook]
fn use_field(store: &Store, is_secret: bool) {
    let has_fields = store.resource().is_some_and(|resource| resource.has_fields);
    let is_wanted = has_fields && !store.is_stale() && !is_secret && store.view() != Some(Tab::Steps);
    let store = store.clone();
    let query = is_wanted.then(|| ShowField(store.chosen_field.clone()));
    use_effect_with((query, Shared(store.draft.clone())), move |(query, draft)| {
        let (draft, ticket) = (draft.0.clone(), Rc::new(RefCell::new(None)));
        let pause = query.clone().map(|query| {
            // While the user types, the field waits until the verdict has been drawn.
            let is_shown =
                store.field.as_ref().is_some_and(|field| query.0.as_ref().is_none_or(|path| *path == field.path));
            let (milliseconds, ticket) = (if is_shown && !store.follows { FIELD_PAUSE_MS } else { 0 }, ticket.clone());
            Timeout::new(milliseconds, move || drop(ticket.replace(Some(ask_for_field(store, &draft, &query)))))
        });
        move || drop((pause, ticket))
    });
}

fn ask_for_field(store: Store, draft: &Rc<Draft>, query: &ShowField) -> Ticket {
    store.client().clone().ask(draft, query, move |reply| {
        // Most keys leave the field as it was, and every action draws the page again.
        let field = reply.ok().flatten().map(Rc::new);
        if field != store.field || store.follows {
            store.dispatch(Action::FieldLoaded(field));
        }
    })
}

#[hook]
fn use_scrolling(store: &Store) {
    use_effect_with(store.wanted_on_screen.clone().map(Shared), |region| {
        if let Some(Shared(region)) = region {
            bring_on_screen(match **region {
                Region::View => ".details",
                Region::Fix => ".fix, .advice",
                Region::Editor => ".pane",
            });
        }
    });
}
