//! How closely Steiner points lie. The constants are for the default accuracy, and are
//! measured against the tests' brute force.

use crate::geometry::{max, min};
use crate::{Filter, Path, Point};

/// At this fineness a cell has no points but its vertices.
const COARSEST: f64 = 0.25;
/// A cell is no wider than this share of the length of any path through it.
const CELL_SHARE: f64 = 1.0 / 4.0;
/// The gaps between Steiner points along the shortest path through a cell, and across a cell.
const GAPS_PER_PATH: f64 = 36.0;
const GAPS_PER_CELL: f64 = 4.0;
/// The most that an arc turns between two Steiner points, in radians.
const ARC_STEP: f64 = 0.8;

/// Points lie by a path's length, and errors grow with its costs. This much contrast is allowed for.
const USUAL_CONTRAST: f64 = 3.0;
/// The most by which a second search is more accurate than the first.
const MOST_FINER: f64 = 16.0;

/// By how much a search must be more accurate if it finds this path, whose cost may come mostly
/// from a short part of it. The contrast is the mean square of its costs over their squared mean.
pub(super) fn finer_by(path: &Path) -> Option<f64> {
    let mean = path.cost() / path.length;
    let squares = path.stretches.iter().map(|it| it.length * (it.cost / mean) * (it.cost / mean));
    let contrast = squares.sum::<f64>() / path.length;
    (contrast > USUAL_CONTRAST).then(|| min(2.0 * contrast, MOST_FINER))
}

/// What a query needs at each place, which is less the further a path must go to get there.
#[derive(Clone, Debug)]
pub(super) struct Resolution {
    /// How many times closer than by default the points lie. The error falls with its square.
    pub fineness: f64,
    /// A path starts at one of the first, and ends at one of the second if there are any.
    pub ends: [Vec<Point>; 2],
    /// No path that matters is shorter.
    pub shortest: f64,
}

impl Resolution {
    pub fn fineness(accuracy: Option<f64>) -> f64 {
        max(accuracy.map_or(1.0, |share| (Filter::DEFAULT_ACCURACY / share).sqrt()), COARSEST)
    }

    /// About the length of the shortest path through a place.
    fn path_length(&self, at: Point) -> f64 {
        let nearest = |ends: &Vec<Point>| ends.iter().map(|end| end.distance(at)).reduce(min);
        max(self.ends.iter().filter_map(nearest).sum(), self.shortest)
    }

    pub fn widest_cell(&self, at: Point) -> f64 {
        CELL_SHARE * self.path_length(at)
    }

    /// The widest gap between Steiner points in a cell.
    pub fn gap(&self, center: Point, width: f64) -> f64 {
        min(self.path_length(center) / GAPS_PER_PATH, width / GAPS_PER_CELL) / self.fineness
    }

    pub fn arc_step(&self) -> f64 {
        ARC_STEP / self.fineness.sqrt()
    }
}
