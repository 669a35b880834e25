//! A map of polygons together with its picture. Points are in the local coordinates of the floor
//! that is shown, to which all edits go.

mod picture;

use std::collections::BTreeMap;
use std::time::Duration;

use eframe::egui::{Color32, Ui};
use taut::{
    Bounds, Filter, Link, LinkId, Obstacle, ObstacleId, Point, Tags, Terrain, TerrainId, World,
};
use taut_map::{Error, Map};
use web_time::Instant;

use self::picture::Picture;
use crate::building::{LinkView, floors};
use crate::canvas::{Camera, Sketch, Sprite};
use crate::chrome::numbers;

const HAS_WORLD: &str = "a stage holds a world on the floor that it shows";

#[derive(Clone)]
pub struct Stage {
    map: Map,
    floor: i32,
    picture: Picture,
    /// The pictures of the other floors that have been shown.
    hidden: BTreeMap<i32, Picture>,
    /// The time that the library took for the edits since this was last taken.
    pub edit_time: Option<Duration>,
}

/// Something that has a shape.
#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Obstacle(ObstacleId),
    Terrain(TerrainId),
}

impl Stage {
    /// `map` must hold a world.
    pub fn new(map: Map) -> Self {
        let picture = Picture::new(map.world().expect(HAS_WORLD));
        Self { floor: map.floor_number(), map, picture, hidden: BTreeMap::new(), edit_time: None }
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn floor(&self) -> i32 {
        self.floor
    }

    /// The floor that is shown.
    pub fn plane(&self) -> &Map {
        self.map.floor(self.floor).expect(HAS_WORLD)
    }

    pub fn world(&self) -> &World {
        self.plane().world().expect(HAS_WORLD)
    }

    /// The world without what a filter ignores.
    pub fn with_filtered<T>(&self, filter: &Filter, ask: impl FnOnce(&World) -> T) -> Option<T> {
        self.plane().filtered(filter).ok()?.world().map(ask)
    }

    pub fn links(&self) -> LinkView<'_, impl Fn(Point) -> Point> {
        let to_drawn = |point| self.plane().frame().to_local(point);
        LinkView { map: &self.map, floor: self.floor, to_drawn }
    }

    pub fn show_floor(&mut self, floor: i32) {
        let Some(world) = self.map.floor(floor).ok().and_then(Map::world) else { return };
        self.hidden.insert(self.floor, std::mem::take(&mut self.picture));
        self.picture = self.hidden.remove(&floor).unwrap_or_else(|| Picture::new(world));
        self.floor = floor;
    }

    pub fn add_floor(&mut self) {
        let added = floors::add(&mut self.map, self.floor);
        self.show_floor(added.unwrap_or(self.floor));
    }

    fn timed<T>(&mut self, edit: impl FnOnce(&mut Map) -> Result<T, Error>) -> Option<T> {
        let clock = Instant::now();
        let result = edit(&mut self.map);
        *self.edit_time.get_or_insert_default() += clock.elapsed();
        // It fails only for what would leave the range of coordinates, and then changes nothing.
        result.ok()
    }

    fn edit_plane<T>(&mut self, edit: impl FnOnce(&mut Map) -> Result<T, Error>) -> Option<T> {
        let floor = self.floor;
        self.timed(|map| edit(map.floor_mut(floor)?))
    }

    fn edit<T>(&mut self, edit: impl FnOnce(&mut World) -> Result<T, taut::Error>) -> Option<T> {
        self.edit_plane(|plane| Ok(edit(plane.world_mut().expect(HAS_WORLD))?))
    }

    pub fn insert(&mut self, obstacle: Obstacle) -> Option<ObstacleId> {
        let sprite = Sprite::new(&obstacle);
        let id = self.edit(|world| Ok(world.insert(obstacle)))?;
        self.picture.obstacles.insert(id, sprite);
        Some(id)
    }

    pub fn insert_terrain(&mut self, terrain: Terrain) {
        let sprite = Sprite::new(terrain.polygon());
        let id = self.edit(|world| Ok(world.insert_terrain(terrain)));
        self.picture.terrain.extend(id.map(|id| (id, sprite)));
    }

    pub fn replace(&mut self, id: ObstacleId, obstacle: Obstacle) {
        let sprite = Sprite::new(&obstacle);
        if self.edit(|world| world.replace(id, obstacle)).is_some() {
            self.picture.obstacles.insert(id, sprite);
        }
    }

    pub fn remove(&mut self, item: Item) {
        match item {
            Item::Obstacle(id) => {
                self.edit_plane(|plane| plane.remove(id));
                self.picture.obstacles.remove(&id);
            }
            Item::Terrain(id) => {
                self.edit_plane(|plane| plane.remove_terrain(id));
                self.picture.terrain.retain(|(other, _)| *other != id);
            }
        }
    }

