//! Functions of numbers.

use morphscope_cty::{Number, Type, Value, convert, go_quote};

use super::Body::Pure;
use super::{Definition, Outcome, elements, fail, integer, number, refuse, text};

pub const FUNCTIONS: &[Definition] = &[
    ("abs(num number) number", Pure(|it| Ok(Value::number(number(&it[0]).abs())))),
    ("ceil(num number) number", Pure(|it| Ok(Value::number(number(&it[0]).ceil())))),
    ("floor(num number) number", Pure(|it| Ok(Value::number(number(&it[0]).floor())))),
    ("log(num number, base number) number", Pure(|it| in_floats(it, |num, base| num.ln() / base.ln()))),
    ("max(numbers number...) number", Pure(|it| extreme(it.iter().max_by_key(|it| number(it))))),
    ("min(numbers number...) number", Pure(|it| extreme(it.iter().min_by_key(|it| number(it))))),
    ("parseint(number any, base number) number", Pure(parse_int)),
    ("pow(num number, power number) number", Pure(|it| in_floats(it, f64::powf))),
    ("range(params number...) list(number)", Pure(range)),
    ("signum(num number) number", Pure(|it| Ok(Value::number(integer(&it[0])?.signum())))),
    ("sum(list seq) number", Pure(sum)),
];

fn in_floats(arguments: &[Value], operation: fn(f64, f64) -> f64) -> Outcome {
    let result = operation(number(&arguments[0]).to_f64().0, number(&arguments[1]).to_f64().0);
    if result.is_nan() { fail("result is not a number") } else { Ok(Value::number(Number::from_f64(result))) }
}

fn extreme(found: Option<&Value>) -> Outcome {
    found.map_or_else(|| fail("must pass at least one number"), |it| Ok(it.clone()))
}

fn parse_int(arguments: &[Value]) -> Outcome {
    const DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const MOST_DIGITS: usize = 2_000;
    if *arguments[0].ty() != Type::String {
        return refuse(0, format!("first argument must be a string, not {}", arguments[0].ty().friendly_name()));
    }
    let (written, base) = (text(&arguments[0]), integer(&arguments[1]).map_err(|it| it.at(1))?);
    if !(2..=62).contains(&base) {
        return refuse(1, "base must be a whole number between 2 and 62 inclusive");
    }
    let digit = |c: char| DIGITS[..base as usize].find(if base <= 36 { c.to_ascii_lowercase() } else { c });
    let digits: Option<Vec<_>> =
        written.strip_prefix(['+', '-']).unwrap_or(written).chars().map(|c| Some(digit(c)? as u8)).collect();
    let digits = digits.filter(|digits| (1..=MOST_DIGITS).contains(&digits.len()));
    match digits.and_then(|digits| Number::from_digits(written.starts_with('-'), &digits, base as u32)) {
        Some(parsed) => Ok(Value::number(parsed)),
        None => refuse(0, format!("cannot parse {} as a base {base} integer", go_quote(written))),
    }
}

fn range(arguments: &[Value]) -> Outcome {
    const MOST_VALUES: usize = 1024;
    let towards = |start: &Number, end: &Number| Number::from(if end < start { -1 } else { 1 });
    let (mut next, end, step) = match &arguments.iter().map(number).collect::<Vec<_>>()[..] {
        [end] => (0.into(), end.clone(), towards(&0.into(), end)),
        [start, end] => (start.clone(), end.clone(), towards(start, end)),
        [start, end, step] => (start.clone(), end.clone(), step.clone()),
        _ => return fail("must have one, two, or three arguments"),
    };
    let down = step.is_negative();
    if down && end > next {
        return refuse(1, "end must be less than start when step is negative");
    } else if !down && end < next {
        return refuse(1, "end must be greater than start when step is positive");
    }
    let mut values = Vec::new();
    while if down { next > end } else { next < end } {
        if values.len() == MOST_VALUES {
            return fail(format!(
                "more than {MOST_VALUES} values were generated; either decrease the difference between start and end \
                 or use a smaller step"
            ));
        }
        values.push(Value::number(next.clone()));
        next = next.checked_add(&step).unwrap_or_else(|| end.clone());
    }
    Ok(Value::list(Type::Number, values))
}

fn sum(arguments: &[Value]) -> Outcome {
    let list = &arguments[0];
    if list.ty().is_primitive() {
        return refuse(0, "cannot sum noniterable");
    } else if list.depth() == 0 {
        return refuse(0, "cannot sum an empty list");
    } else if !list.ty().is_sequence() {
        return refuse(0, format!("argument must be list, set, or tuple. Received {}", list.ty().friendly_name()));
    } else if !list.is_wholly_known() {
        return Ok(Value::unknown(Type::Number));
    }
    let mut total = Number::from(0);
    for term in elements(list) {
        let Some(term) = convert(term, &Type::Number).ok().and_then(|term| term.as_number().cloned()) else {
            return refuse(0, "argument must be list, set, or tuple of number values");
        };
        let Some(next) = total.checked_add(&term) else { return fail("can't compute sum of opposing infinities") };
        total = next;
    }
    Ok(Value::number(total))
}
