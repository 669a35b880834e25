//! A* over the graph of tangents. Every kind of query runs the one loop in [`flood`].

mod enclosures;
mod expand;
mod explored;
mod flood;
mod hunt;
mod lookup;
mod marks;
mod queue;
mod route;

use std::cell::Cell;

pub(crate) use enclosures::Enclosures;
pub(crate) use explored::Explored;
pub(crate) use flood::{Flood, Status};
pub(crate) use hunt::{Hunt, Memory};
pub(crate) use lookup::Arrival;

use super::graph::{Layer, Outlook};
use super::scene::Scene;

/// What a search works with, apart from its own state.
pub(crate) struct Context<'a> {
    pub scene: &'a Scene,
    pub layer: Option<&'a Layer>,
    pub scratch: &'a mut Scratch,
}

/// Memory that holds nothing between the steps of a search.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub outlook: Outlook,
    cuts: Vec<f64>,
    arrivals: Vec<Arrival>,
}

/// Lends out a thread's own value, so that its memory serves one call after another.
pub(crate) fn with_reused<T: Default, R>(
    store: &'static std::thread::LocalKey<Cell<Option<Box<T>>>>,
    work: impl FnOnce(&mut T) -> R,
) -> R {
    let mut value = store.try_with(Cell::take).ok().flatten().unwrap_or_default();
    let result = work(&mut value);
    let _ = store.try_with(|store| store.set(Some(value)));
    result
}

impl Context<'_> {
    pub fn with<R>(
        scene: &Scene,
        layer: Option<&Layer>,
        work: impl FnOnce(&mut Context<'_>) -> R,
    ) -> R {
        thread_local!(static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) });
        with_reused(&SCRATCH, |scratch| work(&mut Context { scene, layer, scratch }))
    }
}
