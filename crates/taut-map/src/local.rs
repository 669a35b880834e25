//! The library's own view of an agent's surroundings.

use taut::{Point, World};

use crate::error::{Error, Result};
use crate::router::{Engine, Router};

impl Router<'_> {
    /// Calls `look` with the world that the agent meets when it stands at a point of the map. That
    /// world is in local coordinates, and lacks what the agent ignores.
    pub fn with_surroundings<R>(&self, at: Point, look: impl FnOnce(&World) -> R) -> Result<R> {
        if let Some(router) = self.on_water(at)? {
            return router.with_surroundings(at, look);
        }
        match self.engine()? {
            Engine::AnyAngle(world, _) => Ok(look(world)),
            Engine::Steps(..) => Err(Error::WrongKind("an agent that steps meets no outlines")),
        }
    }
}
