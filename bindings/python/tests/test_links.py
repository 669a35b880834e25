"""Links, floors and one-way cells."""

import copy
import math
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import geopandas
import numpy as np
import pytest
import shapely
import taut
from pytest import approx


@pytest.fixture
def house() -> taut.World:
    """Stairs at the origin cost 5. Upstairs, the way from there to (6, 0) is 5 + 5."""
    house = taut.World()
    house.add_floor(1).add_wall([(3, -9), (3, 4)])
    house.add_link((0, 0), (0, 0), cost=5, tags="stairs", to_floor=1)
    return house


def test_a_link_is_a_piece_of_its_own(yard: taut.World) -> None:
    jump = yard.add_link((2, 0), (8, 0), one_way=True, tags=["jump"])
    assert yard.link(jump) == taut.Link((2, 0), (8, 0), None, True, frozenset(["jump"]), 0, 0)
    path = yard.path((0, 0), (10, 0))
    crossing = taut.Crossing((2, 0), (8, 0), 0, jump, 6, 0, 0)
    assert path.pieces == [taut.Line((0, 0), (2, 0), 2), crossing, taut.Line((8, 0), (10, 0), 2)]
    assert path.links == [crossing] and path.after_links(1).points == path.legs[1].points
    assert shapely.geometry.shape(path).wkt == "MULTILINESTRING ((0 0, 2 0), (8 0, 10 0))"
    assert yard.path((10, 0), (0, 0)).cost == yard.path((0, 0), (10, 0), ignore=jump).cost == 14

    yard.remove_link(jump)
    assert yard.obstruction(path).link == jump and yard.link_ids == []
    for call in (yard.link, yard.remove_link):
        with pytest.raises(taut.StaleIdError, match="link"):
            call(jump)


def test_steps_keep_their_cells_across_a_link() -> None:
    grid = taut.Grid.from_text("..#..")
    grid.add_link((1, 0), (3, 0))
    path = grid.path((0, 0), (4, 0))
    assert repr(path.cells) == repr(path.points) == "[(0, 0), (1, 0), (3, 0), (4, 0)]"


def test_every_query_takes_floors(house: taut.World) -> None:
    for asked in (house, house.prepare()):
        path = asked.path((0, 2), (6, 0), to_floor=1)
        assert (path.cost, path.start_floor, path.floor_at(3), path.end_floor) == (17, 0, 1, 1)
        assert asked.path_to_any((0, 0), (6, 0), to_floor=[1, 0]).goal_index == 1
        assert [it.cost for it in asked.paths((0, 0), (6, 0), to_floor=[1, 0])] == [15, 6]
        floors = np.array([0.0, 1.0])
        assert asked.batch((0, 0), (6, 0), from_floor=floors).costs.tolist() == [6, 11]
        assert asked.matrix([(0, 0), (6, 0)], from_floor=floors).tolist() == [[0, 15], [15, 0]]
        assert asked.trips([(0, 0)], to_floor=1).costs.tolist() == [[5]]
    assert house.prepare().distance((0, 0), (6, 0), to_floor=1) == 15
    assert house.search((0, 0), (6, 0), to_floor=1).advance(seconds=60).cost == 15


@pytest.mark.parametrize(
    ("floor", "message"),
    [(2, "no floor 2"), (0.5, "whole"), (math.nan, "whole"), (2**40, "32"), ([0, 1], "2 floors")],
)
def test_a_bad_floor_is_named(house: taut.World, floor: Any, message: str) -> None:
    with pytest.raises(taut.InvalidInputError, match=message):
        house.path((0, 0), (1, 0), to_floor=floor)


def test_a_call_on_one_plane_takes_no_floor(house: taut.World) -> None:
    with pytest.raises(TypeError, match="from_floor"):
        house.is_free((0, 0), from_floor=1)


def test_a_floor_is_a_view_without_the_links(house: taut.World) -> None:
    ground, upstairs = house.floor(0), house.floor(1)
    assert (house.floors, upstairs.floors, upstairs.floor_number) == ([0, 1], [1], 1)
    assert ground.field((0, 0)).distance((6, 0)) == 6
    assert upstairs.field((0, 0)).distance((6, 0)) == 10
    assert upstairs.path((0, 0), (6, 0)).start_floor == 1

    house.floor(1).remove(upstairs.ids[0])
    assert len(upstairs) == 0 and house.path((0, 0), (6, 0), to_floor=1).cost == 11
    assert [ground.add_circle((9, 9), 1)] == house.ids
    for floor in (ground, upstairs):
        with pytest.raises(taut.InvalidInputError, match="as a whole"):
            floor.add_link((0, 0), (1, 1))

    house.remove_floor(1)
    assert house.link_ids == []
    for call in (lambda: upstairs.ids, lambda: upstairs.add_circle((0, 0), 1)):
        with pytest.raises(taut.InvalidInputError, match="no floor 1"):
            call()


