import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import fiona
import geopandas
import numpy as np
import pandas
import pytest
import shapely
import taut
from pygame import Vector2

BLOCK = [(3, 0), (7, 0), (7, 8), (3, 8)]
START, GOAL = (0, 4), (10, 4)


def layouts(rows: Any, dtype: str) -> list[Any]:
    array = np.array(rows, dtype=dtype)
    padded = np.zeros(array.nbytes + 1, np.uint8)[1:].view(dtype).reshape(array.shape)
    padded[:] = array
    spaced = np.repeat(np.repeat(array, 2, axis=0), 3, axis=1)[::2, ::3]
    return [array, np.asfortranarray(array), spaced, array[::-1, ::-1].copy()[::-1, ::-1], padded]


@pytest.mark.parametrize("dtype", ["i1", "u2", "i4", "u8", ">i8", "f2", "f4", "f8", ">f8", "g"])
def test_arrays_of_any_type_order_and_stride(dtype: str) -> None:
    for ring, ends in zip(layouts(BLOCK, dtype), layouts([START, GOAL], dtype), strict=True):
        world = taut.World()
        world.add_polygon(ring)
        assert world.path(*ends).length == 14
        assert world.matrix(ends).tolist() == [[0, 14], [14, 0]]
    for cells in layouts([[0, 2, 0], [0, 0, 1]], dtype):
        assert taut.Grid(blocked=cells).blocked.tolist() == [[0, 1, 0], [0, 0, 1]]
    for cells in layouts([[1, 2, 3], [4, 5, 6]], dtype):
        assert taut.Grid(costs=cells).costs.tolist() == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize(
    "start",
    [
        [0, 4],
        (Fraction(0), Decimal(4)),
        Vector2(0, 4),
        range(0, 5, 4),
        shapely.Point(0, 4, 9),
        pandas.Series({"x": 0, "y": 4}),
        {"type": "Point", "coordinates": [0, 4]},
    ],
    ids=lambda start: type(start).__name__,
)
def test_forms_of_a_point(start: Any) -> None:
    world = taut.World([BLOCK])
    assert world.path(start, GOAL).length == 14
    assert world.batch(start, [GOAL, START]).lengths.tolist() == [14, 0]


def test_forms_of_many_points() -> None:
    world, ends = taut.World([BLOCK]), [START, GOAL]
    for points in (
        tuple(ends),
        iter(ends),
        [Vector2(end) for end in ends],
        pandas.DataFrame(ends, columns=["x", "y"]),
        shapely.points(ends),
        shapely.MultiPoint(ends),
        [shapely.Point(START), GOAL],
        geopandas.GeoSeries(shapely.points(ends)),
        geopandas.GeoDataFrame({"name": ["a", "b"]}, geometry=shapely.points(ends)),
    ):
        assert world.matrix(points).tolist() == [[0, 14], [14, 0]]
    assert world.matrix([]).shape == (0, 0) and world.matrix(np.empty((0, 2)), ends).shape == (0, 2)


def test_shapely_shapes() -> None:
    world = taut.World()
    courtyard = shapely.box(20, 0, 30, 10).difference(shapely.box(24, 4, 26, 6))
    assert shapely.geometry.shape(world.placed(world.add_polygon(courtyard))).equals(courtyard)
    ring = world.add_wall(shapely.LinearRing([(40, 0), (44, 0), (40, 4)]))
    assert len(world.placed(ring).points) == 4
    parts = [
        shapely.MultiPolygon([shapely.Polygon(BLOCK), shapely.box(50, 0, 51, 1)]),
        shapely.LineString([(60, 0, 1), (61, 0, 2)]),
    ]
    added = [type(world.placed(id)) for id in world.add(shapely.GeometryCollection(parts))]
    assert added == [taut.Polygon, taut.Polygon, taut.Wall]
    assert shapely.geometry.shape(world.path(START, GOAL)).length == 14
    assert shapely.geometry.shape(world.path(START, START)).length == 0
    seen = world.visibility(START, range=9, field_of_view=math.pi / 2)
    assert shapely.geometry.shape(seen).area == pytest.approx(9)


