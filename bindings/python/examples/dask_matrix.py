"""Computes a large distance matrix in blocks on a Dask cluster, preparing once per worker.

    python dask_matrix.py MAP POINTS.npy OUTPUT.npy [--radius R] [--scheduler ADDRESS]

Without a scheduler it starts two workers on this machine. It needs dask[distributed].
"""

import argparse
import asyncio
import itertools
from contextlib import ExitStack

import numpy as np
import taut
from distributed import Client, LocalCluster, Worker, WorkerPlugin, as_completed, get_worker
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Prepare(WorkerPlugin):
    """Travels to each worker as a pickle, also to those that join later, and prepares it there."""

    name = "taut"

    def __init__(self, terrain: taut.Map, radius: float) -> None:
        self.terrain, self.radius = terrain, radius

    async def setup(self, worker: Worker) -> None:
        # On a thread, so that the worker goes on answering the scheduler.
        self.prepared = await asyncio.to_thread(self.terrain.prepare, radius=self.radius)
        worker.log_event("taut-prepared", worker.address)


def block(starts: Floats, goals: Floats) -> Floats:
    return get_worker().plugins[Prepare.name].prepared.matrix(starts, goals)


def fill_matrix(
    client: Client, terrain: taut.Map, points: Floats, radius: float, out: Floats, side: int = 2000
) -> None:
    """Writes each block to `out` as it arrives, so `out` may be a file larger than memory."""
    client.register_plugin(Prepare(terrain, radius))
    spans = [slice(first, first + side) for first in range(0, len(points), side)]
    # Distances are the same both ways, so half of the blocks give them all.
    places = {
        client.submit(block, points[rows], points[columns], pure=False): (rows, columns)
        for rows, columns in itertools.combinations_with_replacement(spans, 2)
    }
    for future in as_completed(places):
        rows, columns = places.pop(future)
        out[rows, columns] = distances = future.result()
        out[columns, rows] = distances.T
        future.release()


def local_cluster() -> LocalCluster:
    loopback = "127.0.0.1"
    return LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host=loopback,
        dashboard_address=f"{loopback}:0",
        worker_dashboard_address=f"{loopback}:0",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("map")
    parser.add_argument("points", help="a .npy file with an x and a y in each row")
    parser.add_argument("output", help="the .npy file to write")
    parser.add_argument("--radius", type=float, default=0.0)
    parser.add_argument("--scheduler", help="the address of a running Dask scheduler")
    arguments = parser.parse_args()

    terrain, points = taut.load(arguments.map), np.load(arguments.points)
    with ExitStack() as stack:
        cluster = arguments.scheduler or stack.enter_context(local_cluster())
        client = stack.enter_context(Client(cluster))
        out = np.lib.format.open_memmap(arguments.output, "w+", shape=(len(points), len(points)))
        fill_matrix(client, terrain, points, arguments.radius, out)
        out.flush()


if __name__ == "__main__":
    main()
