//! Writes maps and routes, and refuses to lose what their answers depend on.

mod in_place;
mod mask;
mod poses;
mod reach;
mod routes;
mod standalone;
mod target;

use std::path::{Path, PathBuf};

use taut_map::Map;

pub use self::mask::KeepOutExt;
pub use self::poses::encode_poses;
pub use self::reach::ReachExt;
pub use self::routes::{RouteExt, encode_routes, routes_as_geojson};
use self::target::Target;
use crate::error::{Error, Result, fail};
use crate::files;
use crate::load::Loader;

/// Files that are not yet written anywhere.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Encoded {
    /// Each file's name and content. A ROS map has its image first; other formats have one file.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// What was left out, and how to read the file back.
    pub notes: Vec<String>,
    /// What the map has and the files do not.
    omitted: Vec<&'static str>,
    misreading: Option<&'static str>,
    is_standalone: bool,
}

impl Encoded {
    /// What the map has and the files do not, such as "the costs".
    pub fn omitted(&self) -> &[&'static str] {
        &self.omitted
    }

    /// Adds a file.
    pub fn push(&mut self, name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.files.push((name.into(), bytes.into()));
    }

    /// Writes all the files, or if that fails leaves all as they were.
    pub fn save(&self) -> Result<()> {
        files::write(&self.files)
    }
}

/// Reads and writes a [`Map`] as files.
pub trait MapExt: Sized {
    /// Reads a map from a file with the default options. [`Loader`] has the others.
    fn open(path: impl AsRef<Path>) -> Result<Self>;

    /// The map in the format of a name's extension: `taut`, `geojson` or `wkt`, and for a grid
    /// also `map`, `txt`, `csv`, `png`, `pgm`, `bmp` or ROS `yaml`.
    ///
    /// It fails if the format cannot hold something that the map's answers depend on. The scene
    /// file, `taut`, holds everything.
    fn encode(&self, name: impl AsRef<Path>) -> Result<Encoded>;

    /// As [`encode`](Self::encode), but what the format cannot hold is left out.
    fn encode_lossy(&self, name: impl AsRef<Path>) -> Result<Encoded>;

    /// As [`encode_lossy`](Self::encode_lossy), but the files open again with no options, or else
    /// it fails. A CSV matrix of costs says in its first line that it is one.
    fn encode_standalone(&self, name: impl AsRef<Path>) -> Result<Encoded>;

    /// Writes what [`encode`](Self::encode) gives, and returns [`Encoded::notes`].
    ///
    /// Files that are there stay as they were if the write fails. One that the map was read from
    /// is not replaced by a copy that holds less.
    fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>>;

    /// As [`save`](Self::save), with what [`encode_lossy`](Self::encode_lossy) gives.
    fn save_lossy(&self, path: impl AsRef<Path>) -> Result<Vec<String>>;

    /// As [`save`](Self::save), with files that were encoded from this map.
    fn save_encoded(&self, encoded: Encoded) -> Result<Vec<String>>;

    /// Fails if the map was read from this file. Ask before you save something else there.
    fn check_overwrite(&self, path: impl AsRef<Path>) -> Result<()>;
}

impl MapExt for Map {
    fn open(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().open(path)
    }

    fn encode(&self, name: impl AsRef<Path>) -> Result<Encoded> {
        encode(self, name.as_ref(), false)
    }

    fn encode_lossy(&self, name: impl AsRef<Path>) -> Result<Encoded> {
        encode(self, name.as_ref(), true)
    }

    fn encode_standalone(&self, name: impl AsRef<Path>) -> Result<Encoded> {
        standalone::encode(self, name.as_ref()).map_err(|error| error.in_file(name.as_ref()))
    }

    fn save_encoded(&self, encoded: Encoded) -> Result<Vec<String>> {
        save(self, encoded)
    }

    fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        save(self, self.encode(path)?)
    }

    fn save_lossy(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        save(self, self.encode_lossy(path)?)
    }

    fn check_overwrite(&self, path: impl AsRef<Path>) -> Result<()> {
        if in_place::is_source(self, path.as_ref()) {
            let error = Error::new("the map was read from this file; choose another name");
            return Err(error.in_file(path.as_ref()));
        }
        Ok(())
    }
}

fn encode(map: &Map, name: &Path, is_lossy: bool) -> Result<Encoded> {
    let encode = || {
        let target = Target::of(map, name)?;
        let check = |losses: Vec<&'static str>| {
            if !losses.is_empty() && !is_lossy {
                fail!(
                    "the format cannot hold {}; write {} instead, or give --lossy",
                    listed(&losses, "and"),
                    listed(&Target::holders(map), "or")
                );
            }
            Ok(losses)
        };
        let losses = check(target.losses(map))?;
        let written = target.write(map, name)?;
        let omitted = [losses, check(written.losses)?, written.omitted].concat();
        let mut notes = written.notes;
        if !omitted.is_empty() {
            notes.insert(0, format!("left out {}, which .taut holds", listed(&omitted, "and")));
        }
        let (files, misreading) = (written.files, written.misreading);
        Ok(Encoded { files, notes, omitted, misreading, is_standalone: false })
    };
    encode().map_err(|error: Error| error.in_file(name))
}

fn save(map: &Map, encoded: Encoded) -> Result<Vec<String>> {
    for (path, _) in encoded.files.iter().filter(|(path, _)| in_place::is_source(map, path)) {
        let omitted = in_place::omissions(map, path, &encoded)?;
        if !omitted.is_empty() {
            let message = format!(
                "the map was read from this file, and the copy would lack {}; choose another name",
                listed(&omitted, "and")
            );
            return Err(Error::new(message).in_file(path));
        }
    }
    encoded.save().map(|()| encoded.notes)
}

/// `a, b and c`.
fn listed(items: &[&str], conjunction: &str) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        _ => items.concat(),
    }
}
