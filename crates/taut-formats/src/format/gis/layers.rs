//! The choice among a file's layers.

use taut::Sort;

use crate::error::{Error, Result, quoted};

/// So many names are listed in a message.
const LISTED: usize = 20;

/// The indices of the layers that are wanted, or of the only one.
pub(super) fn choose(names: &[String], wanted: &[String]) -> Result<Vec<usize>> {
    let refusal = |cause: String| {
        let mut list = Vec::from_iter(names.iter().take(LISTED).map(|name| format!("{name:?}")));
        list.extend((names.len() > LISTED).then(|| "…".into()));
        let message = format!("{cause}; choose with --layer among {}", list.join(", "));
        Error::new(message).with_layers(names.to_vec())
    };
    if wanted.is_empty() {
        return match names.len() {
            1 => Ok(vec![0]),
            count => Err(refusal(format!("there are {count} layers"))),
        };
    }
    let find = |wanted: &String| {
        let exact = names.iter().position(|name| name == wanted);
        let found = exact.or(names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
        found.ok_or_else(|| refusal(format!("there is no layer {}", quoted(wanted))))
    };
    let mut chosen = wanted.iter().map(find).collect::<Result<Vec<_>>>()?;
    chosen.order();
    chosen.dedup();
    Ok(chosen)
}
