//! Whether a name says that its value is a credential.

const KEY_OWNERS: [&str; 13] = [
    "access",
    "account",
    "admin",
    "api",
    "app",
    "auth",
    "client",
    "encryption",
    "license",
    "master",
    "private",
    "shared",
    "signing",
];

/// After a credential's name, these say that the value is only about one.
const ABOUT: [&str; 14] =
    ["arn", "dir", "endpoint", "file", "id", "key", "name", "namespace", "path", "policy", "ref", "type", "uri", "url"];

/// Judges by the last words of the name: `dbPassword` holds one, and `passwordFile` and `secretName` do not. With other
/// words after those, as in `SECRET_KEY_BASE`, the value has to look like one too.
pub fn is_credential(name: &str, value: &str) -> bool {
    let is_encoding = |word: &String| ["data", "base64", "b64", "pem", "wo"].contains(&&**word);
    let words: Vec<String> = words_from_the_end(name).skip_while(is_encoding).take(6).collect();
    // Such keys more often hold the name of a Secret than a secret.
    let is_no_name = !value.bytes().all(|byte| byte.is_ascii_lowercase() || b"-._/".contains(&byte));
    let is_place = value.starts_with("http") && value.contains("://") || value.starts_with('/') && !is_no_name;
    let ends_at = |index: usize| {
        let owner = words.get(index + 1).map_or("", String::as_str);
        let is_owned = KEY_OWNERS.contains(&owner);
        match &*words[index] {
            "pass" | "pwd" | "passwd" | "passphrase" | "apikey" | "authorization" => true,
            "requirepass" | "masterauth" | "sig" | "signature" => true,
            "key" => is_owned || (owner == "secret" && is_no_name) || owner != "public" && looks_generated(value),
            "code" | "cookie" | "pat" | "pepper" | "salt" => looks_generated(value),
            "secret" | "credential" | "credentials" | "auth" => is_owned || is_no_name,
            word => word.ends_with("password") || word.ends_with("token"),
        }
    };
    let has_suffix =
        |index: usize| index == 0 || looks_random(value) && !ABOUT.contains(&&*words[0]) && words[index] != "auth";
    !is_place && (0..words.len()).any(|index| ends_at(index) && has_suffix(index))
}

/// Whether some value under this name would be one.
pub fn may_be_credential(name: &str) -> bool {
    is_credential(name, "Aa1Aa1Aa1Aa1Aa1Aa1")
}

/// A flag whose value is the next argument.
pub fn is_credential_flag(argument: &str) -> bool {
    argument.starts_with('-') && !argument.contains([' ', '=']) && is_credential(argument, "value")
}

/// The attributes in which a resource or a data source gives out a secret, as `random_password` does in `result`.
pub fn gives_secret(resource_type: &str, attribute: &str) -> bool {
    const ATTRIBUTES: [&str; 11] = [
        "base64",
        "bcrypt_hash",
        "data",
        "data_json",
        "hex",
        "plaintext",
        "result",
        "secret_binary",
        "secret_data",
        "secret_string",
        "value",
    ];
    let is_source =
        ["password", "secret", "ssm_parameter", "random_bytes"].iter().any(|word| resource_type.contains(word));
    is_source && ATTRIBUTES.contains(&attribute)
}

/// As a key that a program has made does, and a name does not.
pub fn looks_generated(value: &str) -> bool {
    let has = |test: fn(&u8) -> bool| value.as_bytes().iter().any(test);
    let is_mixed = has(u8::is_ascii_uppercase) && has(u8::is_ascii_lowercase) || !has(|byte| !byte.is_ascii_hexdigit());
    value.len() >= 16 && is_mixed && looks_random(value) && !value.contains('.')
}

pub fn looks_random(value: &str) -> bool {
    let has = |test: fn(&u8) -> bool| value.as_bytes().iter().any(test);
    let is_mixed = has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic);
    value.len() >= 8 && is_mixed && !value.contains([' ', '$'])
}

/// Splits `DB_PASSWORD`, `db-password` and `dbPassword` alike.
fn words_from_the_end(name: &str) -> impl Iterator<Item = String> {
    let mut rest = name;
    std::iter::from_fn(move || {
        let whole = rest.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric());
        let lower = whole.trim_end_matches(|letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit());
        let capital = |letter: char| letter.is_ascii_uppercase();
        rest = if lower.len() < whole.len() {
            lower.strip_suffix(capital).unwrap_or(lower)
        } else {
            whole.trim_end_matches(capital)
        };
        (!whole.is_empty()).then(|| whole[rest.len()..].to_ascii_lowercase())
    })
}