    /// Turns an item about its pivot, and then moves it.
    pub fn shift(&mut self, item: Item, angle: f64, by: Point) {
        let Some(pivot) = self.pivot(item) else { return };
        let pose = self.edit(|world| match item {
            Item::Obstacle(id) => {
                (angle != 0.0).then(|| world.rotate(id, angle, pivot)).transpose()?;
                (by != Point::default()).then(|| world.translate(id, by)).transpose()?;
                world.pose(id)
            }
            Item::Terrain(id) => {
                (angle != 0.0).then(|| world.rotate_terrain(id, angle, pivot)).transpose()?;
                (by != Point::default()).then(|| world.translate_terrain(id, by)).transpose()?;
                world.terrain_pose(id)
            }
        });
        if let (Some(pose), Some(sprite)) = (pose, self.picture.sprite_mut(item)) {
            sprite.set_pose(pose);
        }
    }

    pub fn set_tags(&mut self, id: ObstacleId, tags: Tags) {
        self.edit_plane(|plane| plane.set_tags(id, tags));
        self.picture.doors.insert(id);
    }

    pub fn set_enabled(&mut self, id: ObstacleId, is_enabled: bool) {
        self.edit_plane(|plane| plane.set_enabled(id, is_enabled));
        self.picture.doors.insert(id);
    }

    /// Its ends are in the map's coordinates.
    pub fn add_link(&mut self, link: Link) {
        self.timed(|map| map.add_link(link));
    }

    pub fn remove_link(&mut self, id: LinkId) {
        self.timed(|map| map.remove_link(id));
    }

    /// The point that an item turns about, which moves with it.
    pub fn pivot(&self, item: Item) -> Option<Point> {
        self.picture.sprite(item).map(Sprite::center)
    }

    /// A box round an item, in any rotation.
    pub fn bounds_of(&self, item: Item) -> Option<Bounds> {
        self.picture.sprite(item).map(Sprite::bounds)
    }

    pub fn pick(&self, point: Point, pixel: f64) -> Option<Item> {
        self.picture.pick(point, pixel)
    }

    /// The box round everything on the floor, with its open doors, its terrain and its links.
    pub fn bounds(&self) -> Option<Bounds> {
        let world = self.world();
        let doors = world.ids().filter(|&id| world.is_enabled(id) == Ok(false));
        let doors = doors.filter_map(|id| Some(world.placed(id).ok()?.bounds()));
        let terrain = world.terrain_ids().flat_map(|id| world.placed_terrain(id));
        let links = Bounds::around(self.links().ends().map(|(_, end)| end));
        let all = doors.chain(terrain.map(|it| it.polygon().bounds())).chain(links);
        all.chain(world.bounds()).reduce(Bounds::union)
    }

    /// About how many vertices an area has.
    pub fn vertices_in(&self, area: Bounds) -> usize {
        let sprites = self.picture.sprites().filter(|sprite| sprite.bounds().intersects(area));
        // Of one that is larger than the area, only a share is in it.
        let share = |sprite: &Sprite| (area.width() / sprite.size()).min(1.0);
        sprites.map(|sprite| sprite.vertex_count() as f64 * share(sprite)).sum::<f64>() as usize
    }

    /// What there is to say about an item that is more than an obstacle.
    pub fn describe(&self, item: Item) -> Option<String> {
        let world = self.world();
        let (kind, tags) = match item {
            Item::Terrain(id) => {
                let terrain = world.terrain(id).ok()?;
                (format!("Cost {}", numbers::length(terrain.cost())), terrain.tags())
            }
            Item::Obstacle(id) => match (world.is_enabled(id).ok()?, world.tags(id).ok()?) {
                (true, tags) if tags.is_empty() => return None,
                (is_closed, tags) => (if is_closed { "Closed" } else { "Open" }.into(), tags),
            },
        };
        Some(tags.iter().fold(kind, |text, tag| format!("{text} · {tag}")))
    }

    pub fn draw_ground(&self, ui: &Ui, camera: Camera, filter: &Filter) -> Sketch {
        self.picture.draw_ground(ui, camera, self.world(), filter)
    }

    pub fn draw_obstacles(&self, sketch: &mut Sketch, filter: &Filter) {
        self.picture.draw_obstacles(sketch, self.world(), filter);
    }

    pub fn highlight(&self, sketch: &mut Sketch, item: Item, color: Color32) {
        let is_open =
            matches!(item, Item::Obstacle(id) if self.world().is_enabled(id) == Ok(false));
        match self.picture.sprite(item) {
            Some(sprite) if is_open => sprite.dashed_outline(sketch, color),
            Some(sprite) if self.describe(item).is_some() => sprite.outline(sketch, 2.0, color),
            Some(sprite) => sprite.draw(sketch, color),
            None => {}
        }
    }
}
