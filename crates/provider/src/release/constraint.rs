//! Terraform's version constraints, such as `>= 2.20, != 2.30.0` or `~> 2.25`.

use std::fmt;
use std::str::FromStr;

use super::Version;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint(Vec<Bound>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Bound {
    operator: Operator,
    version: Version,
    /// How many of the version's three numbers were written.
    parts: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Pessimistic,
    AtLeast,
    AtMost,
    Not,
    Above,
    Below,
    Exactly,
}

/// A longer sign comes before its own prefix.
const SIGNS: [(&str, Operator); 7] = [
    ("~>", Operator::Pessimistic),
    (">=", Operator::AtLeast),
    ("<=", Operator::AtMost),
    ("!=", Operator::Not),
    (">", Operator::Above),
    ("<", Operator::Below),
    ("=", Operator::Exactly),
];

/// The part of a constraint that is neither a version nor a comparison with one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConstraintError(String);

impl fmt::Display for ConstraintError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` is neither a version such as 2.25.2 nor a constraint such as ~> 2.25.", self.0)
    }
}

impl std::error::Error for ConstraintError {}

impl FromStr for Constraint {
    type Err = ConstraintError;

    fn from_str(text: &str) -> Result<Constraint, ConstraintError> {
        let bound = |part: &str| Bound::parse(part.trim()).ok_or_else(|| ConstraintError(part.trim().to_owned()));
        text.split(',').map(bound).collect::<Result<_, _>>().map(Constraint)
    }
}

impl Constraint {
    pub fn allows(&self, version: Version) -> bool {
        self.0.iter().all(|bound| bound.allows(version))
    }

    /// The version, if the constraint is nothing but one.
    pub fn exact(&self) -> Option<Version> {
        match self.0[..] {
            [Bound { operator: Operator::Exactly, version, .. }] => Some(version),
            _ => None,
        }
    }

    /// Whether some release after the newest known one would do.
    pub fn allows_future(&self) -> bool {
        let near = |Version(major, minor, patch)| [Version(major, minor, patch), Version(major, minor, patch + 1)];
        let named = self.0.iter().map(|bound| bound.version).chain([Version::NEWEST]);
        named.flat_map(near).any(|version| version > Version::NEWEST && self.allows(version))
    }
}

impl Bound {
    fn parse(text: &str) -> Option<Bound> {
        let signed = SIGNS.iter().find_map(|(sign, operator)| Some((text.strip_prefix(sign)?, *operator)));
        let (number, operator) = signed.unwrap_or((text, Operator::Exactly));
        let number = number.trim_start();
        let parts = number.strip_prefix('v').unwrap_or(number).split('.').map(|part| part.parse::<u16>().ok());
        let parts: Vec<u32> = parts.map(|part| part.map(u32::from)).collect::<Option<_>>()?;
        let part = |index: usize| parts.get(index).copied().unwrap_or(0);
        (parts.len() <= 3).then(|| Bound { operator, version: Version(part(0), part(1), part(2)), parts: parts.len() })
    }

    fn allows(self, version: Version) -> bool {
        match self.operator {
            Operator::Pessimistic => {
                let same_minor = self.parts < 3 || version.1 == self.version.1;
                version >= self.version && version.0 == self.version.0 && same_minor
            }
            Operator::AtLeast => version >= self.version,
            Operator::AtMost => version <= self.version,
            Operator::Not => version != self.version,
            Operator::Above => version > self.version,
            Operator::Below => version < self.version,
            Operator::Exactly => version == self.version,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn newest(text: &str) -> Option<String> {
        let constraint: Constraint = text.parse().unwrap();
        Version::all().rfind(|version| constraint.allows(*version)).map(|version| version.to_string())
    }

    #[test]
    fn a_constraint_picks_the_newest_release_that_it_allows() {
        let table = [
            ("2.25.1", "2.25.1"),
            ("v2.8", "2.8.0"),
            ("~> 2.25", "2.38.0"),
            ("~> 2.25.0", "2.25.2"),
            ("~>2", "2.38.0"),
            (">= 2.10, < 2.19", "2.18.1"),
            ("<= 2.30.0, != 2.30.0", "2.29.0"),
        ];
        for (text, version) in table {
            assert_eq!(newest(text).as_deref(), Some(version), "{text}");
        }
        assert_eq!(newest("< 2.4"), None);
    }

    #[test]
    fn a_constraint_may_point_past_the_known_releases() {
        for (text, future) in [("4.0.0", true), ("> 3.2.1", true), ("~> 3.9", true), ("~> 2.0", false)] {
            assert_eq!(text.parse::<Constraint>().unwrap().allows_future(), future, "{text}");
        }
    }

    #[test]
    fn the_faulty_part_is_named() {
        for text in ["", "latest", "2.x", "1.2.3.4", "=> 2", "99999999999"] {
            assert_eq!(format!(">= 2, {text}").parse::<Constraint>(), Err(ConstraintError(text.into())));
        }
    }
}
