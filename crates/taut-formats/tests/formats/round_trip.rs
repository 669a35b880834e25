//! Any map, written in any format that accepts it and opened with no options, gives the same
//! answers or is refused.

use std::collections::BTreeSet;

use taut::grid::Grid;
use taut::{Obstacle, Point, Pose, Precision, World};
use taut_formats::{Crs, Hexagons, Loader, Map, MapExt, Scale, Travel, Units};
use taut_map::Frame;
use taut_scenes::Rng;

const FORMATS: [&str; 10] =
    ["taut", "geojson", "wkt", "map", "txt", "csv", "png", "pgm", "bmp", "yaml"];
/// Vertices are on a small lattice, so that outlines often touch, cross and run along each other.
const SIDE: usize = 7;

/// Where a case's lattice lies in its map.
#[derive(Clone, Copy)]
struct Lattice {
    origin: Point,
    step: f64,
}

impl Lattice {
    fn at(self, x: f64, y: f64) -> Point {
        self.origin + Point::new(x, y) * self.step
    }

    fn vertices(self, rng: &mut Rng, most: usize) -> Vec<Point> {
        let count = 1 + rng.below(most);
        (0..count).map(|_| self.at(rng.below(SIDE) as f64, rng.below(SIDE) as f64)).collect()
    }

    fn polygon(self, rng: &mut Rng) -> Obstacle {
        let rings = if rng.chance(0.6) { 1 } else { 2 + rng.below(2) };
        Obstacle::from_rings((0..rings).map(|_| self.vertices(rng, 7))).unwrap()
    }
}

struct Case {
    map: Map,
    lattice: Lattice,
    radius: f64,
}

fn world(rng: &mut Rng) -> Case {
    let planar = Frame::default();
    let (frame, origin, step, radius) = match rng.below(8) {
        0 => (Frame::of(Crs::wgs84()).unwrap(), [14.42, 50.08], 1.0 / 4096.0, 3.0),
        1 => (Frame::new(None, Units::LonLat), [1.0, 1.0], 1.0 / 4096.0, 3.0),
        2 => (Frame::of(Crs::from_epsg(32633)).unwrap(), [5e5, 6e6], 10.0, 2.0),
        // These would be inferred to be degrees, and to be rounded.
        3 => (planar, [14.4211, 50.0822], 0.0001, 0.00002),
        4 => (planar, [120.25, 300.5], 0.25, 0.05),
        _ => (planar, [0.0, 0.0], 1.0, 0.2),
    };
    let lattice = Lattice { origin: origin.into(), step };
    let mut world = World::new();
    for _ in 0..1 + rng.below(3) {
        let id = world.insert(match rng.below(4) {
            0 => Obstacle::wall(lattice.vertices(rng, 3)).unwrap(),
            1 => Obstacle::circle(lattice.vertices(rng, 1)[0], 3.0 * radius).unwrap(),
            _ => lattice.polygon(rng),
        });
        if rng.chance(0.2) {
            world.rotate(id, rng.between(0.0, 6.0), lattice.at(3.0, 3.0)).unwrap();
        }
    }
    if rng.chance(0.4) {
        let floor = Obstacle::rectangle(lattice.at(0.0, 0.0), lattice.at(6.0, 4.0)).unwrap();
        let floor = rng.chance(0.5).then_some(floor);
        let others = Vec::from_iter((0..1 + rng.below(2)).map(|_| lattice.polygon(rng)));
        world.set_boundary(others.into_iter().chain(floor)).unwrap();
    }
    let mut map = Map::in_frame(world, frame).unwrap().with_y_down(rng.chance(0.2));
    if rng.chance(0.2) {
        let choices = [Precision::Exact, Precision::F32, Precision::Step(step / 1000.0)];
        map.set_precision(choices[rng.below(3)]).unwrap();
    }
    Case { map, lattice, radius }
}

fn grid(rng: &mut Rng) -> Case {
    let (width, height) = (1 + rng.below(SIDE), 1 + rng.below(SIDE));
    let (density, has_costs) = ([0.0, 0.3, 0.3, 0.5, 1.0][rng.below(5)], rng.chance(0.3));
    let cost = |_| match (rng.chance(density), has_costs) {
        (true, _) => f64::INFINITY,
        (false, true) => [1.0, 1.0, 2.0, 3.0, 0.5][rng.below(5)],
        (false, false) => 1.0,
    };
    let grid = Grid::from_costs(width, height, &Vec::from_iter((0..width * height).map(cost)));
    let (grid, mut lattice) = (grid.unwrap(), Lattice { origin: Point::default(), step: 1.0 });
    let mut map = Map::from(grid.clone());
    if rng.chance(0.5) {
        lattice = Lattice { origin: Point::new(-1.3, 20.0), step: [0.05, 16.0][rng.below(2)] };
        let pose = Pose::new(lattice.origin, [0.0, 0.0, 0.1][rng.below(3)]);
        let mut scale = Scale::new(lattice.step, pose).unwrap();
        if rng.chance(0.3) {
            let [side, tip] = [0.5, 0.3].map(|share| share * lattice.step);
            let hexagons = Hexagons { side, tip, is_transposed: rng.chance(0.5) };
            scale = scale.with_hexagons(hexagons).unwrap();
        }
        map = Map::scaled(grid, scale);
        if rng.chance(0.2) {
            map.set_frame(Frame::of(Crs::from_epsg(32633)).unwrap()).unwrap();
        }
    }
    match rng.below(10) {
        0..3 => map.mark_unknown(|_, _| rng.chance(0.5)).unwrap(),
        3..5 => map.mark_water(|_, _| rng.chance(0.8)).unwrap(),
        _ => {}
    }
    let y_down = map.is_y_down() != rng.chance(0.3);
    Case { map: map.with_y_down(y_down), lattice, radius: 0.2 * lattice.step }
}