def test_a_geo_data_frame_follows_the_rules_of_geojson() -> None:
    frame = geopandas.GeoDataFrame(
        {"Role": [None, "boundary", None, None, None], "radius": [None, None, 2, None, None]},
        geometry=[
            shapely.Polygon(BLOCK),
            shapely.box(-9, -9, 30, 30),
            shapely.Point(20, 20),
            shapely.Point(1, 1),
            None,
        ],
    )
    with pytest.warns(taut.MapWarning) as notes:
        world = taut.World(frame)
    assert sorted(str(note.message) for note in notes) == [
        "skipped 1 × feature without a geometry",
        "skipped 1 × point without a radius",
    ]
    with pytest.warns(taut.MapWarning, match="skipped"):
        copies = [taut.World(world), taut.World(taut.to_geodataframe(world))]
    for same in (world, *copies):
        assert [same.placed(id) for id in same.ids] == [
            taut.Polygon([BLOCK]),
            taut.Circle((20, 20), 2),
        ]
        assert not same.is_free((40, 0))


@pytest.mark.filterwarnings("ignore::taut.MapWarning")
def test_ids_line_up_with_rows() -> None:
    pair = shapely.MultiPolygon([shapely.box(20, 0, 21, 1), shapely.box(22, 0, 23, 1)])
    rows, world = (
        geopandas.GeoDataFrame(geometry=[pair, None, shapely.Polygon(BLOCK)]),
        taut.World(),
    )
    rows["obstacle"] = ids = world.add(rows)
    (left, right), missing, block = ids
    assert missing == () and world.placed(block) == taut.Polygon([BLOCK])
    world.set_poses(ids, [(0, 1), (0, 2), (0, 3)])
    assert [world.pose(id).translation[1] for id in (left, right, block)] == [1, 1, 3]
    with pytest.raises(taut.InvalidInputError):
        world.translate(ids[0], (1e12 - 22, 0))
    assert world.pose(left) == taut.Pose((0, 1), 0)
    for id in rows["obstacle"]:
        world.remove(id)
    assert len(world) == 0


def test_fiona_features_and_their_properties() -> None:
    outline = fiona.Geometry(type="Polygon", coordinates=[[*BLOCK, BLOCK[0]]])
    feature = fiona.Feature(outline, id="7", properties=fiona.Properties(name="barn"))
    for world in (taut.World([feature]), taut.World(feature)):
        assert world.path(fiona.Geometry(type="Point", coordinates=START), GOAL).length == 14
        [kept] = world.__geo_interface__["features"]
        assert (kept["id"], kept["properties"]) == ("7", {"name": "barn"})


def test_properties_and_coordinates_of_any_type() -> None:
    properties = {
        "radius": np.int32(2),
        "built": pandas.Timestamp(0),
        "height": math.nan,
        1: np.True_,
    }
    point = {"type": "Point", "coordinates": np.array([5, 0.1], "f4")}
    world = taut.World({"type": "Feature", "geometry": point, "properties": properties})
    assert world.placed(world.ids[0]) == taut.Circle((5, float(np.float32(0.1))), 2)
    [kept] = world.__geo_interface__["features"]
    assert kept["properties"] == {
        "radius": 2,
        "built": "1970-01-01 00:00:00",
        "height": None,
        "1": True,
    }


