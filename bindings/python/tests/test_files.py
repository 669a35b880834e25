import csv
import io
import math
from pathlib import Path
from typing import Any

import numpy as np
import pygame
import pytest
import taut
from pytest import approx

GREYS = b"P2 3 1 255 255 100 0"
ROS = """image: floor.pgm
resolution: 0.5
origin: [10, 20, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.2
"""
TILED = """<map version="1.10"
 orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="1" columns="1">
  <image source="tiles.png" width="8" height="8"/>
  <tile id="0"><objectgroup><object id="1" x="0" y="0" width="4" height="4"/></objectgroup></tile>
</tileset>
<layer id="1" name="walls" width="3" height="1"><data encoding="csv">0,1,0</data></layer>
<layer id="2" name="trees" width="3" height="1"><data encoding="csv">0,0,1</data></layer>
<objectgroup id="3" name="props"><object id="2" x="1" y="2" width="3" height="4"/></objectgroup>
</map>"""


@pytest.fixture(autouse=True)
def files(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("floor.pgm").write_bytes(GREYS)
    Path("floor.yaml").write_text(ROS)
    Path("level.tmx").write_text(TILED)
    Path("cells.csv").write_text("1,5,9\n")
    Path("room.wkt").write_text("POLYGON ((0 0, 9 0, 9 5, 0 5, 0 0))")
    Path("room.mesh").write_text("mesh 3 3 1  0 0  9 0  0 5  1 3 1 2 3 0 0 0")


@pytest.mark.parametrize("extension", ["geojson", "wkt"])
def test_worlds_are_saved_and_loaded(yard: taut.World, extension: str) -> None:
    yard.save(Path(f"yard.{extension}"))
    assert taut.load(f"yard.{extension}").path((0, 0), (10, 0)).length == 14


@pytest.mark.parametrize("extension", ["map", "txt", "csv", "png", "pgm", "bmp"])
def test_grids_are_saved_and_loaded(hall: taut.Grid, extension: str) -> None:
    hall.save(f"hall.{extension}")
    assert np.array_equal(taut.load(f"hall.{extension}").blocked, hall.blocked)


@pytest.mark.parametrize(
    ("name", "options", "blocked"),
    [
        ("floor.pgm", {}, [0, 1, 1]),
        ("floor.pgm", {"threshold": 50}, [0, 0, 1]),
        ("floor.pgm", {"invert": True}, [1, 0, 0]),
        ("cells.csv", {"threshold": 6}, [0, 0, 1]),
        ("floor.yaml", {}, [0, 1, 1]),
        ("floor.yaml", {"unknown_free": True}, [0, 0, 1]),
        ("level.tmx", {"layer": "walls"}, [0, 1, 0]),
        ("level.tmx", {"layer": ["walls", "trees"]}, [0, 1, 1]),
    ],
)
@pytest.mark.filterwarnings("ignore::taut.MapWarning")
def test_options_for_grids(name: str, options: dict[str, Any], blocked: list[int]) -> None:
    assert taut.load(name, **options).blocked.tolist() == [blocked]


def test_costs_and_options_for_worlds() -> None:
    assert taut.load("cells.csv", costs=True).costs.tolist() == [[1, 5, 9]]
    assert not taut.load("room.wkt").is_free((1, 1))
    for room in (taut.load("room.wkt", walkable=True), taut.load("room.mesh")):
        assert room.is_free((1, 1)) and not room.is_free((-1, 1))
    props = taut.load("level.tmx", layer="props")
    assert props.placed(*props.ids).rings == [[(1, 2), (4, 2), (4, 6), (1, 6)]]
    shapes = taut.load("level.tmx", layer="walls", shapes=True)
    assert not shapes.is_free((10, 2)) and shapes.is_free((14, 2))


def test_a_ros_map_is_in_metres_also_after_saving() -> None:
    taut.load("floor.yaml", unknown_free=True).save("copy.yaml")
    path = taut.load("copy.yaml").path((10.1, 20.1), (10.9, 20.1))
    assert (path.length, path.points) == (0.5, [(10.25, 20.25), (10.75, 20.25)])


def test_faults_and_notes_name_the_file_and_the_keyword(yard: taut.World) -> None:
    with pytest.raises(FileNotFoundError, match="missing.geojson"):
        taut.load("missing.geojson")
    with pytest.raises(taut.MapFileError, match="level.tmx.*layer=.*walls") as raised:
        taut.load("level.tmx")
    assert "--" not in str(raised.value)
    with pytest.warns(taut.MapWarning, match="unknown_free=True has no meaning"):
        taut.load("room.wkt", unknown_free=True)
    with pytest.raises(taut.MapFileError, match="floor.pgm"):
        yard.save("floor.pgm")
    assert Path("floor.pgm").read_bytes() == GREYS


@pytest.mark.parametrize("name", ["a--costs.wkt", "--invert", "my --shapes map.wkt"])
def test_a_file_name_is_never_respelled(name: str) -> None:
    with pytest.raises(FileNotFoundError, match=f"^{name}: "):
        taut.load(name)
    Path("other.yaml").write_text(ROS.replace("floor.pgm", "floor--invert.pgm"))
    with pytest.raises((OSError, taut.MapFileError), match="floor--invert.pgm"):
        taut.load("other.yaml")
    with pytest.raises(taut.MapFileError, match='"no --costs here"'):
        taut.load("level.tmx", layer="no --costs here")


def pixels(png: bytes) -> Any:
    return pygame.surfarray.array3d(pygame.image.load(io.BytesIO(png)))


def test_pictures(yard: taut.World, hall: taut.Grid) -> None:
    for terrain, goal in [(yard, (10, 0)), (hall, (2, 0))]:
        path = terrain.path((0, 0), goal)
        assert path._repr_png_() == terrain.draw(path, None)._repr_png_() != terrain._repr_png_()
        assert terrain.draw(marks=[goal]).png() != terrain.draw().png()
    assert max(pixels(yard.draw(size=200).png()).shape) == 200
    yard.draw().save("yard.svg")
    assert Path("yard.svg").read_text() == yard.draw().svg()


@pytest.mark.parametrize(
    ("name", "answers", "moves"),
    [
        ("polygons/mixed-400.geojson", "csv", None),
        ("polygons/prague-buildings.geojson", "csv", None),
        ("meshes/scene_mp_2p_01.mesh", "radius.csv", None),
        ("grids/noise-67x41.map", "eight-cut.csv", "eight-cut"),
        ("grids/arena2.map", "any.csv", "any"),
        ("ros/tb3_sandbox.yaml", "any.csv", "any"),
    ],
)
@pytest.mark.filterwarnings("ignore::taut.MapWarning")
def test_the_corpus(corpus: Path, name: str, answers: str, moves: str | None) -> None:
    with (corpus / name).with_suffix(f".{answers}").open() as file:
        rows = list(csv.DictReader(file))

    def columns(*names: str) -> Any:
        return np.array([[float(row.get(name) or 0) for name in names] for row in rows])

    starts, goals, radii = columns("from_x", "from_y"), columns("to_x", "to_y"), columns("radius")
    batch = taut.load(corpus / name).batch(starts, goals, radius=radii[:, 0], moves=moves)
    assert batch.statuses.tolist() == [row["expected_status"] for row in rows]
    assert batch.lengths == approx([float(row["expected"] or math.inf) for row in rows], rel=1e-8)
