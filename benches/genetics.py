"""Run the world `sickle` in Hexarium and in SLiM, check that they reach the same equilibrium, and print the tables.

It needs SLiM 5 on the path, as from `micromamba install -c conda-forge slim`. With the path of a build of Hexarium, it
measures that one instead of building.
"""

from __future__ import annotations

import json
import math
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean, median, stdev

from measure import HEXARIUM, ROOT, Measured, build, measure, print_table, ratio

PEERS = ROOT / "benches" / "peers"
SEEDS = 100
# Malaria takes 0.15 of A/A, and the disease 0.8 of S/S.
EQUILIBRIUM = 0.15 / (0.15 + 0.8)
# A generation is as many births as there are individuals. The share of S has settled after about 50.
SETTLED_AFTER = 100
# At the density of `sickle`, a generation takes about so many of Hexarium's ticks.
TICKS_A_GENERATION = 16


@dataclass(frozen=True)
class Size:
    count: int
    # The cells on each side of the wall, for the density of `sickle`.
    width: int
    height: int
    generations: int
    rounds: int


SIZES = [Size(1_000, 29, 38, 1_000, 9), Size(100_000, 290, 380, 10, 3)]


@dataclass(frozen=True)
class Outcome:
    run: Measured
    births: int
    # The share of the allele S, by region.
    shares: dict[str, float]


# Runs a size for some generations, with a seed.
Program = Callable[[Size, int, int], Outcome]


def world_file(size: Size) -> str:
    wall, right, bottom = size.width, 2 * size.width, size.height - 1
    return f"""
        base = "sickle"
        world = {{ width = {right + 1}, height = {size.height} }}
        critters.count = {size.count}
        regions.marsh.area = [0, 0, {wall - 1}, {bottom}]
        regions.dry.area = [{wall + 1}, 0, {right}, {bottom}]
        place = [{{ what = "wall", area = [{wall}, 0, {wall}, {bottom}] }}]
    """


def hexarium(binary: str, size: Size, generations: int, seed: int) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        world = Path(folder) / "sickle.toml"
        world.write_text(world_file(size))
        ticks = generations * TICKS_A_GENERATION
        run = measure([binary, "run", str(world), f"--ticks={ticks}", f"--seed={seed}", "--threads=1", "--json"])
    summary = json.loads(run.output)
    shares = {name: region["genes"]["blood"]["alleles"]["S"] for name, region in summary["regions"].items()}
    return Outcome(run, summary["births"], shares)


def slim(script: str, size: Size, generations: int, seed: int) -> Outcome:
    constants = {"COUNT": size.count, "WIDTH": size.width, "HEIGHT": size.height, "TICKS": generations}
    definitions = [word for name, value in constants.items() for word in ("-d", f"{name}={value}")]
    run = measure(["slim", "-l", "0", "-s", str(seed), *definitions, str(PEERS / script)])
    shares = {name: values[0] for name, values in json.loads(run.output).items()}
    return Outcome(run, shares.pop("births"), shares)


def equilibria(programs: dict[str, Program]) -> None:
    """Stops the script if the programs disagree, since their speeds could then not be compared."""
    rows, marsh = [], {}
    for name, program in programs.items():
        runs = [program(SIZES[0], SETTLED_AFTER, seed) for seed in range(1, SEEDS + 1)]
        shares = {region: [run.shares[region] for run in runs] for region in runs[0].shares}
        found = {region: (fmean(values), stdev(values) / math.sqrt(SEEDS)) for region, values in shares.items()}
        cells = {region: f"{mean:.3f} ± {error:.3f}" for region, (mean, error) in found.items()}
        generations = fmean(run.births for run in runs) / SIZES[0].count
        rows.append([name, f"{generations:.0f}", cells["marsh"], cells.get("dry", "")])
        marsh[name] = found["marsh"]
    print_table(
        ["program", "generations", "share of S in the marsh", "on dry land"],
        [*rows, ["theory", "", f"{EQUILIBRIUM:.3f}", "0"]],
    )
    ours, our_error = marsh["Hexarium"]
    for name, (theirs, their_error) in marsh.items():
        if abs(ours - theirs) > 3 * math.hypot(our_error, their_error):
            raise SystemExit(f"Hexarium and {name} differ by more than three standard errors")


def one_round(programs: dict[str, Program], size: Size, seed: int) -> dict[str, float]:
    """Births for each second of processor time. Start-up is left out, by the time of a run of no generations."""
    figures = {}
    for name, program in programs.items():
        start, whole = program(size, 0, seed), program(size, size.generations, seed)
        figures[name] = whole.births / (whole.run.processor_seconds - start.run.processor_seconds)
        figures[f"{name} memory"] = whole.run.peak_mib
    return figures


def speeds(programs: dict[str, Program]) -> None:
    rows = []
    for size in SIZES:
        rounds = [one_round(programs, size, seed) for seed in range(1, size.rounds + 1)]
        for name in programs:
            rate, memory = (median(figures[key] for figures in rounds) for key in (name, f"{name} memory"))
            against = "" if name == "Hexarium" else ratio(rounds, name, "Hexarium")
            rows.append([f"{size.count:,}", name, f"{rate / 1e6:.2f}", against, f"{memory:.0f} MiB"])
    print_table(["individuals", "program", "million births a second", "against Hexarium", "peak memory"], rows)


def main() -> None:
    if not shutil.which("slim"):
        raise SystemExit("SLiM is not on the path. Install it with: micromamba install -c conda-forge slim")
    if not sys.argv[1:]:
        build()
    programs: dict[str, Program] = {
        "Hexarium": partial(hexarium, sys.argv[1] if sys.argv[1:] else HEXARIUM),
        "SLiM, spatial": partial(slim, "sickle_spatial.slim"),
        "SLiM, Wright-Fisher": partial(slim, "sickle_plain.slim"),
    }
    equilibria(programs)
    speeds(programs)


if __name__ == "__main__":
    main()
