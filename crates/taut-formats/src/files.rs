//! The only module that touches the file system.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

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

/// Replaces a file as a whole, so that a failure leaves the old one.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let written = match fs::metadata(&target) {
        Ok(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        // A pipe or a device must stay what it is.
        Ok(old) if !old.is_file() => fs::write(&target, bytes),
        old => replace(&target, bytes, old.ok().map(|old| old.permissions())),
    };
    written.map_err(|error| Error::from(error).at("cannot write").in_file(path))
}

#[cfg(not(target_family = "wasm"))]
fn replace(path: &Path, bytes: &[u8], permissions: Option<fs::Permissions>) -> io::Result<()> {
    let folder = path.parent().filter(|name| *name != "").unwrap_or(Path::new("."));
    let fill = |file: &mut File| {
        permissions.iter().try_for_each(|old| file.set_permissions(old.clone()))?;
        io::Write::write_all(file, bytes)?;
        file.sync_all()
    };
    #[cfg(target_os = "linux")]
    if replace_with_unnamed(path, folder, fill)? {
        return Ok(());
    }
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    fill(draft.as_file_mut())?;
    draft.persist(path)?;
    Ok(())
}

/// Fills a file that has no name until it is whole, so that a process which is stopped meanwhile
/// leaves nothing behind. Returns false if the file system has no such files.
#[cfg(target_os = "linux")]
fn replace_with_unnamed(
    path: &Path,
    folder: &Path,
    fill: impl Fn(&mut File) -> io::Result<()>,
) -> io::Result<bool> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let Ok(mut file) = open(folder, flags, 0o666.into()).map(File::from) else { return Ok(false) };
    fill(&mut file)?;
    // A link cannot replace a file, so the draft has a name of its own until the rename.
    let source = format!("/proc/self/fd/{}", file.as_raw_fd());
    let link = |name: &Path| Ok(linkat(CWD, &source, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
    let Ok(draft) = tempfile::Builder::new().make_in(folder, link) else { return Ok(false) };
    draft.persist(path)?;
    Ok(true)
}

#[cfg(target_family = "wasm")]
fn replace(_: &Path, _: &[u8], _: Option<fs::Permissions>) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// In lower case, and empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
