use taut::{Path, Point, Position, grid};

use crate::error::{Error, Result, ensure_range};
use crate::frame::Frame;
use crate::piece::Piece;
use crate::trip::Trip;

/// A shortest path on a [`Map`](crate::Map), in the map's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(crate) course: Course,
    frame: Frame,
    /// The path's points in the map's units, if a tolerance was chosen.
    polyline: Option<Vec<Point>>,
    /// How far the start and the goal moved.
    moves: [f64; 2],
}

/// The library's path, in local coordinates.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Course {
    AnyAngle(Path),
    Steps(grid::Path),
}

/// Evaluates an expression on whichever kind of path a route holds.
macro_rules! either {
    ($route:expr, $path:ident => $value:expr) => {
        match &$route.course {
            Course::AnyAngle($path) => $value,
            Course::Steps($path) => $value,
        }
    };
}

impl Route {
    /// A path of lines and arcs in a frame's local coordinates.
    pub fn from_path(path: Path, frame: Frame) -> Self {
        Self { course: Course::AnyAngle(path), frame, polyline: None, moves: [0.0; 2] }
    }

    /// A path of steps on a grid that lies in a frame.
    pub fn from_steps(steps: grid::Path, frame: Frame) -> Self {
        Self { course: Course::Steps(steps), frame, polyline: None, moves: [0.0; 2] }
    }

    /// The path of lines and arcs, unless the route is steps. On a grid it is in grid coordinates.
    pub fn path(&self) -> Option<&Path> {
        if let Course::AnyAngle(path) = &self.course { Some(path) } else { None }
    }

    /// The walk over cells, if the route is steps.
    pub fn steps(&self) -> Option<&grid::Path> {
        if let Course::Steps(path) = &self.course { Some(path) } else { None }
    }

    /// The frame of the map that it was found on.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The exact distance walked.
    pub fn length(&self) -> f64 {
        either!(self, path => path.length()) * self.frame.unit()
    }

    /// What the search minimises: the length, weighted by a grid's terrain costs.
    pub fn cost(&self) -> f64 {
        self.steps().map_or_else(|| self.length(), |path| path.cost() * self.frame.unit())
    }

    /// Its length and its cost, and how far its ends moved.
    pub fn trip(&self) -> Trip {
        let [start_move, goal_move] = self.moves;
        Trip { length: self.length(), cost: self.cost(), start_move, goal_move }
    }

    /// Sets how far the start and the goal moved, for a route that was stored.
    #[must_use]
    pub fn with_moves(self, moves: [f64; 2]) -> Self {
        Self { moves, ..self }
    }

    /// Measures how far it begins and ends from the points that were asked for, if they moved.
    pub(crate) fn asked(mut self, from: Position, goals: &[Position]) -> Self {
        if self.start_moved() {
            self.moves[0] = self.frame.distance(from.point(), self.start());
        }
        if let Some(goal) = goals.get(self.goal_index()).filter(|_| self.goal_moved()) {
            self.moves[1] = self.frame.distance(goal.point(), self.end());
        }
        self
    }

    /// The radius that it was found for. It is 0 for steps.
    pub fn radius(&self) -> f64 {
        self.path().map_or(0.0, |path| path.radius() * self.frame.unit())
    }

    /// Where it starts.
    pub fn start(&self) -> Point {
        match &self.course {
            Course::AnyAngle(path) => self.frame.to_map(path.start()),
            Course::Steps(path) => self.frame.point_of(path.start()),
        }
    }

    /// Where it ends.
    pub fn end(&self) -> Point {
        match &self.course {
            Course::AnyAngle(path) => self.frame.to_map(path.end()),
            Course::Steps(path) => self.frame.point_of(path.end()),
        }
    }

    /// Which of the goals it leads to.
    pub fn goal_index(&self) -> usize {
        either!(self, path => path.goal_index())
    }

    /// Whether [`Travel::nearest`](crate::Travel::nearest) moved the start.
    pub fn start_moved(&self) -> bool {
        either!(self, path => path.start_moved()) || self.moves[0] > 0.0
    }

    /// Whether [`Travel::nearest`](crate::Travel::nearest) moved the goal.
    pub fn goal_moved(&self) -> bool {
        either!(self, path => path.goal_moved()) || self.moves[1] > 0.0
    }

