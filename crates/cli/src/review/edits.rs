//! A fix as the lines that it replaces in files on disk.

use morphscope::{Fix, Location, Role};

use crate::load::Loaded;

pub struct Edit {
    pub title: String,
    /// In each file, what goes and what takes its place.
    pub replacements: Vec<(Location, String)>,
}

impl Edit {
    /// `None` if it edits what is not the user's file, or would give a secret away.
    pub fn of(loaded: &Loaded, fix: &Fix) -> Option<Edit> {
        let replacement = |(name, new): (&String, &String)| {
            let old = loaded.scenario.sources(Role::Config).find(|source| *source.name == **name)?;
            loaded.own_file(old.id)?;
            let start = shared(old.text.split_inclusive('\n'), new.split_inclusive('\n'));
            let [old_rest, new_rest] = [&old.text[start..], &new[start..]].map(|it| it.split_inclusive('\n').rev());
            let tail = shared(old_rest, new_rest);
            let (removed, inserted) = (start..old.text.len() - tail, &new[start..new.len() - tail]);
            let is_plain = loaded.masked(inserted) == inserted
                && loaded.masked_part(&old, removed.clone()) == old.text[removed.clone()];
            Some((loaded.location(old.span(removed)).filter(|_| is_plain)?, inserted.to_owned()))
        };
        let replacements: Vec<_> = fix.files.iter().map(replacement).collect::<Option<_>>()?;
        let title =
            [Some(&*fix.title), fix.caveat.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(". But: ");
        (!replacements.is_empty()).then(|| Edit { title: loaded.masked(&title), replacements })
    }
}

/// The bytes of the lines with which both start.
fn shared<'a>(one: impl Iterator<Item = &'a str>, other: impl Iterator<Item = &'a str>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(line, _)| line.len()).sum()
}
