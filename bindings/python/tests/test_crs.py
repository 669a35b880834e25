"""Maps in degrees, and the CRS on its way in and out."""

import pickle
from pathlib import Path
from typing import Any

import geopandas
import pandas
import pytest
import shapely
import taut
from pytest import approx

# On the equator a thousandth of a degree is 111.3195 m.
HOUSE, WEST, EAST, METRES = (
    shapely.box(9.0002, 0.0002, 9.0004, 0.0004),
    (9, 0),
    (9.001, 0),
    111.3195,
)
BARN = shapely.box(500030, 5999960, 500070, 6000040)
DOORS = geopandas.GeoSeries.from_xy([500000, 500100], [6000000, 6000000], crs=32633)


def frame(shape: Any, crs: Any) -> geopandas.GeoDataFrame:
    return geopandas.GeoDataFrame({"name": ["a"]}, geometry=[shape], index=["b1"], crs=crs)


@pytest.mark.parametrize(
    "shapes",
    [
        frame(HOUSE, 4326),
        frame(HOUSE, "OGC:CRS84"),
        frame(HOUSE, "+proj=longlat +a=6378137 +rf=298.3"),
        frame(HOUSE, 4326).geometry.values,
        [frame(HOUSE, 4326), frame(HOUSE, 4326).to_crs(32632)],
        frame(HOUSE, None),
        [HOUSE],
    ],
)
def test_degrees_give_metres(shapes: Any) -> None:
    later = taut.World()
    later.add(shapes)
    for world in (taut.World(shapes), later):
        assert world.path(WEST, EAST).length == approx(METRES)
        assert not world.is_free((9.0003, 0), radius=22.2)
    planar = taut.World(planar=True)
    planar.add(shapes)
    assert planar.path(WEST, EAST).length == approx(0.001)


def test_a_small_planar_obstacle_is_not_taken_for_degrees() -> None:
    assert taut.World([shapely.Point(5, 6).buffer(0.3)]).path((0, 0), (3, 4)).length == 5


def test_shapes_that_come_one_by_one_can_be_degrees() -> None:
    world = taut.World()
    world.add_polygon(HOUSE)
    assert world.path(WEST, EAST).length == approx(METRES)


def test_columns_of_longitude_and_latitude_need_a_map_in_degrees() -> None:
    doors = pandas.DataFrame({"lat": [0, 0], "lon": [9, 9.001]})
    world = taut.World(frame(HOUSE, 4258))
    assert world.matrix(doors)[0, 1] == approx(METRES)
    assert world.path(doors.iloc[0], doors.iloc[1]).length == approx(METRES)
    for points in (doors, doors.iloc[0]):
        with pytest.raises(taut.InvalidInputError, match="4326.*32633"):
            taut.World(frame(BARN, 32633)).matrix(points)


def test_files_take_the_same_choice(tmp_path: Path) -> None:
    file = tmp_path / "house.wkt"
    file.write_text(HOUSE.wkt)
    assert taut.load(file).path(WEST, EAST).length == approx(METRES)
    assert taut.load(file, planar=True).path(WEST, EAST).length == approx(0.001)
    file.write_text("LINESTRING (0 0.01, 0.01 0.01)")
    assert taut.load(file, lonlat=True).path((0, 0), (0.001, 0)).length == approx(METRES)


@pytest.mark.parametrize("crs", [32633, 3035, 4326])
def test_points_and_shapes_in_another_crs_are_converted(crs: int) -> None:
    world, doors = taut.World(frame(BARN, 32633)), DOORS.to_crs(crs)
    start, goal = doors[:1], doors[1:]
    lengths = [
        world.path(start, goal).length,
        world.matrix(doors)[0, 1],
        world.matrix([start, goal])[0, 1],
        world.prepare().distance(start, goal),
        world.batch(start, doors).lengths[1],
        world.field(goal).distances(doors)[0],
        taut.World(frame(BARN, 32633).to_crs(crs), crs=32633).matrix(DOORS)[0, 1],
    ]
    assert lengths == approx([140] * 7, abs=0.01)
    world.replace(world.ids[0], frame(BARN.centroid.buffer(1), 32633).to_crs(crs))
    assert world.matrix(DOORS)[0, 1] == approx(100.02, abs=0.01)


def test_what_cannot_be_converted_is_refused() -> None:
    other = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3035"}}
    with pytest.raises(taut.InvalidInputError, match="3035.*32633"):
        taut.World(frame(BARN, 32633)).add({**BARN.__geo_interface__, "crs": other})
    for call in (
        lambda: taut.World([HOUSE], boundary=frame(BARN, 32633)),
        lambda: taut.World(frame(BARN, 32633)).add_polygon(HOUSE),
        lambda: taut.World(frame(BARN, 32633)).path(EAST, WEST),
    ):
        with pytest.raises(taut.InvalidInputError, match="like degrees.*32633"):
            call()
    plain = taut.World([BARN])
    with pytest.raises(taut.InvalidInputError, match="4326.*no CRS"):
        plain.matrix(DOORS.to_crs(4326))
    with pytest.raises(taut.InvalidInputError, match="planar shapes"):
        plain.add(frame(HOUSE, 4326))
    held = plain.path(DOORS[:1], DOORS[1:])
    assert plain.crs is None and held.length == 140
    plain.add(frame(BARN, 32633))
    assert plain.crs == "EPSG:32633" and plain.obstruction(held) is None


@pytest.mark.parametrize("crs", [32633, 3857, 4326])
def test_the_crs_travels(crs: int, tmp_path: Path) -> None:
    barn = frame(BARN, 32633).to_crs(crs)
    world = taut.World(barn)
    path = world.path(DOORS[:1], barn.representative_point(), nearest=True)
    twin, same_path = pickle.loads(pickle.dumps((world, path)))
    assert same_path == path and same_path.goal_move == approx(20, abs=0.01)
    assert twin.obstruction(same_path) is None and twin.ids == world.ids

    twin.save(tmp_path / "barn.geojson")
    for written in (taut.to_geodataframe(twin), geopandas.read_file(tmp_path / "barn.geojson")):
        assert written.crs.to_epsg() == crs and written["name"].tolist() == ["a"]
        assert written.geometry.iloc[0].equals(barn.geometry.iloc[0])
    assert taut.to_geodataframe(twin).index.tolist() == ["b1"]
    assert taut.World(twin).crs == path.crs == f"EPSG:{crs}"

    batch = twin.batch(DOORS[:1], [DOORS[1:], None], keep_paths=True)
    routes = taut.to_geodataframe(batch)
    assert routes["status"].tolist() == ["found", "invalid"] and routes.geometry[1] is None
    assert routes.to_crs(32633).geometry.length[0] == approx(140, abs=0.01)