def test_all_floors_share_one_crs(house: taut.World) -> None:
    with pytest.raises(taut.InvalidInputError, match="CRS"):
        house.floor(1).add(geopandas.GeoSeries([shapely.box(9, 50, 9.001, 50.001)], crs=4326))
    house.floor(1).add(geopandas.GeoSeries([shapely.box(900, 900, 910, 910)], crs=32632))
    assert house.crs == house.floor(1).crs == "EPSG:32632"


def test_a_refused_edit_leaves_the_map(house: taut.World) -> None:
    before = house.__geo_interface__
    for options in ({"cost": -1}, {"cost": math.inf}, {"to_floor": 7}):
        with pytest.raises(taut.InvalidInputError):
            house.add_link((0, 0), (1, 1), **options)
    for arguments in ([1], [2, taut.Grid.from_text(".")], [2, house]):
        with pytest.raises(taut.InvalidInputError, match="floor"):
            house.add_floor(*arguments)
    assert house.__geo_interface__ == before


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_copies_are_whole_and_apart(house: taut.World, twin_of: Callable[[Any], Any]) -> None:
    path = house.path_to_any((0, 2), [(90, 0), (2.9, 0)], to_floor=1, radius=0.5, nearest=True)
    moved = house.path((2.9, 0), (0, 2), from_floor=1, radius=0.5, nearest=True)
    assert moved.start_moved and twin_of(moved) == moved and twin_of(path) == path

    twin, upstairs = twin_of(house), twin_of(house.floor(1))
    assert (twin.link_ids, twin.floor(1).ids) == (house.link_ids, house.floor(1).ids)
    twin.floor(1).remove(upstairs.ids[0])
    upstairs.remove(upstairs.ids[0])
    assert [it.path((0, 0), (6, 0), to_floor=1).cost for it in (twin, house)] == [11, 15]

    grid = taut.Grid.from_text("...")
    grid.add_floor(1, grid).set_one_way((1, 0), (1, 0))
    assert twin_of(grid).floor(1).one_way_cells == {(1, 0): (1, 0)}


def test_objects_with_an_interface_bring_links_and_floors(house: taut.World) -> None:
    assert taut.World(house).floors == [0, 1]  # With nothing on one.
    house.add_circle((50, 50), 1)
    for shapes in (house, taut.to_geodataframe(house)):
        twin = taut.World(shapes)
        assert twin.link(twin.link_ids[0]) == house.link(house.link_ids[0])
        assert twin.path((0, 0), (6, 0), to_floor=1).cost == 15

    link = taut.Link((0, 0), (5, 0), 2, True, frozenset(["a", "b"]), 0, 0)
    with pytest.warns(taut.MapWarning, match="link 0 .* end .* blocked"):
        world = taut.World([taut.Circle((5, 0), 1), link])
    assert world.link(*world.link_ids) == link
    assert world.blocked_link_ends() == [(*world.link_ids, "end")]


def test_the_guard_and_the_visitor(repository: Path) -> None:
    building = taut.load(repository / "examples/maps/building.geojson")
    visitor, guard = (
        building.path((15, 1), (26, 4), to_floor=2, radius=0.3, ignore=keys)
        for keys in (None, "locked")
    )
    assert [visitor.cost, guard.cost] == approx([70.352257, 52.245234])
    assert [building.link(it.link).tags for it in visitor.links] == [{"lift"}]
    pictures = [building.draw(guard, marks=[(15, 1)], mark_floor=floor) for floor in (0, 2)]
    assert len({picture.svg() for picture in [*pictures, building.draw(guard)]}) == 3


def test_floors_without_links_are_read_on_request(tmp_path: Path) -> None:
    (file := tmp_path / "walls.csv").write_text('wkt,floor\n"LINESTRING (0 0, 300 1)",3\n')
    assert [taut.load(file, floors=floors).floors for floors in (False, True)] == [[0], [3]]


def test_shapes_go_to_the_floors_that_they_name(house: taut.World) -> None:
    frame = geopandas.GeoDataFrame({"floor": [0, 1]}, geometry=[shapely.box(8, 8, 9, 9)] * 2)
    assert [taut.World(frame, floors=floors).floors for floors in (False, True)] == [[0], [0, 1]]
    below, above = house.add(frame)
    assert house.ids == [below] and above in house.floor(1)


def test_one_way_cells() -> None:
    grid = taut.Grid.from_text("...\n...")
    grid.set_rect_one_way((1, 0), (1, 1), (1, 0))
    assert grid.batch([(0, 0), (2, 0)], [(2, 0), (0, 0)]).costs.tolist() == [2, math.inf]
    grid.set_one_way((1, 0), None)
    assert (grid.one_way((1, 0)), grid.one_way((1, 1))) == (None, (1, 0))
    with pytest.raises(taut.InvalidInputError, match="-1, 0 or 1"):
        grid.set_one_way((0, 0), (2, 0))


def test_floors_in_degrees_have_an_interface() -> None:
    house = taut.World(crs=4326)
    house.add_floor(1).add_wall([(9, 50), (9, 50.001)])
    house.add_wall([(9.02, 50), (9.02, 50.001)])
    assert taut.to_geodataframe(house)["floor"].tolist() == [0, 1]
