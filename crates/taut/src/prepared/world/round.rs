//! Queries where rims have a radius: an agent with a width, or a world with circles.
//!
//! The shortest walk through the graph is never longer than the shortest path. So if it is a real
//! path it is the answer, and in the rare case that it is not, the ordinary search gives one.

use std::f64::consts::TAU;

use super::atlas::Atlas;
use super::engine::{Outlook, Spot, turn_slack};
use super::network::{Hop, Network};
use super::pen::Pen;
use crate::geometry::{Disc, Side};
use crate::prepared::index::{Label, Meeting, Seed};
use crate::prepared::lists::Lists;
use crate::world::{Reused, Shelf};
use crate::{Error, Path, Point, Query};

#[derive(Debug)]
pub(super) struct Round {
    /// For each station.
    pub hops: Lists<Hop>,
}

/// A path's way round one rim.
#[derive(Clone, Copy, Debug)]
struct Bend {
    rim: u32,
    side: Side,
    /// The angle, counter-clockwise.
    turn: f64,
}

impl Bend {
    fn reversed(self) -> Self {
        Self { side: self.side.opposite(), turn: -self.turn, ..self }
    }
}

/// An arrival at a rim from an end of the path.
#[derive(Clone, Copy, Debug)]
struct Touch {
    /// The one bend before it, if there is one.
    before: Option<Bend>,
    rim: u32,
    side: Side,
    position: f64,
    cost: f64,
}

impl Touch {
    fn bends(self, turn: f64) -> impl DoubleEndedIterator<Item = Bend> {
        self.before.into_iter().chain([Bend { rim: self.rim, side: self.side, turn }])
    }
}

/// A way from a touch round to a station.
#[derive(Clone, Copy, Debug)]
struct Lead {
    touch: Touch,
    turn: f64,
    station: u32,
}

/// An end of a path, joined to the graph. It serves as a start and as a goal.
pub(super) struct Anchor {
    spot: Spot,
    /// In order of their rims.
    touches: Vec<Touch>,
    leads: Vec<Lead>,
    label: Label,
    /// Whether it lies where outlines meet on a rim, so that the rim's cuts do not bind it.
    is_at_junction: bool,
}

impl Round {
    pub fn anchor(&self, atlas: &Atlas, spot: Spot) -> Anchor {
        thread_local!(static OUTLOOK: Shelf<Outlook> = const { Shelf::new(None) });
        let rims = &atlas.network.rims;
        let (mut touches, mut leads, mut is_at_junction) = (Vec::new(), Vec::new(), false);
        for (node, line) in atlas.engine.tangents_at(&spot, &mut Reused::from(&OUTLOOK)) {
            let (rim, side) = (rims.find(node), node.side());
            let position = rims.get(rim).position_of(&line, side);
            let touch = Touch { before: None, rim, side, position, cost: line.length };
            is_at_junction |= spot.junction_angle(rims.get(rim).disc(side)) > 0.0;
            touches.push(touch);
            self.add_leads(&atlas.network, touch, &mut leads);
        }
        touches.extend(leads.iter().map(|lead| lead.touch).filter(|touch| touch.before.is_some()));
        touches.sort_by_key(|touch| touch.rim);
        let seed = |&Lead { touch, turn, station }: &Lead| Seed {
            cost: touch.cost + rims.get(touch.rim).radius * touch.side.sign() * turn,
            entries: atlas.index.label(station),
        };
        let label = Label::new(&atlas.index, &leads.iter().map(seed).collect::<Vec<_>>());
        Anchor { spot, touches, leads, label, is_at_junction }
    }

    fn add_leads(&self, network: &Network, touch: Touch, leads: &mut Vec<Lead>) {
        let (disc, sign) = (network.rims.get(touch.rim).disc(touch.side), touch.side.sign());
        let slack = turn_slack(disc);
        let Some((station, turn)) =
            network.next_station(touch.rim, touch.side, touch.position, slack)
        else {
            return;
        };
        let [first, last] = network.station(station).range;
        if touch.cost >= 2.0 * disc.radius * (last - first) || sign * turn > 0.5 * (last - first) {
            return leads.push(Lead { touch, turn, station });
        }
        // From so near the rim, doubling back would pay. So only the ways ahead are offered.
        for hop in self.hops.get(station) {
            let Some([leaving, side]) = hop.sides else {
                let along = hop.turns[0] + hop.turns[1];
                leads.extend((sign * along > 0.0).then_some(Lead {
                    touch,
                    turn: turn + along,
                    station: hop.to,
                }));
                continue;
            };
            let bend = Bend { rim: touch.rim, side: touch.side, turn: turn + hop.turns[0] };
            if leaving == touch.side && sign * bend.turn >= -slack {
                let target = network.station(hop.to);
                let last_arc = network.rims.get(target.rim).radius * side.sign() * hop.turns[1];
                let touch = Touch {
                    before: Some(bend),
                    rim: target.rim,
                    side,
                    position: target.position() - hop.turns[1],
                    cost: touch.cost + disc.radius * sign * turn + hop.length - last_arc,
                };
                leads.push(Lead { touch, turn: hop.turns[1], station: hop.to });
            }
        }
    }

