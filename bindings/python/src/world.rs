//! Worlds: their obstacles, edits, and the queries that name obstacles.

use pyo3::prelude::*;
use taut::{Obstacle, ObstacleId, Point, Pose};
use taut_formats::MapExt;
use taut_map::{Error, Frame, Units};

use crate::crs::{self, Located};
use crate::error::{Result, detached, fail, guard};
use crate::filter::{Ignore, view};
use crate::input::{Id, Ids, Numbers, Position, Rings, Vector, Vectors, Vertices, in_row};
use crate::interrupt::interruptible;
use crate::links::warn_of_blocked_ends;
use crate::map::{Map, World};
use crate::path::Path;
use crate::precision::{Precision, marked};
use crate::shapes::{RowIds, Rows, Shapes, read_for};
use crate::values::{self, Pair, Value, class, shape};

type Me<'a, 'py> = &'a Bound<'py, World>;

pub fn edit<T>(slf: Me, edit: impl FnOnce(&mut taut_map::Map) -> Result<T, Error>) -> Result<T> {
    slf.as_super().get().edit(|map| Ok(edit(map)?))
}

pub fn look<T>(slf: Me, look: impl FnOnce(&taut_map::Map) -> Result<T, Error>) -> Result<T> {
    slf.as_super().get().look(|map| Ok(look(map)?))
}

fn look_without<T>(
    slf: Me,
    ignore: Option<Ignore>,
    look: impl FnOnce(&taut_map::Map) -> Result<T, Error>,
) -> Result<T> {
    slf.as_super().get().look(|map| Ok(look(&*view(slf.py(), map, ignore)?)?))
}

fn insert(
    slf: Me,
    is_f32: bool,
    obstacle: impl FnOnce() -> Result<Obstacle, taut::Error>,
) -> Result<u64> {
    let obstacle = guard(|| Ok(marked(obstacle()?, is_f32)))?;
    // It may show that an empty world is in degrees, or not suit the world's CRS.
    if look(slf, |world| Ok(world.has_no_shapes() || world.crs().is_some()))? {
        let rows = Located::Plain(Rows::of(obstacle));
        return edit_with(slf, rows, |world, rows| Ok(rows.add_to(world)?[0][0]));
    }
    edit(slf, |world| Ok(world.insert(obstacle)?.to_bits()))
}

pub fn pose(translation: Point, is_f32: bool, angle: f64) -> Pose {
    let pose = Pose::new(translation, angle);
    if is_f32 { pose.of_f32() } else { pose }
}

pub fn take<T>(slf: Me, argument: Located<T>) -> Result<T> {
    argument.on(slf.as_super().get())
}

/// Edits a world with some shapes, whose CRS it takes for all its floors if it has none.
pub fn edit_with<T>(
    slf: Me,
    shapes: Shapes,
    edit: impl FnOnce(&mut taut_map::Map, Rows) -> Result<T>,
) -> Result<T> {
    let (map, whole) = (slf.as_super().get(), slf.as_super().get().whole());
    let ([rows], frame) = read_for(&*whole.snapshot()?, slf.get().is_planar, [Some(shapes)])?;
    whole.edit(|whole| {
        if whole.crs().is_some() || frame.crs().is_none() {
            return edit(map.part_of(whole)?, rows.unwrap_or_default());
        }
        // On a copy, so that a failed edit leaves the world without the CRS.
        let mut copy = whole.clone();
        copy.set_frame(frame)?;
        edit(map.part_of(&mut copy)?, rows.unwrap_or_default()).inspect(|_| *whole = copy)
    })
}

