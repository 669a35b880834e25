//! A map's file together with those that it may refer to.

use taut_formats::{Error, Loader};
use taut_map::Map;

use super::source::{Role, Source};

#[derive(Clone)]
pub struct Bundle {
    pub main: Source,
    /// The likeliest first.
    companions: Vec<Source>,
    /// The names of other maps that came with it.
    others: Vec<String>,
    /// The names of the companions that came before it.
    earlier: Vec<String>,
}

impl Bundle {
    /// The first map among some files. It may refer to any of `spare` too.
    pub fn of(mut sources: Vec<Source>, spare: Vec<Source>) -> Option<Self> {
        sources.sort_by_key(Source::role);
        let main = (!sources.is_empty()).then(|| sources.remove(0))?;
        let is_alone = sources.is_empty() && spare.is_empty();
        let text = if is_alone { String::new() } else { main.text() };
        let others = sources.iter().filter(|it| it.role() != Role::Part && !it.is_named_in(&text));
        let others = others.map(Source::name).collect();

        // On a disk, a file of that name in another folder is another file.
        let is_meant =
            |it: &Source| it.path.parent() == main.path.parent() && it.is_named_in(&text);
        let spare = Vec::from_iter(spare.into_iter().filter(is_meant));
        let earlier = spare.iter().map(Source::name).collect();
        let mut companions = [sources, spare].concat();
        // Files that were downloaded together have the same number.
        companions.sort_by_key(|source| source.original_name().1 != main.original_name().1);
        Some(Self { main, companions, others, earlier })
    }

    /// Whether the map may refer to a file, be it through a template.
    pub fn may_need(&self, source: &Source) -> bool {
        source.role() == Role::Part || source.is_named_in(&self.main.text())
    }

    /// What the user may not expect of how the files were taken.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let others =
            self.others.iter().map(|it| format!("{it} is another map, and was not opened."));
        others.chain(self.earlier.iter().map(|it| format!("It names {it}, which came before it.")))
    }

    pub fn into_sources(self) -> Vec<Source> {
        [self.main].into_iter().chain(self.companions).collect()
    }

    pub fn read(&self, mut loader: Loader) -> Result<Map, Error> {
        for source in &self.companions {
            let original = source.original_name().0;
            // What lies on a disk under its own name is found there, and is then safe from a save.
            if source.bytes.is_none() && original == source.name() {
                continue;
            }
            if let Some(bytes) = source.content() {
                loader = loader.companion(source.name(), &*bytes).companion(original, bytes);
            }
        }
        match &self.main.bytes {
            Some(bytes) => loader.read(&self.main.path, bytes),
            None => loader.open(&self.main.path),
        }
    }
}
