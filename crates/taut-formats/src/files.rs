//! The only module that touches the file system.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::limits;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || -> Result<Vec<u8>> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        limits::check_file(size)?;
        // A pipe or a device has no size to check beforehand.
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        limits::check_file(bytes.len() as u64)?;
        Ok(bytes)
    };
    read().map_err(|error| error.in_file(path))
}

/// The one name of a regular file, however a path leads to it.
pub(crate) fn identity(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok().filter(|path| path.is_file())
}

/// Writes files whole, and all or none of them, so that a failure leaves the old ones.
pub(crate) fn write(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let failure = |index: usize| {
        move |error: io::Error| Error::from(error).at("cannot write").in_file(&files[index].0)
    };
    let mut writes = Vec::new();
    for (index, (path, bytes)) in files.iter().enumerate() {
        // Nothing can fail after the last.
        writes.push(Write::prepare(path, bytes, index + 1 < files.len()).map_err(failure(index))?);
    }
    for index in 0..writes.len() {
        if let Err(error) = writes[index].commit() {
            writes[..index].iter_mut().for_each(Write::undo);
            return Err(failure(index)(error));
        }
    }
    Ok(())
}

/// A file whose new content is ready to take its place.
struct Write<'a> {
    target: PathBuf,
    bytes: &'a [u8],
    /// A pipe or a device has none, since it must stay what it is.
    draft: Option<Draft>,
    backup: Option<Draft>,
    is_new: bool,
}

impl<'a> Write<'a> {
    fn prepare(path: &Path, bytes: &'a [u8], needs_backup: bool) -> io::Result<Self> {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&target).ok();
        let permissions = old.as_ref().map(fs::Metadata::permissions);
        let draft = |bytes: &[u8]| Draft::new(&target, bytes, permissions.as_ref());
        let (draft, backup) = match &old {
            Some(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied)?,
            Some(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory)?,
            Some(old) if !old.is_file() => (None, None),
            Some(_) if needs_backup => (Some(draft(bytes)?), Some(draft(&fs::read(&target)?)?)),
            _ => (Some(draft(bytes)?), None),
        };
        Ok(Self { target, bytes, draft, backup, is_new: old.is_none() })
    }

    fn commit(&mut self) -> io::Result<()> {
        match self.draft.take() {
            Some(draft) => draft.rename(&self.target),
            None => fs::write(&self.target, self.bytes),
        }
    }

    /// The error that led here is the one to report.
    fn undo(&mut self) {
        if let Some(backup) = self.backup.take() {
            _ = backup.rename(&self.target);
        } else if self.is_new {
            _ = fs::remove_file(&self.target);
        }
    }
}

/// A whole file in its target's folder.
#[cfg(not(target_family = "wasm"))]
enum Draft {
    Named(tempfile::NamedTempFile),
    /// A process that is stopped leaves nothing of it behind.
    #[cfg(target_os = "linux")]
    Unnamed(File),
}

#[cfg(not(target_family = "wasm"))]
impl Draft {
    fn new(target: &Path, bytes: &[u8], permissions: Option<&fs::Permissions>) -> io::Result<Self> {
        let fill = |mut file: &File| {
            permissions.iter().try_for_each(|&old| file.set_permissions(old.clone()))?;
            io::Write::write_all(&mut file, bytes)?;
            file.sync_all()
        };
        #[cfg(target_os = "linux")]
        if Path::new(OPEN_FILES).is_dir() {
            use rustix::fs::{OFlags, open};

            let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
            // Not every file system has such files.
            if let Ok(file) = open(folder_of(target), flags, 0o666.into()).map(File::from) {
                return fill(&file).map(|()| Self::Unnamed(file));
            }
        }
        let create = |name: &Path| File::create_new(name);
        let draft = tempfile::Builder::new().make_in(folder_of(target), create)?;
        fill(draft.as_file()).map(|()| Self::Named(draft))
    }

    fn rename(self, target: &Path) -> io::Result<()> {
        match self {
            Self::Named(draft) => drop(draft.persist(target)?),
            // A link cannot replace a file, so the draft has a name of its own until the rename.
            #[cfg(target_os = "linux")]
            Self::Unnamed(file) => {
                use rustix::fs::{AtFlags, CWD, linkat};

                let source = format!("{OPEN_FILES}/{}", std::os::fd::AsRawFd::as_raw_fd(&file));
                let link = |to: &Path| Ok(linkat(CWD, &source, CWD, to, AtFlags::SYMLINK_FOLLOW)?);
                tempfile::Builder::new().make_in(folder_of(target), link)?.persist(target)?;
            }
        }
        Ok(())
    }
}

#[cfg(target_os = "linux")]
const OPEN_FILES: &str = "/proc/self/fd";

#[cfg(not(target_family = "wasm"))]
fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|name| *name != "").unwrap_or(Path::new("."))
}

/// A browser has no file system.
#[cfg(target_family = "wasm")]
enum Draft {}

#[cfg(target_family = "wasm")]
impl Draft {
    fn new(_: &Path, _: &[u8], _: Option<&fs::Permissions>) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn rename(self, _: &Path) -> io::Result<()> {
        match self {}
    }
}

/// In lower case, and empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
