//! Functions of lists and tuples.

use std::collections::HashSet;

use morphscope_cty::{Bound, Refinement, Type, Value, convert, unify};
use unicode_segmentation::UnicodeSegmentation;

use super::Body::Pure;
use super::{Definition, Failure, Outcome, elements, fail, integer, refuse, strings, text};
use crate::eval::{equals, length_range};

pub const FUNCTIONS: &[Definition] = &[
    ("alltrue(list list(bool)) bool", Pure(all_true)),
    ("anytrue(list list(bool)) bool", Pure(any_true)),
    ("chunklist(list list(any)~!, size number~!) any", Pure(chunk_list)),
    ("coalesce(vals any?~*...) any", Pure(coalesce)),
    ("coalescelist(vals seq?~*...) any", Pure(coalesce_list)),
    ("compact(list list(string)) list(string)", Pure(compact)),
    ("concat(seqs seq~!...) any", Pure(concat)),
    ("contains(list seq, value any) bool", Pure(contains)),
    ("distinct(list list(any)~) any", Pure(distinct)),
    ("element(list seq~!, index number~) any?", Pure(element)),
    ("flatten(list seq!) any", Pure(flatten)),
    ("index(list seq, value any) number", Pure(index)),
    ("length(value coll~*!) number", Pure(length)),
    ("one(list seq~) any?", Pure(one)),
    ("reverse(list seq~!) any", Pure(reverse)),
    ("slice(list seq~!, start_index number~, end_index number~) any", Pure(slice)),
    ("sort(list list(string)~) list(string)", Pure(sort)),
];

/// A list of this sequence's element type, or a tuple if it is one.
pub fn like(sequence: &Value, members: Vec<Value>) -> Value {
    let value = match sequence.ty().element() {
        Some(element) => Value::list(element.clone(), members),
        None => Value::tuple(members),
    };
    value.with_sensitive(sequence.is_sensitive())
}

/// The members of a known sequence, or unknowns for those of an unknown tuple.
pub fn members_or_unknowns(sequence: &Value) -> Vec<Value> {
    match (sequence.as_seq(), sequence.ty()) {
        (None, Type::Tuple(types)) => types.iter().cloned().map(Value::unknown).collect(),
        (known, _) => known.unwrap_or_default().to_vec(),
    }
}

/// The result as it is, or only its type if an argument is unknown.
pub fn unless_unknown(arguments: &[Value], result: Value) -> Outcome {
    Ok(if arguments.iter().all(Value::is_known) { result } else { Value::unknown(result.ty().clone()) })
}

fn all_true(arguments: &[Value]) -> Outcome {
    let first_doubt = arguments[0].members().find(|value| value.as_bool() != Some(true));
    Ok(first_doubt
        .map_or(Value::bool(true), |it| if it.is_known() { Value::bool(false) } else { Value::unknown(Type::Bool) }))
}

fn any_true(arguments: &[Value]) -> Outcome {
    let found = arguments[0].members().any(|value| value.as_bool() == Some(true));
    Ok(if found || arguments[0].is_wholly_known() { Value::bool(found) } else { Value::unknown(Type::Bool) })
}

fn chunk_list(arguments: &[Value]) -> Outcome {
    let list = &arguments[0];
    if !arguments.iter().all(Value::is_known) {
        return Ok(Value::unknown(Type::list(list.ty().clone())));
    }
    let size = match usize::try_from(integer(&arguments[1])?) {
        Ok(0) => usize::MAX,
        Ok(size) => size,
        Err(_) => return fail("the size argument must be positive"),
    };
    let chunks = elements(list).chunks(size).map(|chunk| like(list, chunk.to_vec()).with_sensitive(false));
    Ok(Value::list(list.ty().clone(), chunks.collect()).with_sensitive(arguments.iter().any(Value::is_sensitive)))
}

fn coalesce(arguments: &[Value]) -> Outcome {
    let Some(ty) = unify(arguments.iter().map(Value::ty)) else { return fail("all arguments must have the same type") };
    for argument in arguments {
        let value = convert(argument, &ty)?;
        if !value.is_known() {
            return Ok(Value::unknown(ty));
        } else if !value.is_null() && (ty != Type::String || value.as_str() != Some("")) {
            return Ok(value);
        }
    }
    fail("no non-null, non-empty-string arguments")
}

fn coalesce_list(arguments: &[Value]) -> Outcome {
    if arguments.is_empty() {
        return fail("at least one argument is required");
    }
    if arguments.iter().take_while(|it| it.is_known()).any(|it| !matches!(it.ty(), Type::List(_) | Type::Tuple(_))) {
        return fail("coalescelist arguments must be lists or tuples");
    }
    match arguments.iter().find(|it| !it.is_known() || !elements(it).is_empty()) {
        Some(first) => Ok(if first.is_known() { first.clone() } else { Value::dynamic() }),
        None => fail("no non-null arguments"),
    }
}

