//! Joins an end of a path to the graph, where rims have a radius.

use super::atlas::Atlas;
use super::engine::{FreePoint, TangentFinder, turn_slack};
use super::round::Round;
use super::sights::Screen;
use crate::geometry::{Disc, Side, Tangent};
use crate::pool::{PoolSlot, Pooled};
use crate::prepared::index::{Label, Seed};

/// A path's way round one rim.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bend {
    pub rim: u32,
    pub side: Side,
    /// The angle, counter-clockwise.
    pub turn: f64,
}

impl Bend {
    pub fn reversed(self) -> Self {
        Self { side: self.side.opposite(), turn: -self.turn, ..self }
    }
}

/// An arrival at a rim from an end of the path.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    /// The one bend before it, if there is one.
    pub before: Option<Bend>,
    pub rim: u32,
    pub side: Side,
    pub position: f64,
    /// Infinite once the first tangent has proved blocked.
    pub cost: f64,
}

impl Touch {
    /// Its bends, if it goes on to turn so far.
    pub fn bends(self, turn: f64) -> impl Iterator<Item = Bend> {
        self.before.into_iter().chain([Bend { rim: self.rim, side: self.side, turn }])
    }

    /// Where its first tangent leads.
    fn first(&self) -> (u32, Side) {
        self.before.map_or((self.rim, self.side), |bend| (bend.rim, bend.side))
    }
}

/// A way from a touch round to a station.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lead {
    pub touch: Touch,
    pub turn: f64,
}

/// An end of a path with its ways into the graph. It serves as a start and as a goal.
pub(super) struct Anchor<'a> {
    atlas: &'a Atlas,
    pub spot: FreePoint,
    /// In order of their rims.
    pub touches: Vec<Touch>,
    pub leads: Vec<Lead>,
    /// One for each lead.
    pub seeds: Vec<Seed<'a>>,
    /// Whether all its tangents are known to be clear.
    is_tested: bool,
    /// Whether it lies on a rim as a point agent, so that the rim's cuts do not bind it.
    pub is_at_junction: bool,
}

impl<'a> Anchor<'a> {
    pub fn new(atlas: &'a Atlas, round: &Round, spot: FreePoint) -> Self {
        thread_local!(static SCRATCH: PoolSlot<(TangentFinder, Vec<Screen>)> = const { PoolSlot::new(None) });
        let (rims, (finder, screens)) = (&atlas.network.rims, &mut *Pooled::from(&SCRATCH));
        let (mut touches, mut is_at_junction) = (Vec::with_capacity(64), false);
        let mut touch = |number: u32, side: Side, line: &Tangent| {
            let rim = rims.get(number);
            let (position, slack) = (rim.position_of(line, side), line.wobble + 1e-9);
            if (-slack..=rim.span + slack).contains(&position) {
                is_at_junction |= spot.junction_angle(rim.disc(side)) > 0.0;
                touches.push(Touch {
                    before: None,
                    rim: number,
                    side,
                    position,
                    cost: line.length,
                });
            }
        };
        let tile = atlas.tile_at(spot.at);
        if let Some((sights, tile)) = tile {
            sights.for_each(
                (spot.at, tile),
                |rim| rims.get(rim).center,
                screens,
                |rim, side, _| {
                    let line = Disc::point(spot.at).tangent_to(rims.get(rim).disc(side));
                    line.inspect(|line| touch(rim, side, line));
                },
            );
        } else {
            for (node, line) in atlas.engine.tangents_at(&spot, finder) {
                touch(rims.find(node), node.side(), &line);
            }
        }

        let (leads, seeds) = (Vec::with_capacity(touches.len()), Vec::with_capacity(touches.len()));
        let is_tested = tile.is_none();
        let mut anchor = Self { atlas, spot, touches, leads, seeds, is_tested, is_at_junction };
        (0..anchor.touches.len()).for_each(|index| anchor.add_leads(round, anchor.touches[index]));
        anchor.touches.sort_by_key(|touch| touch.rim);
        anchor
    }

    fn add_leads(&mut self, round: &Round, touch: Touch) {
        let network = &self.atlas.network;
        let (disc, sign) = (network.rims.get(touch.rim).disc(touch.side), touch.side.sign());
        let slack = turn_slack(disc);
        let next = network.next_station(touch.rim, touch.side, touch.position, slack);
        let Some((station, turn)) = next else { return };
        let spread = network.station(station).spread();
        if touch.cost >= 2.0 * disc.radius * spread || sign * turn > 0.5 * spread {
            return self.add_lead(round, Lead { touch, turn }, station);
        }
        // From so near the rim, doubling back would pay. So only the ways ahead are offered.
        for hop in round.hops.get(station) {
            let bend = Bend { rim: touch.rim, side: touch.side, turn: turn + hop.turns[0] };
            match hop.sides {
                None if sign * hop.along() > 0.0 => {
                    self.add_lead(round, Lead { touch, turn: turn + hop.along() }, hop.to);
                }
                Some([leaving, side]) if leaving == touch.side && sign * bend.turn >= -slack => {
                    let target = network.station(hop.to);
                    let last_arc = network.rims.get(target.rim).radius * side.sign() * hop.turns[1];
                    let touch = Touch {
                        before: Some(bend),
                        rim: target.rim,
                        side,
                        position: target.position() - hop.turns[1],
                        cost: touch.cost + disc.radius * sign * turn + hop.length - last_arc,
                    };
                    self.touches.push(touch);
                    self.add_lead(round, Lead { touch, turn: hop.turns[1] }, hop.to);
                }
                _ => {}
            }
        }
    }

    fn add_lead(&mut self, round: &Round, lead: Lead, station: u32) {
        let (Atlas { network, index, .. }, Lead { touch, turn }) = (self.atlas, lead);
        let cost = touch.cost + network.rims.get(touch.rim).radius * touch.side.sign() * turn;
        let key = round.first_taut_key(network, station, touch.side, -turn);
        self.leads.push(lead);
        self.seeds.push(Seed { cost, entries: index.entries_beyond(station, touch.side, key) });
    }

    /// Whether a touch's first tangent is clear. If not, all that rests on it is withdrawn.
    pub fn test(&mut self, touch: &Touch) -> bool {
        let is_clear = self.is_tested || self.reaches(touch);
        if !is_clear {
            self.withdraw(touch.first());
        }
        is_clear
    }

    pub fn test_all(&mut self) {
        for index in 0..self.touches.len() {
            let touch = self.touches[index];
            if touch.before.is_none() && touch.cost.is_finite() {
                self.test(&touch);
            }
        }
        self.is_tested = true;
    }

    /// The anchor with all its tangents tested, and its label, for use in many queries.
    pub fn with_label(mut self) -> (Self, Label) {
        self.test_all();
        self.touches.retain(|touch| touch.cost.is_finite());
        let label = Label::new(&self.atlas.index, &self.seeds);
        (self, label)
    }

    fn reaches(&self, touch: &Touch) -> bool {
        let (rim, side) = touch.first();
        self.atlas.engine.reaches(&self.spot, self.atlas.network.rims.get(rim).node(side))
    }

    fn withdraw(&mut self, first: (u32, Side)) {
        for touch in self.touches.iter_mut().filter(|touch| touch.first() == first) {
            touch.cost = f64::INFINITY;
        }
        for (lead, seed) in self.leads.iter().zip(&mut self.seeds) {
            if lead.touch.first() == first {
                seed.entries = &[];
            }
        }
    }
}
