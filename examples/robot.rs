//! A round robot on a ROS map plans a route in metres, finds a door shut, and plans again.
//!
//! ```sh
//! cargo run --release --example robot
//! ```

use std::error::Error;

use taut::{Obstacle, Path, Query};
use taut_formats::{Map, MapExt};

const MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/office.yaml");
const RADIUS: f64 = 0.25;
const DOCK: [f64; 2] = [-3.0, -1.5];
const PRINTER: [f64; 2] = [3.0, -1.5];

/// The first plan, and the one from where the robot stood when it saw the shut door.
fn drive() -> Result<[Path; 2], Box<dyn Error>> {
    // The occupied and unknown cells become polygons in the map's frame.
    let mut world = Map::open(MAP)?.into_world()?;
    let plan = world.find(Query::new(DOCK, PRINTER).radius(RADIUS))?;

    let ahead = plan.after(1.5);
    let seen_by_laser = [[-0.05, -1.2], [0.02, -0.9], [0.0, -0.6], [-0.03, -0.3]];
    world.insert(Obstacle::convex_hull(seen_by_laser)?);

    let detour = match world.obstruction(&ahead) {
        Some(_) => world.find(Query::new(ahead.start(), PRINTER).radius(RADIUS))?,
        None => ahead,
    };
    Ok([plan, detour])
}

fn main() -> Result<(), Box<dyn Error>> {
    let [plan, detour] = drive()?;
    println!("planned {:.2} m from the dock to the printer", plan.length());
    println!("the door is shut; the way round is {:.2} m:", detour.length());
    // A pose every metre, as a controller would take them.
    for metre in 0..=detour.length().ceil() as u32 {
        let (at, yaw) = (detour.point_at(metre.into()), detour.heading_at(metre.into()));
        println!("  x {:5.2}  y {:5.2}  yaw {yaw:5.2}", at.x, at.y);
    }
    Ok(())
}

#[test]
fn the_robot_goes_round_by_the_other_door() -> Result<(), Box<dyn Error>> {
    let [plan, detour] = drive()?;
    let highest = |path: &Path| path.points().iter().map(|point| point.y).fold(f64::MIN, f64::max);
    assert!(highest(&plan) < 0.0 && highest(&detour) > 1.5);
    assert_eq!(detour.end(), PRINTER.into());
    Ok(())
}
