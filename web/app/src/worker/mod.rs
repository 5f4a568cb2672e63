//! The channels to the two workers: one for what the user waits on, and one for slow queries.

mod channel;
mod thread;

use std::fmt;
use std::rc::Rc;

pub use channel::Ticket;
use channel::{Channel, PATIENCE_SECONDS, Parcel, Request};
use js_sys::Uint8Array;
use morphscope_protocol::{Draft, Query, pack, unpack};
use yew::platform::pinned::oneshot;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    Crashed(String),
    Stuck,
    /// The worker's files could not be fetched or run.
    Unavailable,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Crashed(cause) => write!(f, "The analysis crashed and was restarted: `{cause}`."),
            Failure::Stuck => write!(f, "The analysis ran for {PATIENCE_SECONDS} seconds, so it was restarted."),
            Failure::Unavailable => f.write_str("The analysis could not be loaded. Check the connection and reload."),
        }
    }
}

#[derive(Clone, Default)]
pub struct Client {
    quick: Channel,
    slow: Channel,
}

impl Client {
    pub fn ask<Q: Query>(
        &self,
        draft: &Rc<Draft>,
        query: &Q,
        done: impl FnOnce(Result<Q::Reply, Failure>) + 'static,
    ) -> Ticket {
        self.send(Some(draft.clone()), query, None, done)
    }

    /// Asks something that does not depend on any draft, or that is about a file's bytes.
    pub async fn request<Q: Query>(&self, query: &Q, file: Option<Uint8Array>) -> Result<Q::Reply, Failure> {
        self.wait_for(None, query, file).await
    }

    pub async fn request_about<Q: Query>(&self, draft: Rc<Draft>, query: &Q) -> Result<Q::Reply, Failure> {
        self.wait_for(Some(draft), query, None).await
    }

    async fn wait_for<Q: Query>(
        &self,
        draft: Option<Rc<Draft>>,
        query: &Q,
        file: Option<Uint8Array>,
    ) -> Result<Q::Reply, Failure> {
        let (sender, receiver) = oneshot::channel();
        let _ticket = self.send(draft, query, file, move |reply| drop(sender.send(reply)));
        receiver.await.unwrap_or(Err(Failure::Unavailable))
    }

    fn send<Q: Query>(
        &self,
        draft: Option<Rc<Draft>>,
        query: &Q,
        file: Option<Uint8Array>,
        done: impl FnOnce(Result<Q::Reply, Failure>) + 'static,
    ) -> Ticket {
        let parse =
            |(json, mut texts): Parcel| unpack(&json, &mut texts).map_err(|error| Failure::Crashed(error.to_string()));
        let mut texts = Vec::new();
        let request = Request { name: Q::NAME, query: pack(query, &mut texts), draft, texts, file };
        let channel = if Q::SLOW { &self.slow } else { &self.quick };
        channel.enqueue(request, Box::new(move |reply| done(reply.and_then(parse))))
    }
}
