//! The scenes that the crowd mode generates.

use taut::{Bounds, Obstacle, Point, World};
use taut_scenes::{CrowdLayout, Rng};

use super::discs::Discs;
use super::swarm::Swarm;
use super::walker::{Arrival, Walker};

const PLAZA_OBSTACLES: usize = 24;
/// The ground for each walker of the plaza, in square metres.
const PLAZA_AREA: f64 = 9.0;
/// From the smallest walker to the largest. Each size is half as common as the one before.
const PLAZA_RADII: [f64; 4] = [0.3, 0.4, 0.55, 0.75];

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Walkers of four sizes wander among obstacles.
    Plaza,
    Scenario(CrowdLayout),
}

impl Layout {
    pub const ALL: [(Self, &str); 6] = [
        (Self::Plaza, "Plaza"),
        (Self::Scenario(CrowdLayout::Doorway), "Doorway"),
        (Self::Scenario(CrowdLayout::Circle), "Circle"),
        (Self::Scenario(CrowdLayout::Counterflow), "Counterflow"),
        (Self::Scenario(CrowdLayout::Streets), "Streets"),
        (Self::Scenario(CrowdLayout::SingleLane), "One lane"),
    ];

    pub fn generate(self, count: usize, seed: u64) -> Swarm {
        let (world, walkers) = match self {
            Self::Plaza => plaza(count, seed),
            Self::Scenario(layout) => scenario(layout, count, seed),
        }
        .expect("the generated shapes are valid");
        Swarm::new(world.into(), walkers, 0.0)
    }
}

fn scenario(
    layout: CrowdLayout,
    count: usize,
    seed: u64,
) -> Result<(World, Vec<Walker>), taut::Error> {
    let scenario = layout.scenario(count, seed)?;
    let then = if scenario.leave { Arrival::Leave } else { Arrival::Stay };
    let walkers = scenario.walkers.iter().map(|it| {
        // Its colour tells where it comes from.
        let has_rows = matches!(layout, CrowdLayout::Circle | CrowdLayout::Streets);
        let group = 2 * usize::from(it.from.x > 0.0) + usize::from(has_rows && it.from.y > 0.0);
        let (at, goal, radius, speed) = (it.from, it.to, it.radius, it.speed);
        Walker { at, goal, radius, speed, then, group, is_selected: false }
    });
    let walkers = walkers.collect();
    Ok((scenario.world, walkers))
}

fn plaza(count: usize, seed: u64) -> Result<(World, Vec<Walker>), taut::Error> {
    let height = (PLAZA_AREA * count.max(100) as f64 / 1.5).sqrt();
    let arena = Bounds { min: Point::default(), max: Point::new(1.5 * height, height) };
    let mut world = World::new();
    world.set_boundary([Obstacle::rectangle(arena.min, arena.max)?])?;

    let outlines = taut_scenes::convex_polygons(PLAZA_OBSTACLES, seed);
    let field = Bounds::around(outlines.iter().flatten()).unwrap_or(arena);
    let scale = 0.9 * height / field.height();
    for (index, outline) in outlines.iter().enumerate() {
        let center = Bounds::around(outline).unwrap_or(field).center();
        let Point { x, y } = center - field.center();
        let place = arena.center() + Point::new(0.9 * arena.width() / field.width() * x, scale * y);
        // Thinned out, the outlines show their corners as they turn.
        let corners = outline.iter().step_by(3 + index % 4);
        world.insert(Obstacle::polygon(corners.map(|&it| place + (it - center) * (1.2 * scale)))?);
    }

    let (mut rng, mut walkers) = (Rng::new(seed), Vec::new());
    let mut discs = Discs::new(PLAZA_RADII[PLAZA_RADII.len() - 1]);
    while walkers.len() < count {
        let group = ((walkers.len() + 1).trailing_zeros() as usize).min(PLAZA_RADII.len() - 1);
        let (radius, [at, goal]) = (PLAZA_RADII[group], [(); 2].map(|()| rng.point_in(arena)));
        if discs.has_room(at, radius)
            && world.is_free(at, radius)?
            && world.is_free(goal, radius)?
        {
            discs.insert(at, radius);
            let (speed, then) = (rng.between(1.1, 1.6), Arrival::Wander);
            walkers.push(Walker { at, goal, radius, speed, then, group, is_selected: false });
        }
    }
    Ok((world, walkers))
}
