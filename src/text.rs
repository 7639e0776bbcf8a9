//! The user's text, made safe to show.

/// Whether a terminal or a viewer would obey the character rather than show it: a control, or a
/// change in the direction of the text. The last two cannot be written in XML at all.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with a replacement mark for each unprintable character. Line ends stay.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c| c != '\n' && is_unprintable(c), "\u{fffd}")
}
