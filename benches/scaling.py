"""Show what ten times the work costs, and what a second core gives a sweep."""

from __future__ import annotations

import math
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import HEXARIUM, Measured, build, meadow, measure, print_table, ratio

Job = Callable[[int, Path], list[str]]


def side(cells: int) -> int:
    return math.isqrt(cells)


def cells(count: int, _: Path) -> list[str]:
    return ["run", *meadow(side(count), 1_000, count // 4), "--ticks=100"]


def critters(count: int, _: Path) -> list[str]:
    return ["run", *meadow(side(count * 20 // 3), count, count * 5 // 3), "--ticks=100"]


def ticks(count: int, folder: Path) -> list[str]:
    return ["run", "nursery", f"--ticks={count}", f"--save={folder}/a.hexsave"]


def placed(count: int, folder: Path) -> list[str]:
    places = (f'[[place]]\nwhat = "critter"\nat = [{nth % 1000}, {nth // 1000}]\n' for nth in range(count))
    with (folder / "a.toml").open("w") as world:
        world.write("world = { width = 1000, height = 400 }\n")
        world.writelines(places)
    return ["run", f"{folder}/a.toml", "--ticks=10"]


def changes(count: int, folder: Path) -> list[str]:
    steps = (f"[[change]]\nat = {10 * nth}\nset = {{ plants.count = {90 + nth % 9} }}\n" for nth in range(count))
    (folder / "a.toml").write_text('base = "nursery"\n' + "".join(steps))
    return ["run", f"{folder}/a.toml", f"--ticks={10 * count}"]


def runs(count: int, folder: Path) -> list[str]:
    return ["sweep", "nursery", "--ticks=3000", f"--seeds=1..{count}", f"--out={folder}/sweep"]


def dispersing(steps: int, walls: int, replace: str) -> Job:
    def job(count: int, folder: Path) -> list[str]:
        size = side(count * 20 // 3)
        areas = [[size // 3, 0, size // 3, size * 3 // 4], [size * 2 // 3, size // 4, size * 2 // 3, size - 1]]
        (folder / "a.toml").write_text(
            f'base = "nursery"\nworld = {{ width = {size}, height = {size} }}\nplants.count = {count * 5 // 3}\n'
            f'critters = {{ count = {count}, dispersal = {steps}, replace = "{replace}" }}\n'
            + "".join(f'[[place]]\nwhat = "wall"\narea = {area}\n' for area in areas[:walls])
        )
        return ["run", f"{folder}/a.toml", "--ticks=20"]

    return job


def once(job: Job, count: int, threads: int = 1) -> Measured:
    with tempfile.TemporaryDirectory() as folder:
        return measure([HEXARIUM, *job(count, Path(folder)), f"--threads={threads}"])


def best(job: Job, count: int) -> Measured:
    return min((once(job, count) for _ in range(3)), key=lambda measured: measured.seconds)


def sweep_round() -> dict[str, float]:
    """Two processes that share nothing show what the machine's second core can give at all."""
    start = time.perf_counter()
    with ThreadPoolExecutor() as pool:
        list(pool.map(once, [runs, runs], [200, 200]))
    apart = time.perf_counter() - start
    return {"apart": apart, "one": once(runs, 400).seconds, "two": once(runs, 400, 2).seconds}


def print_dispersal() -> None:
    cases = [(count, walls, "weakest") for walls in [0, 2] for count in [6_000, 24_000]] + [(6_000, 0, "random")]
    rows = [
        [f"{count:,}", str(walls), replace]
        + [f"{best(dispersing(steps, walls, replace), count).seconds:.2f} s" for steps in [0, 50, 1000]]
        for count, walls, replace in cases
    ]
    print_table(["critters", "walls", "replace", "dispersal 0", "50", "1000"], rows)


def main() -> None:
    build()
    rows = []
    jobs: list[tuple[str, Job, int]] = [
        ("cells", cells, 4_000_000),
        ("critters", critters, 100_000),
        ("ticks", ticks, 200_000),
        ("placed things", placed, 30_000),
        ("scheduled changes", changes, 1_000),
        ("runs of a sweep", runs, 40),
    ]
    for name, job, count in jobs:
        few, many = best(job, count), best(job, 10 * count)
        rows.append([name, f"{count:,}", f"{many.seconds / few.seconds:.1f}x", f"{many.peak_mib / few.peak_mib:.1f}x"])
    print_table(["ten times the", "from", "time", "peak memory"], rows)
    print_dispersal()
    rounds = [sweep_round() for _ in range(15)]
    rows = [["two threads", ratio(rounds, "one", "two")], ["two processes of 200", ratio(rounds, "one", "apart")]]
    print_table(["a sweep of 400 runs on", "against one thread"], rows)


if __name__ == "__main__":
    main()
