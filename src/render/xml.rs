//! What SVG, GraphML and the labels of DOT share.

use crate::text::printable;

pub const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

/// The user's text, fit to stand between tags or in an attribute. Line ends stay.
pub fn escaped(text: &str) -> String {
    let text = printable(&text.replace("\r\n", "\n").replace('\t', " "));
    let entities =
        [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('\'', "&apos;"), ('"', "&quot;")];
    entities.into_iter().fold(text, |text, (sign, entity)| text.replace(sign, entity))
}
