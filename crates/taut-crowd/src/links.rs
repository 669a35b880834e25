//! Agents that wait at links.

use taut::{LinkId, Point, World};
use taut_map::Map;

use crate::agent::AgentId;
use crate::commands::put;
use crate::crowd::Crowd;
use crate::error::{Error, Result};
use crate::geometry::compass;
use crate::member::Jump;
use crate::status::Status;

/// An agent lands up to this many of its radii from the end of a link, if that is taken.
const LANDING_RADII: u32 = 6;

impl Crowd {
    /// The link that an agent waits at, if its status is [`Status::AtLink`].
    pub fn link(&self, agent: AgentId) -> Result<Option<LinkId>> {
        Ok(self.jump(agent)?.map(|jump| LinkId::from_bits(jump.id)))
    }

    /// Takes an agent across the link that it waits at. If another stands at the far end, it lands
    /// beside it. If there is no room it stays, and this gives false: try again after a step.
    pub fn cross(&mut self, agent: AgentId, map: &Map) -> Result<bool> {
        let jump = self.jump(agent)?.ok_or(Error::NotAtLink(agent.0))?;
        let index = self.index(agent)?;
        let member = &self.state.members[index];
        let (radius, end) = (member.radius, jump.end);
        let range = f64::from(LANDING_RADII + 2) * radius;
        let others = self.bodies.iter().enumerate().filter(|(other, body)| {
            *other != index
                && body.floor == jump.floor
                && body.position.distance(end) < range + body.radius
        });
        let others = Vec::from_iter(others.map(|(_, body)| body));
        let has_room = |at: &Point| {
            others.iter().all(|it| it.position.distance(*at) > 1.01 * (radius + it.radius))
        };
        let rings = (1..=LANDING_RADII)
            .flat_map(|ring| compass().map(move |way| end + way * (f64::from(ring) * radius)));
        let mut places = std::iter::once(end).chain(rings).filter(has_room);
        let land = |world: &World| Ok(places.find(|at| world.cast(end, at, radius) == Ok(None)));
        let Some(place) = member.profile.ask(map, jump.floor, end, land)? else { return Ok(false) };
        self.change(agent, |member| put(member, place, jump.floor)).map(|()| true)
    }

    fn jump(&self, agent: AgentId) -> Result<Option<Jump>> {
        let member = &self.state.members[self.index(agent)?];
        Ok(member.link.filter(|_| member.status == Status::AtLink))
    }
}