fn compact(arguments: &[Value]) -> Outcome {
    if !arguments[0].is_wholly_known() {
        return Ok(Value::unknown(Type::list(Type::String)));
    }
    Ok(Value::list(Type::String, arguments[0].members().filter(|it| !text(it).is_empty()).cloned().collect()))
}

fn concat(arguments: &[Value]) -> Outcome {
    if arguments.is_empty() {
        return fail("at least one argument is required");
    }
    let sensitive = arguments.iter().any(Value::is_sensitive);
    let are_lists = arguments.iter().all(|it| matches!(it.ty(), Type::List(_)));
    let mut all = Vec::new();
    if let Some(Type::List(element)) = unify(arguments.iter().map(Value::ty)).filter(|_| are_lists) {
        for argument in arguments {
            all.extend_from_slice(elements(&convert(argument, &Type::List(element.clone()))?));
        }
        return unless_unknown(arguments, Value::list((*element).clone(), all).with_sensitive(sensitive));
    }
    for (index, argument) in arguments.iter().enumerate() {
        match argument.ty() {
            Type::List(_) if !argument.is_known() => return Ok(Value::dynamic()),
            Type::List(_) | Type::Tuple(_) => all.extend(members_or_unknowns(argument)),
            other => {
                return refuse(index, format!("all arguments must be lists or tuples; got {}", other.friendly_name()));
            }
        }
    }
    unless_unknown(arguments, Value::tuple(all).with_sensitive(sensitive))
}

fn contains(arguments: &[Value]) -> Outcome {
    if !arguments[0].ty().is_sequence() {
        return fail("argument must be list, tuple, or set");
    }
    let answers: Vec<_> = arguments[0].members().map(|member| equals(&arguments[1], member)).collect();
    let found = answers.contains(&Some(true));
    Ok(if found || !answers.contains(&None) { Value::bool(found) } else { Value::unknown(Type::Bool) })
}

fn distinct(arguments: &[Value]) -> Outcome {
    let list = &arguments[0];
    if !list.is_wholly_known() {
        return Ok(Value::unknown(list.ty().clone()));
    }
    // The elements of a list have one type, so they are equal when they print alike.
    let mut seen = HashSet::new();
    Ok(like(list, list.members().filter(|member| seen.insert(member.to_string())).cloned().collect()))
}

fn element(arguments: &[Value]) -> Outcome {
    let (list, index) = (&arguments[0], &arguments[1]);
    let length = match list.ty() {
        Type::List(element) if !list.is_known() || !index.is_known() => return Ok(Value::unknown((**element).clone())),
        Type::Tuple(_) if !index.is_known() => return Ok(Value::dynamic()),
        Type::List(_) => elements(list).len(),
        Type::Tuple(types) => types.len(),
        other => return fail(format!("cannot read elements from {}", other.friendly_name())),
    };
    let index = integer(index).map_err(|failure| failure.prefixed("invalid index: "))?;
    let Some(position) = index.checked_rem_euclid(length as i64) else {
        return fail("cannot use element function with an empty list");
    };
    let found = elements(list).get(position as usize).cloned();
    Ok(found
        .unwrap_or_else(|| members_or_unknowns(list).swap_remove(position as usize))
        .sensitive_if(list.is_sensitive()))
}

fn flatten(arguments: &[Value]) -> Outcome {
    /// Says whether a sequence is sensitive, unless one has an unknown length.
    fn gather(sequence: &Value, leaves: &mut Vec<Value>) -> Option<bool> {
        let (least, most) = length_range(sequence);
        let mut sensitive = sequence.is_sensitive();
        for member in sequence.as_seq().filter(|_| most == Some(least))? {
            match member.ty() {
                Type::Dynamic if !member.is_known() => return None,
                ty if ty.is_sequence() && !member.is_null() => sensitive |= gather(member, leaves)?,
                _ => leaves.push(member.clone()),
            }
        }
        Some(sensitive)
    }
    if !arguments[0].ty().is_sequence() {
        return fail("can only flatten lists, sets and tuples");
    }
    let mut leaves = Vec::new();
    Ok(gather(&arguments[0], &mut leaves).map_or_else(Value::dynamic, |it| Value::tuple(leaves).with_sensitive(it)))
}

