//! What a crowd's agents can be told.

use numpy::PyArray1;
use pyo3::prelude::*;
use taut::Filter;
use taut_crowd::{Agent, AgentId};

use super::Crowd;
use super::rows::{AgentIds, Integers, OneOrMany, locations};
use crate::error::{Result, fail};
use crate::filter::{self, Costs, Ignore};
use crate::grid::truthy;
use crate::input::{Numbers, Positions, Vectors, in_row, row_count};
use crate::locations::Floors;

/// Makes a change for each row, or none if any is refused.
fn change_rows<T>(
    crowd: &mut taut_crowd::Crowd,
    rows: usize,
    change: impl Fn(&mut taut_crowd::Crowd, usize) -> Result<T>,
) -> Result<Vec<T>> {
    // One change that is refused leaves a crowd as it was, so only several need a copy.
    let before = (rows > 1).then(|| crowd.clone());
    let changes = (0..rows).map(|row| change(crowd, row).map_err(|failure| failure.at("row", row)));
    let outcome: Result<_> = changes.collect();
    if let (Err(_), Some(before)) = (&outcome, before) {
        *crowd = before;
    }
    outcome
}

impl Crowd {
    /// Tells each agent its row of some values.
    fn tell<T: Clone + Sync>(
        &self,
        py: Python<'_>,
        AgentIds(agents): AgentIds,
        (noun, values): (&str, &[T]),
        tell: impl Fn(&mut taut_crowd::Crowd, AgentId, T) -> Result<(), taut_crowd::Error> + Sync,
    ) -> Result<()> {
        if values.len() != 1 && values.len() != agents.len() {
            fail!("there are {} agents, but {} {noun}", agents.len(), values.len());
        }
        let value = |row: usize| values[row.min(values.len() - 1)].clone();
        self.with(py, |crowd| {
            change_rows(crowd, agents.len(), |crowd, row| Ok(tell(crowd, agents[row], value(row))?))
                .map(drop)
        })
    }

    fn tell_all(
        &self,
        py: Python<'_>,
        agents: AgentIds,
        tell: impl Fn(&mut taut_crowd::Crowd, AgentId) -> Result<(), taut_crowd::Error> + Sync,
    ) -> Result<()> {
        self.tell(py, agents, ("orders", &[()]), |crowd, agent, ()| tell(crowd, agent))
    }

    fn filter(
        &self,
        py: Python<'_>,
        ignore: Option<Ignore>,
        costs: Option<Costs>,
        accuracy: Option<f64>,
    ) -> Result<Filter> {
        let filter = costs.iter().fold(ignore.unwrap_or_default().0, |all, it| all.and(&it.0));
        let filter = accuracy.into_iter().fold(filter, Filter::accuracy);
        filter::check(py, &*self.map.get().snapshot()?, &filter)?;
        Ok(filter)
    }
}

