//! Via points that snap. Each must be joined to the one before it and to the one after.

use std::borrow::Cow;

use taut::{Location, Sort};

use super::places::{Memory, Place, Snapper};
use crate::error::Result;
use crate::frame::each;
use crate::map::Map;
use crate::query::Query;
use crate::travel::Travel;

/// A way through one place of each end so far: its total move, and its last place.
struct Way {
    total: f64,
    place: Place,
    /// The index of the way to the end before.
    before: usize,
}

impl Map {
    /// A query with its via points at the places of the least total move, of all its ends, that a
    /// route joins in the given order. If there are none it stays as it is, and its searches tell why.
    pub(crate) fn with_via_snapped<'a>(
        &self,
        query: &'a Query,
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<Cow<'a, Query>> {
        if query.travel.snap.is_none() {
            return Ok(Cow::Borrowed(query));
        }
        let router = self.router(query.travel.clone())?;
        each(&query.via, "via point", |point| router.check(point))?;
        self.search(&query.direct())?;
        let find = &mut |travel: &Travel, from, goals: &[Location]| match stop() {
            true => Err(taut::Error::Cancelled.into()),
            false => router.with_travel(travel.clone()).find_any(from, goals),
        };
        let (water, memory) = (router.water_under(query.from)?, &mut Memory::default());
        let mut snapper = Snapper::new(water.as_ref().unwrap_or(&router), memory, find);

        let mut layers = Vec::<Vec<Way>>::new();
        let stops = [&query.from].into_iter().chain(&query.via).map(std::slice::from_ref);
        for ends in stops.chain([&query.goals[..]]).filter(|ends| !ends.is_empty()) {
            layers.push(snapper.ways_to(ends, layers.last().map(Vec::as_slice))?);
        }
        let (mut snapped, mut index) = (query.clone(), 0);
        for (stop, layer) in layers.iter().enumerate().skip(1).rev() {
            let Some(way) = layer.get(index) else { return Ok(Cow::Borrowed(query)) };
            if let Some(via) = snapped.via.get_mut(stop - 1) {
                *via = way.place.location;
            }
            index = way.before;
        }
        Ok(Cow::Owned(snapped))
    }
}

impl Snapper<'_> {
    /// The best way to each place of some ends that has one, the least total move first.
    fn ways_to(&mut self, ends: &[Location], earlier: Option<&[Way]>) -> Result<Vec<Way>> {
        let mut ways = Vec::new();
        for end in ends {
            let end = self.end(*end)?;
            for place in self.places(&end, f64::INFINITY)? {
                ways.extend(earlier.is_none().then_some(Way {
                    total: place.distance,
                    place,
                    before: 0,
                }));
                for (before, way) in earlier.into_iter().flatten().enumerate() {
                    if self.reaches(&way.place, &place)? {
                        ways.push(Way { total: way.total + place.distance, place, before });
                        break;
                    }
                }
            }
        }
        ways.order_by(|a, b| a.total.total_cmp(&b.total));
        Ok(ways)
    }
}
