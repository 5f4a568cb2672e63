//! One Web Worker, which ends when it is dropped. The other end is `web/glue/worker.ts`.

use gloo::events::EventListener;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker};

use super::Failure;
use super::channel::{Parcel, Request};
use crate::glue::start_worker;

pub enum Signal {
    Working,
    Downloading,
    Reply(Parcel),
    Failed(Failure),
}

pub struct Thread {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Thread {
    pub fn spawn(receive: impl Fn(Signal) + Clone + 'static) -> Thread {
        let worker = start_worker();
        let on_error = EventListener::new(&worker, "error", {
            let receive = receive.clone();
            move |_| receive(Signal::Failed(Failure::Unavailable))
        });
        let on_message = EventListener::new(&worker, "message", move |event| {
            receive(decode(&event.unchecked_ref::<MessageEvent>().data().unchecked_into()));
        });
        Thread { worker, _listeners: [on_error, on_message] }
    }

    /// Gives the request's bytes away, which saves a copy of them.
    pub fn post(&self, request: &mut Request, draft_update: Option<&str>) {
        let texts = std::mem::take(&mut request.texts);
        let bytes = request.file.take().or_else(|| (!texts.is_empty()).then(|| Uint8Array::from(&texts[..])));
        let given_away: Array = bytes.iter().map(Uint8Array::buffer).collect();
        let (name, query) = (request.name.into(), request.query.as_str().into());
        let message = Array::of4(&name, &query, &JsValue::from(draft_update), &JsValue::from(bytes));
        self.worker.post_message_with_transfer(&message, &given_away).expect("strings and bytes can always be posted");
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

fn decode(message: &Array) -> Signal {
    let text = |index| message.get(index).as_string().unwrap_or_default();
    match text(0).as_str() {
        "working" => Signal::Working,
        "downloading" => Signal::Downloading,
        "reply" => Signal::Reply((text(1), message.get(2).unchecked_into::<Uint8Array>().to_vec())),
        "unavailable" => Signal::Failed(Failure::Unavailable),
        _ => Signal::Failed(Failure::Crashed(text(1))),
    }
}
