//! What the readers of navigation meshes share: faces as one boundary polygon.

use taut::Point;
use taut_map::Map;

use crate::error::{Result, fail};
use crate::polygon::Region;
use crate::shapes::Shapes;

/// The share of the faces' area that summing it may be off by.
const AREA_ROUNDING: f64 = 1e-9;

/// The walkable faces of a mesh.
pub(super) struct Outline<'a> {
    pub vertices: &'a [Point],
    /// The sides that cannot be crossed, each with its face on the left.
    pub walls: Vec<[usize; 2]>,
    /// The sum of the faces' areas.
    pub area: f64,
    /// How far a vertex may be from where it belongs.
    pub rounding: f64,
}

impl Outline<'_> {
    /// Fails if faces overlap, since one plane cannot hold both a bridge and the way under it.
    pub fn into_map(self) -> Result<Map> {
        if self.walls.is_empty() {
            fail!("the mesh has no walkable area");
        }
        let rings = self.rings();
        let lengths = self.walls.iter().map(|&[a, b]| self.vertices[a].distance(self.vertices[b]));
        let slack = AREA_ROUNDING * self.area + self.rounding * lengths.sum::<f64>();
        let Some(region) = Region::of(&Vec::from_iter(rings.iter().map(Vec::as_slice))) else {
            fail!("the mesh's outline crosses itself too often to be a floor");
        };
        // Two layers cancel under the even-odd rule.
        if self.area - region.area() > slack {
            fail!(
                "faces overlap when seen from above, as at a bridge, and a map is one plane; \
                 export each level on its own"
            );
        }
        let mut shapes = Shapes::new(true);
        shapes.polygon(rings)?;
        shapes.into_map()
    }

    /// Joins walls end to end. Each vertex has as many walls in as out, so every walk closes.
    fn rings(&self) -> Vec<Vec<Point>> {
        let mut exits = vec![Vec::new(); self.vertices.len()];
        self.walls.iter().for_each(|&[from, to]| exits[from].push(to));
        let walk_from = |mut at: usize| {
            let mut ring = Vec::new();
            while let Some(next) = exits[at].pop() {
                ring.push(self.vertices[at]);
                at = next;
            }
            ring
        };
        (0..self.vertices.len()).map(walk_from).filter(|ring| !ring.is_empty()).collect()
    }
}
