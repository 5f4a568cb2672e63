//! Hashes, UUIDs and RSA.

use base64::Engine;
use morphscope_cty::{Type, Value};
use num_bigint::BigUint;
use sha2::Digest;

use super::Body::{Contextual, Pure};
use super::encoding::{BASE64, from_base64};
use super::{Definition, Outcome, Site, fail, refuse, string, text};
use crate::eval::{Evaluator, Phase};

pub const FUNCTIONS: &[Definition] = &[
    ("base64sha256(str string) string", Pure(|it| base64_digest(Algorithm::Sha256, &it[0]))),
    ("base64sha512(str string) string", Pure(|it| base64_digest(Algorithm::Sha512, &it[0]))),
    ("bcrypt(str string, cost number...) string", Contextual(bcrypt)),
    ("md5(str string) string", Pure(|it| hex_digest(Algorithm::Md5, &it[0]))),
    ("rsadecrypt(ciphertext string, privatekey string) string", Contextual(rsa_decrypt)),
    ("sha1(str string) string", Pure(|it| hex_digest(Algorithm::Sha1, &it[0]))),
    ("sha256(str string) string", Pure(|it| hex_digest(Algorithm::Sha256, &it[0]))),
    ("sha512(str string) string", Pure(|it| hex_digest(Algorithm::Sha512, &it[0]))),
    ("uuid() string", Contextual(|it, _, site| at_apply(it, placeholder_uuid(&site.span.start.to_string())))),
    ("uuidv5(namespace string, name string) string", Pure(uuid_v5)),
];

#[derive(Clone, Copy)]
pub enum Algorithm {
    Md5,
    Sha1,
    Sha256,
    Sha512,
}

fn digest(algorithm: Algorithm, data: &[u8]) -> Vec<u8> {
    match algorithm {
        Algorithm::Md5 => md5::Md5::digest(data).to_vec(),
        Algorithm::Sha1 => sha1::Sha1::digest(data).to_vec(),
        Algorithm::Sha256 => sha2::Sha256::digest(data).to_vec(),
        Algorithm::Sha512 => sha2::Sha512::digest(data).to_vec(),
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn hex_digest(algorithm: Algorithm, value: &Value) -> Outcome {
    value.as_str().map_or(Ok(Value::unknown(Type::String)), |text| string(hex(&digest(algorithm, text.as_bytes()))))
}

pub fn base64_digest(algorithm: Algorithm, value: &Value) -> Outcome {
    value
        .as_str()
        .map_or(Ok(Value::unknown(Type::String)), |text| string(BASE64.encode(digest(algorithm, text.as_bytes()))))
}

/// A result that differs on every run: unknown while planning, and a placeholder of the right form at apply.
pub fn at_apply(evaluator: &mut Evaluator<'_>, placeholder: Value) -> Outcome {
    (evaluator.volatile, evaluator.invented) = (true, true);
    Ok(if evaluator.phase == Phase::Apply { placeholder } else { Value::unknown(Type::String) })
}

fn bcrypt(evaluator: &mut Evaluator<'_>, _: &[Value], _: &Site<'_>) -> Outcome {
    at_apply(evaluator, Value::string(format!("$2a$10${}", "0".repeat(53))))
}

/// A UUID that depends only on the seed.
pub fn placeholder_uuid(seed: &str) -> Value {
    uuid_of(seed.as_bytes(), 4)
}

fn uuid_of(data: &[u8], version: u8) -> Value {
    let mut bytes = digest(Algorithm::Sha1, data);
    bytes[6] = bytes[6] & 0x0f | version << 4;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    Value::string([0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hex(&bytes[part])).join("-"))
}

fn uuid_v5(arguments: &[Value]) -> Outcome {
    const DNS: u128 = 0x6ba7b810_9dad_11d1_80b4_00c04fd430c8;
    let written = text(&arguments[0]);
    let digits = written.trim_start_matches("urn:uuid:").replace(['-', '{', '}'], "");
    let namespace = match ["dns", "url", "oid", "", "x500"].iter().position(|name| *name == written && !name.is_empty())
    {
        Some(index) => Some(DNS + ((index as u128) << 96)),
        None => u128::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 32),
    };
    match namespace {
        Some(namespace) => Ok(uuid_of(&[&namespace.to_be_bytes(), text(&arguments[1]).as_bytes()].concat(), 5)),
        None => fail(format!("uuidv5() doesn't support namespace {written} (invalid UUID length: {})", written.len())),
    }
}

/// PKCS #1 v1.5, with a key in PEM.
fn rsa_decrypt(evaluator: &mut Evaluator<'_>, arguments: &[Value], site: &Site<'_>) -> Outcome {
    const MOST_BITS: u64 = 4096;
    let Some(ciphertext) = from_base64(text(&arguments[0])) else {
        return refuse(
            0,
            format!("failed to decode input \"{}\": cipher text must be base64-encoded", text(&arguments[0])),
        );
    };
    let pem: String = text(&arguments[1]).lines().map(str::trim).filter(|line| !line.starts_with("-----")).collect();
    let key = from_base64(&pem).and_then(|der| private_key(&der));
    let Some((modulus, exponent)) = key.filter(|(n, d)| (16..=MOST_BITS).contains(&n.bits()) && d < n) else {
        return refuse(1, "invalid private key: no key found");
    };
    evaluator.spend(modulus.bits() as usize * 200, site.span);
    let padded = BigUint::from_bytes_be(&ciphertext).modpow(&exponent, &modulus).to_bytes_be();
    match padded.strip_prefix(&[2]).and_then(|rest| rest.splitn(2, |&byte| byte == 0).nth(1)) {
        Some(plain) => string(String::from_utf8_lossy(plain)),
        None => fail("failed to decrypt: crypto/rsa: decryption error"),
    }
}

/// The modulus and the private exponent of a key in PKCS #1, which PKCS #8 may wrap.
fn private_key(der: &[u8]) -> Option<(BigUint, BigUint)> {
    fn fields(der: &[u8]) -> Option<Vec<&[u8]>> {
        let (mut rest, mut fields) = (der_element(der)?.0, Vec::new());
        while let Some((field, after)) = der_element(rest) {
            fields.push(field);
            rest = after;
        }
        Some(fields)
    }
    let outer = fields(der)?;
    let key = if let [_, _, wrapped] = outer[..] { fields(wrapped)? } else { outer };
    Some((BigUint::from_bytes_be(key.get(1)?), BigUint::from_bytes_be(key.get(3)?)))
}

/// The content of the first element, and what follows it.
fn der_element(der: &[u8]) -> Option<(&[u8], &[u8])> {
    match *der {
        [_, length @ ..=0x80, ref rest @ ..] | [_, 0x81, length, ref rest @ ..] => rest.split_at_checked(length.into()),
        [_, 0x82, high, low, ref rest @ ..] => rest.split_at_checked(u16::from_be_bytes([high, low]).into()),
        _ => None,
    }
}
