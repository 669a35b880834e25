//! Finds a [`Reach`]. Links only add starts, each with the cost of getting to its exit.

use std::collections::BTreeMap;

use taut::{Location, Position, ReachQuery, Sort};

use crate::error::{Error, Result, ensure_range};
use crate::frame::each;
use crate::reach::{FloorReach, Reach};
use crate::router::{Engine, Router, locations};
use crate::units::REACH;

type Stop<'a> = &'a mut dyn FnMut() -> bool;

impl Router<'_> {
    /// The places that the agent can get to from any of some starts, at a cost of at most `within`:
    /// cells if it takes steps, and otherwise the area of its centre. The time follows what is
    /// reached, and not the size of the map.
    ///
    /// The area's sides are within `tolerance` of its curves, or by default within a thousandth of
    /// each arc's radius. Across terrain the costs on its outline are right to the terrain's accuracy.
    ///
    /// A blocked start is passed over, or with [`Travel::nearest`](crate::Travel::nearest) or
    /// [`snap`](crate::Travel::snap) moves to where a route's start would. If all are blocked, the error has a [`status`](Error::status).
    /// `stop` is asked often, and cancels the call by returning true.
    ///
    /// ```
    /// use taut::grid::{Grid, Moves};
    /// use taut_map::{Map, Travel};
    ///
    /// let map = Map::from(Grid::from_text("..#.\n....")?);
    /// let router = map.router(Travel::new().moves(Moves::Four))?;
    /// let reach = router.reach(&[[0.0, 0.0]], 3.0, None, || false)?;
    /// assert_eq!(reach.area(), 5.0);
    /// assert!(reach.contains([2.0, 1.0]) && !reach.contains([3.0, 1.0]));
    /// # Ok::<(), taut_map::Error>(())
    /// ```
    pub fn reach(
        &self,
        starts: &[impl Into<Location> + Copy],
        within: f64,
        tolerance: Option<f64>,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Reach> {
        self.check_reach(within, tolerance)?;
        let places = each(&locations(starts), "start", |start| self.reach_start(start))?;
        let blocked_starts = (0..places.len()).filter(|&index| places[index].is_none()).collect();
        let starts = Vec::from_iter(places.iter().copied().flatten());
        if starts.is_empty() {
            let no_start = Error::WrongKind("the query has no start");
            return Err(if places.is_empty() {
                no_start
            } else {
                taut::Error::StartBlocked.into()
            });
        }
        let starts = match self.is_linked {
            true => self.stops_within(&starts, within, &mut stop)?,
            false => starts.iter().map(|&(floor, start)| (floor, start, 0.0)).collect(),
        };

        let mut by_floor = BTreeMap::<i32, Vec<_>>::new();
        for (floor, start, cost) in starts {
            by_floor.entry(floor).or_default().push((start, cost));
        }
        let mut floors = BTreeMap::new();
        for (floor, starts) in by_floor {
            let reach =
                self.on_floor(floor)?.planar_reach(&starts, within, tolerance, &mut stop)?;
            floors.insert(floor, FloorReach { floor, ..reach });
        }
        Ok(Reach { floors, own_floor: self.map.floor_number(), blocked_starts })
    }

    fn check_reach(&self, within: f64, tolerance: Option<f64>) -> Result<()> {
        self.travel.clone().nearest(false).snap(None).refuse_path_options("a reach")?;
        self.travel.refuse_clearance("a reach")?;
        let (most, range) = match self.takes_steps() {
            true => (f64::INFINITY, "0 or more"),
            false => (taut::MAX_COORDINATE, "from 0 to 1e12"),
        };
        ensure_range((0.0..=most).contains(&within), "the budget", within, range)?;
        let Some(tolerance) = tolerance else { return Ok(()) };
        let least = if self.takes_steps() { 0.0 } else { ReachQuery::FINEST_TOLERANCE * within };
        let range = "above 0 and at least a millionth of the budget, or it takes too much memory";
        ensure_range(tolerance > 0.0 && tolerance >= least, "the tolerance", tolerance, range)
    }

    /// A start's floor and the place where it stands. `None` if it is blocked.
    fn reach_start(&self, start: Location) -> Result<Option<(i32, Position)>> {
        self.check(start)?;
        let (floor, position) = self.map.resolve(start)?;
        match self.on_floor(floor)?.find(position, position) {
            Ok(stay) if stay.start_moved() => Ok(Some((floor, stay.start().into()))),
            Ok(_) => Ok(Some((floor, position))),
            Err(error) if error.status().is_some() => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// The reach on the map's own floor, from starts at which the agent fits.
    fn planar_reach(
        &self,
        starts: &[(Position, f64)],
        within: f64,
        tolerance: Option<f64>,
        stop: Stop<'_>,
    ) -> Result<FloorReach> {
        let (frame, mut water, mut starts_on) = (self.frame().clone(), None, [vec![], vec![]]);
        for &(start, cost) in starts {
            let start = self.link_end(start);
            let router = self.on_water(start)?;
            starts_on[usize::from(router.is_some())].push((start, cost / frame.unit()));
            water = water.or(router);
        }
        let (unit, mut cells, mut areas) = (frame.unit(), Vec::new(), Vec::new());
        let routers = [self].into_iter().chain(&water);
        for (router, starts) in routers.zip(starts_on).filter(|(_, starts)| !starts.is_empty()) {
            match router.engine()? {
                Engine::AnyAngle(world, radius) => {
                    // A start that has moved onto an outline may come back from the map's units
                    // just behind it.
                    let starts = each(&starts, "start", |(at, cost)| match router.end(at)? {
                        end if world.is_free(end, radius)? => Ok((end, cost)),
                        end => Ok((
                            world.nearest_free(end.point(), radius)?.map_or(end, Into::into),
                            cost,
                        )),
                    })?;
                    let query = ReachQuery::with_costs(starts, within / unit).radius(radius);
                    // Dividing may round a tolerance that is just coarse enough below the finest.
                    let finest = ReachQuery::FINEST_TOLERANCE * (within / unit);
                    let tolerance = tolerance.map(|tolerance| finest.max(tolerance / unit));
                    let query = tolerance.into_iter().fold(query, ReachQuery::tolerance);
                    areas.push(world.reach_until(query, &mut *stop)?);
                }
                Engine::Steps(grid, agent) => {
                    let starts = each(&starts, "start", |(at, cost)| Ok((router.cell(at)?, cost)))?;
                    let field =
                        grid.field_from_any_until(starts, within / unit, agent, &mut *stop)?;
                    cells.extend(field.cells().map(|(cell, cost)| (cell, cost * unit)));
                }
            }
        }
        cells.order_by_key(|(cell, _)| (cell.y, cell.x));
        let mut vertices = areas.iter().flat_map(|area| area.polygons()).flatten().flatten();
        let is_measured =
            frame.projection().is_none_or(|plane| vertices.all(|at| plane.distance(*at) <= REACH));
        let range = "so small that the area stays where lengths on the ground are right";
        ensure_range(is_measured, "the budget", within, range)?;
        Ok(FloorReach { floor: 0, frame, moves: self.moves(), cells, areas })
    }
}
