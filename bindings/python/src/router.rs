//! Sends a question to the polygon search or the grid search, as its options say.

use taut::grid::{self, Agent, Algorithm, Grid};
use taut::{Point, World};

use crate::error::{Result, fail};
use crate::frame::Frame;
use crate::input::at_least;
use crate::path::Way;

/// Who travels, as the caller said it.
#[derive(Clone, Copy)]
pub struct Travel<'a> {
    pub radius: f64,
    pub moves: Option<&'a str>,
    pub size: i64,
}

/// What a single query may ask besides.
#[derive(Clone, Copy, Default)]
pub struct Wishes<'a> {
    pub nearest: bool,
    pub max_length: Option<f64>,
    pub algorithm: Option<&'a str>,
}

pub struct Router<'a> {
    pub frame: Frame,
    pub engine: Engine<'a>,
}

#[derive(Clone, Copy)]
pub enum Engine<'a> {
    /// With the radius, in the world's units.
    Free(&'a World, f64),
    Steps(&'a Grid, Agent),
}

/// A query, with what it is for.
pub enum Question<'a> {
    Free(&'a World, taut::Query),
    Steps(&'a Grid, grid::Query),
}

/// A world, or a grid's outlines.
pub fn plane(map: &taut_formats::Map) -> Result<&World> {
    match (map.world(), map.grid()) {
        (Some(world), _) => Ok(world),
        (_, grid) => Ok(grid.expect("a map is a world or a grid").any_angle()?),
    }
}

impl<'a> Router<'a> {
    pub fn new(map: &'a taut_formats::Map, travel: Travel<'_>) -> Result<Self> {
        let (frame, Travel { radius, moves, size }) = (Frame::of(map), travel);
        if radius.is_nan() || radius < 0.0 {
            fail!("the radius is {radius}, but it must be 0 or more");
        }
        let engine = match (map.grid(), moves) {
            (Some(grid), moves) if moves != Some("any") && radius == 0.0 => {
                let Ok(rule) = moves.map_or(Ok(grid::Moves::default()), str::parse) else {
                    let names = Vec::from_iter(grid::Moves::ALL.iter().map(|rule| rule.name()));
                    fail!(
                        "moves is {:?}, but must be {} or any",
                        moves.unwrap_or(""),
                        names.join(", ")
                    );
                };
                Engine::Steps(grid, Agent::new(rule).size(at_least(1, "size", size)?))
            }
            (Some(_), Some(moves)) if moves != "any" => {
                fail!("a radius needs moves=\"any\"; with moves={moves:?} give the agent a size")
            }
            (None, Some(moves)) if moves != "any" => fail!("moves={moves:?} needs a grid"),
            _ if size != 1 => fail!("size is for steps on a grid; give this agent a radius"),
            _ => Engine::Free(plane(map)?, radius / frame.unit()),
        };
        Ok(Self { frame, engine })
    }

    pub fn question(
        &self,
        start: Point,
        goals: &[Point],
        wishes: Wishes<'_>,
    ) -> Result<Question<'a>> {
        let frame = &self.frame;
        let limit = wishes.max_length.map_or(f64::INFINITY, |limit| limit / frame.unit());
        match self.engine {
            Engine::Free(..) if wishes.algorithm.is_some() => {
                fail!("an algorithm can be named only for steps on a grid")
            }
            Engine::Free(world, radius) => {
                let query = match goals {
                    [goal] => taut::Query::new(frame.inner(start), frame.inner(*goal)),
                    _ => taut::Query::to_any(frame.inner(start), frame.inner_all(goals)),
                };
                Ok(Question::Free(
                    world,
                    query.radius(radius).max_length(limit).nearest(wishes.nearest),
                ))
            }
            Engine::Steps(grid, agent) => {
                let query = match goals {
                    [goal] => grid::Query::new(frame.cell(start)?, frame.cell(*goal)?),
                    _ => grid::Query::to_any(frame.cell(start)?, frame.cells(goals)?),
                };
                let query = query.agent(agent).algorithm(algorithm(wishes.algorithm)?);
                Ok(Question::Steps(grid, query.max_length(limit).nearest(wishes.nearest)))
            }
        }
    }

    pub fn find(&self, start: Point, goals: &[Point], wishes: Wishes<'_>) -> Result<Way> {
        Ok(match self.question(start, goals, wishes)? {
            Question::Free(world, query) => Way::Free(world.find(query)?),
            Question::Steps(grid, query) => Way::Steps(grid.find(query)?),
        })
    }

    pub fn paths(&self, start: Point, goals: &[Point]) -> Result<Vec<Option<Way>>> {
        let frame = &self.frame;
        match self.engine {
            Engine::Free(world, radius) => Way::each(
                world.paths(frame.inner(start), frame.inner_all(goals), radius)?,
                Way::Free,
            ),
            Engine::Steps(grid, agent) => {
                Way::each(grid.paths(frame.cell(start)?, frame.cells(goals)?, agent)?, Way::Steps)
            }
        }
    }
}

fn algorithm(name: Option<&str>) -> Result<Algorithm> {
    match name {
        None => Ok(Algorithm::Fastest),
        Some("astar") => Ok(Algorithm::AStar),
        Some("dijkstra") => Ok(Algorithm::Dijkstra),
        Some(other) => fail!("algorithm is {other:?}, but must be astar, dijkstra or None"),
    }
}
