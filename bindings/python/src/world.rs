//! Worlds: their obstacles, edits, and the queries that name obstacles.

use pyo3::prelude::*;
use taut::{Obstacle, ObstacleId, Pose};

use crate::error::{Result, fail, guard};
use crate::frame::{Frame, Pair, class, shape};
use crate::input::{Id, Position, Rings, Shapes, Vertices, at_least};
use crate::map::Map;
use crate::router::plane;

/// Polygons, walls and circles in the plane, with an optional boundary.
///
/// `shapes` is anything that `add` takes, and `boundary` anything that `set_boundary` takes.
/// There is nothing to bake: a query sees every edit before it.
///
/// >>> world = World()
/// >>> crate = world.add_polygon([(3, -4), (7, -4), (7, 4), (3, 4)])
/// >>> world.path((0, 0), (10, 0)).length
/// 14.0
#[pyclass(frozen, extends = Map, module = "taut")]
pub struct World;

type Me<'a, 'py> = &'a Bound<'py, World>;

fn edit<T>(slf: Me, edit: impl FnOnce(&mut taut::World) -> Result<T, taut::Error>) -> Result<T> {
    slf.as_super().get().edit(|map| Ok(edit(map.world_mut().expect("a World holds a world"))?))
}

/// For what takes no time. It keeps the GIL, so that no edit has to copy the world meanwhile.
fn look<T>(slf: Me, look: impl FnOnce(&taut::World) -> Result<T, taut::Error>) -> Result<T> {
    guard(|| Ok(look(plane(&slf.as_super().get().snapshot())?)?))
}

fn insert(slf: Me, obstacle: impl FnOnce() -> Result<Obstacle, taut::Error>) -> Result<u64> {
    edit(slf, |world| Ok(world.insert(obstacle()?).to_bits()))
}