def test_a_misspelt_keyword_is_a_type_error() -> None:
    with pytest.raises(TypeError, match="raduis"):
        taut.World().path(START, GOAL, raduis=1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda w: w.add_polygon([(0, 0), (1, math.nan), (1, 1)]), "vertex 1"),
        (lambda w: w.add_polygon(np.zeros((2, 5))), r"\(n, 2\), but these have \(2, 5\)"),
        (lambda w: w.add_polygon([(0, 0), (1,)]), "differ in length"),
        (lambda w: w.add_polygon([]), "no vertices"),
        (lambda w: w.add_polygon(shapely.MultiPolygon([shapely.box(0, 0, 1, 1)] * 2)), "got 2"),
        (lambda w: w.add_wall([taut.Wall(BLOCK[:2]), taut.Wall(BLOCK[2:])]), "got 2"),
        (lambda w: w.add_polygon(shapely.box([0, 2], 0, [1, 3], 1)), "got 2"),
        (lambda w: w.add_polygon(BLOCK, [[shapely.box(4, 1, 5, 2)] * 2]), "got 2"),
        (lambda w: w.add([[shapely.box(0, 0, 1, 1)] * 2]), "shape 0.*got 2"),
        (lambda w: w.replace(w.ids[0], [shapely.box(0, 0, 1, 1)] * 2), "got 2"),
        (lambda w: w.add(shapely.points(BLOCK)), "points.*radius"),
        (lambda w: w.set_boundary([]), "boundary has no polygons"),
        (lambda _: taut.World(boundary=geopandas.GeoSeries([])), "boundary has no polygons"),
        (lambda w: w.add([BLOCK, [(0, 0), (math.inf, 0)]]), "shape 1: vertex 1"),
        (lambda w: w.add(BLOCK), "shape 0"),
        (lambda w: w.add({"type": "Blob"}), "not a GeoJSON"),
        (lambda w: w.add(taut.Wall([(0, 0), (1, math.nan)])), "shape 0: a coordinate is null, NaN"),
        (lambda w: w.prepare().path(START, GOAL, radius=1), "prepared for"),
        (lambda w: w.set_poses(w.ids, [START, GOAL]), "1 ids, but 2 translations"),
        (
            lambda w: w.set_poses(np.array(w.ids * 2, "u8"), (0, 50), [0, math.nan]),
            "after the move",
        ),
        (lambda w: w.add_circle((0, 0), -1), "radius"),
        (lambda w: w.set_boundary([taut.Wall(BLOCK)]), "polygons"),
        (lambda w: w.path((0, 0, 0), GOAL), "an x and a y"),
        (lambda w: w.path(START, GOAL, radius=-1), "radius is -1"),
        (lambda w: w.path(START, GOAL, moves="four"), "needs a grid"),
        (lambda w: w.path(START, GOAL, size=2), "give this agent a radius"),
        (lambda w: w.path(START, GOAL).point_at(math.nan), "distance is NaN"),
        (lambda w: w.path_to_any(START, []), "no goals"),
        (lambda w: w.matrix([shapely.Point(START), None]), "start 1.*NaN"),
        (lambda w: w.matrix([shapely.Point(START), shapely.Polygon(BLOCK)]), "geometry 1"),
        (lambda w: w.matrix(np.ma.array([START], mask=[[0, 1]])), "NaN"),
        (lambda w: w.batch([START] * 2, [GOAL] * 3), "2 starts, but 3 goals"),
        (lambda w: w.batch(START, GOAL, radius=[0, -1, -2]), "row 1: the radius is -1"),
        (lambda w: w.batch(START, GOAL, threads=0), "threads is 0"),
        (lambda w: w.search(START, GOAL).advance(), "steps or seconds"),
        (lambda _: taut.Grid(blocked=[0, 1]), r"\(height, width\)"),
        (lambda _: taut.Grid(blocked=[[0]], cell_size=0), "cell"),
        (lambda _: taut.Grid(blocked=[[0]]).path((0.5, 0), (0, 0)), "whole numbers"),
        (lambda _: taut.Grid(blocked=[[0]]).path((0, 0), (0, 0), moves="six"), "or any"),
        (lambda _: taut.Grid(blocked=[[0]]).path((0, 0), (0, 0), size=-1), "size is -1"),
        (lambda _: taut.Grid(costs=[[2]]).path((0, 0), (0, 0), accuracy=0), "accuracy"),
    ],
)
def test_bad_values_are_named_and_change_nothing(
    call: Callable[[taut.World], Any], words: str
) -> None:
    world = taut.World([BLOCK])
    with pytest.raises(taut.InvalidInputError, match=words):
        call(world)
    assert len(world) == 1 and world.path(START, GOAL).length == 14


@pytest.mark.parametrize("start", ["ab", ("0", "4"), None, (1j, 2), np.array([1j, 2])], ids=repr)
def test_what_is_not_numbers_is_a_type_error(start: Any) -> None:
    with pytest.raises(TypeError, match="real numbers"):
        taut.World().path(start, GOAL)


def test_a_panic_becomes_an_ordinary_exception(capfd: pytest.CaptureFixture[str]) -> None:
    with pytest.raises(taut.InternalError, match="on request"):
        taut._taut._panic()
    assert capfd.readouterr().err == ""


def test_a_data_frame_is_read_by_the_names_of_its_columns() -> None:
    pandas = pytest.importorskip("pandas")
    world = taut.World()
    for names in (["y", "x"], ["Northing", "Easting"], ["start_y", "start_x"]):
        frame = pandas.DataFrame([[4.0, 0.0]], columns=names)
        assert world.batch(frame, (3, 0)).lengths.tolist() == [5]
        assert world.path(frame.iloc[0], (3, 0)).length == 5
    assert world.batch(pandas.DataFrame([[4.0, 0.0]]), (3, 0)).lengths.tolist() == [1]
    with pytest.raises(taut.InvalidInputError, match="from_x"):
        world.batch(pandas.DataFrame([[4.0, 0.0]], columns=["from_x", "to_x"]), (3, 0))
