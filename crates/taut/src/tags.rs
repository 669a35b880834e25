use std::sync::Arc;

use crate::sort::Sort;

/// A set of names, such as `door` or `road`, by which a [`Filter`](crate::Filter) picks things out.
///
/// Names are compared exactly. A clone shares them.
///
/// ```
/// let tags = taut::Tags::from(["red", "door", "red"]);
/// assert!(tags.contains("door"));
/// assert_eq!(Vec::from_iter(tags.iter()), ["door", "red"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tags {
    /// In ascending order, and never empty. The pointer is thin, as most things have no tags.
    names: Option<Arc<Vec<String>>>,
}

pub(crate) static NO_TAGS: Tags = Tags::new();

impl Tags {
    /// No tags.
    pub const fn new() -> Self {
        Self { names: None }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.names.is_none()
    }

    /// Whether a name is among them.
    pub fn contains(&self, tag: &str) -> bool {
        self.names().binary_search_by(|name| name.as_str().cmp(tag)).is_ok()
    }

    /// Whether two sets have a name in common.
    pub fn intersects(&self, other: &Self) -> bool {
        self.iter().any(|tag| other.contains(tag))
    }

    /// The names in ascending order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.names().iter().map(String::as_str)
    }

    fn names(&self) -> &[String] {
        self.names.as_deref().map_or(&[], Vec::as_slice)
    }
}

impl<T: Into<String>> FromIterator<T> for Tags {
    fn from_iter<I: IntoIterator<Item = T>>(names: I) -> Self {
        let mut names: Vec<String> = names.into_iter().map(Into::into).collect();
        names.order();
        names.dedup();
        Self { names: (!names.is_empty()).then(|| Arc::new(names)) }
    }
}

impl<T: Into<String>, const N: usize> From<[T; N]> for Tags {
    fn from(names: [T; N]) -> Self {
        Self::from_iter(names)
    }
}

impl From<&str> for Tags {
    fn from(name: &str) -> Self {
        Self::from([name])
    }
}