fn add_all(world: &mut taut::World, shapes: Shapes) -> Result<Vec<u64>, taut::Error> {
    if !shapes.boundary.is_empty() {
        world.set_boundary([world.boundary(), &shapes.boundary].concat())?;
    }
    Ok(world.insert_all(shapes.obstacles).into_iter().map(ObstacleId::to_bits).collect())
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
        crate::error::detached(py, || {
            let mut world = taut::World::new();
            world.set_boundary(boundary.unwrap_or_default().into_all())?;
            add_all(&mut world, shapes.unwrap_or_default())?;
            Ok(Map::new(world.into()))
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
        edit(slf, |world| add_all(world, shapes))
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
        edit(slf, |world| world.remove(id.0).map(drop))
    }

    /// Puts another shape under an id: a polygon's vertices, or one geometry as for `add`.
    fn replace(slf: &Bound<'_, Self>, id: Id, shape: &Bound<'_, PyAny>) -> Result<()> {
        let shapes: Shapes = [shape].into_pyobject(slf.py())?.extract()?;
        match <[Obstacle; 1]>::try_from(shapes.into_all()) {
            Ok([obstacle]) => edit(slf, |world| world.replace(id.0, obstacle).map(drop)),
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

    /// How an obstacle has been moved and rotated since it was added.
    fn pose<'py>(slf: &Bound<'py, Self>, id: Id) -> Result<Bound<'py, PyAny>> {
        let pose = look(slf, |world| world.pose(id.0))?;
        Ok(class(slf.py(), "Pose")?.call1((Pair::from(pose.translation()), pose.angle()))?)
    }

    /// An obstacle as it was added: a `Polygon`, `Wall` or `Circle`.
    fn obstacle<'py>(slf: &Bound<'py, Self>, id: Id) -> Result<Bound<'py, PyAny>> {
        shape(slf.py(), &look(slf, |world| world.obstacle(id.0).cloned())?)
    }

    /// An obstacle where it now stands: a `Polygon`, `Wall` or `Circle`.
    fn placed<'py>(slf: &Bound<'py, Self>, id: Id) -> Result<Bound<'py, PyAny>> {
        shape(slf.py(), &look(slf, |world| world.placed(id.0))?)
    }

    /// The ids of all obstacles, in the order in which they were added if none was removed.
    #[getter]
    fn ids(slf: &Bound<'_, Self>) -> Result<Vec<u64>> {
        look(slf, |world| Ok(world.ids().map(ObstacleId::to_bits).collect()))
    }

    /// Confines agents to the union of some polygons, given as for `add`. None removes the limit.
    fn set_boundary(slf: &Bound<'_, Self>, polygons: Option<Shapes>) -> Result<()> {
        edit(slf, |world| world.set_boundary(polygons.unwrap_or_default().into_all()))
    }

    /// The polygons whose union is walkable. There are none if the plane is endless.
    #[getter]
    fn boundary<'py>(slf: &Bound<'py, Self>) -> Result<Vec<Bound<'py, PyAny>>> {
        let polygons = look(slf, |world| Ok(world.boundary().to_vec()))?;
        polygons.iter().map(|polygon| shape(slf.py(), polygon)).collect()
    }

    /// The closest obstacle or boundary to a point as a `Nearest`, or None in an empty world.
    fn nearest_obstacle<'py>(
        slf: &Bound<'py, Self>,
        point: Position,
    ) -> Result<Option<Bound<'py, PyAny>>> {
        let Some(nearest) = look(slf, |world| world.nearest_obstacle(point.0))? else {
            return Ok(None);
        };
        let (id, point) =
            (nearest.obstacle().map(ObstacleId::to_bits), Pair::from(nearest.point()));
        Ok(Some(class(slf.py(), "Nearest")?.call1((id, point, nearest.distance()))?))
    }

    /// The ids of the obstacles that contain or touch a point.
    fn obstacles_at(slf: &Bound<'_, Self>, point: Position) -> Result<Vec<u64>> {
        let ids = look(slf, |world| world.obstacles_at(point.0))?;
        Ok(ids.into_iter().map(ObstacleId::to_bits).collect())
    }

    /// The outlines grown by a radius, as pieces to draw. Their order and cuts may change.
    fn inflated_outlines<'py>(
        slf: &Bound<'py, Self>,
        radius: f64,
    ) -> Result<Vec<Bound<'py, PyAny>>> {
        let pieces = slf
            .as_super()
            .get()
            .read(slf.py(), |map| Ok(plane(map)?.inflated_outlines(radius)?))?;
        Ok(Frame::default().pieces(slf.py(), &pieces)?)
    }

    /// The graph that searches run on, as pieces to draw. Its content and order may change.
    #[pyo3(signature = (radius=0.0))]
    fn tangent_graph<'py>(slf: &Bound<'py, Self>, radius: f64) -> Result<Vec<Bound<'py, PyAny>>> {
        let pieces =
            slf.as_super().get().read(slf.py(), |map| Ok(plane(map)?.tangent_graph(radius)?))?;
        Ok(Frame::default().pieces(slf.py(), &pieces)?)
    }

    /// Caps the bytes that queries keep for later ones: 256 MiB at first. It affects speed only.
    fn set_cache_limit(slf: &Bound<'_, Self>, limit: i64) -> Result<()> {
        let limit = at_least(0, "the limit", limit)?;
        edit(slf, |world| {
            world.set_cache_limit(limit);
            Ok(())
        })
    }

    /// The obstacles and the boundary as a GeoJSON FeatureCollection.
    #[getter]
    fn __geo_interface__<'py>(slf: &Bound<'py, Self>) -> Result<Bound<'py, PyAny>> {
        let encode = |map: &taut_formats::Map| Ok(map.encode("world.geojson")?.files.pop());
        let text = slf.as_super().get().read(slf.py(), encode)?.map(|(_, bytes)| bytes);
        Ok(slf.py().import("json")?.call_method1("loads", (text,))?)
    }

    fn __len__(slf: &Bound<'_, Self>) -> Result<usize> {
        look(slf, |world| Ok(world.len()))
    }

    fn __contains__(slf: &Bound<'_, Self>, id: &Bound<'_, PyAny>) -> Result<bool> {
        id.extract().map_or(Ok(false), |Id(id)| look(slf, |world| Ok(world.contains(id))))
    }

    fn __repr__(slf: &Bound<'_, Self>) -> Result<String> {
        look(slf, |world| {
            let boundary = if world.boundary().is_empty() { "" } else { " and a boundary" };
            let plural = if world.len() == 1 { "" } else { "s" };
            Ok(format!("<taut.World with {} obstacle{plural}{boundary}>", world.len()))
        })
    }
}
