//! What a workload does to the map before and after each query.

use anyhow::Result;
use taut_formats::{Map, Route};

use super::boxes::{Buildings, Movers};
use super::plain::Plain;
use super::square::Square;

/// The queries between two moves of the movers.
const QUERIES_PER_FRAME: usize = 20;
/// What a map starts with. Setting it again empties the cache.
const CACHE_LIMIT: usize = 256 << 20;

pub enum Edits<'a> {
    None,
    Rebuild(&'a Plain),
    EmptyCache,
    Square(Square),
    Movers(Movers),
    Buildings(Buildings, Option<Box<Route>>),
}

impl Edits<'_> {
    /// Edits the map for the query with this index.
    pub fn apply(&mut self, map: &mut Map, index: usize) -> Result<()> {
        // Asking for the world to edit counts as an edit.
        match self {
            Self::Rebuild(plain) if index > 0 => *map = plain.build(map)?,
            Self::EmptyCache => map.set_cache_limit(CACHE_LIMIT),
            Self::Square(square) => square.move_on(map)?,
            Self::Movers(movers) if index.is_multiple_of(QUERIES_PER_FRAME) => {
                if let Some(world) = map.world_mut() {
                    movers.pose(world, index / QUERIES_PER_FRAME)?;
                }
            }
            Self::Buildings(buildings, last) => {
                if let Some(path) = last.take().as_deref().and_then(Route::path)
                    && let Some(world) = map.world_mut()
                {
                    buildings.build_on(world, path)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Notes a route that was found, for the edits that get in its way. With links, that is the way
    /// of its longest leg.
    pub fn observe(&mut self, route: &Route) {
        let route =
            route.legs().iter().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(route);
        match self {
            Self::Square(square) => square.aim_at(route),
            Self::Buildings(_, last) => *last = Some(route.clone().into()),
            _ => {}
        }
    }
}
