import math
import pickle
from pathlib import Path
from typing import Any

import pytest
import taut
from pytest import approx

STORED = Path(__file__).parent / "stored"


def samples() -> dict[str, Any]:
    """What the pickles in `stored` were made of. Never write one again: add another."""
    world = taut.World(boundary=[[(-20, -20), (20, -20), (20, 20), (-20, 20)]])
    world.remove(world.add_circle((0, 0), 1))
    block = world.add_rectangle((3, -4), (7, 4))
    world.translate(block, (0, 1))
    world.add_circle((-9, 0), 2)
    world.add_wall([(0, 10), (5, 10)])
    grid = taut.Grid(costs=[[1, math.inf, 1], [1, 3, 1]])
    scaled = taut.Grid(blocked=grid.blocked, cell_size=0.5, origin=(10, 20))
    house = taut.World()
    mud = house.add_floor(1).add_terrain([(2, -99), (5, -99), (5, 99), (2, 99)], 3, tags="mud")
    house.remove_link(house.add_link((1, 1), (2, 2)))
    lift = house.add_link((0, 0), (0, 0), cost=4, tags="lift", to_floor=1)
    return {
        "house": house,
        "mud": mud,
        "lift": lift,
        "ride": house.path((0, 3), (8, 0), to_floor=1),
        "world": world,
        "block": block,
        "grid": grid,
        "scaled": scaled,
        "path": world.path((0, 0), (10, 0), radius=0.5),
        "steps": scaled.path((10, 20), (11.1, 20)),
        "hit": world.cast((0, 0), (10, 0)),
    }


@pytest.mark.parametrize("source", ["now", "version-1", "version-2"])
def test_pickles_open_as_they_were(source: str) -> None:
    fresh = samples()
    data = pickle.dumps(fresh) if source == "now" else (STORED / f"{source}.pickle").read_bytes()
    opened = pickle.loads(data)

    world, block = opened["world"], opened["block"]
    assert world.__geo_interface__ == fresh["world"].__geo_interface__
    assert world.pose(block) == taut.Pose((0, 1), 0)
    assert opened["hit"] == world.cast((0, 0), (10, 0))
    assert opened["path"].length == approx(world.path((0, 0), (10, 0), radius=0.5).length)
    assert world.obstruction(opened["path"]) is None
    world.remove(block)
    assert world.path((0, 0), (10, 0)).length == 10
    assert world.add_circle((0, 5), 1) != block

    assert opened["grid"].costs.tolist() == [[1, math.inf, 1], [1, 3, 1]]
    assert (opened["scaled"].cell_size, opened["scaled"].origin) == (0.5, (10, 20))
    assert opened["steps"] == opened["scaled"].path((10, 20), (11.1, 20))
    for name in ("grid", "scaled"):
        assert opened[name].draw().svg() == fresh[name].draw().svg()


@pytest.mark.parametrize("source", ["now", "version-2"])
def test_pickles_keep_links_floors_and_terrain(source: str) -> None:
    fresh = samples()
    data = pickle.dumps(fresh) if source == "now" else (STORED / f"{source}.pickle").read_bytes()
    house, mud, lift, ride = map(pickle.loads(data).get, ["house", "mud", "lift", "ride"])
    assert house.link(lift) == fresh["house"].link(fresh["lift"])
    assert house.floor(1).terrain(mud) == fresh["house"].floor(1).terrain(fresh["mud"])
    assert ride == house.path((0, 3), (8, 0), to_floor=1)
    assert (ride.length, ride.cost, ride.links[0].link) == (11, 21, lift)
    assert house.obstruction(ride) is None and ride._repr_png_().startswith(b"\x89PNG")
    house.remove_link(lift)
    assert house.obstruction(ride).link == lift


def test_a_pickle_keeps_each_feature_with_its_obstacle() -> None:
    def feature(name: str, x: float) -> dict[str, Any]:
        wall = taut.Wall([(x, 50.0001), (x, 50.0002)]).__geo_interface__
        return {"type": "Feature", "id": name, "properties": {"name": name}, "geometry": wall}

    world = taut.World(crs=4326)
    first, second = world.add([feature("a", 9.0001), feature("b", 9.0002)])
    world.remove(first)
    world.add([feature("c", 9.0003)])
    world.translate(second, (0.0005, 0))
    twin = pickle.loads(pickle.dumps(world))
    assert twin.pose(second) == world.pose(second) and first not in twin
    assert twin.__geo_interface__ == world.__geo_interface__
    twin.remove(second)
    assert [kept["id"] for kept in twin.__geo_interface__["features"]] == ["c"]


def test_a_pickle_from_a_later_version_or_a_damaged_one_says_so(yard: taut.World) -> None:
    restore, (version, text) = yard.__reduce__()
    with pytest.raises(taut.InvalidInputError, match="upgrade"):
        restore(version + 1, text)
    with pytest.raises(taut.InvalidInputError, match="cannot be read"):
        restore(version, text[:-9])


def test_exceptions_cross_processes_under_their_public_names() -> None:
    data = pickle.dumps(taut.OutdatedError("edited", taut.World().path((0, 0), (3, 4))))
    assert b"_errors" not in data
    assert pickle.loads(data).path.length == 5
