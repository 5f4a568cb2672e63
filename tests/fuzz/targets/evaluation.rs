#![no_main]

use morphscope_fuzz::{evaluation, plant};

libfuzzer_sys::fuzz_target!(init: plant("evaluation", evaluation::seeds), |bytes: &[u8]| evaluation::check(bytes));
