//! Dijkstra's algorithm over every pair of many points, with a cost integral of its own.
//!
//! Each answer is the cost of a real path, and so no less than the least.

use std::f64::consts::TAU;

use taut::{Obstacle, Point, Shape, World};

pub struct Reference {
    /// From the top down.
    regions: Vec<(Vec<[Point; 2]>, f64)>,
}

fn edges_of(polygon: &Obstacle) -> Vec<[Point; 2]> {
    let Shape::Polygon(rings) = polygon.shape() else { return Vec::new() };
    let edges = |ring: &[Point]| {
        Vec::from_iter((0..ring.len()).map(|at| [ring[at], ring[(at + 1) % ring.len()]]))
    };
    rings.flat_map(edges).collect()
}

/// The share of the first segment at which it meets the second.
fn meeting([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Option<f64> {
    let cross = |u: Point, v: Point| u.x * v.y - u.y * v.x;
    let [own, other] = [d - c, b - a].map(|step| cross(c - a, step) / cross(b - a, d - c));
    (own > 0.0 && own < 1.0 && (-1e-9..=1.0 + 1e-9).contains(&other)).then_some(own)
}

impl Reference {
    pub fn new(world: &World) -> Self {
        let terrain = world.terrain_ids().map(|id| world.placed_terrain(id).unwrap());
        let mut regions = Vec::from_iter(terrain.map(|it| (edges_of(it.polygon()), it.cost())));
        regions.reverse();
        Self { regions }
    }

    fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.regions.iter().flat_map(|region| region.0.iter().copied())
    }

    fn cost_at(&self, at: Point) -> f64 {
        let is_crossed = |[a, b]: &&[Point; 2]| {
            (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
        };
        let top = self.regions.iter().find(|it| it.0.iter().filter(is_crossed).count() % 2 == 1);
        top.map_or(1.0, |region| region.1)
    }

    /// The cost of a straight line, which along an edge pays the cheaper side.
    pub fn line(&self, from: Point, to: Point) -> f64 {
        let (step, length) = (to - from, from.distance(to));
        let aside = Point::new(-step.y, step.x) * (1e-9 / length);
        let mut cuts = vec![0.0, 1.0];
        cuts.extend(self.edges().filter_map(|edge| meeting([from, to], edge)));
        cuts.sort_by(f64::total_cmp);
        let part = |cuts: &[f64]| {
            let middle = from + step * cuts[0].midpoint(cuts[1]);
            (cuts[1] - cuts[0]) * self.cost_at(middle + aside).min(self.cost_at(middle - aside))
        };
        length * cuts.windows(2).map(part).sum::<f64>()
    }

    /// Points along the edges and at their crossings, and round the obstacles' corners.
    fn points(&self, world: &World, radius: f64, gap: f64) -> Vec<Point> {
        let mut points = Vec::new();
        for [a, b] in self.edges() {
            let count = (a.distance(b) / gap).ceil();
            let steps = (0..count as u32).map(|index| f64::from(index) / count);
            let crossings = self.edges().filter_map(|other| meeting([a, b], other));
            points.extend(steps.chain(crossings).map(|share| a + (b - a) * share));
        }
        let count = if radius > 0.0 { 12 } else { 1 };
        let angles = (0..count).map(|index| f64::from(index) * TAU / 12.0);
        let round = angles.map(|angle| Point::new(angle.cos(), angle.sin()) * (1.036 * radius));
        for id in world.ids() {
            for [corner, _] in edges_of(world.obstacle(id).unwrap()) {
                points.extend(round.clone().map(|step| corner + step));
            }
        }
        points.sort_by(|a, b| (a.x, a.y).partial_cmp(&(b.x, b.y)).unwrap());
        points.dedup_by(|a, b| a.distance(*b) < 1e-9);
        points.retain(|&point| world.is_free(point, radius).unwrap());
        points
    }

    /// The costs from the first of some ends to each of them.
    pub fn costs(&self, world: &World, ends: &[Point], radius: f64, gap: f64) -> Vec<f64> {
        let points = [ends, &self.points(world, radius, gap)].concat();
        let least = self.regions.iter().map(|region| region.1).fold(1.0, f64::min);
        let (mut costs, mut open) =
            (vec![f64::INFINITY; points.len()], Vec::from_iter(0..points.len()));
        costs[0] = 0.0;
        while let Some(place) =
            (0..open.len()).min_by(|&a, &b| costs[open[a]].total_cmp(&costs[open[b]]))
        {
            let node = open.swap_remove(place);
            for &next in open.iter().filter(|_| node == 0 || node >= ends.len()) {
                let (from, to) = (points[node], points[next]);
                if costs[node] + least * from.distance(to) < costs[next] {
                    let cost = costs[node] + self.line(from, to);
                    if cost < costs[next] && world.cast(from, to, radius).unwrap().is_none() {
                        costs[next] = cost;
                    }
                }
            }
        }
        costs.truncate(ends.len());
        costs
    }
}
