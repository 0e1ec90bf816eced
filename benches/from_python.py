"""Measure the Python package beside the command and Mesa, and print the table. It needs Python 3.12 or later.

With no argument it builds and installs all three. Given the path of a `hexarium` binary, it measures what this
interpreter has installed.
"""

from __future__ import annotations

import subprocess
import sys
import time
from functools import lru_cache
from statistics import median
from typing import Any

from compare import PEERS, SIZES, Size, install_mesa
from measure import HEXARIUM, ROOT, build, meadow, measure, print_table, ratio

ACTIONS = 7
#: Founders begin to die of age within the ticks that Mesa runs.
LIFESPAN = 50


@lru_cache(maxsize=1 << 15)
def traits_of(bits: bytes) -> list[list[int]]:
    """As the peer does at a birth: for each position and texture, a number with a byte for each action."""
    traits = (2 * int.from_bytes(bits[::2], "little") + int.from_bytes(bits[1::2], "little")).to_bytes(168, "little")
    rows = [int.from_bytes(traits[start : start + ACTIONS], "little") for start in range(0, len(traits), ACTIONS)]
    return [rows[4 * position : 4 * position + 4] for position in range(6)]


def decide(genome: Any, felt: tuple[int, ...], rng: Any) -> int:
    """The way of `Critter.decide` in peers/mesa_critters.py."""
    total = 0
    for traits, texture in zip(traits_of(genome.tobytes()), felt):
        total += traits[texture]
    values = total.to_bytes(ACTIONS, "little")
    best = max(values)
    if values.count(best) == 1:
        return values.index(best)
    tied = [action for action in range(ACTIONS) if values[action] == best]
    return tied[int(rng.random() * len(tied))]


def old_age(run: Any) -> None:
    c = run.critters()
    run.remove(c.id[run.tick - c.born > LIFESPAN])


def microseconds_of_a_call() -> float:
    """What a rule that does nothing adds to a tick of an empty world."""
    import hexarium as hx

    def seconds(rule: Any) -> float:
        run, start = hx.Run(set={"critters.count": 0, "plants.count": 0}), time.perf_counter()
        run.advance(10**6, each_tick=rule, progress=False)
        return time.perf_counter() - start

    return median(seconds(lambda run: None) - seconds(None) for _ in range(5))


def one_round(size: Size, command: str) -> dict[str, float]:
    """Critter-steps a second of each, one after the other, and the seconds that `genomes()` takes."""
    import hexarium as hx

    world, *options = meadow(size.side, size.critters, size.plants)
    values = dict(option.removeprefix("--set=").split("=") for option in options)

    def rate(run: Any, ticks: int, rule: Any = None) -> float:
        start = time.perf_counter()
        run.advance(ticks, each_tick=rule, threads=1, progress=False)
        return size.critters * ticks / (time.perf_counter() - start)

    theirs = measure([command, "run", world, *options, f"--ticks={size.ticks}", "--threads=1", "--json"])
    run = hx.Run(world, set=values)
    figures = {"command": size.critters * size.ticks / theirs.figure("seconds"), "advance": rate(run, size.ticks)}
    assert run.state_hash in theirs.output
    start = time.perf_counter()
    run.genomes()
    figures["genomes"] = time.perf_counter() - start
    if size.mesa_ticks:
        traits_of.cache_clear()
        figures["decide"] = rate(hx.Run(world, set=values, decide=decide), size.mesa_ticks)
        arguments = map(str, (size.side, size.critters, size.plants, size.mesa_ticks))
        peer = [sys.executable, str(PEERS / "mesa_critters.py"), *arguments, "start=perfect"]
        figures["mesa"] = float(measure(peer).output)
        figures["ageing"] = rate(hx.Run(world, set=values), size.mesa_ticks, old_age)
        figures["mesa ageing"] = float(measure([*peer, f"lifespan={LIFESPAN}"]).output)
    return figures


def main() -> None:
    if len(sys.argv) == 1:
        build()
        python = (install_mesa() or sys.exit(1))[0]
        subprocess.run([python, "-m", "pip", "install", "--quiet", str(ROOT / "python")], check=True)
        subprocess.run([python, __file__, HEXARIUM], check=True)
        return
    rows = []
    for size in SIZES:
        rounds = [one_round(size, sys.argv[1]) for _ in range(min(size.rounds, 7))]
        pairs = [("decide", "mesa"), ("ageing", "mesa ageing")]
        against_mesa = [ratio(rounds, *pair) if size.mesa_ticks else "not run" for pair in pairs]
        seconds = median(figures["genomes"] for figures in rounds)
        rows.append([size.name, ratio(rounds, "advance", "command"), *against_mesa, f"{1000 * seconds:.2f} ms"])
    headings = ["`advance` against the command", "own `decide` against Mesa", "ageing against Mesa", "`genomes()`"]
    print_table(["size", *headings], rows)
    print(f"A rule that does nothing costs {microseconds_of_a_call():.2f} microseconds a call.")


if __name__ == "__main__":
    main()