#[pymethods]
impl Crowd {
    /// Adds agents, and returns their ids. If any row is refused, none is added.
    ///
    /// Each argument up to `to_floor` has a row for each agent, or one for all. By default an agent
    /// gains its top `speed` in a quarter of a second. Those of a lower `priority` give way. The
    /// last four are as in a query.
    #[pyo3(signature = (
        positions, radius, speed, *, goals=None, acceleration=None, priority=None, floor=None,
        to_floor=None, nearest=false, ignore=None, costs=None, accuracy=None
    ))]
    fn add<'py>(
        &self,
        py: Python<'py>,
        positions: OneOrMany<Positions>,
        radius: Numbers,
        speed: Numbers,
        goals: Option<OneOrMany<Positions>>,
        acceleration: Option<Numbers>,
        priority: Option<Integers>,
        floor: Option<Floors>,
        to_floor: Option<Floors>,
        #[pyo3(from_py_with = truthy)] nearest: bool,
        ignore: Option<Ignore>,
        costs: Option<Costs>,
        accuracy: Option<f64>,
    ) -> Result<Bound<'py, PyArray1<i64>>> {
        if goals.is_none() && to_floor.is_some() {
            fail!("to_floor needs goals");
        }
        let (map, filter) = (self.map.get(), self.filter(py, ignore, costs, accuracy)?);
        let starts = locations(map, positions, floor)?;
        let goals = goals.map(|goals| locations(map, goals, to_floor)).transpose()?;
        let priorities = priority.map_or(vec![0], |given| given.0);
        let rows = row_count(&[
            ("positions", starts.len()),
            ("radii", radius.0.len()),
            ("speeds", speed.0.len()),
            ("goals", goals.as_ref().map_or(1, Vec::len)),
            ("accelerations", acceleration.as_ref().map_or(1, |given| given.0.len())),
            ("priorities", priorities.len()),
        ])?;
        let add = |crowd: &mut taut_crowd::Crowd, row| {
            let priority = in_row(&priorities, row);
            let Ok(priority) = priority.try_into() else {
                fail!("the priority is {priority}, but it must be from -32768 to 32767");
            };
            let mut agent =
                Agent::new(in_row(&starts, row), in_row(&radius.0, row), in_row(&speed.0, row));
            if let Some(goals) = &goals {
                agent = agent.goal(in_row(goals, row));
            }
            if let Some(Numbers(accelerations)) = &acceleration {
                agent = agent.acceleration(in_row(accelerations, row));
            }
            Ok(crowd.add(agent.priority(priority).nearest(nearest).filter(filter.clone()))?.0
                as i64)
        };
        self.column(py, |crowd| change_rows(crowd, rows, add))
    }

    /// Removes agents. Their ids are never used again.
    fn remove(&self, py: Python<'_>, agents: AgentIds) -> Result<()> {
        self.tell_all(py, agents, taut_crowd::Crowd::remove)
    }

    /// Sends agents to one goal, or each to its own. They walk on while they plan.
    #[pyo3(signature = (agents, goals, *, to_floor=None))]
    fn set_goal(
        &self,
        py: Python<'_>,
        agents: AgentIds,
        goals: OneOrMany<Positions>,
        to_floor: Option<Floors>,
    ) -> Result<()> {
        let goals = locations(self.map.get(), goals, to_floor)?;
        self.tell(py, agents, ("goals", &goals), taut_crowd::Crowd::set_goal)
    }

    /// Makes agents idle. They stop, and step aside for those who must pass.
    fn stop(&self, py: Python<'_>, agents: AgentIds) -> Result<()> {
        self.tell_all(py, agents, taut_crowd::Crowd::stop)
    }

    /// Makes agents stop, and stay where they are whoever comes.
    fn hold(&self, py: Python<'_>, agents: AgentIds) -> Result<()> {
        self.tell_all(py, agents, taut_crowd::Crowd::hold)
    }

    /// Gives agents velocities to keep, as for a player, up to their top speeds.
    fn steer(
        &self,
        py: Python<'_>,
        agents: AgentIds,
        velocities: OneOrMany<Vectors>,
    ) -> Result<()> {
        self.tell(py, agents, ("velocities", &velocities.0.points), taut_crowd::Crowd::steer)
    }

    /// Puts agents somewhere else at once. They keep their goals, and by default their floors.
    #[pyo3(signature = (agents, positions, *, floor=None))]
    fn place(
        &self,
        py: Python<'_>,
        agents: AgentIds,
        positions: OneOrMany<Positions>,
        floor: Option<Floors>,
    ) -> Result<()> {
        let places = locations(self.map.get(), positions, floor)?;
        self.tell(py, agents, ("positions", &places), taut_crowd::Crowd::place)
    }

    /// Changes agents' top speeds.
    fn set_speed(&self, py: Python<'_>, agents: AgentIds, speed: Numbers) -> Result<()> {
        self.tell(py, agents, ("speeds", &speed.0), taut_crowd::Crowd::set_speed)
    }

    /// Replaces all three of these options for some agents, as when they pick up a key.
    #[pyo3(signature = (agents, *, ignore=None, costs=None, accuracy=None))]
    fn set_filter(
        &self,
        py: Python<'_>,
        agents: AgentIds,
        ignore: Option<Ignore>,
        costs: Option<Costs>,
        accuracy: Option<f64>,
    ) -> Result<()> {
        let filter = self.filter(py, ignore, costs, accuracy)?;
        self.tell(py, agents, ("filters", &[filter]), taut_crowd::Crowd::set_filter)
    }
}
