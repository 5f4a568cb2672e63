#![no_main]

use morphscope_fuzz::{dumps, plant};

libfuzzer_sys::fuzz_target!(init: plant("dumps", dumps::seeds), |bytes: &[u8]| dumps::check(bytes));
