//! `format` and `formatlist`.

use morphscope_cty::{Data, Number, Type, Value, convert, go_quote};
use unicode_segmentation::UnicodeSegmentation;

use super::Body::Pure;
use super::encoding::json_text;
use super::{Definition, Failure, Outcome, elements, fail, refuse, room_for, string, text};
use crate::eval::{length_range, unknown_with_prefix};

pub const FUNCTIONS: &[Definition] = &[
    ("format(format string, args any?~*...) string", Pure(format)),
    ("formatlist(format string, args any?~*...) list(string)", Pure(format_list)),
];

/// `%[flags][width][.precision][[index]]mode`
struct Verb<'a> {
    written: &'a str,
    offset: usize,
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    index: Option<usize>,
    mode: char,
}

fn format(arguments: &[Value]) -> Outcome {
    let template = text(&arguments[0]);
    if !arguments.iter().all(Value::is_wholly_known) {
        return Ok(unknown_with_prefix(template.split_once('%').map_or("", |(prefix, _)| prefix)));
    }
    string(formatted(template, &arguments[1..])?)
}

fn format_list(arguments: &[Value]) -> Outcome {
    let (template, arguments) = (text(&arguments[0]), &arguments[1..]);
    let iterates = |it: &Value| it.ty().is_sequence() && !it.is_null();
    if arguments.iter().any(|it| it.ty().is_dynamic() && !it.is_known()) {
        return Ok(Value::unknown(Type::list(Type::String)));
    }
    let mut first: Option<(usize, usize)> = None;
    for (index, argument) in arguments.iter().enumerate().filter(|(_, it)| iterates(it)) {
        let (length, most) = length_range(argument);
        if !argument.is_known() || most != Some(length) {
            return Ok(Value::unknown(Type::list(Type::String)));
        }
        let (chooser, wanted) = *first.get_or_insert((index + 1, length));
        if length != wanted {
            let cause =
                format!("has length {length}, which is inconsistent with argument {chooser} of length {wanted}");
            return refuse(index + 1, format!("argument {} {cause}", index + 1));
        }
    }
    let (mut rows, mut bytes) = (Vec::new(), 0);
    for row in 0..first.map_or(1, |(_, length)| length) {
        let values: Vec<_> =
            arguments.iter().map(|it| if iterates(it) { &elements(it)[row] } else { it }.clone()).collect();
        if !values.iter().all(Value::is_wholly_known) {
            rows.push(crate::eval::unknown_result(Type::String));
            continue;
        }
        let line =
            formatted(template, &values).map_err(|it| it.prefixed(&format!("error on format iteration {row}: ")))?;
        bytes += line.len();
        room_for(bytes)?;
        rows.push(Value::string(line));
    }
    Ok(Value::list(Type::String, rows))
}

fn formatted(template: &str, arguments: &[Value]) -> Result<String, Failure> {
    let (mut output, mut offset, mut next, mut highest) = (String::new(), 0, 1, 0);
    while let Some(length) = template[offset..].find('%') {
        output += &template[offset..offset + length];
        let verb = Verb::read(template, offset + length)?;
        offset = verb.offset + verb.written.len();
        if verb.written == "%%" {
            output.push('%');
            continue;
        }
        let index = verb.index.unwrap_or(next);
        let Some(argument) = index.checked_sub(1).and_then(|index| arguments.get(index)) else {
            return fail(format!(
                "not enough arguments for {}: need index {index} but have {} total",
                verb.place(),
                arguments.len()
            ));
        };
        (next, highest) = (index + 1, highest.max(index));
        room_for(output.len().saturating_add(verb.width).saturating_add(verb.precision.unwrap_or(0)))?;
        output += &verb.apply(argument)?;
    }
    match highest {
        _ if highest == arguments.len() => Ok(output + &template[offset..]),
        0 => refuse(1, "too many arguments; no verbs in format string"),
        _ => refuse(highest + 1, format!("too many arguments; only {highest} used by format string")),
    }
}

