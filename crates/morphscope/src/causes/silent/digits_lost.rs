//! The provider's conversion between a number and a string loses digits.

use morphscope_cty::{Number, Value};
use morphscope_trace::words::place;
use morphscope_trace::{Event, Subject};

use crate::Owner;
use crate::causes::{Case, Cause, Edit, Remedy, Weight};

pub fn detect(case: &Case<'_>) -> Vec<Cause> {
    case.events("digits-lost").filter_map(|(step, event)| cause(case, step, event)).collect()
}

fn cause(case: &Case<'_>, step: usize, event: &Event) -> Option<Cause> {
    let (Some(Subject::Value(before)), Some(Subject::Value(after))) = (&event.before, &event.after) else {
        return None;
    };
    let (exact, function, explanation) = match before.as_number() {
        Some(number) => (
            Value::string(number.to_plain_string()),
            "tostring",
            "The schema wants a string here, and the manifest has a number. The provider converts it with at most ten \
             significant digits, which ruins an account id. A string is passed on as it is.",
        ),
        None => (
            Value::number(Number::parse(before.as_str()?).filter(Number::is_integer)?),
            "tonumber",
            "The schema wants a number here, and the manifest has a string. The provider reads it as a 64-bit float, \
             which holds about sixteen digits. A number is passed on as it is.",
        ),
    };
    let (path, here) = (&event.path, place(&event.path));
    let title = format!("the provider turns {} into {} at {here}", case.show(path, before), case.show(path, after));
    let write = Remedy::new(
        "convert",
        format!("write {here} as {}", case.show(path, &exact)),
        [Edit::Set(path.clone(), exact)],
    );
    let caveat = "This changes what is deployed: the cluster gets all the digits.";
    let cause = Cause::new("digits-lost", Owner::Provider, path, title).weighing(Weight::Silent).explained(explanation);
    Some(
        cause
            .on_releases("every release")
            .at_step(Some(step))
            .mended_by([write.but(caveat), Remedy::call(path, function).but(caveat)]),
    )
}
