//! What most causes are written with.

pub use morphscope_cluster::WebhookBehaviour;
pub use morphscope_cty::{Data, Number, Path, Step, Type, Value, hcl_quote};
pub use morphscope_provider::release::Change as Release;
pub use morphscope_provider::{DEFAULT_COMPUTED_FIELDS, Failure, Fault, Misfit, free_form_field, parse_computed_field};
pub use morphscope_replay::Ending;
pub use morphscope_report::{Certainty, Owner, Provenance, Role};
pub use morphscope_terraform::check::Check;
pub use morphscope_terraform_output::{ParsedMessage, TypeError};
pub use morphscope_trace::words::{a_type, clipped, code, count, list, place, sentence, short, type_place};
pub use morphscope_trace::{Event, Rule, Stage, Subject};

pub use crate::case::leaf::{Leaf, ListChange};
pub use crate::case::literals::{WHERE_FROM, as_literal};
pub use crate::case::shape::{is_empty, is_under, json_at, last_name, looks_generated, nearest};
pub use crate::case::unknowns::{TWO_STEPS, conversion};
pub use crate::case::{Case, token};
pub use crate::cause::Cause;
pub(crate) use crate::cause::Example::*;
pub use crate::finding::{Finding, Weight};
pub use crate::manifest_error::{ManifestError, computed_fields, shown};
pub use crate::recogniser::Recogniser::{self, *};
pub use crate::remedy::{Approach, Edit, Remedy};
pub use crate::reported::difference::{Difference, How};
pub use crate::reported::{ShownUpdate, TypedError};
pub use crate::typed::{PlannedChange, TypedCase, TypedPlace, deferral};