    pub fn distance(&self, atlas: &Atlas, ends: [&Anchor; 2]) -> Result<f64, Error> {
        match self.route(atlas, ends)? {
            Some((length, _)) => Ok(length),
            None => Ok(search(atlas, ends)?.length()),
        }
    }

    pub fn path(&self, atlas: &Atlas, ends: [&Anchor; 2]) -> Result<Path, Error> {
        let Some((length, bends)) = self.route(atlas, ends)? else { return search(atlas, ends) };
        let [from, to] = ends.map(|end| end.spot.at);
        match draw(&atlas.network, [from, to], &bends) {
            Some(pen) => Ok(Path::new(from, pen.pieces, length, atlas.engine.radius)),
            None => search(atlas, ends),
        }
    }

    /// The length and the bends of the shortest way by at least one rim. `None` if it is in doubt.
    fn route(
        &self,
        atlas: &Atlas,
        [from, to]: [&Anchor; 2],
    ) -> Result<Option<(f64, Vec<Bend>)>, Error> {
        if from.is_at_junction || to.is_at_junction {
            return Ok(None);
        }
        let nearby = shared_rim(&atlas.network, from, to);
        match (from.label.meet(&atlas.index, &to.label), nearby) {
            (None, None) => Err(Error::Unreachable),
            (Some(meeting), nearby)
                if nearby.as_ref().is_none_or(|way| meeting.length < way.0 * (1.0 - 1e-13)) =>
            {
                let leads = [from.leads[meeting.seeds[0]], to.leads[meeting.seeds[1]]];
                Ok(self.trace(atlas, &meeting, leads).map(|bends| (meeting.length, bends)))
            }
            (_, nearby) => Ok(nearby),
        }
    }

    /// The bends of a walk, or `None` if it doubles back.
    fn trace(
        &self,
        atlas: &Atlas,
        meeting: &Meeting,
        [first, last]: [Lead; 2],
    ) -> Option<Vec<Bend>> {
        let mut stations = Vec::new();
        atlas.index.unpack(meeting, &mut stations);
        let mut bends: Vec<Bend> = first.touch.bends(first.turn).collect();
        let leave = |bends: &mut Vec<Bend>, side: Side, turn: f64| {
            let bend = bends.last_mut()?;
            bend.turn += turn;
            let disc = atlas.network.rims.get(bend.rim).disc(side);
            let is_taut = side == bend.side && side.sign() * bend.turn >= -turn_slack(disc);
            (is_taut || disc.radius == 0.0).then_some(())
        };
        for pair in stations.windows(2) {
            let side = bends.last()?.side;
            let hops = self.hops.get(pair[0]).iter().filter(|hop| hop.to == pair[1]);
            let least = hops.clone().map(|hop| hop.length).fold(f64::INFINITY, f64::min);
            let goes_on = |hop: &&Hop| match hop.sides {
                Some(sides) => sides[0] == side,
                None => side.sign() * (hop.turns[0] + hop.turns[1]) >= 0.0,
            };
            let hop = hops.filter(|hop| hop.length <= least * (1.0 + 1e-13)).max_by_key(goes_on)?;
            match hop.sides {
                Some([leaving, side]) => {
                    leave(&mut bends, leaving, hop.turns[0])?;
                    bends.push(Bend {
                        rim: atlas.network.station(hop.to).rim,
                        side,
                        turn: hop.turns[1],
                    });
                }
                None => bends.last_mut()?.turn += hop.turns[0] + hop.turns[1],
            }
        }
        leave(&mut bends, last.touch.side.opposite(), -last.turn)?;
        bends.extend(last.touch.before.map(Bend::reversed));
        Some(bends)
    }
}

impl Anchor {
    pub fn spot(&self) -> &Spot {
        &self.spot
    }
}

/// The shortest way along a rim that both ends touch, which need not pass a station.
fn shared_rim(network: &Network, from: &Anchor, to: &Anchor) -> Option<(f64, Vec<Bend>)> {
    let rims = &network.rims;
    let way = |first: &Touch, last: &Touch| {
        let (rim, sign) = (first.rim, first.side.sign());
        let disc = rims.get(rim).disc(first.side);
        let (ahead, slack) = (sign * (last.position - first.position), turn_slack(disc));
        let ahead = if rims.is_ring(rim) { (ahead + slack).rem_euclid(TAU) - slack } else { ahead };
        let is_open = rims.stretch(rim, first.position) == rims.stretch(rim, last.position);
        (first.side != last.side && ahead >= -slack && is_open).then(|| {
            (first.cost + disc.radius * ahead.max(0.0) + last.cost, *first, sign * ahead, *last)
        })
    };
    let ways = from.touches.iter().flat_map(|first| {
        let later = &to.touches[to.touches.partition_point(|last| last.rim < first.rim)..];
        later.iter().take_while(|last| last.rim == first.rim).filter_map(|last| way(first, last))
    });
    let (length, first, turn, last) = ways.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((length, first.bends(turn).chain(last.before.map(Bend::reversed)).collect()))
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

fn search(atlas: &Atlas, [from, to]: [&Anchor; 2]) -> Result<Path, Error> {
    atlas.engine.world.find(Query::new(from.spot.at, to.spot.at).radius(atlas.engine.radius))
}
