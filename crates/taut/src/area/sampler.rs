//! Random points of an area, by a decomposition into horizontal slabs.

use super::{Area, sides};
use crate::geometry::{Segment, max, min};
use crate::sort::Sort;
use crate::{Point, Rng};

/// Draws points of an [`Area`], uniformly.
///
/// Between the heights of two vertices the area's width is linear. So a point's height follows from
/// the slabs' sizes, and then its x from the sides that pass that height.
#[derive(Clone, Debug)]
pub struct AreaSampler {
    /// By their lower ends. None is level.
    sides: Vec<Segment>,
    slabs: Vec<Slab>,
}

#[derive(Clone, Copy, Debug)]
struct Slab {
    /// The height of its bottom and its top, and the area's width at each.
    heights: [f64; 2],
    widths: [f64; 2],
    /// Its size together with that of all below it.
    total: f64,
}

impl AreaSampler {
    /// Cuts an area into slabs.
    pub fn new(area: &Area) -> Self {
        let all = area.polygons.iter().flatten().flat_map(|ring| sides(ring));
        let mut sides = Vec::from_iter(all.filter(|side| side.from.y != side.to.y));
        sides.order_by(|a, b| bottom(a).total_cmp(&bottom(b)));
        let mut levels = Vec::from_iter(sides.iter().flat_map(|side| [side.from.y, side.to.y]));
        levels.order_by(f64::total_cmp);
        levels.dedup();

        let (mut waiting, mut active) = (sides.iter().peekable(), Vec::new());
        let (mut slabs, mut total) = (Vec::new(), 0.0);
        for (&low, &high) in levels.iter().zip(levels.iter().skip(1)) {
            active.extend(std::iter::from_fn(|| waiting.next_if(|side| bottom(side) <= low)));
            active.retain(|side| top(side) > low);
            // The area is on the left of each side, so those that rise bound it on the right.
            let signed = |side: &Segment, y| x_at(side, y) * (side.to.y - side.from.y).signum();
            let widths = [low, high].map(|y| max(active.iter().map(|it| signed(it, y)).sum(), 0.0));
            total += 0.5 * (widths[0] + widths[1]) * (high - low);
            slabs.push(Slab { heights: [low, high], widths, total });
        }
        Self { sides, slabs }
    }

    /// A point of the area. `None` if it is empty, or, rarely, if rounding has put the point out.
    pub fn point(&self, rng: &mut Rng) -> Option<Point> {
        let share = rng.between(0.0, self.slabs.last()?.total);
        let slab = self.slabs.get(self.slabs.partition_point(|slab| slab.total <= share))?;
        let Slab { heights: [low, high], widths: [below, above], .. } = *slab;
        // The lesser of two uniform numbers has a density that falls in a straight line.
        let [first, second] = [(); 2].map(|()| rng.between(low, high));
        let y = if rng.chance(below / (below + above)) {
            min(first, second)
        } else {
            max(first, second)
        };

        let passing = self.sides.iter().take_while(|it| bottom(it) <= y).filter(|it| top(it) > y);
        let mut crossings = Vec::from_iter(passing.map(|side| x_at(side, y)));
        crossings.order_by(f64::total_cmp);
        let runs = crossings.chunks_exact(2);
        let mut left = rng.between(0.0, runs.clone().map(|run| run[1] - run[0]).sum());
        runs.into_iter().find_map(|run| {
            left -= run[1] - run[0];
            (left < 0.0).then(|| Point::new(run[1] + left, y))
        })
    }
}

fn bottom(side: &Segment) -> f64 {
    min(side.from.y, side.to.y)
}

fn top(side: &Segment) -> f64 {
    max(side.from.y, side.to.y)
}

fn x_at(&Segment { from, to }: &Segment, y: f64) -> f64 {
    from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y))
}
