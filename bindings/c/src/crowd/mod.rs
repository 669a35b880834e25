//! Many agents that get past each other: the handle, its steps and its stored form.

mod commands;
mod reading;

use ::taut_crowd::{AgentId, Crowd, Error};
use taut_map::Map as taut_world;

use crate::options::taut_options;
use crate::status::{Failure, call, invalid, taut_status};

/// Agents who follow exact paths, get past each other and never overlap. Its world may be edited
/// between steps. For a grid, give each call the world of taut_grid_any_angle().
pub struct taut_crowd(Crowd);

/// Names an agent of a crowd. They count from 0 in the order of adding, and are never used again.
pub type taut_agent_id = u64;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Map(error) => error.into(),
            Error::UnknownAgent(_) => Self(taut_status::TAUT_STALE_ID, error.to_string()),
            other => invalid(other.to_string()),
        }
    }
}

/// Makes a crowd with no agents, for a world and its later edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_make_crowd(
    world: Option<&taut_world>,
    crowd: *mut *mut taut_crowd,
) -> taut_status {
    call(|| out_handle!(crowd).give(taut_crowd(Crowd::new(handle!(world)))))
}

/// Releases a crowd.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_free(crowd: Option<Box<taut_crowd>>) {
    drop(crowd);
}

/// The work that a step may spend on planning. A search counts as 1, and about 1 more for each corner
/// of its path. 0 is the default: 64, or 1 for every 12 agents.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_set_budget(
    crowd: Option<&mut taut_crowd>,
    work: usize,
) -> taut_status {
    call(|| Ok(handle!(crowd).0.set_budget((work != 0).then_some(work))?))
}

/// The seconds after which an agent in a jam that does not move is stuck, which is 30 at first.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_set_patience(
    crowd: Option<&mut taut_crowd>,
    seconds: f64,
) -> taut_status {
    call(|| Ok(handle!(crowd).0.set_patience(seconds)?))
}

/// Plans within the budget, and moves every agent on by some seconds. It starts at most `threads`
/// threads, or with 0 one for each core. They end with the call, and any number gives the same bits.
#[unsafe(no_mangle)]
pub extern "C" fn taut_crowd_step(
    crowd: Option<&mut taut_crowd>,
    world: Option<&taut_world>,
    seconds: f64,
    threads: u32,
) -> taut_status {
    call(|| {
        let (crowd, world) = (&mut handle!(crowd).0, handle!(world));
        let options = taut_options { threads, ..Default::default() };
        Ok(options.on_threads(|| Ok(crowd.step(world, seconds)))??)
    })
}

/// Takes an agent across the link that it waits at. If the far end has no room it stays, and
/// `crossed` is false: try again after a step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_crowd_cross(
    crowd: Option<&mut taut_crowd>,
    world: Option<&taut_world>,
    agent: taut_agent_id,
    crossed: *mut bool,
) -> taut_status {
    call(|| {
        let (crowd, world, crossed) = (handle!(crowd), handle!(world), out!(crossed));
        crossed.set(crowd.0.cross(AgentId(agent), world)?)
    })
}

/// All of a crowd but its world and its last events, as `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_crowd_store(
    crowd: Option<&taut_crowd>,
    world: Option<&taut_world>,
    bytes: *mut *mut u8,
    size: *mut usize,
) -> taut_status {
    call(|| {
        let bytes = out_array!(bytes, size);
        let stored = serde_json::to_vec(&handle!(crowd).0.snapshot(handle!(world)));
        bytes.give(stored.map_err(|error| invalid(format!("the crowd cannot be stored: {error}")))?)
    })
}

/// Makes the crowd that was stored. On the world as it then stood, it goes on with the same bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_restore_crowd(
    world: Option<&taut_world>,
    bytes: *const u8,
    size: usize,
    crowd: *mut *mut taut_crowd,
) -> taut_status {
    call(|| {
        let (crowd, world) = (out_handle!(crowd), handle!(world));
        let snapshot = serde_json::from_slice(array!(bytes, size))
            .map_err(|error| invalid(format!("`bytes` are not a stored crowd: {error}")))?;
        crowd.give(taut_crowd(Crowd::restore(snapshot, world)?))
    })
}
