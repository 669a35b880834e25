//! Maps that stand still, indexed once so that a query takes microseconds.
//!
//! A world or a grid becomes a graph of the places where paths turn, and the graph gets hub labels.
//! A query joins its two ends to the graph and compares their labels.

mod grid;
mod index;
mod lists;
mod memory;
mod preparation;
mod work;
mod world;

pub use grid::PreparedGrid;
pub use preparation::Preparation;
pub use world::PreparedWorld;

use crate::Error;

/// The index of the goal with the shortest path, the first of equals. Blocked goals and those that
/// are cut off are passed over unless all are.
fn nearest_goal(distances: impl Iterator<Item = Result<f64, Error>>) -> Result<usize, Error> {
    let mut best = Err(Error::GoalBlocked);
    for (index, distance) in distances.enumerate() {
        match (distance, &best) {
            (Ok(distance), Ok((_, least))) if distance >= *least => {}
            (Ok(distance), _) => best = Ok((index, distance)),
            (Err(Error::Unreachable), Err(_)) => best = Err(Error::Unreachable),
            (Err(Error::Unreachable | Error::GoalBlocked), _) => {}
            (Err(error), _) => return Err(error),
        }
    }
    best.map(|(index, _)| index)
}

/// Applies a limit on length as the ordinary search does, for which a goal that is cut off is too
/// far as well.
fn within_limit<P>(
    outcome: Result<P, Error>,
    limit: f64,
    length: impl FnOnce(&P) -> f64,
) -> Result<P, Error> {
    match outcome {
        Ok(path) if length(&path) <= limit * (1.0 + 1e-12) => Ok(path),
        Ok(_) => Err(Error::TooLong),
        Err(Error::Unreachable) if limit.is_finite() => Err(Error::TooLong),
        Err(error) => Err(error),
    }
}

/// What a function makes of each item, on all cores with the `parallel` feature. `stop` is asked
/// before each.
fn map_all<T: Sync, R: Send>(
    items: &[T],
    stop: &(impl Fn() -> bool + Sync),
    make: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>, Error> {
    #[cfg(feature = "parallel")]
    use rayon::prelude::*;
    #[cfg(feature = "parallel")]
    let items = items.par_iter();
    #[cfg(not(feature = "parallel"))]
    let items = items.iter();
    items.map(|item| if stop() { Err(Error::Cancelled) } else { Ok(make(item)) }).collect()
}
