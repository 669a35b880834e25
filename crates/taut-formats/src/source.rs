use std::borrow::Cow;
use std::cell::RefCell;
use std::path::{Path, PathBuf};

use crate::error::{Result, fail};
use crate::files;
use crate::options::Options;

/// A file that is being read, and where to find those it refers to.
pub(crate) struct Source<'a> {
    pub options: &'a Options,
    pub name: &'a Path,
    companions: &'a [(PathBuf, Vec<u8>)],
    has_disk: bool,
    /// The files on disk that are part of the map, its own first.
    files: RefCell<Vec<PathBuf>>,
}

impl<'a> Source<'a> {
    pub fn new(
        options: &'a Options,
        name: &'a Path,
        companions: &'a [(PathBuf, Vec<u8>)],
        has_disk: bool,
    ) -> Self {
        let source = Self { options, name, companions, has_disk, files: RefCell::default() };
        source.refer_to(name);
        source
    }

    pub fn companion(&self, path: &Path) -> Result<Cow<'_, [u8]>> {
        match self.given(path) {
            Some(bytes) => Ok(bytes.into()),
            None if self.has_disk => {
                self.refer_to(path);
                Ok(files::read(path)?.into())
            }
            None => fail!("the map needs the file {}; supply it too", path.display()),
        }
    }

    /// A file that a map can do without.
    #[cfg(feature = "shapefile")]
    pub fn optional_companion(&self, path: &Path) -> Result<Option<Cow<'_, [u8]>>> {
        let exists = self.given(path).is_some() || self.size_on_disk(path).is_some();
        exists.then(|| self.companion(path)).transpose()
    }

    #[cfg(any(feature = "geopackage", feature = "shapefile"))]
    pub fn size_on_disk(&self, path: &Path) -> Option<u64> {
        self.has_disk.then(|| path.metadata().ok()).flatten().map(|file| file.len())
    }

    /// Counts a file as part of the map, so that nothing is written over it.
    pub fn refer_to(&self, path: &Path) {
        self.files.borrow_mut().extend(self.has_disk.then(|| files::identity(path)).flatten());
    }

    pub fn into_files(self) -> Vec<PathBuf> {
        self.files.into_inner()
    }

    fn given(&self, path: &Path) -> Option<&[u8]> {
        let given = self.companions.iter().find(|(name, _)| name.file_name() == path.file_name());
        given.map(|(_, bytes)| &bytes[..])
    }
}
