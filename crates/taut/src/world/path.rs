use crate::{Error, Piece, Point};

/// The most points that [`Path::polyline`] makes.
const MAX_POLYLINE_POINTS: f64 = 1e7;

/// The route of an agent's centre: straight lines and arcs, each starting where the last ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) start: Point,
    pub(crate) length: f64,
    /// From the start on. Empty if all of it costs 1 a unit.
    pub(crate) stretches: Vec<Stretch>,
    pub(crate) radius: f64,
    pub(crate) goal_index: usize,
    pub(crate) start_moved: bool,
    pub(crate) goal_moved: bool,
}

/// A part of a path on which each unit costs the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch {
    pub length: f64,
    pub cost: f64,
}

impl Path {
    /// The share of an arc's radius by which [`points`](Self::points) may be outside it.
    pub(crate) const EXCESS: f64 = 1e-3;

    pub(crate) fn new(start: Point, pieces: Vec<Piece>, length: f64, radius: f64) -> Self {
        let (stretches, goal_index, start_moved, goal_moved) = Default::default();
        Self { pieces, start, length, stretches, radius, goal_index, start_moved, goal_moved }
    }

    pub(crate) fn with_stretches(self, mut stretches: Vec<Stretch>) -> Self {
        if stretches.iter().all(|stretch| stretch.cost == 1.0) {
            stretches = Vec::new();
        }
        Self { stretches, ..self }
    }

    /// The straight way between two points, clear or not.
    pub(crate) fn line(from: Point, to: Point, radius: f64) -> Self {
        Self::new(from, vec![Piece::Line { from, to }], from.distance(to), radius)
    }

    /// The exact length, arcs included.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// What the search minimises: the length, with each stretch weighted by the
    /// [`Terrain`](crate::Terrain) that lay there when the path was found.
    pub fn cost(&self) -> f64 {
        match self.stretches[..] {
            [] => self.length,
            [Stretch { cost, .. }] => self.length * cost,
            _ => self.stretches.iter().map(|stretch| stretch.length * stretch.cost).sum(),
        }
    }

    /// Where the path starts. If rounding put the start into something, this is beside it.
    pub fn start(&self) -> Point {
        self.start
    }

    /// Where the path ends.
    pub fn end(&self) -> Point {
        self.pieces.last().map_or(self.start, Piece::end)
    }

    /// The radius of the agent that the path was found for.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Which of the query's goals the path leads to, counted from 0.
    pub fn goal_index(&self) -> usize {
        self.goal_index
    }

    /// Whether [`Query::nearest`](crate::Query::nearest) moved a blocked start. The path then
    /// begins at the closest free point, and the agent goes straight there first.
    pub fn start_moved(&self) -> bool {
        self.start_moved
    }

    /// Whether [`Query::nearest`](crate::Query::nearest) ended the path short of the goal.
    pub fn goal_moved(&self) -> bool {
        self.goal_moved
    }

    /// The lines and arcs in order. There are none if the path starts at its goal.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The point at a distance along the path, or the nearer end for a distance outside it.
    pub fn point_at(&self, distance: f64) -> Point {
        self.piece_at(distance)
            .map_or(self.start, |(index, rest)| self.pieces[index].point_at(rest))
    }

    /// The direction of travel at a distance along the path, in radians from the x axis towards
    /// the y axis. It is 0 on a path of no length.
    pub fn heading_at(&self, distance: f64) -> f64 {
        self.piece_at(distance).map_or(0.0, |(index, rest)| self.pieces[index].heading_at(rest))
    }

    /// What is left of the path for an agent that has come a distance along it.
    ///
    /// This is what to pass to [`World::obstruction`](crate::World::obstruction) on the way, as
    /// nothing behind the agent matters any more.
    ///
    /// ```
    /// # use taut::{Obstacle, World};
    /// let mut world = World::new();
    /// let path = world.path([0.0, 0.0], [9.0, 0.0])?;
    /// world.insert(Obstacle::circle([2.0, 0.0], 1.0)?);
    /// assert_eq!(path.after(4.0).length(), 5.0);
    /// assert_eq!(world.obstruction(&path.after(4.0)), None);
    /// # Ok::<(), taut::Error>(())
    /// ```
    #[must_use]
    pub fn after(&self, distance: f64) -> Self {
        let Some((index, rest)) = self.piece_at(distance).filter(|_| distance > 0.0) else {
            return self.clone();
        };
        let first = self.pieces[index].after(rest);
        let pieces = std::iter::once(first).filter(|piece| piece.length() > 0.0);
        let pieces: Vec<_> = pieces.chain(self.pieces[index + 1..].iter().copied()).collect();
        let length = pieces.iter().fold(0.0, |sum, piece| sum + piece.length());
        let mut behind = distance;
        let stretches = self.stretches.iter().filter_map(|&Stretch { length, cost }| {
            let ahead = length - behind.max(0.0);
            behind -= length;
            (ahead > 0.0).then_some(Stretch { length: ahead, cost })
        });
        let (start, stretches) = (first.start(), stretches.collect());
        Self { pieces, start, length, stretches, start_moved: false, ..*self }
    }

    /// The index of the piece at a distance along the path, and the distance along that piece.
    fn piece_at(&self, distance: f64) -> Option<(usize, f64)> {
        let last = self.pieces.len().checked_sub(1)?;
        if distance >= self.length {
            return Some((last, f64::INFINITY));
        }
        let mut rest = distance.max(0.0);
        for (index, piece) in self.pieces[..last].iter().enumerate() {
            if rest < piece.length() {
                return Some((index, rest));
            }
            rest -= piece.length();
        }
        Some((last, rest))
    }

    /// The path as points to walk between, within a thousandth of each arc's radius.
    ///
    /// See [`polyline`](Self::polyline), which takes the tolerance.
    pub fn points(&self) -> Vec<Point> {
        self.flattened(|_| Self::EXCESS)
    }

    /// The path as points to walk between, no further than `tolerance` from it.
    ///
    /// The polyline goes round the outside of each arc, so it never cuts the corner that the arc
    /// avoids. It can come up to `tolerance` closer than the radius to something across a gap.
    pub fn polyline(&self, tolerance: f64) -> Result<Vec<Point>, Error> {
        if tolerance.is_nan() || tolerance <= 0.0 {
            return Err(Error::invalid(format!(
                "the tolerance is {tolerance:?}, but it must be above 0"
            )));
        }
        let corners = self.pieces.iter().map(|piece| match piece {
            Piece::Line { .. } => 0.0,
            Piece::Arc(arc) => arc.corner_count(tolerance / arc.radius),
        });
        if corners.sum::<f64>() > MAX_POLYLINE_POINTS {
            return Err(Error::invalid(format!(
                "a tolerance of {tolerance:?} needs over {MAX_POLYLINE_POINTS:e} points"
            )));
        }
        Ok(self.flattened(|radius| tolerance / radius))
    }

    fn flattened(&self, excess_for_radius: impl Fn(f64) -> f64) -> Vec<Point> {
        let mut points = Vec::with_capacity(self.pieces.len() + 1);
        points.push(self.start);
        for piece in &self.pieces {
            if let Piece::Arc(arc) = piece {
                let count = arc.corner_count(excess_for_radius(arc.radius));
                points.extend(arc.outer_corners(count as usize));
            }
            points.push(piece.end());
        }
        points
    }

    pub(crate) fn reversed(mut self) -> Self {
        self.start = self.end();
        self.pieces.reverse();
        self.stretches.reverse();
        self.pieces.iter_mut().for_each(|piece| *piece = piece.reversed());
        self
    }
}
