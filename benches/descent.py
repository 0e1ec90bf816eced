"""Show what it costs to follow families, and to keep the whole genealogy."""

from __future__ import annotations

import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from measure import HEXARIUM, Measured, build, measure, print_table, ratio

ROUNDS = 5
BINARY = str(Path(sys.argv[1]).resolve()) if sys.argv[1:] else HEXARIUM
FOLLOWED = 'base = "nursery"\nfamily = [{ name = "a" }, { name = "b" }]\n'
CROWD = ["--set=width=258", "--set=height=258", "--set=critters.count=10000", "--set=plants.count=16640"]


def hexarium(*arguments: str) -> Measured:
    return measure([BINARY, *arguments, "--threads=1", "--json"])


def time_round(ticks: int) -> dict[str, float]:
    """The nursery alone, with families, and replayed with its genealogy. The replay's time includes its report."""
    plain, followed = (hexarium("run", world, f"--ticks={ticks}") for world in ["nursery", "followed.toml"])
    assert plain.figure("meals") == followed.figure("meals")
    return {
        "plain": plain.figure("seconds"),
        "shares": followed.figure("seconds"),
        "genealogy": hexarium("ancestry", "a.hexsave", "--no-costs").seconds,
    }


def time_row(ticks: int) -> list[str]:
    hexarium("run", "nursery", f"--ticks={ticks}", "--save=a.hexsave")
    rounds = [time_round(ticks) for _ in range(ROUNDS)]
    return [f"{ticks:,}", ratio(rounds, "shares", "plain"), ratio(rounds, "genealogy", "plain")]


def memory_row(name: str, ticks: int, settings: list[str]) -> list[str]:
    hexarium("run", "nursery", *settings, f"--ticks={ticks}", "--save=a.hexsave")
    traced = hexarium("ancestry", "a.hexsave", "--no-costs")
    return [name, f"{ticks:,}", f"{traced.peak_mib:.0f} MiB", f"{traced.seconds:.0f} s"]


def main() -> None:
    """An argument is a binary to measure, in place of a new build."""
    if not sys.argv[1:]:
        build()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("followed.toml").write_text(FOLLOWED)
        print_table(
            ["ticks of the nursery", "with shares", "with the genealogy"], [time_row(n) for n in [5_000, 200_000]]
        )
        rows = [memory_row("60", 1_000_000, []), memory_row("10,000", 10_000, CROWD)]
        print_table(["critters", "ticks", "peak memory of `ancestry`", "time"], rows)


if __name__ == "__main__":
    main()
