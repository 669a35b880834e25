//! Queries where no rim has a radius: a point agent among polygons and walls.
//!
//! Every walk through the graph is then a real path.

use std::f64::consts::FRAC_PI_2;

use super::atlas::Atlas;
use super::engine::{FreePoint, TangentFinder};
use super::network::Network;
use super::pen::Pen;
use super::sights::Screen;
use crate::geometry::Side;
use crate::geometry::angle::{bearing, direction};
use crate::pool::{PoolSlot, Pooled};
use crate::prepared::index::{Buckets, Index, Label, Meeting, Seed, meet};
use crate::prepared::memory::Store;
use crate::prepared::work::Work;
use crate::{Error, Path, Point};

/// After so many of the best tangents have proved blocked, it is quicker to test them all.
const RETRIES: usize = 4;

/// What a query needs of a station.
#[derive(Clone, Copy, Debug)]
struct Post {
    at: Point,
    /// The bearing that leads into the corner. At a tip that tells no sides apart.
    inward: Option<f32>,
}

impl Post {
    /// A bearing's place in the turn counter-clockwise from the inward one.
    #[inline]
    fn key(&self, bearing: f64) -> Option<u8> {
        let turn = bearing - f64::from(self.inward?);
        Some((64.0 * if turn < 0.0 { turn + 4.0 } else { turn }) as u8)
    }
}

#[derive(Debug)]
pub(super) struct Sharp {
    posts: Store<Post>,
}

/// A tangent from an end of the path to a station, which may not be clear.
#[derive(Clone, Copy)]
struct Lead {
    station: u32,
    side: Side,
    bearing: f64,
}

#[derive(Default)]
struct Scratch {
    leads: Vec<Lead>,
    screens: Vec<Screen>,
    nodes: Vec<u32>,
    finder: TangentFinder,
}

thread_local!(static SCRATCH: PoolSlot<Scratch> = const { PoolSlot::new(None) });

impl Sharp {
    /// Also sorts the labels, so that the hubs to which a path can go on tautly lie together.
    pub async fn new(work: &mut Work, network: &Network, index: &mut Index) -> Result<Self, Error> {
        let mut posts = work.memory.with_room(index.len())?;
        work.repeat(0..index.len(), 16, |station| {
            let rim = network.rims.get(network.station(station as u32).rim);
            let inward = bearing(direction(rim.base + 0.5 * rim.span + FRAC_PI_2)) as f32;
            posts.push(Post { at: rim.center, inward: (!rim.is_needle()).then_some(inward) })
        })
        .await?;
        for (station, post) in (0..).zip(posts.iter()) {
            let key = |next: u32| post.key(bearing(posts[next as usize].at - post.at)).unwrap_or(0);
            index.sort_label(station, key)?;
            work.spend(16 * index.label(station).len()).await;
        }
        Ok(Self { posts })
    }

    fn add_leads(&self, atlas: &Atlas, spot: &FreePoint, scratch: &mut Scratch) {
        let Scratch { leads, screens, finder, .. } = scratch;
        if let Some((sights, tile)) = atlas.tile_at(spot.at) {
            let place_of = |station: u32| self.posts[station as usize].at;
            return sights.for_each(
                (spot.at, tile),
                place_of,
                screens,
                |station, side, bearing| {
                    leads.push(Lead { station, side, bearing });
                },
            );
        }
        let network = &atlas.network;
        leads.extend(atlas.engine.tangents_at(spot, finder).iter().filter_map(|(node, line)| {
            let (rim, side) = (network.rims.find(*node), node.side());
            let position = network.rims.get(rim).position_of(line, side);
            let (station, _) = network.next_station(rim, side, position, 0.0)?;
            Some(Lead { station, side, bearing: bearing(line.direction) })
        }));
    }

    fn is_clear(atlas: &Atlas, spot: &FreePoint, lead: &Lead) -> bool {
        let rim = atlas.network.rims.get(atlas.network.station(lead.station).rim);
        atlas.engine.reaches(spot, rim.node(lead.side))
    }

