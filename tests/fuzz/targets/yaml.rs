#![no_main]

use morphscope_fuzz::{plant, yaml};

libfuzzer_sys::fuzz_target!(init: plant("yaml", yaml::seeds), |bytes: &[u8]| yaml::check(bytes));
