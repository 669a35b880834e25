use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::error::{Result, fail};
use crate::files;
use crate::options::Options;

/// A file that is being read, and where to find those it refers to.
pub(crate) struct Source<'a> {
    pub options: &'a Options,
    pub name: &'a Path,
    pub companions: &'a [(PathBuf, Vec<u8>)],
    pub has_disk: bool,
}

impl Source<'_> {
    pub fn companion(&self, path: &Path) -> Result<Cow<'_, [u8]>> {
        let mut given = self.companions.iter();
        match given.find(|(name, _)| name.file_name() == path.file_name()) {
            Some((_, bytes)) => Ok(bytes.into()),
            None if self.has_disk => Ok(files::read(path)?.into()),
            None => fail!("the map needs the file {}; supply it too", path.display()),
        }
    }
}
