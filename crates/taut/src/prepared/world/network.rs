//! A world's graph. Its nodes are stations: points on rims, at which nearby tangents meet.
//!
//! A station for every tangent would be exact, and far too many. So tangents share one, and each
//! pays the signed arc between it and them. A real path then costs just its length. Other walks
//! double back on a rim, and stations are kept so narrow that a real path beats these: two tangents
//! of a station cross well before either ends, and no obstacle fits between one and the rim. Such a
//! walk can still tie with a real path, so each that a query takes is checked.

use std::f64::consts::TAU;

use super::links::Link;
use super::rims::Rims;
use crate::Error;
use crate::geometry::Side;
use crate::prepared::index::{Edge, Graph, NONE};
use crate::prepared::lists::Lists;
use crate::prepared::work::Work;

#[derive(Clone, Copy, Debug)]
pub(super) struct Station {
    pub rim: u32,
    pub stretch: u32,
    /// The lowest and the highest position that it serves. It stands midway.
    pub range: [f64; 2],
}

impl Station {
    #[inline]
    pub fn position(&self) -> f64 {
        0.5 * (self.range[0] + self.range[1])
    }

    #[inline]
    pub fn spread(&self) -> f64 {
        self.range[1] - self.range[0]
    }
}

/// The way from one station to another.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hop {
    pub to: u32,
    pub length: f64,
    /// How it passes the two rims. `None` if it stays on one.
    pub sides: Option<[Side; 2]>,
    /// The angles that it turns counter-clockwise, on the first rim and on the second.
    pub turns: [f64; 2],
}

impl Hop {
    /// The angle that it turns counter-clockwise, if it stays on one rim.
    #[inline]
    pub fn along(&self) -> f64 {
        self.turns[0] + self.turns[1]
    }

    fn both_ways(self, from: u32) -> [(u32, Self); 2] {
        let sides = self.sides.map(|[first, second]| [second.opposite(), first.opposite()]);
        let turns = [-self.turns[1], -self.turns[0]];
        [(from, self), (self.to, Self { to: from, sides, turns, ..self })]
    }
}

#[derive(Debug)]
pub(super) struct Network {
    pub rims: Rims,
    /// For each rim, its stations in order of position. A node's number is its place among all.
    pub stations: Lists<Station>,
}

impl Network {
    /// Also gives each station's hops, in order of their ends.
    pub async fn new(
        work: &mut Work,
        rims: Rims,
        links: &[Link],
        is_open: &[bool],
    ) -> Result<(Self, Lists<Hop>), Error> {
        let is_open_link =
            |link: &&Link| is_open[rims.stretch(link.rims[0], link.positions[0]) as usize];
        let mut ends = Lists::gather(work, rims.all.len(), (links.len(), 8), |index| {
            let link = links.get(index).filter(is_open_link).into_iter();
            link.flat_map(move |link| [0, 1].map(|end| (link.rims[end], (index as u32, end as u8))))
        })
        .await?;

        let mut stations = Lists::new(&work.memory);
        let mut termini = work.tabulate(links.len(), |_| [NONE; 2]).await?;
        for rim in 0..rims.all.end() {
            let position =
                |&(link, end): &(u32, u8)| links[link as usize].positions[usize::from(end)];
            let ends = ends.get_mut(rim);
            ends.sort_unstable_by(|a, b| position(a).total_cmp(&position(b)));
            let tangents = ends.chunk_by(|a, b| position(a) == position(b)).map(|alike| {
                let lengths = alike.iter().map(|end| links[end.0 as usize].length);
                (position(&alike[0]), lengths.fold(f64::INFINITY, f64::min))
            });
            let own = match rims.get(rim).radius {
                0.0 => whole_stretches(&rims, rim, is_open),
                _ => clusters(&rims, rim, tangents),
            };
            for end in ends.iter() {
                let before = own.partition_point(|station| station.range[1] < position(end));
                termini[end.0 as usize][usize::from(end.1)] =
                    (stations.items().len() + before) as u32;
            }
            stations.push(own)?;
            work.spend(16 + 32 * ends.len()).await;
        }
        drop(ends);

        let network = Self { rims, stations };
        let count = network.stations.items().len();
        let mut hops = Lists::gather(work, count, (links.len() + count, 16), |index| {
            let hop = match index.checked_sub(links.len()) {
                None => network.hop_along(&links[index], termini[index]),
                Some(station) => network.hop_round(station as u32),
            };
            hop.into_iter().flat_map(|(from, hop)| hop.both_ways(from))
        })
        .await?;
        for station in 0..count as u32 {
            hops.get_mut(station).sort_by_key(|hop| hop.to);
            work.spend(1 + 8 * hops.get(station).len()).await;
        }
        Ok((network, hops))
    }

