//! The area that an agent can get to within a budget.
//!
//! A shortest path ends with a straight piece, from a start or from a corner that it bends round. So
//! the area is the union of the [`fans`] of such pieces, with the costs that a search gives. Across
//! terrain the pieces start from Steiner points instead, and end in their own [`cells`].

mod cells;
mod fans;
mod query;

pub use query::ReachQuery;

use self::cells::Cells;
use self::fans::Fans;
use super::World;
use super::clearance::FreePoint;
use super::search::{AStar, Context};
use super::sight::Cone;
use crate::{Area, Error, Point};

/// A path's crossings are slid to where they belong, which those of a whole area cannot be. So the
/// search across terrain is for this share of the error that is allowed.
const SEARCH_SHARE: f64 = 1.0 / 6.0;
/// The share of that error by which a front may be off between Steiner points.
const FRONT_SHARE: f64 = 1.0 / 5.0;
/// That search goes this far past the budget, to enter the cells into which the front only bulges.
const OVERSHOOT: f64 = 1.05;

impl World {
    /// The places that the agent's centre can get to from any start, within the budget. Its time
    /// follows the area reached, and not the size of the world.
    ///
    /// Blocked starts are passed over. If all are, the error is [`Error::StartBlocked`]. Across
    /// terrain, the cost on the outline is the budget to within the world's accuracy.
    ///
    /// ```
    /// use taut::{Obstacle, ReachQuery, World};
    ///
    /// let world = World::from_iter([Obstacle::wall([[1.0, -9.0], [1.0, 2.0]])?]);
    /// let area = world.reach(ReachQuery::new([[0.0, 0.0]], 5.0))?;
    /// assert!(area.contains([2.0, 1.0]) && !area.contains([2.0, -1.0]));
    /// # Ok::<(), taut::Error>(())
    /// ```
    pub fn reach(&self, query: ReachQuery) -> Result<Area, Error> {
        self.reach_until(query, || false)
    }

    /// [`reach`](Self::reach) that asks `stop` often, and fails with [`Error::Cancelled`] if it
    /// returns true.
    pub fn reach_until(
        &self,
        query: ReachQuery,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Area, Error> {
        let ReachQuery { starts, budget, radius, tolerance } = query.checked()?;
        self.terrain.check()?;
        let (scene, radius) = (&self.scene, self.scene.search_radius(radius));
        let locate = |(start, cost)| {
            Some((FreePoint::locate(scene, scene.resolve(start, radius), radius)?, cost))
        };
        let mut starts = Vec::from_iter(starts.into_iter().filter_map(locate));
        if starts.is_empty() {
            return Err(Error::StartBlocked);
        }
        starts.retain(|(_, cost)| *cost < budget);
        if starts.is_empty() {
            return Ok(Area::default());
        }
        let fans = Fans { scene, radius, tolerance };
        let points = Vec::from_iter(starts.iter().map(|(start, cost)| (start.at, *cost)));
        let rings = match self.terrain.even_cost_within(&points, budget) {
            Some(rate) => {
                starts.iter_mut().for_each(|(_, cost)| *cost /= rate);
                rings_of_fans(fans, &starts, budget / rate, &mut stop)?
            }
            None => self.rings_across_terrain(fans, points, budget, &mut stop)?,
        };
        Area::union(rings, stop)
    }

    fn rings_across_terrain(
        &self,
        fans: Fans<'_>,
        starts: Vec<(Point, f64)>,
        budget: f64,
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<Vec<Vec<Point>>, Error> {
        let spread =
            self.spread(starts, fans.radius, OVERSHOOT * budget, SEARCH_SHARE, &mut *stop)?;
        let allowance = FRONT_SHARE * self.terrain.accuracy() * budget;
        let cells = Cells { fans, spread: &spread, costs: &self.terrain, budget, allowance };
        Ok(until(stop, spread.cells().map(|cell| cells.rings(&cell)))?.concat())
    }
}

fn rings_of_fans(
    fans: Fans<'_>,
    starts: &[(FreePoint, f64)],
    budget: f64,
    stop: &mut dyn FnMut() -> bool,
) -> Result<Vec<Vec<Point>>, Error> {
    // Filling the edge cache would look as far as a corner sees, whatever the budget.
    let arrivals = Context::with(fans.scene, None, |context| {
        AStar::default().arrivals_within(context, (starts, fans.radius), budget, &mut *stop)
    })?;
    let from_starts =
        starts.iter().map(|(start, cost)| fans.horizon(Cone::all_round(start.at), budget - cost));
    let from_rims = arrivals.iter().map(|arrival| fans.round(arrival, budget - arrival.cost));
    until(stop, from_starts.chain(from_rims))
}

/// All the items, unless `stop` returns true after one.
fn until<T>(
    stop: &mut dyn FnMut() -> bool,
    items: impl Iterator<Item = T>,
) -> Result<Vec<T>, Error> {
    items.map(|item| if stop() { Err(Error::Cancelled) } else { Ok(item) }).collect()
}
