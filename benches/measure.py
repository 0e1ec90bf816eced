"""What the benchmarks share: building, and timing a command."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "target"
HEXARIUM = str(TARGET / "release" / "hexarium")


@dataclass(frozen=True)
class Measured:
    output: str
    seconds: float
    peak_mib: float
    processor_seconds: float

    def figure(self, name: str) -> float:
        """One figure of what `--json` printed."""
        return float(json.loads(self.output)[name])


def build(manifest: Path = ROOT / "Cargo.toml", target: Path = TARGET) -> None:
    command = ["cargo", "build", "--quiet", "--release", "--locked", "--manifest-path", str(manifest)]
    subprocess.run([*command, "--target-dir", str(target)], check=True)


def measure(command: Sequence[str]) -> Measured:
    """Run a command to its end.

    GNU time reads the peak memory. If this script started the command itself, Linux would include the script's memory.
    """
    with tempfile.NamedTemporaryFile("r") as peak_kib:
        timed = ["/usr/bin/time", "--format=%M", f"--output={peak_kib.name}", *command]
        start = time.perf_counter()
        child = subprocess.Popen(timed, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        if status != 0:
            raise SystemExit(f"this failed: {' '.join(command)}")
        return Measured(output, seconds, int(peak_kib.read()) / 1024, usage.ru_utime + usage.ru_stime)


def meadow(side: int, critters: int, plants: int) -> list[str]:
    """The arguments for evol1's values with perfect genomes, at some size."""
    values = [f"width={side}", f"height={side}", f"critters.count={critters}", f"plants.count={plants}"]
    return ["million", *(f"--set={value}" for value in values)]


def ratio(rounds: Sequence[dict[str, float]], top: str, bottom: str) -> str:
    """The median over rounds, with the least and the greatest."""
    ratios = [figures[top] / figures[bottom] for figures in rounds]
    digits = 2 if median(ratios) < 3 else 1
    return f"{median(ratios):.{digits}f}x ({min(ratios):.{digits}f} to {max(ratios):.{digits}f})"


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(row), "|")
    print()
