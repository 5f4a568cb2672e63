#![no_main]

use morphscope_fuzz::{pastes, plant};

libfuzzer_sys::fuzz_target!(init: plant("pastes", pastes::seeds), |bytes: &[u8]| pastes::check(bytes));
