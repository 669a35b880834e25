//! Seeded buildings, and Dijkstra's algorithm over all the ends of their links.

use taut::grid::{Grid, Moves};
use taut::{Filter, Link, Location, Obstacle, Point, Pose, World};
use taut_map::{Map, Scale, Travel};
use taut_scenes::Rng;

pub const SIDE: usize = 12;

/// A map with links, and an agent that suits it.
pub struct Case {
    pub map: Map,
    pub travel: Travel,
    pub filter: Filter,
    /// Whether points are whole numbers, which makes many ties, and puts ends on walls.
    on_lattice: bool,
    pub rng: Rng,
}

/// The seeds to try. `TAUT_CASES` multiplies their number.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("TAUT_CASES").map_or(1, |times| times.parse().unwrap())
}

impl Case {
    pub fn new(seed: u64, links: usize) -> Self {
        let mut rng = Rng::new(seed);
        let (is_grid, has_costs, is_scaled) = (seed % 3 == 2, rng.chance(0.4), rng.chance(0.3));
        let floor = |rng: &mut Rng| match is_grid {
            false => Map::from(world(rng)),
            true if is_scaled => {
                Map::scaled(grid(rng, has_costs), Scale::new(1.25, Pose::IDENTITY).unwrap())
            }
            true => grid(rng, has_costs).into(),
        };
        let mut map = floor(&mut rng);
        (1..=rng.below(3) as i32)
            .for_each(|number| map.add_floor(number, floor(&mut rng)).unwrap());
        let travel = match (is_grid, rng.below(Moves::ALL.len() + 1)) {
            (false, choice) => Travel::new().radius([0.0, 0.0, 0.25][choice % 3]),
            (true, 5) if !has_costs => Travel::new().any_angle(true),
            (true, choice) => Travel::new().moves(Moves::ALL[choice % 5]),
        };
        let on_lattice = is_grid || rng.chance(0.5);
        let mut case = Self { map, travel, filter: Filter::new(), on_lattice, rng };
        for _ in 0..links {
            let link = case.link();
            let id = case.map.add_link(link).unwrap();
            if case.rng.chance(0.1) {
                case.filter = case.filter.ignore_id(id);
            }
        }
        if case.rng.chance(0.5) {
            case.filter = case.filter.ignore("locked");
        }
        case.travel = case.travel.filter(case.filter.clone());
        case
    }

    pub fn link(&mut self) -> Link {
        let (start, end) = (self.location(), self.location());
        let link = Link::new(start.position().point(), end.position().point())
            .between_floors(start.floor().unwrap(), end.floor().unwrap())
            .one_way(self.rng.chance(0.3))
            .with_tags(["locked", "open", "open"][self.rng.below(3)]);
        match self.rng.below(5) {
            0 | 1 => link,
            choice => link.with_cost([0.0, 2.0, 9.5][choice - 2]),
        }
    }

    pub fn location(&mut self) -> Location {
        let floor = self.rng.below(self.map.floors().count()) as i32;
        let mut part = || match self.on_lattice {
            true => self.rng.below(SIDE) as f64,
            false => self.rng.between(0.0, SIDE as f64),
        };
        Location::new([part(), part()], floor)
    }

    /// The outcome of a planar search between two locations.
    pub fn walk(&self, from: Location, to: Location) -> Result<f64, &'static str> {
        let router = self.map.router(self.travel.clone()).unwrap();
        let [first, last] = [from, to].map(|end| router.on_floor(end.floor().unwrap()).unwrap());
        match () {
            _ if !first.is_free(from.position()).unwrap() => Err("start_blocked"),
            _ if !last.is_free(to.position()).unwrap() => Err("goal_blocked"),
            _ if from.floor() != to.floor() => Err("unreachable"),
            _ => first.distance(from, to).map_err(|error| error.status().unwrap()),
        }
    }

    /// The start and each exit of a link that can be reached, with the least cost to it.
    pub fn exits(&self, from: Location) -> Vec<(Location, f64)> {
        let mut open = Vec::new();
        for (_, link) in self.map.links().filter(|(id, it)| !self.filter.ignores(*id, it.tags())) {
            let [a, b] = [0, 1].map(|end| Location::new(link.ends()[end], link.floors()[end]));
            let cost = link.cost().unwrap_or(link.ends()[0].distance(link.ends()[1]));
            open.push((a, b, cost, f64::INFINITY));
            open.extend((!link.is_one_way()).then_some((b, a, cost, f64::INFINITY)));
        }
        let mut closed = vec![(from, 0.0)];
        loop {
            let (at, so_far) = closed[closed.len() - 1];
            for (entrance, _, cost, best) in &mut open {
                *best =
                    best.min(so_far + self.walk(at, *entrance).unwrap_or(f64::INFINITY) + *cost);
            }
            open.sort_by(|a, b| b.3.total_cmp(&a.3));
            match open.pop() {
                Some((_, exit, _, best)) if best.is_finite() => closed.push((exit, best)),
                _ => return closed,
            }
        }
    }

    /// The least cost to a goal, given the [`exits`](Self::exits), or the status.
    pub fn least(&self, exits: &[(Location, f64)], to: Location) -> Result<f64, &'static str> {
        let costs = exits.iter().filter_map(|(at, cost)| Some(cost + self.walk(*at, to).ok()?));
        costs.reduce(f64::min).map_or_else(|| self.walk(exits[0].0, to), Ok)
    }
}

fn world(rng: &mut Rng) -> World {
    let mut world = World::new();
    world.set_boundary([Obstacle::rectangle([0.0; 2], [SIDE as f64; 2]).unwrap()]).unwrap();
    for _ in 0..9 {
        let at = Point::new(rng.below(SIDE) as f64, rng.below(SIDE) as f64);
        let length = 3.0 + rng.below(7) as f64;
        let shape = match rng.below(5) {
            0 => Obstacle::circle(at, 1.0),
            1 => Obstacle::rectangle(at, at + Point::new(2.0, 3.0)),
            2 => Obstacle::wall([at, at + Point::new(length, 0.0)]),
            _ => Obstacle::wall([at - Point::new(0.0, length), at + Point::new(0.0, length)]),
        };
        world.insert(shape.unwrap());
    }
    world
}

fn grid(rng: &mut Rng, has_costs: bool) -> Grid {
    let mut cost = |_| match rng.chance(0.3) {
        true => f64::INFINITY,
        false if has_costs => [0.25, 1.0, 3.0][rng.below(3)],
        false => 1.0,
    };
    Grid::from_costs(SIDE, SIDE, &Vec::from_iter((0..SIDE * SIDE).map(&mut cost))).unwrap()
}

pub fn agree(found: Result<f64, &str>, expected: Result<f64, &str>) -> bool {
    match (found, expected) {
        (Ok(found), Ok(expected)) => (found - expected).abs() <= 1e-9 * (1.0 + expected),
        _ => found == expected,
    }
}
