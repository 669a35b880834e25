//! Random shapes and places, on a lattice or in general position.

use std::f64::consts::TAU;

use taut::Point;
use taut_scenes::Rng;

use super::Case;
use crate::reference::{Rings, Scene, Solid, direction};

pub const PLACES: usize = 7;

pub struct Draw<'a> {
    pub rng: &'a mut Rng,
    pub size: f64,
    pub on_lattice: bool,
}

impl Draw<'_> {
    pub fn case(&mut self, count: usize) -> Case {
        let solids = (0..count).map(|_| self.solid()).collect();
        let scene = Scene { solids, boundary: self.boundary() };
        let radius = self.radius();
        let places = (0..PLACES).map(|_| self.place(&scene, radius)).collect();
        Case { scene, radius, places, seed: self.rng.bits() }
    }

    fn radius(&mut self) -> f64 {
        // The last two fit exactly between corners that are a diagonal or a knight's move apart.
        let exact = [0.125, 0.25, 0.5, 0.5, 0.5, 1.0, 0.5f64.sqrt(), 1.25f64.sqrt()];
        match self.rng.chance(0.5) {
            true => 0.0,
            false if self.on_lattice => exact[self.rng.below(exact.len())],
            false => self.rng.between(0.1, 1.0).powi(2),
        }
    }

    /// Mostly where the agent fits, and often where it only just does.
    pub fn place(&mut self, scene: &Scene, radius: f64) -> Point {
        let mut place = Point::default();
        for _ in 0..4 {
            place = self.point(-0.5, self.size + 0.5, 0.5);
            if !self.on_lattice && self.rng.chance(0.3) {
                let curves = scene.solids[self.rng.below(scene.solids.len())].curves();
                let curve = curves[self.rng.below(curves.len())];
                let t = [0.0, self.rng.between(0.1, 0.9)][self.rng.below(2)];
                place = curve.at(t) + direction(curve.heading(t) - TAU / 4.0) * radius;
            }
            let fits = |solid: &Solid| solid.distance_to(place) >= radius - 1e-12;
            if scene.is_open(place) && scene.solids.iter().all(fits) || self.rng.chance(0.1) {
                break;
            }
        }
        place
    }

    pub fn solid(&mut self) -> Solid {
        let at = self.point(0.0, self.size, 1.0);
        match self.rng.below(20) {
            0..=4 => Solid::Polygon(vec![self.rectangle(at, 3.0)]),
            5..=7 => Solid::Polygon(vec![self.scribble(at, 3, 2.0)]),
            8 => Solid::Polygon(vec![self.star(at, 3.0)]),
            9 => Solid::Polygon(self.tangle(at)),
            10 => Solid::Polygon(self.frame(at)),
            11..=15 => {
                let count = [1, 2, 2, 2, 2, 3, 3, 4, 6][self.rng.below(9)];
                Solid::Wall(self.scribble(at, count, 2.0))
            }
            _ => {
                let step = [0.5, 1.0][self.rng.below(2)];
                let largest = [1.0, 1.0, 2.5][self.rng.below(3)];
                Solid::Circle(self.point(0.0, self.size, step), self.number(0.5, largest, 0.5))
            }
        }
    }

    pub fn curvy_solid(&mut self) -> Solid {
        let (at, reach) =
            (self.point(0.0, self.size, 1.0), 10f64.powf(self.rng.between(-2.0, 0.8)));
        let (start, count) = (self.rng.between(0.0, TAU), 8 + self.rng.below(24));
        let spiral = |turns: f64, growth: f64| {
            let shares = (0..count).map(|index| index as f64 / count as f64);
            let vertex =
                |t: f64| at + direction(start + t * turns * TAU) * reach * (1.0 + growth * t);
            shares.map(vertex).collect()
        };
        match self.rng.below(5) {
            0 => Solid::Polygon(vec![spiral(1.0, 0.0)]),
            1 => Solid::Wall(spiral(self.rng.between(0.05, 0.9), 0.0)),
            2 => Solid::Wall(spiral(self.rng.between(1.0, 2.5), -0.9)),
            3 => Solid::Wall(self.scribble(at, 2, 20.0)),
            _ => Solid::Circle(at, reach),
        }
    }

    pub fn boundary(&mut self) -> Vec<Rings> {
        let size = self.size;
        let square = corners(Point::default(), Point::new(size, size));
        let middle = self.point(size / 2.0, size / 2.0 + 1.0, 1.0);
        match self.rng.below(10) {
            0..=3 => Vec::new(),
            4..=5 => vec![vec![square]],
            6 => vec![vec![square, self.scribble(middle, 4, 2.0)]],
            7 => vec![vec![self.star(middle, size.ceil())]],
            8 => self.tiles(),
            _ => (0..2 + self.rng.below(4))
                .map(|_| match self.rng.below(3) {
                    0 => vec![self.scribble(middle, 3, size)],
                    _ => {
                        let corner = self.point(-1.0, size - 2.0, 1.0);
                        vec![self.rectangle(corner, size)]
                    }
                })
                .collect(),
        }
    }

    /// Most of the cells of a coarse grid, some of them halved, as in a navigation mesh.
    fn tiles(&mut self) -> Vec<Rings> {
        let side = (self.size / 4.0).ceil();
        let mut tiles = Vec::new();
        for cell in 0..16 {
            let min = Point::new(f64::from(cell % 4), f64::from(cell / 4)) * side;
            let mut ring = corners(min, min + Point::new(side, side));
            ring.rotate_left(self.rng.below(4));
            let halves = [vec![ring[0], ring[1], ring[2]], vec![ring[0], ring[3], ring[2]]];
            let parts = if self.rng.chance(0.3) { halves.to_vec() } else { vec![ring] };
            tiles
                .extend(parts.into_iter().filter(|_| self.rng.chance(0.85)).map(|ring| vec![ring]));
        }
        tiles
    }

    fn rectangle(&mut self, min: Point, longest: f64) -> Vec<Point> {
        let mut ring = corners(min, min + self.point(1.0, longest, 1.0));
        if self.rng.chance(0.5) {
            ring.reverse();
        }
        match self.rng.below(8) {
            0 => ring.push(ring[0]),
            1 => ring.insert(2, ring[1]),
            2 => ring.insert(1, (ring[0] + ring[1]) * 0.5),
            _ => {}
        }
        ring
    }

    /// A rectangle with a hole, which may touch its shell or stick out of it.
    fn frame(&mut self, middle: Point) -> Rings {
        let (min, max) = (middle - self.point(1.0, 3.0, 1.0), middle + self.point(2.0, 3.0, 1.0));
        let margin = Point::new(1.0, 1.0);
        let hole = match self.rng.chance(0.5) {
            true => corners(min + margin, max - margin),
            false => self.scribble(middle, 4, 2.0),
        };
        vec![corners(min, max), hole]
    }

    /// Rings that cross, double back and may enclose nothing.
    fn tangle(&mut self, at: Point) -> Rings {
        let mut ring = || {
            let count = 1 + self.rng.below(7);
            let mut ring = self.scribble(at, count, 2.0);
            if self.rng.chance(0.4) {
                ring.extend([ring[0], at + self.point(-3.0, 3.0, 1.0)]);
            }
            ring
        };
        let mut rings = vec![ring(), ring()];
        rings.truncate(1 + self.rng.below(2));
        rings
    }

    /// A ring with many corners that goes once around a point.
    fn star(&mut self, center: Point, reach: f64) -> Vec<Point> {
        let count = 5 + self.rng.below(16);
        let nearest = [0.4, 1.0][self.rng.below(2)] * reach;
        let vertex = |index| {
            let angle = TAU * (index as f64 + self.rng.between(0.0, 0.8)) / count as f64;
            let step = direction(angle) * self.rng.between(nearest, reach);
            center + if self.on_lattice { Point::new(step.x.round(), step.y.round()) } else { step }
        };
        (0..count).map(vertex).collect()
    }

    fn scribble(&mut self, around: Point, count: usize, reach: f64) -> Vec<Point> {
        (0..count).map(|_| around + self.point(-reach, reach, 1.0)).collect()
    }

    pub fn point(&mut self, low: f64, high: f64, step: f64) -> Point {
        Point::new(self.number(low, high, step), self.number(low, high, step))
    }

    /// On a lattice, a multiple of the step.
    fn number(&mut self, low: f64, high: f64, step: f64) -> f64 {
        if self.on_lattice {
            let (low, high) = ((low / step).ceil(), (high / step).floor());
            (low + self.rng.below((high - low) as usize + 1) as f64) * step
        } else {
            self.rng.between(low, high)
        }
    }
}

pub fn corners(min: Point, max: Point) -> Vec<Point> {
    vec![min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)]
}
