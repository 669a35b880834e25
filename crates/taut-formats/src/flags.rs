//! Messages name options as the command does. Other front ends have their own names for them.

/// A message or a note with each flag, such as `--costs`, replaced by what `spell` gives for its name.
///
/// What the message quotes stays as it is. So does a word that only contains a flag, as the name of
/// a file may.
///
/// ```
/// let spell = |name: &str| Some(name.to_uppercase());
/// let message = taut_formats::respell_flags(r#"no layer "a --b"; use --layer."#, spell);
/// assert_eq!(message, r#"no layer "a --b"; use LAYER."#);
/// ```
pub fn respell_flags(message: &str, spell: impl Fn(&str) -> Option<String>) -> String {
    let mut is_quoted = false;
    let respell = |word: &str| {
        let flag = word.trim_start_matches('(').trim_end_matches([',', ';', ':', '.', ')']);
        let spelling = flag.strip_prefix("--").filter(|_| !is_quoted).and_then(&spell);
        is_quoted ^= word.replace(r"\\", "").replace("\\\"", "").matches('"').count() % 2 == 1;
        spelling.map_or_else(|| word.into(), |spelling| word.replace(flag, &spelling))
    };
    Vec::from_iter(message.split(' ').map(respell)).join(" ")
}
