//! RFC 3339 times, which the server returns in UTC and to a fixed precision.

use super::split_decimal;

const MINUTES_A_DAY: i32 = 24 * 60;

/// The time in UTC, with six decimals if `micro` and else with none. `None` if the text is not a time.
pub fn canonical_time(text: &str, micro: bool) -> Option<String> {
    let (date, clock) = text.split_once('T')?;
    let mut date = read_date(date)?;
    let (hour_and_minute, rest) = clock.split_at_checked(5)?;
    let (second, fraction, zone) = split_decimal(rest.strip_prefix(':')?);
    number(second, 2).filter(|second| *second < 60)?;
    let offset = match zone.split_at_checked(1)? {
        ("Z", "") => 0,
        ("+", offset) => read_minutes(offset)?,
        ("-", offset) => -read_minutes(offset)?,
        _ => return None,
    };
    let minutes = read_minutes(hour_and_minute)? - offset;
    if minutes < 0 {
        date = day_before(date);
    } else if minutes >= MINUTES_A_DAY {
        date = day_after(date);
    }
    let ((year, month, day), minutes) = (date, minutes.rem_euclid(MINUTES_A_DAY));
    let decimals = if micro { format!(".{fraction:0<6.6}") } else { String::new() };
    Some(format!("{year:04}-{month:02}-{day:02}T{:02}:{:02}:{second}{decimals}Z", minutes / 60, minutes % 60))
}

pub fn is_date(text: &str) -> bool {
    read_date(text).is_some()
}

type Date = (i32, i32, i32);

fn read_date(text: &str) -> Option<Date> {
    let [year, month, day] = text.split('-').collect::<Vec<_>>()[..] else { return None };
    let (year, month, day) = (number(year, 4)?, number(month, 2)?, number(day, 2)?);
    ((1..=12).contains(&month) && (1..=days_in(year, month)).contains(&day)).then_some((year, month, day))
}

fn read_minutes(text: &str) -> Option<i32> {
    let (hours, minutes) = text.split_once(':')?;
    let (hours, minutes) = (number(hours, 2)?, number(minutes, 2)?);
    (hours < 24 && minutes < 60).then_some(hours * 60 + minutes)
}

fn number(text: &str, digits: usize) -> Option<i32> {
    (text.len() == digits && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().ok())?
}

fn days_in(year: i32, month: i32) -> i32 {
    match month {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

fn day_before(date: Date) -> Date {
    match date {
        (year, 1, 1) => (year - 1, 12, 31),
        (year, month, 1) => (year, month - 1, days_in(year, month - 1)),
        (year, month, day) => (year, month, day - 1),
    }
}

fn day_after(date: Date) -> Date {
    match date {
        (year, 12, 31) => (year + 1, 1, 1),
        (year, month, day) if day == days_in(year, month) => (year, month + 1, 1),
        (year, month, day) => (year, month, day + 1),
    }
}
