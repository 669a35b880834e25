use std::path::{Path, PathBuf};
use std::{fmt, io};

use taut_map::printable;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read or written, or a route found.
///
/// It displays as the file, the place in it and the cause.
#[derive(Clone, Debug)]
pub struct Error {
    file: Option<PathBuf>,
    message: String,
    io_kind: Option<io::ErrorKind>,
    source: Option<Box<taut_map::Error>>,
    layers: Box<[String]>,
}

/// Returns an [`Error`] with a formatted message.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::error::Error::new(format!($($message)*)))
    };
}
pub(crate) use fail;

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self { file: None, message, io_kind: None, source: None, layers: Box::default() }
    }

    /// Says where in the file the fault is.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        self.at(format_args!("line {line}"))
    }

    pub(crate) fn with_layers(self, layers: Vec<String>) -> Self {
        Self { layers: layers.into(), ..self }
    }

    /// Names the file. One that was named before, which this one refers to, stays in the message.
    pub(crate) fn in_file(mut self, file: &Path) -> Self {
        match self.file.replace(file.to_owned()) {
            Some(inner) if inner != file => self.at(inner.display()),
            _ => self,
        }
    }

    /// The error with its message in other words. The name of its file stays as it is.
    #[must_use]
    pub fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        Self { message: reword(&self.message), ..self }
    }

    /// The outcome's name if a sound question has no path, as in [`taut::Error::status`].
    pub fn status(&self) -> Option<&'static str> {
        self.source.as_ref()?.status()
    }

    /// The library's own error, if that is what failed.
    pub fn library_error(&self) -> Option<&taut::Error> {
        self.source.as_ref()?.library_error()
    }

    /// If a Tiled map needs a choice of layer, the names that [`Loader::layer`](crate::Loader::layer) takes.
    pub fn layers(&self) -> &[String] {
        &self.layers
    }

    /// What the file system reported, or `None` if the fault is in the file's content.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.io_kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(&file.to_string_lossy()))?;
        }
        f.write_str(&printable(&self.message))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self { io_kind: Some(error.kind()), ..Self::new(error) }
    }
}

impl From<taut::Error> for Error {
    fn from(error: taut::Error) -> Self {
        taut_map::Error::from(error).into()
    }
}

impl From<taut_map::Error> for Error {
    fn from(error: taut_map::Error) -> Self {
        Self { source: Some(Box::new(error.clone())), ..Self::new(error) }
    }
}

/// A piece of a file for a message: in quotes, cut short, and safe for a terminal.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A count with its noun: `1 row`, `2 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
