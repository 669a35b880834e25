"""Numbers that were rounded, and ids that go through floats."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import taut
from pytest import approx

HOUSES = "POLYGON ((0 6, 3 6, 3 10, 0 10))\nPOLYGON ((0 10.01, 3 10.01, 3 15, 0 15))"
ENDS = (-3, 10), (6, 10)


def test_agents_that_keep_their_positions_as_float32_all_arrive() -> None:
    world, goal = taut.World(), (140.3, 20.1)
    for index in range(16):
        world.add_circle((105.3 + 8 * (index % 4), 8.2 + 8 * (index // 4)), 2.7)
    field = world.field(goal, radius=0.4)
    at = np.random.default_rng(1).uniform((95, 0), (100, 40), (200, 2)).astype(np.float32)
    for _ in range(400):
        way = field.next_waypoints(at).astype(np.float32) - at
        at += way * (0.25 / np.maximum(np.hypot(*way.T), 0.25))[:, np.newaxis]
    assert at.dtype == np.float32 and np.abs(at - goal).max() < 1e-3


def test_far_from_the_origin_a_float32_end_is_told_by_its_type() -> None:
    world = taut.World()
    world.add_rectangle((200_000.01, 0), (200_009, 9))
    end, goal = np.float32([200_000.01, 4]), (199_990, 4)
    assert world.is_free(end) and world.is_free(tuple(end)) and not world.is_free(end.tolist())
    lengths = [
        world.path(end, goal).length,
        world.field(goal).distance(end),
        world.matrix([end], [goal]).item(),
        world.batch(end[np.newaxis], [goal]).lengths.item(),
    ]
    assert lengths == approx([10.01] * 4)
    assert world.cast(end, goal) is None and world.precision == "auto"


def test_far_from_the_origin_float32_shapes_and_poses_set_the_precision() -> None:
    corners = np.float32([(200_000.01, 0), (200_009, 0), (200_009, 9)])
    assert taut.World([corners]).precision == "f32"
    assert taut.World([corners.tolist()]).precision == "auto"
    assert taut.World([corners], precision="exact").precision == "exact"
    walled, moved = taut.World(), taut.World()
    walled.add_wall(corners)
    moved.set_poses([moved.add_circle((0, 0), 1)], corners[:1])
    assert (walled.precision, moved.precision) == ("f32", "f32")


def test_a_files_decimals_give_a_precision_that_is_stored(tmp_path: Path) -> None:
    file = tmp_path / "houses.wkt"
    file.write_text(HOUSES)
    for given, precision, length in [(None, 0.01, 13), ("exact", "exact", 9), (0.1, 0.1, 13)]:
        world = taut.load(file, precision=given)
        world.save(tmp_path / "copy.geojson")
        for copy in world, pickle.loads(pickle.dumps(world)), taut.load(tmp_path / "copy.geojson"):
            assert (copy.precision, copy.path(*ENDS).length) == (precision, length)


@pytest.mark.parametrize("precision", ["double", 0, -1, float("nan")])
def test_a_bad_precision_is_refused(precision: float) -> None:
    with pytest.raises(taut.InvalidInputError, match="precision"):
        taut.World(precision=precision)


def test_an_id_survives_a_float() -> None:
    world = taut.World()
    post = world.add_circle((0, 0), 1)
    world.remove(int(json.loads(json.dumps(post), parse_int=float)))
    assert len(world) == 0
