//! Moments in time, as Terraform and the API server read and write them. There is no clock here.

/// A moment and the zone in which it was written.
#[derive(Clone, Copy, Debug)]
pub struct Timestamp {
    /// Since 1970, in UTC.
    pub nanoseconds: i128,
    /// East of UTC, in minutes.
    pub offset: i64,
}

/// A moment on the calendar and the clock of its own zone.
pub struct Civil {
    pub year: i64,
    pub month: i64,
    pub day: i64,
    pub hour: i64,
    pub minute: i64,
    pub second: i64,
    /// Sunday is 0.
    pub weekday: i64,
}

pub const SECOND: i128 = 1_000_000_000;
const DAY: i64 = 86_400;

struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    fn digits(&mut self, least: usize, most: usize) -> Option<i64> {
        let length = self.0.bytes().take(most).take_while(u8::is_ascii_digit).count();
        let (digits, rest) = self.0.split_at(length);
        self.0 = rest;
        digits.parse().ok().filter(|_| length >= least)
    }

    fn eat(&mut self, choices: &str) -> Option<char> {
        let next = self.0.chars().next().filter(|&next| choices.contains(next))?;
        self.0 = &self.0[1..];
        Some(next)
    }

    /// Three numbers with a separator between them.
    fn triple(&mut self, first: (usize, usize), separator: &str, least: usize) -> Option<[i64; 3]> {
        let first = self.digits(first.0, first.1)?;
        let mut next = || self.eat(separator).and_then(|_| self.digits(least, 2));
        Some([first, next()?, next()?])
    }

    fn date(&mut self, least: usize) -> Option<i64> {
        let [year, month, day] = self.triple((4, 4), "-", least)?;
        let days = days_from_civil(year, month, day);
        (civil_from_days(days) == (year, month, day)).then_some(days * DAY)
    }

    fn clock(&mut self, least: usize) -> Option<i128> {
        let [hour, minute, second] = self.triple((least, 2), ":", least)?;
        let mut fraction = 0;
        if self.eat(".").is_some() {
            let length = self.0.bytes().take_while(u8::is_ascii_digit).count();
            fraction = format!("{:0<9.9}", &self.0[..length]).parse().ok().filter(|_| length > 0)?;
            self.0 = &self.0[length..];
        }
        (hour < 24 && minute < 60 && second < 60)
            .then(|| i128::from(hour * 3600 + minute * 60 + second) * SECOND + fraction)
    }

    fn zone(&mut self) -> Option<i64> {
        let sign = match self.eat("Z+-")? {
            'Z' => return Some(0),
            '+' => 1,
            _ => -1,
        };
        let (hours, _, minutes) = (self.digits(2, 2)?, self.eat(":")?, self.digits(2, 2)?);
        (hours < 24 && minutes < 60).then_some(sign * (hours * 60 + minutes))
    }

    fn finish(&self, date: i64, clock: i128, offset: i64) -> Option<Timestamp> {
        self.0.is_empty().then(|| Timestamp { nanoseconds: i128::from(date - offset * 60) * SECOND + clock, offset })
    }
}

/// Whether a text is an RFC 3339 date without a time.
pub fn is_date(text: &str) -> bool {
    let mut cursor = Cursor(text);
    cursor.date(2).is_some() && cursor.0.is_empty()
}

impl Timestamp {
    pub fn from_rfc3339(text: &str) -> Option<Timestamp> {
        let mut cursor = Cursor(text);
        let (date, _, clock, offset) = (cursor.date(2)?, cursor.eat("T")?, cursor.clock(2)?, cursor.zone()?);
        cursor.finish(date, clock, offset)
    }

    pub fn from_yaml(text: &str) -> Option<Timestamp> {
        let mut cursor = Cursor(text);
        let date = cursor.date(1)?;
        let (clock, offset) = match cursor.eat("Tt ") {
            None => (0, 0),
            Some(' ') => (cursor.clock(1)?, 0),
            Some(_) => (cursor.clock(1)?, cursor.zone()?),
        };
        cursor.finish(date, clock, offset)
    }

    pub fn civil(self) -> Civil {
        let seconds = self.nanoseconds.div_euclid(SECOND) as i64 + self.offset * 60;
        let (days, clock) = (seconds.div_euclid(DAY), seconds.rem_euclid(DAY));
        let (year, month, day) = civil_from_days(days);
        let weekday = (days + 4).rem_euclid(7);
        Civil { year, month, day, hour: clock / 3600, minute: clock / 60 % 60, second: clock % 60, weekday }
    }

    /// The offset as `+01:00`, with this between hours and minutes.
    pub fn zone(self, separator: &str) -> String {
        let sign = if self.offset < 0 { '-' } else { '+' };
        format!("{sign}{:02}{separator}{:02}", self.offset.abs() / 60, self.offset.abs() % 60)
    }

    pub fn to_rfc3339(self) -> String {
        let Civil { year, month, day, hour, minute, second, .. } = self.civil();
        let zone = if self.offset == 0 { "Z".to_owned() } else { self.zone(":") };
        format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}{zone}")
    }
}

// Both conversions count years from March, so that a leap day comes last, in eras of 400 years.
const ERA_DAYS: i64 = 146_097;
const EPOCH_DAYS: i64 = 719_468;

fn days_from_civil(year: i64, month: i64, day: i64) -> i64 {
    let year = if month <= 2 { year - 1 } else { year };
    let (era, of_era) = (year.div_euclid(400), year.rem_euclid(400));
    let of_year = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    era * ERA_DAYS + of_era * 365 + of_era / 4 - of_era / 100 + of_year - EPOCH_DAYS
}

fn civil_from_days(days: i64) -> (i64, i64, i64) {
    let (era, of_era) = ((days + EPOCH_DAYS).div_euclid(ERA_DAYS), (days + EPOCH_DAYS).rem_euclid(ERA_DAYS));
    let years = (of_era - of_era / 1460 + of_era / 36_524 - of_era / (ERA_DAYS - 1)) / 365;
    let of_year = of_era - (365 * years + years / 4 - years / 100);
    let months = (5 * of_year + 2) / 153;
    let month = (months + 2) % 12 + 1;
    (era * 400 + years + i64::from(month <= 2), month, of_year - (153 * months + 2) / 5 + 1)
}
