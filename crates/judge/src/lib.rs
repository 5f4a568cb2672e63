//! Judges an answer to a lesson by what it does, and tests a lesson as a whole.

mod case;
mod marking;
mod test;

pub use case::{case_of, keeps_the_rest, scenario_of};
pub use marking::{first_miss, mark};
pub use test::{Target, begin, faults, target};