/// Moves some obstacles one by one. If any is refused, those before it are put back.
fn move_all(
    slf: Me,
    ids: &[ObstacleId],
    step: impl Fn(&mut taut_map::Map, ObstacleId) -> Result<(), Error>,
) -> Result<()> {
    edit(slf, |map| {
        let pose = |id: &ObstacleId| Ok((*id, map.plane()?.pose(*id)?));
        let before = ids.iter().map(pose).collect::<Result<Vec<_>, Error>>()?;
        for (done, id) in ids.iter().enumerate() {
            if let Err(error) = step(map, *id) {
                if let Some(world) = map.world_mut().filter(|_| done > 0) {
                    world.set_poses(before[..done].iter().copied())?;
                }
                return Err(error);
            }
        }
        Ok(())
    })
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (shapes=None, *, boundary=None, crs=None, planar=false, floors=false, precision=None))]
    fn new(
        py: Python<'_>,
        shapes: Option<Shapes>,
        boundary: Option<Shapes>,
        crs: Option<Value<'_>>,
        planar: bool,
        floors: bool,
        precision: Option<Precision>,
    ) -> Result<PyClassInitializer<Self>> {
        let mut map = taut_map::Map::from(taut::World::new());
        if let Some(crs) = crs.as_ref().map(crs::named).transpose()? {
            map.set_frame(if planar {
                Frame::new(Some(crs), Units::Planar)
            } else {
                Frame::of(crs)?
            })?;
        }
        let ([shapes, boundary], frame) = read_for(&map, planar, [shapes, boundary])?;
        let map = detached(py, || {
            map.set_frame(frame)?;
            precision.into_iter().try_for_each(|precision| map.set_precision(precision.0))?;
            map.set_boundary(boundary.map_or(Ok(Vec::new()), Rows::into_boundary)?)?;
            let shapes = shapes.unwrap_or_default();
            if floors { shapes.on_floors() } else { shapes }.add_to(&mut map)?;
            Ok(map)
        })?;
        warn_of_blocked_ends(py, &map, 0)?;
        Ok(PyClassInitializer::from(Map::new(map)).add_subclass(Self { is_planar: planar }))
    }

    /// Adds any number of obstacles, faster than one by one, and returns an id for each row.
    ///
    /// Takes anything with `__geo_interface__`, a GeoJSON dict, or an iterable of those and of
    /// polygons' vertices. A LineString is a wall, a Point with a `radius` property a circle, and
    /// a polygon whose `role` property is "boundary" joins the boundary. The roles "terrain" and
    /// "link" make those, whose ids are then the last of `terrain_ids` and `link_ids`. If the
    /// world has floors, or a link leads to one, each shape goes to that of its property `floor`.
    ///
    /// Each part of a multi geometry is an obstacle of its own. A row with several or with none
    /// gets a tuple of ids, which the calls that move and remove obstacles take as they do one id.
    /// One geometry that is in no collection gets an id for each part.
    fn add<'py>(slf: &Bound<'py, Self>, shapes: Shapes) -> Result<Vec<RowIds<'py>>> {
        let (links, rows) = edit_with(slf, shapes, |map, rows| {
            let links = map.links().len();
            Ok((links, rows.add_to(map)?))
        })?;
        slf.as_super().get().look(|map| warn_of_blocked_ends(slf.py(), map, links))?;
        Ok(rows.into_iter().map(|ids| RowIds::new(slf.py(), ids)).collect::<PyResult<_>>()?)
    }

    /// Adds a polygon, convex or not, in either winding, and returns its id.
    #[pyo3(signature = (outline, holes=None))]
    fn add_polygon(
        slf: &Bound<'_, Self>,
        outline: Rings,
        holes: Option<Vec<Rings>>,
    ) -> Result<u64> {
        let (is_f32, mut rings) = (outline.is_f32(), take(slf, outline)?);
        for hole in holes.into_iter().flatten() {
            rings.extend(take(slf, hole)?);
        }
        insert(slf, is_f32, || Obstacle::from_rings(rings))
    }

    /// Adds a polyline with no thickness, and returns its id.
    fn add_wall(slf: &Bound<'_, Self>, points: Rings) -> Result<u64> {
        let is_f32 = points.is_f32();
        let [points] = &take(slf, points)?[..] else {
            fail!("a wall is one line, but this has holes")
        };
        insert(slf, is_f32, || Obstacle::wall(points))
    }

    /// Adds a true circle, and returns its id.
    fn add_circle(slf: &Bound<'_, Self>, center: Position, radius: f64) -> Result<u64> {
        let (is_f32, center) = (center.is_f32(), take(slf, center)?);
        edit(slf, |world| {
            Ok(world.insert(marked(Obstacle::circle(center, radius)?, is_f32))?.to_bits())
        })
    }

    /// Adds a rectangle from two opposite corners, and returns its id.
    fn add_rectangle(slf: &Bound<'_, Self>, corner: Position, opposite: Position) -> Result<u64> {
        let is_f32 = corner.is_f32() || opposite.is_f32();
        let (corner, opposite) = (take(slf, corner)?, take(slf, opposite)?);
        insert(slf, is_f32, || Obstacle::rectangle(corner, opposite))
    }

    /// Adds the smallest convex polygon around some points, and returns its id.
    fn add_convex_hull(slf: &Bound<'_, Self>, points: Vertices) -> Result<u64> {
        let (is_f32, points) = (points.0.is_f32(), take(slf, points.0)?);
        insert(slf, is_f32, || Obstacle::convex_hull(points))
    }

    /// Takes an obstacle out. Its id is stale from then on.
    fn remove(slf: &Bound<'_, Self>, id: Ids) -> Result<()> {
        edit(slf, |map| {
            id.0.iter().try_for_each(|id| map.pose(*id).map(drop))?;
            id.0.iter().try_for_each(|id| map.remove(*id))
        })
    }

    /// Puts another shape under an id: a polygon's vertices, or one geometry as for `add`.
    fn replace(slf: &Bound<'_, Self>, id: Id, shape: &Bound<'_, PyAny>) -> Result<()> {
        let shapes: Shapes = [shape].into_pyobject(slf.py())?.extract()?;
        edit_with(slf, shapes, |map, rows| match <[_; 1]>::try_from(rows.into_parts()) {
            Ok([part]) => Ok(map.replace(id.0, part.shape)?),
            Err(all) => fail!("an id names one obstacle, but the shape has {}", all.len()),
        })
    }

    /// Moves an obstacle by a step (dx, dy).
    fn translate(slf: &Bound<'_, Self>, id: Ids, by: Vector) -> Result<()> {
        move_all(slf, &id.0, |map, id| map.translate(id, by.point))
    }

    /// Rotates an obstacle about a point, by an angle in radians from x towards y.
    fn rotate(slf: &Bound<'_, Self>, id: Ids, angle: f64, about: Position) -> Result<()> {
        let about = take(slf, about)?;
        move_all(slf, &id.0, |map, id| map.rotate(id, angle, about))
    }

    /// Places an obstacle: its own vertices, rotated about the origin and then translated.
    ///
    /// In degrees and Web Mercator it is rotated about its own middle.
    #[pyo3(signature = (id, translation, angle=0.0))]
    fn set_pose(slf: &Bound<'_, Self>, id: Ids, translation: Vector, angle: f64) -> Result<()> {
        move_all(slf, &id.0, |map, id| {
            map.set_pose(id, pose(translation.point, translation.is_f32, angle))
        })
    }

    /// Places many obstacles as `set_pose` does. If any is refused, none is moved.
    ///
    /// One translation or angle stands for all.
    #[pyo3(signature = (ids, translations, angles=None))]
    fn set_poses(
        slf: &Bound<'_, Self>,
        ids: Vec<Ids>,
        translations: Vectors,
        angles: Option<Numbers>,
    ) -> Result<()> {
        let Vectors { points: translations, is_f32 } = translations;
        let angles = angles.map_or(vec![0.0], |angles| angles.0);
        for (name, count) in [("translations", translations.len()), ("angles", angles.len())] {
            if count != 1 && count != ids.len() {
                fail!("there are {} ids, but {count} {name}", ids.len());
            }
        }
        let poses = ids.iter().enumerate().flat_map(|(row, ids)| {
            let pose = pose(in_row(&translations, row), is_f32, in_row(&angles, row));
            ids.0.iter().map(move |id| (*id, pose))
        });
        edit(slf, |map| map.set_poses(poses))
    }

    /// How the coordinates were rounded: "auto", "exact", "f32" or a step such as 0.01.
    ///
    /// A seam that is no wider than the rounding is closed. "auto" allows for `float32`.
    #[getter]
    fn precision(slf: &Bound<'_, Self>) -> Result<Precision> {
        look(slf, |map| Ok(Precision(map.precision())))
    }

    #[setter]
    fn set_precision(slf: &Bound<'_, Self>, precision: Precision) -> Result<()> {
        edit(slf, |map| map.set_precision(precision.0))
    }

    /// A number that grows with every edit. Keep it with a path, for `changed_near`.
    #[getter]
    fn revision(slf: &Bound<'_, Self>) -> Result<u64> {
        slf.as_super().get().look(|map| Ok(map.revision()?))
    }

    /// Whether an obstacle may have come, gone or moved near a path since a `revision`.
    ///
    /// If not, a path that was clear then is clear now. It is much cheaper than `obstruction`.
    #[pyo3(signature = (path, since, *, ignore=None))]
    fn changed_near(
        slf: &Bound<'_, Self>,
        path: &Path,
        since: u64,
        ignore: Option<Ignore>,
    ) -> Result<bool> {
        slf.as_super()
            .get()
            .look(|map| Ok(view(slf.py(), map, ignore)?.changed_near(&path.route, since)?))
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
        let Some(polygons) = polygons else { return edit(slf, |map| map.set_boundary(Vec::new())) };
        edit_with(slf, polygons, |map, rows| Ok(map.set_boundary(rows.into_boundary()?)?))
    }

    /// The polygons whose union is walkable. There are none if the plane is endless.
    #[getter]
    fn boundary<'py>(slf: &Bound<'py, Self>) -> Result<Vec<Value<'py>>> {
        let polygons = look(slf, |world| Ok(world.boundary()))?;
        polygons.iter().map(|polygon| shape(slf.py(), &polygon.shape)).collect()
    }

    /// The closest obstacle or boundary to a point as a `Nearest`, or None in an empty world.
    #[pyo3(signature = (point, *, ignore=None))]
    fn nearest_obstacle<'py>(
        slf: &Bound<'py, Self>,
        point: Position,
        ignore: Option<Ignore>,
    ) -> Result<Option<Value<'py>>> {
        let point = take(slf, point)?;
        let Some(nearest) = look_without(slf, ignore, |world| world.nearest_obstacle(point))?
        else {
            return Ok(None);
        };
        let (id, point) = (nearest.obstacle.map(ObstacleId::to_bits), Pair::from(nearest.point));
        Ok(Some(class(slf.py(), "Nearest")?.call1((id, point, nearest.distance))?))
    }

    /// The ids of the obstacles that contain or touch a point.
    #[pyo3(signature = (point, *, ignore=None))]
    fn obstacles_at(
        slf: &Bound<'_, Self>,
        point: Position,
        ignore: Option<Ignore>,
    ) -> Result<Vec<u64>> {
        let point = take(slf, point)?;
        let ids = look_without(slf, ignore, |world| world.obstacles_at(point))?;
        Ok(ids.into_iter().map(ObstacleId::to_bits).collect())
    }

    /// The outlines grown by a radius, as pieces to draw. Their order and cuts may change.
    #[pyo3(signature = (radius, *, ignore=None))]
    fn inflated_outlines<'py>(
        slf: &Bound<'py, Self>,
        radius: f64,
        ignore: Option<Ignore>,
    ) -> Result<Vec<Value<'py>>> {
        let map = slf.as_super().get().snapshot()?;
        let map = view(slf.py(), &map, ignore)?;
        let pieces = interruptible(slf.py(), |stop| Ok(map.inflated_outlines(radius, stop)?))?;
        values::pieces(slf.py(), pieces)
    }

    /// The graph that searches run on, as pieces to draw. Its content and order may change.
    #[pyo3(signature = (radius=0.0, *, ignore=None))]
    fn tangent_graph<'py>(
        slf: &Bound<'py, Self>,
        radius: f64,
        ignore: Option<Ignore>,
    ) -> Result<Vec<Value<'py>>> {
        let map = slf.as_super().get().snapshot()?;
        let map = view(slf.py(), &map, ignore)?;
        values::pieces(
            slf.py(),
            interruptible(slf.py(), |stop| Ok(map.tangent_graph(radius, stop)?))?,
        )
    }

    /// The obstacles, the boundary, the terrain and the links of all floors as a GeoJSON FeatureCollection.
    #[getter]
    fn __geo_interface__<'py>(slf: &Bound<'py, Self>) -> Result<Value<'py>> {
        let encode = |map: &taut_map::Map| Ok(map.encode_lossy("world.geojson")?.files.pop());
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