    /// The start, the turns and the end. An arc is a polyline on its outside, within a thousandth
    /// of its radius. Steps give cells, or the cells' centres on a map with a scale.
    pub fn points(&self) -> Vec<Point> {
        self.polyline.clone().unwrap_or_else(|| match &self.course {
            Course::AnyAngle(path) => self.frame.line_to_map(path.points()),
            Course::Steps(path) => path.points().iter().map(|c| self.frame.point_of(*c)).collect(),
        })
    }

    /// Like [`points`](Self::points), but no further than `tolerance` from each arc.
    pub fn polyline(&self, tolerance: f64) -> Result<Vec<Point>> {
        ensure_range(tolerance > 0.0, "the tolerance", tolerance, "above 0")?;
        let Some(path) = self.path() else { return Ok(self.points()) };
        Ok(self.frame.line_to_map(path.polyline(tolerance / self.frame.unit())?))
    }

    /// Makes the [`points`](Self::points) those of a [`polyline`](Self::polyline).
    pub fn with_tolerance(self, tolerance: f64) -> Result<Self> {
        Ok(Self { polyline: Some(self.polyline(tolerance)?), ..self })
    }

    /// The line that the agent's middle follows, and half of the agent's width, for drawing. An
    /// agent of one cell has no width.
    pub fn centre_line(&self) -> (Vec<Point>, f64) {
        let Some(path) = self.steps() else { return (self.points(), self.radius()) };
        if let Some(scale) = self.frame.hexagons(Some(path.agent().moves())) {
            return (path.points().iter().map(|cell| scale.center(*cell)).collect(), 0.0);
        }
        let half = path.agent().side() as f64 / 2.0;
        let middle =
            |cell: &grid::Cell| Point::new(f64::from(cell.x) + half, f64::from(cell.y) + half);
        let line = self.frame.line_to_map(path.points().iter().map(middle).collect());
        (line, if half > 0.5 { half * self.frame.unit() } else { 0.0 })
    }

    /// The exact lines and arcs. There are none if the route starts at its goal.
    pub fn pieces(&self) -> Vec<Piece> {
        match self.path() {
            Some(path) => self.frame.pieces_to_map(path.pieces()),
            None => self.legs(),
        }
    }

    /// The point at a distance along the route, or the nearer end.
    pub fn point_at(&self, distance: f64) -> Result<Point> {
        let local = self.local_distance(distance)?;
        Ok(match self.path() {
            Some(path) => self.frame.to_map(path.point_at(local)),
            None => self.leg_at(distance).map_or(self.start(), |(leg, rest)| leg.point_at(rest)),
        })
    }

    /// The direction of travel at a distance along the route, in radians from x towards y.
    pub fn heading_at(&self, distance: f64) -> Result<f64> {
        let local = self.local_distance(distance)?;
        Ok(match self.path() {
            Some(path) => self.frame.heading_to_map(path.heading_at(local), path.point_at(local)),
            None => self.leg_at(distance).map_or(0.0, |(leg, rest)| leg.heading_at(rest)),
        })
    }

    /// What is left of a route of lines and arcs after walking some distance along it.
    pub fn after(&self, distance: f64) -> Result<Self> {
        let need =
            "only a path of lines and arcs can be cut; for steps, take the rest of its cells";
        let path = self.path().ok_or(Error::WrongKind(need))?;
        let rest = Self::from_path(path.after(self.local_distance(distance)?), self.frame.clone());
        Ok(rest.with_moves([0.0, self.moves[1]]))
    }

    fn local_distance(&self, distance: f64) -> Result<f64> {
        ensure_range(!distance.is_nan(), "the distance", distance, "a number")?;
        Ok(distance / self.frame.unit())
    }

    /// The straight legs of a route of steps, in the map's units.
    fn legs(&self) -> Vec<Piece> {
        let Some(path) = self.steps() else { return Vec::new() };
        let leg = |ends: &[grid::Cell]| Piece {
            start: self.frame.point_of(ends[0]),
            end: self.frame.point_of(ends[1]),
            length: path.agent().distance(ends[0], ends[1]) * self.frame.unit(),
            arc: None,
        };
        path.points().windows(2).map(leg).collect()
    }

    /// The leg that holds a distance, and the rest of the distance.
    fn leg_at(&self, mut distance: f64) -> Option<(taut::Piece, f64)> {
        let legs = self.legs();
        let (mut leg, others) = legs.split_first()?;
        for next in others {
            if distance < leg.length {
                break;
            }
            (leg, distance) = (next, distance - leg.length);
        }
        // A step between hexagons is shorter than the diagonal that it takes on squares.
        let line = taut::Piece::Line { from: leg.start, to: leg.end };
        Some((line, distance * (line.length() / leg.length)))
    }
}
