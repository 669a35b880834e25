//! What a map holds beyond its own floor.

use std::collections::BTreeMap;
use std::sync::Arc;

use taut::Filter;
use taut::links::Links;

use super::Map;
use crate::edition::Edition;
use crate::link_caches::LinkCaches;

/// A map's other floors, and the links on all of them.
#[derive(Clone, Default)]
pub(crate) struct Building {
    pub own_floor: i32,
    /// Whether the map is a floor that another holds.
    pub is_part: bool,
    pub floors: BTreeMap<i32, Arc<Map>>,
    pub links: Links,
    /// What the links and the other floors are seen through, in a [view](Map::filtered).
    pub filter: Filter,
    /// Of the map as a whole, once it has had a link or another floor.
    pub edition: Option<Edition>,
}

impl Building {
    /// Notes an edit to the map's own floor, and drops what searches had learned about that.
    #[inline]
    pub fn note_edit(&mut self, caches: &mut LinkCaches) {
        self.edition = self.edition.map(|_| Edition::new());
        caches.clear();
    }
}
