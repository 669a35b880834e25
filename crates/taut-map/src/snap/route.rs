//! One route between snapped ends.

use taut::{Location, Sort};

use super::places::{End, Find, Memory, Place, Snapper};
use crate::closest::better;
use crate::error::{Result, outcome};
use crate::map::Map;
use crate::query::Query;
use crate::route::Route;
use crate::router::Router;
use crate::travel::Travel;

/// When the closest places are not joined, the ends look further by this share of their moves, and
/// then twice as far each time. Each piece of outline that is passed costs a short search.
const FIRST_SLACK: f64 = 0.25;

/// Steps may be shorter than the straight line between the numbers of their cells, but never by
/// half. On hexagons they are.
const STEPS_DISCOUNT: f64 = 0.5;

pub(super) type Outcome = Result<Route, taut::Error>;

impl Map {
    pub(crate) fn find_snapped_until(
        &self,
        query: &Query,
        stop: &mut dyn FnMut() -> bool,
    ) -> Result<Route> {
        let router = self.router_until(query.travel.clone(), &mut *stop)?;
        router.snapped_route_by(
            query.from,
            &query.goals,
            &mut Memory::default(),
            &mut |travel, from, goals| {
                let query = Query::to_any(from, goals.iter().copied()).travel(travel.clone());
                // A prepared map's index would not ask.
                if stop() {
                    Err(taut::Error::Cancelled.into())
                } else {
                    self.find_until(&query, &mut *stop)
                }
            },
        )
    }
}

impl Router<'_> {
    pub(crate) fn snapped_route(&self, from: Location, goals: &[Location]) -> Result<Route> {
        let find = &mut |travel: &Travel, from, goals: &[Location]| {
            self.with_travel(travel.clone()).find_any(from, goals)
        };
        self.snapped_route_by(from, goals, &mut Memory::default(), find)
    }

    /// The router whose cells the ends move to, if the start is on water and no link leads off it.
    pub(super) fn water_under(&self, start: Location) -> Result<Option<Router<'_>>> {
        if self.is_linked { Ok(None) } else { self.on_water(start.position()) }
    }

    /// The route between snapped ends, from the answers that `find` gives for ends that stay.
    pub(super) fn snapped_route_by(
        &self,
        from: Location,
        goals: &[Location],
        memory: &mut Memory,
        find: &mut Find<'_>,
    ) -> Result<Route> {
        self.check(from).and_then(|()| self.check_goals(goals))?;
        let water = self.water_under(from)?;
        let mut snapper = Snapper::new(water.as_ref().unwrap_or(self), memory, find);
        let goals = goals.iter().map(|goal| snapper.end(*goal)).collect::<Result<Vec<_>>>()?;
        let from = snapper.end(from)?;
        Ok(snapper.route_to_any(&from, &goals)??)
    }
}

