//! Results that are kept by the text that they were made from. They change the speed of a run, never its result.

use std::cell::RefCell;
use std::collections::HashMap;

pub struct Memo<T> {
    /// At this many entries it starts again.
    most: usize,
    entries: RefCell<HashMap<String, T>>,
}

impl<T: Clone> Memo<T> {
    pub fn new(most: usize) -> Memo<T> {
        Memo { most, entries: RefCell::default() }
    }

    pub fn get(&self, text: &str, make: fn(&str) -> T) -> T {
        let mut entries = self.entries.borrow_mut();
        if let Some(known) = entries.get(text) {
            return known.clone();
        }
        if entries.len() >= self.most {
            entries.clear();
        }
        entries.entry(text.to_owned()).or_insert(make(text)).clone()
    }
}
