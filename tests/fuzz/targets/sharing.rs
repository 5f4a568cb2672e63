#![no_main]

use morphscope_fuzz::{plant, sharing};

libfuzzer_sys::fuzz_target!(init: plant("sharing", sharing::seeds), |bytes: &[u8]| sharing::check(bytes));
