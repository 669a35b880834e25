//! polyanya, set up as its documentation shows.

use std::hint::black_box;

use anyhow::{Context, Result};
use glam::Vec2;
use polyanya::{Mesh, PolyanyaFile, Triangulation};
use taut::{Point, Shape, World};
use taut_formats::QueryRow;

use crate::bench::{corpus, timed};

fn vec2(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

/// The mean time of some queries, and the length of each path that was found.
pub struct Run {
    pub mean_micros: f64,
    lengths: Vec<Option<f32>>,
}

impl Run {
    fn of(rows: &[QueryRow], find: impl Fn(&QueryRow) -> Option<polyanya::Path>) -> Self {
        let (micros, lengths) =
            timed(|| rows.iter().map(|row| Some(black_box(find(row))?.length)).collect());
        Self { mean_micros: micros / rows.len() as f64, lengths }
    }

    /// How many lengths are within 0.01% of the expected ones, which leaves room for `f32`.
    pub fn agreement(&self, rows: &[QueryRow]) -> String {
        let agrees = |(row, length): &(&QueryRow, &Option<f32>)| match (
            row.expected.and_then(|expected| expected.length()),
            length,
        ) {
            (Some(expected), Some(length)) => {
                (f64::from(*length) - expected).abs() <= 1e-4 * expected
            }
            (expected, length) => expected.is_none() && length.is_none(),
        };
        format!("{} of {}", rows.iter().zip(&self.lengths).filter(agrees).count(), rows.len())
    }
}

/// Triangulates a world of simple polygons afresh for each query, inside a rectangle around all.
pub fn rebuilding(world: &World, rows: &[QueryRow]) -> Result<Run> {
    let mut outlines: Vec<Vec<Vec2>> = Vec::new();
    for id in world.ids() {
        if let Shape::Polygon(rings) = world.obstacle(id)?.shape() {
            outlines.extend(rings.map(|ring| ring.iter().copied().map(vec2).collect()));
        }
    }
    let ends = taut::Bounds::around(rows.iter().flat_map(|row| [row.from, row.to]))
        .context("no queries")?;
    let all = world.bounds().map_or(ends, |bounds| bounds.union(ends));
    let all = all.grown(0.05 * all.width());
    let (min, max) = (vec2(all.min), vec2(all.max));
    let frame = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];

    Ok(Run::of(rows, |row| {
        let mut triangulation = Triangulation::from_outer_edges(&frame);
        triangulation.add_obstacles(outlines.iter().map(|outline| outline.iter().copied()));
        if let Some(radius) = row.radius.filter(|radius| *radius > 0.0) {
            triangulation.set_agent_radius(radius as f32);
        }
        triangulation.as_navmesh().path(vec2(row.from), vec2(row.to))
    }))
}

/// A mesh of the corpus, merged and baked.
pub struct Baked(Mesh);

impl Baked {
    pub fn open(file: &str) -> Result<Self> {
        let mut mesh = Mesh::try_from(PolyanyaFile::from_bytes(&std::fs::read(corpus(file)?)?))?;
        while mesh.merge_polygons() {}
        mesh.bake();
        Ok(Self(mesh))
    }

    pub fn run(&self, rows: &[QueryRow]) -> Run {
        Run::of(rows, |row| self.0.path(vec2(row.from), vec2(row.to)))
    }
}
