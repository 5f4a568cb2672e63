mod dumps;
mod errors;
mod output;
#[path = "../../terraform/tests/random.rs"]
mod random;
