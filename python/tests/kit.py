"""What the tests share."""

import json
import shlex
import subprocess
import sys
import textwrap
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Bits = NDArray[np.uint8]

#: Enough critters for the engine to use threads.
LARGE = {"width": 400, "height": 400, "critters.count": 25_000, "plants.count": 40_000}


def attempt(arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "hexarium", *shlex.split(arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def command(arguments: str) -> Any:
    """What the command prints with `--json`."""
    done = attempt(f"{arguments} --json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def script(code: str) -> str:
    """What some code prints in an interpreter of its own, which must end well."""
    program = [sys.executable, "-c", "import hexarium as hx\n" + textwrap.dedent(code)]
    done = subprocess.run(program, capture_output=True, text=True, check=False, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def read_csv(path: str) -> pd.DataFrame:
    return pd.read_csv(path, dtype={"state_hash": str, "version": str})


def timeless(summary: dict[Any, Any]) -> dict[Any, Any]:
    return {key: value for key, value in summary.items() if key != "seconds"}


def decide(genome: Bits, felt: tuple[int, ...], rng: np.random.Generator) -> int:
    sums = (genome.reshape(6, 4, 7, 2)[range(6), felt] @ [2, 1]).sum(axis=0)
    return int(np.argmax(sums + rng.random(7)))


def crossover(a: Bits, b: Bits, rng: np.random.Generator) -> tuple[Bits, Bits]:
    cut = rng.integers(1, len(a))
    return np.concatenate([a[:cut], b[cut:]]), np.concatenate([b[:cut], a[cut:]])


def mutate(genome: Bits, rng: np.random.Generator) -> Bits:
    return genome ^ (rng.random(len(genome)) < 0.005)
