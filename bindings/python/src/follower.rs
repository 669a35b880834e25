//! An agent that walks to a goal while its map changes.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use taut_map::{Piece, Travel};

use crate::error::{Result, at_least, detached, fail};
use crate::input::Position;
use crate::interrupt::interruptible;
use crate::locations::location;
use crate::map::Map;
use crate::options::{self, Options};
use crate::path::Path;
use crate::values::{self, Pair, Value};

/// Takes one agent to a goal a step at a time, and plans again when an edit or a push calls for it.
///
/// It does not avoid other agents.
///
/// >>> follower = World().follower((10, 0))
/// >>> follower.step((0, 0), 4), follower.status, follower.remaining
/// ((4.0, 0.0), 'moving', 6.0)
#[pyclass(frozen, module = "taut")]
pub struct Follower {
    /// Locked only without the GIL.
    follower: Mutex<taut_map::Follower>,
    map: Py<Map>,
}

/// Checks the options, and traces a grid's outlines while Ctrl-C can still stop that.
fn travel(map: &Bound<'_, Map>, options: Option<&Options>) -> Result<Travel> {
    let content = map.get().snapshot()?;
    let travel = options::travel(&content, options)?;
    interruptible(map.py(), |stop| Ok(content.router_until(travel.clone(), stop).map(drop)?))?;
    Ok(travel)
}

#[pymethods]
impl Map {
    /// A `Follower` that has yet to plan. Its first `step` says where the agent is.
    ///
    /// It keeps a path that is still clear unless another saves more than `margin`. A step spends
    /// at most `budget` steps of a `Search`. With None each search ends in the step that begins it.
    #[pyo3(
        signature = (goal, *, to_floor=None, margin=0.0, budget=Some(200), **options),
        text_signature = "($self, goal, *, to_floor=None, margin=0.0, budget=200, **options)"
    )]
    fn follower(
        slf: &Bound<'_, Self>,
        goal: Position,
        to_floor: Option<i32>,
        margin: f64,
        budget: Option<i64>,
        options: Option<&Options>,
    ) -> Result<Follower> {
        let budget = budget.map_or(Ok(usize::MAX), |steps| at_least(1, "budget", steps))?;
        let goal = location(goal.end_on(slf.get())?, to_floor);
        let follower = taut_map::Follower::new(goal, travel(slf, options)?);
        let follower = Mutex::new(follower.margin(margin).budget(budget));
        Ok(Follower { follower, map: slf.clone().unbind() })
    }
}

impl Follower {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut taut_map::Follower) -> T + Send,
    ) -> Result<T> {
        detached(py, || Ok(work(&mut self.follower.lock().unwrap_or_else(PoisonError::into_inner))))
    }
}

fn crossing(py: Python<'_>, link: Option<Piece>) -> Result<Option<Value<'_>>> {
    Ok(values::pieces(py, Vec::from_iter(link))?.pop())
}

#[pymethods]
impl Follower {
    /// Where an agent at `position` gets by walking at most `distance`.
    ///
    /// If that is not where the last step led, the agent was pushed, and finds its way back. It
    /// is on the floor of the last step unless you name another.
    #[pyo3(signature = (position, distance, *, floor=None))]
    fn step(
        &self,
        py: Python<'_>,
        position: Position,
        distance: f64,
        floor: Option<i32>,
    ) -> Result<Pair> {
        let (at, map) = (position.end_on(self.map.get())?, self.map.get().snapshot()?);
        Ok(self.with(py, |follower| follower.step(&map, location(at, floor), distance))??.into())
    }

    /// As `step`, but gives the velocity that leads to that point in `seconds`, at most `speed`.
    #[pyo3(signature = (position, speed, seconds, *, floor=None))]
    fn velocity(
        &self,
        py: Python<'_>,
        position: Position,
        speed: f64,
        seconds: f64,
        floor: Option<i32>,
    ) -> Result<Pair> {
        let at = location(position.end_on(self.map.get())?, floor);
        let map = self.map.get().snapshot()?;
        Ok(self.with(py, |follower| follower.velocity(&map, at, speed, seconds))??.into())
    }

    /// Sends the agent somewhere else. It walks on until the new path is found.
    #[pyo3(signature = (goal, *, to_floor=None))]
    fn set_goal(&self, py: Python<'_>, goal: Position, to_floor: Option<i32>) -> Result<()> {
        let goal = location(goal.end_on(self.map.get())?, to_floor);
        self.with(py, |follower| follower.set_goal(goal))
    }

    /// Replaces all options of its queries, as when the agent picks up a key. It plans anew.
    #[pyo3(signature = (**options))]
    fn set_options(&self, py: Python<'_>, options: Option<&Options>) -> Result<()> {
        let travel = travel(self.map.bind(py), options)?;
        self.with(py, |follower| follower.set_travel(travel))
    }

    /// Where the agent is sent.
    #[getter]
    fn goal(&self, py: Python<'_>) -> Result<Pair> {
        self.with(py, |follower| follower.goal().into())
    }

    /// "planning", "moving", "at_link", "arrived", or the `status` of a `NoPathError`.
    ///
    /// With no path it stands, and tries again after the next edit or push.
    #[getter]
    fn status(&self, py: Python<'_>) -> Result<&'static str> {
        self.with(py, |follower| follower.status().name())
    }

    /// The path that it follows, from where that was planned or from the last link, or None.
    #[getter]
    fn path(&self, py: Python<'_>) -> Result<Option<Path>> {
        let route = self.with(py, |follower| follower.route().cloned())?;
        Ok(route.map(|route| Path::on(self.map.bind(py), route)))
    }

    /// The distance that is left to walk, or None without a path.
    #[getter]
    fn remaining(&self, py: Python<'_>) -> Result<Option<f64>> {
        self.with(py, |follower| follower.remaining())
    }

    /// The `Crossing` that the agent waits at, or None.
    #[getter]
    fn link<'py>(&self, py: Python<'py>) -> Result<Option<Value<'py>>> {
        crossing(py, self.with(py, |follower| follower.link())?)
    }

    /// Takes the agent across the `link`, and returns that. The next step starts from its `end`.
    fn cross<'py>(&self, py: Python<'py>) -> Result<Value<'py>> {
        match crossing(py, self.with(py, taut_map::Follower::cross)?)? {
            Some(link) => Ok(link),
            None => fail!("the agent is not at a link; cross when its status is \"at_link\""),
        }
    }

    /// A follower on the same map that goes on apart from this one.
    fn copy(&self, py: Python<'_>) -> Result<Self> {
        let follower = Mutex::new(self.with(py, |follower| follower.clone())?);
        Ok(Self { follower, map: self.map.clone_ref(py) })
    }

    fn __copy__(&self, py: Python<'_>) -> Result<Self> {
        self.copy(py)
    }

    fn __repr__(&self, py: Python<'_>) -> Result<String> {
        Ok(format!("<taut.Follower to {:?}, {}>", self.goal(py)?, self.status(py)?))
    }
}
