//! Examples of polygons.

use taut::{Error, Link, Obstacle, Point, World};
use taut_formats::Loader;
use taut_map::{Frame, Map, Units};
use taut_scenes::Rng;

use crate::agent::Options;
use crate::canvas::Ends;
use crate::polygons::Scene;

const ARE_VALID: &str = "the examples are valid";

fn read(text: &str) -> Map {
    Loader::new().read("example.geojson", text.as_bytes()).expect(ARE_VALID)
}

pub fn valley() -> Scene {
    let map = read(include_str!("../../../../examples/maps/valley.geojson"));
    Scene::opened(map, Some(Ends::new([4.0, 24.0], [112.0, 52.0])), Options::default())
}

pub fn building() -> Scene {
    let map = read(include_str!("../../../../examples/maps/building.geojson"));
    let ends = Ends::new([24.0, 2.5], [23.0, 4.0]).on_floors([0, 2]);
    let options = Options { ignore: ["locked".into()].into(), ..Options::with_radius(0.3) };
    Scene::opened(map, Some(ends), options)
}

pub fn harbour() -> Scene {
    let map = read(include_str!("../../../../examples/maps/harbour.geojson"));
    let options = Options { clearance: 4.0, ..Options::with_radius(0.6) };
    Scene::opened(map, Some(Ends::new([17.0, 17.0], [115.0, 30.0])), options)
}

pub fn dungeon() -> Scene {
    let ends = Ends::new([3.0, 3.0], [27.0, 17.0]);
    let options = Options { ignore: ["green".into()].into(), ..Options::with_radius(0.4) };
    Scene::opened(dungeon_map().expect(ARE_VALID), Some(ends), options)
}

/// Six rooms, and a jump from the first.
fn dungeon_map() -> Result<Map, taut_map::Error> {
    #[rustfmt::skip]
    const WALLS: &[&[[u8; 2]]] = &[
        &[[10, 0], [10, 2]], &[[10, 4], [10, 16]], &[[10, 18], [10, 20]],
        &[[20, 0], [20, 2]], &[[20, 4], [20, 12]], &[[20, 14], [20, 20]],
        &[[0, 10], [1, 10]], &[[3, 10], [16, 10]], &[[18, 10], [27, 10]], &[[29, 10], [30, 10]],
    ];
    const DOORS: [(&str, [[u8; 2]; 2]); 3] = [
        ("red", [[10, 2], [10, 4]]),
        ("blue", [[20, 12], [20, 14]]),
        ("green", [[1, 10], [3, 10]]),
    ];
    let wall = |corners: &[[u8; 2]]| Obstacle::wall(corners.iter().map(|it| it.map(f64::from)));
    let mut world = WALLS.iter().map(|corners| wall(corners)).collect::<Result<World, Error>>()?;
    world.set_boundary([Obstacle::rectangle([0.0, 0.0], [30.0, 20.0])?])?;
    for (center, radius) in [([5.5, 14.5], 1.5), ([15.0, 5.0], 1.2), ([25.0, 5.5], 1.6)] {
        world.insert(Obstacle::circle(center, radius)?);
    }
    world.insert(Obstacle::rectangle([13.0, 13.0], [16.5, 16.0])?);
    for (tag, ends) in DOORS {
        let door = world.insert(wall(&ends)?);
        world.set_tags(door, tag)?;
    }
    let mut map = Map::from(world);
    map.add_link(Link::new([23.0, 18.5], [7.5, 7.0]).one_way(true).with_cost(0.0))?;
    Ok(map)
}

pub fn town() -> Scene {
    let ends = Ends::new(degrees(Point::new(150.0, 125.0)), degrees(Point::new(395.0, 250.0)));
    let options = Options { reach: 140.0, ..Options::default() };
    Scene::opened(town_map().expect(ARE_VALID), Some(ends), options)
}

/// About where a point lies that is some metres east and north of the town's corner.
fn degrees(metres: Point) -> Point {
    Point::new(14.4 + metres.x / 71_600.0, 50.08 + metres.y / 111_200.0)
}

/// Blocks of houses between crooked streets.
fn town_map() -> Result<Map, taut_map::Error> {
    const COLUMNS: usize = 8;
    const ROWS: usize = 5;
    let mut rng = Rng::new(4);
    let crossings = Vec::from_iter((0..(COLUMNS + 1) * (ROWS + 1)).map(|index| {
        let [x, y] = [index % (COLUMNS + 1), index / (COLUMNS + 1)].map(|it| it as f64);
        Point::new(50.0 * x + rng.between(-11.0, 11.0), 50.0 * y + rng.between(-11.0, 11.0))
    }));
    let mut world = World::new();
    // Two blocks are left out, for a square.
    for block in (0..COLUMNS * ROWS).filter(|block| ![18, 19].contains(block)) {
        let first = block + block / COLUMNS;
        let corners = [0, 1, COLUMNS + 2, COLUMNS + 1].map(|offset| crossings[first + offset]);
        let (middle, share) = ((corners[0] + corners[2]) * 0.5, rng.between(0.68, 0.86));
        world.insert(Obstacle::polygon(corners.map(|it| degrees(middle + (it - middle) * share)))?);
    }
    Map::in_frame(world, Frame::new(None, Units::LonLat))
}
