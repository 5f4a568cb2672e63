#![no_main]

use morphscope_fuzz::{analysis, plant};

libfuzzer_sys::fuzz_target!(init: plant("analysis", analysis::seeds), |bytes: &[u8]| analysis::check(bytes));
