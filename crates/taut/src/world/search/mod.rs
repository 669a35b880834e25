//! A* over the graph of tangents. Every kind of query runs the one loop in [`flood`].

mod crowd;
mod enclosures;
mod expand;
mod explored;
mod flood;
mod follow;
mod hunt;
mod journey;
mod lookup;
mod marks;
mod queue;
mod rescue;
mod reused;
mod route;
mod shore;
mod survey;

pub(crate) use enclosures::Enclosures;
pub(crate) use explored::Explored;
pub(crate) use flood::{Flood, Status};
pub(crate) use hunt::{Hunt, Memory};
pub(crate) use journey::{Journey, closest_free};
pub(crate) use lookup::{Arrival, Berth};
pub(crate) use reused::{Reused, Shelf};

use super::graph::{Layer, Outlook};
use super::scene::Scene;
use crate::Bounds;

/// What a search works with, apart from its own state.
pub(crate) struct Context<'a> {
    pub scene: &'a Scene,
    pub layer: Option<&'a Layer>,
    /// The box around the moving obstacles, which is infinitely far if there are none.
    pub movers: Bounds,
    pub scratch: &'a mut Scratch,
}

/// Memory that holds nothing between the steps of a search.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub outlook: Outlook,
    cuts: Vec<f64>,
}

impl Context<'_> {
    pub fn with<R>(
        scene: &Scene,
        layer: Option<&Layer>,
        work: impl FnOnce(&mut Context<'_>) -> R,
    ) -> R {
        thread_local!(static SCRATCH: Shelf<Scratch> = const { Shelf::new(None) });
        let movers = scene.moving.tree.bounds().unwrap_or(Bounds::EMPTY);
        work(&mut Context { scene, layer, movers, scratch: &mut Reused::from(&SCRATCH) })
    }
}
