//! What every reach among polygons must satisfy.

use taut::{Location, Point};
use taut_map::{Reach, Router};
use taut_scenes::Rng;

/// The side of the square that the scenes lie in.
pub const SIDE: usize = 16;

/// `TAUT_CASES=50` tries fifty times as many seeds, and `TAUT_SEED` gives the first.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let first = setting("TAUT_SEED", 0);
    first..first + count * setting("TAUT_CASES", 1)
}

pub fn any_point(rng: &mut Rng) -> Point {
    let [x, y] = [(); 2].map(|()| rng.below(SIDE << 16) as f64 / 65_536.0);
    Point::new(x, y)
}

/// A reach with its question.
pub struct Checked<'a> {
    pub router: Router<'a>,
    pub radius: f64,
    pub starts: Vec<Location>,
    pub within: f64,
    pub tolerance: f64,
    /// How far the cost on the outline may be from the budget.
    pub allowance: f64,
}

impl Checked<'_> {
    /// Checks samples of the plane, and of the outline.
    #[track_caller]
    pub fn check(&self, reach: &Reach, samples: usize, rng: &mut Rng, name: &str) {
        for (floor, _) in self.router.map().floors() {
            let points = Vec::from_iter((0..samples).map(|_| any_point(rng)));
            for (&point, cost) in points.iter().zip(self.costs(&points, floor)) {
                let is_right = reach.contains(Location::new(point, floor)) == (cost <= self.within);
                assert!(
                    is_right || self.is_on_outline(point, floor, cost),
                    "{name}: {point} costs {cost}"
                );
            }

            let rings = reach.floor(floor).map(|it| it.polygons().concat()).unwrap_or_default();
            let mut sides = Vec::from_iter(rings.iter().flat_map(|ring| sides(ring)));
            assert!(!has_crossing(&mut sides), "{name}");
            let stride = sides.len() / samples + 1;
            let middles =
                Vec::from_iter(sides.iter().step_by(stride).map(|[a, b]| (*a + *b) * 0.5));
            for (&point, cost) in middles.iter().zip(self.costs(&middles, floor)) {
                assert!(
                    self.is_on_outline(point, floor, cost),
                    "{name}: outline at {point} costs {cost}"
                );
            }
        }
    }

    fn costs(&self, points: &[Point], floor: i32) -> Vec<f64> {
        let least = |&point: &Point| {
            let to = Location::new(point, floor);
            let each = self.starts.iter().filter_map(|&from| self.router.distance(from, to).ok());
            each.fold(f64::INFINITY, f64::min)
        };
        points.iter().map(least).collect()
    }

    /// Whether a point is where the budget runs out, or where the agent touches something.
    fn is_on_outline(&self, point: Point, floor: i32, cost: f64) -> bool {
        let router = self.router.on_floor(floor).unwrap();
        let (world, slack) = (router.map().plane().unwrap(), self.tolerance);
        let free = world.nearest_free(point, self.radius).unwrap().unwrap();
        let nearest = world.nearest_obstacle(free).unwrap();
        let touches = nearest.is_some_and(|it| it.distance() <= self.radius + slack);
        (cost - self.within).abs() <= self.allowance || (touches && free.distance(point) <= slack)
    }
}

fn sides(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..ring.len()).map(|at| [ring[at], ring[(at + 1) % ring.len()]])
}

fn has_crossing(sides: &mut [[Point; 2]]) -> bool {
    let parts = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
        let side = |p: Point| (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
        side(c) * side(d) < 0.0
    };
    let left = |[a, b]: &[Point; 2]| a.x.min(b.x);
    sides.sort_by(|a, b| left(a).total_cmp(&left(b)));
    sides.iter().enumerate().any(|(at, &one)| {
        let near = sides[at + 1..].iter().take_while(|it| left(it) <= one[0].x.max(one[1].x));
        near.into_iter().any(|&other| parts(one, other) && parts(other, one))
    })
}
