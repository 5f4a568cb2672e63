//! What runs without the fuzzer, under `cargo test`.

mod damage;
mod properties;
