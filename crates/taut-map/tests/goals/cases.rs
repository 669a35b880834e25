//! Seeded maps and goals, with a plain test of what is in a goal.

use std::f64::consts::TAU;

use taut::{Obstacle, Point, Rng, Shape, World};
use taut_map::{GoalArea, Map, Travel};

use crate::outlines::{sides, sight_targets};

/// The width of a map.
pub const SIZE: f64 = 24.0;
/// The points of an agent's rim that stand for all of it.
const RIM_POINTS: u32 = 48;

/// Draws numbers that are whole on every other map, where things then touch and line up.
pub struct Draw {
    pub rng: Rng,
    is_whole: bool,
}

impl Draw {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), is_whole: seed % 2 == 1 }
    }

    pub fn number(&mut self, low: f64, high: f64) -> f64 {
        let number = self.rng.between(low, high);
        if self.is_whole { number.round() } else { number }
    }

    pub fn point(&mut self) -> Point {
        Point::new(self.number(0.0, SIZE), self.number(0.0, SIZE))
    }

    pub fn shape(&mut self) -> Obstacle {
        let (at, kind) = (self.point(), self.rng.below(5));
        let mut near = || at + Point::new(self.number(-5.0, 5.0), self.number(-5.0, 5.0));
        match kind {
            0 => Obstacle::wall([at, near(), near()]),
            1 => Obstacle::circle(at, self.number(1.0, 3.0)),
            2 => Obstacle::polygon([at, near(), near(), near()]),
            _ => Obstacle::rectangle(
                at,
                at + Point::new(self.number(1.0, 6.0), self.number(1.0, 6.0)),
            ),
        }
        .unwrap()
    }

    /// Some of its obstacles are added one by one, as movers are.
    pub fn map(&mut self) -> Map {
        let mut world = World::from_iter((0..10).map(|_| self.shape()));
        if self.rng.chance(0.5) {
            world.set_boundary([Obstacle::rectangle([0.0; 2], [SIZE; 2]).unwrap()]).unwrap();
        }
        (0..self.rng.below(3)).for_each(|_| _ = world.insert(self.shape()));
        world.into()
    }

    pub fn goal(&mut self, map: &Map, start: Point) -> Goal {
        let kind = [Kind::Near, Kind::InSight, Kind::Outside, Kind::Hidden][self.rng.below(4)];
        let mut range = if self.rng.chance(0.3) { 0.0 } else { self.number(1.0, 8.0) };
        let ids = Vec::from_iter(map.world().into_iter().flat_map(World::ids));
        let (mut shape, mut area) = match self.rng.below(3) {
            0 if kind != Kind::Hidden && !ids.is_empty() => {
                let id = ids[self.rng.below(ids.len())];
                (map.placed(id).unwrap(), GoalArea::obstacle(id))
            }
            1 if kind != Kind::Hidden => {
                let shape = self.shape();
                (shape.clone(), GoalArea::shape(shape))
            }
            _ => {
                let at = self.point();
                range = range.max(1.0);
                let area = if kind == Kind::Hidden {
                    GoalArea::hidden_from(at)
                } else {
                    GoalArea::point(at)
                };
                (Obstacle::circle(at, 0.0).unwrap(), area)
            }
        };
        match kind {
            Kind::Hidden => range = 0.0,
            Kind::InSight if self.rng.chance(0.2) => range = f64::INFINITY,
            Kind::Outside => {
                let shift = taut::Pose::new(start - shape.bounds().center(), 0.0);
                shape = shape.posed(shift).unwrap();
                area = GoalArea::shape(shape.clone()).outside(true);
            }
            _ => {}
        }
        Goal { area: area.range(range).in_sight(kind == Kind::InSight), kind, shape, range }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Near,
    InSight,
    Outside,
    Hidden,
}

#[derive(Debug)]
pub struct Goal {
    pub area: GoalArea,
    pub kind: Kind,
    pub shape: Obstacle,
    pub range: f64,
}

impl Goal {
    /// Whether an agent is in it. The slack widens its range, and narrows it if it is negative.
    pub fn holds(&self, map: &Map, (at, radius): (Point, f64), slack: f64) -> bool {
        let router = map.router(Travel::new().any_angle(true)).unwrap();
        let (closest, is_inside) = self.closest_points(at);
        let reach = self.range + radius;
        let mut in_range = closest.iter().filter(|it| it.distance(at) <= reach + slack);
        match self.kind {
            Kind::Near => is_inside || in_range.next().is_some(),
            Kind::InSight => {
                let targets = || closest.iter().copied().chain(sight_targets(map, &self.shape, at));
                is_inside
                    || (in_range.next().is_some()
                        && targets().filter(|to| to.distance(at) <= reach + slack).any(|to| {
                            to.distance(at) <= slack || router.line_of_sight(at, to).unwrap()
                        }))
            }
            Kind::Outside => {
                let depth = closest.iter().map(|it| it.distance(at)).fold(f64::INFINITY, f64::min);
                (if is_inside { -depth } else { depth }) >= reach - slack
            }
            Kind::Hidden => (0..RIM_POINTS).all(|index| {
                let angle = TAU * f64::from(index) / f64::from(RIM_POINTS);
                // A sample needs a margin, as light may fall between two points of its rim.
                let rim = if slack > 0.0 { (radius - slack).max(0.0) } else { 1.1 * radius };
                let to = at + Point::new(angle.cos(), angle.sin()) * rim;
                !router.line_of_sight(closest[0], to).unwrap()
            }),
        }
    }

    /// The closest point of each side, and whether the shape covers the point.
    fn closest_points(&self, at: Point) -> (Vec<Point>, bool) {
        let (sides, is_polygon): (Vec<_>, _) = match self.shape.shape() {
            Shape::Circle { center, radius: 0.0 } => return (vec![center], false),
            Shape::Circle { center, radius } => {
                let gap = center.distance(at);
                let out =
                    if gap > 0.0 { (at - center) * gap.recip() } else { Point::new(1.0, 0.0) };
                return (vec![center + out * radius], gap < radius);
            }
            shape => (sides(&self.shape), matches!(shape, Shape::Polygon(_))),
        };
        let foot = |&(from, to): &(Point, Point)| match (at - from).dot(to - from)
            / (to - from).dot(to - from)
        {
            1.0.. => to,
            share @ 0.0.. => from + (to - from) * share,
            _ => from,
        };
        let crossings = sides.iter().filter(|(from, to)| {
            (from.y > at.y) != (to.y > at.y)
                && at.x < from.x + (to.x - from.x) * (at.y - from.y) / (to.y - from.y)
        });
        (sides.iter().map(foot).collect(), is_polygon && crossings.count() % 2 == 1)
    }
}

/// Fails with all faults, and unless at least half of the seeds had a route.
pub fn check_seeds(seeds: std::ops::Range<u64>, check: impl Fn(u64) -> Result<bool, String>) {
    let outcomes =
        Vec::from_iter(seeds.map(|seed| check(seed).map_err(|it| format!("{seed}: {it}"))));
    let faults = Vec::from_iter(outcomes.iter().filter_map(|it| it.clone().err()));
    assert!(faults.is_empty(), "{} faults\n{}", faults.len(), faults.join("\n"));
    assert!(2 * outcomes.iter().filter(|it| **it == Ok(true)).count() >= outcomes.len());
}
