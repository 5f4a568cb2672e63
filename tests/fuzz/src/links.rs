//! Share links and scenario files.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec;
use morphscope::Snapshot;

use crate::{archive, material};

pub fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).into_owned();
    // No mutation gets past the checksum, so the bytes are also sealed as a link's body and as its compressed stream.
    for text in [text, sealed(&compress_to_vec(bytes, 0)), sealed(bytes)] {
        Snapshot::recognises(&text);
        match Snapshot::read(&text) {
            Ok(snapshot) => check_round_trip(&snapshot),
            Err(error) => assert!(error.to_string().ends_with('.')),
        }
    }
}

fn sealed(stream: &[u8]) -> String {
    format!("#v1.{}.{:08x}", URL_SAFE_NO_PAD.encode(stream), crc32fast::hash(stream))
}

pub(crate) fn check_round_trip(snapshot: &Snapshot) {
    for stored in [snapshot.to_link("https://example.test/"), snapshot.to_file()] {
        assert!(Snapshot::recognises(&stored));
        assert_eq!(Snapshot::read(&stored).as_ref(), Ok(snapshot));
    }
}

pub fn seeds() -> Vec<String> {
    let forms = |case: material::Case| {
        let archive = case.configuration() + &archive::part("release", "~> 2.25") + &archive::part("assume var.x", "1");
        let snapshot = Snapshot::new(archive::scenario(archive.as_bytes())).at_step(Some(3));
        [snapshot.to_link("https://example.test/"), snapshot.to_file()]
    };
    material::cases().step_by(8).flat_map(forms).chain(material::texts("links")).collect()
}
