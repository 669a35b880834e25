//! The cheapest path for one query, in steps.

use std::sync::Arc;

use super::areas::corners;
use super::cost_map::CostMap;
use super::legs::Ground;
use super::refinement::Refinement;
use super::resolution::finer_by;
use super::search::{SteinerSearch, Step};
use super::task::{Goal, Task};
use crate::geometry::min;
use crate::pool::Pooled;
use crate::world::barrier::Memory;
use crate::world::scene::Scene;
use crate::world::search::{Context, QueryState};
use crate::world::sight::is_valid;
use crate::{AreaSet, Bounds, Error, Path, Piece, Query};

/// A route of the graph may cost this many times the best known path, and beat it once refined.
const GRAPH_EXCESS: f64 = 1.05;

/// A search across terrain. It answers the query that it was started on.
#[derive(Clone)]
pub(crate) struct TerrainQuery {
    costs: CostMap,
    /// Checked and resolved.
    query: Query,
    stage: Stage,
    /// The shortest path, priced, or a first answer. Then the goals that may be cheaper to get to, with their indices.
    shortest: Option<Path>,
    goals: Vec<(usize, Goal)>,
    areas: Option<Arc<AreaSet>>,
    search: Option<SteinerSearch>,
    /// The length of the shortest path, once a first answer has taken its place.
    first_length: Option<f64>,
}

#[derive(Clone)]
enum Stage {
    Shortest(Pooled<QueryState>),
    /// Finding out where the goal with this index moves to, if it is being searched for.
    Goals(usize, Option<Pooled<QueryState>>),
    Graph,
    /// With the place of its goal in the list, or none if the route is the shortest path.
    Refining(Refinement, Option<usize>),
}

impl TerrainQuery {
    /// Starts on a query that has been checked and resolved. Fails if an end is blocked.
    pub fn start(scene: &Scene, costs: &CostMap, query: Query) -> Result<Box<Self>, Error> {
        let longest = query.max_length / costs.least();
        let state = QueryState::start(scene, query.clone().max_length(longest))?;
        let (areas, stage) = (state.areas().cloned(), Stage::Shortest(state));
        let (costs, goals) = (costs.clone(), Vec::new());
        Ok(Box::new(Self {
            costs,
            query,
            stage,
            shortest: None,
            goals,
            areas,
            search: None,
            first_length: None,
        }))
    }

    /// Takes steps until there is an answer, or `stop` says so after one.
    pub fn run(
        &mut self,
        context: &mut Context<'_>,
        memory: Memory<'_>,
        mut stop: impl FnMut() -> bool,
    ) -> Option<Result<Path, Error>> {
        let (scene, costs) = (context.scene, self.costs.clone());
        let ground = Ground { scene, costs: &costs, radius: self.query.radius };
        loop {
            let answer = match &mut self.stage {
                Stage::Shortest(state) => {
                    let outcome = state.run(context, memory, &mut stop)?;
                    outcome.map(|path| self.begin(ground, path))
                }
                Stage::Goals(_, Some(state)) => {
                    let outcome = state.run(context, memory, &mut stop)?;
                    self.add_moved_goal(outcome);
                    Ok(None)
                }
                Stage::Goals(index, None) => {
                    let index = *index;
                    self.add_goal(ground, index)
                }
                Stage::Graph => self.search_on(ground),
                Stage::Refining(refinement, goal) => {
                    let (goal, path) = (*goal, refinement.step(ground, context));
                    let path = path.and_then(|path| self.finish(ground, path, goal));
                    Ok(path.and_then(|path| self.confirm(ground, path)))
                }
            };
            match answer.transpose() {
                Some(Ok(path)) if path.cost() > self.query.max_length => {
                    return Some(Err(Error::TooLong));
                }
                None if stop() => return None,
                None => {}
                outcome => return outcome,
            }
        }
    }

    /// The pieces by which the search has come to points so far.
    pub fn lines(&self, scene: &Scene) -> Vec<Piece> {
        match (&self.stage, &self.search) {
            (Stage::Shortest(state), _) => state.lines(scene),
            (_, search) => search.iter().flat_map(SteinerSearch::explored).collect(),
        }
    }

    fn begin(&mut self, ground: Ground<'_>, shortest: Path) -> Option<Path> {
        (self.shortest, self.stage) = (Some(ground.priced(shortest)), Stage::Goals(0, None));
        None
    }

    /// Adds a goal to the list, or begins to find out where it moves to. After the last, this
    /// starts the graph's search.
    fn add_goal(&mut self, ground: Ground<'_>, index: usize) -> Result<Option<Path>, Error> {
        let (Some(shortest), goals) = (&self.shortest, self.query.goals()) else { return Ok(None) };
        let Some(&at) = goals.get(index) else { return self.start_graph(ground) };
        let is_free = |at| ground.locate(at).is_some();
        let all_are_cut_off = shortest.goal_moved && is_free(goals[shortest.goal_index]);
        self.stage = Stage::Goals(index + 1, None);
        if index == shortest.goal_index {
            let extra = if shortest.goal_moved { at.distance(shortest.end()) } else { 0.0 };
            self.goals.push((index, Goal { at: shortest.end(), extra }));
        } else if is_free(at) && !all_are_cut_off {
            self.goals.push((index, Goal { at, extra: 0.0 }));
        } else if self.query.nearest {
            let query = Query::new(shortest.start, at).radius(ground.radius).nearest(true);
            self.stage = Stage::Goals(index, Some(QueryState::start(ground.scene, query)?));
        }
        Ok(None)
    }

