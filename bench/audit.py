"""Times `repro audit` against h5py reading everything. Usage: audit.py REPRO EMPTY_FOLDER"""

import os
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import h5py
import numpy


def write(folder: Path, files: int, shape: tuple[int, ...], **storage: object) -> None:
    folder.mkdir(parents=True)
    values = numpy.random.default_rng(1).normal(size=shape[1:]).round(1).astype("f4")
    for number in range(files):
        with h5py.File(folder / f"{number}.h5", "w") as file:
            data = file.create_dataset("data", shape, "f4", **storage)
            data.attrs["units"] = "m"
            for step in range(shape[0]):
                data[step] = values + step


def read_everything(folder: Path) -> None:
    def read(_: str, item: h5py.HLObject) -> None:
        dict(item.attrs)
        if isinstance(item, h5py.Dataset):
            item[...]

    for path in folder.iterdir():
        with h5py.File(path, "r") as file:
            file.visititems(read)


def audit(repro: str, folder: Path, jobs: int) -> None:
    command = [repro, "audit", str(folder), f"--jobs={jobs}", f"--state={folder}.db"]
    subprocess.run(command, check=True, capture_output=True)


def compare(repro: str, folder: Path) -> None:
    cores = len(os.sched_getaffinity(0))
    ways = [partial(read_everything, folder)]
    ways += [partial(audit, repro, folder, jobs) for jobs in (1, cores)]
    seconds: list[list[float]] = [[] for _ in ways]
    for _ in range(3):
        for way, taken in zip(ways, seconds):
            started = time.perf_counter()
            way()
            taken.append(time.perf_counter() - started)
    theirs, one, every = [statistics.median(taken) for taken in seconds]
    size = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
    print(
        f"{folder.name}, {size:.0f} MB: h5py {theirs:.2f} s; audit is {theirs / one:.1f} times as "
        f"fast on one core, and {theirs / every:.1f} on {cores}"
    )


def main(repro: str, root: Path) -> None:
    write(root / "deflated", 2, (100, 1000, 1000), chunks=(1, 250, 1000), compression="gzip")
    write(root / "plain", 4, (250, 1000, 1000))
    write(root / "small_chunks", 2, (100, 1000, 1000), chunks=(1, 32, 32))
    write(root / "small_files", 5000, (2, 20, 20), compression="gzip")
    for folder in sorted(root.iterdir()):
        compare(repro, folder)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
