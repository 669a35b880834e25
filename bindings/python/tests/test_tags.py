"""Tags, the keyword `ignore`, and switching obstacles off."""

import pickle
from typing import Any

import geopandas
import numpy as np
import pytest
import shapely
import taut

START, GOAL = (0, 0), (6, 0)


def gated() -> tuple[taut.World, int]:
    """Round the gate the way is 10 long, and through it 6."""
    world = taut.World()
    gate = world.add_wall([(3, -4), (3, 4)])
    world.set_tags(gate, ["red", "gate"])
    return world, gate


def test_ignore_takes_tags_and_ids_in_any_collection() -> None:
    world, gate = gated()
    for ignore in ("red", gate, np.int64(gate), {"gate"}, [(gate,), "red"], np.array(["red"])):
        assert world.path(START, GOAL, ignore=ignore).length == 6
    for nothing in (None, [], gate + 1):
        assert world.path(START, GOAL, ignore=nothing).length == 10


@pytest.mark.parametrize("ignore", [True, 1.5, b"red", [None]])
def test_anything_else_is_refused(ignore: Any) -> None:
    with pytest.raises(TypeError, match="tags and ids"):
        gated()[0].path(START, GOAL, ignore=ignore)


def test_a_tag_that_nothing_has_gets_a_warning() -> None:
    world, _ = gated()
    with pytest.warns(taut.MapWarning, match='"Red"; the map has "gate", "red"'):
        assert world.path(START, GOAL, ignore="Red").length == 10
    with pytest.warns(taut.MapWarning, match="Red"):
        world.visibility(START, ignore="Red")


def test_the_questions_without_an_agent_take_it_too() -> None:
    world, gate = gated()
    path, revision = world.path(START, GOAL, ignore="red"), world.revision
    world.translate(gate, (0, 1))
    assert world.obstruction(path) and not world.obstruction(path, ignore="red")
    assert world.changed_near(path, revision)
    assert not world.changed_near(path, revision, ignore=gate)
    assert world.nearest_obstacle(START, ignore="red") is None
    assert world.obstacles_at((3, 0), ignore="red") == []
    assert len(world.visibility(START, range=9, ignore="red").pieces) < 3
    assert world.inflated_outlines(1, ignore="red") == world.tangent_graph(ignore="red") == []

    grid = taut.Grid.from_text(".#.")
    grid.set_tags((1, 0), "door")
    assert grid.first_blocked((0, 0), (2, 0), ignore="door") is None
    assert grid.nearest_blocked((0, 0), ignore="door") is None
    assert (2, 0) in grid.visible_cells((0, 0), ignore="door")


def test_a_prepared_map_serves_any_filter() -> None:
    world, _ = gated()
    assert world.prepare().distance(START, GOAL, ignore="red") == 6
    prepared = world.prepare(ignore="red")
    assert prepared.is_current and prepared.distance(START, GOAL) == 6
    assert prepared.distance(START, GOAL, ignore=[]) == 10


def test_tags_and_switches_are_pickled() -> None:
    world, gate = gated()
    world.set_enabled(gate, False)
    twin = pickle.loads(pickle.dumps(world))
    assert twin.tags(gate) == twin.tag_names == {"red", "gate"}
    assert twin.ids_with_tag("red") == [gate] and not twin.is_enabled(gate)
    assert twin.path(START, GOAL).length == 6

    grid = taut.Grid.from_text(".#.\n.#.")
    grid.set_rect_tags((1, 0), (1, 1), "door")
    twin = pickle.loads(pickle.dumps(grid))
    assert (twin.tags((1, 1)), twin.tags((0, 0))) == ({"door"}, set())


def test_a_refused_edit_changes_nothing() -> None:
    world, gate = gated()
    with pytest.raises(taut.StaleIdError):
        world.set_enabled((gate, gate + 1), False)
    with pytest.raises(TypeError):
        world.set_tags(gate, ["blue", 7])
    assert world.is_enabled(gate) and world.tags(gate) == {"red", "gate"}


def test_the_column_of_a_frame_gives_tags() -> None:
    walls = [shapely.LineString([(x, -4), (x, 4)]) for x in range(4)]
    column = ["red", ["red", "low"], np.array(["low"]), None]
    world = taut.World(geopandas.GeoDataFrame({"tag": column}, geometry=walls))
    assert [world.tags(id) for id in world.ids] == [{"red"}, {"red", "low"}, {"low"}, set()]