    #[inline]
    pub fn station(&self, station: u32) -> &Station {
        &self.stations.items()[station as usize]
    }

    fn hop_along(&self, link: &Link, [from, to]: [u32; 2]) -> Option<(u32, Hop)> {
        if from == NONE {
            return None;
        }
        let turns = [
            link.positions[0] - self.station(from).position(),
            self.station(to).position() - link.positions[1],
        ];
        let arc =
            |end: usize| self.rims.get(link.rims[end]).radius * link.sides[end].sign() * turns[end];
        let length = link.length + arc(0) + arc(1);
        debug_assert!(length >= 0.0, "a station is too wide for {link:?}");
        Some((from, Hop { to, length, sides: Some(link.sides), turns }))
    }

    /// The hop to the next station counter-clockwise.
    fn hop_round(&self, from: u32) -> Option<(u32, Hop)> {
        let here = self.station(from);
        let all = self.stations.range(here.rim);
        let (to, lap) = match from + 1 {
            next if (next as usize) < all.end => (next, 0.0),
            _ if self.rims.is_ring(here.rim) && all.len() > 1 => (all.start as u32, TAU),
            _ => return None,
        };
        let turn = self.station(to).position() - here.position() + lap;
        let hop = Hop {
            to,
            length: self.rims.get(here.rim).radius * turn,
            sides: None,
            turns: [turn, 0.0],
        };
        (self.station(to).stretch == here.stretch).then_some((from, hop))
    }

    /// The first station that a path meets as it goes round from a position, and the angle that it
    /// turns counter-clockwise to get there.
    pub fn next_station(
        &self,
        rim: u32,
        side: Side,
        position: f64,
        slack: f64,
    ) -> Option<(u32, f64)> {
        let (own, first) = (self.stations.get(rim), self.stations.range(rim).start);
        let index = match side {
            Side::Left => own.partition_point(|station| station.range[1] < position - slack),
            Side::Right => {
                own.partition_point(|station| station.range[0] <= position + slack).wrapping_sub(1)
            }
        };
        let (index, lap) = match side {
            _ if index < own.len() || !self.rims.is_ring(rim) => (index, 0.0),
            Side::Left => (0, TAU),
            Side::Right => (own.len().checked_sub(1)?, -TAU),
        };
        let station =
            own.get(index).filter(|station| station.stretch == self.rims.stretch(rim, position))?;
        Some(((first + index) as u32, station.position() - position + lap))
    }
}

/// The stations of a rim that is a point: one for each stretch that a tangent can touch.
pub(super) fn whole_stretches(rims: &Rims, rim: u32, is_open: &[bool]) -> Vec<Station> {
    let stations = rims.stretches(rim).map(|(stretch, [from, to])| Station {
        rim,
        stretch,
        range: [from.max(-1.0), to.min(TAU)],
    });
    let span = rims.get(rim).span;
    let is_touched = |[from, to]: [f64; 2]| from < to && from <= span + 0.5 && to >= -0.5;
    stations
        .filter(|station| is_open[station.stretch as usize] && is_touched(station.range))
        .collect()
}

/// Gives stations to the tangents of a rim, which come as distinct positions in order, each with
/// the least length of a tangent there.
fn clusters(rims: &Rims, rim: u32, tangents: impl Iterator<Item = (f64, f64)>) -> Vec<Station> {
    let (mut stations, mut shortest) = (Vec::<Station>::new(), 0.0_f64);
    for (position, length) in tangents {
        let stretch = rims.stretch(rim, position);
        shortest = shortest.min(length);
        let widest = (0.5 * shortest / rims.get(rim).radius).min(rims.get(rim).widest);
        match stations.last_mut() {
            Some(last) if last.stretch == stretch && position - last.range[0] <= widest => {
                last.range[1] = position;
            }
            _ => {
                stations.push(Station { rim, stretch, range: [position; 2] });
                shortest = length;
            }
        }
    }
    stations
}

pub(super) async fn graph(work: &mut Work, hops: &Lists<Hop>) -> Result<Graph, Error> {
    let effort = 1 + 2 * hops.items().len() / hops.len().max(1);
    Lists::gather(work, hops.len(), (hops.len(), effort), |from| {
        hops.get(from as u32)
            .iter()
            .map(move |&Hop { to, length, .. }| (from as u32, Edge { to, length }))
    })
    .await
}
