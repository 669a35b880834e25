//! Scenes that are dense in whatever goes wrong.

use std::f64::consts::TAU;

use taut::Point;
use taut_scenes::Rng;

use super::Case;
use super::draw::{Draw, PLACES, corners};
use super::similarity::HORIZON;
use crate::reference::{Scene, Solid};

/// A few shapes on whole numbers, so that contacts and fits are exact and frequent.
pub fn lattice(rng: &mut Rng) -> Case {
    let size = 3 + rng.below(8);
    let count = 1 + rng.below(size + 2);
    Draw { rng, size: size as f64, on_lattice: true }.case(count)
}

/// A few shapes in general position.
pub fn random(rng: &mut Rng) -> Case {
    let count = 1 + rng.below(10);
    Draw { rng, size: 10.0, on_lattice: false }.case(count)
}

/// Circles that are tangent to each other and to edges, with places in the cusps between them.
pub fn cusps(rng: &mut Rng) -> Case {
    let (size, count) = (3 + rng.below(3), rng.below(4));
    let mut draw = Draw { rng, size: size as f64, on_lattice: true };
    let mut case = draw.case(1 + count);
    case.radius = [0.0, 0.0, 0.0, 0.25, 0.5][draw.rng.below(5)];
    for index in 0..2 + draw.rng.below(3) {
        let radius = [0.5, 0.5, 1.0, 1.0, 1.5, 2.0][draw.rng.below(6)];
        let contact = draw.point(0.0, draw.size, 1.0);
        let normal = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][draw.rng.below(4)];
        let center = contact + Point::from(normal) * radius;
        case.scene.solids.push(Solid::Circle(center, radius - case.radius));
        case.places[index] = contact;
    }
    case
}

/// A lattice along the edge of something vast, which a [`Similarity`](super::Similarity) makes
/// vaster. Contacts with that edge are then much less exact than their own coordinates.
pub fn cliff(rng: &mut Rng) -> Case {
    let mut case = if rng.chance(0.7) { lattice(rng) } else { cusps(rng) };
    let level = rng.below(3) as f64;
    let side = |y: f64| vec![corners(Point::new(-HORIZON, level), Point::new(HORIZON, y))];
    case.scene.boundary.clear();
    match rng.chance(0.5) {
        true => case.scene.boundary.push(side(HORIZON)),
        false => case.scene.solids.push(Solid::Polygon(side(-HORIZON))),
    }
    for place in case.places.iter_mut().filter(|_| rng.chance(0.4)) {
        place.y = level + case.radius;
    }
    case
}

/// A lattice with one place far away. Pieces from there are less exact than the contacts at their ends.
pub fn afar(rng: &mut Rng) -> Case {
    let mut case = if rng.chance(0.7) { lattice(rng) } else { cusps(rng) };
    case.scene.boundary.clear();
    let (distance, angle) = (10f64.powf(rng.between(1.5, 3.5)), rng.between(0.0, TAU));
    let mut far = Point::new(angle.cos(), angle.sin()) * distance;
    if rng.chance(0.5) {
        // In line with rows of the lattice, so that the long pieces graze things.
        let step = Point::new((2.0 * angle.cos()).round(), (2.0 * angle.sin()).round());
        far = case.places[0] + step * (0.5 * distance).round();
    }
    if rng.chance(0.5) {
        let mut near_it = || Point::new(rng.below(5) as f64 - 2.0, rng.below(5) as f64 - 2.0) + far;
        case.scene.solids.push(Solid::Wall(vec![near_it(), near_it()]));
    }
    *case.places.last_mut().unwrap() = far;
    case
}

/// Finely drawn curves, long walls and specks, for an agent of any size.
pub fn rounded(rng: &mut Rng) -> Case {
    let count = 1 + rng.below(3);
    let mut draw = Draw { rng, size: 12.0, on_lattice: false };
    let solids = (0..1 + count).map(|_| draw.curvy_solid()).collect();
    let scene = Scene { solids, boundary: Vec::new() };
    let radius = [0.0, 10f64.powf(draw.rng.between(-4.0, 0.5))][draw.rng.below(3).min(1)];
    let places = (0..PLACES).map(|_| draw.place(&scene, radius)).collect();
    Case { scene, radius, places, seed: draw.rng.bits() }
}