/// `None` if the writing or the opening is refused.
fn copy(map: &Map, format: &str) -> Option<Map> {
    let mut files = map.encode(format!("a.{format}")).ok()?.files;
    let (name, bytes) = files.pop().unwrap();
    let loader = files.into_iter().fold(Loader::new(), |all, (name, it)| all.companion(name, it));
    let copy = loader.read(name, &bytes);
    // A matrix of costs is the one file that needs an option.
    let has_costs = map.grid().is_some_and(Grid::has_costs);
    assert_eq!(copy.is_err(), has_costs && format == "csv", "{format}: {copy:?}");
    copy.ok()
}

fn answer(map: &Map, travel: Travel, [from, to]: [Point; 2]) -> Result<f64, Option<&'static str>> {
    let route = map.router(travel).and_then(|router| router.find(from, to));
    route.map(|route| route.length()).map_err(|error| error.status())
}

/// Returns the number of paths that were compared.
fn compare(case: &Case, copy: &Map, rng: &mut Rng, name: &str) -> usize {
    let Case { map, lattice, radius } = case;
    let takes_steps = copy.grid().is_some();
    // Lengths hold to the rounding, and a shape with a pose has more of it than one that is placed.
    let is_rounded = !takes_steps && map.precision() == Precision::F32;
    let magnitude = lattice.at(SIDE as f64, SIDE as f64).distance(Point::default());
    let rounding = if is_rounded { 32.0 * f64::from(f32::EPSILON) * magnitude } else { 0.0 };
    // Edges that cross in degrees do so a little elsewhere on the ground.
    let accuracy = if map.frame().units() == Units::Planar { 1e-7 } else { 1e-5 };
    let mut end = || match takes_steps {
        true if map.scale().is_none() => lattice.at(rng.below(SIDE) as f64, rng.below(SIDE) as f64),
        _ => lattice.at(rng.between(-0.5, SIDE as f64), rng.between(-0.5, SIDE as f64)),
    };
    let compare_one = |index: usize| {
        let (ends, travel) = ([end(), end()], Travel::new());
        let travel = match index % 2 {
            _ if takes_steps => travel,
            0 => travel.any_angle(true),
            _ => travel.radius(*radius),
        };
        match (answer(map, travel.clone(), ends), answer(copy, travel.clone(), ends)) {
            (Ok(old), Ok(new)) if (old - new).abs() <= accuracy * old + rounding => 1,
            (Err(old), Err(new)) if old == new => 0,
            (old, new) => panic!("{name}: {old:?} became {new:?} for {ends:?}, {travel:?}"),
        }
    };
    (0..12).map(compare_one).sum()
}

#[test]
fn a_written_map_gives_the_same_answers_or_is_refused() {
    let cases = std::env::var("TAUT_CASES").map_or(1, |factor| factor.parse().unwrap());
    let (mut written, mut paths) = (BTreeSet::new(), 0);
    for seed in 0..400 * cases {
        let rng = &mut Rng::new(seed);
        let case = if seed % 2 == 0 { world(rng) } else { grid(rng) };
        for format in FORMATS {
            let name = format!("seed {seed} as {format} of {}", case.map.to_scene().unwrap());
            let Some(copy) = copy(&case.map, format) else {
                let is_world = case.map.grid().is_none();
                assert!(format != "taut" && !(format == "geojson" && is_world), "{name}");
                continue;
            };
            paths += compare(&case, &copy, rng, &name);
            assert!(format == "wkt" || copy.is_y_down() == case.map.is_y_down(), "{name}");
            assert_eq!(copy.crs(), case.map.crs(), "{name}");
            written.insert(format);
        }
    }
    assert_eq!(written, FORMATS.into());
    assert!(paths > 2000, "{paths}");
}

#[test]
fn a_scene_is_written_again_to_the_byte() {
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let text = if seed % 2 == 0 { world(rng) } else { grid(rng) }.map.to_scene().unwrap();
        assert_eq!(Map::from_scene(&text).unwrap().to_scene().unwrap(), text);
    }
}

#[test]
fn a_lossy_write_is_never_refused_for_a_loss() {
    for seed in 0..200 {
        let rng = &mut Rng::new(seed);
        let map = if seed % 2 == 0 { world(rng) } else { grid(rng) }.map;
        for format in &FORMATS[..if map.grid().is_some() { FORMATS.len() } else { 3 }] {
            let name = format!("a.{format}");
            match (map.encode(&name), map.encode_lossy(&name)) {
                (Ok(whole), Ok(lossy)) => assert_eq!(whole.files, lossy.files),
                (Err(_), Ok(lossy)) => assert!(lossy.notes[0].starts_with("left out")),
                (_, Err(error)) => assert!(error.to_string().contains("no header"), "{error}"),
            }
        }
    }
}
