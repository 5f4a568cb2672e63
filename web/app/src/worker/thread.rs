//! One Web Worker, which ends when it is dropped. The other end is `web/glue/worker.ts`.

use gloo::events::EventListener;
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker};

use super::Failure;
use super::line::Request;
use crate::glue::start_worker;

pub enum Signal {
    Working,
    Downloading,
    Reply(String),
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

    pub fn post(&self, request: &Request, draft_update: Option<&str>) {
        let (update, attachment) = (JsValue::from(draft_update), JsValue::from(request.attachment.clone()));
        let message = Array::of4(&request.name.into(), &request.query.as_str().into(), &update, &attachment);
        self.worker.post_message(&message).expect("strings and bytes can always be posted");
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
        "reply" => Signal::Reply(text(1)),
        "unavailable" => Signal::Failed(Failure::Unavailable),
        _ => Signal::Failed(Failure::Crashed(text(1))),
    }
}
