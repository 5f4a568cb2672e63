//! Every way in which cty can word one type mismatch.
//!
//! The wording was made for failed conversions, so it names only a member that could not be converted. Where every
//! attribute could be, all that is left is "incorrect object attributes". Among several that could not, Go's map
//! order picks one.

use morphscope_cty::{Type, can_convert, go_quote, mismatch_message};

/// Map order can give more messages than anyone wants to see.
pub(super) const MAX_VARIANTS: usize = 16;

/// Never empty.
pub(super) fn messages(got: &Type, want: &Type) -> Vec<String> {
    let variants = match (got, want) {
        (Type::Object(got), Type::Object(want)) if want.keys().all(|name| got.contains_key(name)) => {
            let pairs = || want.iter().map(|(name, want)| (&**name, &got[name], want));
            // An attribute that no conversion could fix is blamed before one that only an unsafe conversion could.
            let hopeless = blame("attribute", pairs(), true);
            if hopeless.is_empty() { blame("attribute", pairs(), false) } else { hopeless }
        }
        (Type::Object(got), Type::Map(want)) if !want.is_dynamic() => {
            blame("element", got.iter().map(|(name, got)| (&**name, got, &**want)), true)
        }
        (Type::List(from) | Type::Set(from), Type::List(to) | Type::Set(to)) | (Type::Map(from), Type::Map(to)) => {
            within(&format!("incorrect {} element type", want.kind()), from, to)
        }
        _ => Vec::new(),
    };
    if variants.is_empty() { vec![mismatch_message(got, want)] } else { variants }
}

fn blame<'a>(
    noun: &str,
    members: impl Iterator<Item = (&'a str, &'a Type, &'a Type)>,
    allow_unsafe: bool,
) -> Vec<String> {
    let culprits = members.filter(|(_, got, want)| got != want && !can_convert(got, want, allow_unsafe));
    culprits
        .flat_map(|(name, got, want)| within(&format!("{noun} {}", go_quote(name)), got, want))
        .take(MAX_VARIANTS)
        .collect()
}

fn within(place: &str, got: &Type, want: &Type) -> Vec<String> {
    messages(got, want).into_iter().map(|message| format!("{place}: {message}")).collect()
}
