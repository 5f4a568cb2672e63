//! Dates and times.

use morphscope_cty::{Value, go_quote};

use super::Body::{Contextual, Pure};
use super::crypto::at_apply;
use super::{Definition, Failure, Outcome, Site, fail, refuse, string, text};
use crate::eval::{Evaluator, Phase};
use morphscope_syntax::time::{SECOND, Timestamp};

pub const FUNCTIONS: &[Definition] = &[
    ("formatdate(format string, time string) string", Pure(format_date)),
    ("plantimestamp() string", Contextual(plan_timestamp)),
    ("timeadd(timestamp string, duration string) string?", Pure(time_add)),
    ("timecmp(timestamp_a string, timestamp_b string) number", Pure(time_compare)),
    ("timestamp() string", Contextual(|it, _, _| at_apply(it, Value::string(NOW)))),
];

/// An analysis has no clock, so that it gives the same result whenever it is run.
const NOW: &str = "2000-01-01T00:00:00Z";
const LATER: &str = "2000-01-01T00:01:01Z";

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

fn plan_timestamp(evaluator: &mut Evaluator<'_>, _: &[Value], _: &Site<'_>) -> Outcome {
    evaluator.volatile = true;
    string(if evaluator.phase == Phase::NextPlan { LATER } else { NOW })
}

fn timestamp(value: &Value) -> Result<Timestamp, Failure> {
    let cause = || format!("not a valid RFC3339 timestamp: {}", go_quote(text(value)));
    Timestamp::from_rfc3339(text(value)).map_or_else(|| fail(cause()), Ok)
}

fn time_compare(arguments: &[Value]) -> Outcome {
    let moment = |index: usize| timestamp(&arguments[index]).map(|it| it.nanoseconds).map_err(|it| it.at(index));
    Ok(Value::number(moment(0)?.cmp(&moment(1)?) as i32))
}

fn time_add(arguments: &[Value]) -> Outcome {
    let start = timestamp(&arguments[0])?;
    string(Timestamp { nanoseconds: start.nanoseconds + duration(text(&arguments[1]))?, ..start }.to_rfc3339())
}

/// A Go duration, in nanoseconds.
fn duration(written: &str) -> Result<i128, Failure> {
    let invalid = |what: &str| Failure::Call(format!("time: {what} duration {}", go_quote(written)));
    let mut rest = written.strip_prefix(['+', '-']).unwrap_or(written);
    let mut total = 0.0;
    while rest != "0" {
        let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
        let (amount, after) = rest.split_at(rest.find(|c| !is_numeric(c)).unwrap_or(rest.len()));
        let (unit, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let amount: f64 = amount.parse().map_err(|_| invalid("invalid"))?;
        total += amount
            * match unit {
                "ns" => 1e-9,
                "us" | "µs" | "μs" => 1e-6,
                "ms" => 1e-3,
                "s" => 1.0,
                "m" => 60.0,
                "h" => 3600.0,
                "" => return Err(invalid("missing unit in")),
                _ => return Err(invalid(&format!("unknown unit {} in", go_quote(unit)))),
            };
        rest = if after.is_empty() { "0" } else { after };
    }
    let nanoseconds =
        (total.trunc() as i128).saturating_mul(SECOND).saturating_add((total.fract() * 1e9).round() as i128);
    match i64::try_from(nanoseconds) {
        Ok(_) => Ok(if written.starts_with('-') { -nanoseconds } else { nanoseconds }),
        Err(_) => Err(invalid("invalid")),
    }
}

fn format_date(arguments: &[Value]) -> Outcome {
    let time = timestamp(&arguments[1]).map_err(|it| it.at(1))?;
    let (mut output, mut chars) = (String::new(), text(&arguments[0]).chars().peekable());
    let mut quoted = false;
    while let Some(c) = chars.next() {
        match c {
            '\'' if chars.next_if_eq(&'\'').is_some() => output.push('\''),
            '\'' => quoted = !quoted,
            _ if quoted || !c.is_ascii_alphabetic() => output.push(c),
            _ => {
                let verb: String = [c].into_iter().chain(std::iter::from_fn(|| chars.next_if_eq(&c))).collect();
                output += &field(time, &verb)?;
            }
        }
    }
    if quoted { refuse(0, "unterminated literal '") } else { string(output) }
}

fn field(time: Timestamp, verb: &str) -> Result<String, Failure> {
    let civil = time.civil();
    let (month, weekday) = (MONTHS[civil.month as usize - 1], WEEKDAYS[civil.weekday as usize]);
    let padded = |number: i64| format!("{number:0width$}", width = verb.len());
    Ok(match verb {
        "YYYY" => padded(civil.year),
        "YY" => padded(civil.year % 100),
        "M" | "MM" => padded(civil.month),
        "MMM" => month[..3].to_owned(),
        "MMMM" => month.to_owned(),
        "D" | "DD" => padded(civil.day),
        "EEE" => weekday[..3].to_owned(),
        "EEEE" => weekday.to_owned(),
        "h" | "hh" => padded(civil.hour),
        "H" | "HH" => padded((civil.hour + 11) % 12 + 1),
        "AA" => if civil.hour < 12 { "AM" } else { "PM" }.to_owned(),
        "aa" => if civil.hour < 12 { "am" } else { "pm" }.to_owned(),
        "m" | "mm" => padded(civil.minute),
        "s" | "ss" => padded(civil.second),
        "Z" if time.offset == 0 => "Z".to_owned(),
        "ZZZ" if time.offset == 0 => "UTC".to_owned(),
        "Z" | "ZZZZZ" => time.zone(":"),
        "ZZZ" | "ZZZZ" => time.zone(""),
        _ => return refuse(0, format!("invalid date format verb {}", go_quote(verb))),
    })
}
