"""The plain values that queries return. Later versions may add fields to them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from ._taut import Path

XY = tuple[float, float]


@dataclass(frozen=True)
class Line:
    """A straight piece of a path or an outline."""

    start: XY
    end: XY
    length: float


@dataclass(frozen=True)
class Arc:
    """A curved piece. Angles are in radians, from the x axis towards the y axis."""

    start: XY
    end: XY
    length: float
    center: XY
    radius: float
    start_angle: float
    sweep: float


@dataclass(frozen=True)
class Polygon:
    """An obstacle that is solid inside an odd number of its rings."""

    rings: list[list[XY]]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "Polygon", "coordinates": [[*ring, *ring[:1]] for ring in self.rings]}


@dataclass(frozen=True)
class Wall:
    """An obstacle that is a polyline with no thickness."""

    points: list[XY]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "LineString", "coordinates": self.points}


@dataclass(frozen=True)
class Circle:
    """An obstacle that is a true circle."""

    center: XY
    radius: float

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        point = {"type": "Point", "coordinates": self.center}
        return {"type": "Feature", "geometry": point, "properties": {"radius": self.radius}}


@dataclass(frozen=True)
class Pose:
    """Where an obstacle stands: a rotation about the origin, then a translation."""

    translation: XY
    angle: float


@dataclass(frozen=True)
class Nearest:
    """The closest thing to a point. `obstacle` is an id, or None for the boundary."""

    obstacle: int | None
    point: XY
    distance: float


@dataclass(frozen=True)
class Obstruction:
    """The first thing that stops an agent.

    The agent travels `distance` and stops at `position`. It touches the obstacle at `point`,
    which for steps is the cell that it cannot enter. `normal` points back out of the obstacle.
    `obstacle` is an id, or None for the boundary and on a grid.
    """

    obstacle: int | None
    distance: float
    position: XY
    point: XY
    normal: XY


@dataclass(frozen=True)
class Visibility:
    """The area that can be seen: its exact outline, and that outline as a polygon's vertices."""

    pieces: list[Line | Arc]
    points: list[XY]

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return Polygon([self.points] if self.points else []).__geo_interface__


@dataclass(frozen=True)
class Visit:
    """A cell that a search by steps has come to, with A*'s values for it."""

    cell: tuple[int, int]
    parent: tuple[int, int] | None
    g: float
    h: float
    f: float
    is_closed: bool


@dataclass(frozen=True)
class Counters:
    """How much work some queries did. The counts depend on what was asked before, not on speed."""

    expansions: int
    edges_tested: int
    bvh_nodes_visited: int
    cache_hits: int
    cache_misses: int


@dataclass(frozen=True)
class MemoryReport:
    """The bytes that each part of a world holds. They add up to its `memory_usage`."""

    obstacles: int
    index: int
    edge_cache: int
    barrier_cache: int


@dataclass(frozen=True, eq=False)
class Batch:
    """The answers to many queries, in their order.

    `statuses` holds "found", the `status` of a `NoPathError`, or "invalid" for a row with an end
    that is missing or off the map. Where there is no path, `lengths` and `costs` are infinite, and
    the distances by which `nearest` moved the ends are NaN. `paths` is None unless the batch was
    asked to keep them.
    """

    lengths: NDArray[np.float64]
    statuses: NDArray[np.str_]
    paths: "list[Path | None] | None"
    costs: NDArray[np.float64]
    start_moves: NDArray[np.float64]
    goal_moves: NDArray[np.float64]
