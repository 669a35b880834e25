//! What a crowd's agents can be told.

use ::taut_crowd::{Agent, AgentId, Crowd};
use taut::Filter as taut_filter;

use super::{taut_agent_id, taut_crowd};
use crate::memory::{Out, slice};
use crate::status::{Failure, Result, call, invalid, taut_status};
use crate::values::{located, taut_point};

/// An agent to add to a crowd. Begin with `taut_agent agent = TAUT_AGENT_DEFAULT;`.
#[repr(C)]
pub struct taut_agent {
    pub position: taut_point,
    pub radius: f64,
    /// Its top speed.
    pub speed: f64,
    /// The most speed that it gains in a second, or 0 for four times its top speed.
    pub acceleration: f64,
    /// Unless 0, it sets out for `goal`.
    pub has_goal: u32,
    pub goal: taut_point,
    /// With the default, TAUT_OWN_FLOOR, it is on the world's own floor, and its goal on the agent's.
    pub floor: i32,
    pub goal_floor: i32,
    /// From -32768 to 32767. Agents of a lower one give way to it.
    pub priority: i32,
    /// Unless 0, it goes as close as it can to a goal that is blocked or cut off.
    pub nearest: u32,
    /// Unless NULL, what it ignores, and its own costs for terrain.
    pub filter: *const taut_filter,
}

impl taut_agent {
    unsafe fn add_to(&self, crowd: &mut Crowd) -> Result<taut_agent_id> {
        let Self { radius, speed, priority, .. } = *self;
        let priority = priority.try_into().map_err(|_| {
            invalid(format!("`priority` is {priority}, but it must be from -32768 to 32767"))
        })?;
        let mut agent = Agent::new(located(self.position, self.floor), radius, speed);
        if self.acceleration != 0.0 {
            agent = agent.acceleration(self.acceleration);
        }
        if self.has_goal != 0 {
            agent = agent.goal(located(self.goal, self.goal_floor));
        }
        if !self.filter.is_null() {
            agent = agent.filter(slice(self.filter, 1, "filter")?[0].clone());
        }
        Ok(crowd.add(agent.priority(priority).nearest(self.nearest != 0))?.0)
    }
}

/// Adds all of some agents, or none. `ids` is NULL, or has room for `count`. An agent that overlaps
/// something gets clear in the steps that follow. A floor that the world lacks fails the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_crowd_add(
    crowd: Option<&mut taut_crowd>,
    agents: *const taut_agent,
    count: usize,
    ids: *mut taut_agent_id,
) -> taut_status {
    call(|| {
        let (crowd, agents) = (&mut handle!(crowd).0, array!(agents, count));
        let ids = Out::optional(ids, count, "ids")?;
        // One agent that is refused leaves a crowd as it was, so only several need a copy.
        let before = (count > 1).then(|| crowd.clone());
        let added = agents.iter().enumerate().map(|(row, agent)| {
            let in_row = |Failure(status, cause)| Failure(status, format!("row {row}: {cause}"));
            agent.add_to(crowd).map_err(in_row)
        });
        let added: Result<Vec<_>> = added.collect();
        if let (Err(_), Some(before)) = (&added, before) {
            *crowd = before;
        }
        ids.fill(added?)
    })
}

/// Removes an agent. The last one takes its place in the arrays.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_remove(
    crowd: Option<&mut taut_crowd>,
    agent: taut_agent_id,
) -> taut_status {
    call(|| Ok(handle!(crowd).0.remove(AgentId(agent))?))
}

/// Sends an agent somewhere on a floor, or with TAUT_OWN_FLOOR on the one that it is on. It walks on
/// while it plans, so the goal can move at every step.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_set_goal(
    crowd: Option<&mut taut_crowd>,
    agent: taut_agent_id,
    goal: taut_point,
    floor: i32,
) -> taut_status {
    call(|| Ok(handle!(crowd).0.set_goal(AgentId(agent), located(goal, floor))?))
}

/// Makes an agent idle. It stops, and steps aside for those who must pass.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_stop(
    crowd: Option<&mut taut_crowd>,
    agent: taut_agent_id,
) -> taut_status {
    call(|| Ok(handle!(crowd).0.stop(AgentId(agent))?))
}

/// Makes an agent stop, and stay where it is whoever comes.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_hold(
    crowd: Option<&mut taut_crowd>,
    agent: taut_agent_id,
) -> taut_status {
    call(|| Ok(handle!(crowd).0.hold(AgentId(agent))?))
}

/// Gives an agent a velocity to keep, as for a player, up to its top speed.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_steer(
    crowd: Option<&mut taut_crowd>,
    agent: taut_agent_id,
    velocity: taut_point,
) -> taut_status {
    call(|| Ok(handle!(crowd).0.steer(AgentId(agent), velocity)?))
}

/// Puts an agent somewhere else at once. It keeps its goal, and with TAUT_OWN_FLOOR its floor.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_place(
    crowd: Option<&mut taut_crowd>,
    agent: taut_agent_id,
    position: taut_point,
    floor: i32,
) -> taut_status {
    call(|| Ok(handle!(crowd).0.place(AgentId(agent), located(position, floor))?))
}

/// Changes an agent's top speed.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_set_speed(
    crowd: Option<&mut taut_crowd>,
    agent: taut_agent_id,
    speed: f64,
) -> taut_status {
    call(|| Ok(handle!(crowd).0.set_speed(AgentId(agent), speed)?))
}

/// Replaces an agent's filter, as when it picks up a key. With NULL it has none.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_set_filter(
    crowd: Option<&mut taut_crowd>,
    agent: taut_agent_id,
    filter: Option<&taut_filter>,
) -> taut_status {
    call(|| Ok(handle!(crowd).0.set_filter(AgentId(agent), filter.cloned().unwrap_or_default())?))
}
