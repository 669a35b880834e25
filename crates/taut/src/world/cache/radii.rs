//! Which radii share their cached edges.

use std::collections::VecDeque;

use crate::geometry::{max, min};

/// Radii within this factor of a query's may share a band with it. Most edges are clear for all.
const NEIGHBOURHOOD: f64 = 1.25;
/// How many different radii in a neighbourhood make a band. Fewer are likely to be a game's few
/// sizes of agent, each of which is faster with a cache of its own.
const RADII_PER_BAND: usize = 8;
/// The factor by which a band reaches past the radii that made it, for those yet to come.
const HEADROOM: f64 = 1.1;
/// How many queries without a band are remembered.
const MOST_REMEMBERED: usize = 256;

/// The radii from one to another, which may be the same. The widest is under twice the least.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Band {
    pub least: f64,
    pub widest: f64,
}

impl Band {
    pub fn contains(self, radius: f64) -> bool {
        self.least <= radius && radius <= self.widest
    }

    /// Whether it is for one radius, so that its edges need no adjusting.
    #[inline]
    pub fn is_exact(self) -> bool {
        self.least == self.widest
    }
}

/// The radii of the latest queries that had no band, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct RecentRadii(VecDeque<f64>);

impl RecentRadii {
    /// Counts a query. Proposes a band for it once over `patience` earlier ones would have used it.
    pub fn propose(&mut self, radius: f64, patience: usize) -> Option<Band> {
        if self.0.len() == MOST_REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back(radius);
        let is_near = |other: &&f64| max(radius, **other) <= NEIGHBOURHOOD * min(radius, **other);
        let repeats = self.0.iter().filter(|&&other| other == radius).count();
        let near = self.0.iter().filter(is_near);
        let patience = patience.min(MOST_REMEMBERED / 4);
        let band = if repeats > 1 + patience {
            Band { least: radius, widest: radius }
        } else if near.clone().count() - repeats + 1 >= RADII_PER_BAND + 4 * patience {
            let least = near.clone().copied().fold(radius, min) / HEADROOM;
            Band { least, widest: near.copied().fold(radius, max) * HEADROOM }
        } else {
            return None;
        };
        debug_assert!(band.contains(radius) && band.widest <= 2.0 * band.least);
        self.0.retain(|&other| !band.contains(other));
        Some(band)
    }
}
