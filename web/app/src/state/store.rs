//! How components reach the state and the worker.

use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;

use morphscope_protocol::{Change, Choices, Draft, Query};
use yew::prelude::*;

use super::{Action, Region, State};
use crate::widgets::{Icon, notice};
use crate::worker::{Client, Failure};

/// The state as it was at one render, and the means to change it.
#[derive(Clone)]
pub struct Store {
    state: Rc<State>,
    dispatcher: UseReducerDispatcher<State>,
    client: Client,
}

impl Store {
    pub fn new(state: &UseReducerHandle<State>, client: Client) -> Store {
        Store { state: Rc::new((**state).clone()), dispatcher: state.dispatcher(), client }
    }

    /// Says something in passing.
    pub fn say(&self, text: impl ToString) {
        self.dispatch(Action::Say(text.to_string()));
    }

    pub fn dispatch(&self, action: Action) {
        self.dispatcher.dispatch(action);
    }

    /// An event handler that dispatches an action.
    pub fn on<E>(&self, action: impl Fn(E) -> Action + 'static) -> Callback<E> {
        let dispatcher = self.dispatcher.clone();
        Callback::from(move |event| dispatcher.dispatch(action(event)))
    }

    /// An event handler that scrolls to a part of the page once an action has filled it.
    pub fn on_show<E>(&self, region: Region, action: impl Fn() -> Action + 'static) -> Callback<E> {
        let dispatcher = self.dispatcher.clone();
        Callback::from(move |_| {
            dispatcher.dispatch(action());
            dispatcher.dispatch(Action::BringOnScreen(region));
        })
    }

    /// An event handler that changes the user's choices.
    pub fn on_choice<E>(&self, change: impl Fn(&mut Choices, E) + 'static) -> Callback<E> {
        let draft = self.draft.clone();
        self.on(move |event| {
            let mut choices = draft.choices.clone();
            change(&mut choices, event);
            Action::Change(Change::Choose(choices))
        })
    }

    pub fn client(&self) -> &Client {
        &self.client
    }
}

impl Deref for Store {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl PartialEq for Store {
    fn eq(&self, other: &Store) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

/// A value that is compared by its address, for dependencies and properties too large to compare in full.
pub struct Shared<T: ?Sized>(pub Rc<T>);

impl<T: ?Sized> PartialEq for Shared<T> {
    fn eq(&self, other: &Shared<T>) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Shared<T> {
        Shared(self.0.clone())
    }
}

/// The store of the latest render, for callbacks that outlive the render that made them.
#[hook]
pub fn use_latest(store: &Store) -> Rc<RefCell<Store>> {
    let latest = use_mut_ref(|| store.clone());
    latest.replace(store.clone());
    latest
}

#[hook]
pub fn use_store() -> Store {
    use_context().expect("every component is inside `App`")
}

/// The worker's reply to `query`, asked again whenever the query or the analysed draft changes.
///
/// The last reply stays until the next arrives, so that nothing flickers. `None` asks nothing.
#[hook]
pub fn use_query<Q>(query: Option<Q>) -> Reply<Q>
where
    Q: Query + Clone + PartialEq,
{
    let store = use_store();
    let latest = use_state(|| None::<(Asked<Q>, Result<Rc<Q::Reply>, Failure>)>);
    let setter = latest.setter();
    let asked = query.filter(|_| !store.is_stale()).map(|query| (query, Shared(store.draft.clone())));
    let is_current = latest.as_ref().is_some_and(|(answered, _)| Some(answered) == asked.as_ref());
    use_effect_with(asked, move |asked| {
        let ticket = asked.as_ref().map(|asked @ (query, draft)| {
            let asked = asked.clone();
            store.client().ask(&draft.0, query, move |reply| setter.set(Some((asked, reply.map(Rc::new)))))
        });
        move || drop(ticket)
    });
    Reply { latest: latest.as_ref().map(|(_, reply)| reply.clone()), is_current }
}

type Asked<Q> = (Q, Shared<Draft>);

pub struct Reply<Q: Query> {
    latest: Option<Result<Rc<Q::Reply>, Failure>>,
    /// Whether the latest reply is to the present query, about the present draft.
    pub is_current: bool,
}

impl<Q: Query> Reply<Q> {
    pub fn value(&self) -> Option<&Q::Reply> {
        self.latest.as_ref()?.as_deref().ok()
    }

    /// The reply to the present query, about the present draft.
    pub fn current(self) -> Option<Rc<Q::Reply>> {
        self.latest.filter(|_| self.is_current)?.ok()
    }

    /// Draws the reply, or else why there is none.
    pub fn view(&self, waiting: &'static str, draw: impl FnOnce(&Q::Reply) -> Html) -> Html {
        match &self.latest {
            None => html! { <p class="waiting" role="status">{waiting}</p> },
            Some(Err(failure)) => notice(Icon::Alert, &failure.to_string()),
            Some(Ok(reply)) => draw(reply),
        }
    }
}