/// Any of the above.
pub fn small(rng: &mut Rng) -> Case {
    match rng.below(20) {
        0..=10 => lattice(rng),
        11..=13 => cusps(rng),
        14..=18 => random(rng),
        _ => rounded(rng),
    }
}

/// Enough shapes for a deep index, and for most of them to be hidden from any one place.
pub fn town(rng: &mut Rng) -> Case {
    let (size, on_lattice) = (16 + rng.below(14), rng.chance(0.7));
    let count = size * size / (8 + rng.below(8));
    Draw { rng, size: size as f64, on_lattice }.case(count)
}

/// Small rooms and passages, with many dead ends and some parts sealed off.
pub fn warren(rng: &mut Rng) -> Case {
    let (size, density) = (12 + rng.below(14), rng.between(0.3, 0.5));
    let (crookedness, is_divided) = ([0.0, 0.25][rng.below(2)], rng.chance(0.5));
    let mut post = |index: usize| {
        let at = [index % (size + 1), index / (size + 1)].map(|count| count as f64);
        let is_inner = |at: f64| 0.0 < at && at < size as f64;
        Point::from(
            at.map(|at| if is_inner(at) { at + crookedness * rng.between(-1.0, 1.0) } else { at }),
        )
    };
    let posts: Vec<_> = (0..(size + 1).pow(2)).map(&mut post).collect();
    let mut solids = Vec::new();
    for (x, y) in (0..size).flat_map(|x| (0..size).map(move |y| (x, y))) {
        let first = y * (size + 1) + x;
        for (second, is_divider) in
            [(first + 1, is_divided && y == size / 2), (first + size + 1, false)]
        {
            if is_divider || rng.chance(density) {
                solids.push(Solid::Wall(vec![posts[first], posts[second]]));
            }
        }
    }
    let boundary = vec![vec![corners(posts[0], posts[posts.len() - 1])]];
    let radius = [0.0, 0.0, 0.1, 0.25][rng.below(4)];
    Case { scene: Scene { solids, boundary }, radius, places: Vec::new(), seed: rng.bits() }
}

/// A maze of blocks with a few loops, and a place at each end.
pub fn maze(rng: &mut Rng) -> Case {
    let size = 15 + 2 * rng.below(4);
    let cells = taut_scenes::maze(size, size, rng.bits());
    let blocked = (0..size * size).filter(|&index| cells.blocked[index] && rng.chance(0.95));
    let solids = blocked.map(|index| {
        let min = Point::new((index % size) as f64, (index / size) as f64);
        Solid::Polygon(vec![corners(min, min + Point::new(1.0, 1.0))])
    });
    let far = Point::new(size as f64, size as f64);
    let scene =
        Scene { solids: solids.collect(), boundary: vec![vec![corners(Point::default(), far)]] };
    let places = vec![Point::new(1.5, 1.5), far - Point::new(1.5, 1.5)];
    Case { scene, radius: [0.0, 0.1][rng.below(2)], places, seed: rng.bits() }
}

/// Numbers of every magnitude at once, for which the reference has no answer.
pub fn wild(rng: &mut Rng) -> Case {
    const SIZES: [f64; 11] =
        [0.0, 5e-324, 1e-300, 1e-160, 1e-17, 1e-15, 1.0, 1.0 + 1e-15, 2.0, 1e6, 5e11];
    let size = |rng: &mut Rng| SIZES[rng.below(SIZES.len())];
    let signed = |rng: &mut Rng| size(rng) * [1.0, -1.0][rng.below(2)];
    let point = |rng: &mut Rng| Point::new(signed(rng), signed(rng));
    let mut scene = Scene::default();
    for _ in 0..1 + rng.below(5) {
        let points: Vec<_> = (0..1 + rng.below(5)).map(|_| point(rng)).collect();
        match rng.below(10) {
            0..=2 => scene.solids.push(Solid::Polygon(vec![points])),
            3..=5 => scene.solids.push(Solid::Wall(points)),
            6..=8 => scene.solids.push(Solid::Circle(points[0], size(rng))),
            _ => scene.boundary.push(vec![points]),
        }
    }
    let radius = if rng.chance(0.4) { 0.0 } else { size(rng) };
    Case { scene, radius, places: vec![point(rng), point(rng)], seed: rng.bits() }
}
