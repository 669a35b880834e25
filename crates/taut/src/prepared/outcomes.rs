//! A query's options, applied to distances as the ordinary search applies them.

use crate::Error;
use crate::grid::with_rounding;

/// The index of the goal with the shortest path, the first of equals. Blocked goals and those that
/// are cut off are passed over unless all are.
pub(super) fn nearest_goal(
    distances: impl Iterator<Item = Result<f64, Error>>,
) -> Result<usize, Error> {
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
pub(super) fn within_limit<P>(
    outcome: Result<P, Error>,
    limit: f64,
    length: impl FnOnce(&P) -> f64,
) -> Result<P, Error> {
    match outcome {
        Ok(path) if length(&path) <= with_rounding(limit) => Ok(path),
        Ok(_) => Err(Error::TooLong),
        Err(Error::Unreachable) if limit.is_finite() => Err(Error::TooLong),
        Err(error) => Err(error),
    }
}
