//! Checks on the reference itself.

use taut::Error;

use crate::cases::{self, Case, for_all};
use crate::reference::Map;

/// The reference has separate rules for points and discs, and each is a witness for the other.
#[test]
fn a_point_is_the_limit_of_a_small_disc() {
    for_all(100, cases::lattice, |case| {
        let map = Map::new(&case.scene);
        let mut point = Case { radius: 0.0, ..case.clone() };
        point.places.retain(|&place| map.is_free(place, 1e-3));
        let disc = Case { radius: 1e-6, ..point.clone() };
        for (point, disc) in point.expected().into_iter().zip(disc.expected()) {
            let agree = match (&point, &disc) {
                (Ok(point), Ok(disc)) => (-1e-9..1e-4).contains(&(disc - point)),
                (Err(Error::Unreachable), Err(Error::Unreachable)) => true,
                _ => false,
            };
            ensure!(agree, "{point:?} for a point, but {disc:?} for a disc");
        }
        Ok(())
    });
}
