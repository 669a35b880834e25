//! Queries where rims have a radius: an agent with a width, or a world with circles.
//!
//! The shortest walk through the graph is never longer than the shortest path. So if it is a real
//! path it is the answer, and in the rare case that it is not, the ordinary search gives one.

use std::cell::Cell;
use std::f64::consts::TAU;

use super::anchor::{Anchor, Bend, Lead, Touch};
use super::atlas::Atlas;
use super::engine::{FreePoint, turn_slack};
use super::network::{Hop, Network, Station};
use super::pen::Pen;
use crate::geometry::{Disc, Side};
use crate::prepared::index::{Index, Label, Meeting, meet};
use crate::prepared::lists::Lists;
use crate::prepared::memory::Store;
use crate::prepared::work::Work;
use crate::{Error, Path, Point, Query};

/// After so many of the best tangents have proved blocked, it is quicker to test them all.
const RETRIES: usize = 12;

/// Two lengths in this ratio may be the same but for rounding.
const TIE: f64 = 1.0 + 1e-13;

/// An angle that outweighs the rounding of positions.
const KEY_SLACK: f64 = 1e-6;

#[derive(Debug)]
pub(super) struct Round {
    /// For each station.
    pub hops: Lists<Hop>,
    /// For each station, whether the keys of its label tell beyond doubt which way a path leaves.
    has_keys: Store<bool>,
}

/// The shortest walk between two anchors.
struct Walk {
    length: f64,
    /// At either end, the touch and the turn after it.
    leads: [Lead; 2],
    /// `None` if the touches are on one rim, and the first turn leads to the second.
    meeting: Option<Meeting>,
}

/// Sorts the ways out of a station: clockwise along the rim, by clockwise tangents, by
/// counter-clockwise tangents, and counter-clockwise along the rim. Tangents go by their offset.
fn key(station: &Station, side: Side, offset: f64) -> u8 {
    let share = (0.5 + offset / (station.spread() + KEY_SLACK)).clamp(0.0, 1.0);
    (126.0 * share) as u8 + if side == Side::Left { 128 } else { 1 }
}

impl Round {
    /// Also sorts the labels, so that the hubs to which a path can go on tautly lie together.
    pub async fn new(
        work: &mut Work,
        network: &Network,
        hops: Lists<Hop>,
        index: &mut Index,
    ) -> Result<Self, Error> {
        let mut has_keys = work.memory.with_room(hops.len())?;
        for (number, station) in (0..).zip(network.stations.items()) {
            let own = hops.get(number);
            let key_of = |hop: &Hop| match hop.sides {
                Some([side, _]) => key(station, side, hop.turns[0]),
                None => u8::MAX * u8::from(hop.along() > 0.0),
            };
            let crosses_a_gap = own.iter().any(|hop| hop.sides.is_some() && hop.length == 0.0);
            let is_sure = Cell::new(!crosses_a_gap && !network.rims.get(station.rim).is_needle());
            index.sort_label(number, |next| {
                let mut keys = shortest(own, next).map(key_of);
                let first = keys.next().unwrap_or(0);
                is_sure.set(is_sure.get() && keys.all(|key| key == first));
                first
            })?;
            has_keys.push(is_sure.into_inner())?;
            work.spend((16 + own.len()) * index.label(number).len()).await;
        }
        Ok(Self { hops, has_keys })
    }

    /// The key from which on a path that passes an offset from a station can leave it tautly.
    #[inline]
    pub fn first_taut_key(
        &self,
        network: &Network,
        number: u32,
        side: Side,
        offset: f64,
    ) -> Option<u8> {
        let station = network.station(number);
        let slack = KEY_SLACK + turn_slack(network.rims.get(station.rim).disc(side));
        self.has_keys[number as usize].then(|| key(station, side, offset - side.sign() * slack))
    }

    pub fn distance(&self, atlas: &Atlas, ends: [FreePoint; 2]) -> Result<f64, Error> {
        let points = [ends[0].at, ends[1].at];
        self.length(atlas, points, self.walk(atlas, ends)?)
    }

