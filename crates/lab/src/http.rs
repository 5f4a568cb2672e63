//! Just enough of an HTTP server for the lab's proxy and webhook: loopback only, one request a connection.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use anyhow::{Context, Result, ensure};
use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use crate::server::Reply;

pub struct Request {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

type Handler = dyn Fn(Request) -> Result<Reply> + Send + Sync;

/// Serves until it is dropped.
pub struct Listener {
    pub port: u16,
    stopped: Arc<AtomicBool>,
}

impl Listener {
    pub fn start(tls: Option<Arc<ServerConfig>>, handler: Arc<Handler>) -> Result<Listener> {
        let socket = TcpListener::bind("127.0.0.1:0")?;
        let listener = Listener { port: socket.local_addr()?.port(), stopped: Arc::default() };
        let stopped = listener.stopped.clone();
        thread::spawn(move || {
            for stream in socket.incoming().take_while(|_| !stopped.load(Ordering::Relaxed)).flatten() {
                let (tls, handler) = (tls.clone(), handler.clone());
                // A client that hangs up, as a crashing provider does, is no fault of the lab's.
                thread::spawn(move || match tls {
                    Some(tls) => answer(StreamOwned::new(ServerConnection::new(tls)?, stream), &*handler),
                    None => answer(stream, &*handler),
                });
            }
        });
        Ok(listener)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::Relaxed);
        // This wakes the thread that waits for a connection.
        let _ = TcpStream::connect(("127.0.0.1", self.port));
    }
}

#[allow(deprecated, reason = "loopback needs no post-quantum key exchange, and ring builds far faster")]
pub fn cryptography() -> Arc<CryptoProvider> {
    Arc::new(ring::default_provider())
}

pub fn tls(certificate: &Path, key: &Path) -> Result<Arc<ServerConfig>> {
    let (certificate, key) = (CertificateDer::from_pem_file(certificate)?, PrivateKeyDer::from_pem_file(key)?);
    let builder = ServerConfig::builder_with_provider(cryptography());
    Ok(Arc::new(
        builder
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![certificate], key)?,
    ))
}

fn answer(mut stream: impl Read + Write, handler: &Handler) -> Result<()> {
    let reply = handler(read(&mut stream)?).unwrap_or_else(|error| Reply {
        status: 502,
        media_type: "text/plain".into(),
        body: format!("{error:#}").into_bytes(),
    });
    let Reply { status, media_type, body } = reply;
    let head = format!(
        "HTTP/1.1 {status} -\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), &body].concat())?;
    Ok(stream.flush()?)
}

fn read(stream: impl Read) -> Result<Request> {
    let (mut stream, mut head) = (BufReader::new(stream), Vec::new());
    while !head.ends_with(b"\r\n\r\n") {
        ensure!(stream.read_until(b'\n', &mut head)? > 0, "the request ends in its headers");
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut parsed = httparse::Request::new(&mut headers);
    parsed.parse(&head)?;
    let mut request = Request {
        method: parsed.method.context("no method")?.into(),
        path: parsed.path.context("no path")?.into(),
        headers: parsed.headers.iter().map(|it| (it.name.into(), String::from_utf8_lossy(it.value).into())).collect(),
        body: Vec::new(),
    };
    let length = request.header("Content-Length").map_or(Ok(0), str::parse)?;
    stream.take(length).read_to_end(&mut request.body)?;
    Ok(request)
}
