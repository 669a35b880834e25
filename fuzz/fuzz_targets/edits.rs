//! Edits and queries on a small lattice, where contacts are exact, against the brute-force
//! reference. A failure prints the scene in the form that `crates/taut/tests/world/finds.txt` takes.

#![no_main]

#[allow(unused)]
#[path = "../../crates/taut/tests/world/cases/mod.rs"]
mod cases;
#[allow(unused)]
#[path = "../../crates/taut/tests/world/reference/mod.rs"]
mod reference;

use cases::{Case, curves, describe, length, same_outcome};
use libfuzzer_sys::arbitrary::{Result, Unstructured};
use reference::Map;
use taut::{Obstacle, Point, World};

/// The reference takes time in the cube of the vertices, so these keep a run short.
const MAX_OBSTACLES: usize = 8;
const MAX_STEPS: usize = 24;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut input, mut world) = (Unstructured::new(data), World::new());
    for _ in 0..MAX_STEPS {
        if input.is_empty() || step(&mut input, &mut world).is_err() {
            break;
        }
    }
});

fn step(input: &mut Unstructured<'_>, world: &mut World) -> Result<()> {
    let ids: Vec<_> = world.ids().collect();
    match input.int_in_range(0..=11)? {
        0..=3 if ids.len() < MAX_OBSTACLES => drop(world.insert(obstacle(input)?)),
        4..=5 => {
            let by = point(input, 1.0)? - Point::new(3.0, 3.0);
            world.translate(*input.choose(&ids)?, by).unwrap();
        }
        6 => drop(world.remove(*input.choose(&ids)?).unwrap()),
        7 => drop(world.replace(*input.choose(&ids)?, obstacle(input)?).unwrap()),
        8 => {
            let polygons = (0..input.int_in_range(0..=3)?).map(|_| polygon(input));
            world.set_boundary(polygons.collect::<Result<Vec<_>>>()?).unwrap();
        }
        9 => world.set_cache_limit(*input.choose(&[0, 3_000, usize::MAX])?),
        _ => {
            let radius = *input.choose(&[0.0, 0.0, 0.0, 0.25, 0.5, 1.0, 0.5f64.sqrt()])?;
            let places = (0..3).map(|_| point(input, 0.5)).collect::<Result<_>>()?;
            ask(world, &Case { scene: cases::scene(world), radius, places, seed: 0 });
        }
    }
    Ok(())
}

fn ask(world: &World, case: &Case) {
    let map = Map::new(&case.scene);
    for ((from, to), expected) in case.pairs().zip(case.expected()) {
        let found = world.find(case.query(from, to));
        let is_clear = found.iter().all(|path| {
            map.allows(&curves(path.pieces()), case.radius) && world.obstruction(path).is_none()
        });
        let is_right = is_clear && same_outcome(&length(found.clone()), &expected);
        assert!(is_right, "{from} to {to}: not {expected:?}, but {found:?}\n{}", describe(case));
    }
}

/// A multiple of the step from 0 to 7, both ways.
fn point(input: &mut Unstructured<'_>, step: f64) -> Result<Point> {
    let byte: u8 = input.arbitrary()?;
    Ok(Point::from([byte / 16, byte % 16].map(|count| f64::from(count) * step % 8.0)))
}

fn points(input: &mut Unstructured<'_>) -> Result<Vec<Point>> {
    (0..input.int_in_range(1..=6)?).map(|_| point(input, 1.0)).collect()
}

fn polygon(input: &mut Unstructured<'_>) -> Result<Obstacle> {
    let polygon = match input.int_in_range(0..=3)? {
        0..=1 => Obstacle::rectangle(point(input, 1.0)?, point(input, 1.0)?),
        2 => Obstacle::polygon(points(input)?),
        _ => Obstacle::from_rings([points(input)?, points(input)?]),
    };
    Ok(polygon.unwrap())
}

fn obstacle(input: &mut Unstructured<'_>) -> Result<Obstacle> {
    Ok(match input.int_in_range(0..=2)? {
        0 => polygon(input)?,
        1 => Obstacle::wall(points(input)?).unwrap(),
        _ => {
            let radius = f64::from(input.int_in_range(0..=5_u8)?) * 0.5;
            Obstacle::circle(point(input, 0.5)?, radius).unwrap()
        }
    })
}
