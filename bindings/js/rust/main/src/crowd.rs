//! Agents that get past each other.

use taut::{Location, Point};
use taut_crowd::{Agent, AgentId, Crowd, Error, Snapshot};
use taut_js_wire::{Arguments, Failure, Input, Options, Output, Parse, Result, object};
use taut_map::Map;

use crate::held::{Held, SharedMap, hold};
use crate::travel::filter;

pub fn call(method: &str, args: &mut Arguments) -> Result<Output> {
    match method {
        "new" => return new(args),
        "restore" => return restore(args),
        _ => {}
    }
    let held: Held<(Crowd, SharedMap)> = args.next("crowd")?;
    let (crowd, shared) = &mut *held.edit()?;
    let map = &*shared.read()?;
    Ok(match method {
        "step" => {
            crowd.step(map, args.next("seconds")?).map_err(failure)?;
            let events = crowd.events().iter();
            Output::list(
                events.map(|it| object! { "agent": it.agent.0, "status": it.status.name() }),
            )
        }
        "add" => {
            let position = args.next("position")?;
            crowd.add(args.options(|options| agent(options, position))?).map_err(failure)?.0.into()
        }
        "size" => crowd.len().into(),
        "ids" => Output::list(crowd.ids().iter().map(|id| id.0)),
        "positions" => Output::flat(crowd.positions().iter().copied()),
        "velocities" => Output::flat(crowd.velocities().iter().copied()),
        "statuses" => Output::list(crowd.statuses().map(|status| status.name())),
        "clone" => hold((crowd.clone(), shared.clone())),
        "snapshot" => {
            let stored = postcard::to_allocvec(&crowd.snapshot(map));
            Output::Bytes(stored.expect("a snapshot's lists have known lengths"))
        }
        _ => of_agent(method, args, crowd, map)?.map_err(failure)?,
    })
}

fn new(args: &mut Arguments) -> Result<Output> {
    let shared: SharedMap = args.next("map")?;
    let mut crowd = Crowd::new(&*shared.read()?);
    let (budget, patience) = args.options(|it| Ok((it.get("budget")?, it.get("patience")?)))?;
    crowd.set_budget(budget).map_err(failure)?;
    if let Some(seconds) = patience {
        crowd.set_patience(seconds).map_err(failure)?;
    }
    Ok(hold((crowd, shared)))
}

fn restore(args: &mut Arguments) -> Result<Output> {
    let (Stored(snapshot), shared) = (args.next("snapshot")?, args.next::<SharedMap>("map")?);
    let crowd = Crowd::restore(snapshot, &*shared.read()?).map_err(failure)?;
    Ok(hold((crowd, shared)))
}

/// A snapshot in the bytes that were given out.
struct Stored(Snapshot);

impl Parse for Stored {
    fn parse(input: &Input) -> Result<Self> {
        let Input::Bytes(bytes) = input else { return Err(input.is_not("a Uint8Array")) };
        match postcard::take_from_bytes(bytes) {
            Ok((snapshot, [])) => Ok(Self(snapshot)),
            _ => Err(Failure::invalid("it is damaged, or from another version")),
        }
    }
}

fn agent(options: &mut Options, position: Location) -> Result<Agent> {
    let mut agent = Agent::new(position, options.require("radius")?, options.require("speed")?);
    agent = options.apply("goal", agent, |agent, goal: Location| agent.goal(goal))?;
    agent = options.apply("acceleration", agent, Agent::acceleration)?;
    agent = options.apply("priority", agent, Agent::priority)?;
    agent = options.apply("nearest", agent, Agent::nearest)?;
    Ok(agent.filter(filter(options)?))
}

/// The outer failure is in the arguments, and the inner one the crowd's.
fn of_agent(
    method: &str,
    args: &mut Arguments,
    crowd: &mut Crowd,
    map: &Map,
) -> Result<Result<Output, Error>> {
    let agent = AgentId(args.next("agent")?);
    Ok(match method {
        "remove" => crowd.remove(agent).map(Output::from),
        "setGoal" => crowd.set_goal(agent, args.next::<Location>("goal")?).map(Output::from),
        "stop" => crowd.stop(agent).map(Output::from),
        "hold" => crowd.hold(agent).map(Output::from),
        "steer" => crowd.steer(agent, args.next::<Point>("velocity")?).map(Output::from),
        "place" => crowd.place(agent, args.next::<Location>("position")?).map(Output::from),
        "setSpeed" => crowd.set_speed(agent, args.next("speed")?).map(Output::from),
        "setFilter" => crowd.set_filter(agent, args.options(filter)?).map(Output::from),
        "cross" => crowd.cross(agent, map).map(Output::from),
        "position" => crowd.position(agent).map(Output::from),
        "velocity" => crowd.velocity(agent).map(Output::from),
        "waypoints" => crowd.waypoints(agent).map(Output::from),
        "floor" => crowd.floor(agent).map(Output::from),
        "status" => crowd.status(agent).map(|status| status.name().into()),
        "link" => crowd.link(agent).map(Output::from),
        "index" => crowd.index(agent).map(Output::from),
        _ => return crate::unknown(method).map(Ok),
    })
}

fn failure(error: Error) -> Failure {
    match error {
        Error::Map(error) => error.into(),
        Error::UnknownAgent(_) => Failure::stale(&error),
        _ => Failure::invalid(error.to_string()),
    }
}
