//! A file that was chosen or dropped.

use std::path::{Path, PathBuf};

pub type Arrival = Result<Vec<Source>, String>;

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// `None` for a file that can be read from its path.
    pub bytes: Option<Vec<u8>>,
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
