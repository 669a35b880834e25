//! One query with a clearance, in steps.

use super::retraction::{Retraction, Waypoint};
use crate::geometry::tolerance;
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::world::sight::is_valid;
use crate::world::solver::{Solver, Surroundings};
use crate::world::terrain::{CostMap, joined};
use crate::{Error, Path, Piece, Query};

/// A way that has the clearance throughout may cost this many times the one through narrow places.
const DETOUR: f64 = 1.5;

/// A search for the shortest path, and then for the parts of the wider one.
#[derive(Clone)]
pub(crate) struct ClearanceQuery {
    costs: CostMap,
    /// Both are search radii.
    radius: f64,
    clearance: f64,
    max_length: f64,
    /// The search that is under way, and the part that it is for unless it is the first.
    search: Option<(Solver, Option<Part>)>,
    widening: Option<Widening>,
}

#[derive(Clone)]
struct Widening {
    shortest: Path,
    waypoints: Vec<Waypoint>,
    /// The wider path so far, and the parts that it still lacks, the next one last.
    pieces: Vec<Piece>,
    pending: Vec<Part>,
}

/// The way from one waypoint to a later one. If one kind is not found, the next is tried.
#[derive(Clone, Copy)]
struct Part {
    first: usize,
    last: usize,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// With the clearance, from the start to the goal, before anything is retracted.
    Whole,
    /// With the clearance, round any narrow places between.
    Detour,
    /// With the clearance, which all the waypoints between have.
    Roomy,
    /// To the next waypoint, with the agent's own radius.
    Step,
}

impl ClearanceQuery {
    /// Starts on a query that has been checked and resolved. Fails if an end is blocked.
    pub fn start(scene: &Scene, costs: &CostMap, query: Query) -> Result<Self, Error> {
        let Query { radius, max_length, .. } = query;
        let clearance = scene.search_radius(query.clearance);
        let search = Some((Solver::start(scene, costs, query)?, None));
        Ok(Self { costs: costs.clone(), radius, clearance, max_length, search, widening: None })
    }

    /// The search that is under way.
    pub fn solver(&self) -> Option<&Solver> {
        self.search.as_ref().map(|search| &search.0)
    }

    /// Takes steps until there is an answer, or `stop` says so after one.
    pub fn run(
        &mut self,
        around: Surroundings<'_>,
        mut stop: impl FnMut() -> bool,
    ) -> Option<Result<Path, Error>> {
        while let Some((solver, part)) = &mut self.search {
            let (outcome, part) = (solver.run(around, &mut stop)?, *part);
            // The next search takes over this one's memory.
            self.search = None;
            match (outcome, self.widening.as_mut().zip(part)) {
                (Ok(path), Some((widening, _))) => widening.pieces.extend(path.pieces),
                (Err(_), Some((_, part))) => self.divide(around, part),
                (Ok(shortest), None) if !shortest.pieces.is_empty() => self.begin(around, shortest),
                (outcome, None) => return Some(outcome),
            }
            self.search = self.next_search(around);
        }
        let Widening { shortest, waypoints, pieces, .. } = self.widening.take()?;
        // Each part is clear. Only where two meet on a wall could the path pass through that.
        let may_cross = waypoints.iter().any(|it| it.room <= 1e3 * tolerance(it.at.magnitude()));
        let path = joined(shortest.start, pieces, tolerance(shortest.start.magnitude()));
        let path = self.costs.priced(around.scene, self.radius, path);
        let is_usable = path.end() == shortest.end()
            && path.cost() <= self.max_length
            && (!may_cross || is_valid(around.scene, &path, self.radius));
        let Path { pieces, length, stretches, .. } = path;
        Some(Ok(if is_usable { Path { pieces, length, stretches, ..shortest } } else { shortest }))
    }

    fn begin(&mut self, around: Surroundings<'_>, shortest: Path) {
        let ends = [shortest.start, shortest.end()];
        let has_room = |&end| FreePoint::locate(around.scene, end, self.clearance).is_some();
        let (room, is_in_sight) = (self.clearance, false);
        let (waypoints, pending) = if ends.iter().all(has_room) {
            let whole = Part { first: 0, last: 1, kind: Kind::Whole };
            (ends.map(|at| Waypoint { at, room, is_in_sight }).into(), vec![whole])
        } else {
            let all = Retraction::of(around.scene, &shortest, self.radius, room);
            let (end, is_roomy) = (all.len() - 1, |it: &Waypoint| it.room >= room);
            let first = all.iter().position(is_roomy).unwrap_or(end);
            let last = all.iter().rposition(is_roomy).unwrap_or(end);
            let kind =
                if all[first..last].iter().all(is_roomy) { Kind::Roomy } else { Kind::Detour };
            let middle = (first < last).then_some(Part { first, last, kind });
            (all, steps(last, end).chain(middle).chain(steps(0, first)).collect())
        };
        self.widening = Some(Widening { shortest, waypoints, pieces: Vec::new(), pending });
    }

    /// Replaces a part that was not found by smaller ones.
    fn divide(&mut self, around: Surroundings<'_>, Part { first, mut last, kind }: Part) {
        let Some(Widening { shortest, waypoints, pieces, pending }) = &mut self.widening else {
            return;
        };
        if kind == Kind::Whole {
            *waypoints = Retraction::of(around.scene, shortest, self.radius, self.clearance);
            last = waypoints.len() - 1;
        }
        match kind {
            Kind::Whole | Kind::Detour => {
                while last > first {
                    let roomy = waypoints[first..=last].iter().rev();
                    let run = roomy.take_while(|it| it.room >= self.clearance).count();
                    let (kind, count) =
                        if run > 1 { (Kind::Roomy, run - 1) } else { (Kind::Step, 1) };
                    pending.push(Part { first: last - count, last, kind });
                    last -= count;
                }
            }
            Kind::Roomy => pending.extend(steps(first, last)),
            Kind::Step => (*pieces, *pending) = Default::default(),
        }
    }

    /// Adds parts to the path until one needs a search.
    fn next_search(&mut self, around: Surroundings<'_>) -> Option<(Solver, Option<Part>)> {
        loop {
            let Widening { shortest, waypoints, pieces, pending } = self.widening.as_mut()?;
            let part = pending.pop()?;
            let way = &waypoints[part.first..=part.last];
            let (from, to) = (way[0].at, way[way.len() - 1].at);
            let cost_by_waypoints = || {
                let lines = way.windows(2).map(|it| Piece::Line { from: it[0].at, to: it[1].at });
                self.costs.priced(around.scene, self.radius, joined(from, lines, 0.0)).cost()
            };
            let (radius, limit) = match part.kind {
                Kind::Step if way[1].is_in_sight => {
                    pieces.push(Piece::Line { from, to });
                    continue;
                }
                Kind::Step => (self.radius, f64::INFINITY),
                Kind::Whole => (self.clearance, DETOUR * shortest.cost()),
                Kind::Detour | Kind::Roomy => (self.clearance, DETOUR * cost_by_waypoints()),
            };
            let query = Query::new(from, to).radius(radius).max_length(limit);
            match Solver::start(around.scene, &self.costs, query) {
                Ok(solver) => return Some((solver, Some(part))),
                Err(_) => self.divide(around, part),
            }
        }
    }
}

/// The steps from one waypoint to a later one, the last step first.
fn steps(first: usize, last: usize) -> impl Iterator<Item = Part> {
    (first..last).rev().map(|first| Part { first, last: first + 1, kind: Kind::Step })
}
