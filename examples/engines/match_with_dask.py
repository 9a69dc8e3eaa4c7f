"""Spreads one match over a Dask cluster, a shard for each task, and rates the merged games.

    pip install distributed
    python match_with_dask.py --shards 8 --folder games -- --engine ./a --engine ./b --games 1000

What follows `--` goes to `omok match`. Without --scheduler the workers are local processes. On a
real cluster, each worker needs omok and the engines, and all must see the same current folder. A
shard that is run again, by Dask or by you, plays only the games that its file lacks.
"""

import argparse
import subprocess
from pathlib import Path

from distributed import Client


def play_shard(omok: str, flags: list[str], shard: str, file: Path, folder: Path) -> Path:
    command = [omok, "match", *flags, "--shard", shard, "-o", str(file), "--resume"]
    done = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if done.returncode != 0:
        raise RuntimeError(f"shard {shard}: {done.stderr.decode(errors='replace')}")
    return file


def connect(scheduler: str | None, workers: int) -> Client:
    if scheduler:
        return Client(scheduler)
    return Client(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays the shards of one match with Dask.")
    parser.add_argument("flags", nargs="+", help="the flags of omok match, after --")
    parser.add_argument("--shards", type=int, default=4)
    parser.add_argument("--folder", type=Path, default=Path("shards"), help="for the games")
    parser.add_argument("--scheduler", help="the address of a running cluster")
    parser.add_argument("--workers", type=int, default=2, help="for a local cluster")
    parser.add_argument("--omok", default="omok", help="the path of the command")
    arguments = parser.parse_args()

    arguments.folder.mkdir(parents=True, exist_ok=True)
    count = arguments.shards
    with connect(arguments.scheduler, arguments.workers) as client:
        tasks = [
            client.submit(
                play_shard,
                arguments.omok,
                arguments.flags,
                f"{index}/{count}",
                arguments.folder / f"{index}-of-{count}.sgf",
                Path.cwd(),
                retries=2,
            )
            for index in range(1, count + 1)
        ]
        files = client.gather(tasks)
    subprocess.run([arguments.omok, "rate", *files], check=True)


# Worker processes import this file, and must not start clusters of their own.
if __name__ == "__main__":
    main()
