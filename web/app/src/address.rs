//! The parameters in the page's address, as in `?lesson=nulls&predict&embed`.

/// A parameter's value, which is empty for a bare flag.
pub fn parameter(name: &str) -> Option<String> {
    let query = gloo::utils::window().location().search().ok()?;
    let mut pairs = query.trim_start_matches('?').split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    pairs.find(|(key, _)| *key == name).map(|(_, value)| value.to_owned())
}

/// Whether this is the compact view for an iframe. It stays so while the address changes.
pub fn is_embedded() -> bool {
    thread_local! {
        static EMBEDDED: bool = parameter("embed").is_some();
    }
    EMBEDDED.with(|is_embedded| *is_embedded)
}

/// The present address without `embed`, and with another fragment if one is given.
pub fn whole_page(other_fragment: Option<&str>) -> String {
    let location = gloo::utils::window().location();
    let [path, query, fragment] =
        [location.pathname(), location.search(), location.hash()].map(Result::unwrap_or_default);
    let fragment = other_fragment.map_or(fragment, |other| format!("#{other}"));
    let kept: Vec<&str> =
        query.split(['?', '&']).filter(|pair| !matches!(pair.split('=').next(), Some("" | "embed"))).collect();
    // A path that starts with two slashes would name another host.
    let file = path.rsplit('/').next().unwrap_or_default();
    format!("./{file}{}{}{fragment}", if kept.is_empty() { "" } else { "?" }, kept.join("&"))
}
