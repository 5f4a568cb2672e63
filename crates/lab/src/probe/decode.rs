//! Asks the server what it makes of an object, valid or not.
//!
//! A refused request returns no object, but the audit log holds every request as the server decoded it: through
//! its Go types and with their defaults. The refusal itself lists what validation found.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use crate::api::{Kind, items};
use crate::server::{ApiServer, User};

pub struct Decoded {
    /// Null if the server could not decode the request.
    pub object: Value,
    /// The causes of an `Invalid` refusal. `None` if the request was refused before validation.
    pub causes: Option<Vec<Value>>,
}

pub struct Decoder<'a> {
    server: &'a ApiServer,
    log: BufReader<File>,
}

impl<'a> Decoder<'a> {
    pub fn new(server: &'a ApiServer) -> Result<Self> {
        Ok(Decoder { server, log: BufReader::new(File::open(server.file("audit.log"))?) })
    }

    /// Sends `object` as a dry run.
    pub fn decode(&mut self, kind: &Kind, mut object: Value) -> Result<Decoded> {
        object["apiVersion"] = kind.api_version.as_str().into();
        object["kind"] = kind.name.as_str().into();
        object["metadata"] = json!({"name": "probe"});
        let path = format!("{}?dryRun=All", kind.collection("default"));
        let headers = [("Content-Type", "application/json")];
        let reply = self.server.send(User::Probe, "POST", &path, &headers, object.to_string().as_bytes())?;
        let validated = reply.is_success() || reply.status == 422;
        let causes = validated.then(|| items(&reply.json()["details"]["causes"]).to_vec());
        Ok(Decoded { object: self.next_event()?["requestObject"].take(), causes })
    }

    /// Only probes are audited, one at a time, so the next event is that of the last request.
    fn next_event(&mut self) -> Result<Value> {
        let mut line = String::new();
        for _ in 0..10_000 {
            self.log.read_line(&mut line)?;
            if line.ends_with('\n') {
                return Ok(serde_json::from_str(&line)?);
            }
            sleep(Duration::from_millis(1));
        }
        bail!("the server wrote no audit event for a probe")
    }
}
