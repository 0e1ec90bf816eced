"""Make wilds.gif, the README's picture: the wilds coloured by taxon, beside their growing tree and a close-up.

It needs Pillow. Give it the path of the `hexarium` command.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

SEED = 1
# The loop begins at its end, so that a viewer that shows only the first frame shows the grown tree.
TICKS = [15_000, 0, 400, 900, 1200, 1600, 2000, 2500, 3000, 4000, 5000, 6000, 7000, 8500, 10_000, 12_000]
SIZE = (900, 463)
WORLD_WIDTH = 520
# A part of the world's picture, and where it is shown at its full size.
CLOSE_UP, CLOSE_UP_AT = (320, 240, 680, 378), (530, 320)
COLOURS = 48
MILLISECONDS = 500


def to_width(image: Image.Image, width: int) -> Image.Image:
    return image.resize((width, round(image.height * width / image.width)), Image.Resampling.BOX)


def draw(hexarium: str, folder: Path, tick: int) -> None:
    for command in [
        f"run wilds --seed {SEED} --ticks {tick} --colour-by taxon --png world.png --save {tick}.hexsave",
        f"chronicle {tick}.hexsave --tree tree.png --width {SIZE[0] - WORLD_WIDTH}",
    ]:
        subprocess.run([hexarium, *command.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def frame(folder: Path) -> Image.Image:
    world, tree = (Image.open(folder / name).convert("RGB") for name in ["world.png", "tree.png"])
    page = Image.new("RGB", SIZE, world.getpixel((0, 0)))
    page.paste(to_width(world, WORLD_WIDTH))
    page.paste(to_width(tree, SIZE[0] - WORLD_WIDTH), (WORLD_WIDTH, 10))
    page.paste(world.crop(CLOSE_UP), CLOSE_UP_AT)
    return page.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)


def save(frames: list[Image.Image]) -> None:
    path, durations = Path(__file__).with_name("wilds.gif"), [4 * MILLISECONDS] + [MILLISECONDS] * (len(frames) - 1)
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)


def main() -> None:
    frames = []
    with tempfile.TemporaryDirectory() as folder:
        for tick in TICKS:
            draw(str(Path(sys.argv[1]).resolve()), Path(folder), tick)
            frames.append(frame(Path(folder)))
    save(frames)


if __name__ == "__main__":
    main()