    /// Offers only the hubs for which the path bends round the corner, not away from it.
    #[inline]
    fn seed<'a>(&self, index: &'a Index, from: Point, lead: &Lead) -> Seed<'a> {
        let post = &self.posts[lead.station as usize];
        let key =
            post.key(lead.bearing).map(|key| key.saturating_add_signed(-lead.side.sign() as i8));
        Seed {
            cost: from.distance(post.at),
            entries: index.entries_beyond(lead.station, lead.side, key),
        }
    }

    /// The shortest way by at least one corner. Only the tangents that it takes are tested.
    fn detour(
        &self,
        atlas: &Atlas,
        ends: [&FreePoint; 2],
        scratch: &mut Scratch,
    ) -> Result<Meeting, Error> {
        scratch.leads.clear();
        self.add_leads(atlas, ends[0], scratch);
        let starts = scratch.leads.len();
        self.add_leads(atlas, ends[1], scratch);
        scratch.leads.iter().for_each(|lead| atlas.index.prefetch(lead.station, lead.side));
        let leads = scratch.leads.iter().enumerate();
        let end_of = |lead: usize| ends[usize::from(lead >= starts)];
        let mut seeds: Vec<_> =
            leads.map(|(number, lead)| self.seed(&atlas.index, end_of(number).at, lead)).collect();
        let is_blocked = |&lead: &usize| !Self::is_clear(atlas, end_of(lead), &scratch.leads[lead]);
        let best = |seeds: &[Seed<'_>]| {
            meet(&atlas.index, &seeds[..starts], &seeds[starts..]).ok_or(Error::Unreachable)
        };
        for _ in 0..RETRIES {
            let meeting = best(&seeds)?;
            match [meeting.seeds[0], starts + meeting.seeds[1]].into_iter().find(is_blocked) {
                Some(lead) => seeds[lead].entries = &[],
                None => return Ok(meeting),
            }
        }
        (0..seeds.len()).filter(is_blocked).for_each(|lead| seeds[lead].entries = &[]);
        best(&seeds)
    }

    pub fn distance(&self, atlas: &Atlas, ends: [&FreePoint; 2]) -> Result<f64, Error> {
        Ok(self.detour(atlas, ends, &mut Pooled::from(&SCRATCH))?.length)
    }

    pub fn path(&self, atlas: &Atlas, ends: [&FreePoint; 2]) -> Result<Path, Error> {
        let scratch = &mut *Pooled::from(&SCRATCH);
        let meeting = self.detour(atlas, ends, scratch)?;
        atlas.index.unpack(&meeting, &mut scratch.nodes);
        let mut pen = Pen::new(ends[0].at, scratch.nodes.len() + 1);
        scratch.nodes.iter().for_each(|&station| pen.line_to(self.posts[station as usize].at));
        pen.line_to(ends[1].at);
        Ok(Path::new(ends[0].at, pen.pieces, meeting.length, atlas.engine.radius))
    }

    pub fn label(&self, atlas: &Atlas, spot: &FreePoint) -> Label {
        let scratch = &mut *Pooled::from(&SCRATCH);
        scratch.leads.clear();
        self.add_leads(atlas, spot, scratch);
        let clear = scratch.leads.iter().filter(|lead| Self::is_clear(atlas, spot, lead));
        let seeds: Vec<_> = clear.map(|lead| self.seed(&atlas.index, spot.at, lead)).collect();
        Label::new(&atlas.index, &seeds)
    }

    /// Fills in the distances from a spot to some goals, whose labels are in the buckets.
    pub fn fill_row(
        &self,
        atlas: &Atlas,
        from: &FreePoint,
        (goals, buckets): (&[Option<FreePoint>], &Buckets),
        row: &mut [f64],
    ) {
        buckets.relax(&self.label(atlas, from), row);
        let view = atlas.sights.as_ref().and_then(|sights| sights.tiles.view_from(from.at));
        for (distance, goal) in row.iter_mut().zip(goals) {
            if let Some(goal) = goal
                && view.as_ref().is_none_or(|may_see| may_see(goal.at))
                && atlas.engine.joins(from, goal)
            {
                *distance = from.at.distance(goal.at);
            }
        }
    }
}
