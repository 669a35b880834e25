//! What can be read from a crowd.

use ::taut_crowd::{AgentId, Crowd, Status};
use taut::LinkId;

use self::taut_agent_state::*;
use super::{taut_agent_id, taut_crowd};
use crate::status::{Result, call, status_named, taut_status};
use crate::values::{taut_id, taut_point};

/// What an agent of a crowd is doing.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum taut_agent_state {
    /// It has no goal, and steps aside for those who must pass.
    TAUT_AGENT_IDLE = 0,
    /// It is steered, or holds.
    TAUT_AGENT_STEERED = 1,
    /// It stands until its turn in the budget comes.
    TAUT_AGENT_PLANNING = 2,
    TAUT_AGENT_MOVING = 3,
    /// Its centre is within its radius of its goal.
    TAUT_AGENT_ARRIVED = 4,
    /// Others have taken its goal, and it has stopped beside them.
    TAUT_AGENT_SETTLED = 5,
    /// It has been in a jam that does not move for the crowd's patience.
    TAUT_AGENT_STUCK = 6,
    /// It stands, and tries again after an edit.
    TAUT_AGENT_NO_PATH = 7,
    /// It waits at the start of a link until taut_crowd_cross().
    TAUT_AGENT_AT_LINK = 8,
}

/// How things stand with an agent of a crowd.
#[repr(C)]
pub struct taut_agent_info {
    pub id: taut_agent_id,
    pub position: taut_point,
    /// At the end of the last step.
    pub velocity: taut_point,
    pub floor: i32,
    pub state: taut_agent_state,
    /// Why there is no path, or TAUT_OK.
    pub reason: taut_status,
    /// The link that it waits at, or 0.
    pub link: taut_id,
}

/// An agent has arrived, settled, got stuck, found no path or come to a link.
#[repr(C)]
pub struct taut_crowd_event {
    pub agent: taut_agent_id,
    pub state: taut_agent_state,
    /// Why there is no path, or TAUT_OK.
    pub reason: taut_status,
}

fn state_and_reason(status: Status) -> (taut_agent_state, taut_status) {
    let state = match status {
        Status::Steered => TAUT_AGENT_STEERED,
        Status::Planning => TAUT_AGENT_PLANNING,
        Status::Moving => TAUT_AGENT_MOVING,
        Status::Arrived => TAUT_AGENT_ARRIVED,
        Status::Settled => TAUT_AGENT_SETTLED,
        Status::Stuck => TAUT_AGENT_STUCK,
        Status::AtLink => TAUT_AGENT_AT_LINK,
        Status::NoPath(_) => return (TAUT_AGENT_NO_PATH, status_named(status.name())),
        _ => TAUT_AGENT_IDLE,
    };
    (state, taut_status::TAUT_OK)
}

fn info_of(crowd: &Crowd, agent: AgentId) -> Result<taut_agent_info> {
    let (state, reason) = state_and_reason(crowd.status(agent)?);
    Ok(taut_agent_info {
        id: agent.0,
        position: crowd.position(agent)?.into(),
        velocity: crowd.velocity(agent)?.into(),
        floor: crowd.floor(agent)?,
        state,
        reason,
        link: crowd.link(agent)?.map_or(0, LinkId::to_bits),
    })
}

/// Where one agent is, and what it is doing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_crowd_describe(
    crowd: Option<&taut_crowd>,
    agent: taut_agent_id,
    info: *mut taut_agent_info,
) -> taut_status {
    call(|| out!(info).set(info_of(&handle!(crowd).0, AgentId(agent))?))
}

/// All agents, in the order of adding, except that the last takes the place of one that is removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_crowd_agents(
    crowd: Option<&taut_crowd>,
    agents: *mut *mut taut_agent_info,
    count: *mut usize,
) -> taut_status {
    call(|| {
        let (agents, crowd) = (out_array!(agents, count), &handle!(crowd).0);
        agents.give(crowd.ids().iter().map(|&id| info_of(crowd, id)).collect::<Result<Vec<_>>>()?)
    })
}

/// Only their centres, in the same order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_crowd_positions(
    crowd: Option<&taut_crowd>,
    positions: *mut *mut taut_point,
    count: *mut usize,
) -> taut_status {
    call(|| out_array!(positions, count).give(handle!(crowd).0.positions().iter().copied()))
}

/// What happened in the last step. An agent arrives or settles once for each goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_crowd_events(
    crowd: Option<&taut_crowd>,
    events: *mut *mut taut_crowd_event,
    count: *mut usize,
) -> taut_status {
    call(|| {
        out_array!(events, count).give(handle!(crowd).0.events().iter().map(|event| {
            let (state, reason) = state_and_reason(event.status);
            taut_crowd_event { agent: event.agent.0, state, reason }
        }))
    })
}
