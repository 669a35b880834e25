//! A game loop: three agents of different sizes cross a courtyard in which things move.
//!
//! ```sh
//! cargo run --release --example game_loop
//! ```

use taut::{Error, Obstacle, ObstacleId, Point, Pose, Query, World};

const FRAME: f64 = 1.0 / 60.0;
const GOAL: Point = Point::new(37.0, 10.0);

struct Courtyard {
    world: World,
    cart: ObstacleId,
    turnstile: ObstacleId,
}

impl Courtyard {
    /// A wall parts it, with a narrow door in the middle and a wide one at the top.
    fn new() -> Result<Self, Error> {
        let mut world = World::new();
        world.set_boundary([Obstacle::rectangle([0.0, 0.0], [40.0, 20.0])?])?;
        world.insert(Obstacle::wall([[20.0, 0.0], [20.0, 9.4]])?);
        world.insert(Obstacle::wall([[20.0, 10.6], [20.0, 16.0]])?);
        world.insert(Obstacle::circle([9.0, 12.0], 1.5)?);
        // What moves is built around its own origin, and placed by a pose.
        let cart = world.insert(Obstacle::rectangle([-1.0, -2.0], [1.0, 2.0])?);
        let turnstile = world.insert(Obstacle::wall([[-3.0, 0.0], [3.0, 0.0]])?);
        Ok(Self { world, cart, turnstile })
    }

    fn animate(&mut self, time: f64) -> Result<(), Error> {
        self.world.set_pose(self.cart, Pose::new([14.0, 9.0 + 5.0 * (0.4 * time).sin()], 0.0))?;
        self.world.set_pose(self.turnstile, Pose::new([29.0, 11.0], 0.3 * time))
    }
}

struct Agent {
    name: &'static str,
    radius: f64,
    speed: f64,
    position: Point,
    walked: f64,
}

impl Agent {
    /// Takes a step along the shortest path in the world as it stands in this frame.
    fn step(&mut self, world: &World) -> Result<(), Error> {
        // With `nearest`, an agent that something has run into is pushed clear,
        // and one whose way is shut goes as close as it can.
        let path = world.find(Query::new(self.position, GOAL).radius(self.radius).nearest(true))?;
        let stride = (self.speed * FRAME).min(path.length());
        self.position = path.point_at(stride);
        self.walked += stride;
        Ok(())
    }

    fn has_arrived(&self) -> bool {
        self.position.distance(GOAL) < 1e-6
    }
}

fn agents() -> Vec<Agent> {
    let kinds = [("cat", 0.2, 4.0), ("knight", 0.5, 3.0), ("troll", 1.5, 2.5)];
    let start = Point::new(3.0, 10.0);
    let agent = |(name, radius, speed)| Agent { name, radius, speed, position: start, walked: 0.0 };
    kinds.into_iter().map(agent).collect()
}

fn main() -> Result<(), Error> {
    let (mut courtyard, mut agents) = (Courtyard::new()?, agents());
    for frame in 0..3600 {
        let time = f64::from(frame) * FRAME;
        courtyard.animate(time)?;
        for agent in agents.iter_mut().filter(|agent| !agent.has_arrived()) {
            agent.step(&courtyard.world)?;
            if agent.has_arrived() {
                println!("{time:5.2} s  the {} arrives after {:.1} m", agent.name, agent.walked);
            }
        }
    }
    Ok(())
}

#[test]
fn everyone_arrives_by_a_door_that_fits_and_touches_nothing() -> Result<(), Error> {
    for mut agent in agents() {
        let mut courtyard = Courtyard::new()?;
        let mut door = f64::NAN;
        for frame in 0..3600 {
            courtyard.animate(f64::from(frame) * FRAME)?;
            agent.step(&courtyard.world)?;
            assert!(courtyard.world.is_free(agent.position, agent.radius)?, "{}", agent.name);
            door = if agent.position.x < 20.0 { agent.position.y } else { door };
        }
        assert!(agent.has_arrived(), "{}", agent.name);
        assert_eq!(door > 16.0, agent.radius > 0.6, "{}", agent.name);
    }
    Ok(())
}
