//! Lines that the library works out for the part of the world that is in view.

use std::time::Duration;

use taut::{Bounds, Error, Piece, World};
use web_time::Instant;

use crate::stage::Stage;
use crate::tracker::SLICE;

pub struct Overlay {
    compute: fn(&World, f64) -> Result<Vec<Piece>, Error>,
    /// With more than this in view, the lines would be a blur and take too long.
    max_vertices: usize,
    /// The area and the radius that the pieces are right for.
    valid: Option<(Bounds, f64)>,
    pieces: Option<Vec<Piece>>,
    cost: Duration,
}

impl Overlay {
    pub fn margins() -> Self {
        Self::new(World::inflated_outlines, 40_000)
    }

    pub fn graph() -> Self {
        Self::new(World::tangent_graph, 6_000)
    }

    fn new(compute: fn(&World, f64) -> Result<Vec<Piece>, Error>, max_vertices: usize) -> Self {
        Self { compute, max_vertices, valid: None, pieces: Some(Vec::new()), cost: Duration::ZERO }
    }

    pub fn invalidate(&mut self) {
        self.valid = None;
    }

    pub fn has_too_much_in_view(&self) -> bool {
        self.pieces.is_none()
    }

    /// The lines, and whether they are up to date. Slow ones wait until the user lets go.
    pub fn pieces(
        &mut self,
        stage: &Stage,
        view: Bounds,
        radius: f64,
        is_busy: bool,
    ) -> (&[Piece], bool) {
        let area = view.grown(0.15 * view.width());
        let holds = |(old, old_radius): (Bounds, f64)| {
            let is_zoomed_in = area.width() < 0.7 * old.width() && self.pieces.is_none();
            old_radius == radius && old.union(view) == old && !is_zoomed_in
        };
        let mut is_current = self.valid.is_some_and(holds);
        if !is_current && (!is_busy || self.cost < SLICE) {
            let clock = Instant::now();
            let excerpt = stage.excerpt(area.grown(2.0 * radius), self.max_vertices);
            self.pieces = excerpt.map(|world| (self.compute)(&world, radius).unwrap_or_default());
            (self.valid, self.cost, is_current) = (Some((area, radius)), clock.elapsed(), true);
        }
        (self.pieces.as_deref().unwrap_or_default(), is_current)
    }
}
