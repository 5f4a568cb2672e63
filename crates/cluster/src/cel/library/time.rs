//! The parts of times and durations.

use morphscope_syntax::time::{SECOND, Timestamp};

use super::prelude::*;

#[rustfmt::skip]
pub const LIBRARY: Library = Library {
    functions: &[],
    methods: &[
        ("getDate", 0), ("getDate", 1), ("getDayOfMonth", 0), ("getDayOfMonth", 1), ("getDayOfWeek", 0),
        ("getDayOfWeek", 1), ("getDayOfYear", 0), ("getDayOfYear", 1), ("getFullYear", 0), ("getFullYear", 1),
        ("getHours", 0), ("getHours", 1), ("getMilliseconds", 0), ("getMilliseconds", 1), ("getMinutes", 0),
        ("getMinutes", 1), ("getMonth", 0), ("getMonth", 1), ("getSeconds", 0), ("getSeconds", 1),
    ],
    call,
};

/// The start of the year 1, and of the year 10000.
pub const EARLIEST: i128 = -62_135_596_800 * SECOND;
const END: i128 = 253_402_300_800 * SECOND;

fn call<'a>(name: &str, arguments: &[Value<'a>], _: &mut Context<'a>) -> Outcome<Value<'a>> {
    Ok(Int(match (name, arguments) {
        ("getHours", [Duration(nanos)]) => nanos / 3_600_000_000_000,
        ("getMinutes", [Duration(nanos)]) => nanos / 60_000_000_000,
        ("getSeconds", [Duration(nanos)]) => nanos / 1_000_000_000,
        ("getMilliseconds", [Duration(nanos)]) => nanos / 1_000_000,
        (_, [Time(moment)]) => part(name, Timestamp { offset: 0, ..*moment }),
        (_, [Time(moment), Text(zone)]) => part(name, Timestamp { offset: offset(zone)?, ..*moment }),
        _ => return Err(Stop::NoOverload),
    }))
}

pub fn after<'a>(moment: Timestamp, nanos: i128) -> Outcome<Value<'a>> {
    let nanoseconds = moment.nanoseconds + nanos;
    if (EARLIEST..END).contains(&nanoseconds) {
        Ok(Time(Timestamp { nanoseconds, ..moment }))
    } else {
        error("timestamp overflow")
    }
}

/// In minutes.
fn offset(zone: &str) -> Outcome<i64> {
    let written = if zone == "UTC" { "Z" } else { zone };
    let sign = if written.starts_with(|c: char| c.is_ascii_digit()) { "+" } else { "" };
    match Timestamp::from_rfc3339(&format!("2000-01-01T00:00:00{sign}{written}")).filter(|_| zone != "Z") {
        Some(moment) => Ok(moment.offset),
        None => gap(format!("it needs the rules of the time zone `{zone}`")),
    }
}

fn part(name: &str, moment: Timestamp) -> i64 {
    let civil = moment.civil();
    match name {
        "getFullYear" => civil.year,
        "getMonth" => civil.month - 1,
        "getDate" => civil.day,
        "getDayOfMonth" => civil.day - 1,
        "getDayOfWeek" => civil.weekday,
        "getDayOfYear" => {
            let is_leap = civil.year % 4 == 0 && (civil.year % 100 != 0 || civil.year % 400 == 0);
            let months = [31, 28 + i64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30];
            months.iter().take(civil.month as usize - 1).sum::<i64>() + civil.day - 1
        }
        "getHours" => civil.hour,
        "getMinutes" => civil.minute,
        "getSeconds" => civil.second,
        _ => (moment.nanoseconds.rem_euclid(SECOND) / 1_000_000) as i64,
    }
}
