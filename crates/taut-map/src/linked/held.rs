//! Whether a held route that takes links, or lies on another floor, can still be followed.

use taut::{LinkId, Point};

use crate::error::Result;
use crate::map::Map;
use crate::route::Route;
use crate::sight::Obstruction;

impl Map {
    /// Whether a route is more than a path on the map's own floor.
    pub(crate) fn leaves_own_floor(&self, route: &Route) -> bool {
        route.legs().len() > 1 || route.start_floor() != self.floor_number()
    }

    fn offers(&self, id: LinkId) -> bool {
        self.link(id).is_ok_and(|link| !self.ignores(id, link))
    }

    /// The first leg that is blocked, or the first link that is gone.
    pub(crate) fn linked_obstruction(&self, route: &Route) -> Result<Option<Obstruction>> {
        let (mut links, mut walked) = (route.links().into_iter(), 0.0);
        for (leg, part) in route.legs().iter().enumerate() {
            let floor = part.start_floor();
            if let Some(hit) =
                self.floor(floor)?.filtered(&self.building.filter)?.planar_obstruction(part)?
            {
                return Ok(Some(Obstruction {
                    distance: walked + hit.distance,
                    floor,
                    leg,
                    ..hit
                }));
            }
            walked += part.length();
            let link = links.next().and_then(|piece| piece.link).map(|link| link.id);
            if link.is_some_and(|id| !self.offers(id)) {
                return Ok(Some(Obstruction {
                    obstacle: None,
                    distance: walked,
                    position: part.end(),
                    point: part.end(),
                    normal: Point::default(),
                    step: None,
                    floor,
                    leg,
                    link,
                }));
            }
        }
        Ok(None)
    }

    /// Whether a link is gone, or anything may have changed near a leg.
    pub(crate) fn changed_near_legs(&self, route: &Route, since: u64) -> Result<bool> {
        let mut links = route.links().into_iter().filter_map(|piece| piece.link);
        if links.any(|link| !self.offers(link.id)) {
            return Ok(true);
        }
        for leg in route.legs() {
            let floor = self.floor(leg.start_floor())?;
            // All floors draw their revisions from one count.
            if floor.planar_changed_near(leg, since)?
                && (floor.has_water() || floor.outlines()?.revision() > since)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
