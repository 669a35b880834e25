use taut::grid::{self, Cell};
use taut::{Point, Position};

use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::map::{Map, grid_size};
use crate::route::Route;
use crate::router::{Engine, Router};
use crate::travel::Travel;

/// The cost and the way from anywhere to a goal or the nearest of many, as the map was when the field was made.
#[derive(Clone, Debug)]
pub struct Field {
    kind: Kind,
    frame: Frame,
    travel: Travel,
    /// The goals as they were asked for, and how far each moved.
    asked: Vec<Position>,
    goal_moves: Vec<f64>,
    floor: i32,
    /// The map as it was, if starts have to be placed on it.
    map: Option<Box<Map>>,
}

#[derive(Clone, Debug)]
enum Kind {
    AnyAngle(Box<taut::Field>),
    /// With the grid's columns and rows.
    Steps(Box<grid::Field>, [usize; 2]),
}

impl Router<'_> {
    /// Searches once from a goal, after which any point can ask for its way there.
    ///
    /// With [`Travel::nearest`] a blocked goal moves to the closest place where the agent fits. A
    /// start that is blocked moves too, and one that is cut off gets a search of its own.
    ///
    /// For steps, [`Travel::max_length`] keeps the field to the cells within that budget. `stop` is
    /// asked often, and cancels the call by returning true.
    pub fn field(&self, goal: impl Into<Position>, stop: impl FnMut() -> bool) -> Result<Field> {
        self.field_to_any(&[goal.into()], stop)
    }

    /// A [`field`](Self::field) to whichever of many goals is nearest by path, for steps on a grid.
    /// Blocked goals are passed over unless all are blocked. [`Field::goal_index`] tells which is
    /// nearest. With [`Travel::max_length`] its time and its memory follow the area reached.
    pub fn field_to_any(
        &self,
        goals: &[impl Into<Position> + Copy],
        stop: impl FnMut() -> bool,
    ) -> Result<Field> {
        if self.travel.fewest_turns {
            return Err(Error::Unsupported { option: "fewest_turns", query: "a field" });
        }
        self.travel.refuse_clearance("a field")?;
        if self.is_linked {
            return Err(Error::WrongKind(
                "a field cannot take links or lead to other floors; ask for routes or a matrix, \
                 or for a field on one floor without its links",
            ));
        }
        let asked: Vec<Position> = goals.iter().map(|&goal| goal.into()).collect();
        let (frame, travel) = (self.frame(), self.travel.clone());
        let water =
            self.on_water(*asked.first().ok_or(Error::WrongKind("the field has no goal"))?)?;
        for &goal in &asked[1..] {
            if self.on_water(goal)?.is_some() != water.is_some() {
                return Err(Error::WrongKind(
                    "a field's goals must be all on land or all on water",
                ));
            }
        }
        if let Some(router) = water {
            return Ok(Field {
                floor: self.map.floor_number(),
                ..router.field_to_any(goals, stop)?
            });
        }
        let agent = self.with_travel(travel.agent());
        let (mut goals, mut goal_moves) = (asked.clone(), vec![0.0; asked.len()]);
        for (goal, goal_move) in goals.iter_mut().zip(&mut goal_moves) {
            if travel.nearest && !agent.is_free(*goal)? {
                let free = agent.nearest_free(goal.point())?.ok_or(taut::Error::GoalBlocked)?;
                (*goal, *goal_move) = (free.into(), frame.distance(goal.point(), free));
            }
        }
        let kind = match self.engine()? {
            Engine::AnyAngle(..) if travel.max_length.is_some() => {
                let query = "a field that is not for steps on a grid";
                return Err(Error::Unsupported { option: "max_length", query });
            }
            Engine::AnyAngle(..) if goals.len() > 1 => {
                return Err(Error::WrongKind(
                    "a field with many goals needs steps on a grid; ask for the route to any goal",
                ));
            }
            Engine::AnyAngle(world, radius) => {
                Kind::AnyAngle(world.field_until(self.end(goals[0])?, radius, stop)?.into())
            }
            Engine::Steps(grid, agent) => {
                let budget = travel.limit(frame.unit());
                let cells = match goals[..] {
                    [goal] => vec![self.cell(goal)?],
                    _ => self.cells(&goals, "goal")?,
                };
                let goals = cells.into_iter().map(|cell| (cell, 0.0));
                let field = grid.field_to_any_until(goals, budget, agent, stop)?;
                Kind::Steps(field.into(), grid_size(grid))
            }
        };
        let needs_map = travel.nearest || frame.crs().is_some();
        let map = needs_map.then(|| Map::clone(&self.map).into());
        Ok(Field {
            kind,
            frame: frame.clone(),
            travel,
            asked,
            goal_moves,
            floor: self.map.floor_number(),
            map,
        })
    }
}

