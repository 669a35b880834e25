import copy
import math

import pytest
import taut
from pytest import approx


def walked(follower: taut.Follower, position: tuple[float, float]) -> float:
    """The distance to the goal, in steps of a hundredth."""
    for count in range(1, 5000):
        position = follower.step(position, 0.01)
        if follower.status == "arrived":
            return count / 100
    raise AssertionError(follower)


def test_it_sees_edits_and_keeps_its_path_within_the_margin(yard: taut.World) -> None:
    eager, calm = (yard.follower((10, 0), margin=margin, budget=None) for margin in (0, 5))
    assert (eager.status, eager.path, eager.remaining) == ("planning", None, None)
    assert eager.step((0, 0), 0) == calm.step((0, 0), 0) == (0, 0)
    assert eager.remaining == eager.path.length == 14
    yard.remove(*yard.ids)
    twin = copy.copy(eager)
    assert [walked(it, (0, 0)) for it in (eager, calm, twin)] == approx([10, 14, 10], abs=0.02)


def test_it_says_why_it_stands_until_it_has_the_key() -> None:
    grid = taut.Grid.from_text(".#.")
    grid.set_tags((1, 0), "door")
    follower = grid.follower((2, 0))
    assert (follower.step((0, 0), 1), follower.status) == ((0, 0), "unreachable")
    follower.set_options(ignore="door")
    assert follower.velocity((0, 0), speed=2, seconds=0.25) == (2, 0)
    follower.set_goal((1, 0))
    assert follower.goal == (1, 0) and walked(follower, (0.5, 0)) == approx(0.5, abs=0.02)


def test_it_waits_at_a_link() -> None:
    house = taut.World()
    house.add_floor(1)
    lift = house.add_link((3, 0), (3, 1), to_floor=1)
    follower = house.follower((0, 0))
    with pytest.raises(taut.InvalidInputError, match="not at a link"):
        follower.cross()
    assert (follower.step((3, 5), 9, floor=1), follower.status) == ((3, 1), "at_link")
    assert follower.link == follower.cross() == taut.Crossing((3, 1), (3, 0), 0, lift, 1, 1, 0)
    assert follower.link is None and walked(follower, (3, 0)) == approx(3, abs=0.02)


def test_it_follows_on_one_floor_while_that_is_edited() -> None:
    house = taut.World()
    follower = house.add_floor(1).follower((6, 0))
    follower.step((0, 0), 0)
    house.floor(1).add_wall([(3, -9), (3, 4)])
    assert walked(follower, (0, 0)) == approx(10, abs=0.02)


@pytest.mark.parametrize("options", [{"budget": 0}, {"margin": math.nan}, {"radius": -1}])
def test_bad_options_are_named(yard: taut.World, options: dict[str, float]) -> None:
    with pytest.raises(taut.InvalidInputError, match=next(iter(options))):
        yard.follower((10, 0), **options).step((0, 0), 1)
