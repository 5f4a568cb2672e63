//! The cluster that Terraform sees: an API server behind a proxy that records each apply, with a mutating webhook
//! that applies a case's patch to Terraform's requests alone.

use std::collections::BTreeSet;
use std::fs;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::api::{items, text};
use crate::http::{self, Listener, Request};
use crate::server::{ApiServer, Reply, User};

/// A write that Terraform made.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub path: String,
    pub dry_run: bool,
    pub accepted: bool,
    pub request: Value,
    pub response: Value,
}

#[derive(Default)]
struct Shared {
    traffic: Vec<Exchange>,
    patch: Vec<Value>,
    /// Served in place of the server's own `/openapi/v2`.
    openapi: Option<Vec<u8>>,
}

pub struct Cluster {
    pub server: Arc<ApiServer>,
    shared: Arc<Mutex<Shared>>,
    proxy: Listener,
    _webhook: Listener,
}

impl Cluster {
    pub fn start(kubernetes: &str) -> Result<Cluster> {
        let (server, shared) = (Arc::new(ApiServer::start(kubernetes)?), Arc::new(Mutex::new(Shared::default())));
        // The proxy's thread must not keep the server alive.
        let (upstream, log, patch) = (Arc::downgrade(&server), shared.clone(), shared.clone());
        let proxy = Listener::start(
            None,
            Arc::new(move |request| match upstream.upgrade() {
                Some(server) => forward(&server, &log, request),
                None => anyhow::bail!("the cluster has stopped"),
            }),
        )?;
        let tls = http::tls(&server.file("cert.pem"), &server.file("key.pem"))?;
        let webhook = Listener::start(Some(tls), Arc::new(move |request| admit(&lock(&patch).patch, &request)))?;
        register_webhook(&server, webhook.port)?;
        Ok(Cluster { server, shared, proxy, _webhook: webhook })
    }

    /// The provider's `host`.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.proxy.port)
    }

    /// An operation other than `add` is skipped when its path is absent.
    pub fn set_webhook(&self, patch: &[Value]) {
        lock(&self.shared).patch = patch.to_vec();
    }

    pub fn traffic(&self) -> Vec<Exchange> {
        lock(&self.shared).traffic.clone()
    }

    /// Deletes all that Terraform has created, and forgets the traffic.
    pub fn clear(&self) -> Result<()> {
        let traffic = std::mem::take(&mut lock(&self.shared).traffic);
        let stored: BTreeSet<_> = traffic.iter().filter(|it| it.accepted && !it.dry_run).map(|it| &it.path).collect();
        stored.into_iter().try_for_each(|path| self.server.remove(path))
    }

    /// Cuts `/openapi/v2` down to the shared metadata types, which is all that the provider takes from it for a
    /// custom resource. Reading the whole document is most of the time of a run.
    pub fn serve_custom_resources_only(&self) -> Result<()> {
        let mut document = self.server.get("/openapi/v2")?.json();
        document["paths"] = json!({});
        if let Some(definitions) = document["definitions"].as_object_mut() {
            definitions.retain(|name, _| name.starts_with("io.k8s.apimachinery."));
        }
        lock(&self.shared).openapi = Some(document.to_string().into_bytes());
        Ok(())
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn json_reply(body: Vec<u8>) -> Reply {
    Reply { status: 200, media_type: "application/json".into(), body }
}

fn forward(server: &ApiServer, shared: &Mutex<Shared>, request: Request) -> Result<Reply> {
    let (path, query) = request.path.split_once('?').unwrap_or((&request.path, ""));
    if let Some(document) = lock(shared).openapi.as_ref().filter(|_| path == "/openapi/v2") {
        return Ok(json_reply(document.clone()));
    }
    let headers: Vec<_> =
        ["Accept", "Content-Type"].into_iter().filter_map(|it| Some((it, request.header(it)?))).collect();
    let reply = server.send(User::Terraform, &request.method, &request.path, &headers, &request.body)?;
    if ["PATCH", "POST"].contains(&request.method.as_str()) {
        lock(shared).traffic.push(Exchange {
            // A typed resource posts protobuf to its collection, so its object's name has to be known.
            path: if request.method == "POST" { format!("{path}/demo") } else { path.to_owned() },
            dry_run: query.contains("dryRun"),
            accepted: reply.is_success(),
            request: serde_json::from_slice(&request.body).unwrap_or_default(),
            response: reply.json(),
        });
    }
    Ok(reply)
}

fn admit(patch: &[Value], request: &Request) -> Result<Reply> {
    let review = serde_json::from_slice::<Value>(&request.body)?["request"].take();
    let applies = |op: &&Value| op["op"] == "add" || review["object"].pointer(text(&op["path"])).is_some();
    let patch: Vec<&Value> = patch.iter().filter(applies).collect();
    let mut response = json!({"uid": review["uid"], "allowed": true});
    if !patch.is_empty() {
        response["patchType"] = "JSONPatch".into();
        response["patch"] = STANDARD.encode(json!(patch).to_string()).into();
    }
    let reply = json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response});
    Ok(json_reply(reply.to_string().into_bytes()))
}

fn register_webhook(server: &ApiServer, port: u16) -> Result<()> {
    let certificate = STANDARD.encode(fs::read(server.file("cert.pem"))?);
    let is_terraform = format!("request.userInfo.username == '{}'", User::Terraform.name());
    let configuration = json!({
        "metadata": {"name": "lab"},
        "webhooks": [{
            "name": "lab.example.test",
            "sideEffects": "None",
            "admissionReviewVersions": ["v1"],
            "clientConfig": {"url": format!("https://127.0.0.1:{port}/"), "caBundle": certificate},
            "matchConditions": [{"name": "terraform", "expression": is_terraform}],
            "rules": [{"operations": ["CREATE", "UPDATE"], "apiGroups": ["*"], "apiVersions": ["*"], "resources": ["*"]}],
        }],
    });
    let reply =
        server.call("POST", "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations", &configuration)?;
    ensure!(reply.is_success(), "the server refused the lab's webhook: {}", text(&reply.json()["message"]));
    Ok(())
}

impl ApiServer {
    /// Installs a CRD, waits until its kind is served, and returns the CRD's path.
    pub fn add_crd(&self, crd: &Value) -> Result<String> {
        const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
        let mut crd = crd.clone();
        // A conversion webhook would point outside the lab.
        crd["spec"].as_object_mut().and_then(|spec| spec.remove("conversion"));
        let reply = self.call("POST", CRDS, &crd)?;
        ensure!(reply.is_success(), "the server refused the CRD: {}", text(&reply.json()["message"]));
        let spec = &crd["spec"];
        for version in items(&spec["versions"]).iter().filter(|version| version["served"] == true) {
            let group = format!("/apis/{}/{}", text(&spec["group"]), text(&version["name"]));
            self.wait_for(&format!("{group}/{}", text(&spec["names"]["plural"])), 200)?;
            self.wait_for(&group, 200)?;
        }
        Ok(format!("{CRDS}/{}", text(&crd["metadata"]["name"])))
    }
}
