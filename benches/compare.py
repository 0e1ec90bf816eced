"""Run Hexarium, krABMaga and Mesa side by side at three sizes, and print the tables.

krABMaga needs libfontconfig1-dev to build. Mesa needs this script to run on Python 3.12 or later.
"""

from __future__ import annotations

import subprocess
import sys
import venv
from dataclasses import dataclass
from statistics import median

from measure import HEXARIUM, ROOT, TARGET, Measured, build, meadow, measure, print_table, ratio

PEERS = ROOT / "benches" / "peers"
BUILT = TARGET / "peers"


@dataclass(frozen=True)
class Size:
    name: str
    side: int
    critters: int
    plants: int
    # The same for Hexarium and krABMaga. Mating starts in tick 40, and so is most of each.
    ticks: int
    mesa_ticks: int
    # Short runs are noisier, and so get more.
    rounds: int


SIZES = [
    Size("small", 20, 60, 100, 300_000, 10_000, 9),
    Size("medium", 258, 10_000, 16_667, 2_000, 80, 15),
    Size("large", 2582, 1_000_000, 1_666_667, 100, 0, 3),
]


def install_mesa() -> list[str]:
    if sys.version_info < (3, 12):
        print("Mesa is left out: it needs Python 3.12 or later.", file=sys.stderr)
        return []
    venv.create(BUILT / "mesa", with_pip=True)
    python = str(BUILT / "mesa" / "bin" / "python")
    subprocess.run([python, "-m", "pip", "install", "--quiet", "mesa==3.5.1", "networkx"], check=True)
    return [python, str(PEERS / "mesa_critters.py")]


def one_round(size: Size, mesa: list[str]) -> dict[str, float]:
    """Each program once, one after the other, so that all meet the same machine."""

    def peer(command: list[str], ticks: int) -> Measured:
        return measure([*command, *map(str, (size.side, size.critters, size.plants, ticks)), "start=perfect"])

    def ours(threads: int, ticks: int) -> Measured:
        world = meadow(size.side, size.critters, size.plants)
        return measure([HEXARIUM, "run", *world, f"--ticks={ticks}", f"--threads={threads}", "--json"])

    krabmaga = peer([str(BUILT / "release" / "krabmaga-critters")], size.ticks)
    one, two, start = ours(1, size.ticks), ours(2, size.ticks), ours(1, 0)
    steps = size.critters * size.ticks
    return {
        "one": steps / one.figure("seconds"),
        "two": steps / two.figure("seconds"),
        "krabmaga": float(krabmaga.output),
        "mesa": float(peer(mesa, size.mesa_ticks).output) if mesa and size.mesa_ticks else 0.0,
        "memory": max(one.peak_mib, two.peak_mib),
        "krabmaga memory": krabmaga.peak_mib,
        "start": start.seconds / (one.figure("seconds") / size.ticks),
    }


def main() -> None:
    build()
    build(PEERS / "krabmaga" / "Cargo.toml", BUILT)
    mesa = install_mesa()
    speeds, scaling = [], []
    for size in SIZES:
        rounds = [one_round(size, mesa) for _ in range(size.rounds)]
        usual = {name: median(figures[name] for figures in rounds) for name in rounds[0]}
        rate = {name: f"{value / 1e6:.3g}" if value else "not run" for name, value in usual.items()}
        speeds.append([size.name, rate["one"], rate["krabmaga"], rate["mesa"], ratio(rounds, "one", "krabmaga")])
        if size.name != "small":
            memory = [f"{usual[name]:.0f} MiB" for name in ("memory", "krabmaga memory")]
            scaling.append(
                [size.name, rate["two"], ratio(rounds, "two", "one"), *memory, f"{usual['start']:.0f} ticks"]
            )
    print("Millions of critter-steps a second, on one thread:\n")
    print_table(["size", "Hexarium", "krABMaga", "Mesa", "against krABMaga"], speeds)
    print_table(["size", "two threads", "against one", "peak memory", "krABMaga's", "start-up"], scaling)


if __name__ == "__main__":
    main()
