"""Reach, fields from many goals, and sight among hexagons."""

import math
import pickle

import geopandas
import pytest
import shapely
import taut
from pytest import approx


def test_a_reach_is_a_valid_shape(yard: taut.World) -> None:
    reach = yard.reach([(0, 0), (5, 0), (20, 0)], 2, tolerance=1e-4)
    shape = shapely.geometry.shape(reach)
    assert shape.is_valid and len(shape.geoms) == len(reach.polygons) == 2
    assert reach.area == approx(shape.area) == approx(8 * math.pi, rel=1e-3)
    assert reach.blocked_starts == [1] and reach.cells is None
    assert shapely.Point(21, 0) in reach and (2.1, 0) not in reach
    assert yard.draw(reach).svg() != yard.draw().svg()
    assert reach._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(taut.StartBlockedError):
        yard.reach((5, 0), 2)


def test_a_reach_has_a_part_on_each_floor(hall: taut.Grid) -> None:
    hall.add_floor(1, taut.Grid.from_text("..."))
    hall.add_link((0, 0), (0, 0), cost=1, to_floor=1)
    reach = hall.reach((1, 0), 2, from_floor=1)
    floors = pickle.loads(pickle.dumps(reach.floors))
    assert floors[0].cells == {(0, 0): 2} and shapely.geometry.shape(floors[1]).area == 3
    assert reach.contains((2, 0), floor=1) and (2, 0) not in reach
    frame = geopandas.GeoDataFrame.from_features(reach)
    assert (frame["floor"].tolist(), frame.area.tolist()) == ([0, 1], [1, 3])
    with pytest.raises(taut.InvalidInputError, match="floors"):
        _ = reach.cells


def test_a_reach_in_degrees_is_in_metres() -> None:
    world = taut.World([shapely.box(9.01, 50, 9.011, 50.001)], crs=4326)
    start = geopandas.GeoSeries.from_xy([9], [50], crs=4326).to_crs(3857)
    reach = world.reach(start, 100)
    frame = taut.to_geodataframe(reach)
    assert start in reach and frame.crs.to_epsg() == 4326
    assert frame.to_crs(32632).area[0] == approx(math.pi * 100**2, rel=0.01)


def test_a_field_says_which_goal_is_nearest() -> None:
    field = taut.Grid.from_text(".......").field_to_any([(0, 0), (6, 0)], max_length=2)
    starts = [(x, 0) for x in range(7)]
    assert field.goal_indices(starts).tolist() == [0, 0, 0, -1, 1, 1, 1]
    assert field.path((4, 0)).goal_index == 1 and len(field.cells) == 6


def test_sight_among_hexagons() -> None:
    grid = taut.Grid.from_text("...\n#..\n...")
    assert grid.first_blocked((0, 0), (1, 2), moves="hex") == (0, 1)
    assert set(grid.visible_cells((2, 0), range=1, moves="hex")) == {(1, 0), (2, 0), (1, 1), (2, 1)}
    with pytest.raises(taut.InvalidInputError, match="hex"):
        grid.visible_cells((0, 0), moves="four")