impl<'a> Verb<'a> {
    fn read(template: &'a str, offset: usize) -> Result<Verb<'a>, Failure> {
        fn take<'t>(rest: &mut &'t str, allowed: &str) -> &'t str {
            let taken;
            (taken, *rest) = rest.split_at(rest.len() - rest.trim_start_matches(|c| allowed.contains(c)).len());
            taken
        }
        let count = |rest: &mut &str| {
            take(rest, "0123456789")
                .bytes()
                .fold(0, |n: usize, d| n.saturating_mul(10).saturating_add((d - b'0').into()))
        };
        let mut rest = &template[offset + 1..];
        let (flags, width) = (take(&mut rest, "0#-+ "), count(&mut rest));
        let precision = (!take(&mut rest, ".").is_empty()).then(|| count(&mut rest));
        let index = (!take(&mut rest, "[").is_empty()).then(|| (count(&mut rest), take(&mut rest, "]")).0);
        let end = template.len() - rest.len();
        match rest.chars().next() {
            Some(mode) if mode.is_ascii_alphabetic() || mode == '%' && end == offset + 1 => {
                Ok(Verb { written: &template[offset..=end], offset, flags, width, precision, index, mode })
            }
            Some(other) => fail(format!("unrecognized format character '{other}' at offset {end}")),
            None => fail(format!("invalid format string starting at offset {end}")),
        }
    }

    fn place(&self) -> String {
        format!("{} at {}", go_quote(self.written), self.offset)
    }

    fn apply(&self, value: &Value) -> Result<String, Failure> {
        let unsupported = |cause: &str| Failure::Call(format!("unsupported value for {}: {cause}", self.place()));
        let as_type = |ty| convert(value, &ty).map_err(|error| unsupported(&error.message));
        let plain = match (self.mode, value.data()) {
            ('v', Data::String(text)) if !self.flags.contains('#') => text.to_string(),
            ('v', Data::Number(number)) if !self.flags.contains('#') => number.to_go_shortest(),
            ('v', _) => json_text(value)?,
            (_, Data::Null) => return Err(unsupported("null value cannot be formatted")),
            ('t', _) => return Ok(as_type(Type::Bool)?.to_string()),
            ('s' | 'q', _) => {
                let kept = self.precision.filter(|&count| count > 0).unwrap_or(usize::MAX);
                let cut: String = text(&as_type(Type::String)?).graphemes(true).take(kept).collect();
                if self.mode == 'q' { json_text(&Value::string(cut))? } else { cut }
            }
            ('b' | 'd' | 'o' | 'x' | 'X' | 'e' | 'E' | 'f' | 'g' | 'G', _) => {
                let number = super::number(&as_type(Type::Number)?);
                return self.number(&number).ok_or_else(|| unsupported("an integer is required"));
            }
            _ => {
                return fail(format!(
                    "unsupported format verb '{}' in {} at offset {}",
                    self.mode,
                    go_quote(self.written),
                    self.offset
                ));
            }
        };
        let padding = if self.flags.contains('0') { "0" } else { " " }
            .repeat(self.width.saturating_sub(plain.graphemes(true).count()));
        Ok(if self.flags.contains('-') { plain + &padding } else { padding + &plain })
    }

    fn number(&self, number: &Number) -> Option<String> {
        let (size, has) = (number.abs(), |flag| self.flags.contains(flag));
        let whole = |radix, prefix| {
            let digits = size.to_radix(radix)?;
            let zeros = "0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len()));
            Some((if has('#') { prefix } else { "" }, zeros + &digits))
        };
        let (prefix, digits) = match self.mode.to_ascii_lowercase() {
            'b' => whole(2, "0b")?,
            'o' => whole(8, "0")?,
            'd' => whole(10, "")?,
            'x' => whole(16, "0x")?,
            'e' => ("", size.to_go_e(self.precision.unwrap_or(6))),
            'f' => ("", size.to_go_f(self.precision.unwrap_or(6))),
            _ => ("", self.precision.map_or_else(|| size.to_go_shortest(), |digits| size.to_go_g(digits))),
        };
        let sign = [(number.is_negative(), "-"), (has('+'), "+"), (has(' '), " ")]
            .into_iter()
            .find(|it| it.0)
            .map_or("", |it| it.1);
        let missing = self.width.saturating_sub(sign.len() + prefix.len() + digits.len());
        let fills_zeros = has('0') && (self.precision.is_none() || "eEfgG".contains(self.mode));
        let padded = match (has('-'), fills_zeros) {
            (true, _) => format!("{sign}{prefix}{digits}{}", " ".repeat(missing)),
            (_, true) => format!("{sign}{prefix}{}{digits}", "0".repeat(missing)),
            _ => format!("{}{sign}{prefix}{digits}", " ".repeat(missing)),
        };
        Some(if self.mode.is_ascii_uppercase() { padded.to_ascii_uppercase() } else { padded })
    }
}
