"""Judges more boards than fit in memory, on a local cluster of worker processes.

    pip install "dask[array,distributed]"
    python judge_with_dask.py [BOARDS.npy]

Without a file it makes random boards. For several machines, give `Client` a scheduler's address;
each worker needs omok-referee installed, and the file at the same path.
"""

import argparse
from typing import Any

import dask.array as da
import numpy as np
from distributed import Client, LocalCluster
from numpy.typing import NDArray

from omok_referee import judge_batch

VERDICT = np.dtype([("winner", "u1"), ("row", "i2"), ("col", "i2"), ("conflict", "?")])
BOARDS_A_CHUNK = 50_000


def judge_chunk(boards: NDArray[Any], rule: str) -> NDArray[Any]:
    """Dask wants one array from each chunk, so the four are its fields."""
    verdicts = np.empty(len(boards), VERDICT)
    for name, column in judge_batch(boards, rule)._asdict().items():
        verdicts[name] = column
    return verdicts


def judge_lazily(boards: da.Array, rule: str = "standard") -> da.Array:
    """`judge_batch` for a Dask array. Nothing is computed until it is asked for."""
    whole_boards = boards.rechunk({1: -1, 2: -1})
    return whole_boards.map_blocks(judge_chunk, rule, drop_axis=(1, 2), meta=np.empty(0, VERDICT))


def load_lazily(path: str) -> da.Array:
    """Each worker maps its own part of the file, so no board passes through this process."""
    boards = np.load(path, mmap_mode="r")
    chunks = da.core.normalize_chunks((BOARDS_A_CHUNK, -1, -1), boards.shape)

    def read(block_id: tuple[int, ...]) -> NDArray[Any]:
        start = block_id[0] * BOARDS_A_CHUNK
        return np.asarray(np.load(path, mmap_mode="r")[start : start + BOARDS_A_CHUNK])

    return da.map_blocks(read, chunks=chunks, meta=np.empty((0, 0, 0), boards.dtype))


def random_boards(count: int) -> da.Array:
    """19x19 boards with a fifth of their points black and a fifth white."""
    draws = da.random.default_rng(0).integers(
        5, size=(count, 19, 19), dtype=np.uint8, chunks=(BOARDS_A_CHUNK, -1, -1)
    )
    return draws * (draws < 3)


def main() -> None:
    parser = argparse.ArgumentParser(description="Counts the winners of many boards with Dask.")
    parser.add_argument("path", nargs="?", help="a .npy file of the shape (N, size, size)")
    parser.add_argument("--rule", default="standard")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()

    boards = load_lazily(arguments.path) if arguments.path else random_boards(1_000_000)
    winners = judge_lazily(boards, arguments.rule)["winner"]
    cluster = LocalCluster(
        n_workers=arguments.workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
    )
    with cluster, Client(cluster):
        nobody, black, white = da.bincount(winners, minlength=3).compute()
    print(f"{len(boards)} boards: black won {black}, white {white}, nobody {nobody}")


# Worker processes import this file, and must not start clusters of their own.
if __name__ == "__main__":
    main()
