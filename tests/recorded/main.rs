//! The public API against `tests/cases`: what the real Terraform, provider and API server did with each input.

mod case;
mod causes;
mod cel;
mod diff;
mod evidence;
mod fields;
mod fixes;
mod history;
mod layers;
mod links;
mod made_up;
mod operators;
mod outranking;
mod pastes;
mod queue;
mod releases;
mod replay;
mod reproductions;
mod secrets;
mod sending_less;
mod trace;
mod typed;
mod typed_reports;
mod unchecked;
mod why;
mod wrapped_logs;
