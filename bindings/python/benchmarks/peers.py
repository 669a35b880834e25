"""Times taut beside other Python pathfinders, and compares their lengths.

    pip install ./bindings/python -r bindings/python/benchmarks/requirements.txt
    TAUT_CORPUS=... python bindings/python/benchmarks/peers.py [polygons] [grids] [calls]

Everything runs on one thread, asks each query once, and builds the whole path.
"""

import csv
import itertools
import math
import os
import sys
import time
import timeit
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyvisgraph
import shapely
import taut
import tcod.path
from extremitypathfinder import PolygonEnvironment
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid as NodeGrid
from pathfinding.finder.a_star import AStarFinder

XY = tuple[float, float]
Queries = list[tuple[XY, XY]]
Finder = Callable[[Any, Any], Sequence[XY]]


class Run(NamedTuple):
    setup: float
    mean: float
    lengths: list[float]


def run(build: Callable[[], Finder], queries: Queries, between: Callable[[], Any] = bool) -> Run:
    """`between` runs before each query, and is not timed."""
    began = time.perf_counter()
    find = build()
    setup, total, lengths = time.perf_counter() - began, 0.0, []
    for start, goal in queries:
        between()
        began = time.perf_counter()
        points = find(start, goal)
        total += time.perf_counter() - began
        lengths.append(sum(math.dist(*leg) for leg in itertools.pairwise(points)))
    return Run(setup, total / len(queries), lengths)


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def compare(work: str, peer: str, ours: Run, theirs: Run) -> None:
    ratios = np.divide(theirs.lengths, ours.lengths)
    longer, shorter = np.sum(ratios > 1 + 1e-9), np.sum(ratios < 1 - 1e-9)
    lengths = f"{len(ratios) - longer - shorter} equal"
    lengths += f", {longer} longer (up to {ratios.max() - 1:.1%})" if longer else ""
    lengths += f", {shorter} shorter" if shorter else ""
    times = f"{ours.mean * 1e6:,.1f}", f"{theirs.mean * 1e6:,.0f}"
    setups = f"{ours.setup * 1e3:,.2f}", f"{theirs.setup * 1e3:,.2f}"
    row(work, peer, *times, f"{theirs.mean / ours.mean:,.0f}×", *setups, lengths)


COLUMNS = "Work", "Peer", "taut, µs", "Peer, µs", "Ratio", "taut's setup, ms", "Peer's setup, ms"


def corpus(name: str) -> Path:
    return Path(os.environ["TAUT_CORPUS"]) / name


def polygon_finders(rings: list[list[XY]], frame: list[XY]) -> dict[str, Callable[[], Finder]]:
    def ours() -> Finder:
        world = taut.World()
        for ring in rings:
            world.add_polygon(ring)
        return lambda start, goal: world.path(start, goal).points

    def visibility_graph() -> Finder:
        graph, point = pyvisgraph.VisGraph(), pyvisgraph.Point
        graph.build([[point(*xy) for xy in ring] for ring in rings], status=False)
        return lambda start, goal: [
            (p.x, p.y) for p in graph.shortest_path(point(*start), point(*goal))
        ]

    def extremities() -> Finder:
        environment = PolygonEnvironment()
        environment.store(frame, [clockwise(ring) for ring in rings])
        return lambda start, goal: environment.find_shortest_path(start, goal, verify=False)[0]

    return {"taut": ours, "pyvisgraph": visibility_graph, "extremitypathfinder": extremities}


def clockwise(ring: list[XY]) -> list[XY]:
    area = sum(a[0] * b[1] - a[1] * b[0] for a, b in itertools.pairwise([*ring, ring[0]]))
    return ring[::-1] if area > 0 else ring


