//! A world together with its picture.

mod sprite;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::time::Duration;

use eframe::egui::{Color32, Ui};
use taut::{Bounds, Error, Obstacle, ObstacleId, Piece, Point, Pose, World};
use taut_map::Map;
use web_time::Instant;

use self::sprite::Sprite;
use crate::canvas::{Camera, Sketch};
use crate::chrome::theme;

/// How many pixels the pointer may miss an obstacle by, which a wall needs.
const PICK_DISTANCE: f64 = 6.0;

#[derive(Clone)]
pub struct Stage {
    map: Map,
    sprites: BTreeMap<ObstacleId, Sprite>,
    floor: Rc<[Sprite]>,
    floor_outline: Rc<[(Bounds, Vec<Point>)]>,
    /// The time that the library took for the edits since this was last taken.
    pub edit_time: Option<Duration>,
}

impl Stage {
    /// `map` must hold a world.
    pub fn new(map: Map) -> Self {
        let world = world_of(&map);
        let sprite = |id| Some((id, Sprite::new(&world.placed(id).ok()?)));
        let mut bare = World::new();
        let outline = bare
            .set_precision(world.precision())
            .and_then(|()| bare.set_boundary(world.boundary().to_vec()))
            .and_then(|()| bare.inflated_outlines(0.0));
        Self {
            sprites: world.ids().filter_map(sprite).collect(),
            floor: world.boundary().iter().map(Sprite::new).collect(),
            floor_outline: polylines(&outline.unwrap_or_default()),
            edit_time: None,
            map,
        }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn world(&self) -> &World {
        world_of(&self.map)
    }

    fn edit<T>(&mut self, edit: impl FnOnce(&mut World) -> T) -> T {
        let clock = Instant::now();
        let result = edit(self.map.world_mut().expect("a stage holds a world"));
        *self.edit_time.get_or_insert_default() += clock.elapsed();
        result
    }

    pub fn insert(&mut self, obstacle: Obstacle) -> ObstacleId {
        let sprite = Sprite::new(&obstacle);
        let id = self.edit(|world| world.insert(obstacle));
        self.sprites.insert(id, sprite);
        id
    }

    pub fn replace(&mut self, id: ObstacleId, obstacle: Obstacle) {
        let sprite = Sprite::new(&obstacle);
        if self.edit(|world| world.replace(id, obstacle)).is_ok() {
            self.sprites.insert(id, sprite);
        }
    }

    pub fn remove(&mut self, id: ObstacleId) {
        self.edit(|world| world.remove(id)).ok();
        self.sprites.remove(&id);
    }

    /// Moves or rotates an obstacle. One that would leave the range of coordinates stays put.
    pub fn shift(&mut self, id: ObstacleId, motion: impl FnOnce(&mut World) -> Result<(), Error>) {
        let pose: Result<Pose, Error> = self.edit(motion).and_then(|()| self.world().pose(id));
        if let (Ok(pose), Some(sprite)) = (pose, self.sprites.get_mut(&id)) {
            sprite.set_pose(pose);
        }
    }

    /// The point that an obstacle turns about, which moves with it.
    pub fn pivot(&self, id: ObstacleId) -> Option<Point> {
        self.sprites.get(&id).map(Sprite::center)
    }

    /// The obstacle under the pointer. Of several it is the smallest, which may be hard to hit.
    pub fn pick(&self, point: Point, pixel: f64) -> Option<ObstacleId> {
        let size = |id: &ObstacleId| self.sprites.get(id).map_or(0.0, |sprite| sprite.size());
        let under = self.world().obstacles_at(point).ok()?.into_iter();
        under.min_by(|a, b| size(a).total_cmp(&size(b))).or_else(|| {
            let nearest = self.world().nearest_obstacle(point).ok()??;
            nearest.obstacle().filter(|_| nearest.distance() <= PICK_DISTANCE * pixel)
        })
    }

    /// A world that is the same as this one within an area, or `None` if it would have more than
    /// `max_vertices`.
    pub fn excerpt(&self, area: Bounds, max_vertices: usize) -> Option<World> {
        let world = self.world();
        let ids = self.sprites.iter().filter(|(_, sprite)| sprite.bounds().intersects(area));
        let ids = ids.map(|(&id, _)| id);
        let floor = world.boundary().iter().filter(|part| part.bounds().intersects(area));
        let shapes = ids.clone().filter_map(|id| world.obstacle(id).ok()).chain(floor.clone());
        if shapes.map(Obstacle::vertex_count).sum::<usize>() > max_vertices {
            return None;
        }
        let mut excerpt: World = ids.filter_map(|id| world.placed(id).ok()).collect();
        excerpt.set_boundary(floor.cloned()).ok()?;
        Some(excerpt)
    }

    /// Begins a picture with the ground that can be walked on.
    pub fn draw_floor(&self, ui: &Ui, camera: Camera) -> Sketch {
        let background = if self.floor.is_empty() { theme::FLOOR } else { theme::OUTSIDE };
        let mut sketch = Sketch::new(ui, camera, background);
        self.floor.iter().for_each(|part| part.fill(&mut sketch, theme::FLOOR));
        sketch
    }

    pub fn draw_obstacles(&self, sketch: &mut Sketch) {
        for (bounds, points) in &*self.floor_outline {
            if bounds.intersects(sketch.visible) {
                sketch.hairline(points, theme::OBSTACLE);
            }
        }
        self.sprites.values().for_each(|sprite| sprite.draw(sketch, theme::OBSTACLE));
    }

    pub fn highlight(&self, sketch: &mut Sketch, id: ObstacleId, color: Color32) {
        self.sprites.get(&id).into_iter().for_each(|sprite| sprite.draw(sketch, color));
    }
}

/// Draws an obstacle that is not in the world.
pub fn preview(sketch: &mut Sketch, obstacle: &Obstacle, color: Color32) {
    Sprite::new(obstacle).fill(sketch, color);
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

fn world_of(map: &Map) -> &World {
    map.world().expect("a stage holds a world")
}
