//! A throwaway etcd and kube-apiserver on loopback: default admission, no controllers, no nodes.

use std::fs::{self, File};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use crate::install;

pub const KUBERNETES: &str = "1.34.3";
/// One build of each earlier minor release that conda-forge has, the newest first.
pub const OLDER_KUBERNETES: [&str; 9] =
    ["1.33.4", "1.32.3", "1.31.4", "1.30.3", "1.29.4", "1.25.3", "1.24.3", "1.23.6", "1.22.4"];
const ETCD: &str = "3.4.16";
const PATIENCE: Duration = Duration::from_secs(180);

/// Who makes a request. All are administrators; the name decides what is audited and what the webhook sees.
#[derive(Clone, Copy)]
pub enum User {
    Lab,
    Probe,
    Terraform,
}

impl User {
    pub fn name(self) -> &'static str {
        match self {
            User::Lab => "lab",
            User::Probe => "probe",
            User::Terraform => "terraform",
        }
    }
}

pub struct Reply {
    pub status: u16,
    pub media_type: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn is_success(&self) -> bool {
        self.status < 300
    }

    /// The body, or null when it is not JSON.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }
}

/// A child process that ends with its owner, even if that is killed: a shell watches a pipe that only the owner holds.
struct Daemon(Child);

impl Daemon {
    fn start(program: &Path, arguments: &[String], folder: &Path, log: &str) -> Result<Self> {
        const WATCH: &str = r#"trap '' INT HUP; "$@" </dev/null & read -r _; kill -9 $!; wait"#;
        ensure!(program.is_file(), "{} is missing", program.display());
        let log = File::create(folder.join(log))?;
        let mut shell = Command::new("sh");
        shell.args(["-c", WATCH, "sh"]).arg(program).args(arguments).current_dir(folder);
        let child = shell.stdin(Stdio::piped()).stdout(log.try_clone()?).stderr(log).spawn();
        Ok(Daemon(child.with_context(|| format!("could not start {}", program.display()))?))
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        // Waiting closes the pipe first. It fails only if the shell has already been waited for.
        let _ = self.0.wait();
    }
}

pub struct ApiServer {
    port: u16,
    agent: ureq::Agent,
    // Fields drop in order: the processes end before their folder goes.
    _daemons: [Daemon; 2],
    folder: TempDir,
}

impl ApiServer {
    pub fn start(kubernetes: &str) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("morphscope-lab-").tempdir()?;
        write_configuration(folder.path())?;
        let [port, client_port, peer_port] = free_ports()?;
        let etcd = install::package("etcd", ETCD)?.join("bin/etcd");
        let apiserver = install::package("kubernetes-server", kubernetes)?.join("bin/kube-apiserver");
        let etcd = Daemon::start(&etcd, &etcd_arguments(client_port, peer_port), folder.path(), "etcd.log")?;
        let apiserver = Daemon::start(&apiserver, &server_arguments(port, client_port), folder.path(), "server.log")?;
        let server = ApiServer { port, agent: agent(folder.path())?, _daemons: [apiserver, etcd], folder };
        server.wait_for("/readyz", 200).with_context(|| server.last_log_line())?;
        server.ensure_namespace("default")?;
        Ok(server)
    }

    /// A file in the server's folder: `cert.pem`, `key.pem` or `audit.log`.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn send(&self, user: User, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Result<Reply> {
        let mut request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("https://127.0.0.1:{}{path}", self.port))
            .header("Authorization", format!("Bearer {}", user.name()));
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let mut response = self.agent.run(request.body(body)?).with_context(|| format!("{method} {path}"))?;
        let media_type = response.headers().get("Content-Type").and_then(|value| value.to_str().ok());
        Ok(Reply {
            status: response.status().as_u16(),
            media_type: media_type.unwrap_or_default().to_owned(),
            body: response.body_mut().with_config().limit(u64::MAX).read_to_vec()?,
        })
    }

    pub fn get(&self, path: &str) -> Result<Reply> {
        self.send(User::Lab, "GET", path, &[("Accept", "application/json")], &[])
    }

    pub fn call(&self, method: &str, path: &str, body: &Value) -> Result<Reply> {
        let media_type = if method == "PATCH" { "application/merge-patch+json" } else { "application/json" };
        self.send(User::Lab, method, path, &[("Content-Type", media_type)], body.to_string().as_bytes())
    }

    /// A server-side apply, as the provider makes it.
    pub fn apply(&self, path: &str, object: &Value, dry_run: bool) -> Result<Reply> {
        let path = format!("{path}?fieldManager=Terraform{}", if dry_run { "&dryRun=All" } else { "" });
        let headers = [("Content-Type", "application/apply-patch+yaml")];
        self.send(User::Lab, "PATCH", &path, &headers, object.to_string().as_bytes())
    }

    /// One step of a case's `others`: another manager applies, patches or deletes the object.
    pub fn interfere(&self, path: &str, step: &Value) -> Result<()> {
        let (media_type, body) = match step.get("apply") {
            _ if step["delete"] == true => return self.remove(path),
            Some(object) => ("application/apply-patch+yaml", object),
            None => ("application/merge-patch+json", &step["patch"]),
        };
        let below = step["subresource"].as_str().map(|name| format!("/{name}")).unwrap_or_default();
        let force = if step.get("apply").is_some() { "&force=true" } else { "" };
        let path = format!("{path}{below}?fieldManager={}{force}", step["manager"].as_str().unwrap_or_default());
        let reply =
            self.send(User::Lab, "PATCH", &path, &[("Content-Type", media_type)], body.to_string().as_bytes())?;
        if !reply.is_success() {
            bail!("{path} refused another manager: {}", reply.json());
        }
        Ok(())
    }

    /// Deletes an object at once, doing the work of the controllers that would release it.
    pub fn remove(&self, path: &str) -> Result<()> {
        self.call("DELETE", path, &json!({"gracePeriodSeconds": 0, "propagationPolicy": "Background"}))?;
        let mut left = self.get(path)?.json();
        match left["kind"].as_str() {
            Some("Status") => return Ok(()),
            Some("CustomResourceDefinition") => {}
            Some("Namespace") => {
                left["spec"] = json!({"finalizers": []});
                self.call("PUT", &format!("{path}/finalize"), &left)?;
                self.call("PATCH", path, &json!({"metadata": {"finalizers": null}}))?;
            }
            _ => drop(self.call("PATCH", path, &json!({"metadata": {"finalizers": null}}))?),
        }
        self.wait_for(path, 404)
    }

    pub fn wait_for(&self, path: &str, status: u16) -> Result<()> {
        let start = Instant::now();
        while !self.get(path).is_ok_and(|reply| reply.status == status) {
            if start.elapsed() > PATIENCE {
                bail!("{path} did not answer {status} within {} seconds", PATIENCE.as_secs());
            }
            sleep(Duration::from_millis(100));
        }
        Ok(())
    }

    /// Creates a namespace with the service account that a controller would give it.
    pub fn ensure_namespace(&self, name: &str) -> Result<()> {
        self.call("POST", "/api/v1/namespaces", &json!({"metadata": {"name": name}}))?;
        let accounts = format!("/api/v1/namespaces/{name}/serviceaccounts");
        self.call("POST", &accounts, &json!({"metadata": {"name": "default"}}))?;
        Ok(())
    }

    fn last_log_line(&self) -> String {
        let log = fs::read_to_string(self.file("server.log")).unwrap_or_default();
        format!("kube-apiserver did not start; its last words: {}", log.lines().last().unwrap_or("none"))
    }
}

