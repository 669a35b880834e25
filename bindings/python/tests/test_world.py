import copy
import math

import pytest
import taut
from pytest import approx

START, GOAL, INSIDE = (0, 0), (10, 0), (5, 0)


def test_a_disc_goes_round_on_true_arcs() -> None:
    world = taut.World()
    world.add_circle((0, 0), 0.75)
    path = world.path((-2, 0), (2, 0), radius=0.25)
    assert path.length == approx(2 * math.sqrt(3) + math.pi / 3, rel=1e-12)
    first, arc, last = path.pieces
    assert isinstance(first, taut.Line) and isinstance(arc, taut.Arc)
    assert (arc.center, arc.radius, abs(arc.sweep)) == ((0, 0), 1, approx(math.pi / 3))
    assert (first.start, first.end, last.end) == (path.start, arc.start, path.end)
    assert math.hypot(*path.point_at(path.length / 2)) == approx(1)
    assert path.heading_at(path.length / 2) == approx(0)
    assert len(path.polyline(1e-6)) > len(path.points) > 4
    assert (path.radius, path.cells) == (0.25, None)


def test_each_outcome_has_its_own_exception(yard: taut.World) -> None:
    yard.add_wall([(20, 20), (22, 20), (22, 22), (20, 20)])
    for error, status, start, goal, limit in [
        (taut.StartBlockedError, "start_blocked", INSIDE, INSIDE, None),
        (taut.GoalBlockedError, "goal_blocked", START, INSIDE, None),
        (taut.UnreachableError, "unreachable", START, (21.5, 20.5), None),
        (taut.TooLongError, "too_long", START, GOAL, 13),
    ]:
        with pytest.raises(taut.NoPathError) as raised:
            yard.path(start, goal, max_length=limit)
        assert (raised.type, raised.value.status) == (error, status)


def test_edits_are_seen_by_the_next_query(yard: taut.World) -> None:
    [block] = yard.ids
    yard.translate(block, (0, 4))
    assert yard.path(START, GOAL).length == 10
    assert yard.placed(block).rings[0][0] == (3, 0)
    assert yard.obstacle(block).rings[0][0] == (3, -4)
    yard.set_pose(block, (0, 0))
    yard.rotate(block, math.pi / 2, INSIDE)
    assert yard.pose(block).angle == approx(math.pi / 2)
    assert yard.bounds == approx((1, -2, 9, 2))
    yard.replace(block, taut.Wall([(5, -12), (5, 12)]))
    assert yard.path(START, GOAL).length == 26
    yard.replace(block, taut.Circle(INSIDE, 2))
    assert yard.placed(block) == taut.Circle(INSIDE, 2)
    yard.replace(block, [(3, -4), (7, -4), (7, 4), (3, 4)])
    assert yard.path(START, GOAL).length == 14
    yard.remove(block)
    assert (len(yard), block in yard, yard.bounds) == (0, False, None)


def test_stale_and_foreign_ids_are_refused(yard: taut.World) -> None:
    removed = yard.add_circle((50, 0), 1)
    yard.remove(removed)
    for stale in (removed, taut.World().add_circle(START, 1), 0, -1):
        with pytest.raises(taut.StaleIdError):
            yard.translate(stale, (1, 0))


def test_holes_hulls_and_the_boundary() -> None:
    world = taut.World(boundary=[[(-20, -20), (20, -20), (20, 20), (-20, 20)]])
    world.add_polygon([(-9, -9), (9, -9), (9, 9), (-9, 9)], holes=[[(-1, -1), (1, -1), (0, 1)]])
    hull = world.add_convex_hull([(12, 0), (15, 0), (13, 1), (12, 3)])
    assert len(world.placed(hull).rings[0]) == 3
    assert [world.is_free(p) for p in (START, INSIDE, GOAL, (30, 0))] == [True, False, True, False]
    assert len(world.boundary) == 1
    world.set_boundary(None)
    assert world.is_free((30, 0))


def test_many_goals_and_nearest(yard: taut.World) -> None:
    assert yard.path_to_any(START, [GOAL, INSIDE, (-12, 0)]).goal_index == 2
    found, missing = yard.paths(START, [GOAL, INSIDE])
    assert (found.length, missing) == (14, None)
    near = yard.path(START, (4, 0), nearest=True)
    assert (near.end, near.start_moved, near.goal_moved) == ((3, 0), False, True)


def test_a_field_keeps_the_world_as_it_was(yard: taut.World) -> None:
    field = yard.field(GOAL)
    yard.remove(yard.ids[0])
    assert (field.goal, field.distance(START), field.path(START).length) == (GOAL, 14, 14)
    assert field.next_waypoint((0, 1)) == (3, 4)
    assert field.distances([START, INSIDE]).tolist() == [14, math.inf]
    ahead, nowhere = field.next_waypoints([(0, 1), INSIDE])
    assert tuple(ahead) == (3, 4) and all(map(math.isnan, nowhere))


def test_slices_give_the_same_path_and_are_never_silently_stale(yard: taut.World) -> None:
    search = yard.search(START, GOAL, radius=0.5)
    assert search.advance(steps=0) is None
    while (path := search.advance(steps=1)) is None:
        pass
    assert path == yard.path(START, GOAL, radius=0.5)
    assert search.explored()
    yard.add_wall([(5, -50), (5, 50)])
    with pytest.raises(taut.OutdatedError) as raised:
        search.advance(seconds=1)
    assert raised.value.path == path
    assert yard.search_to_any(START, [GOAL, (-1, 0)]).advance(seconds=60).goal_index == 1


def test_sight(yard: taut.World) -> None:
    [block] = yard.ids
    assert yard.cast(START, GOAL, radius=1) == taut.Obstruction(block, 2, (2, 0), (3, 0), (-1, 0))
    assert yard.cast(START, (0, 9)) is None
    assert yard.line_of_sight(START, (0, 9)) and not yard.line_of_sight(START, (0, 9), radius=3.5)
    assert yard.obstruction(taut.World().path(START, GOAL)).distance == 3
    assert yard.nearest_obstacle(START) == taut.Nearest(block, (3, 0), 3)
    assert (yard.obstacles_at(INSIDE), yard.obstacles_at(START)) == ([block], [])
    seen = yard.visibility(START, range=9, field_of_view=math.pi / 2)
    assert sorted(seen.points) == [approx(START), approx((3, -3)), approx((3, 3))]
    assert sum(piece.length for piece in yard.inflated_outlines(1)) == approx(24 + math.tau)
    assert {piece.length for piece in yard.tangent_graph()} == {4, 8}


def test_a_copy_is_apart_and_shares_ids(yard: taut.World) -> None:
    for other in (yard.copy(), copy.copy(yard), copy.deepcopy(yard)):
        other.remove(yard.ids[0])
        assert (other.path(START, GOAL).length, yard.path(START, GOAL).length) == (10, 14)


def test_the_cache_changes_no_answer(yard: taut.World) -> None:
    before = yard.path(START, GOAL, radius=1)
    yard.set_cache_limit(0)
    assert yard.path(START, GOAL, radius=1) == before
