import math

import geopandas
import pytest
import shapely
import taut
from pytest import approx

STRIP = [(2, -99), (5, -99), (5, 99), (2, 99)]


def test_the_next_query_sees_each_edit() -> None:
    world = taut.World()
    mud = world.add_terrain(STRIP, 3, tags="mud")
    assert world.terrain(mud) == taut.Terrain(taut.Polygon([STRIP]), 3, frozenset(["mud"]))

    def cost(**options: object) -> float:
        return world.path((0, 0), (8, 0), **options).cost

    assert [cost(), cost(costs={"mud": 2}, accuracy=0.001), cost(ignore=mud)] == [14, 11, 8]
    world.set_terrain_cost(mud, 2)
    world.translate_terrain(mud, (5, 0))
    assert (cost(), world.cost_at((8, 0))) == (9, 2)
    assert shapely.geometry.shape(world.placed_terrain(mud).polygon).bounds == (7, -99, 10, 99)
    world.set_terrain_pose(mud, (0, 0))
    assert cost() == 11
    world.rotate_terrain(mud, math.pi, about=(0, 0))
    assert cost() == 8
    world.replace_terrain(mud, shapely.box(-9, -9, 9, 9), 0.5)
    assert cost() == 4
    world.remove_terrain(mud)
    assert cost() == 8 and world.terrain_ids == []
    with pytest.raises(taut.StaleIdError):
        world.terrain(mud)


def test_bad_costs_are_refused_and_unknown_tags_noted() -> None:
    world = taut.World()
    for cost in (0, -1, math.nan, math.inf):
        with pytest.raises(taut.InvalidInputError, match="cost"):
            world.add_terrain(STRIP, cost)
    assert world.terrain_ids == []
    with pytest.raises(TypeError, match="dict"):
        world.path((0, 0), (1, 0), costs="mud=2")
    with pytest.warns(taut.MapWarning, match="mud"):
        world.path((0, 0), (1, 0), costs={"mud": 2})


def test_a_table_in_degrees_brings_terrain() -> None:
    columns = {"role": ["terrain"], "cost": [3], "tag": ["mud"]}
    frame = geopandas.GeoDataFrame(columns, geometry=[shapely.box(9, -0.1, 9.001, 0.1)], crs=4326)
    world = taut.World(frame)
    again = taut.World([world.terrain(*world.terrain_ids)], crs=4326)
    added = taut.World(crs=4326)
    added.add_terrain(frame.to_crs(3857), 3, tags="mud")
    for twin in (world, again, added, taut.World(taut.to_geodataframe(world))):
        assert twin.path((9, 0), (9.001, 0)).cost == approx(3 * 111.3195)
        assert twin.tag_names == {"mud"}


def test_clearance_keeps_a_path_off_the_corners(yard: taut.World) -> None:
    line = shapely.geometry.shape(yard.path((0, 0), (10, 0), clearance=1))
    assert line.distance(shapely.box(3, -4, 7, 4)) == approx(1, abs=0.002)