    fn add_moved_goal(&mut self, outcome: Result<Path, Error>) {
        let Stage::Goals(index, _) = self.stage else { return };
        if let Ok(path) = outcome {
            let extra = self.query.goals()[index].distance(path.end());
            self.goals.push((index, Goal { at: path.end(), extra }));
        }
        self.stage = Stage::Goals(index + 1, None);
    }

    /// What is added to the cost of the shortest path for the move of its goal.
    fn extra_of(&self, shortest: &Path) -> f64 {
        let own = self.goals.iter().find(|(index, _)| *index == shortest.goal_index);
        own.map_or(0.0, |(_, goal)| goal.extra)
    }

    fn start_graph(&mut self, ground: Ground<'_>) -> Result<Option<Path>, Error> {
        let Some(shortest) = &self.shortest else { return Ok(None) };
        let (start, extra) = (shortest.start, self.extra_of(shortest));
        let limit = GRAPH_EXCESS * (shortest.cost() + extra);
        // With `nearest` the limit applies after the choice of a goal.
        let limit = if self.query.nearest {
            limit
        } else {
            min(limit, GRAPH_EXCESS * self.query.max_length)
        };
        let cheapest = self.costs.least();
        if let Some(areas) = &self.areas {
            let own = (shortest.goal_index, shortest.end());
            let all = [own].into_iter().chain(corners(ground, areas, start, limit / cheapest));
            self.goals = all.map(|(index, at)| (index, Goal { at, extra: 0.0 })).collect();
        }
        self.goals.retain(|(index, goal)| {
            *index == shortest.goal_index
                || cheapest * goal.at.distance(start) + goal.extra <= limit
        });
        let goals = self.goals.iter().map(|(_, goal)| *goal).collect();
        let (starts, covers) = (vec![(start, 0.0)], Bounds::at(start));
        let task = Task {
            starts,
            goals,
            areas: self.areas.clone(),
            limit,
            shortest: self.first_length.unwrap_or(shortest.length),
            covers,
        };

        // On the cheapest ground there is, the shortest path is the cheapest.
        let least = task.area(ground).1;
        let has_no_rival = least == 1.0 || self.goals.iter().all(|(_, goal)| goal.extra == extra);
        if has_no_rival && shortest.cost() <= least * shortest.length * (1.0 + 1e-12) {
            return Ok(Some(shortest.clone()));
        }
        (self.search, self.stage) = (Some(SteinerSearch::new(ground, task)?), Stage::Graph);
        Ok(None)
    }

    fn search_on(&mut self, ground: Ground<'_>) -> Result<Option<Path>, Error> {
        let Some(search) = &mut self.search else { return Ok(None) };
        match search.step(ground)? {
            Step::Running => {}
            Step::Exhausted => self.refine(ground, None),
            Step::Arrived(goal, visit) => {
                let pieces = search.pieces_to(visit);
                self.refine(ground, Some((pieces, goal)));
            }
            Step::Entered(area, visit) => {
                let pieces = search.pieces_to(visit);
                self.goals
                    .extend(pieces.last().map(|it| (area, Goal { at: it.end(), extra: 0.0 })));
                self.refine(ground, Some((pieces, self.goals.len() - 1)));
            }
        }
        Ok(None)
    }

    /// Begins to refine a route of the graph to one of the goals, or else the shortest path.
    fn refine(&mut self, ground: Ground<'_>, route: Option<(Vec<Piece>, usize)>) {
        let (Some(search), Some(shortest)) = (&self.search, &self.shortest) else { return };
        let (pieces, goal) = route.unzip();
        let pieces = pieces.unwrap_or_else(|| shortest.pieces.clone());
        let refinement = Refinement::new(ground, shortest.start, pieces, search.least);
        self.stage = Stage::Refining(refinement, goal);
    }

    /// The answer, unless it calls for a second search, which then begins.
    fn confirm(&mut self, ground: Ground<'_>, path: Path) -> Option<Path> {
        let (Some(factor), None) = (finer_by(&path), self.first_length) else { return Some(path) };
        let mut costs = self.costs.clone();
        costs.filter = costs.filter.accuracy(self.costs.accuracy() / factor);
        self.first_length = Some(self.shortest.replace(path.clone())?.length);
        self.start_graph(Ground { costs: &costs, ..ground }).unwrap_or(Some(path))
    }

    /// The answer, unless a refined route of the graph is no better than the shortest path.
    fn finish(&mut self, ground: Ground<'_>, path: Path, goal: Option<usize>) -> Option<Path> {
        let shortest = self.shortest.as_ref()?;
        let (path, own_extra) = (ground.priced(path), self.extra_of(shortest));
        let (goal_index, extra) = goal.map_or((shortest.goal_index, own_extra), |goal| {
            (self.goals[goal].0, self.goals[goal].1.extra)
        });
        let is_better = path.cost() + extra < (shortest.cost() + own_extra) * (1.0 - 1e-12);
        if is_better && is_valid(ground.scene, &path, ground.radius) {
            let start_moved = shortest.start_moved;
            return Some(Path { goal_index, start_moved, goal_moved: extra > 0.0, ..path });
        }
        if goal.is_none() {
            return Some(shortest.clone());
        }
        self.refine(ground, None);
        None
    }
}