impl Snapper<'_> {
    /// The cheapest of the routes to some goals, if it is within the limit on length.
    pub fn route_to_any(&mut self, from: &End, goals: &[End]) -> Result<Outcome> {
        let mut order = Vec::new();
        for (index, goal) in goals.iter().enumerate() {
            order.push((if goals.len() > 1 { self.least_cost(from, goal)? } else { 0.0 }, index));
        }
        order.order_by(|a, b| a.0.total_cmp(&b.0));
        let mut best: Outcome = Err(taut::Error::GoalBlocked);
        for (least, index) in order {
            if best
                .as_ref()
                .map_or_else(|error| *error == taut::Error::StartBlocked, |it| it.cost() < least)
            {
                break;
            }
            let route = self.route(from, &goals[index])?.map(|route| route.with_goal_index(index));
            best = better(best, route, Route::cost);
        }
        Ok(match best {
            Ok(route) if route.cost() > self.router.travel.limit(1.0) => Err(taut::Error::TooLong),
            best => best,
        })
    }

    /// No route between two ends costs less than this, wherever they move.
    fn least_cost(&self, from: &End, to: &End) -> Result<f64> {
        if self.router.is_linked {
            return Ok(0.0);
        }
        let frame = self.router.frame();
        let moves = [from, to].map(|end| if end.stays.is_some() { 0.0 } else { self.limit });
        let mut least = frame.distance(from.point, to.point) - moves[0] - moves[1];
        if self.router.takes_steps() {
            least = STEPS_DISCOUNT * least - frame.unit();
        }
        Ok((least - from.margin - to.margin) * self.router.metric()?.least_cost / frame.unit())
    }

    /// The route between the joined places with the least total move.
    fn route(&mut self, from: &End, to: &End) -> Result<Outcome> {
        let (ends, margin) = ([from, to], from.margin + to.margin);
        let (guesses, mut slack) = ([self.likely_move(from)?, self.likely_move(to)?], margin);
        loop {
            let within = guesses.map(|guess| guess + slack);
            let [starts, goals] = [self.places(from, within[0])?, self.places(to, within[1])?];
            // No place that is yet to be seen is closer than this.
            let unseen = [0, 1].map(|side| match ends[side].stays {
                None if within[side] < self.limit => within[side],
                _ => f64::INFINITY,
            });
            let least = [0, 1]
                .map(|side| [&starts, &goals][side].first().map_or(unseen[side], |it| it.distance));
            match least.map(f64::is_finite) {
                [false, _] => return Ok(Err(taut::Error::StartBlocked)),
                [_, false] if !starts.is_empty() => return Ok(Err(taut::Error::GoalBlocked)),
                _ => {}
            }
            let complete = f64::min(unseen[0] + least[1], least[0] + unseen[1]);
            if let Some(route) = self.best_route([&starts, &goals], complete, margin)? {
                return Ok(Ok(route));
            }
            if unseen == [f64::INFINITY; 2] {
                return Ok(Err(taut::Error::Unreachable));
            }
            slack = f64::max(2.0 * slack, FIRST_SLACK * (guesses[0] + guesses[1]))
                .max(f64::MIN_POSITIVE);
        }
    }

    /// How far an end is from the closest place of all. It decides only where to look first.
    fn likely_move(&self, end: &End) -> Result<f64> {
        if end.stays.is_some() {
            return Ok(0.0);
        }
        let agent = self.agent_on(end.floor)?;
        let place = agent.nearest_free(end.point)?;
        Ok(place.map_or(self.limit, |place| agent.frame().distance(end.point, place)))
    }

    /// The same among the pairs of some places whose total move is at most `most`.
    fn best_route(
        &mut self,
        places: [&[Place]; 2],
        mut most: f64,
        margin: f64,
    ) -> Result<Option<Route>> {
        let travel = self.router.travel.clone().snap(None).max_length(f64::INFINITY);
        let mut best: Option<Route> = None;
        for (total, [start, goal]) in
            pairs(places).into_iter().map(|(total, [a, b])| (total, [&places[0][a], &places[1][b]]))
        {
            if total > most {
                break;
            }
            if self.memory.components.reaches([start.node, goal.node]) == Some(false) {
                continue;
            }
            let route = outcome((self.find)(&travel, start.location, &[goal.location]))?;
            self.learn(start, goal, route.is_ok());
            let Ok(route) = route else { continue };
            if best.is_none() {
                most = total + margin;
            }
            if best.as_ref().is_none_or(|best| route.cost() < best.cost()) {
                best = Some(route.with_moves([start.distance, goal.distance]));
            }
        }
        Ok(best)
    }
}

/// The total move and the indices of each pair of a start's place and a goal's, the least first.
pub(super) fn pairs([starts, goals]: [&[Place]; 2]) -> Vec<(f64, [usize; 2])> {
    let pair = |a: usize, b: usize| (starts[a].distance + goals[b].distance, [a, b]);
    let mut pairs =
        Vec::from_iter((0..starts.len()).flat_map(|a| (0..goals.len()).map(move |b| pair(a, b))));
    pairs.order_by(|a, b| a.0.total_cmp(&b.0));
    pairs
}
