"""Time the worlds and the records that people run, each against a yardstick in the same round, and print the tables.

With the path of another build, such as the last release's, it also sets the two side by side.
"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from measure import HEXARIUM, build, meadow, measure, print_table, ratio

ROUNDS = 15
# Each size's arguments and ticks.
SIZES = {
    "small": (meadow(20, 60, 100), 200_000),
    "medium": (meadow(258, 10_000, 16_667), 1_000),
    "large": (["million"], 60),
}
WORLDS = {
    "nursery": (["nursery"], 100_000),
    "pilers": (["pilers"], 400_000),
    "learners": (["learners"], 50_000),
    "learners, 16 hidden units": (["learners", "--set=hidden_units=16"], 25_000),
    "valleys": (["valleys"], 20_000),
    "islands": (["islands"], 30_000),
    "cave": (["cave"], 40_000),
    "wilds": (["wilds"], 5_000),
    "moths": (["moths"], 10_000),
    "mendel": (["mendel"], 10_000),
    "sickle": (["sickle"], 3_000),
}
RECORDS = {"--csv": "csv", "--alleles": "csv", "--events": "jsonl", "--lineage": "csv", "--gif": "gif"}


def rate(work: tuple[Sequence[str], int], threads: int = 1, program: Sequence[str] = (HEXARIUM,)) -> float:
    """Critter-steps a second."""
    world, ticks = work
    run = measure([*program, "run", *world, f"--ticks={ticks}", f"--threads={threads}", "--json"])
    return run.figure("critter_steps") / run.figure("seconds")


def rounds_of(measures: Mapping[str, Callable[[], float]]) -> list[dict[str, float]]:
    return [{name: take() for name, take in measures.items()} for _ in range(ROUNDS)]


def worlds() -> None:
    plain = ["env", "HEXARIUM_PLAIN=1", HEXARIUM]
    rows = []
    for name, work in [*WORLDS.items(), ("small, by the plain rules", SIZES["small"])]:
        program = plain if work is SIZES["small"] else [HEXARIUM]
        rounds = rounds_of({"own": partial(rate, work, 1, program), "small": partial(rate, SIZES["small"])})
        rows.append([name, ratio(rounds, "own", "small")])
    print_table(["world", "rate, against the small world's"], rows)


def records(folder: Path) -> None:
    def seconds(*flags: str) -> float:
        return measure([HEXARIUM, "run", "nursery", "--ticks=50000", "--threads=1", *flags]).seconds

    def afresh(flag: str, file: Path) -> float:
        file.unlink(missing_ok=True)
        return seconds(flag, str(file))

    rows = []
    for flag, ending in RECORDS.items():
        file = folder / f"record.{ending}"
        rounds = rounds_of({"with": partial(afresh, flag, file), "bare": seconds})
        rows.append([f"`{flag}`", ratio(rounds, "with", "bare"), f"{file.stat().st_size / 1e6:.1f} MB"])
    print_table(["50,000 ticks of the nursery with", "time, against the bare run's", "file"], rows)


def side_by_side(other: str) -> None:
    rows = []
    for name, work in SIZES.items():
        for threads in [1, 2] if name == "large" else [1]:
            rounds = rounds_of({"own": partial(rate, work, threads), "other": partial(rate, work, threads, [other])})
            rows.append([name, str(threads), ratio(rounds, "own", "other")])
    print_table(["size", "threads", "rate, against the other build's"], rows)


def main() -> None:
    build()
    worlds()
    with tempfile.TemporaryDirectory() as folder:
        records(Path(folder))
    for other in sys.argv[1:]:
        side_by_side(other)


if __name__ == "__main__":
    main()
