"""Exact shortest paths in 2D, on grids and among polygons, for agents of any size.

>>> world = World()
>>> crate = world.add_polygon([(2, -1), (4, -1), (4, 3), (2, 3)])
>>> round(world.path((0, 0), (6, 0), radius=0.5).length, 3)
7.048
"""

from ._errors import (
    GoalBlockedError,
    InternalError,
    InvalidInputError,
    MapFileError,
    MapWarning,
    MemoryLimitError,
    NoPathError,
    OutdatedError,
    StaleIdError,
    StartBlockedError,
    TautError,
    TooLongError,
    UnreachableError,
)
from ._frames import to_geodataframe
from ._taut import (
    Crowd,
    Field,
    Follower,
    Grid,
    Map,
    Path,
    Picture,
    Preparation,
    PreparedMap,
    Reach,
    Search,
    World,
    __version__,
    load,
    measure,
)
from ._values import (
    Arc,
    Batch,
    Circle,
    Counters,
    Crossing,
    CrowdEvent,
    FloorReach,
    Line,
    Link,
    MemoryReport,
    Nearest,
    Obstruction,
    Polygon,
    Pose,
    Terrain,
    Visibility,
    Visit,
    Wall,
)

__all__ = [
    "Arc",
    "Batch",
    "Circle",
    "Counters",
    "Crossing",
    "Crowd",
    "CrowdEvent",
    "Field",
    "FloorReach",
    "Follower",
    "GoalBlockedError",
    "Grid",
    "InternalError",
    "InvalidInputError",
    "Line",
    "Link",
    "Map",
    "MapFileError",
    "MapWarning",
    "MemoryLimitError",
    "MemoryReport",
    "Nearest",
    "NoPathError",
    "Obstruction",
    "OutdatedError",
    "Path",
    "Picture",
    "Polygon",
    "Pose",
    "Preparation",
    "PreparedMap",
    "Reach",
    "Search",
    "StaleIdError",
    "StartBlockedError",
    "TautError",
    "Terrain",
    "TooLongError",
    "UnreachableError",
    "Visibility",
    "Visit",
    "Wall",
    "World",
    "__version__",
    "load",
    "measure",
    "to_geodataframe",
]

# Tracebacks and pickles then use the public names, which are the ones that last.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