fn index(arguments: &[Value]) -> Outcome {
    if !matches!(arguments[0].ty(), Type::List(_) | Type::Tuple(_)) {
        return fail("argument must be a list or tuple");
    } else if elements(&arguments[0]).is_empty() {
        return fail("cannot search an empty list");
    }
    let mut answers = arguments[0].members().map(|member| equals(member, &arguments[1])).enumerate();
    match answers.find(|(_, answer)| *answer != Some(false)) {
        Some((index, Some(_))) => Ok(Value::number(index)),
        Some(_) => Ok(Value::unknown(Type::Number)),
        None => fail("item not found"),
    }
}

fn character_count(text: &str) -> usize {
    if text.is_ascii() && !text.contains('\r') { text.len() } else { text.graphemes(true).count() }
}

fn length(arguments: &[Value]) -> Outcome {
    let value = &arguments[0];
    let length = match value.ty() {
        Type::Tuple(types) => Value::number(types.len()),
        Type::Object(types) => Value::number(types.len()),
        Type::String if value.is_known() => Value::number(character_count(text(value))),
        Type::Dynamic => Value::unknown(Type::Number),
        Type::Number | Type::Bool => return fail("argument must be a string, a collection type, or a structural type"),
        _ => {
            let (least, most) = match &value.refinement().prefix {
                Some(prefix) => (prefix.graphemes(true).count(), None),
                None => length_range(value),
            };
            let (lower, upper) = (Some(Bound::inclusive(least)), most.map(Bound::inclusive));
            let upper = upper.or(value.ty().is_collection().then(|| Bound::inclusive(i64::MAX)));
            Value::refined(Type::Number, Refinement { lower, upper, ..Refinement::NOT_NULL })
        }
    };
    Ok(length.with_sensitive(value.is_sensitive()))
}

fn one(arguments: &[Value]) -> Outcome {
    let (sequence, members) = (&arguments[0], members_or_unknowns(&arguments[0]));
    let element = sequence.ty().element().cloned().unwrap_or(Type::Dynamic);
    let (least, most) = length_range(sequence);
    match &members[..] {
        _ if sequence.ty().is_sequence()
            && sequence.ty().is_collection()
            && (!sequence.is_known() || most != Some(least)) =>
        {
            Ok(Value::unknown(element))
        }
        [] if sequence.ty().is_sequence() => Ok(Value::null(element)),
        [only] => Ok(only.clone()),
        _ => refuse(0, "must be a list, set, or tuple value with either zero or one elements"),
    }
}

fn reverse(arguments: &[Value]) -> Outcome {
    let sequence = &arguments[0];
    if !sequence.ty().is_sequence() {
        return refuse(0, format!("can only reverse list or tuple values, not {}", sequence.ty().friendly_name()));
    }
    unless_unknown(arguments, like(sequence, members_or_unknowns(sequence).into_iter().rev().collect()))
}

fn slice(arguments: &[Value]) -> Outcome {
    let (list, members) = (&arguments[0], members_or_unknowns(&arguments[0]));
    let is_list = match list.ty() {
        Type::Set(_) => {
            let cause = "cannot slice a set, because its elements do not have indices; explicitly convert to a list \
                         if the ordering of the result is not important";
            return refuse(0, cause);
        }
        ty if !ty.is_sequence() => return refuse(0, "must be a list or tuple value"),
        ty => ty.is_collection(),
    };
    let bound = |index: usize, name: &str| -> Result<Option<usize>, Failure> {
        if !arguments[index].is_known() {
            return Ok(None);
        }
        match usize::try_from(
            integer(&arguments[index]).map_err(|it| it.prefixed(&format!("invalid {name} index: ")).at(index))?,
        ) {
            Err(_) => refuse(index, format!("{name} index must not be less than zero")),
            Ok(bound) if bound > members.len() && (list.is_known() || !is_list) => {
                refuse(index, format!("{name} index must not be greater than the length of the list"))
            }
            Ok(bound) => Ok(Some(bound)),
        }
    };
    match (bound(1, "start")?, bound(2, "end")?) {
        (Some(start), Some(end)) if start > end => refuse(1, "start index must not be greater than end index"),
        (Some(start), Some(end)) => {
            unless_unknown(arguments, like(list, members.get(start..end).unwrap_or_default().to_vec()))
        }
        _ => Ok(if is_list { Value::unknown(list.ty().clone()) } else { Value::dynamic() }),
    }
}

fn sort(arguments: &[Value]) -> Outcome {
    let list = &arguments[0];
    if !list.is_wholly_known() {
        let (min_length, max_length) = length_range(list);
        return Ok(Value::refined(list.ty().clone(), Refinement { min_length, max_length, ..Refinement::NOT_NULL }));
    }
    if let Some(index) = list.members().position(Value::is_null) {
        return fail(format!("given list element {index} is null; a null string cannot be sorted"));
    }
    let mut texts: Vec<_> = list.members().map(text).collect();
    texts.sort_unstable();
    strings(texts)
}
