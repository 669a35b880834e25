use std::path::PathBuf;

/// The files that a map was read from, so that writing it never replaces them with less.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Origin {
    /// Their canonical paths: the map's own file, and then those that it refers to.
    pub files: Vec<PathBuf>,
    /// What they hold and the map does not, such as "comments".
    pub omitted: Vec<String>,
}
