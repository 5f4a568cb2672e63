//! The public API against `tests/cases`: what the real Terraform, provider and API server did with each input.

mod case;
mod evidence;
mod links;
mod releases;
mod replay;
mod reproductions;
mod secrets;
mod trace;
