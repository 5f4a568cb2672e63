//! An entry of `computed_fields` names nothing, and is ignored.

use morphscope_provider::parse_computed_field;
use morphscope_trace::words::code;

use crate::Owner;
use crate::causes::{Case, Cause, Weight};

pub fn detect(case: &Case<'_>) -> Vec<Cause> {
    let cause = |entry: &morphscope_cty::Value| {
        let text = entry.as_str()?;
        let path = parse_computed_field(text).ok()?;
        let step = case.step(&path, &["computed-unmatched"]).filter(|&step| case.run.events[step].path == path)?;
        let cause = Cause::new(
            "computed-field-unmatched",
            Owner::Configuration,
            &path,
            format!("{} in `computed_fields` matches nothing", code(text)),
        )
        .weighing(Weight::Silent)
        .explained(
            "An entry has to be the exact path of something in the planned object, without `object.` in front and with \
                 every index. A map's key does not match after a dot, and in free-form content only what the manifest \
                 sets is there. The provider ignores any other entry without a word.",
        );
        Some(cause.written_at(entry.origin()).at_step(Some(step)).mended_by(case.respell(text)))
    };
    case.computed_entries().unwrap_or_default().iter().filter_map(cause).collect()
}
