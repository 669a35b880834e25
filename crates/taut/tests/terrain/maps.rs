//! Seeded maps of 100 by 100.

use std::f64::consts::TAU;

use taut::grid::Grid;
use taut::{Obstacle, Point, Terrain, World};
use taut_scenes::Rng;

pub fn point(rng: &mut Rng) -> Point {
    Point::new(rng.between(1.0, 99.0), rng.between(1.0, 99.0))
}

fn direction(angle: f64) -> Point {
    Point::new(angle.cos(), angle.sin())
}

/// A polygon round a random point, which is often not convex.
fn blob(rng: &mut Rng, size: f64) -> Obstacle {
    let (center, count) = (point(rng), 3 + rng.below(3));
    let vertex = |index| {
        let angle = (index as f64 + rng.between(0.0, 0.8)) * TAU / count as f64;
        center + direction(angle) * rng.between(0.3 * size, size)
    };
    Obstacle::polygon((0..count).map(vertex)).unwrap()
}

/// A long and narrow strip.
fn strip(rng: &mut Rng) -> Obstacle {
    let (center, angle) = (point(rng), rng.between(0.0, TAU));
    let along = direction(angle) * rng.between(20.0, 60.0);
    let across = direction(angle + TAU / 4.0) * rng.between(0.2, 1.3).powi(3);
    let corners = [along + across, across - along, -along - across, along - across];
    Obstacle::polygon(corners.map(|corner| center + corner)).unwrap()
}

/// Patches, roads and rivers that overlap, among polygons. With `is_mixed`, walls and circles too.
pub fn countryside(rng: &mut Rng, size: usize, is_mixed: bool) -> World {
    let mut world = World::new();
    world.set_boundary([Obstacle::rectangle([0.0, 0.0], [100.0, 100.0]).unwrap()]).unwrap();
    for _ in 0..2 * size {
        let obstacle = match rng.below(if is_mixed { 4 } else { 1 }) {
            1 => Obstacle::circle(point(rng), rng.between(0.5, 8.0)).unwrap(),
            2 => {
                let start = point(rng);
                let step = |_| start + direction(rng.between(0.0, TAU)) * 12.0;
                Obstacle::wall([0, 1, 2].map(step)).unwrap()
            }
            _ => blob(rng, 12.0),
        };
        world.insert(obstacle);
    }
    for _ in 0..size {
        let cost = [0.7, 1.2, 1.5, 2.0, 4.0, 10.0][rng.below(6)];
        world.insert_terrain(Terrain::new(blob(rng, 35.0), cost).unwrap());
        let cost = [0.2, 0.5, 3.0, 30.0][rng.below(4)];
        world.insert_terrain(Terrain::new(strip(rng), cost).unwrap());
    }
    world
}

/// A grid with a random cost in each cell, and some cells blocked.
pub fn noise(rng: &mut Rng, side: usize) -> Grid {
    let costs = [1.0, 1.0, 1.5, 2.0, 3.0, 4.0, 0.5, f64::INFINITY];
    let costs = Vec::from_iter((0..side * side).map(|_| costs[rng.below(costs.len())]));
    Grid::from_costs(side, side, &costs).unwrap()
}
