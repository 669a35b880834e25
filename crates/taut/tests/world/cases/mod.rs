//! Random cases, their translation into the engine's types, and a runner that shrinks failures.

#[macro_use]
mod run;
mod draw;
mod edit;
mod generate;
mod similarity;
mod text;

pub use edit::Editor;
pub use generate::{afar, cliff, cusps, lattice, maze, random, rounded, small, town, warren, wild};
pub use run::{Verdict, for_all};
pub use similarity::Similarity;
pub use text::{describe, parse};

use taut::{Error, Obstacle, Path, Piece, Point, Query, Shape, World};

use crate::reference::{Curve, Graph, Map, Rings, Scene, Solid};

/// A scene, an agent and some places to go between.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pub scene: Scene,
    pub radius: f64,
    pub places: Vec<Point>,
    /// For a property's own choices, which then stay the same while the case shrinks.
    pub seed: u64,
}

impl Case {
    pub fn world(&self) -> World {
        let mut world: World = self.scene.solids.iter().map(obstacle).collect();
        let boundary = self.scene.boundary.iter().map(|rings| Obstacle::from_rings(rings).unwrap());
        world.set_boundary(boundary).unwrap();
        world
    }

    /// The case with each point moved, and each radius scaled.
    pub fn mapped(&self, map: impl Fn(Point) -> Point, scale: f64) -> Self {
        let points = |points: &Vec<Point>| points.iter().map(|&point| map(point)).collect();
        let rings = |rings: &Rings| rings.iter().map(points).collect();
        let solids = self.scene.solids.iter().map(|solid| match solid {
            Solid::Polygon(plain) => Solid::Polygon(rings(plain)),
            Solid::Wall(plain) => Solid::Wall(points(plain)),
            Solid::Circle(center, radius) => Solid::Circle(map(*center), radius * scale),
        });
        let boundary = self.scene.boundary.iter().map(rings).collect();
        let scene = Scene { solids: solids.collect(), boundary };
        Self { scene, radius: self.radius * scale, places: points(&self.places), seed: self.seed }
    }

    pub fn query(&self, from: Point, to: Point) -> Query {
        Query::new(from, to).radius(self.radius)
    }

    /// Every ordered pair of places, row after row.
    pub fn pairs(&self) -> impl Iterator<Item = (Point, Point)> {
        self.places.iter().flat_map(|&from| self.places.iter().map(move |&to| (from, to)))
    }

    /// The reference's outcome for each of the pairs.
    pub fn expected(&self) -> Vec<Result<f64, Error>> {
        let graph = Graph::new(&Map::new(&self.scene), self.radius, &self.places);
        (0..self.places.len()).flat_map(|from| graph.distances_from(from)).collect()
    }

    /// The engine's path for each pair that has one.
    pub fn paths(&self, world: &World) -> Vec<Path> {
        self.pairs().filter_map(|(from, to)| world.find(self.query(from, to)).ok()).collect()
    }
}

pub fn obstacle(solid: &Solid) -> Obstacle {
    match solid {
        Solid::Polygon(rings) => Obstacle::from_rings(rings),
        Solid::Wall(points) => Obstacle::wall(points),
        Solid::Circle(center, radius) => Obstacle::circle(center, *radius),
    }
    .unwrap()
}

pub fn solid(obstacle: &Obstacle) -> Solid {
    match obstacle.shape() {
        Shape::Polygon(rings) => Solid::Polygon(rings.map(<[Point]>::to_vec).collect()),
        Shape::Wall(points) => Solid::Wall(points.to_vec()),
        Shape::Circle { center, radius } => Solid::Circle(center, radius),
        _ => unreachable!("the reference knows every shape"),
    }
}

/// A world as it now stands.
pub fn scene(world: &World) -> Scene {
    let solids = world.ids().map(|id| solid(&world.placed(id).unwrap())).collect();
    let rings = |polygon| match solid(polygon) {
        Solid::Polygon(rings) => rings,
        other => unreachable!("{other:?} in a boundary"),
    };
    Scene { solids, boundary: world.boundary().iter().map(rings).collect() }
}

pub fn curve(piece: &Piece) -> Curve {
    match piece {
        Piece::Arc(arc) => Curve::Arc {
            center: arc.center(),
            radius: arc.radius(),
            start: arc.start_angle(),
            sweep: arc.sweep(),
        },
        _ => Curve::Line(piece.start(), piece.end()),
    }
}

pub fn curves(pieces: &[Piece]) -> Vec<Curve> {
    pieces.iter().map(curve).collect()
}

pub fn length(outcome: Result<Path, Error>) -> Result<f64, Error> {
    outcome.map(|path| path.length())
}

/// Equal as the rules ask of lengths, in a scene near the origin.
pub fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(1.0)
}

pub fn same_outcome(a: &Result<f64, Error>, b: &Result<f64, Error>) -> bool {
    match (a, b) {
        (Ok(a), Ok(b)) => close(*a, *b),
        _ => a == b,
    }
}
