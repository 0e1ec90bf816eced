"""Time how long the window takes to build a frame of a running world, and print the table.

It needs Linux, perf, Xvfb, Mesa and the packages of `.ci/requirements.txt`.
With the path of a build, it times that one.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import HEXARIUM, ROOT, build, measure, print_table, ratio

sys.path.append(str(ROOT / "tests/window"))
from desktop import Desktop

ROUNDS = 3
SECONDS = 3
SCREEN = (1920, 1080)
# Each view's world, its tick, and what is clicked before it runs.
VIEWS = {
    "nursery": ("nursery", 3000, []),
    "reef": ("reef", 3000, []),
    "wilds": ("wilds", 6000, []),
    "wilds, with the tree of life": ("wilds", 6000, ["Tree of life", "Species up to .*"]),
}


def progress(window: Desktop) -> tuple[int, float]:
    """The frames so far, and the milliseconds for which the thread that builds them has had a processor."""
    pid = window.process.pid
    return window.state()["frame"], int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e6


def share_outside_mesa(samples: Path) -> float:
    """Without a graphics card, Mesa does a card's work on the same thread, partly in code that it generates."""
    places = subprocess.check_output(["perf", "script", "-i", samples, "-F", "ip,dso"], text=True).splitlines()
    return sum(not ("_dri.so" in place or "/perf-" in place) for place in places) / len(places)


def milliseconds_a_frame(program: str, save: Path, clicks: list[str]) -> float:
    Desktop.program = (program,)
    window = Desktop(save.parent, save.name, size=SCREEN)
    try:
        window.click(*clicks, "Run")
        window.gone("State hash .*")
        window.stand_back()
        (first, start), samples = progress(window), save.with_suffix(".perf")
        record = ["perf", "record", "-q", f"--tid={window.process.pid}", f"--output={samples}"]
        subprocess.run([*record, "sleep", str(SECONDS)], check=True)
        last, end = progress(window)
        return (end - start) * share_outside_mesa(samples) / (last - first)
    finally:
        window.stop()


def main() -> None:
    if len(sys.argv) == 1:
        build()
    program = str(Path(sys.argv[1]).resolve()) if len(sys.argv) > 1 else HEXARIUM
    with tempfile.TemporaryDirectory() as folder:
        # Mesa then fills in no pixels, so that frames come sooner.
        os.environ |= {"LP_NO_RAST": "true", "HEXARIUM_DATA": folder}
        for world, tick in {view[:2] for view in VIEWS.values()}:
            measure([program, "run", world, f"--ticks={tick}", f"--save={folder}/{world}.hexsave"])
        rounds = [
            {
                name: milliseconds_a_frame(program, Path(folder, f"{world}.hexsave"), clicks)
                for name, (world, _, clicks) in VIEWS.items()
            }
            for _ in range(ROUNDS)
        ]
    rows = [[name, f"{median(one[name] for one in rounds):.1f}", ratio(rounds, name, "nursery")] for name in VIEWS]
    print_table(["world", "milliseconds a frame", "against the nursery"], rows)


if __name__ == "__main__":
    main()
