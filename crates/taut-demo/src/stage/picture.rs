//! One floor of a world, ready for drawing.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use eframe::egui::Ui;
use taut::{Bounds, Filter, ObstacleId, Piece, Point, TerrainId, World};

use super::Item;
use crate::canvas::{Camera, OUTDATED, Sketch, Sprite};
use crate::chrome::theme;

/// How many pixels the pointer may miss an obstacle by, which a wall needs.
const PICK_DISTANCE: f64 = 6.0;
const DOOR_WIDTH: f32 = 6.0;

#[derive(Clone, Default)]
pub struct Picture {
    pub obstacles: BTreeMap<ObstacleId, Sprite>,
    /// The obstacles that may have tags or be open. Asking the world about each would double the
    /// time to draw.
    pub doors: BTreeSet<ObstacleId>,
    /// From the bottom to the top.
    pub terrain: Vec<(TerrainId, Sprite)>,
    walkable: Rc<[Sprite]>,
    walkable_outline: Rc<[(Bounds, Vec<Point>)]>,
}

impl Picture {
    pub fn new(world: &World) -> Self {
        let obstacle =
            |id| Some((id, Sprite::new(world.obstacle(id).ok()?).posed(world.pose(id).ok()?)));
        let terrain = |id| {
            let sprite = Sprite::new(world.terrain(id).ok()?.polygon());
            Some((id, sprite.posed(world.terrain_pose(id).ok()?)))
        };
        let is_door = |&id: &ObstacleId| {
            world.is_enabled(id) == Ok(false) || world.tags(id).is_ok_and(|tags| !tags.is_empty())
        };
        let mut bare = World::new();
        let outline = bare
            .set_precision(world.precision())
            .and_then(|()| bare.set_boundary(world.boundary().to_vec()))
            .and_then(|()| bare.inflated_outlines(0.0));
        Self {
            obstacles: world.ids().filter_map(obstacle).collect(),
            doors: world.ids().filter(is_door).collect(),
            terrain: world.terrain_ids().filter_map(terrain).collect(),
            walkable: world.boundary().iter().map(Sprite::new).collect(),
            walkable_outline: polylines(&outline.unwrap_or_default()),
        }
    }

    pub fn sprite(&self, item: Item) -> Option<&Sprite> {
        match item {
            Item::Obstacle(id) => self.obstacles.get(&id),
            Item::Terrain(id) => self.terrain.iter().find(|it| it.0 == id).map(|it| &it.1),
        }
    }

    pub fn sprite_mut(&mut self, item: Item) -> Option<&mut Sprite> {
        match item {
            Item::Obstacle(id) => self.obstacles.get_mut(&id),
            Item::Terrain(id) => self.terrain.iter_mut().find(|it| it.0 == id).map(|it| &mut it.1),
        }
    }

    pub fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.obstacles.values().chain(self.walkable.iter())
    }

    /// The obstacle under the pointer, or else the terrain. Of several obstacles it is the nearest,
    /// and then the smallest, which may be hard to hit.
    pub fn pick(&self, point: Point, pixel: f64) -> Option<Item> {
        let near = Bounds { min: point, max: point }.grown(PICK_DISTANCE * pixel);
        let obstacles =
            self.obstacles.iter().filter(|(_, sprite)| sprite.bounds().intersects(near));
        let hits = obstacles.map(|(id, sprite)| (sprite.distance(point), sprite.size(), *id));
        let hits = hits.filter(|hit| hit.0 <= PICK_DISTANCE * pixel);
        let obstacle = hits.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        obstacle.map(|hit| Item::Obstacle(hit.2)).or_else(|| {
            let is_under = |it: &Sprite| it.bounds().intersects(near) && it.distance(point) == 0.0;
            self.terrain.iter().rfind(|it| is_under(&it.1)).map(|it| Item::Terrain(it.0))
        })
    }

    /// Begins a sketch with the ground that can be walked on.
    pub fn draw_ground(&self, ui: &Ui, camera: Camera, world: &World, filter: &Filter) -> Sketch {
        let background = if self.walkable.is_empty() { theme::FLOOR } else { theme::OUTSIDE };
        let mut sketch = Sketch::new(ui, camera, background);
        self.walkable.iter().for_each(|part| part.fill(&mut sketch, theme::FLOOR));
        for (id, sprite) in &self.terrain {
            match world.terrain(*id) {
                Ok(terrain) if filter.ignores_tags(terrain.tags()) => {
                    sprite.dashed_outline(&mut sketch, theme::cost(terrain.cost()));
                }
                Ok(terrain) => sprite.draw(&mut sketch, theme::cost(terrain.cost())),
                Err(_) => {}
            }
        }
        sketch
    }

    /// Doors have their tag's colour. Those that the filter ignores are faint, and open ones dashed.
    pub fn draw_obstacles(&self, sketch: &mut Sketch, world: &World, filter: &Filter) {
        for (bounds, points) in &*self.walkable_outline {
            if bounds.intersects(sketch.visible) {
                sketch.hairline(points, theme::OBSTACLE);
            }
        }
        for (&id, sprite) in &self.obstacles {
            if !self.doors.contains(&id) {
                sprite.draw(sketch, theme::OBSTACLE);
                continue;
            }
            let tags = world.tags(id).ok().filter(|tags| !tags.is_empty());
            let color =
                tags.and_then(|tags| tags.iter().next()).map_or(theme::OBSTACLE, theme::tag);
            let opacity =
                if tags.is_some_and(|it| filter.ignores_tags(it)) { OUTDATED } else { 1.0 };
            if world.is_enabled(id) == Ok(false) {
                sprite.dashed_outline(sketch, color);
            } else if tags.is_some() && sprite.is_wall() {
                sprite.outline(sketch, DOOR_WIDTH, color.gamma_multiply(opacity));
            } else {
                sprite.draw(sketch, color.gamma_multiply(opacity));
            }
        }
    }
}

/// Joins straight pieces that follow each other, since long lines are quicker to draw.
fn polylines(pieces: &[Piece]) -> Rc<[(Bounds, Vec<Point>)]> {
    const LONGEST: usize = 256;
    let key = |point: Point| [point.x, point.y].map(f64::to_bits);
    let mut starting_at: HashMap<_, Vec<Point>> = HashMap::new();
    for piece in pieces {
        starting_at.entry(key(piece.start())).or_default().push(piece.end());
    }
    let mut next = |point: &Point| starting_at.get_mut(&key(*point))?.pop();
    let mut lines = Vec::new();
    for piece in pieces {
        let line: Vec<Point> = std::iter::successors(Some(piece.start()), &mut next).collect();
        for first in (0..line.len() - 1).step_by(LONGEST) {
            let part = &line[first..line.len().min(first + LONGEST + 1)];
            lines.extend(Bounds::around(part).map(|bounds| (bounds, part.to_vec())));
        }
    }
    lines.into()
}
