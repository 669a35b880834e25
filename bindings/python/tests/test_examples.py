"""The examples, the manual and the docstrings."""

import doctest
import math
import re
from pathlib import Path

import numpy as np
import psutil
import pygame
import pytest
import taut
from distributed import Client

DOCS = Path(__file__).parents[3] / "docs"
PAGES_WITH_PYTHON = sorted(it.name for it in DOCS.glob("*.md") if "```pycon" in it.read_text())


@pytest.fixture(autouse=True)
def examples(repository: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    folder = repository / "bindings/python/examples"
    monkeypatch.syspath_prepend(folder)
    return folder


def test_the_agents_reach_the_mouse(examples: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    import chase

    assert len((examples / "chase.py").read_text().splitlines()) < 100
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()
    mouse = (830, 300)
    for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
        pygame.event.post(pygame.event.Event(kind, pos=mouse))
    agents = chase.main(frames=450, frame_rate=0)
    for agent in agents:
        assert math.dist(agent.position, mouse) == pytest.approx(30 + agent.radius)
    assert pygame.display.get_surface().get_at(mouse) == pygame.Color("slategray")
    pygame.display.quit()


def test_dask_gives_the_matrix_and_prepares_once_per_worker(repository: Path) -> None:
    import dask_matrix

    world = taut.load(repository / "examples/maps/harbour.geojson")
    points = np.random.default_rng(1).uniform(world.bounds[:2], world.bounds[2:], (100, 2))
    matrix = np.full((100, 100), np.nan)
    with dask_matrix.local_cluster() as cluster, Client(cluster) as client:
        dask_matrix.fill_matrix(client, world, points, 0.5, matrix, side=30)
        prepared_on = [address for _, address in client.get_events("taut-prepared")]
        assert sorted(prepared_on) == sorted(client.nthreads()) and len(prepared_on) == 2
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        assert {s.laddr.ip for p in processes for s in p.net_connections()} == {"127.0.0.1"}
    assert np.isfinite(matrix).sum() > 1000
    assert matrix == pytest.approx(world.matrix(points, radius=0.5))


@pytest.mark.parametrize("page", PAGES_WITH_PYTHON)
def test_the_manual(
    page: str, repository: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    Path("examples").symlink_to(repository / "examples")
    text = (DOCS / page).read_text()
    blocks = re.findall(r"```pycon\n(.*?)```", text, re.DOTALL)
    manual = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, None, None)
    failed, attempted = doctest.DocTestRunner().run(manual)
    assert failed == 0 and attempted >= len(blocks)


def test_everything_public_has_a_docstring_whose_examples_hold() -> None:
    public = [getattr(taut, name) for name in taut.__all__ if name != "__version__"]
    members = [
        member
        for owner in public
        if isinstance(owner, type)
        for name, member in vars(owner).items()
        if not name.startswith("_") and name not in getattr(owner, "__dataclass_fields__", ())
    ]
    assert [item for item in public + members if not item.__doc__] == []
    failed, attempted = doctest.testmod(taut)
    assert failed == 0 and attempted > 5