def polygons() -> None:
    heading(*COLUMNS, "Peer's lengths")
    for scene, count in (("squares-100", 100), ("convex-100", 25)):
        world = taut.load(corpus(f"polygons/{scene}.geojson"))
        # The peers need polygons that are apart, and take minutes over thousands of vertices.
        merged = shapely.union_all(
            [shapely.geometry.shape(world.placed(id)) for id in world.ids[:count]]
        )
        rings = [polygon.exterior.coords[:-1] for polygon in merged.geoms]
        with corpus(f"polygons/{scene}.csv").open() as file:
            found = [line for line in csv.DictReader(file) if line["expected_status"] == "found"]
        queries = [
            tuple((float(line[f"{end}_x"]), float(line[f"{end}_y"])) for end in ("from", "to"))
            for line in found[:20]
        ]
        far = 10 * max(map(abs, world.bounds))
        frame = [(-far, -far), (far, -far), (far, far), (-far, far)]
        runs = {name: run(build, queries) for name, build in polygon_finders(rings, frame).items()}
        ours = runs.pop("taut")
        for peer, theirs in runs.items():
            compare(f"{count} of {scene}", peer, ours, theirs)


def compare_on_grid(name: str) -> None:
    blocked = taut.load(corpus(f"grids/{name}.map")).blocked
    free = (~blocked).astype(np.int8)
    lines = [line.split() for line in corpus(f"grids/{name}.map.scen").read_text().splitlines()[1:]]
    spread = [[*map(int, line[4:8])] for line in lines[10 :: len(lines) // 20] if line]
    queries = [((x, y), (u, v)) for x, y, u, v in spread]

    def ours(moves: str) -> Run:
        def build() -> Finder:
            grid = taut.Grid(blocked=blocked)
            return lambda start, goal: grid.path(start, goal, moves=moves).cells

        return run(build, queries)

    made: list[NodeGrid] = []

    def python_pathfinding() -> Finder:
        grid = NodeGrid(matrix=free.tolist())
        made.append(grid)
        finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
        return lambda start, goal: [
            (n.x, n.y) for n in finder.find_path(grid.node(*start), grid.node(*goal), grid)[0]
        ]

    def reset() -> None:
        made[0].cleanup()
        made[0].dirty = False

    compare(
        f"{name}, eight",
        "python-pathfinding",
        ours("eight"),
        run(python_pathfinding, queries, reset),
    )

    # tcod lets a diagonal step pass between two walls.
    def classic() -> Finder:
        finder = tcod.path.AStar(free.T.copy(), diagonal=math.sqrt(2))
        return lambda start, goal: [start, *finder.get_path(*start, *goal)]

    def modern() -> Finder:
        graph = tcod.path.SimpleGraph(cost=free.T.copy(), cardinal=408, diagonal=577)

        def find(start: XY, goal: XY) -> Sequence[XY]:
            finder = tcod.path.Pathfinder(graph)
            finder.add_root(start)
            return finder.path_to(goal).tolist()

        return find

    squeezing = ours("eight-squeeze")
    compare(f"{name}, eight-squeeze", "tcod AStar", squeezing, run(classic, queries))
    compare(f"{name}, eight-squeeze", "tcod Pathfinder", squeezing, run(modern, queries))


def grids() -> None:
    heading(*COLUMNS, "Peer's lengths")
    for name in ("arena2", "brc202d", "random-400-33"):
        compare_on_grid(name)


def calls() -> None:
    """Calls with next to no work in them. What Python adds to any call is less than all of one."""
    world, grid = taut.World(), taut.Grid.empty(width=8, height=8)
    yard = taut.World()
    names = {"world": world, "grid": grid, "yard": yard, "crate": yard.add_circle((0, 0), 1)}
    names |= {"start": np.array([0.0, 0.0]), "goal": np.array([1.0, 0.0])}
    heading("Call", "The whole call, µs")
    for call in (
        "world.path((0, 0), (1, 0))",
        "world.path((0.0, 0.0), (1.0, 0.0), radius=0.5).points",
        "world.path(start, goal)  # NumPy rows",
        "grid.path((0, 0), (1, 0))",
        "world.is_free((0, 0))",
        "yard.translate(crate, (1, 0))",
    ):
        seconds = min(timeit.repeat(call, globals=names, number=20_000, repeat=5)) / 20_000
        row(f"`{call}`", f"{seconds * 1e6:.2f}")


if __name__ == "__main__":
    sections = {"polygons": polygons, "grids": grids, "calls": calls}
    for section in sys.argv[1:] or sections:
        sections[section]()
