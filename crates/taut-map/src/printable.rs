use std::borrow::Cow;

/// A text with its control characters spelled out, so that a terminal shows it and obeys none of it.
///
/// ```
/// assert_eq!(taut_map::printable("wall\x1b[2J"), r"wall\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    // The two ranges change the direction of writing.
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_control) {
        return text.into();
    }
    let spelled =
        |c: char| if is_control(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(spelled).collect::<String>().into()
}
