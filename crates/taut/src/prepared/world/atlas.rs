//! A world's graph with its index, and the ways through it.

use super::anchor::Anchor;
use super::engine::{Engine, FreePoint};
use super::links::Survey;
use super::network::{Network, graph};
use super::pen::Pen;
use super::rims::Rims;
use super::round::Round;
use super::sharp::Sharp;
use super::sights::Sights;
use crate::prepared::index::{Buckets, Index};
use crate::prepared::map_all;
use crate::prepared::memory::Account;
use crate::prepared::work::Work;
use crate::{Error, Matrix, Path, Point};

#[derive(Debug)]
pub(super) struct Atlas {
    pub engine: Engine,
    pub network: Network,
    pub index: Index,
    pub sights: Option<Sights>,
    pub memory: Account,
    kind: Kind,
}

#[derive(Debug)]
enum Kind {
    Sharp(Sharp),
    Round(Round),
}

impl Atlas {
    pub async fn new(mut work: Work, engine: Engine) -> Result<Self, Error> {
        work.memory.claim(engine.world.memory_usage())?;
        let vertices = engine.vertices(&work.memory)?;
        let rims = Rims::new(&mut work, &engine, &vertices).await?;
        work.begin_stage(0.2);
        let survey = Survey { engine: &engine, rims: &rims };
        let links = survey.links(&mut work).await?;
        let is_open = survey.open_stretches(&mut work, links.items()).await?;
        let (network, hops) = Network::new(&mut work, rims, links.items(), &is_open).await?;
        drop(links);
        let graph = graph(&mut work, &hops).await?;
        let hops = network.rims.all.iter().any(|rim| rim.radius > 0.0).then_some(hops);

        work.begin_stage(0.25);
        let sights = Sights::new(&mut work, &engine, &vertices, &network, &is_open).await?;
        drop((vertices, is_open));

        work.begin_stage(0.95);
        let mut index = Index::build(&mut work, &graph).await?;
        drop(graph);
        let kind = match hops {
            Some(hops) => Kind::Round(Round::new(&mut work, &network, hops, &mut index).await?),
            None => Kind::Sharp(Sharp::new(&mut work, &network, &mut index).await?),
        };
        work.begin_stage(1.0);
        work.report(1.0);
        Ok(Self { engine, network, index, sights, memory: work.memory, kind })
    }

    /// The tile that speaks for a point, if there is one.
    #[inline]
    pub fn tile_at(&self, point: Point) -> Option<(&Sights, u32)> {
        let sights = self.sights.as_ref()?;
        Some((sights, sights.tiles.lattice.tile_at(point)?))
    }

    fn locate(&self, from: Point, to: Point) -> Result<[FreePoint; 2], Error> {
        let from = self.engine.locate(from).ok_or(Error::StartBlocked)?;
        Ok([from, self.engine.locate(to).ok_or(Error::GoalBlocked)?])
    }

    pub fn distance(&self, from: Point, to: Point) -> Result<f64, Error> {
        let [start, goal] = self.locate(from, to)?;
        match &self.kind {
            _ if self.engine.joins(&start, &goal) => Ok(from.distance(to)),
            Kind::Sharp(sharp) => sharp.distance(self, [&start, &goal]),
            Kind::Round(round) => round.distance(self, [start, goal]),
        }
    }

    pub fn path(&self, from: Point, to: Point) -> Result<Path, Error> {
        let [start, goal] = self.locate(from, to)?;
        match &self.kind {
            _ if self.engine.joins(&start, &goal) => {
                let mut pen = Pen::new(from, 1);
                pen.line_to(to);
                Ok(Path::new(from, pen.pieces, from.distance(to), self.engine.radius))
            }
            Kind::Sharp(sharp) => sharp.path(self, [&start, &goal]),
            Kind::Round(round) => round.path(self, [start, goal]),
        }
    }

    pub fn matrix(
        &self,
        starts: &[Point],
        goals: &[Point],
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Matrix, Error> {
        let locate = |points| map_all(points, &stop, |&point| self.engine.locate(point));
        let (starts, goals) = (locate(starts)?, locate(goals)?);
        let blocked = |spots: &[Option<FreePoint>]| spots.iter().map(Option::is_none).collect();
        let rows = |fill: &(dyn Fn(&FreePoint, &mut [f64]) + Sync)| {
            Matrix::from_rows(blocked(&starts), blocked(&goals), &stop, |from, row| {
                starts[from].iter().for_each(|start| fill(start, row));
            })
        };
        match &self.kind {
            Kind::Sharp(sharp) => {
                let labels =
                    map_all(&goals, &stop, |goal| Some(sharp.label(self, goal.as_ref()?)))?;
                let buckets = Buckets::new(&self.index, labels.iter().map(Option::as_ref));
                rows(&|start, row| sharp.fill_row(self, start, (&goals, &buckets), row))
            }
            Kind::Round(round) => {
                let anchor = |spot: &FreePoint| Anchor::new(self, round, spot.clone()).with_label();
                let anchors = map_all(&goals, &stop, |goal| goal.as_ref().map(anchor))?;
                rows(&|start, row| {
                    let from = anchor(start);
                    for (distance, to) in row.iter_mut().zip(&anchors) {
                        *distance = match to {
                            Some((to, _)) if self.engine.joins(start, &to.spot) => {
                                start.at.distance(to.spot.at)
                            }
                            Some(to) => {
                                round.distance_between(self, [&from, to]).unwrap_or(f64::INFINITY)
                            }
                            None => f64::INFINITY,
                        };
                    }
                })
            }
        }
    }
}