    /// The distance between two anchors that have been tested, with their labels.
    pub fn distance_between(
        &self,
        atlas: &Atlas,
        [from, to]: [&(Anchor<'_>, Label); 2],
    ) -> Result<f64, Error> {
        let walk = shorter(&atlas.network, [&from.0, &to.0], from.1.meet(&atlas.index, &to.1))?;
        self.length(atlas, [from.0.spot.at, to.0.spot.at], walk)
    }

    fn length(&self, atlas: &Atlas, ends: [Point; 2], walk: Option<Walk>) -> Result<f64, Error> {
        match walk.filter(|walk| self.bends(atlas, walk).is_some()) {
            Some(walk) => Ok(walk.length),
            None => Ok(search(atlas, ends)?.length()),
        }
    }

    pub fn path(&self, atlas: &Atlas, ends: [FreePoint; 2]) -> Result<Path, Error> {
        let points = [ends[0].at, ends[1].at];
        let path = self.walk(atlas, ends)?.and_then(|walk| {
            let pen = draw(&atlas.network, points, &self.bends(atlas, &walk)?)?;
            Some(Path::new(points[0], pen.pieces, walk.length, atlas.engine.radius))
        });
        path.map_or_else(|| search(atlas, points), Ok)
    }

    /// As [`shorter`]. Only the tangents that the walk takes from its ends are tested.
    fn walk(&self, atlas: &Atlas, ends: [FreePoint; 2]) -> Result<Option<Walk>, Error> {
        let [mut from, mut to] = ends.map(|spot| Anchor::new(atlas, self, spot));
        let best = |from: &Anchor<'_>, to: &Anchor<'_>| {
            shorter(&atlas.network, [from, to], meet(&atlas.index, &from.seeds, &to.seeds))
        };
        for _ in 0..RETRIES {
            match best(&from, &to)? {
                Some(Walk { leads: [first, last], .. })
                    if !(from.test(&first.touch) & to.test(&last.touch)) => {}
                walk => return Ok(walk),
            }
        }
        from.test_all();
        to.test_all();
        best(&from, &to)
    }

    /// `None` if the walk doubles back.
    fn bends(&self, atlas: &Atlas, walk: &Walk) -> Option<Vec<Bend>> {
        let ([first, last], mut stations) = (walk.leads, Vec::with_capacity(64));
        if let Some(meeting) = &walk.meeting {
            atlas.index.unpack(meeting, &mut stations);
        }
        let mut bends = Vec::with_capacity(stations.len() + 3);
        bends.extend(first.touch.bends(first.turn));
        let leave = |bends: &mut Vec<Bend>, side: Side, turn: f64| {
            let bend = bends.last_mut()?;
            bend.turn += turn;
            let disc = atlas.network.rims.get(bend.rim).disc(side);
            let is_taut = side == bend.side && side.sign() * bend.turn >= -turn_slack(disc);
            (is_taut || disc.radius == 0.0).then_some(())
        };
        for pair in stations.windows(2) {
            let side = bends.last()?.side;
            let goes_on = |hop: &&Hop| match hop.sides {
                Some(sides) => sides[0] == side,
                None => side.sign() * hop.along() >= 0.0,
            };
            let hop = shortest(self.hops.get(pair[0]), pair[1]).max_by_key(goes_on)?;
            match hop.sides {
                Some([leaving, side]) => {
                    leave(&mut bends, leaving, hop.turns[0])?;
                    let rim = atlas.network.station(hop.to).rim;
                    bends.push(Bend { rim, side, turn: hop.turns[1] });
                }
                None => bends.last_mut()?.turn += hop.along(),
            }
        }
        leave(&mut bends, last.touch.side.opposite(), -last.turn)?;
        bends.extend(last.touch.before.map(Bend::reversed));
        Some(bends)
    }
}

/// The shortest of the hops to a station, and any that tie with it. Hops are in order of their ends.
#[inline]
fn shortest(hops: &[Hop], to: u32) -> impl Iterator<Item = &Hop> {
    let hops =
        hops[hops.partition_point(|hop| hop.to < to)..].iter().take_while(move |hop| hop.to == to);
    let least = hops.clone().map(|hop| hop.length).fold(f64::INFINITY, f64::min);
    hops.filter(move |hop| hop.length <= least * TIE)
}

/// The shorter of the walk by way of a meeting and that along a rim which both ends touch. `None`
/// if the graph cannot speak for the ends.
fn shorter(
    network: &Network,
    [from, to]: [&Anchor<'_>; 2],
    meeting: Option<Meeting>,
) -> Result<Option<Walk>, Error> {
    if from.is_at_junction || to.is_at_junction {
        return Ok(None);
    }
    let mut best = meeting.map(|meeting| {
        let leads = [from.leads[meeting.seeds[0]], to.leads[meeting.seeds[1]]];
        Walk { length: meeting.length, leads, meeting: Some(meeting) }
    });
    let mut bar = best.as_ref().map_or(f64::INFINITY, |walk| walk.length * TIE);
    let mut later = &to.touches[..];
    for first in &from.touches {
        later = &later[later.iter().take_while(|last| last.rim < first.rim).count()..];
        for last in later.iter().take_while(|last| last.rim == first.rim) {
            if let Some(walk) = along_a_rim(network, *first, *last).filter(|walk| walk.length < bar)
            {
                (bar, best) = (walk.length, Some(walk));
            }
        }
    }
    best.map(Some).ok_or(Error::Unreachable)
}

/// The walk between two touches of one rim, which need not pass a station.
fn along_a_rim(network: &Network, first: Touch, last: Touch) -> Option<Walk> {
    let (rims, rim, sign) = (&network.rims, first.rim, first.side.sign());
    let disc = rims.get(rim).disc(first.side);
    let (ahead, slack) = (sign * (last.position - first.position), turn_slack(disc));
    let ahead = if rims.is_ring(rim) { (ahead + slack).rem_euclid(TAU) - slack } else { ahead };
    let is_open = || rims.stretch(rim, first.position) == rims.stretch(rim, last.position);
    (first.side != last.side && ahead >= -slack && is_open()).then(|| Walk {
        length: first.cost + disc.radius * ahead.max(0.0) + last.cost,
        leads: [
            Lead { touch: first, turn: sign * ahead.max(0.0) },
            Lead { touch: last, turn: 0.0 },
        ],
        meeting: None,
    })
}

fn draw(network: &Network, [from, to]: [Point; 2], bends: &[Bend]) -> Option<Pen> {
    let discs = bends.iter().map(|bend| network.rims.get(bend.rim).disc(bend.side));
    let turns = [0.0].into_iter().chain(bends.iter().map(|bend| bend.turn * bend.side.sign()));
    let mut pen = Pen::new(from, 2 * bends.len() + 1);
    let (mut disc, mut arrival) = (Disc::point(from), Point::default());
    for (next, turn) in discs.chain([Disc::point(to)]).zip(turns) {
        let line = disc.tangent_to(next)?;
        if disc.radius > 0.0 && turn > turn_slack(disc) {
            pen.arc_to(line.from, disc, arrival, turn);
        }
        if line.length > 0.0 {
            pen.line_to(line.to);
        }
        (disc, arrival) = (next, line.direction);
    }
    pen.finish_at(to);
    Some(pen)
}

fn search(atlas: &Atlas, [from, to]: [Point; 2]) -> Result<Path, Error> {
    atlas.engine.world.find(Query::new(from, to).radius(atlas.engine.radius))
}
