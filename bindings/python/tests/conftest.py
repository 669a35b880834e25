import os
import signal
from pathlib import Path

import pytest
import taut

# A background job starts with Ctrl-C ignored, and the tests of it would then run for hours.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def yard() -> taut.World:
    """From (0, 0) to (10, 0) the way round its block is 5 + 4 + 5 long."""
    return taut.World([[(3, -4), (7, -4), (7, 4), (3, 4)]])


@pytest.fixture
def hall() -> taut.Grid:
    """From (0, 0) to (2, 0) the way round its wall is 4 steps."""
    return taut.Grid.from_text(".#.\n...")


@pytest.fixture
def repository() -> Path:
    return Path(__file__).parents[3]


@pytest.fixture
def corpus() -> Path:
    if "TAUT_CORPUS" not in os.environ:
        pytest.skip("needs TAUT_CORPUS")
    return Path(os.environ["TAUT_CORPUS"])
