//! Files that were chosen or dropped, and how they refer to each other.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub type Arrival = Result<Vec<Source>, String>;

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// `None` for a file that can be read from its path.
    pub bytes: Option<Vec<u8>>,
}

/// What a file is for, by its extension.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A map that refers to other files.
    Lead,
    /// A map, unless another refers to it.
    Either,
    /// Never a map.
    Part,
}

impl Source {
    pub fn on_disk(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), bytes: None }
    }

    pub fn content(&self) -> Option<Cow<'_, [u8]>> {
        self.bytes
            .as_deref()
            .map(Cow::from)
            .or_else(|| Some(std::fs::read(&self.path).ok()?.into()))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.content().unwrap_or_default()).into_owned()
    }

    pub fn name(&self) -> String {
        file_name(&self.path)
    }

    pub fn role(&self) -> Role {
        match self.path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("shp" | "yaml" | "yml" | "tmx" | "tmj") => Role::Lead,
            Some("tsx" | "tsj" | "tx" | "tj" | "scen") => Role::Part,
            Some("prj" | "dbf" | "shx" | "cpg") => Role::Part,
            _ => Role::Either,
        }
    }

    /// Its name without the number that a browser gives a second download, and that number.
    /// Chromium makes `a (1).pgm` of `a.pgm`, Firefox `a(1).pgm`, and Safari `a-2.pgm`, which
    /// cannot be told from a name of the user's own.
    pub fn original_name(&self) -> (String, Option<u32>) {
        let name = self.name();
        let split = || {
            let (stem, rest) = name.rsplit_once('(')?;
            let (number, extension) = rest.split_once(')').filter(|it| it.1.starts_with('.'))?;
            Some((format!("{}{extension}", stem.trim_end()), Some(number.parse().ok()?)))
        };
        split().unwrap_or((name.clone(), None))
    }

    /// Whether a text has this file's name, as it is or as it was.
    pub fn is_named_in(&self, text: &str) -> bool {
        text.contains(&self.name()) || text.contains(&self.original_name().0)
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
