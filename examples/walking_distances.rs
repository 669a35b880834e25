//! Walking distances between the doors of a village, beside the distances as the crow flies.
//!
//! ```sh
//! cargo run --release --example walking_distances
//! ```

use std::error::Error;

use taut::Matrix;
use taut_formats::{Map, MapExt, PointRow};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/maps");
/// Half a person's width in metres, which keeps them out of the cracks between houses.
const RADIUS: f64 = 0.4;

fn distances() -> Result<(Vec<PointRow>, Matrix), Box<dyn Error>> {
    let world = Map::open(format!("{FOLDER}/village.geojson"))?.into_world()?;
    let doors = taut_formats::open_points(format!("{FOLDER}/village.doors.csv"))?;

    // A door is on a wall, where nobody fits. Ask for the closest place where one does.
    let mut doorsteps = Vec::new();
    for door in &doors {
        doorsteps.push(world.nearest_free(door.point, RADIUS)?.ok_or("nobody fits anywhere")?);
    }
    let matrix = world.matrix(doorsteps, RADIUS)?;
    Ok((doors, matrix))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (doors, matrix) = distances()?;
    let name = |index: usize| doors[index].id.as_deref().unwrap_or("?");
    for from in 0..doors.len() {
        for to in from + 1..doors.len() {
            let straight = doors[from].point.distance(doors[to].point);
            print!("{:8} {:8} {straight:4.0} m straight, ", name(from), name(to));
            match matrix.distance(from, to) {
                Ok(walk) => println!("{walk:4.0} m on foot"),
                Err(reason) => println!("but {reason}"),
            }
        }
    }
    Ok(())
}

#[test]
fn the_way_to_the_mill_is_over_the_bridge() -> Result<(), Box<dyn Error>> {
    let (doors, matrix) = distances()?;
    let [school, mill] = [0, 3].map(|index| doors[index].point);
    let bridge = taut::Point::new(500_110.0, 5_400_082.0);
    let by_the_bridge = school.distance(bridge) + bridge.distance(mill);
    assert!((0.95..1.15).contains(&(matrix.distance(0, 3)? / by_the_bridge)));
    assert!(matrix.as_slice().iter().all(|distance| distance.is_finite()));
    Ok(())
}