/// One self-signed key pair serves the API server, its service accounts and the lab's webhook.
fn write_configuration(folder: &Path) -> Result<()> {
    let made = Command::new("openssl")
        .args("req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 2 -subj /CN=lab".split(' '))
        .args(["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=critical,CA:FALSE"])
        .current_dir(folder)
        .output()
        .context("could not run openssl, which the lab needs on the PATH")?;
    ensure!(made.status.success(), "openssl failed: {}", String::from_utf8_lossy(&made.stderr));

    let users = [User::Lab, User::Probe, User::Terraform].map(User::name);
    fs::write(folder.join("tokens.csv"), users.map(|user| format!("{user},{user},{user},system:masters\n")).concat())?;
    let policy = json!({
        "apiVersion": "audit.k8s.io/v1",
        "kind": "Policy",
        "omitStages": ["RequestReceived"],
        "rules": [{"level": "Request", "users": [User::Probe.name()]}, {"level": "None"}],
    });
    Ok(fs::write(folder.join("audit.json"), policy.to_string())?)
}

fn free_ports() -> Result<[u16; 3]> {
    // All three are held at once, so that they differ.
    let bind = || TcpListener::bind("127.0.0.1:0");
    let (first, second, third) = (bind()?, bind()?, bind()?);
    Ok([first.local_addr()?.port(), second.local_addr()?.port(), third.local_addr()?.port()])
}

fn etcd_arguments(client_port: u16, peer_port: u16) -> Vec<String> {
    let (clients, peers) = (format!("http://127.0.0.1:{client_port}"), format!("http://127.0.0.1:{peer_port}"));
    vec![
        "--data-dir=etcd".into(),
        format!("--listen-client-urls={clients}"),
        format!("--advertise-client-urls={clients}"),
        format!("--listen-peer-urls={peers}"),
        format!("--initial-advertise-peer-urls={peers}"),
        format!("--initial-cluster=default={peers}"),
    ]
}

fn server_arguments(port: u16, etcd_port: u16) -> Vec<String> {
    let fixed = [
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--tls-cert-file=cert.pem",
        "--tls-private-key-file=key.pem",
        "--token-auth-file=tokens.csv",
        "--service-account-key-file=key.pem",
        "--service-account-signing-key-file=key.pem",
        "--service-account-issuer=lab",
        "--service-cluster-ip-range=10.96.0.0/16",
        "--allow-privileged",
        "--audit-policy-file=audit.json",
        "--audit-log-path=audit.log",
        "--audit-log-maxsize=100000",
    ];
    let mut arguments = fixed.map(String::from).to_vec();
    arguments.extend([format!("--secure-port={port}"), format!("--etcd-servers=http://127.0.0.1:{etcd_port}")]);
    arguments
}

fn agent(folder: &Path) -> Result<ureq::Agent> {
    let certificate = Certificate::from_pem(&fs::read(folder.join("cert.pem"))?)?;
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(crate::http::cryptography())
        .root_certs(RootCerts::new_with_certs(&[certificate]))
        .build();
    let config = ureq::Agent::config_builder()
        .tls_config(tls)
        .proxy(None)
        .http_status_as_error(false)
        .allow_non_standard_methods(true)
        .timeout_global(Some(PATIENCE));
    Ok(config.build().into())
}
