//! A file's bytes as text, and its lines.

use std::borrow::Cow;

/// UTF-8, or what a byte-order mark says. encoding_rs would link the tables of all its encodings.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

fn from_utf16(bytes: &[u8], unit: impl Fn([u8; 2]) -> u16) -> String {
    let (pairs, odd) = bytes.as_chunks();
    let characters = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok);
    let cut_off = odd.iter().map(|_| None);
    characters.chain(cut_off).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// The lines that are not blank, trimmed, each with its number. They may end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let end = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(end).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The number of the line that holds a byte.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn a_mark_tells_the_encoding_and_damage_is_replaced() {
        let marked = "\u{feff}ž🚪";
        let little = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
        let big = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_be_bytes));
        for bytes in ["ž🚪".as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(decode(bytes), "ž🚪");
            assert_eq!(decode(&bytes[..bytes.len() - 2]), "ž\u{fffd}");
        }
        assert_eq!(decode(&little[..5]), "ž\u{fffd}");
    }
}
