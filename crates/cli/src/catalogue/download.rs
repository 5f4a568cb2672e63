//! Collections of CRDs as `.tar.gz` archives on the web. No other code of the command opens a connection.

use std::io::{self, Read};
use std::time::Duration;

use flate2::read::GzDecoder;
use indicatif::{ProgressBar, ProgressStyle};
use morphscope_catalogue::Collection;
use morphscope_syntax::{decode, limits};
use sha1::Sha1;
use sha2::{Digest, Sha256};

use crate::error::Error;

/// One revision of a repository on GitHub.
pub struct Pinned {
    pub repository: &'static str,
    pub commit: &'static str,
    /// An archive's own bytes change with its host's tools, so this is of the files in it:
    /// `git ls-tree -r --format='%(objectname) %(path)' COMMIT | LC_ALL=C sort | sha256sum`
    digest: &'static str,
}

pub const PINNED: [Pinned; 2] = [
    Pinned {
        repository: "metio/kube-custom-resources-rs",
        commit: "cd2d4bc29051158012affe9df6be3c647c646284",
        digest: "bdac728f9255b9a18da27540522beada48fe4c4a861960a6d8197aee2b8dff8c",
    },
    Pinned {
        repository: "datreeio/CRDs-catalog",
        commit: "7b1e26ef9deea49293714d204c1a2270aab1178f",
        digest: "41d44f6b2c74ba2f920d6a9abe3ea6777133a0f47ae73b43851bcfaa0d8f36f3",
    },
];

/// Of one archive, unpacked.
const MOST_BYTES: u64 = 8 << 30;

impl Pinned {
    pub fn add_to(&self, collection: &mut Collection) -> Result<(), Error> {
        self.add_from(collection, &format!("https://codeload.github.com/{}/tar.gz/{}", self.repository, self.commit))
    }

    fn add_from(&self, collection: &mut Collection, url: &str) -> Result<(), Error> {
        if add(collection, url, self.repository.rsplit('/').next())? == self.digest {
            return Ok(());
        }
        Err(Error::about(url, format!("These are not the files of commit {}.", self.commit)).with_hint(UNCHANGED))
    }
}

const UNCHANGED: &str = "The catalogue was not changed. --from takes another address, or a folder.";

/// Adds an archive's files, and returns their digest. `top` replaces the name of the folder that holds them all.
pub fn add(collection: &mut Collection, url: &str, top: Option<&str>) -> Result<String, Error> {
    let failure = |message: String| Error::about(url, message).with_hint(UNCHANGED);
    let minute = Some(Duration::from_secs(60));
    let config = ureq::Agent::config_builder().timeout_connect(minute).timeout_recv_response(minute);
    // A proxy cannot reach this machine's own loopback.
    let config = if url.starts_with("http://127.0.0.1:") { config.proxy(None) } else { config };
    let agent = ureq::Agent::from(config.timeout_recv_body(Some(Duration::from_secs(3600))).build());
    let body = agent.get(url).call().map_err(|error| failure(format!("Cannot download it: {error}.")))?.into_body();
    let (bar, template) = match body.content_length() {
        Some(bytes) => (ProgressBar::new(bytes), "{msg} {wide_bar} {bytes}/{total_bytes}"),
        None => (ProgressBar::new_spinner(), "{msg} {spinner} {bytes} at {bytes_per_sec}"),
    };
    let bar = bar.with_style(ProgressStyle::with_template(template).map_err(Error::new)?);
    bar.set_message(format!("Downloading {}", top.unwrap_or("the archive")));
    let unpacked = unpack(collection, GzDecoder::new(bar.wrap_read(body.into_reader())).take(MOST_BYTES), top);
    bar.finish_and_clear();
    unpacked.map_err(|error| failure(format!("This is not a whole .tar.gz archive: {error}.")))
}

fn unpack(collection: &mut Collection, tar: impl Read, top: Option<&str>) -> io::Result<String> {
    let (mut archive, mut lines) = (tar::Archive::new(tar), Vec::new());
    for entry in archive.entries()? {
        let mut entry = entry?;
        if !entry.header().entry_type().is_file() {
            continue;
        }
        let whole = String::from_utf8_lossy(&entry.path_bytes()).trim_start_matches("./").to_owned();
        if entry.size() > limits::INPUT_BYTES as u64 {
            return Err(io::Error::other(format!("{whole} is over {} MB", limits::INPUT_BYTES >> 20)));
        }
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes)?;
        let inner = whole.split_once('/').map_or(&*whole, |(_, inner)| inner);
        let blob = Sha1::new().chain_update(format!("blob {}\0", bytes.len())).chain_update(&bytes);
        lines.push(format!("{:x} {inner}\n", blob.finalize()));
        let path = top.map_or_else(|| whole.clone(), |top| format!("{top}/{inner}"));
        if let Some(text) = Collection::wants(&path).then(|| decode(&bytes).ok()).flatten() {
            collection.add(&path, &text);
        }
    }
    // The checksum of gzip comes after the archive's own end.
    io::copy(&mut archive.into_inner(), &mut io::sink())?;
    lines.sort();
    Ok(format!("{:x}", Sha256::digest(lines.concat())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue::loopback::{archive, serve};

    #[test]
    fn a_pinned_revision_must_have_its_files() {
        // What `git ls-tree` gives for a commit with this one file.
        let pinned = Pinned {
            repository: "a/b",
            commit: "c0ffee",
            digest: "0bb43b8109a739dab7957cfabd1d7d89a43044e7d26280cec711b2db669dac4e",
        };
        let add = |text| pinned.add_from(&mut Collection::default(), &serve(archive(&[("b-c0ffee/README", text)])));
        assert!(add("hello\n").is_ok());
        assert_eq!(add("hullo\n").unwrap_err().message, "These are not the files of commit c0ffee.");
    }
}
