//! The search for the nearest reachable point.

use std::mem;

use super::outline_candidates::{Candidate, OutlineCandidates};
use super::{Context, GoalSearch, GoalTangents, SearchTree};
use crate::geometry::max;
use crate::world::clearance::FreePoint;
use crate::world::scene::Scene;
use crate::world::sight::free_stretches;
use crate::{Bounds, Error, Path, Piece, Point, Query};

/// Moves a blocked start to the closest free place. Then, if no goal can be reached, tries the
/// places near the goals in order, and learns from each failure where else not to try.
#[derive(Clone, Debug)]
pub(super) struct NearestReachable {
    query: Query,
    start_moved: bool,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    /// Looking for a place to start.
    Leaving(OutlineCandidates),
    /// The hunt is on for the goals themselves.
    Direct(FreePoint),
    Approaching(Box<Approach>),
}

#[derive(Clone, Debug)]
struct Approach {
    start: FreePoint,
    shore: OutlineCandidates,
    /// The places that the hunt is on for, if it is.
    landings: Vec<Candidate>,

    /// Regions that the start is outside of.
    pockets: Vec<SearchTree>,
    /// The start's own region, once it is known.
    home: Option<SearchTree>,
    /// A box that may or may not be large enough to hold the start's region.
    fence: Option<Bounds>,
}

type Outcome = Option<Result<Path, Error>>;

impl NearestReachable {
    pub fn new(scene: &Scene, goal_search: &mut GoalSearch, query: Query) -> Self {
        goal_search.main.explored.reset(query.radius, []);
        let stage = match FreePoint::locate(scene, query.from, query.radius) {
            Some(start) => Self::set_out(scene, goal_search, &query, start),
            None => Stage::Leaving(OutlineCandidates::new(
                scene,
                &[query.from],
                query.goals()[0],
                query.radius,
            )),
        };
        Self { start_moved: matches!(stage, Stage::Leaving(_)), query, stage }
    }

    fn set_out(
        scene: &Scene,
        goal_search: &mut GoalSearch,
        query: &Query,
        start: FreePoint,
    ) -> Stage {
        match goal_search.start(scene, start.clone(), query.goals(), query.radius, f64::INFINITY) {
            Ok(()) => Stage::Direct(start),
            Err(_) => Stage::Approaching(Approach::new(scene, query, start)),
        }
    }

    pub fn step(&mut self, context: &mut Context<'_>, goal_search: &mut GoalSearch) -> Outcome {
        let (scene, query) = (context.scene, &self.query);
        let outcome = match &mut self.stage {
            Stage::Leaving(shore) => {
                let to_go = |exit: &Candidate| {
                    let distances = query.goals().iter().map(|goal| goal.distance(exit.spot.at));
                    distances.fold(f64::INFINITY, f64::min)
                };
                let exits = shore.step(context)?.into_iter();
                let Some(exit) = exits.min_by(|a, b| to_go(a).total_cmp(&to_go(b))) else {
                    return Some(Err(Error::StartBlocked));
                };
                self.stage = Self::set_out(scene, goal_search, query, exit.spot);
                return None;
            }
            Stage::Direct(start) => match goal_search.run(context, None, || true)? {
                Ok(path) => path,
                Err(_) => {
                    let mut approach = Approach::new(scene, query, start.clone());
                    approach.learn_from(scene, goal_search);
                    self.stage = Stage::Approaching(approach);
                    return None;
                }
            },
            Stage::Approaching(approach) => {
                Path { goal_moved: true, ..approach.step(context, goal_search, query.radius)? }
            }
        };
        Some(Ok(Path { start_moved: self.start_moved, ..outcome }))
    }
}

impl Approach {
    fn new(scene: &Scene, query: &Query, start: FreePoint) -> Box<Self> {
        let shore = OutlineCandidates::new(scene, query.goals(), start.at, query.radius);
        let (landings, pockets) = Default::default();
        Box::new(Self { start, shore, landings, pockets, home: None, fence: None })
    }

    fn step(
        &mut self,
        context: &mut Context<'_>,
        goal_search: &mut GoalSearch,
        radius: f64,
    ) -> Option<Path> {
        if !self.landings.is_empty() {
            let outcome = goal_search.run(context, None, || true)?;
            let landings = mem::take(&mut self.landings);
            let path = outcome.inspect_err(|_| self.learn_from(context.scene, goal_search)).ok()?;
            return Some(Path { goal_index: landings[path.goal_index].target, ..path });
        }
        if let Some(fence) = self.fence.take() {
            self.try_fence(context, fence, radius);
            return None;
        }
        let landings = self.shore.step(context)?;
        if landings.is_empty() {
            return Some(Path::new(self.start.at, Vec::new(), 0.0, radius));
        }
        // All ties go into the hunt, so that its path does not depend on what has been learnt.
        if !landings.iter().all(|landing| self.is_cut_off(context, &landing.spot, radius)) {
            let spots = landings.iter().map(|landing| landing.spot.clone()).enumerate();
            goal_search.start_backwards(self.start.clone(), spots, radius, f64::INFINITY);
            self.landings = landings;
        }
        None
    }

    fn learn_from(&mut self, scene: &Scene, failed: &GoalSearch) {
        let (region, has_start) = failed.exhausted();

        if !has_start {
            return self.pockets.push(region.clone());
        }
        let corners = region.lines(scene).map(|line| Bounds::at(line.end()));
        let known = corners.fold(Bounds::at(self.start.at), Bounds::union);
        let everything = scene.bounds().unwrap_or(known);
        self.fence = Some(known.grown(region.radius + longer_side(everything) / 1024.0));
        self.home = Some(region.clone());
    }

    fn is_cut_off(&self, context: &mut Context<'_>, spot: &FreePoint, radius: f64) -> bool {
        if let Some(home) = &self.home {
            return home.arrival_at(context, spot).is_none();
        }
        if self.pockets.is_empty() || spot.is_divided() {
            return false;
        }
        let (scene, berth) = (context.scene, GoalTangents::new(context, spot.clone(), radius));
        self.pockets.iter().rev().any(|pocket| {
            pocket.arrival_by_node(scene, &berth).is_some()
                || pocket.direct_arrival(scene, spot).is_some()
        })
    }

    /// If no point of the fence can be reached, nothing beyond it needs trying.
    fn try_fence(&mut self, context: &mut Context<'_>, fence: Bounds, radius: f64) {
        let scene = context.scene;
        if scene.bounds().is_none_or(|everything| longer_side(fence) > longer_side(everything)) {
            return;
        }
        let Bounds { min, max } = fence;
        let posts = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y), min];
        let sides = posts.windows(2).map(|ends| Piece::Line { from: ends[0], to: ends[1] });
        let holds = sides
            .flat_map(|side| free_stretches(scene, side, radius))
            .filter_map(|gap| FreePoint::locate(scene, gap.point_at(0.5 * gap.length()), radius))
            .all(|spot| self.is_cut_off(context, &spot, radius));
        if holds {
            self.shore.area = Some(fence);
        } else {
            self.fence = Some(fence.grown(0.5 * longer_side(fence)));
        }
    }
}

fn longer_side(bounds: Bounds) -> f64 {
    max(bounds.width(), bounds.height())
}
