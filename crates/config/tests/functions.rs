//! Functions whose results the recorded table cannot hold.

use base64::Engine;

use crate::support::{manifest, resource, run};

fn text_of(expression: &str) -> String {
    manifest(&run(&[("main.tf", &resource(expression))])).as_str().unwrap().to_owned()
}

#[test]
fn base64gzip_makes_a_gzip_stream() {
    let stream = base64::engine::general_purpose::STANDARD.decode(text_of("base64gzip(\"123456789\")")).unwrap();
    assert_eq!(miniz_oxide::inflate::decompress_to_vec(&stream[10..]).unwrap(), b"123456789");
    assert_eq!(stream[stream.len() - 8..], [0xcbf4_3926_u32.to_le_bytes(), 9_u32.to_le_bytes()].concat());
}

#[test]
fn rsadecrypt_undoes_what_openssl_encrypted() {
    // A 512-bit key that was made for this test.
    let key = "MIIBOQIBAAJBAM63oRgj+VZhD96yCdMZQpNP9gSLN3hrqotmt/yGr3f8CFvO3uNa\
        0kPBY+i3Orke2GyLaMh5GiaEGBQU1U3yyYkCAwEAAQJAeZ3lZAt+HQi7ynwadZzN\
        41dO2TuCphFJ4/vJ0QL4ZvDMaPLsghUxi4g20lZUmgPEf51Fb8HCxh3DY8Xhi1VL\
        tQIhAPNjU49NLx0tQrH6jQrO6KknqnCV+nrEEo+u0SXWaPerAiEA2W3YpW+BD5Yb\
        q77KchhoMKret+gVjifi0ByzA8mVf5sCIGX9nntzhaW9XLCGZOo9kGOqGpM5VhBx\
        77FEOaKYeb4nAiBxTEIGAtJ3srp8hhCr33f7VC52GmORDcussie+I37ZXQIgOVjv\
        BhDE9Q69I8n5OROxFuw22IadQp9pU7wDReg+utg=";
    let ciphertext = "tPI7CAg0rX6FK9sA9Vyjkjs8ijGnvq3JnJalaoQ0ThdPh8g+HNRvRX4OlIY1RuFxVP2UwUd8hoC7DYe5NmDzDQ==";
    assert_eq!(text_of(&format!("rsadecrypt({ciphertext:?}, {key:?})")), "message");
}
