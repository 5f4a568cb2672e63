//! The queue for one worker.
//!
//! One query is out at a time and the rest wait here, where they can still be cancelled: that is how work for an
//! outdated draft is dropped. A worker that crashes or overruns its time is thrown away, and the next query starts
//! another and sends it the whole draft.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use js_sys::Uint8Array;
use morphscope_protocol::{Draft, pack};

use super::Failure;
use super::thread::{Signal, Thread};
use crate::glue::keep_offline;

/// Far beyond any analysis within the limits on input. Time spent downloading does not count.
pub const PATIENCE_SECONDS: u32 = 30;
/// Cancelled work is left this long to finish, since a new worker has to parse every input again.
const GRACE_MS: u32 = 2000;

pub struct Request {
    pub name: &'static str,
    pub query: String,
    /// `None` leaves the worker with the draft that it holds.
    pub draft: Option<Rc<Draft>>,
    /// The long texts of the query, and then of the draft's update.
    pub texts: Vec<u8>,
    /// Bytes that the query is about. Such a query has no texts.
    pub file: Option<Uint8Array>,
}

/// A reply's JSON and its long texts.
pub type Parcel = (String, Vec<u8>);

type Deliver = Box<dyn FnOnce(Result<Parcel, Failure>)>;

struct Job {
    id: u64,
    request: Request,
    /// `None` once the job is cancelled.
    deliver: Option<Deliver>,
}

#[derive(Default)]
struct Queue {
    thread: Option<Thread>,
    /// The draft that the thread holds.
    sent: Rc<Draft>,
    waiting: VecDeque<Job>,
    running: Option<Job>,
    /// Set while the thread computes, and not while it downloads.
    watchdog: Option<Timeout>,
    jobs_made: u64,
}

#[derive(Clone, Default)]
pub struct Channel(Rc<RefCell<Queue>>);

/// Dropping this cancels its query.
#[must_use]
pub struct Ticket {
    channel: Channel,
    id: u64,
}

impl Channel {
    pub fn enqueue(&self, request: Request, deliver: Deliver) -> Ticket {
        let mut queue = self.0.borrow_mut();
        queue.jobs_made += 1;
        let id = queue.jobs_made;
        queue.waiting.push_back(Job { id, request, deliver: Some(deliver) });
        drop(queue);
        self.send_next();
        Ticket { channel: self.clone(), id }
    }

    fn send_next(&self) {
        let queue = &mut *self.0.borrow_mut();
        if queue.running.is_some() {
            return;
        }
        let Some(mut job) = queue.waiting.pop_front() else { return };
        let new_draft = job.request.draft.clone().filter(|draft| !Rc::ptr_eq(draft, &queue.sent));
        let update = new_draft.map(|draft| {
            let held = std::mem::replace(&mut queue.sent, draft);
            pack(&queue.sent.update_from(&held), &mut job.request.texts)
        });
        let channel = self.clone();
        let thread = queue.thread.get_or_insert_with(|| Thread::spawn(move |signal| channel.receive(signal)));
        thread.post(&mut job.request, update.as_deref());
        queue.running = Some(job);
    }

    fn receive(&self, signal: Signal) {
        match signal {
            Signal::Working => {
                let is_wanted = self.0.borrow().running.as_ref().is_some_and(|job| job.deliver.is_some());
                self.allow(if is_wanted { PATIENCE_SECONDS * 1000 } else { GRACE_MS });
            }
            Signal::Downloading => self.0.borrow_mut().watchdog = None,
            Signal::Reply(parcel) => {
                self.finish(Ok(parcel));
                // Not before a worker has loaded, which should have the connection to itself.
                keep_offline();
            }
            Signal::Failed(failure) => self.finish(Err(failure)),
        }
    }

    fn allow(&self, milliseconds: u32) {
        let channel = self.clone();
        self.0.borrow_mut().watchdog = Some(Timeout::new(milliseconds, move || channel.finish(Err(Failure::Stuck))));
    }

    fn finish(&self, result: Result<Parcel, Failure>) {
        let mut queue = self.0.borrow_mut();
        queue.watchdog = None;
        let job = queue.running.take();
        if result.is_err() {
            (queue.thread, queue.sent) = (None, Rc::default());
        }
        // Delivering renders components, which may ask and cancel.
        drop(queue);
        if let Some(deliver) = job.and_then(|job| job.deliver) {
            deliver(result);
        }
        self.send_next();
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut queue = self.channel.0.borrow_mut();
        let waiting = queue.waiting.iter().position(|job| job.id == self.id).and_then(|at| queue.waiting.remove(at));
        let running = queue.running.as_mut().filter(|job| job.id == self.id).and_then(|job| job.deliver.take());
        let is_computing = running.is_some() && queue.watchdog.is_some();
        // A callback may own other tickets, so it must outlive the borrow.
        drop(queue);
        drop((waiting, running));
        if is_computing {
            self.channel.allow(GRACE_MS);
        }
    }
}
