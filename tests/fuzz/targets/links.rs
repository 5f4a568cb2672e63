#![no_main]

use morphscope_fuzz::{links, plant};

libfuzzer_sys::fuzz_target!(init: plant("links", links::seeds), |bytes: &[u8]| links::check(bytes));
