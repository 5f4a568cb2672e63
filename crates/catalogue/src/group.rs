//! The schemas of one API group. Packed, that is a line of JSON that lists them, and then each one deflated.

use std::fmt;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use morphscope_report::{Input, Provenance, Role, build};
use morphscope_schema::KindName;
use morphscope_syntax::limits;
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Group {
    schemas: Vec<(Heading, Vec<u8>)>,
}

/// One version of one kind.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Heading {
    /// In lower case, for a bare schema.
    pub kind: String,
    pub version: String,
    /// Its path in its collection.
    pub source: String,
    pub bytes: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct GroupError;

impl Group {
    pub fn read(packed: &[u8]) -> Result<Group, GroupError> {
        let (line, mut rest) = packed.split_at(packed.iter().position(|byte| *byte == b'\n').ok_or(GroupError)? + 1);
        let headings: Vec<Heading> = serde_json::from_slice(line).map_err(|_| GroupError)?;
        let take = |heading: Heading| {
            let bytes = rest.split_off(..heading.bytes).ok_or(GroupError)?;
            Ok((heading, bytes.to_vec()))
        };
        Ok(Group { schemas: headings.into_iter().map(take).collect::<Result<_, _>>()? })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let headings: Vec<_> = self.schemas.iter().map(|(heading, _)| heading).collect();
        let mut packed = serde_json::to_vec(&headings).unwrap_or_default();
        packed.push(b'\n');
        self.schemas.iter().for_each(|(_, bytes)| packed.extend(bytes));
        packed
    }

    /// Each schema's kind, version and source.
    pub fn contents(&self) -> impl ExactSizeIterator<Item = [&str; 3]> {
        self.schemas.iter().map(|(heading, _)| [&*heading.kind, &heading.version, &heading.source])
    }

    /// The copy of this version of a kind. Where there is none, those of its other versions tell what there is.
    pub fn copies(&self, api_version: &str, kind: &str) -> Result<Vec<Input>, GroupError> {
        let name = KindName::new(api_version, kind);
        let mut found: Vec<_> =
            self.schemas.iter().filter(|(heading, _)| heading.kind.eq_ignore_ascii_case(kind)).collect();
        if let Some(exact) = found.iter().find(|(heading, _)| heading.version == name.version()) {
            found = vec![exact];
        }
        let input = |(heading, bytes): &(Heading, Vec<u8>)| {
            let text = decompress_to_vec_zlib_with_limit(bytes, limits::INPUT_BYTES).map_err(|_| GroupError)?;
            let input = Input::new(Role::Schema, &heading.source, String::from_utf8(text).map_err(|_| GroupError)?);
            Ok(build!(Input { provenance: Provenance::Catalogue, ..input }))
        };
        found.into_iter().map(input).collect()
    }

    /// The first of each kind and version stays.
    pub(crate) fn add(&mut self, schema: (Heading, Vec<u8>)) {
        let is_same = |it: &Heading| it.kind.eq_ignore_ascii_case(&schema.0.kind) && it.version == schema.0.version;
        if !self.schemas.iter().any(|(known, _)| is_same(known)) {
            self.schemas.push(schema);
        }
    }
}

pub(crate) fn deflated(name: &KindName, source: String, text: &str) -> (Heading, Vec<u8>) {
    let bytes = compress_to_vec_zlib(text.as_bytes(), 6);
    (Heading { kind: name.kind.clone(), version: name.version().to_owned(), source, bytes: bytes.len() }, bytes)
}

impl fmt::Display for GroupError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("This file of the catalogue is damaged.")
    }
}

impl std::error::Error for GroupError {}
