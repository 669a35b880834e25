//! Worlds: their obstacles, edits, and the queries that name obstacles.

use pyo3::prelude::*;
use taut::{Obstacle, ObstacleId, Pose};
use taut_formats::MapExt;
use taut_map::Error;

use crate::error::{Result, detached, fail};
use crate::input::{Id, Numbers, Position, Positions, Rings, Shapes, Vertices, in_row};
use crate::interrupt::interruptible;
use crate::map::{Map, World};
use crate::path::Path;
use crate::values::{self, Pair, Value, class, shape};

type Me<'a, 'py> = &'a Bound<'py, World>;

fn edit<T>(slf: Me, edit: impl FnOnce(&mut taut_map::Map) -> Result<T, Error>) -> Result<T> {
    slf.as_super().get().edit(|map| Ok(edit(map)?))
}

fn look<T>(slf: Me, look: impl FnOnce(&taut_map::Map) -> Result<T, Error>) -> Result<T> {
    slf.as_super().get().look(|map| Ok(look(map)?))
}

fn insert(slf: Me, obstacle: impl FnOnce() -> Result<Obstacle, taut::Error>) -> Result<u64> {
    edit(slf, |world| Ok(world.insert(obstacle()?)?.to_bits()))
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (shapes=None, *, boundary=None))]
    fn new(
        py: Python<'_>,
        shapes: Option<Shapes>,
        boundary: Option<Shapes>,
    ) -> Result<PyClassInitializer<Self>> {
        detached(py, || {
            let mut map = taut_map::Map::from(taut::World::new());
            map.set_boundary(boundary.unwrap_or_default().0.into_parts())?;
            shapes.unwrap_or_default().0.add_to(&mut map)?;
            Ok(Map::new(map))
        })
        .map(|map| PyClassInitializer::from(map).add_subclass(Self))
    }

    /// Adds any number of obstacles, faster than one by one, and returns their ids in order.
    ///
    /// Takes anything with `__geo_interface__`, a GeoJSON dict, or an iterable of those and of
    /// polygons' vertices. A LineString is a wall, a Point with a `radius` property a circle, and
    /// a polygon whose `role` property is "boundary" joins the boundary. Each part of a multi
    /// geometry is an obstacle of its own.
    fn add(slf: &Bound<'_, Self>, shapes: Shapes) -> Result<Vec<u64>> {
        let ids = slf.as_super().get().edit(|map| Ok(shapes.0.add_to(map)?))?;
        Ok(ids.into_iter().map(ObstacleId::to_bits).collect())
    }

    /// Adds a polygon, convex or not, in either winding, and returns its id.
    #[pyo3(signature = (outline, holes=None))]
    fn add_polygon(
        slf: &Bound<'_, Self>,
        outline: Rings,
        holes: Option<Vec<Vertices>>,
    ) -> Result<u64> {
        let holes = holes.into_iter().flatten().map(|hole| hole.0);
        insert(slf, || Obstacle::from_rings(outline.0.into_iter().chain(holes)))
    }

    /// Adds a polyline with no thickness, and returns its id.
    fn add_wall(slf: &Bound<'_, Self>, points: Rings) -> Result<u64> {
        let [points] = &points.0[..] else { fail!("a wall is one line, but this has holes") };
        insert(slf, || Obstacle::wall(points))
    }

    /// Adds a true circle, and returns its id.
    fn add_circle(slf: &Bound<'_, Self>, center: Position, radius: f64) -> Result<u64> {
        insert(slf, || Obstacle::circle(center.0, radius))
    }

    /// Adds a rectangle from two opposite corners, and returns its id.
    fn add_rectangle(slf: &Bound<'_, Self>, corner: Position, opposite: Position) -> Result<u64> {
        insert(slf, || Obstacle::rectangle(corner.0, opposite.0))
    }

    /// Adds the smallest convex polygon around some points, and returns its id.
    fn add_convex_hull(slf: &Bound<'_, Self>, points: Vertices) -> Result<u64> {
        insert(slf, || Obstacle::convex_hull(points.0))
    }

    /// Takes an obstacle out. Its id is stale from then on.
    fn remove(slf: &Bound<'_, Self>, id: Id) -> Result<()> {
        slf.as_super().get().edit(|map| Ok(map.remove(id.0)?))
    }

    /// Puts another shape under an id: a polygon's vertices, or one geometry as for `add`.
    fn replace(slf: &Bound<'_, Self>, id: Id, shape: &Bound<'_, PyAny>) -> Result<()> {
        let shapes: Shapes = [shape].into_pyobject(slf.py())?.extract()?;
        match <[_; 1]>::try_from(shapes.0.into_parts()) {
            Ok([part]) => edit(slf, |world| world.replace(id.0, part.shape)),
            Err(all) => fail!("an id names one obstacle, but the shape has {}", all.len()),
        }
    }

    /// Moves an obstacle by a step (dx, dy).
    fn translate(slf: &Bound<'_, Self>, id: Id, by: Position) -> Result<()> {
        edit(slf, |world| world.translate(id.0, by.0))
    }

    /// Rotates an obstacle about a point, by an angle in radians from x towards y.
    fn rotate(slf: &Bound<'_, Self>, id: Id, angle: f64, about: Position) -> Result<()> {
        edit(slf, |world| world.rotate(id.0, angle, about.0))
    }

    /// Places an obstacle: its own vertices, rotated about the origin and then translated.
    #[pyo3(signature = (id, translation, angle=0.0))]
    fn set_pose(slf: &Bound<'_, Self>, id: Id, translation: Position, angle: f64) -> Result<()> {
        edit(slf, |world| world.set_pose(id.0, Pose::new(translation.0, angle)))
    }

    /// Places many obstacles as `set_pose` does. If any is refused, none is moved.
    ///
    /// One translation or angle stands for all.
    #[pyo3(signature = (ids, translations, angles=None))]
    fn set_poses(
        slf: &Bound<'_, Self>,
        ids: Vec<Id>,
        translations: Positions,
        angles: Option<Numbers>,
    ) -> Result<()> {
        let (translations, angles) = (translations.0, angles.map_or(vec![0.0], |angles| angles.0));
        for (name, count) in [("translations", translations.len()), ("angles", angles.len())] {
            if count != 1 && count != ids.len() {
                fail!("there are {} ids, but {count} {name}", ids.len());
            }
        }
        let pose = |row| Pose::new(in_row(&translations, row), in_row(&angles, row));
        let poses = ids.iter().enumerate().map(|(row, id)| (id.0, pose(row)));
        slf.as_super().get().edit(|map| Ok(map.set_poses(poses)?))
    }

    /// A number that grows with every edit. Keep it with a path, for `changed_near`.
    #[getter]
    fn revision(slf: &Bound<'_, Self>) -> Result<u64> {
        slf.as_super().get().look(|map| Ok(map.revision()?))
    }

    /// Whether an obstacle may have come, gone or moved near a path since a `revision`.
    ///
    /// If not, a path that was clear then is clear now. It is much cheaper than `obstruction`.
    fn changed_near(slf: &Bound<'_, Self>, path: &Path, since: u64) -> Result<bool> {
        slf.as_super().get().look(|map| Ok(map.changed_near(&path.route, since)?))
    }

    /// The bytes that each part of the world holds, as a `MemoryReport`.
    fn memory_report<'py>(slf: &Bound<'py, Self>) -> Result<Value<'py>> {
        let bytes = slf.as_super().get().read(slf.py(), |map| Ok(map.memory_report()?))?;
        let parts = (bytes.obstacles(), bytes.index(), bytes.edge_cache(), bytes.barrier_cache());
        Ok(class(slf.py(), "MemoryReport")?.call1(parts)?)
    }

    /// How an obstacle has been moved and rotated since it was added.
    fn pose<'py>(slf: &Bound<'py, Self>, id: Id) -> Result<Value<'py>> {
        let pose = look(slf, |world| world.pose(id.0))?;
        Ok(class(slf.py(), "Pose")?.call1((Pair::from(pose.translation()), pose.angle()))?)
    }

    /// An obstacle as it was added: a `Polygon`, `Wall` or `Circle`.
    fn obstacle<'py>(slf: &Bound<'py, Self>, id: Id) -> Result<Value<'py>> {
        shape(slf.py(), &look(slf, |world| world.obstacle(id.0))?)
    }

    /// An obstacle where it now stands: a `Polygon`, `Wall` or `Circle`.
    fn placed<'py>(slf: &Bound<'py, Self>, id: Id) -> Result<Value<'py>> {
        shape(slf.py(), &look(slf, |world| world.placed(id.0))?)
    }

    /// The ids of all obstacles, in the order in which they were added if none was removed.
    #[getter]
    fn ids(slf: &Bound<'_, Self>) -> Result<Vec<u64>> {
        look(slf, |world| Ok(world.plane()?.ids().map(ObstacleId::to_bits).collect()))
    }

    /// Confines agents to the union of some polygons, given as for `add`. None removes the limit.
    fn set_boundary(slf: &Bound<'_, Self>, polygons: Option<Shapes>) -> Result<()> {
        let polygons = polygons.unwrap_or_default().0.into_parts();
        slf.as_super().get().edit(|map| Ok(map.set_boundary(polygons)?))
    }

    /// The polygons whose union is walkable. There are none if the plane is endless.
    #[getter]
    fn boundary<'py>(slf: &Bound<'py, Self>) -> Result<Vec<Value<'py>>> {
        let polygons = look(slf, |world| Ok(world.boundary()))?;
        polygons.iter().map(|polygon| shape(slf.py(), &polygon.shape)).collect()
    }

    /// The closest obstacle or boundary to a point as a `Nearest`, or None in an empty world.
    fn nearest_obstacle<'py>(
        slf: &Bound<'py, Self>,
        point: Position,
    ) -> Result<Option<Value<'py>>> {
        let Some(nearest) = look(slf, |world| world.nearest_obstacle(point.0))? else {
            return Ok(None);
        };
        let (id, point) = (nearest.obstacle.map(ObstacleId::to_bits), Pair::from(nearest.point));
        Ok(Some(class(slf.py(), "Nearest")?.call1((id, point, nearest.distance))?))
    }

    /// The ids of the obstacles that contain or touch a point.
    fn obstacles_at(slf: &Bound<'_, Self>, point: Position) -> Result<Vec<u64>> {
        let ids = look(slf, |world| world.obstacles_at(point.0))?;
        Ok(ids.into_iter().map(ObstacleId::to_bits).collect())
    }

    /// The outlines grown by a radius, as pieces to draw. Their order and cuts may change.
    fn inflated_outlines<'py>(slf: &Bound<'py, Self>, radius: f64) -> Result<Vec<Value<'py>>> {
        let pieces =
            slf.as_super().get().read(slf.py(), |map| Ok(map.inflated_outlines(radius)?))?;
        values::pieces(slf.py(), pieces)
    }

    /// The graph that searches run on, as pieces to draw. Its content and order may change.
    #[pyo3(signature = (radius=0.0))]
    fn tangent_graph<'py>(slf: &Bound<'py, Self>, radius: f64) -> Result<Vec<Value<'py>>> {
        let map = slf.as_super().get().snapshot();
        values::pieces(
            slf.py(),
            interruptible(slf.py(), |stop| Ok(map.tangent_graph(radius, stop)?))?,
        )
    }

    /// The obstacles and the boundary as a GeoJSON FeatureCollection.
    #[getter]
    fn __geo_interface__<'py>(slf: &Bound<'py, Self>) -> Result<Value<'py>> {
        let encode = |map: &taut_map::Map| Ok(map.encode("world.geojson")?.files.pop());
        let text = slf.as_super().get().read(slf.py(), encode)?.map(|(_, bytes)| bytes);
        Ok(slf.py().import("json")?.call_method1("loads", (text,))?)
    }

    fn __len__(slf: &Bound<'_, Self>) -> Result<usize> {
        look(slf, |world| Ok(world.plane()?.len()))
    }

    fn __contains__(slf: &Bound<'_, Self>, id: &Bound<'_, PyAny>) -> Result<bool> {
        id.extract().map_or(Ok(false), |Id(id)| look(slf, |world| Ok(world.plane()?.contains(id))))
    }

    fn __repr__(slf: &Bound<'_, Self>) -> Result<String> {
        look(slf, |world| {
            let world = world.plane()?;
            let boundary = if world.boundary().is_empty() { "" } else { " and a boundary" };
            let plural = if world.len() == 1 { "" } else { "s" };
            Ok(format!("<taut.World with {} obstacle{plural}{boundary}>", world.len()))
        })
    }
}