impl Field {
    /// Where every route leads, or the first of many goals.
    pub fn goal(&self) -> Point {
        match &self.kind {
            Kind::AnyAngle(field) => self.frame.to_map(field.goal()),
            Kind::Steps(field, _) => self.frame.point_of(field.goal()),
        }
    }

    /// How far [`Travel::nearest`] moved that goal.
    pub fn goal_move(&self) -> f64 {
        self.goal_moves[0]
    }

    /// Which of the goals the route from a point leads to, or why there is none.
    pub fn goal_index(&self, from: impl Into<Position>) -> Result<usize> {
        let from = from.into();
        if let Kind::Steps(field, size) = &self.kind
            && let Ok(Ok(index)) =
                self.frame.cell(*size, from.point()).map(|at| field.goal_index(at))
        {
            return Ok(index);
        }
        Ok(self.route(from)?.goal_index())
    }

    /// The least cost of a route from a point to the goal, or why there is none.
    pub fn distance(&self, from: impl Into<Position>) -> Result<f64> {
        let from = from.into();
        let local = match &self.kind {
            Kind::AnyAngle(field) => self.end(from).and_then(|from| Ok(field.distance(from)?)),
            Kind::Steps(field, size) => {
                self.frame.cell(*size, from.point()).and_then(|from| Ok(field.distance(from)?))
            }
        };
        match local {
            Err(error) if self.moves_past(&error) => Ok(self.moved_route(from)?.cost()),
            local => Ok(local? * self.frame.unit()),
        }
    }

    /// The point to head for next, which for steps is a neighbouring cell. For a start that moves
    /// it is the place that it moves to.
    pub fn next_waypoint(&self, from: impl Into<Position>) -> Result<Point> {
        let (from, frame) = (from.into(), &self.frame);
        let next = match &self.kind {
            Kind::AnyAngle(field) => {
                self.end(from).and_then(|from| Ok(frame.to_map(field.next_waypoint(from)?)))
            }
            Kind::Steps(field, size) => frame
                .cell(*size, from.point())
                .and_then(|from| Ok(frame.point_of(field.next_cell(from)?))),
        };
        if !next.as_ref().is_err_and(|error| self.moves_past(error)) {
            return next;
        }
        let route = self.moved_route(from)?;
        let second = match route.steps() {
            _ if route.start_moved() => None,
            Some(steps) => steps.cells().nth(1).map(|cell| frame.point_of(cell)),
            None => route.points().get(1).copied(),
        };
        Ok(second.unwrap_or(route.start()))
    }

    /// The shortest route from a point to the goal.
    pub fn route(&self, from: impl Into<Position>) -> Result<Route> {
        let from = from.into();
        match self.plain_route(from) {
            Err(error) if self.moves_past(&error) => self.moved_route(from),
            route => Ok(self.with_moves(route?, 0.0)),
        }
    }

    /// For steps, every cell that has a route and its cost, row after row.
    pub fn cells(&self) -> Option<impl Iterator<Item = (Cell, f64)>> {
        let Kind::Steps(field, _) = &self.kind else { return None };
        Some(field.cells().map(|(cell, distance)| (cell, distance * self.frame.unit())))
    }

    fn end(&self, point: Position) -> Result<Position> {
        match &self.map {
            Some(map) => map.local_end(point, self.travel.radius),
            None => self.frame.locate_position(point),
        }
    }

    fn plain_route(&self, from: Position) -> Result<Route> {
        let frame = self.frame.clone();
        let route = match &self.kind {
            Kind::AnyAngle(field) => Route::from_path(field.path(self.end(from)?)?, frame),
            Kind::Steps(field, size) => {
                Route::from_steps(field.path(frame.cell(*size, from.point())?)?, frame)
            }
        };
        Ok(route.on_floor(self.floor))
    }

    fn with_moves(&self, route: Route, start_move: f64) -> Route {
        let goal_move = self.goal_moves[route.goal_index()];
        route.with_moves([start_move, goal_move])
    }

    /// Whether moving the ends gets past a failure.
    fn moves_past(&self, error: &Error) -> bool {
        use taut::Error::{StartBlocked, Unreachable};
        self.travel.nearest
            && matches!(
                error,
                Error::OutsideGrid { .. } | Error::Library(StartBlocked | Unreachable)
            )
    }

    /// The route from a start that is blocked or cut off.
    fn moved_route(&self, from: Position) -> Result<Route> {
        let router = self
            .map
            .as_ref()
            .ok_or(taut::Error::StartBlocked)?
            .router(self.travel.clone())?
            .planar();
        if let Some(place) = router.place(from)?
            && let Ok(route) = self.plain_route(place.position)
        {
            return Ok(self.with_moves(route, place.distance));
        }
        router.find_any(from, &self.asked)
    }
}
