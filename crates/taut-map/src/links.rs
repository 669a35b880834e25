//! A map's links, given and returned in the map's own coordinates.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use taut::grid::Grid;
use taut::{Filter, Link, LinkId, Point};

use crate::error::{Error, Result};
use crate::features::Feature;
use crate::map::Map;
use crate::travel::Travel;

impl Map {
    /// Adds a link, which the next query may take. Its floors must exist, and on a grid its ends
    /// must be on the grid. An end may be blocked: agents that do not fit there pass the link over.
    ///
    /// ```
    /// use taut::{Link, Obstacle, World};
    /// use taut_map::{Map, Query};
    ///
    /// let mut map = Map::from(World::from_iter([Obstacle::rectangle([4.0, -9.0], [6.0, 9.0])?]));
    /// let jump = map.add_link(Link::new([3.0, 0.0], [7.0, 0.0]))?;
    /// let route = map.find(&Query::new([0.0, 0.0], [10.0, 0.0]))?;
    /// assert_eq!((route.length(), route.cost()), (6.0, 10.0));
    /// assert_eq!(route.pieces()[1].link.map(|link| link.id), Some(jump));
    /// # Ok::<(), taut_map::Error>(())
    /// ```
    pub fn add_link(&mut self, link: Link) -> Result<LinkId> {
        self.add_link_of(link, None)
    }

    /// As [`add_link`](Self::add_link), with the feature that the link is part of.
    pub fn add_link_of(&mut self, link: Link, feature: Option<Arc<Feature>>) -> Result<LinkId> {
        for (floor, end) in link.floors().into_iter().zip(link.ends()) {
            self.floor(floor)?.check_link_end(end)?;
        }
        let [start, end] = link.ends();
        let distance = self.floor(link.floors()[0])?.frame().distance(start, end);
        link.checked_cost(distance)?;
        let id = self.edited_building()?.links.insert(link, distance)?;
        if let Some(feature) = feature {
            Arc::make_mut(&mut self.features).links.insert(id, feature);
        }
        Ok(id)
    }

    /// Takes a link out, and forgets its feature.
    pub fn remove_link(&mut self, id: LinkId) -> Result<Link> {
        self.link(id)?;
        if self.features.links.contains_key(&id) {
            Arc::make_mut(&mut self.features).links.remove(&id);
        }
        self.edited_building()?.links.remove(id).ok_or(Error::StaleLink)
    }

    /// A link as it was added.
    pub fn link(&self, id: LinkId) -> Result<&Link> {
        self.building.links.get(id).ok_or(Error::StaleLink)
    }

    /// The links of all floors after their ids, in the order in which they were added.
    pub fn links(&self) -> impl ExactSizeIterator<Item = (LinkId, &Link)> {
        self.building.links.iter()
    }

    /// Whether there are any links.
    pub fn has_links(&self) -> bool {
        !self.building.links.is_empty()
    }

    /// Whether the grid of any floor has [one-way cells](taut::grid::Grid::set_one_way).
    pub fn has_one_way_cells(&self) -> bool {
        self.floors().any(|(_, floor)| floor.grid().is_some_and(Grid::has_one_way_cells))
    }

    /// Whether a route's cost can differ from its length, by a link or by the terrain of any floor.
    pub fn may_cost_other_than_length(&self) -> bool {
        self.has_links() || self.floors().any(|(_, floor)| floor.has_costs())
    }

    /// The ends of links at which not even a point that ignores every tag fits, as the map stands.
    /// Each is a link's id, and 0 for its start or 1 for its end.
    pub fn blocked_link_ends(&self) -> Result<Vec<(LinkId, usize)>> {
        let (mut routers, mut blocked) = (BTreeMap::new(), Vec::new());
        for (id, link) in self.links() {
            for (side, (floor, end)) in link.floors().into_iter().zip(link.ends()).enumerate() {
                let router = match routers.entry(floor) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(vacant) => {
                        let floor = self.floor(floor)?;
                        let all = Filter::ignoring(floor.tag_names().into_iter().collect());
                        vacant.insert(floor.router(Travel::new().filter(all))?)
                    }
                };
                if !router.is_free(router.link_end(end.into()))? {
                    blocked.push((id, side));
                }
            }
        }
        Ok(blocked)
    }

    /// Whether there are other floors to go to, or links that are not ignored.
    pub(crate) fn is_linked(&self) -> bool {
        self.has_floors() || self.links().any(|(id, link)| !self.ignores(id, link))
    }

    /// Whether the map is a view that ignores a link.
    pub(crate) fn ignores(&self, id: LinkId, link: &Link) -> bool {
        self.building.filter.ignores(id, link.tags())
    }

    /// An agent that also has the filter that the map is seen through, for its other floors.
    pub(crate) fn with_own_filter(&self, travel: &Travel) -> Travel {
        travel.clone().filter(self.building.filter.clone().and(&travel.filter))
    }

    /// The point that stands for a link's end when the agent steps: without a scale, its cell.
    pub(crate) fn step_end(&self, end: Point) -> Point {
        if self.scale().is_some() { end } else { Point::new(end.x.floor(), end.y.floor()) }
    }

    fn check_link_end(&self, end: Point) -> Result<()> {
        match self.grid() {
            Some(_) => self.cell_at(self.step_end(end)).map(drop),
            None => self.local_end(end.into(), 0.0).map(drop),
        }
    }
}
