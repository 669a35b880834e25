//! dodgy_2d's ORCA, with a grid of neighbours. It has no paths and no index of walls.

use std::borrow::Cow;
use std::collections::HashMap;

use anyhow::Result;
use dodgy_2d::{Agent, AvoidanceOptions, Obstacle, Vec2};
use taut::Point;
use taut_formats::{Map, Travel};

use super::motion::{STEP, Walker};
use crate::bench::timed;

/// How far an agent looks, in metres: as far as those of taut and DetourCrowd.
const RANGE: f32 = 4.8;
const OPTIONS: AvoidanceOptions =
    AvoidanceOptions { obstacle_margin: 0.3, time_horizon: 2.0, obstacle_time_horizon: 0.5 };

fn vec2(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

/// Only finding the neighbours and avoiding them is timed.
pub fn mean_step_micros(map: &Map, walkers: &[Walker], steps: usize) -> Result<f64> {
    let mut agents = Vec::new();
    for walker in walkers {
        let route =
            map.router(Travel::new().radius(walker.radius))?.find(walker.from, walker.to)?;
        let waypoints = Vec::from_iter(route.polyline(0.1)?.into_iter().rev().map(vec2));
        let (position, radius) = (vec2(walker.from), walker.radius as f32);
        let agent = Agent { position, velocity: Vec2::ZERO, radius, avoidance_responsibility: 1.0 };
        agents.push((agent, walker.speed as f32, waypoints));
    }
    let mut total = 0.0;
    for _ in 0..steps {
        agents.retain_mut(|(agent, _, waypoints)| {
            waypoints.pop_if(|next| next.distance(agent.position) <= agent.radius);
            !waypoints.is_empty()
        });
        let walls =
            agents.iter().map(|it| walls_near(map, it.0.position)).collect::<Result<Vec<_>>>()?;
        let (micros, velocities) = timed(|| avoid(&agents, &walls));
        total += micros;
        for ((agent, ..), velocity) in agents.iter_mut().zip(velocities) {
            (agent.position, agent.velocity) = (agent.position + velocity * STEP as f32, velocity);
        }
    }
    Ok(total / steps as f64)
}

/// Each faces the agent, since dodgy_2d sees only the side that is on an edge's right.
fn walls_near(map: &Map, at: Vec2) -> Result<Vec<Cow<'static, Obstacle>>> {
    let at = Point::new(at.x.into(), at.y.into());
    let wall = |[from, to]: [Point; 2]| {
        let ends = if (to - from).cross(at - from) < 0.0 { [from, to] } else { [to, from] };
        Cow::Owned(Obstacle::Open { vertices: ends.map(vec2).into() })
    };
    Ok(map.plane()?.edges_near(at, 1.0)?.into_iter().map(|edge| wall(edge.ends)).collect())
}

fn avoid(agents: &[(Agent, f32, Vec<Vec2>)], walls: &[Vec<Cow<'_, Obstacle>>]) -> Vec<Vec2> {
    let cell = |agent: &Agent| (agent.position / RANGE).floor().as_ivec2().to_array();
    let mut grid = HashMap::<_, Vec<&Agent>>::new();
    agents.iter().for_each(|(agent, ..)| grid.entry(cell(agent)).or_default().push(agent));
    let velocity = |((agent, speed, waypoints), walls): (&(Agent, f32, Vec<Vec2>), &Vec<_>)| {
        let [x, y] = cell(agent);
        let cells = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| [x + dx, y + dy]));
        let near = cells.filter_map(|cell| grid.get(&cell)).flatten().copied().filter(|other| {
            !std::ptr::eq(*other, agent) && other.position.distance(agent.position) < RANGE
        });
        let wish = (waypoints[waypoints.len() - 1] - agent.position).normalize_or_zero() * *speed;
        let near = Vec::from_iter(near.map(Cow::Borrowed));
        agent.compute_avoiding_velocity(&near, walls, wish, *speed, STEP as f32, &OPTIONS)
    };
    agents.iter().zip(walls).map(velocity).collect()
}
